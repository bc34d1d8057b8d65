//! How a bot chooses its moves, as data.

use serde::{Deserialize, Serialize};

use super::FeatureValues;

/// All that decides how a bot plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    /// How far it follows a move before it scores it.
    pub search: Search,
    /// A move's score is the sum of its features, each times its weight.
    pub weights: FeatureValues,
    /// At 0 it plays the move with the best score. Otherwise a move's chance goes with `exp(score / temperature)`.
    pub temperature: f32,
    /// From 0 to 1. Below 1 it overlooks moves, as at a lower skill; the two are multiplied.
    pub attention: f64,
}

impl Strategy {
    /// A strategy that sees every move, and plays the best.
    pub const fn new(search: Search, weights: FeatureValues) -> Self {
        Self { search, weights, temperature: 0.0, attention: 1.0 }
    }
}

/// How far a bot follows a move before it scores it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Search {
    /// It scores nothing, and plays any legal move.
    Random,
    /// It uses no weights, and plays any move that serves a goal; failing that, any that damages an obstacle.
    Priority,
    /// It scores each move's first wave.
    Wave,
    /// It scores the best moves of `Wave` again, after the cascade of the pieces that are on the board already.
    Cascade {
        /// How many moves are scored again.
        shortlist: u8,
    },
    /// It plays the best moves of `Wave`, and the move after each, in simulated games.
    Rollouts {
        /// How many moves are simulated.
        shortlist: u8,
        /// The games that each remaining move gets in each round. After a round the worse half is dropped.
        rounds: Vec<u8>,
        /// The weight of the move that follows.
        follow_up: f32,
    },
}

impl Search {
    /// Whether the weights and the temperature play any part.
    pub const fn uses_weights(&self) -> bool {
        !matches!(self, Self::Random | Self::Priority)
    }
}
