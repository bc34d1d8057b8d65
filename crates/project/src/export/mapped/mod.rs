//! Exports a pack in the studio's own format, by changing the game's files where the levels differ from them.

mod plan;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cluefall_core::match3::Level;
use cluefall_files::game::GameConfig;
use cluefall_files::mapping::{LevelValue, Mapping};
use cluefall_files::tree::{FieldPath, Member, Node, Value};
use rayon::prelude::*;

use crate::mapping::{
    Change, Facts, Findings, LoadedMapping, Models, SOURCE_FOLDER, SOURCE_INDEX, SourceFile, SourceFormat,
    SourceIndex, Translator, WriteError, Written, field_list, load_sources, with_game_ids,
};
use crate::pack::Pack;
use crate::paths::{folder_name_in, named_from};
use crate::storage::{self, LoadError, SaveCounts, SaveError, unusable};
use plan::{Plan, PlannedFile, PlannedLevel};

/// Why a pack was not exported in its game's format.
#[derive(Debug, thiserror::Error)]
pub enum MappedError {
    /// The Mapping file or a file of the game cannot be used.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The levels of these files have changed both in the game and in the pack since they were imported or exported.
    #[error(
        "nothing was exported, since {} changed both in the game and in the pack. To keep the game's version, import it into a new folder and copy the level from there; to drop it, use --replace",
        Vec::from_iter(.0.iter().map(|path| path.display().to_string())).join(", ")
    )]
    Changed(Vec<PathBuf>),
    /// Each level that the game's format cannot hold, with the cause.
    #[error("nothing was exported.\n{}", .0.join("\n"))]
    Levels(Vec<String>),
    /// A file could not be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// The game's files as an export will leave them.
pub(super) struct MappedFiles {
    folder: PathBuf,
    /// Each file's name, its new bytes, and those that it has now.
    files: Vec<(String, Vec<u8>, Option<Vec<u8>>)>,
    /// The pack's `source` folder and its new index, if that differs from the old one.
    index: Option<(PathBuf, SourceIndex)>,
    /// The indices in the pack of the levels that differ from the game's as they were imported.
    pub edited: Vec<usize>,
    /// The game's file for each level of the pack.
    pub paths: Vec<PathBuf>,
    pub notes: Vec<String>,
}

struct Writer<'a> {
    pack: &'a Pack,
    path: &'a Path,
    mapping: &'a Mapping,
    game: &'a GameConfig,
    /// The game's files as they were imported, or else as they are now.
    sources: &'a [SourceFile],
    is_imported: bool,
    plan: Plan,
    /// What was last exported to the folder.
    history: BTreeMap<String, Written>,
    /// Whether the folder has had all the imported files, so that one that it lacks was deleted.
    was_complete: bool,
    models: OnceLock<Models>,
    replace: bool,
}

/// One file's new contents.
struct Output {
    bytes: Vec<u8>,
    edited: Vec<usize>,
    notes: Vec<String>,
}

struct FileChange {
    output: Output,
    /// The bytes that it has now, if it exists.
    present: Option<Vec<u8>>,
    /// What to remember of it, unless it is as it was imported.
    written: Option<Written>,
}

