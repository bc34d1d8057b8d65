//! Walkers, which follow their routes through the cells that a wave has emptied.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::CellSet;
use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use crate::match3::{Event, Motion, Phase};

impl<S: Simd> State<S> {
    /// Moves each uncovered walker a step at a time, for as long as the next cell of its route is empty and uncovered.
    #[simd]
    pub(super) fn walk<O: Observer<S> + ?Sized>(&mut self, plan: &Plan<S>, observer: &mut O) {
        let layout = &plan.layout;
        loop {
            let vacant = self.vacant(plan);
            let mut has_moved = false;
            for from in (self.board.cells(layout.walking) - self.board.covered(layout)).bits() {
                if let Some(&to) = plan.route_from(from).first().filter(|&&to| vacant.contains(to)) {
                    self.board.rearrange(layout, &[(from, to), (to, from)]);
                    self.board.moved -= plan.single(from);
                    observer.event(Event::Moved { from, to, motion: Motion::Walk });
                    has_moved = true;
                }
            }
            if !has_moved {
                return;
            }
            observer.frame(Phase::Walk, plan, self);
        }
    }

    /// The empty, uncovered cells.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn vacant(&self, plan: &Plan<S>) -> CellSet<S> {
        plan.cells - self.board.pieces.present - self.board.covered(&plan.layout)
    }
}
