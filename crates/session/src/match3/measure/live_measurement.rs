//! A level's difficulty, kept up to date in the background as it is edited.

use cluefall_core::Meta;
use cluefall_core::match3::Level;
use cluefall_project::format::Rate;
use cluefall_project::ids::Revision;
use cluefall_sim::{Batch, BatchReport, PairedChange};

use super::live_settings::LiveSettings;
use super::live_stats::LiveStats;
use crate::document::Document;
use crate::jobs::{Job, JobStatus, Wake};

/// The most runs in a live measurement, which keeps every run in memory.
pub const MAX_LIVE_RUNS: u64 = 1_000_000;

/// The live difficulty of one document. Every edit that changes how the level plays restarts its batch.
pub struct LiveMeasurement {
    batch: Batch,
    revision: Option<Revision>,
    /// The level without its name, notes and stars, which do not affect play.
    level: Option<Level>,
    /// The level before the latest edit, and its report if it has one.
    before: Option<(Level, Option<BatchReport>)>,
    /// Whether the latest edit is a stroke that is still going on.
    is_mid_stroke: bool,
    job: Option<Job<LiveStats>>,
    outdated_rate: Option<Rate>,
    outdated_report: Option<BatchReport>,
    /// The settings of the batch. A change takes effect at the next [`Self::update`].
    pub settings: LiveSettings,
}

impl Default for LiveMeasurement {
    fn default() -> Self {
        let settings = LiveSettings::default();
        Self {
            batch: batch_of(&settings),
            revision: None,
            level: None,
            before: None,
            is_mid_stroke: false,
            job: None,
            outdated_rate: None,
            outdated_report: None,
            settings,
        }
    }
}

impl LiveMeasurement {
    /// Collects new runs, and restarts the batch if the level plays differently. Never blocks.
    pub fn update(&mut self, document: &Document, wake: &Wake) {
        self.sync_document(document);
        let Some(level) = self.level.as_ref().filter(|level| self.job.is_none() && can_be_won(level)) else {
            return;
        };
        let batch = self.batch.clone();
        let level = level.clone();
        let (earlier, known) = self.before.clone().unzip();
        self.job = Some(Job::spawn(Revision::fresh(), wake.clone(), move |progress| {
            LiveStats::starting_from(known.flatten())
                .measure(&batch, &level, earlier.as_ref(), progress)
                .map_err(Into::into)
        }));
    }

    /// Keeps finished results, but stops a running batch. Call it instead of [`Self::update`] for a level
    /// that is not visible.
    pub fn suspend(&mut self, document: &Document) {
        self.sync_document(document);
        if self.is_running() {
            self.restart();
        }
    }

    fn sync_document(&mut self, document: &Document) {
        self.job.iter_mut().for_each(Job::poll);
        let is_new = self.revision.replace(document.revision()) != Some(document.revision());
        let level = document.puzzle().match3().filter(|_| is_new).map(as_played);
        if level.is_some() && level != self.level {
            let known = self.report().cloned();
            self.restart();
            let earlier = std::mem::replace(&mut self.level, level);
            if !self.is_mid_stroke {
                self.before = earlier.filter(can_be_won).map(|level| (level, known));
            }
            self.is_mid_stroke = true;
        }
        self.is_mid_stroke &= document.is_mid_step();
        self.settings.update_from_file(document.path());
        let batch = batch_of(&self.settings);
        if batch != self.batch {
            self.batch = batch;
            self.restart();
            self.before.iter_mut().for_each(|(_, known)| *known = None);
        }
    }

    /// The batch's bot, seed and number of runs.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Rereads the level's pack and calibration, and makes the next [`Self::update`] play the batch again.
    pub fn start_over(&mut self) {
        self.settings.request_reload();
        self.restart();
    }

    fn restart(&mut self) {
        let Some(job) = self.job.take() else { return };
        let Some(stats) = job.value() else { return };
        if let Some((_, known)) = &mut self.before {
            known.clone_from(&stats.before);
        }
        self.outdated_rate = stats.best().map(Rate::from).or(self.outdated_rate);
        self.outdated_report = stats.full.clone().or(self.outdated_report.take());
    }

    /// Stops until the next edit, and keeps the runs so far.
    pub fn cancel(&mut self) {
        self.job.iter_mut().for_each(Job::cancel);
    }

    /// The batch's status; `None` for a level that has a board with no goal.
    pub fn status(&self) -> Option<&JobStatus> {
        self.job.as_ref().map(Job::status)
    }

    /// Whether games are being played.
    pub fn is_running(&self) -> bool {
        self.status() == Some(&JobStatus::Running)
    }

    /// Identifies the current batch. It changes at every restart.
    pub(crate) fn batch_id(&self) -> Option<Revision> {
        self.job.as_ref().map(Job::revision)
    }

    pub(crate) fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    fn stats(&self) -> Option<&LiveStats> {
        self.job.as_ref()?.value()
    }

    /// The report with the most runs so far for the current level. Its runs may have stopped at the limit.
    pub fn report(&self) -> Option<&BatchReport> {
        self.stats()?.best()
    }

    /// The runs so far that were played on to the horizon. They come a moment after the first win rate.
    pub fn full_report(&self) -> Option<&BatchReport> {
        self.stats()?.full.as_ref()
    }

    /// The change in win rate since before the latest edit, on the same seeds. A stroke is one edit.
    pub fn change(&self) -> Option<PairedChange> {
        self.stats()?.change
    }

    /// The last win rate before the batch restarted, to show greyed until there is a new one.
    pub fn outdated_win_rate(&self) -> Option<Rate> {
        self.outdated_rate.filter(|_| self.is_running())
    }

    /// The last [`Self::full_report`] before the batch restarted, to show greyed until there is a new one.
    pub fn outdated_report(&self) -> Option<&BatchReport> {
        self.outdated_report.as_ref().filter(|_| self.is_running())
    }
}

fn batch_of(settings: &LiveSettings) -> Batch {
    let mut batch = settings.resolved().batch().clone();
    batch.runs = batch.runs.min(MAX_LIVE_RUNS);
    batch.detailed = true;
    batch
}

/// The first of a level's boards that has no goal, from 0. Such a level is never won, so it is not measured.
pub fn board_without_goal(level: &Level) -> Option<usize> {
    level.goals_by_board().position(<[_]>::is_empty)
}

fn can_be_won(level: &Level) -> bool {
    board_without_goal(level).is_none()
}

/// Returns the level without the fields that do not affect play.
fn as_played(level: &Level) -> Level {
    let mut level = level.clone();
    level.meta = Meta::default();
    level.stars.clear();
    level
}
