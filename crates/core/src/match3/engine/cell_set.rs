//! Sets of cells as 256 bits, so that a rule reads as a line of set algebra.
//!
//! Each column is one 16-bit lane with row 1 in its top bit. A fall is then a shift within lanes, and
//! the carry of an addition runs up a column.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

use crate::{Cell, Random};

/// A set of the cells of a board of up to 16 x 16, held in SIMD registers.
#[derive(Clone, Copy)]
pub(super) struct CellSet<S: Simd>(u16x16<S>);

/// The mask of each whole column.
static COLUMNS: [[u16; 16]; 16] = {
    let mut columns = [[0; 16]; 16];
    let mut x = 0;
    while x < 16 {
        columns[x][x] = u16::MAX;
        x += 1;
    }
    columns
};

#[inline(always)]
const fn row_bit(y: u8) -> u16 {
    0x8000 >> (y & 15)
}

impl<S: Simd> CellSet<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        Self(u16x16::splat(simd, 0))
    }

    /// Every cell if `condition` holds, else none.
    #[inline(always)]
    pub(super) fn all_if(simd: S, condition: bool) -> Self {
        Self(u16x16::splat(simd, u16::from(condition).wrapping_neg()))
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn single(simd: S, cell: Cell) -> Self {
        Self(
            u16x16::load_array(simd, COLUMNS[usize::from(cell.x & 15)])
                & u16x16::splat(simd, row_bit(cell.y)),
        )
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn of(simd: S, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut lanes = [0; 16];
        for cell in cells {
            lanes[usize::from(cell.x & 15)] |= row_bit(cell.y);
        }
        Self(u16x16::load_array(simd, lanes))
    }

    /// The set with these 16 bits for each column, row 1 in the top one.
    #[inline(always)]
    pub(super) fn from_columns(simd: S, columns: [u16; 16]) -> Self {
        Self(u16x16::load_array(simd, columns))
    }

    #[inline(always)]
    pub(super) fn from_bits(simd: S, bits: Bits) -> Self {
        Self(u64x4::load_array(simd, bits.0).bitcast())
    }

    #[inline(always)]
    pub(super) fn to_columns(self) -> [u16; 16] {
        self.0.to_array()
    }

    /// The whole of every column whose cell in row 1 is one of these.
    #[inline(always)]
    pub(super) fn columns_with_top_cell(self) -> Self {
        Self(Self::none(self.simd()).0 - (self.0 >> 15))
    }

    #[inline(always)]
    pub(super) fn simd(self) -> S {
        self.0.simd
    }

    /// Whether the set has `cell`, which must be within 16 x 16.
    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0.as_array()[usize::from(cell.x & 15)] & row_bit(cell.y) != 0
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.simd_eq(0).all_true()
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        let [a, b, c, d] = self.bits().0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// This set, or `other` if this one is empty.
    #[inline(always)]
    pub(super) fn or_else(self, other: Self) -> Self {
        self | (other & Self::all_if(self.simd(), self.is_empty()))
    }

    #[inline(always)]
    pub(super) fn bits(self) -> Bits {
        Bits(self.0.bitcast::<u64x4<S>>().to_array())
    }

    /// Returns the cells in reading order. It allocates and sorts, so keep it out of hot code.
    pub(super) fn to_vec(self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.len() as usize);
        cells.extend(self.bits());
        cells.sort_unstable();
        cells
    }

    #[inline(always)]
    pub(super) fn up(self) -> Self {
        Self(self.0 << 1)
    }

    #[inline(always)]
    pub(super) fn down(self) -> Self {
        Self(self.0 >> 1)
    }

    #[inline(always)]
    pub(super) fn down_by(self, rows: u32) -> Self {
        Self(self.0 >> rows)
    }

    #[inline(always)]
    pub(super) fn left(self) -> Self {
        Self(self.0.slide::<1>(Self::none(self.simd()).0))
    }

    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self(Self::none(self.simd()).0.slide::<15>(self.0))
    }

    /// Every cell moved `dx` columns right and `dy` rows down, each less than 16 either way.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn shifted(self, dx: i32, dy: i32) -> Self {
        let none = Self::none(self.simd()).0;
        let mut lanes = self.0;
        let columns = dx.unsigned_abs();
        if dx > 0 {
            lanes = if columns & 1 == 0 { lanes } else { none.slide::<15>(lanes) };
            lanes = if columns & 2 == 0 { lanes } else { none.slide::<14>(lanes) };
            lanes = if columns & 4 == 0 { lanes } else { none.slide::<12>(lanes) };
            lanes = if columns & 8 == 0 { lanes } else { none.slide::<8>(lanes) };
        } else if dx < 0 {
            lanes = if columns & 1 == 0 { lanes } else { lanes.slide::<1>(none) };
            lanes = if columns & 2 == 0 { lanes } else { lanes.slide::<2>(none) };
            lanes = if columns & 4 == 0 { lanes } else { lanes.slide::<4>(none) };
            lanes = if columns & 8 == 0 { lanes } else { lanes.slide::<8>(none) };
        }
        Self(if dy >= 0 { lanes >> dy.unsigned_abs() } else { lanes << dy.unsigned_abs() })
    }

    /// The cells next to any of these.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn neighbors(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// This set with the two neighbours of `pair` in each other's place.
    #[inline(always)]
    pub(super) fn exchanged(self, pair: Self) -> Self {
        // A bit's neighbour within the pair is the other cell.
        (self - pair) | ((self & pair).neighbors() & pair)
    }

    /// The whole of every row that has one of these.
    #[inline(always)]
    pub(super) fn whole_rows(self) -> Self {
        Self(u16x16::splat(self.simd(), self.occupied_rows()))
    }

    /// The whole of every column that has one of these.
    #[inline(always)]
    pub(super) fn whole_columns(self) -> Self {
        let none = Self::none(self.simd());
        Self(self.0.simd_eq(0).select(none.0, (!none).0))
    }

    #[inline(always)]
    fn occupied_rows(self) -> u16 {
        let [a, b, c, d] = self.bits().0;
        let four = a | b | c | d;
        let two = four | four >> 32;
        (two | two >> 16) as u16
    }

    #[inline(always)]
    fn occupied_columns(self) -> u32 {
        self.0.simd_eq(0).to_bitmask() as u32 ^ 0xffff
    }

    /// The unbroken stacks of these cells that stand directly on a cell of `floor`, which has none of them.
    #[inline(always)]
    pub(super) fn stacked_on(self, floor: Self) -> Self {
        self - Self(self.0 + (floor.up() & self).0)
    }

    /// The unbroken stretches of these cells that hang directly under a cell of `ceiling`.
    #[inline(always)]
    pub(super) fn hanging_from(self, ceiling: Self) -> Self {
        let mut reached = ceiling.down() & self;
        let mut open = self;
        for rows in [1, 2, 4, 8] {
            reached |= reached.down_by(rows) & open;
            open &= open.down_by(rows);
        }
        reached
    }

    /// The topmost of these cells, and of those the rightmost.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn top_right(self) -> Option<Cell> {
        let (y, columns) = self.top_row()?;
        Some(Cell::new(31 - columns.leading_zeros() as u8, y))
    }

    /// The first of these cells in reading order.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn top_left(self) -> Option<Cell> {
        let (y, columns) = self.top_row()?;
        Some(Cell::new(columns.trailing_zeros() as u8, y))
    }

    /// The topmost row that has any of these cells, and a bit for each of their columns there.
    #[inline(always)]
    fn top_row(self) -> Option<(u8, u32)> {
        let rows = self.occupied_rows();
        let y = (rows != 0).then_some(rows.leading_zeros() as u8)?;
        Some((y, Self(self.0 & u16x16::splat(self.simd(), row_bit(y))).occupied_columns()))
    }

    /// Picks one of these cells uniformly at random.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn pick(self, random: &mut Random) -> Option<Cell> {
        let count = self.len();
        (count > 0).then_some(self.bits().nth_cell(random.below(count as usize) as u32))
    }

    /// Picks `count` of these cells at random, or all if there are no more.
    #[inline(always)]
    pub(super) fn sample(self, count: u32, random: &mut Random) -> Self {
        let mut left = self;
        for _ in 0..count {
            let Some(cell) = left.pick(random) else { break };
            left -= Self::single(self.simd(), cell);
        }
        self - left
    }

    /// Calls `number_at` for each cell, and returns its results, from 0 to 7, as three bit planes.
    #[inline(always)]
    pub(super) fn numbered(self, mut number_at: impl FnMut(Cell) -> u8) -> [Self; 3] {
        let none = Self::none(self.simd());
        let mut planes = [none; 3];
        let mut left = self;
        // A pass takes one cell from each column, so that one lane can hold its number.
        loop {
            let pass = Self(left.0 & (none.0 - left.0));
            let mut columns = pass.occupied_columns();
            let mut numbers = none.0;
            while columns != 0 {
                let x = columns.trailing_zeros() as usize & 15;
                let number = number_at(Cell::new(x as u8, pass.0.as_array()[x].leading_zeros() as u8));
                numbers |= u16x16::load_array(self.simd(), COLUMNS[x]) & u16::from(number);
                columns &= columns - 1;
            }
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= pass & Self(none.0 - ((numbers >> bit as u32) & 1));
            }
            left ^= pass;
            if left.is_empty() {
                return planes;
            }
        }
    }
}

