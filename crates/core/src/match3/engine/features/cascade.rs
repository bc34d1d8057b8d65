//! Plays the cascade that a board already holds, and describes the board that it leaves.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::match3::engine::legal::LegalMoves;
use crate::match3::engine::observer::{NoObserver, Observer, shared};
use crate::match3::engine::opening::Opening;
use crate::match3::engine::plan::Plan;
use crate::match3::engine::spawn::SpawnQueues;
use crate::match3::engine::state::State;
use crate::match3::{FeaturesAtRest, Goal};

/// Effects can put pieces back, so a cascade need not end even with no new colours.
const MAX_WAVES: u32 = 12;

/// Makes every new piece a blank one, which matches nothing.
struct BlankSpawns;

impl<S: Simd> Observer<S> for BlankSpawns {
    #[inline(always)]
    fn is_active(&self) -> bool {
        false
    }

    #[inline(always)]
    fn hides_spawns(&self) -> bool {
        true
    }
}

impl<S: Simd> State<S> {
    /// Alternates falls and waves after a move's first wave. `queues` stay as they are.
    #[simd]
    pub(super) fn play_known_cascade(&mut self, plan: &Plan<S>, queues: &mut SpawnQueues) {
        loop {
            self.settle(plan, queues, false, shared(&mut BlankSpawns));
            let matches = self.matches(plan, Opening::Nothing);
            if !self.needs_wave(plan, &matches) || self.waves >= MAX_WAVES || self.has_too_many_actions() {
                return;
            }
            self.wave(plan, &matches, Opening::Nothing, shared(&mut NoObserver));
        }
    }

    #[simd]
    pub(super) fn features_at_rest(&self, plan: &Plan<S>) -> FeaturesAtRest {
        let mut targets = plan.none();
        for (index, goal) in plan.goals.iter().enumerate() {
            if !matches!(goal.goal, Goal::Collect(..)) && self.remaining(plan, index) > 0 {
                targets |= self.goal_targets(plan, goal, true);
            }
        }
        let near = targets | targets.neighbors();
        let legal = LegalMoves::find(plan, &self.board);
        let other_moves = legal.taps | legal.grouped;
        FeaturesAtRest {
            moves: legal.right.len() + legal.down.len() + other_moves.len(),
            goal_moves: (legal.right & near).len() + (legal.down & near).len() + (other_moves & near).len(),
        }
    }
}
