//! The pairs of cells that a tapped group or a path can join.

use fearless_simd::Simd;

use super::board::Colors;
use super::cell_set::{CellSet, Joins};
use crate::Cell;
use crate::match3::Level;

/// Pairs of joined cells.
#[derive(Clone, Copy)]
pub(super) struct Adjacency<S: Simd> {
    sides: Joins<S>,
    /// The cells that are joined to the one below and right, and to the one below and left.
    corners: Option<[CellSet<S>; 2]>,
}

impl<S: Simd> Adjacency<S> {
    /// Every pair that the board's shape allows.
    pub(super) fn new(simd: S, level: &Level) -> Self {
        let toward = |dx, dy| {
            let joins = |&cell: &Cell| cell.offset(dx, dy).is_some_and(|to| level.can_join(cell, to));
            CellSet::of(simd, level.cells().filter(joins))
        };
        Self {
            sides: Joins { right: toward(1, 0), down: toward(0, 1) },
            corners: level.rules.diagonals.then(|| [toward(1, 1), toward(-1, 1)]),
        }
    }

    /// The pairs that lie in `cells`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn within(&self, cells: CellSet<S>) -> Self {
        let mut within = *self;
        within.sides.right &= cells & cells.left();
        within.sides.down &= cells & cells.up();
        if let Some([to_right, to_left]) = &mut within.corners {
            *to_right &= cells & cells.left().up();
            *to_left &= cells & cells.right().up();
        }
        within
    }

    /// The pairs that have one colour.
    #[inline(always)]
    pub(super) fn of_one_color(&self, colors: &Colors<S>) -> Self {
        let mut alike = *self;
        alike.sides.right &= colors.same_as(1, 0);
        alike.sides.down &= colors.same_as(0, 1);
        if let Some([to_right, to_left]) = &mut alike.corners {
            *to_right &= colors.same_as(1, 1);
            *to_left &= colors.same_as(-1, 1);
        }
        alike
    }

    /// The cells that are joined to one that is later in reading order.
    #[inline(always)]
    pub(super) fn shown_cells(&self) -> CellSet<S> {
        let mut cells = self.sides.right | self.sides.down;
        if let Some([to_right, to_left]) = self.corners {
            cells |= to_right | to_left;
        }
        cells
    }

    /// The cells that are joined to an earlier one.
    #[inline(always)]
    pub(super) fn second_cells(&self) -> CellSet<S> {
        let mut cells = self.sides.right.right() | self.sides.down.down();
        if let Some([to_right, to_left]) = self.corners {
            cells |= (to_right.right() | to_left.left()).down();
        }
        cells
    }

    /// The cells that are joined directly to any of `cells`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn beside(&self, cells: CellSet<S>) -> CellSet<S> {
        let Joins { right, down } = self.sides;
        let mut beside =
            (cells & right).right() | (cells.left() & right) | (cells & down).down() | (cells.up() & down);
        if let Some([to_right, to_left]) = self.corners {
            beside |= ((cells & to_right).right() | (cells & to_left).left()).down();
            beside |= (cells.up().left() & to_right) | (cells.up().right() & to_left);
        }
        beside
    }

    /// Returns `seeds` and every cell that is joined to one of them, directly or not.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn reached_from(&self, seeds: CellSet<S>) -> CellSet<S> {
        let mut reached = self.sides.reached_from(seeds);
        while self.corners.is_some() && (self.beside(reached) - reached).any() {
            reached = self.sides.reached_from(reached | self.beside(reached));
        }
        reached
    }
}
