//! Every legal move of a board at rest, found at once.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::{Board, Colors};
use super::cell_set::CellSet;
use super::drawn_shape::placements;
use super::joined::joined_groups;
use super::matches::classes;
use super::plan::Plan;
use crate::match3::{Input, MAX_SIDE, Move, Role};
use crate::{Cell, Direction, Random};

/// A set of moves: rightward swaps, downward swaps and taps, each stored at its left or upper cell.
#[derive(Clone, Copy)]
pub(super) struct LegalMoves<S: Simd> {
    pub(super) right: CellSet<S>,
    pub(super) down: CellSet<S>,
    /// The specials that a tap fires.
    pub(super) taps: CellSet<S>,
    /// Unless the input is `Swap`, the cells of the joined groups in which a move can be made.
    pub(super) grouped: CellSet<S>,
}

impl<S: Simd> LegalMoves<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        let none = CellSet::none(simd);
        Self { right: none, down: none, taps: none, grouped: none }
    }

    /// The pairs that can be swapped at all, legally or not.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn swappable(plan: &Plan<S>, board: &Board<S>) -> Self {
        let loose = board.pieces.present - board.cells(plan.layout.unswappable);
        Self {
            right: plan.open_right & loose & loose.left(),
            down: plan.open_down & loose & loose.up(),
            ..Self::none(plan.simd())
        }
    }

    /// Of the `swappable` pairs and the taps, the moves that are legal whatever the colours are.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn without_match(plan: &Plan<S>, board: &Board<S>, swappable: Self) -> Self {
        let layout = &plan.layout;
        let specials = board.uncovered(layout, Role::Special);
        let alone = board.unable_to_match(layout, specials);
        let mut right = alone | alone.left() | (specials & specials.left());
        let mut down = alone | alone.up() | (specials & specials.up());
        if plan.level.rules.swap_into_exit {
            let deliverables = board.uncovered(layout, Role::Deliverable);
            let exits = plan.gravity(board).exits;
            right |= (deliverables & exits.left()) | (exits & deliverables.left());
            down |= (deliverables & exits.up()) | (exits & deliverables.up());
        }
        let taps = if plan.level.rules.tap { alone - board.cells(layout.untappable) } else { plan.none() };
        Self { right: swappable.right & right, down: swappable.down & down, taps, grouped: plan.none() }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn find(plan: &Plan<S>, board: &Board<S>) -> Self {
        if plan.input != Input::Swap {
            return Self::find_joined(plan, board);
        }
        let matching = match plan.matches_by_class {
            true => Self::matching_by_class(plan, board),
            false => Self::matching(plan, &board.matchable(&plan.layout)),
        };
        let swappable = Self::swappable(plan, board);
        let mut legal = Self::without_match(plan, board, swappable);
        legal.right |= swappable.right & matching.right;
        legal.down |= swappable.down & matching.down;
        legal
    }

    /// As [`LegalMoves::find`], for the inputs `Collapse` and `Link`.
    #[simd]
    pub(super) fn find_joined(plan: &Plan<S>, board: &Board<S>) -> Self {
        let mut legal = Self::none(plan.simd());
        if plan.level.rules.min_group == 2 && !plan.has_colorless_matches {
            let pairs = plan.adjacency.of_one_color(&board.matchable(&plan.layout));
            legal.grouped = pairs.shown_cells() | pairs.second_cells();
        } else {
            for group in joined_groups(plan, board) {
                legal.grouped |= group.cells;
            }
        }
        legal.taps = board.uncovered(&plan.layout, Role::Special);
        if plan.input == Input::Collapse {
            legal.taps -= legal.grouped;
        }
        legal
    }

    /// As [`LegalMoves::matching`], with wild pieces, those that match only themselves, and drawn shapes.
    #[simd]
    fn matching_by_class(plan: &Plan<S>, board: &Board<S>) -> Self {
        let mut moves = Self::none(plan.simd());
        for class in classes(plan, board) {
            let by_runs = Self::matching(plan, &Colors::uniform(class.cells));
            moves.right |= by_runs.right;
            moves.down |= by_runs.down;
            // A shape that has a run cannot be made without making that run.
            for shape in
                plan.drawn_shapes.iter().filter(|shape| !shape.has_run).flat_map(|shape| &shape.orientations)
            {
                for (missing, &(x, y)) in shape.iter().enumerate() {
                    let gaps = placements(class.cells, shape, Some(missing)).shifted(x, y);
                    for direction in Direction::ALL {
                        let (dx, dy) = direction.offset();
                        if !shape.contains(&(x + dx, y + dy)) {
                            let filled = gaps & class.cells.shifted(-dx, -dy);
                            *if dy == 0 { &mut moves.right } else { &mut moves.down } |=
                                filled.shifted(dx.min(0), dy.min(0));
                        }
                    }
                }
            }
        }
        moves
    }

    /// The swaps that would make a run or a square, whether or not their things can be swapped.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn matching(plan: &Plan<S>, colors: &Colors<S>) -> Self {
        // Each name is the set of cells whose colour is also at that compass offset: `ee` is two east.
        let e = colors.same_as(1, 0);
        let s = colors.same_as(0, 1);
        let ee = colors.same_as(2, 0);
        let ss = colors.same_as(0, 2);
        let se = colors.same_as(1, 1);
        let ne = colors.same_as(1, -1);
        let w = e.right();
        let n = s.down();
        let ww = ee.shifted(2, 0);
        let nn = ss.down_by(2);
        let nw = se.shifted(1, 1);
        let sw = ne.shifted(1, -1);

        // A piece matches in the next cell with a pair beyond it, a pair beside it, or one on each side.
        let s_left = s.left();
        let n_left = n.left();
        let s_right = s.right();
        let n_right = n.right();
        let mut goes_east = (ee & e.shifted(-2, 0)) | (se & s_left.up()) | (ne & n_left.down()) | (se & ne);
        let mut goes_west = (ww & w.shifted(2, 0)) | (sw & s_right.up()) | (nw & n_right.down()) | (sw & nw);
        let e_left = e.left();
        let w_right = w.right();
        let mut goes_south = (ss & s.shifted(0, -2)) | (se & e_left.up()) | (sw & w_right.up()) | (se & sw);
        let mut goes_north = (nn & n.down_by(2)) | (ne & e_left.down()) | (nw & w_right.down()) | (ne & nw);
        if plan.squares {
            goes_east |= ee & ((se & e_left.up()) | (ne & e_left.down()));
            goes_west |= ww & ((sw & w_right.up()) | (nw & w_right.down()));
            goes_south |= ss & ((se & s_left.up()) | (sw & s_right.up()));
            goes_north |= nn & ((ne & n_left.down()) | (nw & n_right.down()));
        }
        Self {
            right: goes_east | goes_west.left(),
            down: goes_south | goes_north.up(),
            ..Self::none(plan.simd())
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        (self.right | self.down | self.taps | self.grouped).is_empty()
    }

    #[inline(always)]
    pub(super) fn has_swap(&self, a: Cell, b: Cell) -> bool {
        let first = Cell::new(a.x.min(b.x), a.y.min(b.y));
        let swaps = std::hint::select_unpredictable(a.y == b.y, &self.right, &self.down);
        let distance = u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y));
        first.x < MAX_SIDE && first.y < MAX_SIDE && distance == 1 && swaps.contains(first)
    }

    /// Picks a swap or a tap uniformly at random, and returns its two cells, which for a tap are the same. A swap starts
    /// from either of its cells.
    #[inline(always)]
    pub(super) fn pick(&self, random: &mut Random) -> Option<(Cell, Cell)> {
        use std::hint::select_unpredictable as select;
        let rights = self.right.len();
        let downs = self.down.len();
        let taps = self.taps.len();
        if rights + downs + taps == 0 {
            return None;
        }
        let choice = random.below(2 * (rights + downs + taps) as usize) as u32;
        let index = choice / 2;
        let reversed = choice % 2 == 1;
        if index >= rights + downs {
            let cell = self.taps.bits().nth_cell(index - rights - downs);
            return Some((cell, cell));
        }
        let is_right = index < rights;
        let swaps = select(is_right, &self.right, &self.down);
        let a = swaps.bits().nth_cell(select(is_right, index, index.wrapping_sub(rights)));
        let b = Cell::new(a.x + u8::from(is_right), a.y + u8::from(!is_right));
        Some((select(reversed, b, a), select(reversed, a, b)))
    }

    /// The swaps, each from its left or upper cell.
    #[inline(always)]
    pub(super) fn swaps(&self) -> impl Iterator<Item = (Cell, Cell)> + use<S> {
        let rightward = self.right.bits().map(|cell| (cell, Cell::new(cell.x + 1, cell.y)));
        rightward.chain(self.down.bits().map(|cell| (cell, Cell::new(cell.x, cell.y + 1))))
    }

    /// Adds the swaps and the taps to `moves`.
    #[inline(always)]
    pub(super) fn list(&self, moves: &mut Vec<Move>) {
        for (a, b) in self.swaps() {
            moves.push(Move::Swap(a, b));
        }
        moves.extend(self.taps.bits().map(Move::Tap));
    }
}
