//! The change in win rate between two versions of a level.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::Level;
use cluefall_sim::match3::BatchError;
use cluefall_sim::{Batch, Estimate, PairedChange};

/// The win rates of two versions of a level, on the same seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateChange {
    /// The earlier version's win rate.
    pub old: Estimate,
    /// The later version's win rate.
    pub new: Estimate,
    /// The difference, with its paired interval.
    pub change: PairedChange,
    /// Whether either level has custom things, which the engine plays as built-in ones.
    pub is_approximate: bool,
}

impl RateChange {
    /// Returns "easier", "harder", or "no clear change" if the interval includes zero.
    pub fn verdict(&self) -> &'static str {
        match (self.change.is_significant(), self.change.difference > 0.0) {
            (false, _) => "no clear change",
            (true, true) => "easier",
            (true, false) => "harder",
        }
    }

    /// Plays both levels on the current rayon pool. Returns `None` once `cancel` is set.
    pub fn measure(
        old: &Level,
        new: &Level,
        batch: &Batch,
        cancel: &AtomicBool,
    ) -> Result<Option<Self>, BatchError> {
        let play = |level: &Level| {
            let mut batch = batch.clone();
            batch.horizon = Some(level.limit.amount());
            batch.detailed = true;
            batch.run_with(level, cancel, |_| {})
        };
        let before = play(old)?;
        let after = play(new)?;
        let change = after.change_since(&before);
        let is_approximate = old.is_approximate() || new.is_approximate();
        let measured = Self { old: before.estimate(), new: after.estimate(), change, is_approximate };
        Ok((!cancel.load(Ordering::Relaxed)).then_some(measured))
    }
}
