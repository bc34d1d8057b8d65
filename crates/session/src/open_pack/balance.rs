//! Measures the balance of a pack's levels in the background, while the designer asks for it.

use std::collections::HashMap;

use cluefall_project::ids::Revision;
use cluefall_project::measure::Balance;
use cluefall_sim::Batch;

use super::pack_level::LevelSummary;
use super::state::OpenPack;
use crate::jobs::{Job, Progress, Wake, on_pack_pool};

/// The figures of each version of a level that has been measured.
#[derive(Default)]
pub struct PackBalance {
    /// Whether they are measured and shown.
    pub is_on: bool,
    /// `None` for a level that cannot be played.
    figures: HashMap<Revision, Option<Balance>>,
    /// The pack's settings that they were measured by.
    batch: Option<Batch>,
    job: Option<(Revision, Job<Balance>)>,
    /// The pack's revision at which nothing was left to measure.
    complete_at: Option<Revision>,
}

impl PackBalance {
    /// Takes in a finished level, and starts the next.
    pub fn update(&mut self, pack: &OpenPack, wake: &Wake) {
        let batch = &pack.measurer().batch;
        if self.batch.as_ref() != Some(batch) {
            *self = Self { is_on: self.is_on, batch: Some(batch.clone()), ..Self::default() };
        }
        self.job.iter_mut().for_each(|(_, job)| job.poll());
        if let Some((revision, job)) = self.job.take_if(|(_, job)| !job.is_running()) {
            self.figures.insert(revision, job.value().copied());
        }
        if !self.is_on || self.job.is_some() || self.complete_at == Some(pack.revision()) {
            return;
        }
        let mut unmeasured = pack.rows().filter(|row| !self.figures.contains_key(&row.revision));
        let Some((revision, level)) = unmeasured.find_map(|row| Some((row.revision, row.match3()?.clone())))
        else {
            return self.complete_at = Some(pack.revision());
        };
        let batch = batch.clone();
        let work = move |progress: &Progress<Balance>| {
            let cancel = progress.cancel_flag();
            Ok(on_pack_pool(|| Balance::measure(&level, &batch, cancel))?)
        };
        self.job = Some((revision, Job::spawn(revision, wake.clone(), work)));
    }

    /// A level's figures, if they are shown and have been measured.
    pub fn of(&self, row: &LevelSummary<'_>) -> Option<Balance> {
        *self.figures.get(&row.revision).filter(|_| self.is_on)?
    }

    /// The number of figures, which changes as they come in.
    pub fn measured(&self) -> usize {
        self.figures.len()
    }
}
