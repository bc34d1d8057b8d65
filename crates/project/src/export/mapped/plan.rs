//! Decides which of the game's files each level of a pack goes into.

use std::collections::{BTreeMap, HashMap, HashSet};

use cluefall_files::FileNames;
use cluefall_files::mapping::{LevelValue, Mapping};
use rayon::prelude::*;

use super::MappedError;
use crate::format::counted;
use crate::mapping::{AddedLevel, SourceFile, level_keys};
use crate::pack::Pack;
use crate::storage::{LoadError, stem_of};

pub(super) struct Plan {
    pub files: Vec<PlannedFile>,
    /// The pack's id for each level of each of the game's files.
    pub keys: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

pub(super) struct PlannedFile {
    /// Its path from the game's folder.
    pub name: String,
    /// The index of the game's file that it is, or that it is modelled on if it is new.
    pub source: usize,
    pub is_new: bool,
    pub levels: Vec<PlannedLevel>,
}

pub(super) struct PlannedLevel {
    /// Its index in the pack.
    pub entry: usize,
    /// Its id in the pack.
    pub key: String,
    /// The id that the game is to have for it, if it is new.
    pub own_id: String,
    /// The file and the index in it of the game's level that it is, or else of the one before it in the pack.
    pub model: (usize, usize),
}

impl Plan {
    /// `added` gains the levels that are new to the game. `present` loads the game's files as they are now.
    pub(super) fn of(
        pack: &Pack,
        mapping: &Mapping,
        sources: &[SourceFile],
        added: &mut BTreeMap<String, AddedLevel>,
        present: impl Fn() -> Vec<SourceFile>,
    ) -> Result<Self, MappedError> {
        let all_ids = sources.par_iter().map(|file| ids_of(file, mapping));
        let (own_ids, ids): (Vec<_>, Vec<_>) = all_ids.collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
        let keys = level_keys(&Vec::from_iter(sources.iter().zip(own_ids)), mapping);
        let places = keys.iter().enumerate().flat_map(|(file, keys)| {
            keys.iter().enumerate().map(move |(at, key)| (key.as_str(), (file, at)))
        });
        let mut places: HashMap<_, _> = places.collect();
        let mut model = places.values().copied().min().ok_or_else(|| {
            MappedError::Levels(vec!["the game's files have no level to start from".into()])
        })?;
        let mut taken =
            Vec::from_iter(ids.into_iter().flatten().chain(added.values().map(|it| it.id.clone())));
        let mut ids = None;
        let known = sources.iter().map(|it| &it.name).chain(added.values().map(|it| &it.file));
        let stems = Vec::from_iter(known.map(|name| stem_of(name.as_ref())));
        let mut names = FileNames::with_reserved(&Vec::from_iter(stems.iter().map(String::as_str)));
        let file = |(source, file): (usize, &SourceFile)| PlannedFile {
            name: file.name.clone(),
            source,
            is_new: false,
            levels: Vec::new(),
        };
        let mut files: Vec<_> = sources.iter().enumerate().map(file).collect();
        let pack_ids: HashSet<_> = pack.entries.iter().map(|entry| entry.id()).collect();
        let mut notes = Vec::new();
        let mut faults = Vec::from_iter(
            pack.repeated_ids()
                .into_iter()
                .map(|(at, it)| format!("{}: {}", pack.entries[at].file, it.message)),
        );
        for (index, entry) in pack.entries.iter().enumerate() {
            match &entry.level {
                Ok(puzzle) if puzzle.match3().is_some() => {}
                Ok(_) => faults
                    .push(format!("{}: a mapping is for match-3 levels, and this is a nonogram", entry.file)),
                Err(error) => faults.push(error.to_string()),
            }
            // A level that was made in Cluefall has a random id, and takes the place of the game's that has its name.
            let is_free = |stem: &&str| {
                !places.contains_key(entry.id()) && places.contains_key(stem) && !pack_ids.contains(stem)
            };
            let key = Some(entry.stem()).filter(is_free).unwrap_or(entry.id());
            let own = places.remove(key);
            model = own.unwrap_or(model);
            let source = &sources[model.0];
            if own.is_none() && !added.contains_key(key) {
                let ids = ids.get_or_insert_with(|| {
                    taken.extend(
                        present().iter().filter_map(|it| ids_of(it, mapping).ok()).flat_map(|it| it.1),
                    );
                    NewIds::new(taken.drain(..))
                });
                let Some(file) = file_name(mapping, source, entry.stem(), &mut names) else {
                    faults.push(format!("{}: rename it to fit the game's `{}`", entry.file, mapping.files));
                    continue;
                };
                added.insert(key.into(), AddedLevel { id: ids.take(entry.stem()), file });
                notes.push(format!(
                    "{} is new, so the fields that the mapping does not name are those of `{}`",
                    entry.file, keys[model.0][model.1]
                ));
            }
            let new = added.get(key).filter(|_| own.is_none());
            let own_id = new.map(|it| it.id.clone()).unwrap_or_default();
            let level = PlannedLevel { entry: index, key: key.into(), own_id, model };
            match new.filter(|_| mapping.levels.is_none()) {
                Some(new) => files.push(PlannedFile {
                    name: new.file.clone(),
                    source: model.0,
                    is_new: true,
                    levels: vec![level],
                }),
                None => files[model.0].levels.push(level),
            }
        }
        if !places.is_empty() {
            let fate = if mapping.levels.is_some() { "leaves out" } else { "does not touch" };
            notes.push(format!(
                "the export {fate} {} of the game that the pack lacks",
                counted(places.len(), "level")
            ));
        }
        files.retain(|file| mapping.levels.is_some() || !file.levels.is_empty());
        if faults.is_empty() { Ok(Self { files, keys, notes }) } else { Err(MappedError::Levels(faults)) }
    }
}

/// The id that each level of a file is known by, if the file has several, and all the ids and keys that are in use.
fn ids_of(file: &SourceFile, mapping: &Mapping) -> Result<(Vec<Option<String>>, Vec<String>), LoadError> {
    let (document, _) = file.parse()?;
    let levels = file.levels(&document.root, mapping)?;
    let id = |path| Some(document.root.get(path)?.get(mapping.path_of(LevelValue::Id)?)?.text().into_owned());
    let members = mapping.levels.as_ref().and_then(|path| document.root.get(path)?.members());
    let keys = members.into_iter().flatten().map(|it| it.key.clone());
    let used = levels.iter().filter_map(|it| id(&it.path)).chain(keys).collect();
    Ok((levels.into_iter().map(|it| it.own_id).collect(), used))
}

/// The file for a new level, beside that of its `model`, if a name can be found that the mapping takes.
fn file_name(mapping: &Mapping, model: &SourceFile, stem: &str, names: &mut FileNames) -> Option<String> {
    if mapping.levels.is_some() {
        return Some(model.name.clone());
    }
    let folder = &model.name[..model.name.rfind('/').map_or(0, |slash| slash + 1)];
    let extension = &model.name[model.stem().len()..];
    let start = mapping.files.split('*').next().unwrap_or_default();
    let fits = |stem: &String| mapping.takes_file(&format!("{stem}{extension}"));
    let stem = [stem.into(), format!("{start}{stem}")].into_iter().find(fits)?;
    Some(names.take(&stem)).filter(fits).map(|stem| format!("{folder}{stem}{extension}"))
}

/// Gives new levels ids of the kind that the game has.
struct NewIds {
    taken: HashSet<String>,
    /// The largest id that is a number, if at least half are.
    last: Option<u64>,
}

impl NewIds {
    fn new(ids: impl Iterator<Item = String>) -> Self {
        let taken: HashSet<_> = ids.collect();
        let numbers = Vec::from_iter(taken.iter().filter_map(|id| id.parse::<u32>().ok().map(u64::from)));
        Self { last: numbers.iter().copied().max().filter(|_| 2 * numbers.len() >= taken.len()), taken }
    }

    /// The file's stem, or where ids are numbers the one that it ends in or else the next.
    fn take(&mut self, stem: &str) -> String {
        let digits = stem[stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
            .parse::<u32>()
            .ok()
            .map(u64::from);
        let candidate = |more: u64| match self.last {
            Some(last) => digits.filter(|_| more == 0).unwrap_or(last + more.max(1)).to_string(),
            None if more == 0 => stem.into(),
            None => format!("{stem}-{}", more + 1),
        };
        let id = (0..).map(candidate).find(|id| !self.taken.contains(id)).unwrap_or_default();
        self.taken.insert(id.clone());
        id
    }
}
