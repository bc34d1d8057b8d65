//! How much each obstacle matters: the level is measured again without it, on the same seeds.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::Level;

use super::{Batch, BatchError, PlacedObstacle, Run};
use crate::PairedChange;
use crate::match3::bots::Policy;

/// The effect on the win rate of removing one obstacle.
#[derive(Clone, Debug, PartialEq)]
pub struct ObstacleEffect {
    /// The obstacle that was removed.
    pub without: PlacedObstacle,
    /// The win rate without the obstacle, less the win rate with it. The interval is widened for the length of
    /// the list: see [`PairedChange::in_list`].
    pub change: PairedChange,
}

impl Batch {
    /// Plays the batch once as the level is, and once without each of [`PlacedObstacle::all_in`], calling
    /// `progress` after each. Once `cancel` is set it returns the effects that are complete.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// use cluefall_core::Cell;
    /// use cluefall_core::match3::{Goal, Level};
    /// use cluefall_sim::{Batch, Bot};
    ///
    /// let mut level = Level::new(7, 7);
    /// level.tiles[Cell::new(0, 6)].thing = "s3".parse()?;
    /// level.goals.push(Goal::Clear("stone".parse()?));
    /// let effects = Batch::new(Bot::Random).what_if(&level, &AtomicBool::new(false), |_| {})?;
    /// assert_eq!(effects[0].without.to_string(), "stone at a7");
    /// assert!(effects[0].change.difference > 0.0 && effects[0].change.is_significant());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn what_if(
        &self,
        level: &Level,
        cancel: &AtomicBool,
        progress: impl FnMut(&[ObstacleEffect]),
    ) -> Result<Vec<ObstacleEffect>, BatchError> {
        self.what_if_by(&mut self.players(), level, cancel, progress)
    }

    /// As [`Batch::what_if`], with the moves chosen as in [`Batch::run_by`].
    pub fn what_if_by<P: Policy>(
        &self,
        policies: &mut [P],
        level: &Level,
        cancel: &AtomicBool,
        mut progress: impl FnMut(&[ObstacleEffect]),
    ) -> Result<Vec<ObstacleEffect>, BatchError> {
        let batch = self.for_comparing(level);
        let mut wins_of = |level: &Level| -> Result<Vec<bool>, BatchError> {
            Ok(batch.run_by(policies, level, cancel, |_| {})?.each_run().map(Run::is_won).collect())
        };
        let baseline_wins = wins_of(level)?;
        let mut effects = Vec::new();
        let obstacles = PlacedObstacle::all_in(level);
        let count = obstacles.len();
        for without in obstacles {
            let wins = wins_of(&without.removed_from(level))?;
            if cancel.load(Ordering::Relaxed) {
                break;
            }
            let change = PairedChange::in_list(baseline_wins.iter().copied().zip(wins), count);
            effects.push(ObstacleEffect { without, change });
            progress(&effects);
        }
        Ok(effects)
    }
}
