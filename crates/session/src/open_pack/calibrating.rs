//! Fits the pack's calibration in the background, and says what the one in use means for the pack.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use cluefall_core::match3::Bot;
use cluefall_project::calibration::{Calibrated, CalibrationData, DataOptions};
use cluefall_project::measure::{Difficulty, MeasureOverrides};
use cluefall_project::paths::canonical;
use cluefall_project::storage::{self, CalibrationFile, SaveError};
use cluefall_sim::match3::Progression;

use super::pack_level::LevelKey;
use super::state::OpenPack;
use crate::jobs::{Job, Progress, Wake, on_spare_cores};

/// How far a fit has come.
#[derive(Clone, Debug)]
pub enum CalibrationProgress {
    /// This many levels of that many have been played.
    Playing(usize, usize),
    /// It is finished, and not saved.
    Fitted {
        /// The calibration, and the file that it would be saved as.
        file: CalibrationFile,
        /// What was left out of the data, and what to know before relying on the fit.
        notes: Vec<String>,
    },
}

impl OpenPack {
    /// Starts a fit to players' results, on the levels as they are saved.
    pub fn fit_calibration(
        &self,
        files: Vec<PathBuf>,
        mut options: DataOptions,
        bot: Bot,
        wake: &Wake,
    ) -> Job<CalibrationProgress> {
        let pack = self.pack().path();
        options.levels = Some(pack.parent().filter(|_| !pack.exists()).unwrap_or(pack).into());
        let path = self.pack().calibration_path();
        let overrides = MeasureOverrides { bot: Some(bot), ..MeasureOverrides::default() };
        Job::spawn(self.revision(), wake.clone(), move |progress: &Progress<CalibrationProgress>| {
            let cancel = progress.cancel_flag();
            let data = CalibrationData::load(&files, &options, cancel)?;
            let mut done = 0;
            let after_level = || {
                done += 1;
                progress.report(CalibrationProgress::Playing(done, data.played.len()));
            };
            let calibrated = on_spare_cores(|| Calibrated::fit(&data, &overrides, cancel, after_level))?;
            let unusable = data.playtest.unusable.iter().map(|error| format!("left out: {error}"));
            let notes = unusable.chain(data.notes).chain(calibrated.warnings()).collect();
            let calibration = Arc::new(calibrated.for_file(&path));
            Ok(CalibrationProgress::Fitted { file: CalibrationFile { path, calibration }, notes })
        })
    }

    /// Saves a calibration, and reloads the pack so that it takes effect.
    pub fn save_calibration(&mut self, file: &CalibrationFile) -> Result<(), SaveError> {
        storage::save_calibration(&file.path, &file.calibration, false).map(|()| self.request_reload())
    }

    /// For each level that a calibration was fitted to, that level of the pack, if it has it.
    pub fn fitted_levels(&self, file: &CalibrationFile) -> Vec<Option<LevelKey>> {
        let keys: HashMap<_, _> =
            self.rows().map(|row| (canonical(&row.pack.path_of(row.entry)), row.key)).collect();
        file.fitted_paths().map(|path| keys.get(&canonical(&path)).copied()).collect()
    }

    /// What the levels that have been measured so far ask of players, if the calibration in use has a spread of skill.
    pub fn progression(&self, stall_attempts: u32) -> Option<Progression> {
        let spread = self.measurer().batch.calibration_in_use()?.spread?;
        let rates = self.rows().map(|row| match row.difficulty? {
            Difficulty::Match3(rate) => Some(rate.share()),
            Difficulty::Nonogram(_) => None,
        });
        Some(Progression::new(spread, &Vec::from_iter(rates), stall_attempts))
    }
}
