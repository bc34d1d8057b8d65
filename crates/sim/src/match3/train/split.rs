//! What both kinds of training share: the part of the data that is left out, and the errors.

use cluefall_core::Random;
use cluefall_core::match3::{Bot, Flaw};

use crate::match3::BatchError;

/// One in this many levels or games is left out of the training, and judges it.
pub(super) const ONE_IN: usize = 4;

/// Returns the indexes up to `count` in a random order: those to train on, and those to leave out.
pub(super) fn split(count: usize, seed: u64) -> (Vec<usize>, Vec<usize>) {
    let mut trained = Vec::from_iter(0..count);
    Random::new(seed).stream(0).shuffle(&mut trained);
    let left_out = trained.split_off(count - count / ONE_IN);
    (trained, left_out)
}

/// Keeps four digits, so that a Bot file is easy to read.
pub(super) fn rounded(number: f64) -> f32 {
    format!("{number:.3e}").parse::<f32>().unwrap_or(0.0) + 0.0
}

/// Why no bot can be trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TrainError {
    /// There are only this many levels.
    #[error(
        "training needs at least {ONE_IN} match-3 levels with goals, so that one can be left out, and there are {0}"
    )]
    TooFewLevels(usize),
    /// There are only this many games in which the player had a choice.
    #[error(
        "a fit needs at least {ONE_IN} match-3 games with moves, so that one can be left out, and there are {0}"
    )]
    TooFewGames(usize),
    /// The bot to start from has no weights.
    #[error("`{0}` has no weights to tune: start from another bot")]
    NoWeights(Bot),
    /// A level could not be played.
    #[error(transparent)]
    Batch(#[from] BatchError),
}

impl From<Flaw> for TrainError {
    fn from(flaw: Flaw) -> Self {
        Self::Batch(flaw.into())
    }
}
