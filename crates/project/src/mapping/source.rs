//! Finds and loads a studio's level files, and its Mapping file.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::match3::Rules;
use cluefall_files::MAX_FILE_BYTES;
use cluefall_files::mapping::{LevelValue, Mapping, read_mapping};
use cluefall_files::tree::{
    Document, FieldPath, MAX_SOURCE_BYTES, MapError, MapFile, Node, NodeError, TilePicture, read_ldtk,
    read_tiled,
};
use rayon::prelude::*;

use super::source_index::SOURCE_INDEX;
use crate::paths::{compare_names, has_extension, named_in, to_nfc};
use crate::storage::{self, LoadError, invalid, unusable};

/// The usual name of a Mapping file.
pub(crate) const MAPPING_FILE: &str = "mapping.ron";
/// The folder of a pack that keeps the game's files as they were imported.
pub(crate) const SOURCE_FOLDER: &str = "source";
/// Level files are looked for this many folders down.
const MOST_DEPTH: usize = 4;

/// A Mapping file, and the rules that it names.
#[derive(Clone, Debug)]
pub(crate) struct LoadedMapping {
    /// Its contents.
    pub mapping: Mapping,
    /// Its rules.
    pub rules: Rules,
    pub(crate) bytes: Vec<u8>,
}

impl LoadedMapping {
    /// Loads a Mapping file.
    pub(crate) fn open(path: &Path) -> Result<Self, LoadError> {
        let bytes = storage::read_within(path, MAX_FILE_BYTES)?;
        let mapping = read_mapping(&bytes).map_err(invalid(path))?;
        let from_file = || storage::load_rules(&named_in(path, &mapping.rules));
        let rules = Rules::built_in(&mapping.rules).map_or_else(from_file, Ok).map_err(|error| {
            unusable(
                path,
                format!("its `rules` are none of {}, and do not load. {error}", Rules::BUILT_IN.join(", ")),
            )
        })?;
        Ok(Self { mapping, rules, bytes })
    }
}

/// The program that a level file is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SourceFormat {
    Json,
    Tiled,
    Ldtk,
}

impl SourceFormat {
    pub(crate) fn of(path: &Path) -> Self {
        if has_extension(path, &["tmx", "tmj"]) {
            Self::Tiled
        } else if has_extension(path, &["ldtk"]) {
            Self::Ldtk
        } else {
            Self::Json
        }
    }
}

/// One of a game's level files.
#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// Its path from the game's folder, with `/` between the parts.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A level's place in its file.
pub(crate) struct SourceLevel {
    pub path: FieldPath,
    /// The id that a file of several levels gives it.
    pub own_id: Option<String>,
}

/// Every visible file in a folder and those under it, by name, in order.
pub(crate) fn list_files(folder: &Path) -> Result<Vec<(String, PathBuf)>, LoadError> {
    fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> Result<(), LoadError> {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|reason| LoadError::Unreadable { path: folder.into(), reason })?;
        let mut entries: Vec<_> =
            entries.iter().map(|it| (to_nfc(&it.file_name().to_string_lossy()), it)).collect();
        entries.sort_by(|(a, _), (b, _)| compare_names(a, b));
        for (name, entry) in entries.into_iter().filter(|(name, _)| !name.starts_with('.')) {
            let path = entry.path();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push((format!("{prefix}{name}"), path));
            } else if prefix.matches('/').count() < MOST_DEPTH
                && ![storage::PACK_FILE, SOURCE_INDEX].iter().any(|it| path.join(it).exists())
            {
                list(&path, &format!("{prefix}{name}/"), files)?;
            }
        }
        Ok(())
    }
    let mut files = Vec::new();
    list(folder, "", &mut files).map(|()| files)
}

/// Loads one file, or those of a folder that a mapping takes. A pack inside the folder is passed over.
pub(crate) fn load_sources(from: &Path, mapping: &Mapping) -> Result<Vec<SourceFile>, LoadError> {
    if !from.is_dir() {
        return Ok(vec![SourceFile::load(
            to_nfc(&from.file_name().unwrap_or_default().to_string_lossy()),
            from.into(),
        )?]);
    }
    let mut files = list_files(from)?;
    files.retain(|(name, _)| mapping.takes_file(name.rsplit('/').next().unwrap_or_default()));
    files.into_par_iter().map(|(name, path)| SourceFile::load(name, path)).collect()
}

