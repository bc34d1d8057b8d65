//! Solves as a person would: always by the easiest technique that makes progress.

use std::ops::Range;

use cluefall_core::nonogram::line_solver::LineBits;
use cluefall_core::nonogram::{Ink, Level, Line};
use cluefall_core::{Cell, Grid};

use super::deduction::{Deduction, Technique};
use super::supposition::{SuppositionResult, best_supposition};
use crate::nonogram::solver::{LineSet, SolverBoard};

/// What follows from reading one line.
struct LineResult {
    line: Line,
    technique: Technique,
    block_ranges: Vec<Range<u8>>,
    options: Vec<(Cell, u32)>,
}

/// A human-like solver, which gives one [`Deduction`] at a time.
pub(super) struct Reasoner<'a, B, const INKS: usize> {
    /// Passes over the grid that made progress, and lines that needed more than overlap.
    pub(super) effort: u32,
    level: &'a Level,
    board: SolverBoard<B, INKS>,
    /// The lines that have changed since they were last read by overlap, and by placements.
    unread: [LineSet<B>; 2],
    /// The lines that this pass has still to visit, the next one last.
    pass: Vec<Line>,
    pass_is_counted: bool,
    last_supposed: Cell,
}

impl<'a, B: LineBits, const INKS: usize> Reasoner<'a, B, INKS> {
    /// Starts from the givens and these cells, all of which must be part of a solution.
    pub(super) fn new(level: &'a Level, known: impl Iterator<Item = (Cell, Ink)>) -> Self {
        let mut board = SolverBoard::new(&level.clues());
        for (cell, ink) in level.given_inks().chain(known) {
            board.restrict(cell, 1 << board.plane_of(ink));
        }
        board.touch_all();
        Self {
            effort: 0,
            level,
            board,
            unread: [[B::NONE; 2]; 2],
            pass: Vec::new(),
            pass_is_counted: false,
            last_supposed: Cell::new(0, 0),
        }
    }

