//! Finding limits and stars for many levels of a pack, in the background.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::match3::Limit;
use cluefall_project::measure::{BandStatus, Difficulty, LevelMeasurer, LimitFit, WinRate, fit_limit};
use cluefall_project::pack::PackEntry;
use cluefall_sim::match3::StarSuggestion;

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

/// The stars that a match-3 level's runs suggest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StarProposal {
    /// The level.
    pub key: LevelKey,
    /// The stars, unless no run was won.
    pub suggestion: Option<StarSuggestion>,
}

/// The progress and results of a search over levels.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposals<T> {
    /// The number of levels examined so far.
    pub done: usize,
    /// The number of levels to examine.
    pub total: usize,
    /// The proposals, in pack order. Empty until the search ends.
    pub proposals: Vec<T>,
}

impl OpenPack {
    /// Starts the search for the limits of the levels at these indices that have a band. A limit in moves keeps within
    /// `moves`. It changes no level: apply its proposals with [`OpenPack::set_level_fields`].
    pub fn fit_limits(
        &self,
        levels: Range<usize>,
        moves: RangeInclusive<u32>,
        wake: &Wake,
    ) -> Job<Proposals<LimitProposal>> {
        let has_band = |entry: &PackEntry| entry.band.win_rate.is_some();
        self.for_each_level(levels, has_band, wake, move |key, entry, measurer, cancel| {
            propose(key, entry, &moves, measurer, cancel)
        })
    }

    /// Starts to play the levels at these indices, for their stars. It changes no level.
    pub fn suggest_stars(&self, levels: Range<usize>, wake: &Wake) -> Job<Proposals<StarProposal>> {
        self.for_each_level(
            levels,
            |_| true,
            wake,
            |key, entry, measurer, cancel| {
                let report = measurer.batch.run_until(entry.puzzle()?.match3()?, cancel, |_| false);
                Some(StarProposal { key, suggestion: report.ok().and_then(|it| it.suggested_stars()) })
            },
        )
    }

    /// Runs `examine` on each of the wanted match-3 levels.
    pub(super) fn for_each_level<T: Send + 'static>(
        &self,
        levels: Range<usize>,
        is_wanted: impl Fn(&PackEntry) -> bool,
        wake: &Wake,
        examine: impl Fn(LevelKey, &PackEntry, &LevelMeasurer, &AtomicBool) -> Option<T> + Send + Sync + 'static,
    ) -> Job<Proposals<T>> {
        let rows = levels
            .filter_map(|index| self.row(index))
            .filter(|row| row.match3().is_some() && is_wanted(row.entry));
        let wanted: Vec<_> = rows.map(|row| (row.key, row.entry.clone())).collect();
        let measurer = self.measurer().clone();
        Job::spawn(self.revision(), wake.clone(), move |progress: &Progress<Proposals<T>>| {
            let total = wanted.len();
            let cancel = progress.cancel_flag();
            let mut proposals = Vec::new();
            for (done, (key, entry)) in wanted.iter().enumerate() {
                if cancel.load(Ordering::Relaxed) {
                    break;
                }
                progress.report(Proposals { done, total, proposals: Vec::new() });
                proposals.extend(on_pack_pool(|| examine(*key, entry, &measurer, cancel)));
            }
            Ok(Proposals { done: total, total, proposals })
        })
    }
}

/// Proposes a limit. Returns `None` if the level is in its band, or cannot be measured, which its check
/// reports.
fn propose(
    key: LevelKey,
    entry: &PackEntry,
    moves: &RangeInclusive<u32>,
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
        let allowed = if matches!(level.limit, Limit::Moves(_)) { moves } else { &(1..=Limit::MAX) };
        let fit = fit_limit(level, band, allowed, &measurer.batch, cancel).ok().flatten();
        LimitProposal { key, limit: level.limit, win_rate, fit: fit.filter(|fit| fit.limit != level.limit) }
    })
}
