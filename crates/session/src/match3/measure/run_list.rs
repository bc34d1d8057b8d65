//! Sorts a batch's runs, and replays one for the debugger.

use cluefall_core::match3::Level;
use cluefall_project::ids::Revision;
use cluefall_sim::match3::Run;

use super::live_measurement::LiveMeasurement;
use crate::jobs::{Job, JobStatus, Wake, with_game_context};
use crate::match3::debug::Bookmark;
use crate::playback::Seek;

/// What runs are sorted by. Runs that tie stay in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunOrder {
    /// The order of play.
    #[default]
    Index,
    /// Won, lost, stuck, runaway.
    Outcome,
    /// The moves or seconds needed; a run that never won comes last.
    Needed,
    /// The score.
    Score,
    /// The longest cascade.
    Cascade,
    /// How many boards were left, and then how much of the goal that kept the run from winning.
    Left,
}

impl RunOrder {
    fn key(self, index: u64, run: &Run) -> u64 {
        match self {
            Self::Index => index,
            Self::Outcome => run.outcome as u64,
            Self::Needed => run.needed.map_or(u64::MAX, u64::from),
            Self::Score => run.score.into(),
            Self::Cascade => run.longest_cascade.into(),
            Self::Left => (u64::from(u8::MAX - run.board) << 8) | u64::from(run.percent_left),
        }
    }
}

/// A sorted list of a batch's runs. It sorts and replays in the background, since a batch may have a million
/// runs and a bot may be slow.
#[derive(Default)]
pub struct RunList {
    sorting: Option<Job<Vec<(u64, Run)>>>,
    /// The number of runs, the order and its direction, of the latest sort.
    last_sort: (u64, RunOrder, bool),
    replay: Option<Job<Bookmark>>,
    rows: Vec<(u64, Run)>,
    rows_batch_id: Option<Revision>,
}

impl RunList {
    /// Collects a finished sort, and starts another if the runs or the order have changed.
    pub fn update(
        &mut self,
        measurement: &LiveMeasurement,
        order: RunOrder,
        is_descending: bool,
        wake: &Wake,
    ) {
        self.sorting.iter_mut().for_each(Job::poll);
        if let Some(job) = self.sorting.take_if(|job| !job.is_running()) {
            self.rows_batch_id = Some(job.revision());
            self.rows = job.into_value().unwrap_or_default();
        }
        let Some((batch_id, report)) = measurement.batch_id().zip(measurement.full_report()) else { return };
        let last_sort = (report.runs, order, is_descending);
        if self.sorting.is_none() && (last_sort != self.last_sort || self.rows_batch_id != Some(batch_id)) {
            let report = report.clone();
            self.last_sort = last_sort;
            self.sorting = Some(Job::spawn(batch_id, wake.clone(), move |_| {
                let mut rows: Vec<_> = (0..).zip(report.each_run().copied()).collect();
                let flip = if is_descending { u64::MAX } else { 0 };
                rows.sort_unstable_by_key(|(index, run)| (order.key(*index, run) ^ flip, *index));
                Ok(rows)
            }));
        }
    }

    /// The runs as last sorted, each with its index in the batch.
    pub fn rows(&self) -> &[(u64, Run)] {
        &self.rows
    }

    /// Whether [`Self::rows`] come from the current batch.
    pub fn is_current(&self, measurement: &LiveMeasurement) -> bool {
        self.rows_batch_id.is_some() && self.rows_batch_id == measurement.batch_id()
    }

    /// Starts to play a run again, for [`Self::take_game`]. `level` is the document's.
    pub fn replay(&mut self, measurement: &LiveMeasurement, level: &Level, run: u64, wake: &Wake) {
        let batch = measurement.batch().clone();
        let level = level.clone();
        self.replay = measurement.batch_id().map(|batch_id| {
            Job::spawn(batch_id, wake.clone(), move |_| {
                let game = || format!("the game with seed {}", batch.game_seed(run));
                let (seed, moves) = with_game_context(game, || batch.replay(&level, run))?;
                Ok(Bookmark::new(level, seed, moves, Seek::Start))
            })
        });
    }

    /// Takes the replayed game once it is ready, unless the batch has restarted meanwhile.
    pub fn take_game(&mut self, measurement: &LiveMeasurement) -> Option<Bookmark> {
        self.replay.iter_mut().for_each(Job::poll);
        let job = self.replay.take_if(|job| job.status() != &JobStatus::Running)?;
        (Some(job.revision()) == measurement.batch_id()).then(|| job.into_value())?
    }
}
