//! Chooses a model by its error on levels left out, and finds how far to trust it.

use std::f64::consts::PI;

use cluefall_core::match3::{Bot, Calibration};
use rayon::prelude::*;

use super::model::{FittedModel, Model, ModelKind};
use super::sample::{FITTED_STEPS, LevelSample, best_skill_step};
use crate::statistics::Z_95;

/// The fewest levels that still allow a fit when one is left out.
const MIN_LEVELS: usize = 3;
/// With fewer levels than this, only the skill is fitted.
const MIN_LEVELS_FOR_REGRESSION: usize = 8;
/// The levels are left out in at most this many groups.
const FOLDS: usize = 20;
/// The normal quantile at which the model's error is bounded: the true error is smaller nine times in ten.
const ERROR_BOUND_Z: f64 = 1.2816;
/// The interval is widened, if need be, until it holds this share of the levels left out.
const LEAST_COVERAGE: f64 = 0.925;

/// A calibration, and how well it predicts. Each error is a mean absolute difference in win rate.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use cluefall_core::match3::{Color, Goal, Level};
/// use cluefall_sim::match3::{Batch, Bot, CalibrationFit, LevelSample};
///
/// let mut batch = Batch::new(Bot::Greedy);
/// batch.runs = 50;
/// let mut samples = Vec::new();
/// // Three levels, and the players' wins in 100 attempts at each.
/// for (reds, wins) in [(30, 70), (40, 35), (50, 10)] {
///     let mut level = Level::new(7, 7);
///     level.goals.push(Goal::Collect(Color::Red, reds));
///     samples.push(LevelSample::measure(&batch, &level, (wins, 100), &AtomicBool::new(false))?);
/// }
/// let fit = CalibrationFit::new(&batch.bot, &samples)?;
/// assert!(fit.calibration.skill < 1.0 && fit.calibration.error < fit.uncalibrated_error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CalibrationFit {
    /// The result, as yet without a spread of skill or a list of levels. Its error is from fits that chose their own
    /// skill and model without the level.
    pub calibration: Calibration,
    /// The model with the least error on levels left out.
    pub model: ModelKind,
    /// That error for each kind of model that there are enough levels for.
    pub model_errors: Vec<(ModelKind, f64)>,
    /// The error of the bot at full skill.
    pub uncalibrated_error: f64,
    /// The error of using no bot, and guessing the mean of the players' win rates on the other levels.
    pub guess_error: f64,
    /// Each level's figures, in the order given.
    pub levels: Vec<LevelPrediction>,
}

/// The win rates on one level of a [`CalibrationFit`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelPrediction {
    /// The players' win rate.
    pub players: f64,
    /// What a fit without this level predicts.
    pub predicted: f64,
    /// Its 95% interval for the share of the players' attempts that are won, from the errors on the other levels.
    pub interval: (f64, f64),
    /// The bot's win rate at full skill.
    pub uncalibrated: f64,
}

impl CalibrationFit {
    /// Fits every model, and takes the best. `bot` is the one that the samples were measured with.
    pub fn new(bot: &Bot, samples: &[LevelSample]) -> Result<Self, FitError> {
        check(samples)?;
        let all: Vec<&LevelSample> = samples.iter().collect();
        let models = if all.len() < MIN_LEVELS_FOR_REGRESSION { &Model::ALL[..1] } else { &Model::ALL };
        let (fitted, errors) = choose(models, &all);
        // The choice among models is made again without each group, or its luck would count as accuracy.
        let predicted = left_out(&all, |rest| vec![choose(models, rest).0]).remove(0);
        let misses: Vec<Miss> =
            all.iter().zip(&predicted).map(|(sample, &rate)| Miss::new(sample, rate)).collect();
        let folds = FOLDS.min(all.len());
        let without =
            |fold| Vec::from_iter((0..).zip(&misses).filter(|(at, _)| at % folds != fold).map(|(_, it)| *it));
        let deviations: Vec<f64> = (0..folds).map(|fold| deviation(&without(fold))).collect();
        let prediction = |(at, (sample, &predicted)): (usize, (&LevelSample, &f64))| LevelPrediction {
            players: sample.players(),
            predicted,
            interval: misses[at].interval(predicted, deviations[at % folds]),
            uncalibrated: sample.rate_at(FITTED_STEPS),
        };
        let levels: Vec<_> = samples.iter().zip(&predicted).enumerate().map(prediction).collect();

        let count = all.len() as f64;
        let players: f64 = levels.iter().map(|level| level.players).sum();
        let error_of = |guess: &dyn Fn(&LevelPrediction) -> f64| mean_error(&all, levels.iter().map(guess));
        let best_of_kind = |kind| {
            let of_kind = models.iter().zip(&errors).filter(|(model, _)| model.kind == kind);
            Some((kind, of_kind.map(|(_, &error)| error).reduce(f64::min)?))
        };
        let error = (error_of(&|level| level.predicted) * 1e4).round() / 1e4;
        let regression = fitted.regression(bot, &all, deviation(&misses));
        if regression.bots.is_empty() {
            return Err(FitError::FollowsNoBot);
        }
        Ok(Self {
            calibration: Calibration {
                regression,
                ..Calibration::of_skill(bot.clone(), fitted.skill(), all.len() as u32, error)
            },
            model: fitted.kind,
            model_errors: ModelKind::ALL.into_iter().filter_map(best_of_kind).collect(),
            uncalibrated_error: error_of(&|level| level.uncalibrated),
            guess_error: error_of(&|level| (players - level.players) / (count - 1.0)),
            levels,
        })
    }

