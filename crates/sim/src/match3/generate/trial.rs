//! Measures candidates against the target by racing: few runs for the hopeless, many for the promising.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::Random;
use cluefall_core::match3::Level;
use rayon::prelude::*;

use super::settings::{DifficultyTarget, GeneratorError, GeneratorSettings};
use crate::match3::{Batch, BatchReport, Estimate};

/// The runs that a candidate has had after each stage, and how many candidates enter that stage at once.
const STAGES: [(u64, usize); 5] = [(24, usize::MAX), (96, 12), (384, 5), (1536, 2), (4096, 1)];
const RUNS_PER_CHUNK: u64 = 128;

/// A miss, the distance from the target, is counted in tolerances: this much win rate, or one move.
const WIN_RATE_TOLERANCE: f64 = 0.03;
/// The search aims well inside the tolerance, so that a later measurement also falls in it.
const MAX_FINALIST_MISS: f64 = 0.35;
const MAX_RESULT_MISS: f64 = 0.5;
const STANDARD_ERRORS_ALLOWED: f64 = 1.3;
const MISS_IF_NEVER_WON: f64 = 25.0;
const TOLERATED_SHUFFLES_PER_BOARD: f64 = 0.3;
const TOLERATED_STUCK_SHARE: f64 = 0.01;

/// A level with its measured difficulty.
#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredLevel {
    /// The level, with all its boards.
    pub level: Level,
    /// The runs behind the figures.
    pub runs: u64,
    /// The win rate within the limit.
    pub estimate: Estimate,
    /// The mean moves or seconds of the runs that won: within the limit for a target win rate, and otherwise
    /// within twice the limit or the target.
    pub mean_needed: Option<f64>,
    /// The runs that did not win within that.
    pub never_won: u64,
    /// The shuffles in a run, on average.
    pub shuffles_per_run: f64,
    /// The [`Batch::seed`] of the runs, if they were played on seeds that the search never used. Otherwise the
    /// figures are the search's own, and are biased toward the target.
    pub confirming_seed: Option<u64>,
    /// Whether it is confirmed to be on target.
    pub is_on_target: bool,
}

/// Running totals over the runs of one level.
#[derive(Clone, Debug, Default)]
pub(super) struct RunTotals {
    pub(super) runs: u64,
    /// All the runs as one report, and its win rate.
    report: Option<BatchReport>,
    win_rate: f64,
    finished: u64,
    needed: u64,
    needed_squared: f64,
    /// A run costs the share of the horizon that it used, and a loss the share of its goal left as well.
    cost: f64,
    shuffles: u64,
    stuck: u64,
}

impl RunTotals {
    fn add(&mut self, report: &BatchReport, boards: usize) {
        self.runs += report.runs;
        match &mut self.report {
            Some(all) => all.merge(report),
            None => self.report = Some(report.clone()),
        }
        self.win_rate = self.estimate().rate;
        self.shuffles += report.shuffles;
        self.stuck += report.stuck + report.runaway;
        for run in report.each_run() {
            let needed = run.needed.map_or(0.0, f64::from);
            self.finished += u64::from(run.needed.is_some());
            self.needed += needed as u64;
            self.needed_squared += needed * needed;
            self.cost += match run.needed {
                Some(_) => needed / f64::from(report.horizon),
                None => 1.0 + run.share_left(boards),
            };
        }
    }

    fn estimate(&self) -> Estimate {
        self.report.as_ref().map_or(Estimate::of_games(0, 0), BatchReport::estimate)
    }

    fn per_run(&self, total: u64) -> f64 {
        total as f64 / self.runs.max(1) as f64
    }

    fn mean_needed(&self) -> Option<f64> {
        (self.finished > 0).then(|| self.needed as f64 / self.finished as f64)
    }

    /// Returns the mean cost of a run. It rises with difficulty, and has far less noise than the win rate.
    pub(super) fn mean_cost(&self) -> f64 {
        self.cost / self.runs.max(1) as f64
    }

    /// By how many tolerances the level is too hard; below 0 if it is too easy.
    pub(super) fn excess(&self, target: DifficultyTarget) -> f64 {
        match target {
            DifficultyTarget::WinRate(rate) => (rate - self.win_rate) / WIN_RATE_TOLERANCE,
            DifficultyTarget::Moves(moves) => {
                let off = self.mean_needed().map_or(moves, |mean| mean - moves);
                let never = MISS_IF_NEVER_WON * self.per_run(self.runs - self.finished);
                if off + never > 0.0 { off.abs() + never } else { off - never }
            }
        }
    }

