//! A game of either kind, with its moves as text.

use cluefall_core::match3::Outcome;

use crate::{Error, Match3Game, NonogramGame};

/// A game of either kind.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would be in every match")]
pub enum Game {
    /// A game of a match-3 level.
    Match3(Match3Game),
    /// A game of a nonogram.
    Nonogram(NonogramGame),
}

impl Game {
    /// Plays a move as `cluefall play` spells it, and returns whether it was legal. In a nonogram, spaces part the marks
    /// of one stroke. A text that is no move has no events.
    pub fn play(&mut self, text: &str) -> Result<bool, Error> {
        match self {
            Self::Match3(game) => game.play_text(text),
            Self::Nonogram(game) => game.play_text(text),
        }
    }

    /// Whether it is still being played, or how it ended. A nonogram is never stuck, and never runs away.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Match3(game) => game.state().outcome(),
            Self::Nonogram(game) => game.state().outcome().into(),
        }
    }

    /// The points so far. A nonogram has none.
    pub fn score(&self) -> u64 {
        match self {
            Self::Match3(game) => game.state().score(),
            Self::Nonogram(_) => 0,
        }
    }

    /// The text from which [`Level::restore`](crate::Level::restore) makes this game again.
    pub fn save(&self) -> String {
        match self {
            Self::Match3(game) => game.save(),
            Self::Nonogram(game) => game.save(),
        }
    }

    /// Replaces the events with those that state the game as it stands, for a screen that has not seen the earlier ones.
    pub fn restate(&mut self) {
        match self {
            Self::Match3(game) => game.restate(),
            Self::Nonogram(game) => game.restate(),
        }
    }
}