    /// The share of the levels on which the players' win rate lies in its interval.
    pub fn coverage(&self) -> f64 {
        let covered = self.levels.iter().filter(|it| (it.interval.0..=it.interval.1).contains(&it.players));
        covered.count() as f64 / self.levels.len() as f64
    }
}

fn check(samples: &[LevelSample]) -> Result<(), FitError> {
    if samples.len() < MIN_LEVELS {
        return Err(FitError::TooFewLevels(samples.len()));
    }
    for (index, &LevelSample { wins, attempts, .. }) in samples.iter().enumerate() {
        if attempts == 0 || wins > attempts {
            return Err(FitError::NoWinRate { index, wins, attempts });
        }
    }
    if samples.iter().all(LevelSample::is_alike_at_every_skill) {
        return Err(FitError::SkillMakesNoDifference);
    }
    Ok(())
}

/// Fits the model with the least error on levels left out, the simplest on a tie. Also returns each model's error.
fn choose(models: &[Model], samples: &[&LevelSample]) -> (FittedModel, Vec<f64>) {
    let fit_each = |rest: &[&LevelSample]| {
        let skill_step = best_skill_step(rest);
        models.iter().map(|model| model.fit(rest, skill_step)).collect()
    };
    let errors: Vec<f64> =
        left_out(samples, fit_each).into_iter().map(|rates| mean_error(samples, rates)).collect();
    let best = (0..models.len()).min_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
    (models[best].fit(samples, best_skill_step(samples)), errors)
}

/// For each of the models that `fit` gives, its prediction for each level from a fit without that level's group.
fn left_out(
    samples: &[&LevelSample],
    fit: impl Fn(&[&LevelSample]) -> Vec<FittedModel> + Sync,
) -> Vec<Vec<f64>> {
    let folds = FOLDS.min(samples.len());
    let rest =
        |fold| Vec::from_iter((0..).zip(samples).filter(|(at, _)| at % folds != fold).map(|(_, it)| *it));
    let fitted: Vec<_> = (0..folds).into_par_iter().map(|fold| fit(&rest(fold))).collect();
    let predictions =
        |model: usize| (0..).zip(samples).map(|(at, it)| fitted[at % folds][model].predict(it)).collect();
    (0..fitted[0].len()).map(predictions).collect()
}

fn mean_error(samples: &[&LevelSample], rates: impl IntoIterator<Item = f64>) -> f64 {
    samples.iter().zip(rates).map(|(sample, rate)| (rate - sample.players()).abs()).sum::<f64>()
        / samples.len() as f64
}

/// How far a prediction was from the players, on the scale where a rate of `n` games has the variance `1 / n`.
#[derive(Clone, Copy)]
struct Miss {
    squared: f64,
    /// The variance that the players' own luck explains.
    chance: f64,
}

impl Miss {
    fn new(sample: &LevelSample, predicted: f64) -> Self {
        Self {
            squared: (angle(predicted) - angle(sample.players())).powi(2),
            chance: 1.0 / sample.attempts as f64,
        }
    }

    /// The 95% interval for the players' share of wins. Unlike Wilson's, it can hold 0 and 1, as few attempts often give.
    fn interval(self, predicted: f64, deviation: f64) -> (f64, f64) {
        let margin = Z_95 * (self.chance + deviation * deviation).sqrt();
        let rate_at = |angle: f64| libm::sin(angle.clamp(0.0, PI) / 2.0).powi(2);
        (rate_at(angle(predicted) - margin), rate_at(angle(predicted) + margin))
    }
}

fn angle(rate: f64) -> f64 {
    2.0 * libm::asin(rate.sqrt())
}

/// An upper bound for the model's own part of the misses. It is wider the fewer levels and attempts there are.
fn deviation(misses: &[Miss]) -> f64 {
    let count = misses.len() as f64;
    // Wilson and Hilferty's formula for a low quantile of chi-square.
    let spread = 2.0 / (9.0 * count);
    let low_quantile = count * (1.0 - spread - ERROR_BOUND_Z * spread.sqrt()).max(0.1).powi(3);
    let is_enough = |deviation: f64| {
        let scores = || misses.iter().map(move |miss| miss.squared / (deviation * deviation + miss.chance));
        let covered = scores().filter(|&score| score <= Z_95 * Z_95).count() as f64;
        scores().sum::<f64>() <= low_quantile && covered >= LEAST_COVERAGE * count
    };
    // No fit can be surer than the attempts behind it allow.
    let mut deviation = (MIN_LEVELS as f64 / misses.iter().map(|miss| 1.0 / miss.chance).sum::<f64>()).sqrt();
    while !is_enough(deviation) {
        deviation *= 1.01;
    }
    deviation
}

/// Why no calibration can be fitted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// There are only this many levels.
    #[error("a fit needs at least {MIN_LEVELS} levels that have attempts, and there are only {0}")]
    TooFewLevels(usize),
    /// The bot wins each level as often at every skill.
    #[error("the bot wins these levels as often at every skill, so there is nothing to fit")]
    SkillMakesNoDifference,
    /// The best model gives no bot any weight.
    #[error("the players win no more often where any bot does: check that the rows name the right levels")]
    FollowsNoBot,
    /// A level has no attempts, or more wins than attempts.
    #[error("level {} has {wins} wins in {attempts} attempts, which is no win rate", index + 1)]
    NoWinRate {
        /// The level's index, from 0.
        index: usize,
        /// The players' wins.
        wins: u64,
        /// The players' attempts.
        attempts: u64,
    },
}