    fn standard_error(&self, target: DifficultyTarget) -> f64 {
        let runs = self.runs.max(1) as f64;
        match target {
            DifficultyTarget::WinRate(rate) => {
                ((rate * (1.0 - rate)).max(0.01) / runs).sqrt() / WIN_RATE_TOLERANCE
            }
            DifficultyTarget::Moves(_) => {
                let mean = self.mean_needed().unwrap_or(0.0);
                ((self.needed_squared / self.finished.max(1) as f64 - mean * mean).max(0.0) / runs).sqrt()
            }
        }
    }

    /// Returns the penalty for more shuffles and dead ends than a player would overlook.
    fn shuffle_penalty(&self, boards: usize) -> f64 {
        10.0 * (self.per_run(self.shuffles) - TOLERATED_SHUFFLES_PER_BOARD * boards as f64).max(0.0)
            + 50.0 * (self.per_run(self.stuck) - TOLERATED_STUCK_SHARE).max(0.0)
    }
}

/// The board that is being changed, as a level of its own, with the totals of the whole level's runs so far.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) level: Level,
    pub(super) totals: RunTotals,
}

impl From<Level> for Trial {
    fn from(level: Level) -> Self {
        Self { level, totals: RunTotals::default() }
    }
}

/// Plays runs on trials, and compares their results with the target.
#[derive(Clone, Debug)]
pub(super) struct TrialRunner {
    pub(super) runs: u64,
    pub(super) moves: u64,
    /// Whether shuffles and dead ends count against a level.
    pub(super) penalizes_shuffles: bool,
    /// The level in which a trial takes the place of the board at this index.
    template: Level,
    board: usize,
    target: DifficultyTarget,
    batch: Batch,
    confirmations: u64,
}

impl TrialRunner {
    pub(super) fn new(settings: &GeneratorSettings, template: &Level) -> Self {
        let limit = template.limit.amount();
        let horizon = match settings.target {
            DifficultyTarget::WinRate(_) => limit,
            DifficultyTarget::Moves(moves) => 2 * limit.max(moves.ceil() as u32),
        };
        let batch = Batch {
            skill: settings.skill,
            runs: settings.confirming_runs,
            seed: settings.seed,
            horizon: Some(horizon),
            detailed: true,
            calibration: settings
                .calibration
                .clone()
                .filter(|_| matches!(settings.target, DifficultyTarget::WinRate(_))),
            ..Batch::new(settings.bot.clone())
        };
        Self {
            runs: 0,
            moves: 0,
            penalizes_shuffles: true,
            template: template.clone(),
            board: settings.board,
            target: settings.target,
            batch,
            confirmations: 0,
        }
    }

    fn whole_level(&self, trial: &Trial) -> Level {
        let mut level = self.template.clone();
        level.edit_board(self.board, |board| board.clone_from(&trial.level));
        level
    }

    /// Returns the distance from the target in tolerances, plus any penalty for shuffles and dead ends.
    pub(super) fn miss(&self, totals: &RunTotals) -> f64 {
        totals.excess(self.target).abs()
            + if self.penalizes_shuffles { totals.shuffle_penalty(self.template.board_count()) } else { 0.0 }
    }

    /// Returns a sort key; lower is better. It penalises noisy measurements, and uses the mean cost to order
    /// levels that are never or always won.
    pub(super) fn rank(&self, totals: &RunTotals) -> f64 {
        let beyond = match totals.excess(self.target) > 0.0 {
            true => totals.mean_cost() - 1.2,
            false => 0.6 - totals.mean_cost(),
        };
        let is_far = self.miss(totals) > 1.0;
        self.miss(totals)
            + 0.5 * totals.standard_error(self.target)
            + if is_far { 20.0 * beyond.max(0.0) } else { 0.0 }
    }

    /// Whether a trial has been through every stage, and is near enough to the target to be confirmed.
    pub(super) fn is_finalist(&self, trial: &Trial) -> bool {
        trial.totals.runs >= self.max_runs() && self.miss(&trial.totals) <= MAX_FINALIST_MISS
    }

    fn max_runs(&self) -> u64 {
        STAGES[STAGES.len() - 1].0.min(self.batch.runs)
    }

