//! What each booster is worth: the level is measured again with one use of it in every game, on the same seeds.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::{Level, Name};

use super::{Batch, BatchError};
use crate::PairedChange;
use crate::match3::bots::Policy;

/// The effect on the win rate of using one booster once in each game, at its
/// [`BoosterTiming`](crate::match3::BoosterTiming).
#[derive(Clone, Debug, PartialEq)]
pub struct BoosterWorth {
    /// The booster.
    pub booster: Name,
    /// What people call it, such as "+5 moves".
    pub title: String,
    /// The games that were played with it, and as many without.
    pub runs: u64,
    /// The games that were won without it.
    pub wins_without: u64,
    /// The games that were won with it.
    pub wins_with: u64,
    /// The games in which it was used.
    pub used: u64,
    /// The win rate with it, less the win rate without.
    pub change: PairedChange,
}

impl BoosterWorth {
    /// The share of the games that were won without it; 0 with no games.
    pub fn win_rate_without(&self) -> f64 {
        self.wins_without as f64 / self.runs.max(1) as f64
    }

    /// The share of the games that were won with it; 0 with no games.
    pub fn win_rate_with(&self) -> f64 {
        self.wins_with as f64 / self.runs.max(1) as f64
    }
}

impl Batch {
    /// Plays the batch once with no booster, and once with each of the rules' boosters, calling `progress` after each.
    /// Once `cancel` is set it returns those that are complete.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// use cluefall_core::match3::{Color, Goal, Level};
    /// use cluefall_sim::{Batch, Bot};
    ///
    /// let mut level = Level::new(7, 7);
    /// level.goals.push(Goal::Collect(Color::Red, 30));
    /// let mut batch = Batch::new(Bot::Random);
    /// batch.runs = 100;
    /// let all = batch.booster_worth(&level, &AtomicBool::new(false), |_| {})?;
    /// let worth = all.iter().find(|worth| worth.title == "+5 moves").unwrap();
    /// assert!(worth.win_rate_with() > worth.win_rate_without() && worth.change.is_significant());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn booster_worth(
        &self,
        level: &Level,
        cancel: &AtomicBool,
        progress: impl FnMut(&[BoosterWorth]),
    ) -> Result<Vec<BoosterWorth>, BatchError> {
        self.booster_worth_by(&mut self.players(), level, cancel, progress)
    }

    /// As [`Batch::booster_worth`], with the moves chosen as in [`Batch::run_by`]. A policy has no say in the boosters.
    pub fn booster_worth_by<P: Policy>(
        &self,
        policies: &mut [P],
        level: &Level,
        cancel: &AtomicBool,
        mut progress: impl FnMut(&[BoosterWorth]),
    ) -> Result<Vec<BoosterWorth>, BatchError> {
        let batch = self.for_comparing(level);
        let without = batch.run_by(policies, level, cancel, |_| {})?;
        let mut all = Vec::new();
        for booster in level.rules.boosters.iter() {
            let with = batch.run_with_booster(policies, level, Some(booster), cancel, |_| {})?;
            if cancel.load(Ordering::Relaxed) {
                break;
            }
            all.push(BoosterWorth {
                booster: booster.name,
                title: level.booster_title(booster),
                runs: with.runs,
                wins_without: without.wins,
                wins_with: with.wins,
                used: with.boosters_used,
                change: with.change_since(&without),
            });
            progress(&all);
        }
        Ok(all)
    }
}
