//! Decides which of the game's files each level of a pack goes into.

use std::collections::{HashMap, HashSet};

use cluefall_files::FileNames;
use cluefall_files::mapping::{LevelValue, Mapping};
use rayon::prelude::*;

use super::MappedError;
use crate::format::counted;
use crate::mapping::{SourceFile, level_keys};
use crate::pack::Pack;
use crate::storage::LoadError;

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
    pub(super) fn of(pack: &Pack, mapping: &Mapping, sources: &[SourceFile]) -> Result<Self, MappedError> {
        let ids_of = |file: &SourceFile| {
            let (document, _) = file.parse()?;
            let levels = file.levels(&document.root, mapping)?;
            let id = |path| {
                Some(document.root.get(path)?.get(mapping.path_of(LevelValue::Id)?)?.text().into_owned())
            };
            Ok(levels
                .iter()
                .map(|it| (it.own_id.clone(), it.own_id.clone().or_else(|| id(&it.path))))
                .unzip())
        };
        let (own_ids, ids): (Vec<Vec<_>>, Vec<Vec<_>>) =
            sources.par_iter().map(ids_of).collect::<Result<Vec<_>, LoadError>>()?.into_iter().unzip();
        let keys = level_keys(&Vec::from_iter(sources.iter().zip(own_ids)), mapping);
        let places = keys.iter().enumerate().flat_map(|(file, keys)| {
            keys.iter().enumerate().map(move |(at, key)| (key.as_str(), (file, at)))
        });
        let mut places: HashMap<_, _> = places.collect();
        let mut model = places.values().copied().min().ok_or_else(|| {
            MappedError::Levels(vec!["the game's files have no level to start from".into()])
        })?;
        let mut ids = NewIds::new(ids.into_iter().flatten().flatten());
        let mut names = FileNames::with_reserved(&Vec::from_iter(
            sources.iter().map(|it| it.stem().rsplit('/').next().unwrap_or_default()),
        ));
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
            let own_id = if own.is_some() { String::new() } else { ids.take(entry.stem()) };
            let level = PlannedLevel { entry: index, key: key.into(), own_id, model };
            if own.is_none() {
                notes.push(format!(
                    "{} is new, so the fields that the mapping does not name are those of `{}`",
                    entry.file, keys[model.0][model.1]
                ));
            }
            if own.is_some() || mapping.levels.is_some() {
                files[model.0].levels.push(level);
                continue;
            }
            let source = &sources[model.0];
            let folder = &source.name[..source.name.rfind('/').map_or(0, |slash| slash + 1)];
            let name = format!("{folder}{}{}", names.take(entry.stem()), &source.name[source.stem().len()..]);
            files.push(PlannedFile { name, source: model.0, is_new: true, levels: vec![level] });
        }
        if !places.is_empty() {
            let fate = if mapping.levels.is_some() { "left out" } else { "left as they are" };
            notes.push(format!(
                "the game has {} that the pack lacks, which are {fate}",
                counted(places.len(), "level")
            ));
        }
        files.retain(|file| mapping.levels.is_some() || !file.levels.is_empty());
        if faults.is_empty() { Ok(Self { files, keys, notes }) } else { Err(MappedError::Levels(faults)) }
    }
}

/// Gives new levels ids of the kind that the game has.
struct NewIds {
    taken: HashSet<String>,
    /// The largest id, if all are numbers.
    last: Option<u64>,
}

impl NewIds {
    fn new(ids: impl Iterator<Item = String>) -> Self {
        let taken: HashSet<_> = ids.collect();
        let numbers: Option<Vec<u64>> =
            taken.iter().map(|id| id.parse::<u32>().ok().map(u64::from)).collect();
        Self { last: numbers.and_then(|it| it.into_iter().max()), taken }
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
