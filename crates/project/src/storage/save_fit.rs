//! Saves what was fitted: a calibration or a bot.

use std::path::Path;

use cluefall_core::match3::{Calibration, Strategy};
use cluefall_files::match3::{write_bot, write_calibration};

use super::error::SaveError;
use super::overwrite::{OutputKind, require_replaceable};
use super::save::save_ron;

/// Saves a calibration. Unless asked to `replace`, it writes over nothing but a calibration.
pub fn save_calibration(path: &Path, calibration: &Calibration, replace: bool) -> Result<(), SaveError> {
    require_replaceable(path, OutputKind::Calibration, replace)?;
    save_ron(path, &write_calibration(calibration))
}

/// Saves a Bot file. It writes over a file only if asked to `replace` it.
pub fn save_bot(path: &Path, strategy: &Strategy, replace: bool) -> Result<(), SaveError> {
    require_replaceable(path, OutputKind::Bot, replace)?;
    save_ron(path, &write_bot(strategy))
}
