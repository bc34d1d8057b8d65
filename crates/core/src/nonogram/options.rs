//! The inks that each cell may still hold, and line logic over them.
//!
//! The board in `cluefall-sim` is faster, but is compiled for each size of puzzle. A game ships this one, which is small.

use ethnum::U256;

use super::line_solver::{LineBits, LinePattern, MAX_INKS};
use super::{Clue, Clues, Game, Ink, Line};
use crate::{Cell, Grid};

/// What line logic knows of a puzzle.
#[derive(Clone)]
pub(super) struct CellOptions<'a> {
    clues: &'a Clues,
    ink_count: usize,
    /// For each cell, a bit for each ink that it may hold.
    options: Grid<u32>,
    /// The rows and the columns that have changed since they were last solved.
    waiting: [U256; 2],
}

impl<'a> CellOptions<'a> {
    /// Starts from those of a game's marks that `is_trusted` accepts.
    pub(super) fn new(game: &'a Game, is_trusted: &dyn Fn(Cell, Ink) -> bool) -> Self {
        let marks = game.marks();
        let ink_count = game.level().palette.inks().count();
        let options = Grid::from_fn(marks.width(), marks.height(), |cell| match marks[cell].ink() {
            Some(ink) if is_trusted(cell, ink) => u32::at(ink.0.into()),
            _ => u32::below(ink_count as u32),
        });
        Self { clues: game.clues(), ink_count, options, waiting: [U256::MAX; 2] }
    }

    /// Whether a cell may hold an ink.
    pub(super) fn allows(&self, cell: Cell, ink: Ink) -> bool {
        self.options[cell].has(ink.0.into())
    }

    /// The ink of a cell that has only one option.
    pub(super) fn decided(&self, cell: Cell) -> Option<Ink> {
        only_ink(self.options[cell])
    }

    /// Puts an ink in a cell, and then settles. Returns false on a contradiction.
    pub(super) fn assume(&mut self, cell: Cell, ink: Ink) -> bool {
        self.restrict(cell, u32::at(ink.0.into()));
        self.settle()
    }

    /// Solves changed lines until none changes. Returns false on a contradiction.
    pub(super) fn settle(&mut self) -> bool {
        while !self.is_settled() {
            if !self.solve_lines(&mut |_, _, _| {}) {
                return false;
            }
        }
        true
    }

    /// Whether line logic can find no more.
    pub(super) fn is_settled(&self) -> bool {
        self.waiting == [U256::NONE; 2]
    }

    /// Solves each changed line from what was known before the call, and reports every cell that the line leaves one ink.
    /// Returns false on a contradiction.
    pub(super) fn solve_lines(&mut self, report: &mut dyn FnMut(Line, Cell, Ink)) -> bool {
        let [rows, columns] = std::mem::take(&mut self.waiting);
        let before = self.options.clone();
        for line in self.clues.lines() {
            let is_waiting = match line {
                Line::Row(y) => rows.has(y.into()),
                Line::Column(x) => columns.has(x.into()),
            };
            if !is_waiting {
                continue;
            }
            let Some(narrowed) = self.narrowed(line, &before) else { return false };
            for (index, options) in narrowed.into_iter().enumerate() {
                let cell = line.cell(index as u8);
                self.restrict(cell, options);
                if let Some(ink) = only_ink(options) {
                    report(line, cell, ink);
                }
            }
        }
        true
    }

    fn restrict(&mut self, cell: Cell, options: u32) {
        if self.options[cell] & !options != 0 {
            self.options[cell] &= options;
            self.waiting[0] |= U256::at(cell.y.into());
            self.waiting[1] |= U256::at(cell.x.into());
        }
    }

    /// Returns the options of a line's cells that some placement of its blocks shows, if there is a placement.
    fn narrowed(&self, line: Line, known: &Grid<u32>) -> Option<Vec<u32>> {
        let clues = self.clues.line(line);
        let mut cells: Vec<u32> = line.of(known).collect();
        if Clue::span(clues) > cells.len() {
            return None;
        }
        let mut planes = vec![U256::NONE; self.ink_count];
        for (place, options) in (0..).zip(&cells) {
            options.places().for_each(|ink| planes[ink as usize] |= U256::at(place));
        }
        let pattern = LinePattern::new(clues, cells.len() as u8, |clue| clue.ink.0.into());
        if !pattern.narrow::<U256, MAX_INKS>(&mut planes, &mut vec![[U256::NONE; 2]; clues.len()]) {
            return None;
        }
        cells.fill(0);
        for (ink, plane) in (0..).zip(planes) {
            plane.places().for_each(|place| cells[place as usize] |= u32::at(ink));
        }
        Some(cells)
    }
}

fn only_ink(options: u32) -> Option<Ink> {
    options.is_power_of_two().then(|| Ink(options.lowest() as u8))
}
