//! Tunes a level in the background, and describes the changes.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_core::Cell;
use cluefall_core::match3::{Level, Thing};
use cluefall_project::format::counted;
use cluefall_project::ids::Revision;
use cluefall_sim::match3::generate::{DifficultyTarget, GeneratorSettings, MeasuredLevel, tune};

use super::level_search::GeneratedLevel;
use crate::document::Document;
use crate::jobs::{Job, JobStatus, Wake, on_spare_cores};
use crate::match3::labels::list;

/// A tuned level, and how it differs from the one that it came from.
#[derive(Clone, Debug)]
pub struct TunedLevel {
    /// The tuned level.
    pub generated: GeneratedLevel,
    /// Each changed cell, with its net gain in layers.
    pub cells: BTreeMap<Cell, i32>,
    /// Each change in words, the goals first.
    pub changes: Vec<String>,
}

impl TunedLevel {
    fn new(before: &Level, measured: MeasuredLevel) -> Self {
        let after = &measured.level;
        let goals = before.goals.iter().zip(&after.goals).filter(|(old, new)| old != new);
        let describe = |(&old, &new)| {
            format!("the goal to {} becomes {}", before.describe_goal(old), after.describe_goal(new))
        };
        let mut changes: Vec<_> = goals.map(describe).collect();
        let mut cells = BTreeMap::new();
        let mut alike = BTreeMap::<_, Vec<Cell>>::new();
        for cell in before.tiles.cells() {
            let both = [layers_at(before, cell), layers_at(after, cell)];
            for name in both.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
                let [old, new] = both.each_ref().map(|layers| layers.get(name).copied().unwrap_or(0));
                if old != new {
                    *cells.entry(cell).or_default() += i32::from(new) - i32::from(old);
                    alike.entry((name.clone(), old, new)).or_default().push(cell);
                }
            }
        }
        changes.extend(alike.into_iter().map(|((name, old, new), cells)| match (old, new, list(cells)) {
            (0, 1, cells) => format!("{name} added at {cells}"),
            (0, _, cells) => format!("{name} of {new} layers added at {cells}"),
            (_, 0, cells) => format!("{name} removed at {cells}"),
            (_, _, cells) => format!("{name} from {} to {new} at {cells}", counted(old.into(), "layer")),
        }));
        Self { generated: GeneratedLevel { measured, revision: Revision::fresh() }, cells, changes }
    }
}

/// Returns the name and the number of layers of everything in a cell.
fn layers_at(level: &Level, cell: Cell) -> BTreeMap<String, u8> {
    let tile = level.tiles[cell];
    let painted =
        tile.items().map(|(_, item)| level.large_at(cell, item.element).map_or(item, |large| large.item));
    let things = painted.map(Thing::from).filter(|&thing| thing != Thing::Random);
    let layers = |thing| level.complete(thing).item().map_or(0, |item| item.layer_count());
    let carpet = ("carpet".into(), tile.carpet.into());
    things.map(|thing| (level.describe(thing), layers(thing))).chain([carpet]).collect()
}

/// A tuning job for one revision of a document. Dropping it cancels it.
pub struct Tuning {
    target: DifficultyTarget,
    job: Job<TunedLevel>,
    is_stale: bool,
}

impl Tuning {
    /// Starts to tune the document's level as it is now.
    pub fn start(document: &Document, settings: GeneratorSettings, wake: &Wake) -> Self {
        let level = document.puzzle().match3().cloned();
        let target = settings.target;
        let job = Job::spawn(document.revision(), wake.clone(), move |progress| {
            let level = level.filter(|level| !level.goals.is_empty()).ok_or("the level has no goal")?;
            let report = |so_far: &MeasuredLevel| {
                progress.report(TunedLevel::new(&level, so_far.clone()));
                // Other jobs get their turn between rounds.
                rayon::yield_now();
            };
            let tuned = on_spare_cores(|| tune(&level, &settings, progress.cancel_flag(), report));
            Ok(TunedLevel::new(&level, tuned?))
        });
        Self { target, job, is_stale: false }
    }

    /// Collects progress, and cancels the job if the document has changed. Never blocks.
    pub fn update(&mut self, document: &Document) {
        self.job.poll();
        if document.revision() != self.job.revision() {
            self.is_stale = true;
            self.job.cancel();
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

    /// Applies the proposed changes as one undo step. Returns whether the level changed.
    pub fn apply(&mut self, document: &mut Document) -> bool {
        self.update(document);
        let Some(tuned) = self.result().map(|tuned| &tuned.generated.measured.level) else {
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use cluefall_core::match3::{Color, Goal};

    use super::*;

    #[test]
    fn changes_are_named_and_like_ones_go_together() {
        let mut before = Level::new(4, 4);
        before.goals = vec![Goal::Collect(Color::Red, 3)];
        let mut settings = GeneratorSettings::new(&before, DifficultyTarget::WinRate(1.0));
        settings.confirming_runs = 1;
        let mut measured = tune(&before, &settings, &AtomicBool::new(false), |_| {}).unwrap();
        let [a1, b1, c1, d1] = [0, 1, 2, 3].map(|x| Cell::new(x, 0));
        before.tiles[b1].thing = "s1".parse().unwrap();
        before.tiles[c1].set_lock(1);
        measured.level = before.clone();
        let after = &mut measured.level;
        after.tiles[a1].set_jelly(1);
        after.tiles[d1].set_jelly(1);
        after.tiles[b1].thing = "s3".parse().unwrap();
        after.tiles[c1].set_lock(0);
        after.goals[0] = Goal::Collect(Color::Red, 5);

        let tuned = TunedLevel::new(&before, measured);
        assert_eq!(tuned.cells, BTreeMap::from([(a1, 1), (b1, 2), (c1, -1), (d1, 1)]));
        let expected = [
            "the goal to collect 3 red becomes collect 5 red",
            "jelly added at a1 and d1",
            "lock removed at c1",
            "stone from 1 layer to 3 at b1",
        ];
        assert_eq!(tuned.changes, expected);
    }
}
