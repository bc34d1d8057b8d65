//! Plays the cascade that a board already holds, and describes the board that it leaves.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::Direction;
use crate::match3::engine::legal::LegalMoves;
use crate::match3::engine::observer::{NoObserver, Observer, shared};
use crate::match3::engine::opening::Opening;
use crate::match3::engine::plan::Plan;
use crate::match3::engine::spawn::SpawnQueues;
use crate::match3::engine::state::State;
use crate::match3::engine::zones::around;
use crate::match3::{Goal, Role, Slot, FeaturesAtRest};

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
        let layout = &plan.layout;
        let board = &self.board;
        let mut targets = plan.none();
        for (index, goal) in plan.goals.iter().enumerate() {
            if !matches!(goal.goal, Goal::Collect(..)) && self.remaining(plan, index) > 0 {
                targets |= self.goal_targets(plan, goal, true);
            }
        }
        let near = targets | targets.neighbors();
        let legal = LegalMoves::find(plan, board);
        let other_moves = legal.taps | legal.grouped;
        let mut aimed_at = plan.none();
        for reaction in &plan.behavior.reactions {
            let specials = board.cells(layout.with_role(Role::Special) & 1 << reaction.kind);
            for &zone in reaction.zones.iter().flatten().filter(|_| specials.any()) {
                aimed_at |= around(plan, specials, zone);
            }
        }
        // A cell with one side on an edge is in `once`, and one with more is in `twice` too.
        let mut once = plan.none();
        let mut twice = plan.none();
        for direction in Direction::ALL {
            let (dx, dy) = direction.offset();
            let on_edge = targets - plan.cells.shifted(dx, dy);
            twice |= once & on_edge;
            once |= on_edge;
        }
        let mut edge_layers = 0;
        for cells in [once, twice] {
            edge_layers += self.hits_to_remove(plan, Slot::Under, cells);
        }
        FeaturesAtRest {
            moves: legal.right.len() + legal.down.len() + other_moves.len(),
            goal_moves: (legal.right & near).len() + (legal.down & near).len() + (other_moves & near).len(),
            edge_layers,
            aimed_at: (aimed_at & targets).len(),
            free_pieces: (board.pieces.present - board.cells(layout.held)).len(),
        }
    }
}
