//! The summary of one game in a batch.

use cluefall_core::match3::{Goal, Level, Outcome};

/// One game of a batch, in a few bytes. [`Batch::replay`](super::Batch::replay) gives the game itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it ended within the level's limit.
    pub outcome: Outcome,
    /// The moves or seconds that it needed to win, if it won before the horizon.
    pub needed: Option<u32>,
    /// The moves made within the limit.
    pub moves: u32,
    /// The score within the limit, or `u32::MAX` if it is more.
    pub score: u32,
    /// The most waves in one move within the limit.
    pub longest_cascade: u16,
    /// The board that was in play at the limit, or when the game ended, from 0.
    pub board: u8,
    /// If it was not won, the index of that board's goal that had the largest share left, among the first 256.
    pub held_back_by: Option<u8>,
    /// How much of that goal was left, in percent, rounded up.
    pub percent_left: u8,
}

impl Run {
    /// Whether it was won within the limit.
    pub fn is_won(&self) -> bool {
        self.outcome == Outcome::Won
    }

    /// The goal that [`Run::held_back_by`] names, in the level that was played.
    pub fn held_back_goal(&self, level: &Level) -> Option<Goal> {
        let goals = match usize::from(self.board).checked_sub(1) {
            None => &level.goals,
            Some(index) => &level.later_boards.get(index)?.goals,
        };
        goals.get(usize::from(self.held_back_by?)).copied()
    }

    /// How much of a level of so many boards was left, from 0 to 1. Each board has an equal share.
    pub fn share_left(&self, board_count: usize) -> f64 {
        let unreached = board_count.saturating_sub(usize::from(self.board) + 1);
        (unreached as f64 + f64::from(self.percent_left) / 100.0) / board_count.max(1) as f64
    }
}

const _: () = assert!(size_of::<Run>() <= 24, "a million runs must stay small");
