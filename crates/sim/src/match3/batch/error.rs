//! Why a batch could not be played.

use cluefall_core::match3::Flaw;

/// Why a batch could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BatchError {
    /// The level cannot be played.
    #[error(transparent)]
    Flaw(#[from] Flaw),
    /// A [`Policy`] gave up, or chose an illegal move.
    #[error("the bot failed in the game with seed {seed}: {reason}")]
    Bot {
        /// The seed of the game.
        seed: u64,
        /// What it did.
        reason: String,
    },
    /// A game, or its [`Policy`], panicked.
    #[error("Cluefall hit a bug of its own in the game with seed {seed}: {message}")]
    Bug {
        /// The seed of the game.
        seed: u64,
        /// What the panic said.
        message: String,
    },
}
