//! Runs, squares and groups, and the special that a group earns.

use fearless_simd::Simd;

use super::board::{Board, Pieces};
use super::cell_set::CellSet;
use crate::Cell;
use crate::match3::{Reward, Rules, Shape, Special};

/// A board's matches. A run or square is known by its first cell: the leftmost and topmost.
#[derive(Clone, Copy)]
pub(super) struct Matches<S: Simd> {
    /// The first cell of every three in a row; a run of four has two.
    pub(super) across: CellSet<S>,
    /// The first cell of every three in a column.
    pub(super) upright: CellSet<S>,
    pub(super) squares: CellSet<S>,
}

/// What one group earns.
#[derive(Clone, Copy)]
pub(super) struct Award<S: Simd> {
    pub(super) special: Special,
    pub(super) cell: Cell,
    pub(super) candidates: CellSet<S>,
}

impl<S: Simd> Matches<S> {
    #[inline(always)]
    pub(super) fn find(pieces: &Pieces<S>, squares_match: bool) -> Self {
        let (right, below) = (pieces.same_color_as(1, 0), pieces.same_color_as(0, 1));
        Self {
            across: right & right.left(),
            upright: below & below.up(),
            squares: right & below & right.up() & CellSet::all_if(right.simd(), squares_match),
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        (self.across | self.upright | self.squares).is_empty()
    }

    #[inline(always)]
    pub(super) fn in_rows(&self) -> CellSet<S> {
        self.across | self.across.right() | self.across.shifted(2, 0)
    }

    #[inline(always)]
    pub(super) fn in_columns(&self) -> CellSet<S> {
        self.upright | self.upright.down() | self.upright.down_by(2)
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

    /// At least one cell of every group that is more than a run of three.
    #[inline(always)]
    pub(super) fn notable(&self) -> CellSet<S> {
        (self.across & self.across.left())
            | (self.upright & self.upright.up())
            | (self.in_rows() & self.in_columns())
            | self.squares
    }

    /// The cells of the groups that have any of `seeds`, which are matched cells.
    #[inline(always)]
    pub(super) fn groups_with(&self, seeds: CellSet<S>) -> CellSet<S> {
        let joined_right = self.across | self.across.right() | self.squares | self.squares.down();
        let joined_down = self.upright | self.upright.down() | self.squares | self.squares.right();
        let mut group = seeds;
        loop {
            let before = group;
            // Most groups are whole after one round of this, so the loop's end is easy to predict.
            for _ in 0..3 {
                group |= (group & joined_right).right() | (group.left() & joined_right);
                group |= (group & joined_down).down() | (group.up() & joined_down);
            }
            if (group ^ before).is_empty() {
                return group;
            }
        }
    }

    #[inline(always)]
    pub(super) fn within(&self, group: CellSet<S>) -> Self {
        Self { across: self.across & group, upright: self.upright & group, squares: self.squares & group }
    }

    /// Where the special for a shape may stand; nowhere if these matches lack the shape.
    #[inline(always)]
    pub(super) fn stands_for(&self, shape: Shape) -> CellSet<S> {
        let (across, upright, squares) = (self.across, self.upright, self.squares);
        let (four_across, four_upright) = (across & across.left(), upright & upright.up());
        let long = Self {
            across: four_across | four_across.right(),
            upright: four_upright | four_upright.down(),
            squares,
        };
        let (five_across, five_upright) =
            (four_across & four_across.left(), four_upright & four_upright.up());
        let longer = Self { across: five_across, upright: five_upright, squares };
        let longer = Self { across: longer.in_rows(), upright: longer.in_columns(), squares };
        match shape {
            Shape::Five => longer.in_rows() | longer.in_columns(),
            Shape::Cross => self.in_rows() & self.in_columns(),
            Shape::Square => self.in_squares(),
            Shape::Four => (long.in_rows() - longer.in_rows()) | (long.in_columns() - longer.in_columns()),
        }
    }

    /// Whether the longest run is horizontal, as it counts on a tie and with no run.
    #[inline(always)]
    fn lies_across(&self) -> bool {
        let (mut across, mut upright) = (self.across, self.upright);
        loop {
            if upright.is_empty() || across.is_empty() {
                return upright.is_empty();
            }
            across &= across.left();
            upright &= upright.up();
        }
    }

    /// What these matches earn, taken as one group.
    #[inline(always)]
    pub(super) fn award(&self, rules: &Rules, board: &Board<S>) -> Option<Award<S>> {
        for &(shape, reward) in &rules.shapes {
            let stands = self.stands_for(shape);
            if stands.is_empty() {
                continue;
            }
            let candidates = (stands - board.locked()).or_else(self.cells() - board.locked());
            let cell = (candidates & board.moved).or_else(candidates).top_right()?;
            let special = match reward {
                Reward::LineAlong | Reward::LineAcross => {
                    match self.lies_across() == (reward == Reward::LineAlong) {
                        true => Special::RowLine,
                        false => Special::ColumnLine,
                    }
                }
                Reward::Bomb => Special::Bomb,
                Reward::Rainbow => Special::Rainbow,
                Reward::Munchkin => Special::Munchkin,
                Reward::Flyer => Special::Flyer,
            };
            return Some(Award { special, cell, candidates });
        }
        None
    }
}
