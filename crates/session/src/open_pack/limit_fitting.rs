//! Finding the limits that would bring a pack's levels into their bands.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::Limit;
use cluefall_project::measure::{BandStatus, Difficulty, LevelMeasurer, LimitFit, WinRate, fit_limit};
use cluefall_project::pack::PackEntry;

use super::pack_level::LevelKey;
use super::state::OpenPack;
use crate::jobs::{Job, Progress, Wake, on_pack_pool};

/// A match-3 level whose win rate is outside its band, and what would bring it in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LimitProposal {
    /// The level.
    pub key: LevelKey,
    /// The current limit.
    pub limit: Limit,
    /// The win rate at that limit.
    pub win_rate: WinRate,
    /// The limit to set, if another would do better.
    pub fit: Option<LimitFit>,
}

/// The progress and results of a search for limits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LimitFitting {
    /// The number of levels examined so far.
    pub done: usize,
    /// The number of match-3 levels that have a band.
    pub total: usize,
    /// The proposals, in pack order. Empty until the search ends.
    pub proposals: Vec<LimitProposal>,
}

impl OpenPack {
    /// Starts the search for limits. It changes no level: apply its proposals with [`OpenPack::set_level_fields`].
    pub fn fit_limits(&self, wake: &Wake) -> Job<LimitFitting> {
        let has_band = |entry: &PackEntry| {
            entry.band.win_rate.is_some() && entry.puzzle().is_some_and(|puzzle| puzzle.match3().is_some())
        };
        let banded: Vec<_> =
            self.rows().filter(|row| has_band(row.entry)).map(|row| (row.key, row.entry.clone())).collect();
        let measurer = self.measurer().clone();
        Job::spawn(self.revision(), wake.clone(), move |progress: &Progress<LimitFitting>| {
            let total = banded.len();
            let cancel = progress.cancel_flag();
            let mut proposals = Vec::new();
            for (done, (key, entry)) in banded.iter().enumerate() {
                if cancel.load(Ordering::Relaxed) {
                    break;
                }
                progress.report(LimitFitting { done, total, proposals: Vec::new() });
                proposals.extend(on_pack_pool(|| propose(*key, entry, &measurer, cancel)));
            }
            Ok(LimitFitting { done: total, total, proposals })
        })
    }
}

/// Proposes a limit. Returns `None` if the level is in its band, or cannot be measured, which its check
/// reports.
fn propose(
    key: LevelKey,
    entry: &PackEntry,
    measurer: &LevelMeasurer,
    cancel: &AtomicBool,
) -> Option<LimitProposal> {
    let puzzle = entry.puzzle()?;
    let band = entry.band.win_rate?;
    let difficulty = match measurer.cached(puzzle, None) {
        Some(listed) => listed,
        None => measurer.measure_against(puzzle, Some(band), cancel).ok()??,
    };
    let level = puzzle.match3()?;
    let Difficulty::Match3(win_rate) = difficulty else { return None };
    (entry.band.status(difficulty) != BandStatus::Inside).then(|| {
        let fit = fit_limit(level, band, &measurer.batch, cancel).ok().flatten();
        LimitProposal { key, limit: level.limit, win_rate, fit: fit.filter(|fit| fit.limit != level.limit) }
    })
}
