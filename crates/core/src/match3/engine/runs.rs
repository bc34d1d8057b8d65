//! Runs and squares of one colour.

use fearless_simd::Simd;

use super::board::Colors;
use super::cell_set::{CellSet, Joins};
use crate::match3::Shape;

/// Runs and squares, each stored at its first cell: the leftmost and topmost.
#[derive(Clone, Copy)]
pub(super) struct Runs<S: Simd> {
    /// The first cell of every three in a row; a run of four has two.
    pub(super) horizontal: CellSet<S>,
    /// The first cell of every three in a column.
    pub(super) vertical: CellSet<S>,
    pub(super) squares: CellSet<S>,
}

impl<S: Simd> Runs<S> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn find(colors: &Colors<S>, squares_match: bool) -> Self {
        let right = colors.same_as(1, 0);
        let below = colors.same_as(0, 1);
        Self {
            horizontal: right & right.left(),
            vertical: below & below.up(),
            squares: right & below & right.up() & CellSet::all_if(right.simd(), squares_match),
        }
    }

    #[inline(always)]
    fn in_rows(&self) -> CellSet<S> {
        self.horizontal | self.horizontal.right() | self.horizontal.shifted(2, 0)
    }

    #[inline(always)]
    fn in_columns(&self) -> CellSet<S> {
        self.vertical | self.vertical.down() | self.vertical.down_by(2)
    }

    #[inline(always)]
    fn in_squares(&self) -> CellSet<S> {
        let left_sides = self.squares | self.squares.down();
        left_sides | left_sides.right()
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> CellSet<S> {
        self.in_rows() | self.in_columns() | self.in_squares()
    }

    /// Returns at least one cell of every group that is more than a run of three.
    #[inline(always)]
    pub(super) fn larger_groups(&self) -> CellSet<S> {
        (self.horizontal & self.horizontal.left())
            | (self.vertical & self.vertical.up())
            | (self.in_rows() & self.in_columns())
            | self.squares
    }

    /// The neighbours that are in one run or square.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn joins(&self) -> Joins<S> {
        Joins {
            right: self.horizontal | self.horizontal.right() | self.squares | self.squares.down(),
            down: self.vertical | self.vertical.down() | self.squares | self.squares.right(),
        }
    }

    #[inline(always)]
    pub(super) fn within(&self, group: CellSet<S>) -> Self {
        Self {
            horizontal: self.horizontal & group,
            vertical: self.vertical & group,
            squares: self.squares & group,
        }
    }

    /// The runs of three that have any of these cells.
    #[inline(always)]
    pub(super) fn threes_with(&self, cells: CellSet<S>) -> Self {
        Self {
            horizontal: self.horizontal & (cells | cells.left() | cells.shifted(-2, 0)),
            vertical: self.vertical & (cells | cells.up() | cells.shifted(0, -2)),
            squares: CellSet::none(cells.simd()),
        }
    }

    /// Returns the cells where the reward for a shape of runs or squares may stand; none if these lack it.
    #[inline(always)]
    pub(super) fn cells_for_shape(&self, shape: Shape) -> CellSet<S> {
        let horizontal = self.horizontal;
        let vertical = self.vertical;
        let squares = self.squares;
        let four_horizontal = horizontal & horizontal.left();
        let four_vertical = vertical & vertical.up();
        let long = Self {
            horizontal: four_horizontal | four_horizontal.right(),
            vertical: four_vertical | four_vertical.down(),
            squares,
        };
        let five_horizontal = four_horizontal & four_horizontal.left();
        let five_vertical = four_vertical & four_vertical.up();
        let longer = Self { horizontal: five_horizontal, vertical: five_vertical, squares };
        let longer = Self { horizontal: longer.in_rows(), vertical: longer.in_columns(), squares };
        match shape {
            Shape::Five => longer.in_rows() | longer.in_columns(),
            Shape::Cross => self.in_rows() & self.in_columns(),
            Shape::Square => self.in_squares(),
            Shape::Four => (long.in_rows() - longer.in_rows()) | (long.in_columns() - longer.in_columns()),
            Shape::Size(_) | Shape::Drawn(_) => CellSet::none(squares.simd()),
        }
    }

    /// Whether the longest run is horizontal. A tie, or no run, counts as horizontal.
    #[inline(always)]
    pub(super) fn is_horizontal(&self) -> bool {
        let mut horizontal = self.horizontal;
        let mut vertical = self.vertical;
        loop {
            // One branch, which is nearly always taken, in place of two that are not predictable.
            if (vertical & CellSet::all_if(vertical.simd(), horizontal.any())).is_empty() {
                return vertical.is_empty();
            }
            horizontal &= horizontal.left();
            vertical &= vertical.up();
        }
    }
}
