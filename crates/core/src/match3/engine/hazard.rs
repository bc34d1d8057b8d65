//! The hazard: an announced removal, once in each window of moves.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use crate::Random;
use crate::match3::{Event, Hazard, Phase};

/// The move, from 1, of a window on which the hazard strikes.
fn move_in_window(hazard: &Hazard, mut random: Random) -> u64 {
    // Twelve uniform numbers add up to a normal one of deviation 1, with no `exp` to differ by platform.
    let normal = (0..12).map(|_| random.fraction()).sum::<f64>() - 6.0;
    (hazard.mean + hazard.deviation * normal).round().clamp(1.0, hazard.every.into()) as u64
}

impl<S: Simd> State<S> {
    /// Announces the strike of the first window that has not had one.
    pub(super) fn schedule_strike(&mut self, hazard: &Hazard) {
        let every = u64::from(hazard.every);
        let window = self.strike_after.div_ceil(every);
        self.strike_after = window * every + move_in_window(hazard, self.dice.hazard_move.stream(window));
    }

    /// Marks an unlocked plain piece, unless the mark is still on one.
    #[simd]
    pub(super) fn keep_target(&mut self, plan: &Plan<S>) {
        let board = &mut self.board;
        if board.pieces.marked.is_empty()
            && let Some(cell) = (board.pieces.plain() - board.locked()).pick(&mut self.dice.hazard_target)
        {
            board.pieces.marked = plan.single(cell);
        }
    }

    /// Removes the target, if the board has a piece to be one, and announces the next strike.
    #[simd]
    pub(super) fn strike<O: Observer<S>>(&mut self, plan: &Plan<S>, hazard: &Hazard, observer: &mut O) {
        self.keep_target(plan);
        self.schedule_strike(hazard);
        let target = self.board.pieces.marked;
        let Some(cell) = target.top_right() else { return };
        observer.event(Event::Struck { cell, thing: self.board.thing_at(cell) });
        self.board.pieces.remove(target);
        self.board.moved -= target;
        if let Some(blocker) = hazard.leaves {
            self.board.put(target, blocker);
        }
        observer.frame(Phase::Hazard, plan, self);
    }
}
