//! Measures a level's difficulty, through the cache.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cluefall_core::{match3, nonogram};
use cluefall_sim::Batch;
use cluefall_sim::match3::BatchError;
use cluefall_sim::nonogram::{Reasoning, Verdict, grade, solve};

use super::cache::{CacheKey, DifficultyCache};
use super::difficulty::{Difficulty, Solvability, WinRate};
use super::play_only::keep_only_play;
use crate::level::{DEFAULT_TIMEOUT, Puzzle};

/// Measures levels, and remembers what it found. Copies share one cache.
#[derive(Clone, Debug)]
pub struct LevelMeasurer {
    /// The games by which a match-3 level is measured. Their horizon is always the level's limit.
    pub batch: Batch,
    /// How long the solver may take over one nonogram.
    pub timeout: Duration,
    /// Whether a level that is measured against a band gets all its runs, even once its standing is clear.
    pub plays_all_runs: bool,
    cache: DifficultyCache,
}

impl LevelMeasurer {
    /// Makes a measurer that plays `batch`, which is usually [`Pack::batch`](crate::pack::Pack::batch).
    pub fn new(batch: Batch, cache: DifficultyCache) -> Self {
        Self { batch, timeout: DEFAULT_TIMEOUT, plays_all_runs: false, cache }
    }

    /// Returns what [`LevelMeasurer::measure_against`] would, if a level that plays the same has been measured so before.
    pub fn cached(&self, puzzle: &Puzzle, band: Option<(f64, f64)>) -> Option<Difficulty> {
        self.cache.get(self.key(puzzle, band))
    }

    /// Returns a level's difficulty, from the cache or measured on the current rayon pool. `None` once `cancel` is
    /// set.
    pub fn measure(&self, puzzle: &Puzzle, cancel: &AtomicBool) -> Result<Option<Difficulty>, BatchError> {
        self.measure_against(puzzle, None, cancel)
    }

    /// As [`LevelMeasurer::measure`], but the runs stop once the win rate is clearly inside the band, or clearly outside.
    pub fn measure_against(
        &self,
        puzzle: &Puzzle,
        band: Option<(f64, f64)>,
        cancel: &AtomicBool,
    ) -> Result<Option<Difficulty>, BatchError> {
        let key = self.key(puzzle, band);
        if let Some(difficulty) = self.cache.get(key) {
            return Ok(Some(difficulty));
        }
        let difficulty = match puzzle {
            Puzzle::Match3(level) => Difficulty::Match3(self.play(level, band, cancel)?),
            Puzzle::Nonogram(level) => Difficulty::Nonogram(self.solve(level, cancel)),
        };
        if cancel.load(Ordering::Relaxed) {
            return Ok(None);
        }
        // A timeout is not cached, because it depends on the machine.
        if !matches!(difficulty, Difficulty::Nonogram(Solvability { verdict: Verdict::Unknown, .. })) {
            self.cache.put(key, difficulty);
        }
        Ok(Some(difficulty))
    }

    fn play(
        &self,
        level: &match3::Level,
        band: Option<(f64, f64)>,
        cancel: &AtomicBool,
    ) -> Result<WinRate, BatchError> {
        let mut batch = self.batch.clone();
        batch.horizon = Some(level.limit.amount());
        batch.detailed = false;
        let band = band.filter(|_| !self.plays_all_runs);
        let report = batch.run_until(level, cancel, |report| {
            let estimate = report.estimate();
            band.is_some_and(|band| estimate.is_clearly_within(band) || estimate.is_clearly_outside(band))
        })?;
        Ok(WinRate::at_limit(&report, level.limit.amount()))
    }

    fn solve(&self, level: &nonogram::Level, cancel: &AtomicBool) -> Solvability {
        let began = Instant::now();
        let is_cancelled = || cancel.load(Ordering::Relaxed);
        let result = solve(level, Reasoning::Search, &|| is_cancelled() || began.elapsed() > self.timeout);
        Solvability {
            verdict: result.verdict,
            needs: result.needs,
            grade: grade(level, &result, &is_cancelled),
        }
    }

    /// Hashes all that the difficulty depends on.
    fn key(&self, puzzle: &Puzzle, band: Option<(f64, f64)>) -> CacheKey {
        let mut puzzle = puzzle.clone();
        *puzzle.meta_mut() = Default::default();
        let Some(level) = puzzle.match3_mut() else { return CacheKey::of(&format!("{puzzle:?}")) };
        keep_only_play(level);
        let Batch { bot, skill, runs, seed, .. } = &self.batch;
        let regression = self.batch.calibration_in_use().map(|calibration| &calibration.regression);
        let band = band.filter(|_| !self.plays_all_runs);
        CacheKey::of(&format!("{bot:?} {skill} {runs} {seed} {regression:?} {band:?} {level:?}"))
    }
}