    /// Takes the trials through the stages, dropping at each those that are clearly off target.
    pub(super) fn race(
        &mut self,
        trials: &mut [&mut Trial],
        cancel: &AtomicBool,
    ) -> Result<(), GeneratorError> {
        let mut previous_runs = 0;
        for (runs, places) in STAGES.map(|(runs, places)| (runs.min(self.max_runs()), places)) {
            let may_be_on_target = |totals: &RunTotals| {
                let margin = STANDARD_ERRORS_ALLOWED * totals.standard_error(self.target);
                totals.runs == 0 || self.miss(totals) <= MAX_FINALIST_MISS + margin
            };
            let waiting =
                trials.iter_mut().filter(|trial| (previous_runs..runs).contains(&trial.totals.runs));
            let mut entrants: Vec<_> =
                waiting.filter(|trial| may_be_on_target(&trial.totals)).map(|trial| &mut **trial).collect();
            entrants.sort_by(|a, b| self.miss(&a.totals).total_cmp(&self.miss(&b.totals)));
            entrants.truncate(places);
            self.play_up_to(runs, &mut entrants, cancel)?;
            previous_runs = runs;
        }
        Ok(())
    }

    /// Brings each trial to this many runs. All trials play the same seeds.
    pub(super) fn play_up_to(
        &mut self,
        runs: u64,
        trials: &mut [&mut Trial],
        cancel: &AtomicBool,
    ) -> Result<(), GeneratorError> {
        let chunks_of = |(index, trial): (usize, &&mut Trial)| {
            (trial.totals.runs..runs).step_by(RUNS_PER_CHUNK as usize).map(move |first| (index, first))
        };
        let chunks: Vec<_> = trials.iter().enumerate().flat_map(chunks_of).collect();
        let play = |&(index, first): &(usize, u64)| {
            let seed = Random::new(self.batch.seed).stream(1).at(first);
            let batch = Batch { seed, runs: RUNS_PER_CHUNK.min(runs - first), ..self.batch.clone() };
            batch.run_by(&mut [batch.player()], &self.whole_level(trials[index]), cancel, |_| {})
        };
        let reports: Vec<_> = chunks.par_iter().with_max_len(1).map(play).collect();
        for ((index, _), report) in chunks.into_iter().zip(reports) {
            self.count(&report?, &mut trials[index].totals, cancel)?;
        }
        Ok(())
    }

    /// Measures a trial on fresh seeds, and also returns whether it is well inside the tolerance. The runs join
    /// its totals, so that a trial that was only lucky stops being a finalist.
    pub(super) fn confirm(
        &mut self,
        trial: &mut Trial,
        cancel: &AtomicBool,
    ) -> Result<(MeasuredLevel, bool), GeneratorError> {
        let seed = Random::new(self.batch.seed).stream(2).at(self.confirmations) >> 32 | 1 << 32;
        self.confirmations += 1;
        let report =
            Batch { seed, ..self.batch.clone() }.run_with(&self.whole_level(trial), cancel, |_| {})?;
        let mut totals = RunTotals::default();
        self.count(&report, &mut totals, cancel)?;
        trial.totals.add(&report, self.template.board_count());
        let is_on_target = totals.excess(self.target).abs() <= 1.0;
        let measured =
            MeasuredLevel { confirming_seed: Some(seed), is_on_target, ..self.measured(trial, &totals) };
        Ok((measured, self.miss(&totals) <= MAX_RESULT_MISS))
    }

    fn count(
        &mut self,
        report: &BatchReport,
        totals: &mut RunTotals,
        cancel: &AtomicBool,
    ) -> Result<(), GeneratorError> {
        if cancel.load(Ordering::Relaxed) {
            return Err(GeneratorError::Stopped);
        }
        self.runs += report.runs;
        self.moves += report.moves;
        totals.add(report, self.template.board_count());
        Ok(())
    }

    /// The whole level of a trial, with the figures of some runs.
    pub(super) fn measured(&self, trial: &Trial, totals: &RunTotals) -> MeasuredLevel {
        MeasuredLevel {
            level: self.whole_level(trial),
            runs: totals.runs,
            estimate: totals.estimate(),
            mean_needed: totals.mean_needed(),
            never_won: totals.runs - totals.finished,
            shuffles_per_run: totals.per_run(totals.shuffles),
            confirming_seed: None,
            is_on_target: false,
        }
    }
}
