//! The hazard: an announced removal, once in each window of moves.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use crate::Random;
use crate::match3::{Event, Hazard, Phase, Slot};

/// Draws the move of a window, counted from 1, on which the hazard strikes.
fn move_in_window(hazard: &Hazard, mut random: Random) -> u64 {
    // The sum of twelve uniform numbers is nearly normal, with deviation 1. It needs no `exp`, which differs between
    // platforms.
    let normal = (0..12).map(|_| random.fraction()).sum::<f64>() - 6.0;
    (hazard.mean + hazard.deviation * normal).round().clamp(1.0, hazard.every.into()) as u64
}

impl<S: Simd> State<S> {
    /// Schedules the strike of the first window that has not had one.
    pub(super) fn schedule_strike(&mut self, hazard: &Hazard) {
        let every = u64::from(hazard.every);
        let window = self.strike_after.div_ceil(every);
        self.strike_after = window * every + move_in_window(hazard, self.streams.hazard_move.stream(window));
    }

    /// Marks an uncovered plain piece as the target, unless one is marked already.
    #[simd]
    pub(super) fn ensure_target(&mut self, plan: &Plan<S>) {
        let board = &mut self.board;
        let plain = board.plain(&plan.layout);
        board.pieces.marked &= plain;
        if board.pieces.marked.is_empty()
            && let Some(cell) = plain.pick(&mut self.streams.hazard_target)
        {
            board.pieces.marked = plan.single(cell);
        }
    }

    /// Removes the target, if any piece can be one, and schedules the next strike.
    #[simd]
    pub(super) fn strike<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        hazard: &Hazard,
        observer: &mut O,
    ) {
        self.ensure_target(plan);
        self.schedule_strike(hazard);
        let target = self.board.pieces.marked;
        let Some(cell) = target.top_right() else { return };
        let thing = observer.is_active().then(|| self.board.thing_at(&plan.layout, cell));
        let color = self.board.pieces.colors.at(cell);
        self.board.remove(&plan.layout, Slot::Middle, target);
        self.board.moved -= target;
        if let Some(left) = plan.hazard_leaves {
            let left = self.with_color_chosen(plan, left, cell, color, None);
            self.board.put(&plan.layout, target, left);
        }
        if let Some(thing) = thing {
            let left = self.board.item_at(&plan.layout, Slot::Middle, cell);
            observer.event(Event::Struck { cell, thing, left });
        }
        observer.frame(Phase::Hazard, plan, self);
    }
}
