//! The results of a batch, and the figures derived from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use cluefall_core::match3::{Level, Limit, Name};

use super::estimate::Estimate;
use super::made::Made;
use super::prediction::{BotFigures, PlayedVersion, Predictor};
use super::stars::{StarSuggestion, WinningScores};
use super::{BoardReport, Histogram, Run};
use crate::PairedChange;

/// A loss is a near miss if this many more moves would have won it.
const NEAR_MISS_MOVES: u32 = 3;

/// The results of a batch's runs. Unless a field says otherwise, it counts what happened within the limit.
///
/// With a calibration the win rate is the players', and all else is its own bot's.
#[derive(Clone, Debug, PartialEq)]
pub struct BatchReport {
    /// The level's limit.
    pub limit: Limit,
    /// The move, or second, at which the runs stopped.
    pub horizon: u32,
    /// The runs that were played.
    pub runs: u64,
    /// The runs that were won.
    pub wins: u64,
    /// The runs that got stuck.
    pub stuck: u64,
    /// The runs that ended in an endless cascade.
    pub runaway: u64,
    /// The runs that an element's `Lose` effect ended, by that element.
    pub lost_to: BTreeMap<Name, u64>,
    /// The shuffles in everything played, up to the horizon.
    pub shuffles: u64,
    /// The moves in everything played, up to the horizon.
    pub moves: u64,
    /// The waves in everything played, up to the horizon.
    pub waves: u64,
    /// The pieces removed in everything played, up to the horizon.
    pub pieces: u64,
    /// The moves or seconds that each run needed to win. A run that had not won by the horizon is not in it.
    pub needed: Histogram,
    /// The waves of each move.
    pub cascades: Histogram,
    /// The scores of the runs that were won, rounded down to three digits.
    pub winning_scores: Histogram,
    /// The scores of the other runs, rounded down to three digits.
    pub losing_scores: Histogram,
    /// What happened on each of the level's boards.
    pub boards: Vec<BoardReport>,
    pub(super) boosters_used: u64,
    pub(super) made: Made,
    pub(super) scores_for_stars: WinningScores,
    near_miss_margin: u32,
    pub(super) kept_runs: KeptRuns,
    pub(super) predictor: Option<Arc<Predictor>>,
    /// The reports of the calibration's other bots.
    pub(super) other_bots: Vec<Self>,
}

/// Every run of a detailed batch, in shared chunks, so that a report is cheap to clone.
#[derive(Clone, Debug, Default)]
pub(super) struct KeptRuns(pub(super) Vec<Arc<[Run]>>);

impl KeptRuns {
    fn iter(&self) -> impl Iterator<Item = &Run> {
        self.0.iter().flat_map(|runs| runs.iter())
    }
}

/// Ignores the chunk boundaries, which depend on timing.
impl PartialEq for KeptRuns {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl BatchReport {
    pub(super) fn new(level: &Level, horizon: u32, has_heat: bool) -> Self {
        let move_seconds = level.costs.per_move + level.costs.per_wave;
        Self {
            limit: level.limit,
            horizon,
            runs: 0,
            wins: 0,
            stuck: 0,
            runaway: 0,
            lost_to: BTreeMap::new(),
            shuffles: 0,
            moves: 0,
            waves: 0,
            pieces: 0,
            needed: Histogram::default(),
            cascades: Histogram::default(),
            winning_scores: Histogram::default(),
            losing_scores: Histogram::default(),
            boards: level.boards().map(|board| BoardReport::new(&board, has_heat)).collect(),
            boosters_used: 0,
            made: Made::new(level),
            scores_for_stars: WinningScores::new(level),
            near_miss_margin: match level.limit {
                Limit::Moves(_) => NEAR_MISS_MOVES,
                Limit::Seconds(_) => (f64::from(NEAR_MISS_MOVES) * move_seconds).ceil() as u32,
            },
            kept_runs: KeptRuns::default(),
            predictor: None,
            other_bots: Vec::new(),
        }
    }

    /// Adds later runs of the same level and bots.
    pub(in crate::match3) fn merge(&mut self, other: &Self) {
        self.kept_runs.0.extend_from_slice(&other.kept_runs.0);
        self.other_bots.iter_mut().zip(&other.other_bots).for_each(|(ours, theirs)| ours.merge(theirs));
        self.runs += other.runs;
        self.wins += other.wins;
        self.stuck += other.stuck;
        self.runaway += other.runaway;
        self.shuffles += other.shuffles;
        self.moves += other.moves;
        self.waves += other.waves;
        self.pieces += other.pieces;
        self.needed.merge(&other.needed);
        self.cascades.merge(&other.cascades);
        self.winning_scores.merge(&other.winning_scores);
        self.losing_scores.merge(&other.losing_scores);
        self.scores_for_stars.merge(&other.scores_for_stars);
        self.made.merge(&other.made);
        self.boosters_used += other.boosters_used;
        self.boards.iter_mut().zip(&other.boards).for_each(|(ours, theirs)| ours.merge(theirs));
        for (&name, runs) in &other.lost_to {
            *self.lost_to.entry(name).or_default() += runs;
        }
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.runs.max(1) as f64
    }

