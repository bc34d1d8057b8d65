//! How a level treats weak and strong players, and how close its games are.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Bot, Level};
use cluefall_sim::Batch;
use cluefall_sim::match3::BatchError;

/// Each bot plays at most so many games, which give a rate to about ±5 points.
const MOST_RUNS: u64 = 400;
/// Luck decides a level on which strong play wins less than this share more than random moves do.
const LEAST_GAIN: f64 = 0.2;

/// A level's figures, from bots at full skill and with no calibration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balance {
    /// The win rate of `random`.
    pub random: f64,
    /// The win rate of `priority`.
    pub weak: f64,
    /// The win rate of `expert`.
    pub strong: f64,
    /// The share of `expert`'s losses that are near misses, if it has lost.
    pub near_misses: Option<f64>,
    /// The moves or seconds that the median game of `expert` has to spare, which are below 0 if it loses.
    pub to_spare: Option<i64>,
}

impl Balance {
    /// Plays the level on the current rayon pool, with the seed of `like`.
    pub fn measure(level: &Level, like: &Batch, cancel: &AtomicBool) -> Result<Self, BatchError> {
        let play = |name: &str| {
            let mut batch = Batch::new(name.parse::<Bot>().expect("the bot is built in"));
            batch.runs = like.runs.min(MOST_RUNS);
            batch.seed = like.seed;
            batch.run_until(level, cancel, |_| false)
        };
        let strong = play("expert")?;
        let losses = strong.runs - strong.wins;
        Ok(Self {
            random: play("random")?.win_rate(),
            weak: play("priority")?.win_rate(),
            strong: strong.win_rate(),
            near_misses: strong
                .near_misses()
                .filter(|_| losses > 0)
                .map(|count| count as f64 / losses as f64),
            to_spare: strong.median_needed().map(|needed| i64::from(level.limit.amount()) - needed as i64),
        })
    }

    /// Whether the result is open, and yet good play does little better than random moves.
    pub fn is_luck(&self) -> bool {
        (0.1..=0.9).contains(&self.strong) && self.strong - self.random < LEAST_GAIN
    }
}
