//! Finds and loads Calibration files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::match3::Calibration;
use cluefall_files::match3::read_calibration;
use cluefall_files::pack::PackFile;
use cluefall_files::{FileKind, MAX_FILE_BYTES};

use super::bytes::{read_within, standard_file, usual_file_of_kind};
use super::error::{LoadError, invalid};
use crate::paths::{folder_of, named_in};

pub(crate) const CALIBRATION_FILE: &str = "calibration.ron";

/// A calibration, and the file that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct CalibrationFile {
    /// The file.
    pub path: PathBuf,
    /// What it holds.
    pub calibration: Arc<Calibration>,
}

impl CalibrationFile {
    /// Loads a Calibration file.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let calibration = read_calibration(&read_within(path, MAX_FILE_BYTES)?).map_err(invalid(path))?;
        Ok(Self { path: path.into(), calibration: Arc::new(calibration) })
    }

    /// The calibration inside the export at `path`, if it has one.
    pub(crate) fn inside(path: &Path, contents: &PackFile<String>) -> Option<Self> {
        Some(Self { path: path.into(), calibration: Arc::new(contents.embedded_calibration.clone()?) })
    }

    /// The file of each level that it was fitted to.
    pub fn fitted_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.calibration.fitted.iter().map(|level| named_in(&self.path, &level.file))
    }

    /// Loads the `calibration.ron` in a folder, if there is one.
    pub(crate) fn load_in(folder: &Path) -> Result<Option<Self>, LoadError> {
        calibration_in(folder).as_deref().map(Self::load).transpose()
    }
}

pub(super) fn calibration_in(folder: &Path) -> Option<PathBuf> {
    usual_file_of_kind(folder, CALIBRATION_FILE, FileKind::Calibration)
}

/// Where a folder's calibration is, or would be saved.
pub(crate) fn calibration_path(folder: &Path) -> PathBuf {
    standard_file(folder, CALIBRATION_FILE)
}

/// The folders of a pack's levels, as the pack names them.
pub(crate) fn level_folders<'a>(files: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let folders: BTreeSet<_> = files.filter_map(|file| Some(file.rsplit_once(['/', '\\'])?.0)).collect();
    folders.into_iter().map(Into::into).collect()
}

/// Returns the folder of a pack's calibration: the pack's own, unless only a folder of its levels has one.
pub(crate) fn calibration_folder(pack: &Path, level_folders: &BTreeSet<String>) -> PathBuf {
    let own = folder_of(pack);
    let mut folders =
        [own.clone()].into_iter().chain(level_folders.iter().map(|folder| named_in(pack, folder)));
    folders.find(|folder| calibration_in(folder).is_some()).unwrap_or(own)
}