    /// The win rate within the limit, with what is known of its error.
    pub fn estimate(&self) -> Estimate {
        match self.predictor {
            Some(_) => self.estimate_at(self.limit.amount()),
            None => Estimate::of_games(self.wins, self.runs),
        }
    }

    /// The same under another limit, up to the horizon.
    pub fn estimate_at(&self, limit: u32) -> Estimate {
        let Some(predictor) = &self.predictor else {
            return Estimate::of_games(self.needed.count_up_to(limit.into()), self.runs);
        };
        let figures =
            self.reports_of(predictor).map(|report| BotFigures::new(&report.needed, self.runs, limit));
        predictor.estimate(&Vec::from_iter(figures), self.runs)
    }

    /// The report of each term's bot.
    fn reports_of<'a>(&'a self, predictor: &'a Predictor) -> impl Iterator<Item = &'a Self> {
        let mut others = self.other_bots.iter();
        predictor
            .terms()
            .iter()
            .filter_map(move |term| if predictor.is_main(term) { Some(self) } else { others.next() })
    }

    /// The level's mechanics that none of the calibration's levels had.
    pub fn new_mechanics(&self) -> &[String] {
        self.predictor.as_ref().map_or(&[], |predictor| &predictor.new_mechanics)
    }

    /// The rate of [`BatchReport::estimate`]; 0 with no runs.
    pub fn win_rate(&self) -> f64 {
        self.estimate().rate
    }

    /// Its 95% interval.
    pub fn interval(&self) -> (f64, f64) {
        self.estimate().interval()
    }

    /// How many attempts a win takes on average, if any is won.
    pub fn attempts_per_win(&self) -> Option<f64> {
        match self.estimate() {
            Estimate { rate: 0.0, .. } => None,
            Estimate { deviation: None, .. } => Some(self.runs as f64 / self.wins as f64),
            Estimate { rate, .. } => Some(1.0 / rate),
        }
    }

    /// The win rate within each limit, from 0 to the horizon.
    pub fn win_rate_by_limit(&self) -> Vec<f64> {
        (0..=self.horizon).map(|limit| self.estimate_at(limit).rate).collect()
    }

    /// The runs that had not won by the horizon.
    pub fn never_won(&self) -> u64 {
        self.runs - self.needed.count()
    }

    /// The moves or seconds within which half of all the runs won, if half did by the horizon.
    pub fn median_needed(&self) -> Option<u64> {
        self.needed.nth_smallest(self.runs.div_ceil(2))
    }

    /// The mean moves or seconds that the best 5% of all the runs needed, if 5% won by the horizon.
    pub fn best_needed(&self) -> Option<f64> {
        self.needed.mean_of_smallest(self.runs.div_ceil(20))
    }

    /// The lost runs that three more moves, or the time for them, would have won, if the horizon is that far.
    pub fn near_misses(&self) -> Option<u64> {
        let extended = self.limit.amount() + self.near_miss_margin;
        (extended <= self.horizon).then(|| self.needed.count_up_to(extended.into()) - self.wins)
    }

    /// How many of the elements that have this name, or count as it, a run's matches earned on average.
    pub fn made_per_run(&self, name: Name) -> f64 {
        self.share(self.made.count(name))
    }

    /// All that a run's matches earned, on average, in the order of the rules. The two elements that one reward gives
    /// by the run's direction come under a name that they share, such as `line`.
    pub fn all_made_per_run(&self) -> Vec<(Name, f64)> {
        self.made.listed().into_iter().map(|(name, count)| (name, self.share(count))).collect()
    }

    /// Scores for stars, if any run was won.
    pub fn suggested_stars(&self) -> Option<StarSuggestion> {
        self.scores_for_stars.suggest()
    }

    /// Each run in order, if the batch was [`detailed`](super::Batch::detailed); else none.
    pub fn each_run(&self) -> impl Iterator<Item = &Run> {
        self.kept_runs.iter()
    }

    /// The change in win rate since `before`, over the runs that both have. The two batches must have been
    /// [`detailed`](super::Batch::detailed), and had the same seed and calibration.
    pub fn change_since(&self, before: &Self) -> PairedChange {
        match before.played_version().zip(self.played_version()) {
            Some((old, new)) => Predictor::change(&old, &new, self.runs.min(before.runs)),
            None => PairedChange::of_pairs(
                before.each_run().map(Run::is_won).zip(self.each_run().map(Run::is_won)),
            ),
        }
    }

    fn played_version(&self) -> Option<PlayedVersion<'_>> {
        let predictor = self.predictor.as_deref()?;
        let runs = self.reports_of(predictor).map(|report| report.each_run().collect()).collect();
        Some(PlayedVersion { predictor, limit: self.limit.amount(), runs })
    }
}