macro_rules! set_operator {
    ($Operator:ident $method:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $lanes:expr) => {
        impl<S: Simd> $Operator for CellSet<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($lanes)
            }
        }

        impl<S: Simd> $Assign for CellSet<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<S: Simd> Not for CellSet<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A [`CellSet`] as plain integers. It iterates column by column, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::match3) struct Bits([u64; 4]);

impl Bits {
    #[inline(always)]
    const fn cell_at(position: u32) -> Cell {
        Cell::new((position >> 4) as u8, 15 - (position & 15) as u8)
    }

    /// A cell's word, and its bit there.
    #[inline(always)]
    const fn place(cell: Cell) -> (usize, u64) {
        ((cell.x >> 2 & 3) as usize, (row_bit(cell.y) as u64) << (16 * (cell.x & 3)))
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) const fn has(&self, cell: Cell) -> bool {
        let (word, bit) = Self::place(cell);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub(super) const fn toggle(&mut self, cell: Cell) {
        let (word, bit) = Self::place(cell);
        self.0[word] ^= bit;
    }

    /// Toggles a cell and all those below it.
    #[inline(always)]
    pub(super) const fn toggle_downward(&mut self, cell: Cell) {
        let (word, bit) = Self::place(cell);
        let (_, lowest) = Self::place(Cell::new(cell.x, 15));
        self.0[word] ^= bit | (bit - lowest);
    }

    #[inline(always)]
    pub(super) const fn shared_with(self, other: Self) -> Self {
        self.without(self.without(other))
    }

    #[inline(always)]
    pub(super) const fn without(self, other: Self) -> Self {
        let [a, b, c, d] = other.0;
        Self([self.0[0] & !a, self.0[1] & !b, self.0[2] & !c, self.0[3] & !d])
    }

    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns the cell at `index` in iteration order, with no branch to mispredict.
    #[inline(always)]
    pub(super) fn nth_cell(self, index: u32) -> Cell {
        let mut word = 0;
        let mut before = 0;
        let mut total = 0;
        for bits in &self.0[..3] {
            total += bits.count_ones();
            word += usize::from(total <= index);
            before = std::hint::select_unpredictable(total <= index, total, before);
        }
        let bits = self.0[word & 3];
        let index = index - before;
        let mut position = 0;
        for width in [32, 16, 8, 4, 2, 1] {
            let below = (bits & ((1 << (position + width)) - 1)).count_ones();
            position = std::hint::select_unpredictable(below <= index, position + width, position);
        }
        Self::cell_at(word as u32 * 64 + position)
    }
}

impl FromIterator<Cell> for Bits {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut bits = Self::default();
        for (word, bit) in cells.into_iter().map(Self::place) {
            bits.0[word] |= bit;
        }
        bits
    }
}