impl MappedFiles {
    /// Works out the files, and writes none. With `replace`, changes that others made to them are dropped.
    pub(super) fn of(
        pack: &Pack,
        mapping_file: &Path,
        out: &Path,
        replace: bool,
    ) -> Result<Self, MappedError> {
        let loaded = LoadedMapping::open(mapping_file)?;
        let no_game = GameConfig::default();
        let game = pack.game_config.as_ref().map_or(&no_game, |config| config.game());
        let mapping = &with_game_ids(&loaded.mapping, game, &loaded.rules);
        let imported = crate::paths::absolute(pack.path()).with_file_name(SOURCE_FOLDER);
        let load = |from: &Path| if from.exists() { load_sources(from, mapping) } else { Ok(Vec::new()) };
        let old_index = SourceIndex::load(&imported)?;
        let load_imported = |name: &String| SourceFile::load(name.clone(), named_from(&imported, name));
        let mut sources: Vec<_> =
            old_index.imported.par_iter().map(load_imported).collect::<Result<_, _>>()?;
        let is_imported = !sources.is_empty();
        if !is_imported {
            sources = load(out)?;
        }
        if SourceFormat::of(Path::new(&mapping.files)) != SourceFormat::Json {
            return Err(unusable(
                mapping_file,
                "it is for Tiled's or LDtk's files, which are read but not written",
            )
            .into());
        } else if sources.is_empty() {
            let cause = "there is no level of the game to start from: import the game first, or export into its folder of levels";
            return Err(unusable(out, cause).into());
        }
        let one_file = out.file_name().filter(|_| {
            mapping.levels.is_some() && sources.len() == 1 && !out.is_dir() && out.extension().is_some()
        });
        let folder =
            if one_file.is_some() { crate::paths::absolute(out).with_file_name("") } else { out.into() };
        if crate::paths::canonical(&folder) == crate::paths::canonical(&imported) {
            return Err(unusable(
                out,
                "this folder keeps the game's files as they were imported: choose another",
            )
            .into());
        }
        let mut index = old_index.clone();
        let mut plan = Plan::of(pack, mapping, &sources, &mut index.added, || load(out).unwrap_or_default())?;
        one_file
            .into_iter()
            .zip(&mut plan.files)
            .for_each(|(name, file)| file.name = name.to_string_lossy().into());
        index.folders.retain(|name, _| named_from(&imported.with_file_name(""), name).exists());
        let folder_name = folder_name_in(pack.path(), &folder);
        let history = index.folders.remove(&folder_name);
        let was_complete =
            history.is_some() && plan.files.iter().any(|it| named_from(&folder, &it.name).exists());
        let writer = Writer {
            pack,
            path: mapping_file,
            mapping,
            game,
            sources: &sources,
            is_imported,
            plan,
            history: history.unwrap_or_default(),
            was_complete,
            models: OnceLock::new(),
            replace,
        };
        let results: Vec<_> = writer.plan.files.par_iter().map(|file| writer.file(file, &folder)).collect();
        let Writer { plan, mut history, .. } = writer;
        let mut all = Self {
            folder,
            files: Vec::new(),
            index: None,
            edited: Vec::new(),
            paths: vec![PathBuf::new(); pack.entries.len()],
            notes: plan.notes,
        };
        let mut faults = Vec::new();
        let mut changed = Vec::new();
        for (file, result) in plan.files.into_iter().zip(results) {
            file.levels.iter().for_each(|level| all.paths[level.entry] = named_from(&all.folder, &file.name));
            match result {
                Ok(None) => {
                    all.notes.push(format!("{} has changed only in the game, and is left so", file.name))
                }
                Ok(Some(FileChange { output, present, written })) => {
                    history.remove(&file.name);
                    history.extend(written.map(|it| (file.name.clone(), it)));
                    all.notes.extend(output.notes);
                    all.edited.extend(output.edited);
                    all.files.push((file.name, output.bytes, present));
                }
                Err(MappedError::Levels(own)) => faults.extend(own),
                Err(MappedError::Changed(own)) => changed.extend(own),
                Err(error) => return Err(error),
            }
        }
        index.folders.insert(folder_name, history);
        all.index = (index != old_index).then_some((imported, index));
        match (faults.is_empty(), changed.is_empty()) {
            (false, _) => Err(MappedError::Levels(faults)),
            (_, false) => Err(MappedError::Changed(changed)),
            _ => Ok(all),
        }
    }

    /// Writes the files that differ: all of them or none.
    pub(super) fn save(self) -> Result<SaveCounts, SaveError> {
        let Self { folder, files, index, .. } = self;
        let count = files.len();
        let (changed, present): (Vec<_>, Vec<_>) = files
            .into_iter()
            .filter(|(_, new, old)| Some(new) != old.as_ref())
            .map(|(name, new, old)| ((name, new), old))
            .unzip();
        let counts = SaveCounts { written: changed.len(), unchanged: count - changed.len(), removed: 0 };

        storage::save_all(&folder, &changed, || {
            let mut paths = changed.iter().map(|(name, _)| folder.join(name)).zip(&present);
            match paths.find(|(path, old)| std::fs::read(path).ok() != **old) {
                Some((path, _)) => Err(SaveError::changed_on_disk(&path)),
                None => Ok(Vec::new()),
            }
        })?;
        if let Some((folder, index)) = index {
            storage::save_all(&folder, &[(SOURCE_INDEX.into(), index.to_bytes())], || Ok(Vec::new()))?;
        }
        Ok(counts)
    }
}

