//! A set of cells, with the geometry that zones and match shapes need.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::match3::{BombShape, MAX_SIDE};
use crate::{Cell, Direction};

/// A set of cells, with a bit for each column of each row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells([u16; MAX_SIDE as usize]);

impl Cells {
    pub(super) fn of(cell: Cell) -> Self {
        Self::from_iter([cell])
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        self.0[usize::from(cell.y)] >> cell.x & 1 == 1
    }

    pub(super) fn any(self) -> bool {
        self != Self::default()
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        (self & other).any()
    }

    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Its cells, in reading order.
    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        (0..MAX_SIDE).zip(self.0).flat_map(|(y, mut row)| {
            std::iter::from_fn(move || {
                let x = (row != 0).then_some(row.trailing_zeros() as u8)?;
                row &= row - 1;
                Some(Cell::new(x, y))
            })
        })
    }

    pub(super) fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self(std::array::from_fn(|y| {
            let row =
                usize::try_from(y as i32 - dy).ok().and_then(|from| self.0.get(from)).map_or(0, |row| *row);
            if dx < 0 { row.unbounded_shr(dx.unsigned_abs()) } else { row.unbounded_shl(dx.unsigned_abs()) }
        }))
    }

    /// The cells at any of these offsets from any of its own.
    pub(super) fn spread(self, offsets: impl IntoIterator<Item = (i32, i32)>) -> Self {
        offsets.into_iter().map(|offset| self.shifted(offset)).collect()
    }

    pub(super) fn neighbors(self) -> Self {
        self.spread(Direction::ALL.map(Direction::offset))
    }

    /// Its cells, and all that lie on from them by this step.
    pub(super) fn rays(self, (dx, dy): (i32, i32)) -> Self {
        [1, 2, 4, 8].iter().fold(self, |cells, far| cells | cells.shifted((far * dx, far * dy)))
    }

    /// The whole lines through its cells that have this slope.
    pub(super) fn lines(self, (dx, dy): (i32, i32)) -> Self {
        self.rays((dx, dy)) | self.rays((-dx, -dy))
    }

    pub(super) fn grown(self, shape: BombShape) -> Self {
        let (BombShape::Square(radius) | BombShape::Diamond(radius)) = shape;
        (0..radius.min(2 * MAX_SIDE)).fold(self, |cells, _| match shape {
            BombShape::Square(_) => cells.spread([(-1, 0), (0, 0), (1, 0)]).spread([(0, -1), (0, 0), (0, 1)]),
            BombShape::Diamond(_) => cells | cells.neighbors(),
        })
    }

    /// Its cells, and those of `others` that are joined to them by their sides.
    pub(super) fn joined(mut self, others: Self) -> Self {
        while ((self.neighbors() & others) - self).any() {
            self |= self.neighbors() & others;
        }
        self
    }

    /// The cells of every place where a shape lies wholly within it.
    pub(super) fn covered_by(self, shape: &[(i32, i32)]) -> Self {
        let places = shape.iter().map(|&(dx, dy)| self.shifted((-dx, -dy))).reduce(BitAnd::bitand);
        places.unwrap_or_default().spread(shape.iter().copied())
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.0[usize::from(cell.y)] |= 1 << cell.x;
        }
        set
    }
}

impl FromIterator<Self> for Cells {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}
