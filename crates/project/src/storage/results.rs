//! A playtest's results files, and the folder beside a pack in which they are kept.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_files::FileNames;
use cluefall_files::results::{MAX_RESULTS_BYTES, ResultsFile, read_results};

use super::bytes::{is_results_file, read_start};
use super::context::LevelContext;
use super::error::{LoadError, SaveError, invalid, refused};
use super::listing::{files_where, is_listed};
use super::overwrite::{OutputKind, save_output};
use super::save::has_contents;
use crate::paths::{folder_of, has_extension};

/// The name of the folder in which results are kept.
pub const RESULTS_FOLDER: &str = "results";

/// The folder that keeps the results of the pack whose file is at this path. It need not exist.
pub fn results_folder(pack: &Path) -> PathBuf {
    folder_of(pack).join(RESULTS_FOLDER)
}

impl LevelContext {
    /// The folder that keeps the level's results: its pack's, or else one beside the level.
    pub fn results_folder(&self) -> PathBuf {
        results_folder(self.pack().map_or(self.level(), |(file, _)| file))
    }
}

/// A file itself, or the results files in a folder. One that is only named like them counts, so that it is reported.
pub fn results_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let is_wanted = |file: &Path| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        is_listed(file)
            && ((name.contains("-results-") && has_extension(file, &["json"])) || is_results_file(file))
    };
    files_where(path, is_wanted, "files of playtest results")
}

/// Loads a results file, without replaying it.
pub fn load_results(path: &Path) -> Result<ResultsFile, LoadError> {
    read_results(&read_start(path, MAX_RESULTS_BYTES + 1)?).map_err(invalid(path))
}

/// Copies a results file into a folder, unless a file there has the same bytes, and returns the copy. It replaces nothing.
pub fn keep_results(file: &Path, folder: &Path) -> Result<PathBuf, SaveError> {
    let bytes = read_start(file, MAX_RESULTS_BYTES).map_err(|error| refused(folder, &error.to_string()))?;
    if let Some(same) =
        results_files(folder).unwrap_or_default().into_iter().find(|it| has_contents(it, &bytes))
    {
        return Ok(same);
    }
    fs::create_dir_all(folder).map_err(|reason| SaveError { path: folder.into(), reason })?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = FileNames::default();
    loop {
        let copy = folder.join(format!("{}.json", names.take(&stem)));
        if copy.symlink_metadata().is_err() {
            return save_output(&copy, &bytes, OutputKind::PackPart(None), false).map(|()| copy);
        }
    }
}
