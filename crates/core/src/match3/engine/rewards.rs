//! What each group earns, and where that stands.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::CellSet;
use super::joined::Taken;
use super::layout::Placed;
use super::matches::{Group, Matches};
use super::opening::Opening;
use super::plan::Plan;
use super::reward_table::Prize;
use super::state::State;
use crate::Cell;
use crate::match3::{Input, ItemColor, Shape, Slot};

/// What one group earns, its cell, and the cells where it could have stood.
#[derive(Clone, Copy)]
pub(super) struct Earned<S: Simd> {
    pub(super) placed: Placed,
    pub(super) cell: Cell,
    pub(super) candidates: CellSet<S>,
}

impl<S: Simd> Group<S> {
    /// The cells where the reward for a shape may stand; none if the group lacks the shape.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn cells_for_shape(&self, plan: &Plan<S>, shape: Shape) -> CellSet<S> {
        match shape {
            Shape::Size(size) => self.cells & CellSet::all_if(plan.simd(), self.cells.len() >= size.into()),
            Shape::Drawn(_) => self.cells_for_drawing(plan, shape),
            Shape::Five | Shape::Cross | Shape::Square | Shape::Four => self.runs.cells_for_shape(shape),
        }
    }

    #[simd]
    fn cells_for_drawing(&self, plan: &Plan<S>, shape: Shape) -> CellSet<S> {
        match plan.drawn_shapes.iter().find(|drawn| Shape::Drawn(drawn.pattern) == shape) {
            Some(drawn) => drawn.within(self.cells).0,
            None => plan.none(),
        }
    }

    /// Returns what the group earns, which stands on one of `moved` if it can, and never on one of `unusable`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn earned(
        &self,
        plan: &Plan<S>,
        moved: CellSet<S>,
        is_move: bool,
        unusable: CellSet<S>,
    ) -> Option<Earned<S>> {
        let (prize, cells) = self.prize(plan, is_move)?;
        let cells = if plan.input == Input::Swap { cells } else { self.cells };
        let candidates = (cells - unusable).or_else(self.cells - unusable);
        let cell = (candidates & moved).or_else(candidates).top_right()?;
        let color = self.color.filter(|_| prize.takes_group_color).map_or(prize.placed.color, ItemColor::Of);
        Some(Earned { placed: Placed { color, ..prize.placed }, cell, candidates })
    }

    #[inline(always)]
    fn prize(&self, plan: &Plan<S>, is_move: bool) -> Option<(Prize, CellSet<S>)> {
        if let Some(&(_, prize)) = plan.rewards.merges.iter().find(|(kind, _)| Some(*kind) == self.kind) {
            return Some((prize, self.cells));
        }
        for &(shape, wave, prizes) in &plan.rewards.by_shape {
            let cells = self.cells_for_shape(plan, shape);
            if wave.includes(is_move) && cells.any() {
                return Some((prizes[usize::from(!self.runs.is_horizontal())], cells));
            }
        }
        None
    }
}

impl<S: Simd> State<S> {
    /// Decides what each group earns, and queues that for after the damage.
    #[simd]
    pub(super) fn earn_rewards(&mut self, plan: &Plan<S>, matches: &Matches<S>, opening: Opening) {
        let is_move = opening.is_move();
        let mut unusable = self.unusable_for_rewards(plan);
        if let Some(&Taken { group, .. }) = self.taken(opening) {
            self.earn(plan, &group, is_move, unusable);
            return;
        }
        if plan.matches_by_class {
            for group in Matches::groups(plan, &self.board) {
                unusable |= self.earn(plan, &group, is_move, unusable);
            }
            return;
        }
        let mut seeds = if plan.rewards.for_any_group { matches.cells } else { matches.runs.larger_groups() };
        while let Some(seed) = seeds.top_right() {
            let group = matches.group_at(plan, &self.board, seed);
            seeds -= group.cells;
            self.earn(plan, &group, is_move, unusable);
        }
    }

    /// The cells that a match may not leave free: it takes a layer or a cover there, or the piece leaves something.
    #[inline(always)]
    pub(super) fn unusable_for_rewards(&self, plan: &Plan<S>) -> CellSet<S> {
        let layout = &plan.layout;
        let board = &self.board;
        board.cells(layout.slot(Slot::Over).kinds | layout.leaving)
            | board.nonzero(layout.slot(Slot::Middle).spare)
    }

    /// Queues what one group earns, and returns its cell.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn earn(&mut self, plan: &Plan<S>, group: &Group<S>, is_move: bool, unusable: CellSet<S>) -> CellSet<S> {
        let Some(earned) = group.earned(plan, self.board.moved, is_move, unusable) else {
            return plan.none();
        };
        self.waiting.rewards.push((earned.cell, earned.placed));
        plan.single(earned.cell)
    }

    /// Puts the queued rewards on the board.
    #[inline(always)]
    pub(super) fn place_rewards(&mut self, plan: &Plan<S>) {
        while let Some((cell, placed)) = self.waiting.rewards.pop() {
            let placed = self.with_color_chosen(plan, placed, cell, None, None);
            self.board.put(&plan.layout, plan.single(cell), placed);
            if let Some(made) = self.counters[plan.counters.made.clone()].get_mut(usize::from(placed.kind)) {
                *made = made.saturating_add(1);
            }
        }
    }
}
