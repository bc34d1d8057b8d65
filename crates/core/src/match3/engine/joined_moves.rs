//! Lists and picks the moves of the inputs `Collapse` and `Link`.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::CellSet;
use super::joined::joined_groups;
use super::plan::Plan;
use super::state::State;
use crate::Random;
use crate::match3::{Input, Move};

impl<S: Simd> State<S> {
    /// Adds a tap for each group or its candidate paths, in reading order of the groups, and then a tap for each special.
    #[simd]
    pub(super) fn list_joined_moves(&self, plan: &Plan<S>, moves: &mut Vec<Move>) {
        let mut groups = Vec::with_capacity(32);
        if self.legal.grouped.any() {
            for group in joined_groups(plan, &self.board) {
                groups.push((self.own_cells(plan, group.cells).top_left(), group.cells.bits()));
            }
        }
        groups.sort_unstable_by_key(|&(first, _)| first);
        match plan.input {
            Input::Link => plan.path_rules.list_candidates(groups.iter().map(|&(_, cells)| cells), moves),
            Input::Collapse | Input::Swap => {
                moves.extend(groups.iter().filter_map(|&(first, _)| first).map(Move::Tap));
            }
        }
        moves.extend(self.legal.taps.bits().map(Move::Tap));
    }

    /// Picks a group or a special uniformly at random, and then a cell of that group or a path through it.
    #[simd]
    pub(super) fn pick_joined_move(&self, plan: &Plan<S>, random: &mut Random) -> Option<Move> {
        let taps = self.legal.taps;
        let tap_count = taps.len() as usize;
        // The board decides how to draw, and not the plan, so that unused boosters change no bot's game.
        let colorless = self.board.cells(plan.layout.wild | plan.layout.self_matching);
        let group = if (colorless & self.legal.grouped).any() {
            let groups = joined_groups(plan, &self.board);
            groups.get(random.below(groups.len() + tap_count)).map(|group| group.cells)
        } else {
            self.pick_group_of_color(plan, tap_count, random)
        };
        let Some(group) = group else { return taps.pick(random).map(Move::Tap) };
        match plan.input {
            Input::Link => plan.path_rules.random_path(group.bits(), random).map(|path| Move::through(&path)),
            Input::Collapse | Input::Swap => self.own_cells(plan, group).pick(random).map(Move::Tap),
        }
    }

    /// Picks among the groups and `others` more choices, for which it returns `None`, without finding every group. It
    /// draws a cell that looks like the first of its group, until one is.
    #[inline(always)]
    fn pick_group_of_color(&self, plan: &Plan<S>, others: usize, random: &mut Random) -> Option<CellSet<S>> {
        let joins = plan.adjacency.of_one_color(&self.board.matchable(&plan.layout));
        let mut firsts = self.legal.grouped - joins.second_cells();
        loop {
            let count = firsts.len() as usize;
            let index = random.below(count + others);
            if index >= count {
                return None;
            }
            let cell = firsts.bits().nth_cell(index as u32);
            let group = joins.reached_from(plan.single(cell));
            if group.top_left() == Some(cell) {
                return Some(group);
            }
            firsts -= plan.single(cell);
        }
    }

    /// The cells of a group that are in no other.
    #[inline(always)]
    fn own_cells(&self, plan: &Plan<S>, group: CellSet<S>) -> CellSet<S> {
        (group - self.board.cells(plan.layout.wild)).or_else(group)
    }
}
