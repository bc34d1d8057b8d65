//! Checks each level of a pack: alone, against its band, and against the others.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use cluefall_core::{Problem, Severity};
use cluefall_sim::nonogram::Verdict;
use rayon::prelude::*;

use super::model::{Pack, PackEntry};
use crate::game_config::LoadedGameConfig;
use crate::level::{self, Puzzle};
use crate::measure::{Difficulty, LevelMeasurer, Solvability};
use crate::storage::LoadError;

/// Which match-3 levels a check measures. Nonograms are always solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasureScope {
    /// Those that have a band, each until its standing is clear, which is all that a check needs.
    Banded,
    /// All of them.
    Every,
}

/// The result of checking one level of a pack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelCheck {
    /// How hard it is, if it was measured.
    pub difficulty: Option<Difficulty>,
    /// What is wrong with it, errors first.
    pub problems: Vec<Problem>,
}

impl LevelCheck {
    /// Adds the level's problems against the pack's Game file.
    pub fn add_game_problems(&mut self, config: Option<&LoadedGameConfig>, entry: &PackEntry) {
        if let Some((config, puzzle)) = config.zip(entry.puzzle()) {
            self.problems.extend(config.problems_in(puzzle));
            self.problems.sort_by_key(|problem| problem.severity);
        }
    }

    /// How many of its problems are errors.
    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    }
}

impl Pack {
    /// Checks each level on the current rayon pool. `progress` receives the number done and the total. Once `cancel`
    /// is set, the results are incomplete.
    pub fn check_levels(
        &self,
        measurer: &LevelMeasurer,
        scope: MeasureScope,
        cancel: &AtomicBool,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Vec<LevelCheck> {
        let done = AtomicUsize::new(0);
        let check_entry = |entry: &PackEntry| {
            let check = entry.check(measurer, scope, cancel);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, self.entries.len());
            check
        };
        // A batch uses every core, so levels that must be played are checked one at a time.
        let must_play = |entry: &PackEntry| {
            let is_new = |puzzle: &Puzzle| {
                puzzle.match3().is_some() && measurer.cached(puzzle, entry.band_to_settle(scope)).is_none()
            };
            entry.is_measured_in(scope) && entry.puzzle().is_some_and(is_new)
        };
        let quick: Vec<_> =
            self.entries.par_iter().map(|entry| (!must_play(entry)).then(|| check_entry(entry))).collect();
        let mut checks: Vec<_> = quick
            .into_iter()
            .zip(&self.entries)
            .map(|(done, entry)| done.unwrap_or_else(|| check_entry(entry)))
            .collect();
        for (check, entry) in checks.iter_mut().zip(&self.entries) {
            check.add_game_problems(self.game_config.as_deref(), entry);
        }
        for (index, problem) in self.repeated_ids() {
            checks[index].problems.insert(0, problem);
        }
        checks
    }

    /// An error for each level whose id an earlier one has, with its place in the pack.
    pub fn repeated_ids(&self) -> Vec<(usize, Problem)> {
        let mut firsts = HashMap::new();
        let loaded = self.entries.iter().enumerate().filter(|(_, entry)| entry.level.is_ok());
        let repeat = |(index, entry): (usize, _)| {
            let first = *firsts.entry(PackEntry::id(entry)).or_insert(index);
            let id = entry.id();
            let file = &self.entries[first].file;
            let problem = || {
                let message = format!("its id {id:?} is also that of level {}, {file:?}", first + 1);
                Problem::error("same-id", message, "give one of them another `id`, or list the file once")
            };
            (first != index).then(|| (index, problem()))
        };
        loaded.filter_map(repeat).collect()
    }
}

impl PackEntry {
    /// Checks this level, alone and against its band.
    pub fn check(&self, measurer: &LevelMeasurer, scope: MeasureScope, cancel: &AtomicBool) -> LevelCheck {
        let puzzle = match &self.level {
            _ if cancel.load(Ordering::Relaxed) => return LevelCheck::default(),
            Ok(puzzle) => puzzle,
            Err(error) => return LevelCheck { difficulty: None, problems: vec![unloadable(error)] },
        };
        let measured = match self.is_measured_in(scope) {
            true => measurer.measure_against(puzzle, self.band_to_settle(scope), cancel),
            false => Ok(None),
        };
        let difficulty = measured.clone().unwrap_or_default();
        let of_band = difficulty.and_then(|difficulty| self.band.problem(difficulty));
        let mut problems = match (&**puzzle, difficulty) {
            // Solved again, because the cache does not hold the cells at fault.
            (
                _,
                Some(Difficulty::Nonogram(Solvability {
                    verdict: Verdict::Multiple | Verdict::None, ..
                })),
            ) => {
                let found = puzzle.problems_within(measurer.timeout);
                let has_error = found.iter().any(|problem| problem.severity == Severity::Error);
                if has_error { found } else { Vec::from_iter(of_band) }
            }
            (Puzzle::Nonogram(level), _) => {
                let mut warnings = level::static_warnings(level);
                warnings.retain(|warning| of_band.as_ref().is_none_or(|error| error.code != warning.code));
                of_band.into_iter().chain(warnings).collect()
            }
            (Puzzle::Match3(_), _) => puzzle.problems().into_iter().chain(of_band).collect(),
        };
        problems.extend(measured.err().map(|error| {
            Problem::error(
                "unmeasured",
                format!("it cannot be measured: {error}"),
                "run `cluefall sim` on it",
            )
        }));
        if let Some(Difficulty::Match3(rate)) = difficulty {
            problems.extend(rate.estimate.unfamiliar.map(|how| {
                let message = format!("it {how}, so the players' win rate is a rough guess");
                Problem::warning("unfamiliar", message, "calibrate again once players have tried such levels")
            }));
        }
        problems.extend(self.band.wrong_kind_warning(puzzle));
        problems.sort_by_key(|problem| problem.severity);
        LevelCheck { difficulty, problems }
    }

    /// The band, if only the level's standing against it is wanted, and not its exact win rate.
    fn band_to_settle(&self, scope: MeasureScope) -> Option<(f64, f64)> {
        self.band.win_rate.filter(|_| scope == MeasureScope::Banded)
    }

    fn is_measured_in(&self, scope: MeasureScope) -> bool {
        scope == MeasureScope::Every
            || self.band.win_rate.is_some()
            || self.puzzle().and_then(Puzzle::nonogram).is_some()
    }
}

/// Turns a load error into a problem. It names no folder, so that a report does not depend on where the pack is.
pub(crate) fn unloadable(error: &LoadError) -> Problem {
    match error {
        LoadError::Invalid { mistake, .. } => {
            let message = format!("line {}, column {}: {}", mistake.line, mistake.column, mistake.cause);
            Problem::error("broken-file", message, &mistake.help)
        }
        LoadError::Unreadable { reason, .. } if reason.kind() == std::io::ErrorKind::NotFound => {
            Problem::error(
                "missing-file",
                "there is no such file",
                "restore it, or correct `file` in the pack",
            )
        }
        LoadError::Unreadable { reason, .. } => Problem::error(
            "broken-file",
            format!("it cannot be read: {reason}"),
            "correct `file` in the pack",
        ),
    }
}