impl SourceFile {
    pub(crate) fn load(name: String, path: PathBuf) -> Result<Self, LoadError> {
        Ok(Self { bytes: storage::read_within(&path, MAX_SOURCE_BYTES)?, name, path })
    }

    /// Its tree, and the pictures of its tiles.
    pub(crate) fn parse(&self) -> Result<(Document, BTreeMap<String, TilePicture>), LoadError> {
        let read = |path: &Path| match storage::read_within(path, MAX_SOURCE_BYTES) {
            Err(LoadError::Unreadable { reason, .. }) => Err(reason.to_string()),
            other => other.map_err(|error| error.to_string()),
        };
        let map = match SourceFormat::of(&self.path) {
            SourceFormat::Json => {
                return Ok((Document::read(&self.bytes).map_err(invalid(&self.path))?, BTreeMap::new()));
            }
            SourceFormat::Tiled => read_tiled(&self.path, &read),
            SourceFormat::Ldtk => read_ldtk(&self.path, &read),
        };
        match map {
            Ok(MapFile { root, pictures }) => Ok((root.into(), pictures)),
            Err(MapError::Invalid(path, mistake)) => Err(LoadError::Invalid { path, mistake }),
            Err(MapError::Unusable(path, reason)) => Err(unusable(&path, reason)),
        }
    }

    /// Names this file in an error about its tree.
    pub(crate) fn error(&self, error: NodeError) -> LoadError {
        match error {
            NodeError::Placed(mistake) => invalid(&self.path)(mistake),
            unplaced @ NodeError::Unplaced(..) => unusable(&self.path, unplaced.to_string()),
        }
    }

    /// The levels in its tree.
    pub(crate) fn levels(&self, root: &Node, mapping: &Mapping) -> Result<Vec<SourceLevel>, LoadError> {
        let Some(path) = &mapping.levels else {
            return Ok(vec![SourceLevel { path: FieldPath::default(), own_id: None }]);
        };
        let missing = || {
            self.error(
                root.error(format!("there is no list of levels at `{path}`"), "check the mapping's `levels`"),
            )
        };
        let list = root.get(path).filter(|list| !list.is_scalar()).ok_or_else(missing)?;
        let level = |(key, node): (std::borrow::Cow<'_, str>, &Node)| {
            let id = mapping
                .path_of(LevelValue::Id)
                .and_then(|path| node.get(path))
                .map(|id| id.text().into_owned());
            SourceLevel {
                path: path.with_key(&key),
                own_id: id.or(list.members().map(|_| key.into())).filter(|id| !id.is_empty()),
            }
        };
        Ok(list.children().map(level).collect())
    }

    /// Its name without the extension.
    pub(crate) fn stem(&self) -> &str {
        self.name.rsplit_once('.').filter(|(_, end)| !end.contains('/')).map_or(&self.name, |(stem, _)| stem)
    }
}

/// Gives the levels of some files the ids that they have in a pack: the game's own id in a file of several, or else the
/// file's stem, with a level's number if there are several. Ids that would be equal get the file's folder and name too.
pub(crate) fn level_keys(
    files: &[(&SourceFile, Vec<Option<String>>)],
    mapping: &Mapping,
) -> Vec<Vec<String>> {
    let candidates = |file: &SourceFile, index: usize, own_id: &Option<String>| {
        let long = file.stem().replace('/', "-");
        let short = file.stem().rsplit('/').next().unwrap_or_default();
        let numbered =
            |stem: &str| if mapping.levels.is_some() { format!("{stem}-{}", index + 1) } else { stem.into() };
        let last = format!("{}-{}", file.name.replace('/', "-"), index + 1);
        match own_id {
            Some(id) => [id.clone(), format!("{long}-{id}"), last],
            None => [numbered(short), numbered(&long), last],
        }
    };
    let all = files
        .iter()
        .map(|(file, ids)| Vec::from_iter(ids.iter().enumerate().map(|(at, id)| candidates(file, at, id))));
    let all: Vec<_> = all.collect();
    let mut uses = HashMap::<_, usize>::new();
    all.iter()
        .flatten()
        .flat_map(|it| it.iter().enumerate())
        .for_each(|key| *uses.entry(key).or_default() += 1);
    let key = |keys: &[String; 3]| {
        keys.iter().enumerate().find(|key| uses[key] == 1).map_or(&keys[2], |(_, key)| key).clone()
    };
    all.iter().map(|levels| levels.iter().map(key).collect()).collect()
}
