//! A game that reports each turn as events about pieces.

use super::Game;
use crate::match3::engine::Tracker;
use crate::match3::{Flaw, Level, Move, Piece, PieceEvent};

/// A [`Game`] whose pieces have lasting ids. Its events are enough to draw every position, with no knowledge of the rules.
///
/// ```
/// use cluefall_core::match3::{Change, Level, TrackedGame};
///
/// let mut game = TrackedGame::new(&Level::from_rows(&["r r g", "b y r"])?, 0)?;
/// let last_red = game.pieces().last().unwrap().id;
/// assert!(game.play(&"c1-c2".parse()?));
/// let is_removed = |change| matches!(change, Change::Removed { piece, .. } if piece.id == last_red);
/// assert!(game.events().iter().any(|event| is_removed(event.change)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TrackedGame {
    game: Game,
    tracker: Tracker,
}

impl TrackedGame {
    /// As [`Game::new`]. Its events are the deal, and the cascade of any match that was painted.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Flaw> {
        let mut tracker = Tracker::default();
        let game = Game::new_tracked(level, seed, &mut tracker)?;
        Ok(Self { game, tracker })
    }

    /// As [`Game::play`], and replaces the events with the turn's. An illegal swap has the events of going there and back.
    pub fn play(&mut self, chosen: &Move) -> bool {
        self.tracker.clear_events();
        self.game.play_tracked(chosen, &mut self.tracker)
    }

    /// Drops the events, as a move that has none does.
    pub fn clear_events(&mut self) {
        self.tracker.clear_events();
    }

    /// Replaces the events with those that state the game as it stands, for a screen that has not seen the earlier ones.
    pub fn restate(&mut self) {
        self.tracker.restate();
    }

    /// The events of the latest turn, in order.
    pub fn events(&self) -> &[PieceEvent] {
        self.tracker.events()
    }

    /// The pieces on the board, in the order of drawing.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.tracker.pieces()
    }

    /// The game itself.
    pub const fn game(&self) -> &Game {
        &self.game
    }
}
