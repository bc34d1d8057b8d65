//! One level's win rate for the players, and the bots' results on it.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Bot, Level};

use crate::match3::batch::{Batch, BatchError, BotFigures, mechanics_of};

/// The calibration's own bot plays each level at the skills from 0 to 1, in this many equal steps.
const MEASURED_STEPS: usize = 10;
/// The fit tries the skills in this many steps, interpolating linearly between those that were played.
pub(super) const FITTED_STEPS: usize = 100;
/// The [deviation](cluefall_core::match3::Regression::deviation) that any model is expected to have. It keeps a level
/// with a million attempts from outweighing all the rest.
const EXPECTED_DEVIATION: f64 = 0.1;

/// The bots that play beside the calibration's own, at full skill. The best runs are those of the last.
pub(super) const OTHER_BOTS: [Bot; 3] = [Bot::Random, Bot::Priority, Bot::Expert];

/// All that a fit needs of one level.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSample {
    /// The players' wins.
    pub wins: u64,
    /// Their attempts.
    pub attempts: u64,
    by_skill: [f64; MEASURED_STEPS + 1],
    pub(super) others: Vec<BotFigures>,
    pub(super) mechanics: BTreeSet<String>,
}

impl LevelSample {
    /// Plays the batch at eleven skills and with the other bots, on a level where players had these wins in these
    /// attempts. Once `cancel` is set, the result means nothing.
    pub fn measure(
        batch: &Batch,
        level: &Level,
        (wins, attempts): (u64, u64),
        cancel: &AtomicBool,
    ) -> Result<Self, BatchError> {
        let limit = level.limit.amount();
        let figures = |bot: &Bot, skill: f64, seed: u64| {
            let batch =
                Batch { skill, seed, runs: batch.runs, horizon: Some(limit), ..Batch::new(bot.clone()) };
            batch.run_with(level, cancel, |_| {}).map(|it| BotFigures::new(&it.needed, it.runs, limit))
        };
        let mut by_skill = [0.0; MEASURED_STEPS + 1];
        for (step, rate) in by_skill.iter_mut().enumerate() {
            *rate = figures(&batch.bot, step as f64 / MEASURED_STEPS as f64, batch.seed)?.win_rate;
        }
        let others =
            (1..).zip(&OTHER_BOTS).map(|(index, bot)| figures(bot, 1.0, batch.seed.wrapping_add(index)));
        Ok(Self {
            wins,
            attempts,
            by_skill,
            others: others.collect::<Result<_, _>>()?,
            mechanics: mechanics_of(level),
        })
    }

    pub(super) fn players(&self) -> f64 {
        self.wins as f64 / self.attempts as f64
    }

    /// How many attempts it counts as.
    pub(super) fn weight(&self) -> f64 {
        1.0 / (1.0 / self.attempts as f64 + EXPECTED_DEVIATION * EXPECTED_DEVIATION)
    }

    pub(super) fn is_alike_at_every_skill(&self) -> bool {
        self.by_skill.iter().all(|&rate| rate == self.by_skill[0])
    }

    /// Returns the own bot's interpolated win rate at skill `step / FITTED_STEPS`.
    pub(super) fn rate_at(&self, step: usize) -> f64 {
        let position = (step * MEASURED_STEPS) as f64 / FITTED_STEPS as f64;
        let below = (position as usize).min(MEASURED_STEPS - 1);
        let low = self.by_skill[below];
        low + (self.by_skill[below + 1] - low) * (position - below as f64)
    }
}

/// The step of the skill at which the own bot's win rates have the least weighted squared error.
pub(super) fn best_skill_step(samples: &[&LevelSample]) -> usize {
    let loss =
        |step| samples.iter().map(|it| it.weight() * (it.rate_at(step) - it.players()).powi(2)).sum::<f64>();
    let losses = (0..=FITTED_STEPS).map(|step| (step, loss(step)));
    losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(FITTED_STEPS, |(step, _)| step)
}
