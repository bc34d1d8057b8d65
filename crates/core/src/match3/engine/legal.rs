//! Every legal move of a board at rest, found at once.

use fearless_simd::Simd;

use super::board::Board;
use super::cell_set::CellSet;
use super::plan::Plan;
use crate::match3::{MAX_SIDE, Move, Special};
use crate::{Cell, Direction, Random};

/// Moves by their left or upper cell.
#[derive(Clone, Copy)]
pub(super) struct Legal<S: Simd> {
    pub(super) right: CellSet<S>,
    pub(super) down: CellSet<S>,
    pub(super) taps: CellSet<S>,
}

impl<S: Simd> Legal<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        let none = CellSet::none(simd);
        Self { right: none, down: none, taps: none }
    }

    /// The pairs that can be swapped at all, legally or not.
    #[inline(always)]
    pub(super) fn swappable(plan: &Plan<S>, board: &Board<S>) -> Self {
        let loose = board.loose();
        Self {
            right: plan.open_right & loose & loose.left(),
            down: plan.open_down & loose & loose.up(),
            taps: plan.none(),
        }
    }

    /// The moves that are legal whatever the colours are.
    #[inline(always)]
    pub(super) fn by_specials(plan: &Plan<S>, board: &Board<S>) -> Self {
        let swappable = Self::swappable(plan, board);
        let specials = board.pieces.specials();
        let colorless = specials - board.pieces.colored;
        let tappable = colorless - board.locked() - board.pieces.of_special(Special::Munchkin);
        Self {
            right: swappable.right & (colorless | colorless.left() | (specials & specials.left())),
            down: swappable.down & (colorless | colorless.up() | (specials & specials.up())),
            taps: tappable & CellSet::all_if(plan.simd(), plan.level.rules.tap),
        }
    }

    #[inline(always)]
    pub(super) fn find(plan: &Plan<S>, board: &Board<S>) -> Self {
        // Each name is the set of cells whose colour is also at that compass offset: `ee` is two east.
        let pieces = &board.pieces;
        let (e, s) = (pieces.same_color_as(1, 0), pieces.same_color_as(0, 1));
        let (ee, ss) = (pieces.same_color_as(2, 0), pieces.same_color_as(0, 2));
        let (se, ne) = (pieces.same_color_as(1, 1), pieces.same_color_as(1, -1));
        let (w, n) = (e.right(), s.down());
        let (ww, nn) = (ee.shifted(2, 0), ss.down_by(2));
        let (nw, sw) = (se.shifted(1, 1), ne.shifted(1, -1));

        // A piece matches in the next cell with a pair beyond it, a pair beside it, or one on each side.
        let (s_left, n_left, s_right, n_right) = (s.left(), n.left(), s.right(), n.right());
        let mut goes_east = (ee & e.shifted(-2, 0)) | (se & s_left.up()) | (ne & n_left.down()) | (se & ne);
        let mut goes_west = (ww & w.shifted(2, 0)) | (sw & s_right.up()) | (nw & n_right.down()) | (sw & nw);
        let (e_left, w_right) = (e.left(), w.right());
        let mut goes_south = (ss & s.shifted(0, -2)) | (se & e_left.up()) | (sw & w_right.up()) | (se & sw);
        let mut goes_north = (nn & n.down_by(2)) | (ne & e_left.down()) | (nw & w_right.down()) | (ne & nw);
        if plan.squares {
            goes_east |= ee & ((se & e_left.up()) | (ne & e_left.down()));
            goes_west |= ww & ((sw & w_right.up()) | (nw & w_right.down()));
            goes_south |= ss & ((se & s_left.up()) | (sw & s_right.up()));
            goes_north |= nn & ((ne & n_left.down()) | (nw & n_right.down()));
        }

        let (swappable, mut legal) = (Self::swappable(plan, board), Self::by_specials(plan, board));
        legal.right |= swappable.right & (goes_east | goes_west.left());
        legal.down |= swappable.down & (goes_south | goes_north.up());
        legal
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        (self.right | self.down | self.taps).is_empty()
    }

    #[inline(always)]
    pub(super) fn contains(&self, candidate: Move) -> bool {
        let fits = |cell: Cell| cell.x < MAX_SIDE && cell.y < MAX_SIDE;
        match candidate {
            Move::Tap(cell) => fits(cell) && self.taps.contains(cell),
            Move::Swap(a, b) => {
                let first = Cell::new(a.x.min(b.x), a.y.min(b.y));
                let swaps = std::hint::select_unpredictable(a.y == b.y, &self.right, &self.down);
                let distance = u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y));
                fits(first) && distance == 1 && swaps.contains(first)
            }
        }
    }

    /// One of the moves, each as likely as the next, and a swap from either of its cells.
    #[inline(always)]
    pub(super) fn pick(&self, random: &mut Random) -> Option<Move> {
        use std::hint::select_unpredictable as select;
        let (rights, downs, taps) = (self.right.len(), self.down.len(), self.taps.len());
        if rights + downs + taps == 0 {
            return None;
        }
        let choice = random.below(2 * (rights + downs + taps) as usize) as u32;
        let (index, reversed) = (choice / 2, choice % 2 == 1);
        if index >= rights + downs {
            return Some(Move::Tap(self.taps.bits().nth_cell(index - rights - downs)));
        }
        let is_right = index < rights;
        let swaps = select(is_right, &self.right, &self.down);
        let a = swaps.bits().nth_cell(select(is_right, index, index.wrapping_sub(rights)));
        let b = Cell::new(a.x + u8::from(is_right), a.y + u8::from(!is_right));
        Some(Move::Swap(select(reversed, b, a), select(reversed, a, b)))
    }

    /// Adds the moves to `moves`, each swap from its left or upper cell.
    #[inline(always)]
    pub(super) fn list(&self, moves: &mut Vec<Move>) {
        for (cells, direction) in [(self.right, Direction::Right), (self.down, Direction::Down)] {
            let (dx, dy) = direction.offset();
            for cell in cells.bits() {
                moves.push(Move::Swap(cell, Cell::new(cell.x + dx as u8, cell.y + dy as u8)));
            }
        }
        moves.extend(self.taps.bits().map(Move::Tap));
    }
}