impl Writer<'_> {
    fn level(&self, planned: &PlannedLevel) -> &Level {
        self.pack.entries[planned.entry]
            .puzzle()
            .and_then(|it| it.match3())
            .expect("the plan has only match-3 levels")
    }

    fn translator(&self, level: &Level) -> Result<Translator<'_>, LoadError> {
        Translator::new(self.mapping, self.game, &level.rules, &level.rules_name)
            .map_err(|cause| unusable(self.path, cause))
    }

    /// Works out one file, keeping what others have changed in it. There is none if only they have changed its levels.
    fn file(&self, file: &PlannedFile, folder: &Path) -> Result<Option<FileChange>, MappedError> {
        let source = &self.sources[file.source];
        let path = named_from(folder, &file.name);
        let present = path.exists().then(|| SourceFile::load(file.name.clone(), path.clone())).transpose()?;
        let mut output = self.build(file, source, &self.plan.keys[file.source])?;
        let keys: Vec<_> = file.levels.iter().map(|level| level.key.clone()).collect();
        let last = self.history.get(&file.name);
        let is_ours = |it: &&SourceFile| {
            let is_as_imported = self.is_imported && it.bytes == source.bytes;
            it.bytes == output.bytes || is_as_imported || last.is_some_and(|last| last.is_all_ours(&it.bytes))
        };
        let fingerprint =
            |bytes: &[u8]| self.fingerprint(file, &SourceFile { bytes: bytes.into(), ..source.clone() });
        let was_there = self.was_complete && (last.is_some() || !file.is_new);
        let mut has_others_levels = present.is_none() && was_there;
        let mut has_others_fields = false;
        if let Some(present) = present.as_ref().filter(|it| !is_ours(it)) {
            let found = self.fingerprint(file, present).ok();
            let is = |bytes: &[u8]| found.is_some() && found == fingerprint(bytes).ok();
            let present_keys = match last {
                _ if is(&output.bytes) => Some(&keys),
                Some(last) if found.as_ref() == Some(&last.fingerprint) => Some(&last.levels),
                _ if self.is_imported && !file.is_new && is(&source.bytes) => {
                    Some(&self.plan.keys[file.source])
                }
                _ => None,
            };
            match present_keys {
                Some(present_keys) => {
                    output.bytes = self.build(file, present, present_keys)?.bytes;
                    has_others_fields = true;
                }
                None => has_others_levels = true,
            }
        }
        if has_others_levels && !self.replace {
            let is_as_before = match last {
                Some(last) => last.fingerprint == fingerprint(&output.bytes)?,
                None => self.is_imported && !file.is_new && output.bytes == source.bytes,
            };
            return if is_as_before { Ok(None) } else { Err(MappedError::Changed(vec![path])) };
        }
        let written = match self.is_imported && output.bytes == source.bytes {
            true => None,
            false => Some(Written::new(&output.bytes, fingerprint(&output.bytes)?, keys, has_others_fields)),
        };
        Ok(Some(FileChange { output, present: present.map(|it| it.bytes), written }))
    }

    /// A short text that stands for all that the mapping reads from a file.
    fn fingerprint(&self, planned: &PlannedFile, file: &SourceFile) -> Result<String, LoadError> {
        let blank = Level::new(1, 1);
        let translator = self.translator(planned.levels.first().map_or(&blank, |it| self.level(it)))?;
        let (mut document, _) = file.parse()?;
        let mut facts = Vec::new();
        for place in file.levels(&document.root, self.mapping)? {
            let read = document.root.make(&place.path).map(|node| translator.read_whole(node)).transpose();
            facts.extend(
                read.map_err(|error| file.error(error))?.map(|it| Facts::of(&it.level, self.mapping, false)),
            );
        }
        Ok(Facts::fingerprint(&facts))
    }

    /// Writes a file's levels into `base`, whose own levels have `keys`.
    fn build(&self, file: &PlannedFile, base: &SourceFile, keys: &[String]) -> Result<Output, MappedError> {
        let (mut document, _) = base.parse()?;
        let places = base.levels(&document.root, self.mapping)?;
        let mut levels = Vec::new();
        let mut edited = Vec::new();
        let mut notes = Vec::new();
        let mut faults = Vec::new();
        for planned in &file.levels {
            let own = keys.iter().position(|key| *key == planned.key).filter(|&at| at < places.len());
            let mut node = match own {
                Some(at) => {
                    document.root.get(&places[at].path).cloned().unwrap_or_else(|| Value::Null.into())
                }
                None => self.model(planned)?,
            };
            let level = self.level(planned);
            let translator = self.translator(level)?;
            let name = &self.pack.entries[planned.entry].file;
            match translator.write(&mut node, level, || self.models()) {
                Ok(change) => {
                    edited.extend((change != Change::None || own.is_none()).then_some(planned.entry));
                    let unread = (change == Change::Resized).then(|| translator.unread_fields(&node));
                    let note = |it| {
                        format!("{name} has a new size, but these stay as they were: {}", field_list(&it))
                    };
                    notes.extend(unread.filter(|it| !it.is_empty()).map(note));
                }
                Err(WriteError::Source(error)) => return Err(base.error(error).into()),
                Err(WriteError::CannotHold(cause)) => faults.push(format!("{name}: {cause}")),
            }
            if let Some(path) = self.mapping.path_of(LevelValue::Id).filter(|_| own.is_none()) {
                node.set(path, &planned.own_id);
            }
            let list = self.mapping.levels.as_ref().and_then(|path| document.root.get(path)?.members());
            levels.push(Member {
                key: own.zip(list).map_or(&planned.own_id, |(at, list)| &list[at].key).clone(),
                node,
            });
        }
        if !faults.is_empty() {
            return Err(MappedError::Levels(faults));
        } else if edited.is_empty() && file.levels.iter().map(|it| &it.key).eq(keys) {
            return Ok(Output { bytes: base.bytes.clone(), edited, notes });
        }
        match (
            &self.mapping.levels,
            document.root.make(self.mapping.levels.as_ref().unwrap_or(&FieldPath::default())),
        ) {
            (Some(_), Some(Node { value: Value::Object(members), .. })) => *members = levels,
            (Some(_), Some(list)) => list.value = Value::List(levels.into_iter().map(|it| it.node).collect()),
            (None, Some(root)) => *root = levels.swap_remove(0).node,
            (_, None) => {}
        }
        Ok(Output { bytes: document.to_bytes(), edited, notes })
    }

    /// The level of the game that a new one starts as a copy of.
    fn model(&self, planned: &PlannedLevel) -> Result<Node, LoadError> {
        let (file, index) = planned.model;
        let (document, _) = self.sources[file].parse()?;
        let places = self.sources[file].levels(&document.root, self.mapping)?;
        Ok(document.root.get(&places[index].path).cloned().unwrap_or_else(|| Value::Null.into()))
    }

    fn models(&self) -> &Models {
        self.models.get_or_init(|| {
            let mut findings = Findings { models: Some(Models::default()), ..Findings::default() };
            for file in self.plan.files.iter().filter(|file| !file.levels.is_empty()) {
                let source = &self.sources[file.source];
                let (Ok((mut document, _)), Ok(translator)) =
                    (source.parse(), self.translator(self.level(&file.levels[0])))
                else {
                    continue;
                };
                for place in source.levels(&document.root, self.mapping).unwrap_or_default() {
                    findings.ids.clear();
                    _ = document.root.make(&place.path).map(|node| translator.read(node, &mut findings));
                }
            }
            findings.models.unwrap_or_default()
        })
    }
}
