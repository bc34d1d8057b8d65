//! The move to suggest to a player.

use super::{Evaluator, Game, Preview};
use crate::match3::Move;
use crate::match3::bots::GREEDY;

/// Returns the legal move that `greedy` values most after its first wave, or `None` once the game is over.
/// It uses no chance and no booster, so a position always has the same hint.
///
/// ```
/// use cluefall_core::match3::{Game, Level, hint};
///
/// let game = Game::new(&Level::from_rows(&["r r g", "b y r"])?, 0)?;
/// assert_eq!(hint(&game), Some("c1-c2".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(game: &Game) -> Option<Move> {
    let view = game.view();
    let mut evaluator = Evaluator::default();
    evaluator.begin_turn(view, &GREEDY);
    let mut preview = Preview::default();
    let mut best: Option<(Move, f32)> = None;
    for mut candidate in view.legal_moves() {
        // A move is listed from one end only, and a combination fires at the end that it is dragged to.
        for is_reversed in [false, true] {
            candidate.reverse_if(is_reversed);
            let Some(after) = preview.after_wave(view, &candidate) else { continue };
            let value = evaluator.move_value(&candidate, after);
            if best.as_ref().is_none_or(|&(_, best)| value > best) {
                best = Some((candidate.clone(), value));
            }
        }
    }
    best.map(|(chosen, _)| chosen)
}
