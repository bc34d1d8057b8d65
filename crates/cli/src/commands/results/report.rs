//! A playtest's results in the order of a pack, with what the bot or the solver makes of each level.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_project::level::Puzzle;
use cluefall_project::measure::{Difficulty, DifficultyCache, LevelMeasurer, MeasureSettings};
use cluefall_project::pack::Pack;
use cluefall_project::results::{Playtest, VersionResults};
use cluefall_sim::match3::BatchError;
use cluefall_sim::nonogram::Grade;
use cluefall_sim::{Batch, BatchReport};

use crate::output::Failure;
use crate::output::progress::progress_bar;

pub(super) struct Report<'a> {
    pub playtest: &'a Playtest,
    pub settings: &'a MeasureSettings,
    /// The pack's levels that were played as they are now.
    pub current: Vec<Row<'a>>,
    pub older: Vec<Row<'a>>,
    /// The levels that the pack lacks.
    pub outside: Vec<Row<'a>>,
    /// The titles of the pack's levels that nobody has played as they are now.
    pub unplayed: Vec<&'a str>,
}

/// One version of a level. Only a current one is measured.
pub(super) struct Row<'a> {
    pub title: &'a str,
    pub results: &'a VersionResults,
    pub is_nonogram: bool,
    pub bot: Option<BatchReport>,
    pub grade: Option<Grade>,
}

impl<'a> Row<'a> {
    fn unmeasured(results: &'a Arc<VersionResults>) -> Self {
        let is_nonogram = results.puzzle().and_then(Puzzle::nonogram).is_some();
        Self { title: results.title(), results, is_nonogram, bot: None, grade: None }
    }

    fn measure(&mut self, puzzle: &Puzzle, batch: &Batch) -> Result<(), BatchError> {
        self.is_nonogram = puzzle.nonogram().is_some();
        if let Puzzle::Match3(level) = puzzle {
            self.bot = Some(Batch { horizon: Some(level.limit.amount()), ..batch.clone() }.run(level)?);
            return Ok(());
        }
        let measurer = LevelMeasurer::new(batch.clone(), DifficultyCache::default());
        if let Some(Difficulty::Nonogram(found)) = measurer.measure(puzzle, &AtomicBool::new(false))? {
            self.grade = found.grade;
        }
        Ok(())
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(
        playtest: &'a Playtest,
        pack: &'a Pack,
        settings: &'a MeasureSettings,
    ) -> Result<Self, Failure> {
        let mut current = Vec::new();
        let mut unplayed = Vec::new();
        for entry in progress_bar(pack.entries.len() as u64, "levels").wrap_iter(pack.entries.iter()) {
            let Some((results, puzzle)) = playtest.current(entry).zip(entry.puzzle()) else {
                unplayed.push(entry.title());
                continue;
            };
            let mut row = Row { title: entry.title(), ..Row::unmeasured(results) };
            row.measure(puzzle, settings.batch())
                .map_err(|error| Failure::Unusable(format!("{}: {error}", entry.file)))?;
            current.push(row);
        }
        let older = playtest.older(pack).into_iter().map(Row::unmeasured).collect();
        let outside = playtest.outside(pack).into_iter().map(Row::unmeasured).collect();
        Ok(Self { playtest, settings, current, older, outside, unplayed })
    }
}
