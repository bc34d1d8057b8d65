//! The solver's board: the inks that each cell may still hold, and line logic over them.

use cluefall_core::nonogram::line_solver::{LineBits, LinePattern};
use cluefall_core::nonogram::{Clues, Ink, Line};
use cluefall_core::{Cell, Grid};

/// A set of rows and a set of columns.
pub(crate) type LineSet<B> = [B; 2];

/// The clues of a line cannot be met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contradiction(pub(crate) Line);

/// For each line, rows first, and each ink in use: the places that may hold it.
pub(crate) type Planes<B> = Vec<B>;

/// A partly solved puzzle. `INKS` is 2 for a puzzle of one colour, which is faster, and otherwise the most inks
/// there can be.
#[derive(Clone)]
pub(crate) struct SolverBoard<B, const INKS: usize> {
    pub(crate) planes: Planes<B>,
    /// The lines that have changed since this was last cleared.
    pub(crate) touched: LineSet<B>,
    /// How many lines have been solved: a measure of effort that is the same on every machine.
    pub(crate) work: u64,
    pub(crate) patterns: Vec<LinePattern>,
    /// The ink of each plane.
    pub(crate) inks: Vec<Ink>,
    pub(crate) width: u8,
    pub(crate) height: u8,
    /// The lines that line logic has still to solve.
    waiting: LineSet<B>,
    scratch: Vec<[B; 2]>,
    cache: Vec<CachedLine<B>>,
}

/// An entry in the cache of solved lines: a line's two planes, before and after.
#[derive(Clone, Copy)]
struct CachedLine<B> {
    line: u32,
    before: [B; 2],
    /// Both empty for a contradiction.
    after: [B; 2],
}

const CACHE_BITS: u32 = 15;

/// Runs `$body` with the narrowest `B` and `INKS` of a [`SolverBoard`] that holds these clues.
macro_rules! with_board_types {
    ($clues:expr, $B:ident, $INKS:ident, $body:expr) => {{
        macro_rules! with {
            ($bits:ty, $inks:expr) => {{
                type $B = $bits;
                const $INKS: usize = $inks;
                $body
            }};
        }
        let clues = $clues;
        match (clues.width().max(clues.height()), $crate::nonogram::solver::inks_in(clues).len()) {
            (..32, 2) => with!(u32, 2),
            (..64, 2) => with!(u64, 2),
            (_, 2) => with!(ethnum::U256, 2),
            (..64, _) => with!(u64, cluefall_core::nonogram::line_solver::MAX_INKS),
            _ => with!(ethnum::U256, cluefall_core::nonogram::line_solver::MAX_INKS),
        }
    }};
}
pub(crate) use with_board_types;

/// The background, black, and the other inks that the clues use.
pub(crate) fn inks_in(clues: &Clues) -> Vec<Ink> {
    let used = clues.rows.iter().chain(&clues.columns).flatten().map(|clue| clue.ink);
    let mut inks: Vec<_> =
        used.fold(1u32, |set, ink| set | 1 << ink.0).places().map(|i| Ink(i as u8)).collect();
    if inks.len() == 1 {
        inks.push(Ink::BLACK);
    }
    inks
}

impl<B: LineBits, const INKS: usize> SolverBoard<B, INKS> {
    /// A board on which anything may be anywhere. The clues must have no flaw and no conflict.
    pub(crate) fn new(clues: &Clues) -> Self {
        let inks = inks_in(clues);
        let width = clues.width();
        let height = clues.height();
        let pattern = |line| {
            let length = if matches!(line, Line::Row(_)) { width } else { height };
            LinePattern::new(clues.line(line), length, |clue| inks.partition_point(|&ink| ink < clue.ink))
        };
        let patterns: Vec<_> = clues.lines().map(pattern).collect();
        Self {
            planes: patterns.iter().flat_map(|line| vec![B::below(line.length); inks.len()]).collect(),
            touched: [B::NONE; 2],
            work: 0,
            waiting: [B::below(height.into()), B::below(width.into())],
            scratch: vec![[B::NONE; 2]; width.max(height).into()],
            cache: Vec::new(),
            patterns,
            inks,
            width,
            height,
        }
    }

    /// Starts to cache solved lines, which pays off once probing meets the same ones repeatedly.
    pub(crate) fn start_cache(&mut self) {
        if INKS == 2 {
            let unused = CachedLine { line: u32::MAX, before: [B::NONE; 2], after: [B::NONE; 2] };
            self.cache.resize(1 << CACHE_BITS, unused);
        }
    }

    /// Counts every line as changed.
    pub(crate) fn touch_all(&mut self) {
        self.touched = [B::below(self.height.into()), B::below(self.width.into())];
    }

    #[inline]
    pub(crate) fn ink_count(&self) -> usize {
        if INKS == 2 { 2 } else { self.inks.len() }
    }

    /// Returns the index of a row (axis 0) or column (axis 1) among all lines.
    #[inline]
    pub(crate) fn line_number(&self, axis: usize, index: u32) -> usize {
        axis * usize::from(self.height) + index as usize
    }

    /// Returns the range of a line's planes in `planes`.
    #[inline]
    pub(crate) fn span(&self, axis: usize, index: u32) -> std::ops::Range<usize> {
        let start = self.line_number(axis, index) * self.ink_count();
        start..start + self.ink_count()
    }

