//! What each cell may still hold, and line logic over it.

use cluefall_core::nonogram::{Clues, Ink, Line};
use cluefall_core::{Cell, Grid};

use super::bits::Bits;
use super::line::Pattern;

/// Some rows and some columns.
pub(super) type Lines<B> = [B; 2];

/// The clues of a line cannot be met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction(pub(super) Line);

/// For each line, rows first, and each ink in use: the places that may hold it.
pub(super) type Planes<B> = Vec<B>;

/// A puzzle part solved. `INKS` is 2 for one colour, which is faster, and otherwise the most there can be.
#[derive(Clone)]
pub(super) struct Board<B, const INKS: usize> {
    pub(super) planes: Planes<B>,
    /// The lines that have changed since this was last cleared.
    pub(super) touched: Lines<B>,
    /// How many lines have been solved: a measure of effort that is the same on every machine.
    pub(super) work: u64,
    pub(super) patterns: Vec<Pattern>,
    /// The ink of each plane.
    pub(super) inks: Vec<Ink>,
    pub(super) width: u8,
    pub(super) height: u8,
    waiting: Lines<B>,
    scratch: Vec<[B; 2]>,
    cache: Vec<Remembered<B>>,
}

#[derive(Clone, Copy)]
struct Remembered<B> {
    line: u32,
    before: [B; 2],
    /// Both empty for a contradiction.
    after: [B; 2],
}

const CACHE_BITS: u32 = 15;

/// Runs `$body` with the narrowest `B` and `INKS` of a [`Board`] that holds these clues.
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
        match (clues.width().max(clues.height()), super::board::inks_in(clues).len()) {
            (..32, 2) => with!(u32, 2),
            (..64, 2) => with!(u64, 2),
            (_, 2) => with!(ethnum::U256, 2),
            (..64, _) => with!(u64, super::line::MAX_INKS),
            _ => with!(ethnum::U256, super::line::MAX_INKS),
        }
    }};
}
pub(super) use with_board_types;

/// The background, black, and the other inks that the clues use.
pub(super) fn inks_in(clues: &Clues) -> Vec<Ink> {
    let used = clues.rows.iter().chain(&clues.columns).flatten().map(|clue| clue.ink);
    let mut inks: Vec<_> =
        used.fold(1u32, |set, ink| set | 1 << ink.0).places().map(|i| Ink(i as u8)).collect();
    if inks.len() == 1 {
        inks.push(Ink::BLACK);
    }
    inks
}

impl<B: Bits, const INKS: usize> Board<B, INKS> {
    /// A board on which anything may be anywhere. The clues must have no flaw and no conflict.
    pub(super) fn new(clues: &Clues) -> Self {
        let (inks, width, height) = (inks_in(clues), clues.width(), clues.height());
        let pattern = |line| {
            let length = if matches!(line, Line::Row(_)) { width } else { height };
            Pattern::new(clues.line(line), length, |clue| inks.partition_point(|&ink| ink < clue.ink))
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

    /// Starts to remember solved lines, which pays once the same ones come up again and again.
    pub(super) fn start_cache(&mut self) {
        if INKS == 2 {
            let unused = Remembered { line: u32::MAX, before: [B::NONE; 2], after: [B::NONE; 2] };
            self.cache.resize(1 << CACHE_BITS, unused);
        }
    }

    /// Counts every line as changed.
    pub(super) fn touch_all(&mut self) {
        self.touched = [B::below(self.height.into()), B::below(self.width.into())];
    }

    #[inline]
    pub(super) fn ink_count(&self) -> usize {
        if INKS == 2 { 2 } else { self.inks.len() }
    }

    /// The number of a row (axis 0) or column among all lines.
    #[inline]
    pub(super) fn line_number(&self, axis: usize, index: u32) -> usize {
        axis * usize::from(self.height) + index as usize
    }

    /// Where a line's planes are.
    #[inline]
    pub(super) fn span(&self, axis: usize, index: u32) -> std::ops::Range<usize> {
        let start = self.line_number(axis, index) * self.ink_count();
        start..start + self.ink_count()
    }

    /// The planes that a cell may hold, as a set.
    #[inline]
    pub(super) fn options(&self, cell: Cell) -> u32 {
        let planes = self.planes[self.span(0, cell.y.into())].iter();
        planes.rev().fold(0, |set, plane| set << 1 | u32::from(plane.has(cell.x.into())))
    }

    /// The undecided places of a line.
    #[inline]
    pub(super) fn open_in(&self, axis: usize, index: u32) -> B {
        let planes = self.planes[self.span(axis, index)].iter();
        planes.fold((B::NONE, B::NONE), |(once, twice), &plane| (once | plane, twice | once & plane)).1
    }

    /// The undecided cells, in reading order.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| self.open_in(0, y.into()).places().map(move |x| Cell::new(x as u8, y)))
    }

    /// The picture, once no cell is open.
    pub(super) fn picture(&self) -> Grid<Ink> {
        Grid::from_fn(self.width, self.height, |cell| self.inks[self.options(cell).lowest() as usize])
    }

    /// The plane of an ink that the clues use.
    pub(super) fn plane_of(&self, ink: Ink) -> usize {
        self.inks.partition_point(|&used| used < ink)
    }

    /// Leaves a cell only these options. [`Board::settle`] draws the consequences.
    #[inline]
    pub(super) fn restrict(&mut self, cell: Cell, options: u32) {
        for ink in (self.options(cell) & !options).places() {
            self.forbid(cell.y.into(), ink as usize, B::at(cell.x.into()));
        }
    }

    /// Takes an ink from some places of a row. [`Board::settle`] draws the consequences.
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
    pub(super) fn settle(&mut self) -> Result<(), Contradiction> {
        while self.sweep()? {}
        Ok(())
    }

    /// Solves the changed rows and then the changed columns, and says whether that left more to do.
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

    #[inline(always)]
    fn narrow(&mut self, line: usize, can: &mut [B]) -> bool {
        if INKS != 2 || self.cache.is_empty() {
            return self.narrow_afresh(line, can);
        }
        let before = [can[0], can[1]];
        let mixed = before[0].folded() ^ before[1].folded().rotate_left(32) ^ (line as u64) << 23;
        let slot = (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize;
        let entry = self.cache[slot];
        if entry.line == line as u32 && entry.before == before {
            can.copy_from_slice(&entry.after);
            return entry.after != [B::NONE; 2];
        }
        let fits = self.narrow_afresh(line, can);
        let after = if fits { [can[0], can[1]] } else { [B::NONE; 2] };
        self.cache[slot] = Remembered { line: line as u32, before, after };
        fits
    }

    #[inline(never)]
    fn narrow_afresh(&mut self, line: usize, can: &mut [B]) -> bool {
        let inks = self.ink_count();
        self.patterns[line].narrow::<B, INKS>(&mut can[..inks], &mut self.scratch)
    }

    /// Puts the touched lines back as they are in `earlier`, and says which they were.
    #[inline]
    pub(super) fn revert(&mut self, earlier: &[B]) -> Lines<B> {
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
