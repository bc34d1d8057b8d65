//! Tunes a level in the background.

use std::collections::BTreeMap;

use cluefall_core::Cell;
use cluefall_core::match3::Level;
use cluefall_project::ids::Revision;
use cluefall_sim::match3::generate::{DifficultyTarget, GeneratorSettings, MeasuredLevel, small_edits, tune};

use super::changes;
use super::level_search::GeneratedLevel;
use crate::document::Document;
use crate::jobs::{Job, JobStatus, Wake, on_spare_cores};

/// A tuned level, and how it differs from the one that it came from.
#[derive(Clone, Debug)]
pub struct TunedLevel {
    /// The tuned level.
    pub generated: GeneratedLevel,
    /// Each changed cell of the tuned board, with its net gain in layers.
    pub cells: BTreeMap<Cell, i32>,
    /// Each change in words, the goals first.
    pub changes: Vec<String>,
}

impl TunedLevel {
    fn new(before: &Level, board: usize, measured: MeasuredLevel) -> Self {
        let (cells, changes) = changes::between(&before.board(board), &measured.level.board(board));
        let changes = changes.iter().map(|change| before.about_board(board, change)).collect();
        Self { generated: GeneratedLevel { measured, board, revision: Revision::fresh() }, cells, changes }
    }
}

/// A tuning job for one revision of a document. Dropping it cancels it.
pub struct Tuning {
    target: DifficultyTarget,
    job: Job<TunedLevel>,
    /// The level as it is, and the single edits that are offered beside the whole tuning.
    edits: Job<(MeasuredLevel, Vec<TunedLevel>)>,
    is_stale: bool,
}

impl Tuning {
    /// Starts to tune the document's level as it is now.
    pub fn start(document: &Document, settings: GeneratorSettings, wake: &Wake) -> Self {
        let level = document.puzzle().match3().cloned();
        let target = settings.target;
        let edits = {
            let (level, settings) = (level.clone(), settings.clone());
            Job::spawn(document.revision(), wake.clone(), move |progress| {
                let level = level.ok_or("only a match-3 level can be tuned")?;
                let found = on_spare_cores(|| small_edits(&level, &settings, progress.cancel_flag()))?;
                let edited = found.edited.into_iter().map(|it| TunedLevel::new(&level, settings.board, it));
                Ok((found.before, edited.collect()))
            })
        };
        let job = Job::spawn(document.revision(), wake.clone(), move |progress| {
            let level = level.ok_or("only a match-3 level can be tuned")?;
            if level.board(settings.board).goals.is_empty() {
                Err(if level.board_count() == 1 {
                    "the level has no goal"
                } else {
                    "this board has no goal"
                })?;
            }
            let report = |so_far: &MeasuredLevel| {
                progress.report(TunedLevel::new(&level, settings.board, so_far.clone()));
                // Other jobs get their turn between rounds.
                rayon::yield_now();
            };
            let tuned = on_spare_cores(|| tune(&level, &settings, progress.cancel_flag(), report));
            Ok(TunedLevel::new(&level, settings.board, tuned?))
        });
        Self { target, job, edits, is_stale: false }
    }

    /// Collects progress, and cancels the job if the document has changed. Never blocks.
    pub fn update(&mut self, document: &Document) {
        self.job.poll();
        self.edits.poll();
        if document.revision() != self.job.revision() {
            self.is_stale = true;
            self.job.cancel();
            self.edits.cancel();
        }
    }

    /// The target of the tuning.
    pub fn target(&self) -> DifficultyTarget {
        self.target
    }

    /// The job's status.
    pub fn status(&self) -> &JobStatus {
        self.job.status()
    }

    /// Whether the document has changed since the start.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// The level as the latest round left it.
    pub fn so_far(&self) -> Option<&MeasuredLevel> {
        self.job.value().map(|tuned| &tuned.generated.measured)
    }

    /// The outcome, once it is final and unless it is stale.
    pub fn result(&self) -> Option<&TunedLevel> {
        self.job.value().filter(|_| *self.status() == JobStatus::Done && !self.is_stale)
    }

    /// The level as it is, and single edits that each bring it nearer, once they are found and unless they are stale.
    pub fn small_edits(&self) -> Option<(&MeasuredLevel, &[TunedLevel])> {
        self.edits.value().filter(|_| !self.is_stale).map(|(before, edits)| (before, &edits[..]))
    }

    /// The small edit with this index, or else the outcome.
    pub fn proposal(&self, edit: Option<usize>) -> Option<&TunedLevel> {
        edit.map_or_else(|| self.result(), |index| self.small_edits()?.1.get(index))
    }

    /// Applies a [proposal](Self::proposal) as one undo step. Returns whether the level changed.
    pub fn apply(&mut self, edit: Option<usize>, document: &mut Document) -> bool {
        self.update(document);
        let Some(tuned) = self.proposal(edit).map(|tuned| &tuned.generated.measured.level) else {
            return false;
        };
        document.finish_step();
        let is_changed = document.edit("tune", |puzzle| {
            // Save As does not renew the revision, but may have changed the path to the rules.
            if let Some(level) = puzzle.match3_mut() {
                level.rules_name = std::mem::replace(level, tuned.clone()).rules_name;
            }
        });
        document.finish_step();
        is_changed
    }
}
