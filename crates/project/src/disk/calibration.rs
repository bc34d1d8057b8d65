//! Loading, finding and saving calibrations.

use std::io;
use std::path::{Path, PathBuf};

use cluefall_files::match3::{read_calibration, write_calibration};
use cluefall_files::{Kind, MAX_FILE_BYTES};
use cluefall_sim::Bot;

use super::bytes::usual_file;
use super::load::{LoadError, kind_of, read_within};
use super::save::{SaveError, save_ron};

/// The bot and the skill that play most like a game's players, as `cluefall calibrate` found them.
pub type Calibration = cluefall_files::match3::Calibration<Bot>;

/// Loads a Calibration file.
pub fn load_calibration(path: &Path) -> Result<Calibration, LoadError> {
    let bytes = read_within(path, MAX_FILE_BYTES)?;
    read_calibration(&bytes).map_err(|mistake| LoadError::Invalid { path: path.into(), mistake })
}

/// Where a level's calibration is kept, if it has one: `calibration.ron` in the same folder.
pub fn calibration_beside(level: &Path) -> PathBuf {
    usual_file(level.parent().unwrap_or(level), "calibration.ron")
}

/// Saves a calibration. It replaces an older one, and never a file of another kind.
pub fn save_calibration(path: &Path, calibration: &Calibration) -> Result<(), SaveError> {
    let has_content = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if has_content && kind_of(path) != Some(Kind::Calibration) {
        let reason = io::Error::other("it holds something other than a calibration");
        return Err(SaveError { path: path.into(), reason });
    }
    save_ron(path, &write_calibration(calibration))
}
