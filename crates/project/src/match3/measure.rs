//! A bot's batch, in the background.

use cluefall_core::Meta;
use cluefall_core::match3::Level;
use cluefall_sim::{Batch, Bot, Report};

use crate::job::on_spare_cores;
use crate::{Job, Revision, Wake};

/// One batch on one state of a level, running or finished.
pub struct Measurement {
    job: Job<Report>,
    bot: Bot,
    runs: u64,
    /// The level that was played, without its name and notes, which change no figure.
    played: Level,
    checked: Revision,
    is_current: bool,
}

impl Measurement {
    /// Starts `runs` games, on the seeds that `cluefall sim` uses by default.
    pub fn start(level: &Level, revision: Revision, bot: Bot, runs: u64, wake: Wake) -> Self {
        let (played, level) = (without_meta(level), level.clone());
        let mut batch = Batch::new(bot);
        batch.runs = runs;
        let job = Job::spawn(revision, wake, move |progress| {
            on_spare_cores(|| {
                batch
                    .run_with(&level, progress.cancel_flag(), |report| progress.report(report.clone()))
                    .map_err(|error| error.to_string())
            })
        });
        Self { job, bot, runs, played, checked: revision, is_current: true }
    }

    /// Takes in new runs, and stops if the level no longer plays as the one being measured.
    pub fn follow(&mut self, level: &Level, revision: Revision) {
        self.job.poll();
        if std::mem::replace(&mut self.checked, revision) != revision {
            self.is_current = without_meta(level) == self.played;
            if !self.is_current {
                self.cancel();
            }
        }
    }

    /// Stops, and keeps the runs so far.
    pub fn cancel(&mut self) {
        self.job.cancel();
    }

    /// How the batch stands.
    pub fn job(&self) -> &Job<Report> {
        &self.job
    }

    /// The figures so far, unless an edit has made them stale.
    pub fn report(&self) -> Option<&Report> {
        self.job.value().filter(|report| self.is_current && report.runs > 0)
    }

    /// Whether the level still plays as it did when it was measured.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// Who played.
    pub fn bot(&self) -> Bot {
        self.bot
    }

    /// How many games were asked for.
    pub fn runs(&self) -> u64 {
        self.runs
    }
}

fn without_meta(level: &Level) -> Level {
    let mut level = level.clone();
    level.meta = Meta::default();
    level
}
