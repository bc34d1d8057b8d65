//! Computes the [`BoardFeatures`] that bots compare, for the board as it is or after a move's first wave.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::blasts::Opening;
use super::cell_set::CellSet;
use super::legal::LegalMoves;
use super::matches::Matches;
use super::observer::NoObserver;
use super::plan::Plan;
use super::state::State;
use crate::Random;
use crate::match3::{BoardFeatures, Goal, Move, Role, Slot};

/// The effort counted for each thing that a goal needs and that is not on the board yet.
const UNSEEN_LAYERS: u32 = 5;
/// The effort counted for the risk that a cascade destroys the last of a kind that grows. It is divided by their number.
const EXTINCTION_RISK: u32 = 48;

impl<S: Simd> State<S> {
    /// Plays a move's first wave on `after`, and fills in the features. Returns false, and does nothing, if the move
    /// is illegal.
    #[simd]
    pub(super) fn features_after(
        &self,
        plan: &Plan<S>,
        player_move: Move,
        after: &mut Self,
        features: &mut BoardFeatures,
    ) -> bool {
        if !self.legal.contains(player_move) {
            return false;
        }
        after.copy_from(self);
        // Use fixed streams, so that a bot cannot learn what chance holds in the real game.
        after.streams.flights = Random::new(0);
        after.streams.effects = Random::new(0);
        after.begin_turn(plan, player_move);
        if plan.has_own_timers {
            after.count_down(plan);
        }
        after.wave(plan, &Matches::find(plan, &after.board), Opening::Move(player_move), &mut NoObserver);
        after.fill_features(plan, true, features);
        true
    }

    pub(super) fn features(&self, plan: &Plan<S>, features: &mut BoardFeatures) {
        self.fill_features(plan, false, features);
    }

    /// Fills in the features. `is_mid_turn` says that the timers have yet to run out.
    #[simd]
    fn fill_features(&self, plan: &Plan<S>, is_mid_turn: bool, features: &mut BoardFeatures) {
        let layout = &plan.layout;
        let board = &self.board;
        features.efforts.clear();
        for goal in 0..plan.goals.len() {
            features.efforts.push(self.effort(plan, goal, is_mid_turn));
        }
        features.pieces = self.totals.pieces;
        features.layers = self.totals.layers;
        features.falling =
            plan.gravity.falling(board.pieces.present - board.cells(layout.held), self.vacant(plan)).len();
        features.specials.clear();
        let mut specials = plan.none();
        for kind in super::layout::each_kind(layout.with_role(Role::Special)) {
            specials |= board.planes[usize::from(kind)];
            features.specials.push(board.planes[usize::from(kind)].len());
        }
        let swaps = LegalMoves::swappable(plan, board);
        features.combinations =
            (specials & ((swaps.right & specials.left()) | (swaps.down & specials.up()))).len();
    }

    #[inline(always)]
    fn vacant(&self, plan: &Plan<S>) -> CellSet<S> {
        plan.cells - self.board.pieces.present - self.board.covered(&plan.layout)
    }

    /// Estimates how many well-placed hits a goal still needs.
    #[inline(always)]
    fn effort(&self, plan: &Plan<S>, index: usize, is_mid_turn: bool) -> u32 {
        let layout = &plan.layout;
        let board = &self.board;
        let goal = &plan.goals[index];
        let remaining = self.remaining(plan, index);
        if remaining == 0 {
            return 0;
        }
        let things = board.selected(layout, goal.things);
        match goal.goal {
            Goal::Collect(..) | Goal::Cover(_) => remaining,
            Goal::Score(_) => remaining.div_ceil(plan.level.rules.score.piece.max(1)),
            Goal::Fire(..) => remaining.saturating_mul(2) - things.len().min(remaining),
            Goal::Treasures => {
                self.hits_to_remove(plan, Slot::Under, board.buried & board.occupied(layout, Slot::Under))
            }
            Goal::Clear(_) => self.hits_to_remove(plan, goal.things.slot, things),
            Goal::Break(..) => {
                let count = board.count(layout, goal.things);
                let grows = |timer: &super::behavior::Timer| {
                    timer.is_shared && timer.things.kinds & goal.things.kinds != 0
                };
                match plan.behavior.timers.iter().position(grows) {
                    Some(timer) if count < remaining => {
                        growth_effort(count, remaining, is_mid_turn && self.reset_timers >> timer & 1 == 0)
                    }
                    Some(_) => remaining.saturating_mul(2),
                    // Count each thing once more, or breaking it would look no better than removing one layer.
                    None => remaining
                        .saturating_add(self.hits_to_remove(plan, goal.things.slot, things))
                        .saturating_add(unseen_effort(count, remaining, UNSEEN_LAYERS)),
                }
            }
            Goal::Deliver(..) => {
                let way = plan.gravity.downstream(things, plan.cells);
                let mut steps = self.layers_over(plan, Slot::Under, way & board.cells(layout.held));
                for cell in things.bits() {
                    steps += u32::from(plan.steps_to_exit[cell]);
                }
                let steps = steps.saturating_sub((way & self.vacant(plan)).len());
                let height = plan.level.tiles.height().into();
                remaining.saturating_add(steps).saturating_add(unseen_effort(things.len(), remaining, height))
            }
        }
    }

    /// The layers of the things at `cells`, and of what shields them.
    #[inline(always)]
    fn hits_to_remove(&self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>) -> u32 {
        let layout = &plan.layout;
        self.board.layers(layout, slot, self.board.corners(layout, slot, cells))
            + self.layers_over(plan, slot, cells)
    }

    /// The layers of the covers and blockers over a slot at these cells.
    #[inline(always)]
    fn layers_over(&self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>) -> u32 {
        let layout = &plan.layout;
        let board = &self.board;
        let mut layers = 0;
        if slot != Slot::Over && layout.slot(Slot::Over).kinds != 0 {
            layers += board.layers(layout, Slot::Over, cells & board.covered(layout));
        }
        if slot == Slot::Under && layout.with_role(Role::Obstacle) != 0 {
            layers +=
                board.layers(layout, Slot::Middle, cells & board.cells(layout.with_role(Role::Obstacle)));
        }
        layers
    }
}

/// The effort for the things that a goal needs beyond the `count` that are on the board.
#[inline(always)]
fn unseen_effort(count: u32, needed: u32, each: u32) -> u32 {
    needed.saturating_sub(count).saturating_mul(each)
}

/// The effort for a goal that needs more of a kind that grows than the `count` on the board. The rest must grow from those,
/// one in each turn that hits none.
#[inline(always)]
fn growth_effort(count: u32, needed: u32, grows: bool) -> u32 {
    let count = count + u32::from(grows && count > 0);
    let risk = if count < needed { EXTINCTION_RISK.checked_div(count) } else { Some(0) };
    let steps = needed.saturating_add(needed - count).saturating_mul(2);
    steps.saturating_add(risk.unwrap_or(2 * EXTINCTION_RISK))
}