    /// The next step, if one follows. Where only a search would go on, a cell is taken from `solution`.
    pub(super) fn next(
        &mut self,
        solution: Option<&Grid<Ink>>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Deduction> {
        if stop() {
            return None;
        }
        if let Some(result) = self.by_overlap().or_else(|| self.by_placements()) {
            return Some(self.apply_line_result(result));
        }
        let first_open = self.board.open_cells().next()?;
        self.board.settle().ok()?;
        self.board.start_cache();
        if let Some(result) = best_supposition(&mut self.board, self.last_supposed, stop) {
            return Some(self.apply_supposition(result));
        }
        let ink = solution.filter(|_| !stop())?[first_open];
        let mut step = self.apply(Technique::Guess, &[(first_open, 1 << self.board.plane_of(ink))]);
        step.supposed = Some(first_open);
        step.reason =
            format!("No single supposition tells anything more. A deeper search {}.", step.effect());
        Some(step)
    }

    fn by_overlap(&mut self) -> Option<LineResult> {
        let touched = std::mem::replace(&mut self.board.touched, [B::NONE; 2]);
        for unread in &mut self.unread {
            *unread = [unread[0] | touched[0], unread[1] | touched[1]];
        }
        while self.unread[0] != [B::NONE; 2] {
            let Some(line) = self.pass.pop() else {
                self.pass = self.lines().rev().collect();
                self.pass_is_counted = false;
                continue;
            };
            if let Some(result) = self.read_if_changed(line, false) {
                self.effort += u32::from(!std::mem::replace(&mut self.pass_is_counted, true));
                return Some(result);
            }
        }
        None
    }

    fn by_placements(&mut self) -> Option<LineResult> {
        let result = self.lines().find_map(|line| self.read_if_changed(line, true))?;
        self.effort += 1;
        Some(result)
    }

    fn lines(&self) -> impl DoubleEndedIterator<Item = Line> + use<B, INKS> {
        (0..self.board.height).map(Line::Row).chain((0..self.board.width).map(Line::Column))
    }

    /// Reads a line if it has changed since it was last read this way: by all its placements if `by_placements`, else by
    /// overlap.
    fn read_if_changed(&mut self, line: Line, by_placements: bool) -> Option<LineResult> {
        let (axis, index) = match line {
            Line::Row(y) => (0, u32::from(y)),
            Line::Column(x) => (1, u32::from(x)),
        };
        let unread = &mut self.unread[usize::from(by_placements)][axis];
        let has_changed = unread.has(index);
        *unread &= !B::at(index);
        let open = self.board.open_in(axis, index);
        if !has_changed || open == B::NONE {
            return None;
        }

        let pattern = &self.board.patterns[self.board.line_number(axis, index)];
        let mut can = self.board.planes[self.board.span(axis, index)].to_vec();
        let starts = pattern.starts::<B, INKS>(&can);
        let mut block_ranges = Vec::new();
        let mut by_ends = vec![B::NONE; can.len()];
        let mut overlaps = vec![B::NONE; can.len()];
        for (block, starts) in pattern.blocks.iter().zip(&starts) {
            let (first, last) = (starts.lowest(), starts.places().last()?);
            block_ranges.push(first as u8..(last + block.length) as u8);
            by_ends[block.ink] |= B::below(last + block.length) & !B::below(first);
            overlaps[block.ink] |= B::below(first + block.length) & !B::below(last);
        }
        let is_fit = starts.iter().all(|starts| starts.count() == 1);
        if by_placements || is_fit {
            pattern.narrow::<B, INKS>(&mut can, &mut vec![[B::NONE; 2]; starts.len()]);
        } else {
            by_ends[0] = !B::NONE;
            let taken = overlaps.iter().fold(B::NONE, |all, &overlap| all | overlap);
            for ((can, reach), overlap) in can.iter_mut().zip(by_ends).zip(overlaps) {
                *can &= reach & (overlap | !taken);
            }
        }

        let options_at =
            |place| can.iter().rev().fold(0, |set, plane| set << 1 | u32::from(plane.has(place)));
        let options = open.places().map(|place| (line.cell(place as u8), options_at(place)));
        let options: Vec<_> =
            options.filter(|&(cell, options)| options != self.board.options(cell)).collect();
        let technique = match (is_fit, by_placements) {
            (true, _) => Technique::Fit,
            (_, false) => Technique::Overlap,
            (_, true) => Technique::Placements,
        };
        (!options.is_empty()).then_some(LineResult { line, technique, block_ranges, options })
    }

    fn apply_line_result(&mut self, result: LineResult) -> Deduction {
        let LineResult { line, technique, block_ranges, options } = result;
        let step = self.apply(technique, &options);
        let why = match technique {
            Technique::Fit if block_ranges.is_empty() => format!("There is no block in {line}"),
            Technique::Fit if block_ranges.len() == 1 => format!("The block of {line} has one place left"),
            Technique::Fit => format!("Each block of {line} has one place left"),
            Technique::Overlap => format!("Push the blocks of {line} to each end, and compare"),
            _ => format!("Compare every way to place the blocks of {line}"),
        };
        Deduction {
            line: Some(line),
            block_ranges,
            reason: format!("{why}. That {}.", step.effect()),
            ..step
        }
    }

    fn apply_supposition(&mut self, result: SuppositionResult) -> Deduction {
        let (cell, why, step) = match result {
            SuppositionResult::Refuted { cell, plane, line, lines_read } => {
                let options = self.board.options(cell) & !(1 << plane);
                let step = self.apply(Technique::Contradiction, &[(cell, options)]);
                let ink = self.name_of(self.board.inks[plane as usize]);
                let why = format!("Were {cell} {ink}, {line} could not be met, {lines_read} lines later");
                (cell, why, Deduction { line: Some(line), ..step })
            }
            SuppositionResult::Agreed { cell, options } => {
                let why = format!("Whatever {cell} holds, line logic leads to the same");
                (cell, why, self.apply(Technique::Cases, &options))
            }
        };
        self.last_supposed = cell;
        Deduction { supposed: Some(cell), reason: format!("{why}. That {}.", step.effect()), ..step }
    }

    fn apply(&mut self, technique: Technique, options: &[(Cell, u32)]) -> Deduction {
        let mut step = Deduction::new(technique);
        for &(cell, options) in options {
            self.board.restrict(cell, options);
            if options.is_power_of_two() {
                step.decided.push((cell, self.board.inks[options.lowest() as usize]));
            } else {
                step.narrowed.push(cell);
            }
        }
        step
    }

    fn name_of(&self, ink: Ink) -> String {
        match ink {
            Ink::BLANK => "blank".into(),
            _ if self.board.ink_count() == 2 => "filled".into(),
            Ink::BLACK => "black".into(),
            _ => format!("colour {}", self.level.palette.key(ink)),
        }
    }
}
