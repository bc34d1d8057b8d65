//! Finds the level that a cell of a table names.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use cluefall_files::csv::NameIndex;

use crate::pack::Pack;
use crate::paths::{canonical, folder_of};
use crate::storage::{self, level_files, load_level};

/// Why a name stands for no level.
#[derive(Debug, thiserror::Error)]
pub(super) enum NameError {
    #[error("this row names no level")]
    Blank,
    #[error("there is no level `{0}` in {1}")]
    Unknown(String, PathBuf),
    #[error("`{0}` could be {1} or {2}")]
    Ambiguous(String, PathBuf, PathBuf),
}

/// The match-3 levels of a folder or a pack.
pub(super) struct LevelNames {
    /// The folder, or the Pack file.
    source: PathBuf,
    folder: PathBuf,
    /// Made when a name is first no file's.
    index: OnceCell<Index>,
}

struct Index {
    /// By file name, id and name.
    by_name: NameIndex<PathBuf>,
    /// By the number in the file's name or, if no name has one, by the place in the pack from 1.
    by_number: NameIndex<PathBuf>,
}

impl LevelNames {
    pub(super) fn new(source: &Path) -> Self {
        let folder = if source.is_file() { folder_of(source) } else { source.into() };
        let source = if source.as_os_str().is_empty() { Path::new(".") } else { source };
        Self { source: source.into(), folder, index: OnceCell::new() }
    }

    /// Finds a level by its path, with or without `.ron`, or else by its id, its name or its number.
    pub(super) fn find(&self, name: &str) -> Result<PathBuf, NameError> {
        if name.is_empty() {
            return Err(NameError::Blank);
        }
        let relative = name.replace('\\', "/");
        let relative = relative.trim_start_matches("./");
        let mut paths = [self.folder.join(relative), self.folder.join(format!("{relative}.ron"))].into_iter();
        if let Some(file) = paths.find(|file| file.is_file()) {
            return Ok(file);
        }
        let Index { by_name, by_number } = self.index();
        match Some(by_name.find(name))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| by_number.find(name))
        {
            [only] => Ok(only.clone()),
            [] => Err(NameError::Unknown(name.into(), self.source.clone())),
            [a, b, ..] => Err(NameError::Ambiguous(name.into(), a.clone(), b.clone())),
        }
    }

    /// The levels whose names are the same number as this one, such as `1.1` and `1.10`.
    pub(super) fn with_same_number(&self, name: &str) -> &[PathBuf] {
        self.index().by_name.with_same_number(name)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let in_pack = self.listed_in_pack();
            let in_folder =
                if self.source.is_dir() { level_files(&self.source).unwrap_or_default() } else { Vec::new() };
            let mut files: Vec<_> =
                in_folder.iter().map(|file| self.folder.join(file.file_name().unwrap_or_default())).collect();
            files.extend(in_pack.iter().flatten().cloned());
            let mut seen = std::collections::HashSet::new();
            files.retain(|file| seen.insert(canonical(file)));
            let mut numbered: Vec<_> =
                files.iter().filter_map(|file| Some((number_in(file)?, file.clone()))).collect();
            if numbered.is_empty() {
                numbered.extend(
                    (1..)
                        .zip(in_pack)
                        .filter_map(|(place, file): (usize, _)| Some((place.to_string(), file?))),
                );
            }
            Index {
                by_name: files.into_iter().flat_map(names_of).collect(),
                by_number: numbered.into_iter().collect(),
            }
        })
    }

    /// The file of each level that the Pack file lists, unless that is a nonogram.
    fn listed_in_pack(&self) -> Vec<Option<PathBuf>> {
        let pack = storage::pack_file_for(&self.source)
            .is_file()
            .then(|| Pack::open_uncalibrated(&self.source).ok());
        let Some(pack) = pack.flatten() else { return Vec::new() };
        pack.entries.iter().map(|entry| entry.puzzle()?.match3().map(|_| pack.path_of(entry))).collect()
    }
}

fn names_of(file: PathBuf) -> [(String, PathBuf); 4] {
    let meta = load_level(&file).map(|level| level.meta).unwrap_or_default();
    let [file_name, stem] = [file.file_name(), file.file_stem()]
        .map(|name| name.unwrap_or_default().to_string_lossy().into_owned());
    [file_name, stem, meta.id.unwrap_or_default(), meta.name].map(|name| (name, file.clone()))
}

/// The digits in a file's name, if it has just one run of them: `12` in `level_12` and in `12-gate`.
fn number_in(file: &Path) -> Option<String> {
    let stem = file.file_stem()?.to_string_lossy();
    let mut runs = stem.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.next().filter(|_| runs.next().is_none()).map(Into::into)
}
