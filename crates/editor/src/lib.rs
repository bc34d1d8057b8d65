//! Cluefall's editor window.

use std::path::PathBuf;

use cluefall_project::Sample;

/// Opens the window, and returns when it closes.
pub fn run(_file: Option<PathBuf>, _samples: &'static [Sample]) -> Result<(), impl std::error::Error> {
    eframe::run_ui_native("Cluefall", eframe::NativeOptions::default(), |_, _| {})
}
