//! One turn of a playback, seen from one of its frames.

use super::RecordedGame;

/// The turn that a frame is in.
pub struct ShownTurn<'a, G: RecordedGame> {
    /// Its move; `None` for the start of the game.
    pub action: Option<&'a G::Move>,
    /// The game at its end, which the next move is made in.
    pub game_after: &'a G,
    /// Its frames before the one that is shown.
    pub earlier: &'a [G::Frame],
    /// The frame that is shown, and the rest.
    pub remaining: &'a [G::Frame],
}
