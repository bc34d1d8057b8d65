//! Analyses that need extra batches, and so run only while they are visible.

use cluefall_core::match3::Level;
use cluefall_sim::match3::{BatchError, BoosterWorth, ObstacleEffect};
use cluefall_sim::{Batch, BatchReport, Bot};

use super::live_measurement::LiveMeasurement;
use crate::jobs::{Job, JobStatus, Progress, Wake, on_spare_cores};

/// The lookahead bot is slow, so in a comparison it plays no more games than this.
const MAX_LOOKAHEAD_RUNS: u64 = 300;

/// An analysis that needs more than the level's own batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Analysis {
    /// The win rates of the other bots.
    Bots,
    /// The effect of each obstacle on the win rate.
    WhatIf,
    /// The effect of each booster on the win rate.
    Boosters,
}

/// The analyses of one [`LiveMeasurement`]. They start when it is done, and are dropped when it restarts.
#[derive(Default)]
pub struct OnDemandAnalyses {
    bots: Option<Job<Vec<(Bot, BatchReport)>>>,
    what_if: Option<Job<Vec<ObstacleEffect>>>,
    boosters: Option<Job<Vec<BoosterWorth>>>,
}

impl OnDemandAnalyses {
    /// Collects results, runs the `wanted` analysis, and cancels any other that is unfinished.
    pub fn update(&mut self, measurement: &LiveMeasurement, wanted: Option<Analysis>, wake: &Wake) {
        update_job(&mut self.bots, wanted == Some(Analysis::Bots), measurement, wake, other_bots);
        update_job(
            &mut self.what_if,
            wanted == Some(Analysis::WhatIf),
            measurement,
            wake,
            |batch, level, progress| {
                let report = |effects: &[ObstacleEffect]| progress.report(effects.to_vec());
                batch.what_if(level, progress.cancel_flag(), report)
            },
        );
        update_job(&mut self.boosters, wanted == Some(Analysis::Boosters), measurement, wake, booster_worth);
    }

    /// Stops, and keeps the results so far.
    pub fn cancel(&mut self) {
        self.bots.iter_mut().for_each(Job::cancel);
        self.what_if.iter_mut().for_each(Job::cancel);
        self.boosters.iter_mut().for_each(Job::cancel);
    }

    /// The status of an analysis, if it has started.
    pub fn status(&self, analysis: Analysis) -> Option<&JobStatus> {
        match analysis {
            Analysis::Bots => self.bots.as_ref().map(Job::status),
            Analysis::WhatIf => self.what_if.as_ref().map(Job::status),
            Analysis::Boosters => self.boosters.as_ref().map(Job::status),
        }
    }

    /// Whether games are being played.
    pub fn is_running(&self) -> bool {
        [Analysis::Bots, Analysis::WhatIf, Analysis::Boosters]
            .into_iter()
            .any(|analysis| self.status(analysis) == Some(&JobStatus::Running))
    }

    /// The runs so far of a bot other than the measurement's, at the same skill and on the same seeds.
    pub fn report_of(&self, bot: &Bot) -> Option<&BatchReport> {
        self.bots.as_ref()?.value()?.iter().find(|(player, _)| player == bot).map(|(_, report)| report)
    }

    /// The effects of the obstacles that have been measured so far.
    pub fn effects(&self) -> &[ObstacleEffect] {
        self.what_if.as_ref().and_then(Job::value).map_or(&[], Vec::as_slice)
    }

    /// The worth of the boosters that have been measured so far.
    pub fn worth(&self) -> &[BoosterWorth] {
        self.boosters.as_ref().and_then(Job::value).map_or(&[], Vec::as_slice)
    }
}

/// Polls one analysis, drops it if it is outdated or no longer wanted, and starts it when it is due.
fn update_job<T: Send + 'static>(
    slot: &mut Option<Job<T>>,
    is_wanted: bool,
    measurement: &LiveMeasurement,
    wake: &Wake,
    work: fn(&Batch, &Level, &Progress<T>) -> Result<T, BatchError>,
) {
    let batch_id = measurement.batch_id();
    slot.iter_mut().for_each(Job::poll);
    slot.take_if(|job| Some(job.revision()) != batch_id || (job.is_running() && !is_wanted));
    let is_due = is_wanted && slot.is_none() && measurement.status() == Some(&JobStatus::Done);
    if let Some((batch_id, level)) = batch_id.zip(measurement.level()).filter(|_| is_due) {
        let batch = measurement.batch().clone();
        let level = level.clone();
        let work = move |progress: &Progress<T>| Ok(on_spare_cores(|| work(&batch, &level, progress))?);
        *slot = Some(Job::spawn(batch_id, wake.clone(), work));
    }
}

fn other_bots(
    own: &Batch,
    level: &Level,
    progress: &Progress<Vec<(Bot, BatchReport)>>,
) -> Result<Vec<(Bot, BatchReport)>, BatchError> {
    let mut reports = Vec::new();
    for bot in Bot::ALL.iter().filter(|&bot| *bot != own.bot) {
        let mut batch = own.clone();
        batch.bot = bot.clone();
        batch.detailed = false;
        if *bot == Bot::Lookahead {
            batch.runs = batch.runs.min(MAX_LOOKAHEAD_RUNS);
        }
        let so_far =
            |report: &BatchReport| progress.report([&reports[..], &[(bot.clone(), report.clone())]].concat());
        let report = batch.run_with(level, progress.cancel_flag(), so_far)?;
        reports.push((bot.clone(), report));
    }
    Ok(reports)
}

fn booster_worth(
    batch: &Batch,
    level: &Level,
    progress: &Progress<Vec<BoosterWorth>>,
) -> Result<Vec<BoosterWorth>, BatchError> {
    batch.booster_worth(level, progress.cancel_flag(), |so_far| progress.report(so_far.to_vec()))
}
