//! Which moves are legal.

use std::collections::BTreeSet;

use cluefall_core::match3::{Move, Role, Tile};
use cluefall_core::{Cell, Grid};

use super::groups::keys;
use super::state::Naive;

/// Every tap, and every swap from its left or upper cell, legal or not.
pub(crate) fn every_move(tiles: &Grid<Tile>) -> Vec<Move> {
    let swaps = |a: Cell| [Cell::new(a.x + 1, a.y), Cell::new(a.x, a.y + 1)].map(|b| Move::Swap(a, b));
    tiles.cells().flat_map(swaps).chain(tiles.cells().map(Move::Tap)).collect()
}

impl Naive<'_> {
    /// The cells of the specials that a move plays.
    pub(crate) fn played(&self, chosen: Move) -> Vec<Cell> {
        let is_special = |cell| self.board.has_uncovered(cell, Role::Special);
        let mut cells = match chosen {
            Move::Swap(a, b) if is_special(a) && is_special(b) => return vec![a, b],
            Move::Swap(a, b) => vec![a, b],
            Move::Tap(cell) => vec![cell],
        };
        cells.retain(|&cell| is_special(cell) && self.board.key(cell).is_none());
        cells
    }

    pub(crate) fn legal_moves(&self) -> BTreeSet<Move> {
        let board = &self.board;
        let rules = &self.level.rules;
        let mut keys = keys(board);
        let can_swap = |cell| board.can(cell, |element| element.swaps);
        let exits =
            |from, to| board.has_uncovered(from, Role::Deliverable) && self.routes.exits.contains(&to);
        let is_legal = |&candidate: &Move| match candidate {
            Move::Tap(cell) => {
                rules.tap && board.can(cell, |element| element.taps) && !self.played(candidate).is_empty()
            }
            Move::Swap(a, b) if can_swap(a) && can_swap(b) && !self.level.has_wall(a, b) => {
                (keys[a], keys[b]) = (keys[b], keys[a]);
                let matches = self.matcher.is_matched(&keys, a) || self.matcher.is_matched(&keys, b);
                (keys[a], keys[b]) = (keys[b], keys[a]);
                matches
                    || !self.played(candidate).is_empty()
                    || (rules.swap_into_exit && (exits(a, b) || exits(b, a)))
            }
            Move::Swap(..) => false,
        };
        every_move(&board.ground).into_iter().filter(is_legal).collect()
    }
}
