//! Calibration: finds the skill at which a bot wins as often as real players do.

use cluefall_core::match3::Level;

use super::batch::{Batch, BatchError};

/// Each level is played at the skills from 0 to 1, in this many equal steps.
const MEASURED_STEPS: usize = 10;
/// The fit tries the skills in this many steps, interpolating linearly between those that were played.
const FITTED_STEPS: usize = 100;
/// The expected gap in win rate between any bot and people on one level. It keeps a level with a million attempts
/// from outweighing all the rest.
const BOT_ERROR: f64 = 0.05;
/// The fewest levels that still allow a fit when one is left out.
const MIN_LEVELS: usize = 3;

/// One level's win rate for players, and for a bot at every skill.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelRates {
    wins: u64,
    attempts: u64,
    by_skill: [f64; MEASURED_STEPS + 1],
}

impl LevelRates {
    /// Plays the batch at eleven skills, on a level where players had these wins in these attempts.
    pub fn measure(batch: &Batch, level: &Level, wins: u64, attempts: u64) -> Result<Self, BatchError> {
        let mut by_skill = [0.0; MEASURED_STEPS + 1];
        for (step, rate) in by_skill.iter_mut().enumerate() {
            let skill = step as f64 / MEASURED_STEPS as f64;
            let horizon = Some(level.limit.amount());
            *rate = Batch { skill, horizon, detailed: false, ..batch.clone() }.run(level)?.win_rate();
        }
        Ok(Self { wins, attempts, by_skill })
    }

    fn player_win_rate(&self) -> f64 {
        self.wins as f64 / self.attempts as f64
    }

    /// Returns the bot's interpolated win rate at skill `step / FITTED_STEPS`.
    fn rate_at(&self, step: usize) -> f64 {
        let position = (step * MEASURED_STEPS) as f64 / FITTED_STEPS as f64;
        let below = (position as usize).min(MEASURED_STEPS - 1);
        let (low, high) = (self.by_skill[below], self.by_skill[below + 1]);
        low + (high - low) * (position - below as f64)
    }

    /// Returns the weighted squared error at skill `step / FITTED_STEPS`.
    fn loss_at(&self, step: usize) -> f64 {
        let weight = 1.0 / (0.25 / self.attempts as f64 + BOT_ERROR * BOT_ERROR);
        weight * (self.rate_at(step) - self.player_win_rate()).powi(2)
    }
}

/// The skill that fits some levels best, and how well. Each error is a mean absolute difference in win rate.
///
/// ```
/// use cluefall_core::match3::{Color, Goal, Level};
/// use cluefall_sim::match3::{Batch, Bot, LevelRates, SkillFit};
///
/// let mut batch = Batch::new(Bot::Greedy);
/// batch.runs = 50;
/// let mut rates = Vec::new();
/// // Three levels, and the players' wins in 100 attempts at each.
/// for (reds, wins) in [(30, 70), (40, 35), (50, 10)] {
///     let mut level = Level::new(7, 7);
///     level.goals.push(Goal::Collect(Color::Red, reds));
///     rates.push(LevelRates::measure(&batch, &level, wins, 100)?);
/// }
/// let fit = SkillFit::fit(&rates)?;
/// assert!(fit.skill < 1.0 && fit.error < fit.uncalibrated_error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SkillFit {
    /// The skill with the least weighted squared error over all the levels.
    pub skill: f64,
    /// The error when each level in turn is left out, and predicted by the skill that fits the others.
    pub error: f64,
    /// The error of the bot at full skill.
    pub uncalibrated_error: f64,
    /// The error of using no bot, and guessing the mean of the players' win rates on the other levels.
    pub guess_error: f64,
    /// Each level's figures, in the order given.
    pub levels: Vec<LevelPrediction>,
}

/// The win rates on one level of a [`SkillFit`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelPrediction {
    /// The players' win rate.
    pub players: f64,
    /// The bot's win rate at the skill that fits the other levels.
    pub predicted: f64,
    /// The bot's win rate at full skill.
    pub uncalibrated: f64,
}

impl SkillFit {
    /// Fits the skill, and cross-validates it by leaving out each level in turn.
    pub fn fit(rates: &[LevelRates]) -> Result<Self, FitError> {
        if rates.len() < MIN_LEVELS {
            return Err(FitError::TooFewLevels(rates.len()));
        }
        for (index, &LevelRates { wins, attempts, .. }) in rates.iter().enumerate() {
            if attempts == 0 || wins > attempts {
                return Err(FitError::NoWinRate { index, wins, attempts });
            }
        }
        let is_flat = |level: &LevelRates| level.by_skill.iter().all(|&rate| rate == level.by_skill[0]);
        if rates.iter().all(is_flat) {
            return Err(FitError::SkillMakesNoDifference);
        }
        // A level's loss is never added and then taken off again, since the rounding would let it break ties.
        let before = running_losses(rates.iter());
        let after = running_losses(rates.iter().rev());
        let losses = &before[rates.len()];
        let predict = |(index, level): (usize, &LevelRates)| LevelPrediction {
            players: level.player_win_rate(),
            predicted: level
                .rate_at(best_step(|step| before[index][step] + after[rates.len() - 1 - index][step])),
            uncalibrated: level.by_skill[MEASURED_STEPS],
        };
        let levels: Vec<_> = rates.iter().enumerate().map(predict).collect();
        let count = levels.len() as f64;
        let players = levels.iter().map(|level| level.players).sum::<f64>();
        let error_of = |guess: &dyn Fn(&LevelPrediction) -> f64| {
            levels.iter().map(|level| (guess(level) - level.players).abs()).sum::<f64>() / count
        };
        Ok(Self {
            skill: best_step(|step| losses[step]) as f64 / FITTED_STEPS as f64,
            error: error_of(&|level| level.predicted),
            uncalibrated_error: error_of(&|level| level.uncalibrated),
            guess_error: error_of(&|level| (players - level.players) / (count - 1.0)),
            levels,
        })
    }
}

/// The total loss at each step of none of the levels, of the first, of the first two, and so on.
fn running_losses<'a>(levels: impl Iterator<Item = &'a LevelRates>) -> Vec<Vec<f64>> {
    let mut totals = vec![vec![0.0; FITTED_STEPS + 1]];
    for (index, level) in levels.enumerate() {
        totals.push((0..=FITTED_STEPS).map(|step| totals[index][step] + level.loss_at(step)).collect());
    }
    totals
}

fn best_step(loss: impl Fn(usize) -> f64) -> usize {
    (0..=FITTED_STEPS).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(FITTED_STEPS)
}

/// Why no skill can be fitted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// There are only this many levels.
    #[error("a fit needs at least {MIN_LEVELS} levels that have attempts, and there are only {0}")]
    TooFewLevels(usize),
    /// The bot wins each level as often at every skill.
    #[error("the bot wins these levels as often at every skill, so there is nothing to fit")]
    SkillMakesNoDifference,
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
