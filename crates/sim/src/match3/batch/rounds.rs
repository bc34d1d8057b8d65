//! The workers that play one bot's runs of a batch, a round at a time.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use cluefall_core::match3::{Booster, Flaw, Game, Level};
use rayon::prelude::*;

use super::error::BatchError;
use super::seeds::Seeds;
use super::worker::Worker;
use super::{BatchReport, Run};
use crate::match3::bots::{Policy, Spender};

/// A worker for each thread.
pub(super) struct Workers<P> {
    workers: Vec<Worker<P>>,
    seeds: Seeds,
    keeps_runs: bool,
    empty: BatchReport,
}

impl<P: Policy> Workers<P> {
    /// Makes a worker for each policy. If there is a booster, each game has one use of it, and ends at the level's limit.
    pub(super) fn new(
        policies: impl Iterator<Item = P>,
        level: &Level,
        booster: Option<&Booster>,
        (seeds, keeps_runs): (Seeds, bool),
        empty: BatchReport,
    ) -> Result<Self, Flaw> {
        // Each worker compiles the level for itself, so that the threads share no memory while they play.
        let game =
            || booster.map_or_else(|| Game::with_horizon(level, 0, empty.horizon), |it| game_with(level, it));
        let worker = |policy| Ok(Worker::new(game()?, policy, booster.map(Spender::new), empty.clone()));
        let workers = policies.map(worker).collect::<Result<_, Flaw>>()?;
        Ok(Self { workers, seeds, keeps_runs, empty })
    }

    pub(super) fn empty_report(&self) -> BatchReport {
        self.empty.clone()
    }

    /// Plays the runs with these indexes. Once `cancel` is set, the report means nothing.
    pub(super) fn play(&mut self, runs: Range<u64>, cancel: &AtomicBool) -> Result<BatchReport, BatchError> {
        let round = Round {
            next: AtomicU64::new(runs.start),
            end: runs.end,
            chunk_size: 1 + (runs.end - runs.start) / 512,
            seeds: self.seeds,
            keeps_runs: self.keeps_runs,
        };
        let parts: Vec<_> =
            self.workers.par_iter_mut().with_max_len(1).map(|it| round.work(it, cancel)).collect();
        let mut runs = parts.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        let mut report = self.empty.clone();
        self.workers.iter_mut().for_each(|worker| report.merge(&worker.take_report(self.empty.clone())));
        if self.keeps_runs {
            runs.sort_unstable_by_key(|&(index, _)| index);
            report.kept_runs.0.push(runs.into_iter().map(|(_, run)| run).collect());
        }
        Ok(report)
    }
}

/// Returns a game that has only this booster. What the others bring could change how a bot values its moves.
fn game_with(level: &Level, booster: &Booster) -> Result<Game, Flaw> {
    let mut level = level.clone();
    level.rules.boosters = [booster.clone()].into();
    Game::new(&level, 0)
}

/// The runs between two progress reports, which the workers claim a chunk at a time.
struct Round {
    next: AtomicU64,
    end: u64,
    chunk_size: u64,
    seeds: Seeds,
    keeps_runs: bool,
}

impl Round {
    /// Plays runs until there are none left, and returns them with their indexes if they are to be kept.
    fn work<P: Policy>(
        &self,
        worker: &mut Worker<P>,
        cancel: &AtomicBool,
    ) -> Result<Vec<(u64, Run)>, BatchError> {
        let mut kept = Vec::new();
        loop {
            let first = self.next.fetch_add(self.chunk_size, Ordering::Relaxed);
            if first >= self.end || cancel.load(Ordering::Relaxed) {
                return Ok(kept);
            }
            for index in first..self.end.min(first + self.chunk_size) {
                let seed = self.seeds.of_game(index);
                let played =
                    catch_unwind(AssertUnwindSafe(|| worker.play(seed, self.seeds.of_bot(index), cancel)));
                let run = match played {
                    Ok(played) => played.map_err(|error| BatchError::Bot { seed, reason: error.to_string() }),
                    Err(panic) => {
                        let text = panic
                            .downcast_ref::<String>()
                            .map(String::as_str)
                            .or(panic.downcast_ref::<&str>().copied());
                        Err(BatchError::Bug { seed, message: text.unwrap_or("no message").into() })
                    }
                };
                let run = run.inspect_err(|_| self.next.store(self.end, Ordering::Relaxed))?;
                kept.extend(self.keeps_runs.then_some((index, run)));
            }
        }
    }
}
