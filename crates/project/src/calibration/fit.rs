//! Plays the levels that have players' results, and fits a calibration.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::{Bot, Calibration, FittedLevel, Search};
use cluefall_sim::match3::{BatchError, CalibrationFit, FitError, LevelSample, fit_spread};

use super::data::CalibrationData;
use super::totals::LevelAttempts;
use crate::measure::{MeasureOverrides, MeasureSettings};
use crate::paths::name_in;
use crate::storage::{LevelContext, LoadError};

/// A finished fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibrated {
    /// The calibration with its spread of skill, and how well it predicts.
    pub fit: CalibrationFit,
    /// The players' results, in the order of the fit's levels.
    pub played: Vec<LevelAttempts>,
    /// Where the calibration of the first level belongs.
    pub usual_file: PathBuf,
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
        Ok(Self { fit, played: data.played.clone(), usual_file: contexts[0].calibration_file() })
    }

    /// The calibration with its list of levels, as it is saved in a file.
    pub fn for_file(&self, file: &Path) -> Calibration {
        // The interval is rounded outward, so that no level becomes an outlier.
        let level = |(row, rates): (&LevelAttempts, &cluefall_sim::match3::LevelPrediction)| FittedLevel {
            file: name_in(file, &row.level),
            attempts: row.attempts,
            wins: row.wins,
            predicted: (rates.predicted * 1e4).round() / 1e4,
            interval: (
                (rates.interval.0 * 1e4).floor() / 1e4,
                (rates.interval.1 * 1e4).ceil().min(1e4) / 1e4,
            ),
        };
        let fitted = self.played.iter().zip(&self.fit.levels).map(level).collect();
        Calibration { fitted, ..self.fit.calibration.clone() }
    }

    /// What a user should know before relying on it, each as a sentence with no capital or full stop.
    pub fn warnings(&self) -> impl Iterator<Item = &'static str> {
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
        warnings.into_iter().filter_map(|(holds, warning)| holds.then_some(warning))
    }
}
