//! Plays the levels that have players' results, and fits a calibration.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::{Bot, Calibration, FittedLevel, Search};
use cluefall_sim::match3::{BatchError, CalibrationFit, FitError, LevelPrediction, LevelSample, fit_spread};

use super::data::CalibrationData;
use super::totals::LevelAttempts;
use crate::format::counted;
use crate::level::Puzzle;
use crate::measure::{MeasureOverrides, MeasureSettings};
use crate::paths::name_in;
use crate::results::version_of;
use crate::storage::{CalibrationFile, LevelContext, LoadError};

/// A finished fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibrated {
    /// The calibration with its spread of skill, and how well it predicts.
    pub fit: CalibrationFit,
    /// The players' results, in the order of the fit's levels.
    pub played: Vec<LevelAttempts>,
    /// Where the calibration of the first level belongs.
    pub usual_file: PathBuf,
    /// The version of each level.
    versions: Vec<String>,
}

/// Why no calibration was fitted.
#[derive(Debug, thiserror::Error)]
pub enum CalibrateError {
    /// The bot plays at random.
    #[error("`{0}` has no skill to fit: choose another bot")]
    NoSkill(Bot),
    /// A level, or a file that goes with it, does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A level cannot be played.
    #[error("{}: {}", .0.display(), .1)]
    Batch(PathBuf, BatchError),
    /// The data allow no fit.
    #[error(transparent)]
    Fit(#[from] FitError),
    /// It was cancelled.
    #[error("the fit was stopped")]
    Stopped,
}

impl Calibrated {
    /// Fits on the current rayon pool. `overrides` may set the bot, the runs and the seed, and `progress` is called after
    /// each level.
    pub fn fit(
        data: &CalibrationData,
        overrides: &MeasureOverrides,
        cancel: &AtomicBool,
        mut progress: impl FnMut(),
    ) -> Result<Self, CalibrateError> {
        let bot = overrides.bot.clone().unwrap_or_default().without_folder();
        if bot.strategy().search == Search::Random {
            return Err(CalibrateError::NoSkill(bot));
        }
        let overrides = MeasureOverrides { bot: Some(bot.clone()), ..overrides.clone() };
        let contexts =
            data.played.iter().map(|row| LevelContext::find(&row.level)).collect::<Result<Vec<_>, _>>()?;
        let levels = contexts.iter().map(LevelContext::load_level).collect::<Result<Vec<_>, _>>()?;
        let mut samples = Vec::new();
        for ((row, context), level) in data.played.iter().zip(&contexts).zip(&levels) {
            let settings = MeasureSettings::of_level(context, &overrides)?;
            let sample = LevelSample::measure(settings.batch(), level, (row.wins, row.attempts), cancel);
            samples.push(sample.map_err(|error| CalibrateError::Batch(row.level.clone(), error))?);
            if cancel.load(Ordering::Relaxed) {
                return Err(CalibrateError::Stopped);
            }
            progress();
        }
        let mut fit = CalibrationFit::new(&bot, &samples)?;
        fit.calibration.spread = fit_spread(&data.players);
        let versions =
            levels.into_iter().map(|level| version_of(&Puzzle::Match3(level)).to_string()).collect();
        Ok(Self { fit, played: data.played.clone(), usual_file: contexts[0].calibration_file(), versions })
    }

    /// The calibration with its list of levels, as it is saved in a file.
    pub fn for_file(&self, file: &Path) -> Calibration {
        // The interval is rounded outward, so that no level becomes an outlier.
        let level = |((row, rates), version): ((&LevelAttempts, &LevelPrediction), &String)| FittedLevel {
            file: name_in(file, &row.level),
            version: version.clone(),
            attempts: row.attempts,
            wins: row.wins,
            predicted: (rates.predicted * 1e4).round() / 1e4,
            interval: (
                (rates.interval.0 * 1e4).floor() / 1e4,
                (rates.interval.1 * 1e4).ceil().min(1e4) / 1e4,
            ),
        };
        let fitted = self.played.iter().zip(&self.fit.levels).zip(&self.versions).map(level).collect();
        Calibration { fitted, ..self.fit.calibration.clone() }
    }

    /// Warns of levels that have been edited since the same results were fitted to them, and saved in the usual file.
    fn edited_levels(&self) -> Option<String> {
        let earlier = CalibrationFile::load(&self.usual_file).ok()?;
        let earlier: HashMap<_, _> =
            earlier.calibration.fitted.iter().map(|level| (&level.file, level)).collect();
        let mut edited = self.for_file(&self.usual_file).fitted.into_iter().filter(|now| {
            earlier.get(&now.file).is_some_and(|old| {
                (old.attempts, old.wins) == (now.attempts, now.wins) && old.version != now.version
            })
        });
        let first = edited.next()?.file;
        Some(format!(
            "{} changed since these results were last fitted, such as {first}: a fit holds only for the versions that the players played",
            counted(1 + edited.count(), "level")
        ))
    }

    /// What a user should know before relying on it, each as a sentence with no capital or full stop.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let Calibration { skill, error, .. } = self.fit.calibration;
        let warnings = [
            (
                skill == 1.0,
                "the skill is at its top, so players may be better than this bot can be: try a stronger bot",
            ),
            (
                skill == 0.0,
                "the skill is at its bottom: players win no more often than random moves do. Are these the levels that they played?",
            ),
            (
                error >= self.fit.guess_error,
                "the bot predicts these levels no better than the players' mean does, so do not rely on it",
            ),
        ];
        let warnings = warnings.into_iter().filter(|(holds, _)| *holds).map(|(_, warning)| warning.into());
        self.edited_levels().into_iter().chain(warnings)
    }
}
