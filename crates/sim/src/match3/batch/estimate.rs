//! A win rate with all that is known of its error.

use std::fmt;

use crate::statistics::wilson_of_rate;

/// A look at an unfinished batch calls a rate clear if a rate on the other side gives such a result with at most this
/// chance.
const ERROR_PER_LOOK: f64 = 0.002;

/// How often a level is won: by a bot or, with a calibration, by the players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The win rate, from 0 to 1.
    pub rate: f64,
    /// How many games of one bot would leave as much to chance. For a bot's own rate, these are its runs.
    pub trials: f64,
    /// The calibration's [error](cluefall_core::match3::Regression::deviation) on this level, if there is one.
    pub deviation: Option<f64>,
    /// How the level is unlike all that the calibration was fitted to, if it is.
    pub unfamiliar: Option<Unfamiliar>,
}

/// How a level is unlike all that a calibration was fitted to. It prints as the end of a sentence about the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfamiliar {
    /// It has a mechanic that none of them had.
    Mechanic,
    /// It is easier than all of them.
    Easier,
    /// It is harder than all of them.
    Harder,
}

impl Unfamiliar {
    /// Every way.
    pub const ALL: [Self; 3] = [Self::Mechanic, Self::Easier, Self::Harder];

    /// One word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mechanic => "mechanic",
            Self::Easier => "easier",
            Self::Harder => "harder",
        }
    }
}

impl fmt::Display for Unfamiliar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mechanic => f.write_str("has a mechanic that no fitted level has"),
            Self::Easier | Self::Harder => write!(f, "is {} than any fitted level", self.name()),
        }
    }
}

impl Estimate {
    /// The rate of these wins in these games.
    pub fn of_games(wins: u64, games: u64) -> Self {
        Self {
            rate: wins as f64 / games.max(1) as f64,
            trials: games as f64,
            deviation: None,
            unfamiliar: None,
        }
    }

    /// How many games would be as uncertain as chance and the calibration's error make it together.
    pub fn effective_trials(self) -> f64 {
        self.deviation.map_or(self.trials, |deviation| 1.0 / (1.0 / self.trials + deviation * deviation))
    }

    /// The 95% interval, by Wilson's method. It includes the calibration's error.
    pub fn interval(self) -> (f64, f64) {
        wilson_of_rate(self.rate, self.effective_trials())
    }

    /// The 95% interval for the figure that endless runs would give. It leaves the calibration's error out.
    pub fn sampling_interval(self) -> (f64, f64) {
        wilson_of_rate(self.rate, self.trials)
    }

    /// Whether, at a look of [`Batch::run_until`](super::Batch::run_until), it is clearly within these bounds.
    pub fn is_clearly_within(self, (low, high): (f64, f64)) -> bool {
        (low <= 0.0 || self.is_clearly_above(low)) && (high >= 1.0 || self.is_clearly_below(high))
    }

    /// Likewise, whether it is clearly outside them.
    pub fn is_clearly_outside(self, (low, high): (f64, f64)) -> bool {
        self.is_clearly_below(low) || self.is_clearly_above(high)
    }

    fn is_clearly_above(self, bound: f64) -> bool {
        self.rate > bound && self.is_far_from(bound)
    }

    fn is_clearly_below(self, bound: f64) -> bool {
        self.rate < bound && self.is_far_from(bound)
    }

    /// Chernoff's bound, which unlike a normal one holds for few games and for rates near 0 and 1.
    fn is_far_from(self, other: f64) -> bool {
        let part =
            |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
        let divergence = part(self.rate, other) + part(1.0 - self.rate, 1.0 - other);
        self.trials * divergence >= -libm::log(ERROR_PER_LOOK)
    }
}
