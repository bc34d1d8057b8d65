//! What a move would do, as far as a player can tell beforehand.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::matches::Matches;
use super::observer::Silent;
use super::plan::Plan;
use super::state::State;
use crate::Random;
use crate::match3::{Goal, Move, Preview};

impl<S: Simd> State<S> {
    #[simd]
    pub(super) fn preview(&self, plan: &Plan<S>, opening: Move) -> Option<Preview> {
        if !self.legal.contains(opening) {
            return None;
        }
        let mut after = *self;
        // A flyer must not give away where the game's own dice would send it.
        after.dice.flyer = Random::new(0);
        after.open_turn(plan, opening);
        after.wave(plan, &Matches::find(&after.board.pieces, plan.squares), Some(opening), &mut Silent);
        let mut wanted = 0;
        for &goal in &plan.level.goals {
            if matches!(goal, Goal::Collect(..) | Goal::Fire(..) | Goal::Deliver(_)) {
                wanted += self.remaining(plan, goal) - after.remaining(plan, goal);
            }
        }
        Some(Preview {
            pieces: (after.totals.pieces - self.totals.pieces) as u32,
            wanted,
            layers: (after.totals.layers - self.totals.layers) as u32,
        })
    }
}