    /// Returns the inks that a cell may hold, as a bit set of plane indexes.
    #[inline]
    pub(crate) fn options(&self, cell: Cell) -> u32 {
        let planes = self.planes[self.span(0, cell.y.into())].iter();
        planes.rev().fold(0, |set, plane| set << 1 | u32::from(plane.has(cell.x.into())))
    }

    /// The undecided places of a line.
    #[inline]
    pub(crate) fn open_in(&self, axis: usize, index: u32) -> B {
        let planes = self.planes[self.span(axis, index)].iter();
        planes.fold((B::NONE, B::NONE), |(once, twice), &plane| (once | plane, twice | once & plane)).1
    }

    /// The undecided cells, in reading order.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| self.open_in(0, y.into()).places().map(move |x| Cell::new(x as u8, y)))
    }

    /// The picture, once no cell is open.
    pub(super) fn picture(&self) -> Grid<Ink> {
        Grid::from_fn(self.width, self.height, |cell| self.inks[self.options(cell).lowest() as usize])
    }

    /// The plane of an ink that the clues use.
    pub(crate) fn plane_of(&self, ink: Ink) -> usize {
        self.inks.partition_point(|&used| used < ink)
    }

    /// Restricts a cell to these options. [`SolverBoard::settle`] propagates the change.
    #[inline]
    pub(crate) fn restrict(&mut self, cell: Cell, options: u32) {
        for ink in (self.options(cell) & !options).places() {
            self.forbid(cell.y.into(), ink as usize, B::at(cell.x.into()));
        }
    }

    /// Rules out an ink in some places of a row. [`SolverBoard::settle`] propagates the change.
    #[inline]
    pub(super) fn forbid(&mut self, y: u32, ink: usize, places: B) {
        self.waiting[0] |= B::at(y);
        self.remove(0, y, ink, places);
    }

    #[inline]
    fn remove(&mut self, axis: usize, index: u32, ink: usize, places: B) {
        let own = self.span(axis, index).start + ink;
        self.planes[own] &= !places;
        for place in places.places() {
            let crossing = self.span(1 - axis, place).start + ink;
            self.planes[crossing] &= !B::at(index);
        }
        self.touched[axis] |= B::at(index);
        self.touched[1 - axis] |= places;
        self.waiting[1 - axis] |= places;
    }

    /// Solves changed lines until none changes.
    pub(crate) fn settle(&mut self) -> Result<(), Contradiction> {
        while self.sweep()? {}
        Ok(())
    }

    /// Solves the changed rows and then the changed columns. Returns whether any line is still waiting.
    #[inline]
    pub(super) fn sweep(&mut self) -> Result<bool, Contradiction> {
        self.settle_axis(0)?;
        self.settle_axis(1)?;
        Ok(self.waiting != [B::NONE; 2])
    }

    #[inline(always)]
    fn settle_axis(&mut self, axis: usize) -> Result<(), Contradiction> {
        for index in std::mem::replace(&mut self.waiting[axis], B::NONE).places() {
            self.work += 1;
            let span = self.span(axis, index);
            let mut can = [B::NONE; INKS];
            let can = &mut can[..span.len()];
            can.copy_from_slice(&self.planes[span.clone()]);
            if !self.narrow(self.line_number(axis, index), can) {
                self.waiting = [B::NONE; 2];
                return Err(Contradiction([Line::Row, Line::Column][axis](index as u8)));
            }
            for (ink, &can) in can.iter().enumerate() {
                let lost = self.planes[span.start + ink] ^ can;
                if lost != B::NONE {
                    self.remove(axis, index, ink, lost);
                }
            }
        }
        Ok(())
    }

    /// Solves one line, through the cache if there is one. Returns false on a contradiction.
    #[inline(always)]
    fn narrow(&mut self, line: usize, can: &mut [B]) -> bool {
        if INKS != 2 || self.cache.is_empty() {
            return self.narrow_uncached(line, can);
        }
        let before = [can[0], can[1]];
        let mixed = before[0].folded() ^ before[1].folded().rotate_left(32) ^ (line as u64) << 23;
        let slot = (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize;
        let entry = self.cache[slot];
        if entry.line == line as u32 && entry.before == before {
            can.copy_from_slice(&entry.after);
            return entry.after != [B::NONE; 2];
        }
        let fits = self.narrow_uncached(line, can);
        let after = if fits { [can[0], can[1]] } else { [B::NONE; 2] };
        self.cache[slot] = CachedLine { line: line as u32, before, after };
        fits
    }

    #[inline(never)]
    fn narrow_uncached(&mut self, line: usize, can: &mut [B]) -> bool {
        let inks = self.ink_count();
        self.patterns[line].narrow::<B, INKS>(&mut can[..inks], &mut self.scratch)
    }

    /// Restores the touched lines from `earlier`, and returns which they were.
    #[inline]
    pub(crate) fn revert(&mut self, earlier: &[B]) -> LineSet<B> {
        let touched = std::mem::replace(&mut self.touched, [B::NONE; 2]);
        for (axis, lines) in touched.into_iter().enumerate() {
            for index in lines.places() {
                let span = self.span(axis, index);
                self.planes[span.clone()].copy_from_slice(&earlier[span]);
            }
        }
        touched
    }
}