impl Iterator for Bits {
    type Item = Cell;

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn next(&mut self) -> Option<Cell> {
        use std::hint::select_unpredictable as select;
        let [a, b, c, _] = self.0;
        let word = select(a | b != 0, usize::from(a == 0), 2 + usize::from(c == 0));
        let position = std::num::NonZero::new(self.0[word])?.trailing_zeros();
        self.0[word] &= self.0[word] - 1;
        Some(Self::cell_at(word as u32 * 64 + position))
    }
}

/// A number from 0 to 7 for each cell, as three bit planes.
#[derive(Clone, Copy)]
pub(super) struct CellNumbers<S: Simd>(pub(super) [CellSet<S>; 3]);

impl<S: Simd> CellNumbers<S> {
    #[inline(always)]
    pub(super) fn zero(simd: S) -> Self {
        Self([CellSet::none(simd); 3])
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> u8 {
        let [a, b, c] = &self.0;
        u8::from(a.contains(cell)) | u8::from(b.contains(cell)) << 1 | u8::from(c.contains(cell)) << 2
    }

    #[inline(always)]
    pub(super) fn equal_to(&self, number: u8) -> CellSet<S> {
        let [a, b, c] = self.0;
        let simd = a.simd();
        (a ^ CellSet::all_if(simd, number & 1 == 0))
            & (b ^ CellSet::all_if(simd, number & 2 == 0))
            & (c ^ CellSet::all_if(simd, number & 4 == 0))
    }

    /// The cells whose number differs from the one that `other` has `dx` columns right and `dy` rows down.
    #[inline(always)]
    pub(super) fn differing_from(&self, other: &Self, dx: i32, dy: i32) -> CellSet<S> {
        let [a, b, c] = self.0;
        let [d, e, f] = other.0;
        (a ^ d.shifted(-dx, -dy)) | (b ^ e.shifted(-dx, -dy)) | (c ^ f.shifted(-dx, -dy))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cells: CellSet<S>, number: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = (*plane - cells) | (cells & CellSet::all_if(cells.simd(), number >> bit & 1 == 1));
        }
    }

