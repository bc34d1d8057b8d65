//! Timers: each move counts them down, and at the end of its turn the things whose timers have run out act.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::CellSet;
use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use super::zones::Source;
use crate::match3::{Slot, Trigger};

impl<S: Simd> State<S> {
    /// Of the things at `cells`, those whose timers run: no cover hides any part of them.
    #[inline(always)]
    fn unhidden(&self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>) -> CellSet<S> {
        if slot == Slot::Over || plan.layout.hiding == 0 {
            return cells;
        }
        cells - self.board.whole_things(&plan.layout, slot, cells & self.board.cells(plan.layout.hiding))
    }

    /// Takes one move off each thing's own timer. It is done as the move is made, so what appears during a turn waits
    /// for the next.
    #[simd]
    pub(super) fn count_down(&mut self, plan: &Plan<S>) {
        for slot in Slot::ALL {
            let planes = plan.layout.slot(slot).timer;
            let timed = self.board.cells(plan.behavior.timed[slot as usize]);
            let running = self.unhidden(plan, slot, timed) & self.board.nonzero(planes);
            self.board.decrement(planes, running);
        }
    }

    /// Sets back the timers that a wave's hits reset. `hurt` has, for each slot, the things that lost a layer.
    #[inline(always)]
    pub(super) fn note_hits_for_timers(&mut self, plan: &Plan<S>, hurt: [CellSet<S>; 3]) {
        let layout = &plan.layout;
        for (index, timer) in plan.behavior.timers.iter().enumerate() {
            let was_hit =
                (hurt[timer.reset_by.slot as usize] & self.board.selected(layout, timer.reset_by)).any();
            self.reset_timers |= u64::from(was_hit) << index;
            if timer.is_reset_by_own_hit {
                let slot = timer.things.slot;
                let cells = hurt[slot as usize] & self.board.cells(timer.things.kinds);
                self.board.set_number(layout.slot(slot).timer, cells, timer.every);
            }
        }
    }

    /// Restarts one timer wherever it has run out, and adds the things that act to `waiting.firing`, in reading order.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn run_out<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        index: usize,
        observer: &mut O,
    ) {
        let layout = &plan.layout;
        let timer = &plan.behavior.timers[index];
        let slot = timer.things.slot;
        let things = self.board.cells(timer.things.kinds);
        let running = self.unhidden(plan, slot, things);
        let is_reset = self.reset_timers >> index & 1 == 1;
        let source_at = |state: &Self, cell| {
            Source::of(plan, &state.board, timer.things, cell, Trigger::Timer, timer.effects)
        };
        if timer.is_shared {
            let elapsed = &mut self.counters[plan.counters.timers + index];
            *elapsed = if is_reset { 0 } else { (*elapsed + 1) % u32::from(timer.every) };
            if !is_reset
                && *elapsed == 0
                && let Some(cell) = running.top_left()
            {
                let on_carpet = (running & self.board.carpet).any();
                let source = Source {
                    cells: running,
                    survivors: running,
                    color: None,
                    on_carpet,
                    ..source_at(self, cell)
                };
                self.waiting.firing.push(source);
            }
            return;
        }
        let planes = layout.slot(slot).timer;
        let due = if is_reset { plan.none() } else { running - self.board.nonzero(planes) };
        observer.before_change(self);
        self.board.set_number(planes, if is_reset { things } else { due }, timer.every);
        observer.timers_changed(plan, self);
        let mut corners = self.board.corners(layout, slot, due);
        while let Some(cell) = corners.top_left() {
            corners -= plan.single(cell);
            let source = source_at(self, cell);
            self.waiting.firing.push(source);
        }
    }
}
