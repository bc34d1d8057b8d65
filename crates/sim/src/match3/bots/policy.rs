//! The trait through which a batch gets its moves.

use cluefall_core::match3::{Level, Move, View};
use cluefall_core::{BoxError, Random};

use super::Player;

/// Chooses the moves in a batch: a [`Player`], or a bot of your own.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use cluefall_core::match3::{Level, Move, View};
/// use cluefall_core::{BoxError, Random};
/// use cluefall_sim::match3::{Batch, Bot, Policy};
///
/// struct FirstMove;
///
/// impl Policy for FirstMove {
///     fn choose_move(&mut self, view: View<'_>, _: &mut Random) -> Result<Move, BoxError> {
///         view.legal_moves().first().cloned().ok_or("no move".into())
///     }
/// }
///
/// let mut batch = Batch::new(Bot::default());
/// batch.runs = 10;
/// batch.horizon = Some(5);
/// let report = batch.run_by(&mut [FirstMove], &Level::new(8, 8), &AtomicBool::new(false), |_| {})?;
/// assert_eq!(report.moves, 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Policy: Send {
    /// Called before each game. The games come in no fixed order. A fair policy reads from the level only what a
    /// player can see, such as its walls.
    fn begin_game(&mut self, _level: &Level) -> Result<(), BoxError> {
        Ok(())
    }

    /// Returns a legal move for a game that is not over, or the reason for failing. A batch gives the same
    /// results on any number of threads if all randomness comes from `random`, which is the run's own.
    fn choose_move(&mut self, view: View<'_>, random: &mut Random) -> Result<Move, BoxError>;
}

impl<P: Policy> Policy for &mut P {
    fn begin_game(&mut self, level: &Level) -> Result<(), BoxError> {
        P::begin_game(self, level)
    }

    #[inline]
    fn choose_move(&mut self, view: View<'_>, random: &mut Random) -> Result<Move, BoxError> {
        P::choose_move(self, view, random)
    }
}

impl Policy for Player {
    #[inline]
    fn choose_move(&mut self, view: View<'_>, random: &mut Random) -> Result<Move, BoxError> {
        self.choose(view, random).ok_or_else(|| "the game is over".into())
    }
}
