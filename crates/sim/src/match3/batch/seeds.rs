//! The chance in each run of a batch.

use cluefall_core::Random;

/// Derives the seeds of a batch's runs from its own.
#[derive(Clone, Copy)]
pub(super) struct Seeds(Random);

impl Seeds {
    pub(super) const fn new(batch_seed: u64) -> Self {
        Self(Random::new(batch_seed))
    }

    /// The seed of a run's game. It is below 2^53, so that any JSON reader keeps it exact.
    pub(super) const fn of_game(self, run: u64) -> u64 {
        self.0.stream(0).at(run) >> 11
    }

    /// The random stream for the bot in a run.
    pub(super) const fn of_bot(self, run: u64) -> Random {
        self.0.stream(1).stream(run)
    }

    /// The seeds for one of a calibration's other bots, which share no game with these.
    pub(super) const fn for_other_bot(self, index: usize) -> Self {
        Self(self.0.stream(2).stream(index as u64))
    }
}
