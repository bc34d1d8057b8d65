//! Which moves are legal.

use std::collections::BTreeSet;

use cluefall_core::match3::{Input, Move, Outcome, Role, Tile};
use cluefall_core::{Cell, Grid};

use super::groups::keys;
use super::state::Naive;

/// Every tap, and every swap from its left or upper cell, legal or not.
pub(crate) fn every_move(tiles: &Grid<Tile>) -> Vec<Move> {
    let swaps = |a: Cell| [Cell::new(a.x + 1, a.y), Cell::new(a.x, a.y + 1)].map(|b| Move::Swap(a, b));
    tiles.cells().flat_map(swaps).chain(tiles.cells().map(Move::Tap)).collect()
}

impl Naive {
    /// The cells of the specials that a move plays, where the input is `Swap`.
    pub(crate) fn played(&self, chosen: &Move) -> Vec<Cell> {
        let is_special = |cell| self.board.has_uncovered(cell, Role::Special);
        let mut cells = match *chosen {
            Move::Swap(a, b) if is_special(a) && is_special(b) => return vec![a, b],
            _ => chosen.cells(),
        };
        cells.retain(|&cell| is_special(cell) && self.board.key(cell).is_none());
        cells
    }

    pub(crate) fn can_swap(&self, a: Cell, b: Cell) -> bool {
        [a, b].into_iter().all(|cell| self.board.can(cell, |element| element.swaps))
            && a.direction_to(b).is_some()
            && !self.level.has_wall(a, b)
    }

    pub(crate) fn is_legal(&self, candidate: &Move) -> bool {
        match *candidate {
            Move::Booster(name, aim) => self.may_boost(name, aim),
            _ if self.outcome != Outcome::Playing => false,
            _ if self.level.rules.input == Input::Swap => {
                !self.legal_swapping(vec![candidate.clone()]).is_empty()
            }
            Move::Tap(cell) if self.board.has_uncovered(cell, Role::Special) => true,
            _ => self.taken_by(candidate).is_some(),
        }
    }

    pub(crate) fn has_move(&self) -> bool {
        let is_linking = self.level.rules.input == Input::Link;
        !self.taps_and_swaps().is_empty()
            || (is_linking && self.joined_groups().iter().any(|group| self.has_path(&group.1)))
    }

    /// The moves that the real engine must list, but for paths.
    pub(crate) fn taps_and_swaps(&self) -> BTreeSet<Move> {
        let board = &self.board;
        let is_special = |cell| board.has_uncovered(cell, Role::Special);
        let taps = match self.level.rules.input {
            Input::Swap => return self.legal_swapping(every_move(&board.ground)),
            Input::Collapse => {
                let mut cells =
                    board.select(|cell| is_special(cell) && self.taken_by(&Move::Tap(cell)).is_none());
                cells.extend(self.joined_groups().into_iter().map(|group| group.0));
                cells
            }
            Input::Link => board.select(is_special),
        };
        taps.into_iter().map(Move::Tap).collect()
    }

    /// Those of some moves that are legal where the input is `Swap`.
    fn legal_swapping(&self, candidates: Vec<Move>) -> BTreeSet<Move> {
        let board = &self.board;
        let rules = &self.level.rules;
        let mut keys = keys(board);
        let exits =
            |from, to| board.has_uncovered(from, Role::Deliverable) && self.routes.exits.contains(&to);
        let is_legal = |candidate: &Move| match *candidate {
            Move::Tap(cell) => {
                rules.tap && board.can(cell, |element| element.taps) && !self.played(candidate).is_empty()
            }
            Move::Swap(a, b) if self.can_swap(a, b) => {
                (keys[a], keys[b]) = (keys[b], keys[a]);
                let matches = self.matcher.is_matched(&keys, a) || self.matcher.is_matched(&keys, b);
                (keys[a], keys[b]) = (keys[b], keys[a]);
                matches
                    || !self.played(candidate).is_empty()
                    || (rules.swap_into_exit && (exits(a, b) || exits(b, a)))
            }
            _ => false,
        };
        candidates.into_iter().filter(is_legal).collect()
    }
}