    /// Copies `other`'s numbers at `cells`. `other` must be zero elsewhere.
    #[inline(always)]
    pub(super) fn replace(&mut self, cells: CellSet<S>, other: &Self) {
        for (plane, &new) in self.0.iter_mut().zip(&other.0) {
            *plane = (*plane - cells) | new;
        }
    }
}

/// Which neighbours belong together.
#[derive(Clone, Copy)]
pub(super) struct Joins<S: Simd> {
    /// The cells that are joined to the cell on their right.
    pub(super) right: CellSet<S>,
    /// The cells that are joined to the cell below.
    pub(super) down: CellSet<S>,
}

impl<S: Simd> Joins<S> {
    /// Returns `seeds` and every cell that is joined to one of them, directly or not.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn reached_from(&self, seeds: CellSet<S>) -> CellSet<S> {
        let from_left = self.right.right();
        let from_above = self.down.down();
        let mut reached = seeds;
        loop {
            let mut before = reached;
            // Five steps complete most groups, and show that they did, which makes the outer loop's branch easy to predict.
            for _ in 0..5 {
                before = reached;
                let upright = reached | ((reached.down() & from_above) | (reached.up() & self.down));
                reached = upright | ((reached.right() & from_left) | (reached.left() & self.right));
            }
            if (reached ^ before).is_empty() {
                return reached;
            }
        }
    }
}
