//! Estimates how many well-placed hits each goal still needs.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::match3::engine::cell_set::CellSet;
use crate::match3::engine::estimates::sources::{Growth, Sources};
use crate::match3::engine::layout::Selection;
use crate::match3::engine::plan::Plan;
use crate::match3::engine::state::State;
use crate::match3::{Goal, Role, Slot};

/// The effort for the risk that a cascade destroys the last of the things that grow. It is divided by their layers.
const EXTINCTION_RISK: u32 = 48;
/// The effort of one step of a walker, which only a hit on one particular cell brings.
const HITS_PER_STEP: u32 = 3;

impl<S: Simd> State<S> {
    /// The effort of one goal. `is_mid_turn` says that the timers have yet to run out.
    #[inline(always)]
    pub(super) fn effort(&self, plan: &Plan<S>, index: usize, is_mid_turn: bool) -> f32 {
        let layout = &plan.layout;
        let board = &self.board;
        let goal = &plan.goals[index];
        let sources = &plan.estimates.sources[index];
        if let Goal::Clear(_) = goal.goal {
            let hits =
                self.hits_to_remove(plan, goal.things.slot, board.selected(layout, goal.things)) as f32;
            return if sources.spillers.is_empty() {
                hits
            } else {
                hits + self.layers_to_spill(plan, sources)
            };
        }
        let remaining = self.remaining(plan, index);
        let (count, effort) = match goal.goal {
            _ if remaining == 0 => return 0.0,
            Goal::Collect(..) | Goal::Cover(_) | Goal::Clear(_) => return remaining as f32,
            Goal::Score(_) => return remaining.div_ceil(plan.level.rules.score.piece.max(1)) as f32,
            Goal::Treasures => {
                let cells = board.buried & board.occupied(layout, Slot::Under);
                return self.hits_to_remove(plan, Slot::Under, cells) as f32;
            }
            Goal::Fire(..) => {
                let count = board.selected(layout, goal.things).len();
                (count, 2.0 * remaining as f32 - count.min(remaining) as f32)
            }
            Goal::Break(..) => {
                let count = board.count(layout, goal.things);
                let hits = self.hits_to_remove(plan, goal.things.slot, board.selected(layout, goal.things));
                if let Some(growth) = &sources.growth {
                    return (hits - count) as f32
                        + self.growth_effort(plan, growth, count, remaining, is_mid_turn);
                }
                // Count each thing once more, or breaking it would look no better than removing one layer.
                let breaks = remaining as f32 * (1.0 + sources.renewed_layers);
                (count, breaks + hits as f32 + remaining.saturating_sub(count) as f32 * sources.to_break)
            }
            Goal::Deliver(..) => {
                let things = board.selected(layout, goal.things);
                let unseen =
                    remaining.saturating_sub(things.len()) as f32 * f32::from(plan.level.tiles.height());
                (things.len(), remaining as f32 + self.steps_to_deliver(plan, things) as f32 + unseen)
            }
        };
        if count >= remaining || sources.suppliers.is_empty() {
            return effort;
        }
        effort + self.effort_to_make(plan, sources, remaining - count)
    }

    #[inline(always)]
    fn steps_to_deliver(&self, plan: &Plan<S>, things: CellSet<S>) -> u32 {
        let gravity = plan.gravity(&self.board);
        let walkers = things & self.board.cells(plan.layout.walking);
        let things = things - walkers;
        let way = gravity.downstream(things, plan.cells);
        let mut steps = self.layers_over(plan, Slot::Under, way & self.board.cells(plan.layout.held));
        for cell in things.bits() {
            steps += u32::from(gravity.steps_to_exit[cell]);
        }
        for cell in walkers.bits() {
            let route = CellSet::of(plan.simd(), plan.route_from(cell).iter().copied());
            steps += HITS_PER_STEP * route.len() + self.layers_over(plan, Slot::Under, route);
        }
        steps.saturating_sub((way & self.vacant(plan)).len())
    }

    /// The effort of making `needed` more of a goal's things by its suppliers.
    #[simd]
    fn effort_to_make(&self, plan: &Plan<S>, sources: &Sources, needed: u32) -> f32 {
        let mut under_way = 0.0;
        let mut shields = 0;
        for supplier in &sources.suppliers {
            let (count, layers) = self.count_and_layers(plan, supplier.things);
            under_way += f32::max(count * supplier.gives - layers * supplier.held_by_layer, 0.0);
            shields += self.layers_over(plan, supplier.things.slot, self.board.cells(supplier.things.kinds));
        }
        // What is under way counts for less the more of it there is, so that finishing is always better than starting.
        let needed = needed as f32;
        sources.to_make * needed * needed / (needed + under_way) + shields as f32
    }

    /// The layers that a goal will have to clear once the things that other goals need removed have left them.
    #[simd]
    fn layers_to_spill(&self, plan: &Plan<S>, sources: &Sources) -> f32 {
        let mut layers = 0.0;
        for spiller in &sources.spillers {
            let count =
                self.board.count(&plan.layout, spiller.things).min(self.remaining(plan, spiller.goal));
            layers += count as f32 * spiller.layers;
        }
        layers
    }

    /// The effort of breaking `needed` things, of which all but the `count` on the board have yet to grow.
    #[inline(always)]
    fn growth_effort(
        &self,
        plan: &Plan<S>,
        growth: &Growth,
        count: u32,
        needed: u32,
        is_mid_turn: bool,
    ) -> f32 {
        if count >= needed {
            return 2.0 * needed as f32;
        }
        let growers = plan.behavior.timers[growth.timer].things;
        let corners = self.board.corners(&plan.layout, growers.slot, self.board.cells(growers.kinds));
        let layers = self.board.layers(&plan.layout, growers.slot, corners);
        let grows = is_mid_turn && layers > 0 && self.reset_timers >> growth.timer & 1 == 0;
        let missing = needed - count - u32::from(grows);
        let is_safe = missing == 0 || self.board.cells(growth.lasting).any();
        let risk = EXTINCTION_RISK.checked_div(layers + u32::from(grows && growth.spreads));
        let risk = if is_safe { 0 } else { risk.unwrap_or(2 * EXTINCTION_RISK) };
        2.0 * (needed as f32 + missing as f32) + risk as f32
    }

    /// How many of some things are on the board, and their layers.
    #[inline(always)]
    pub(super) fn count_and_layers(&self, plan: &Plan<S>, things: Selection) -> (f32, f32) {
        let layout = &plan.layout;
        let corners = self.board.corners(layout, things.slot, self.board.selected(layout, things));
        (corners.len() as f32, self.board.layers(layout, things.slot, corners) as f32)
    }

    /// The layers of the things at `cells`, and of what shields them.
    #[inline(always)]
    fn hits_to_remove(&self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>) -> u32 {
        let layout = &plan.layout;
        self.board.layers(layout, slot, self.board.corners(layout, slot, cells))
            + self.layers_over(plan, slot, cells)
    }

    /// The layers of the covers and blockers over a slot at these cells.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn layers_over(&self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>) -> u32 {
        let layout = &plan.layout;
        let mut layers = 0;
        if slot != Slot::Over && layout.slot(Slot::Over).kinds != 0 {
            layers += self.shielding_layers(plan, Slot::Over, cells & self.board.covered(layout));
        }
        if slot == Slot::Under && layout.with_role(Role::Obstacle) != 0 {
            let blockers = cells & self.board.cells(layout.with_role(Role::Obstacle));
            layers += self.shielding_layers(plan, Slot::Middle, blockers);
        }
        layers
    }

    /// The layers of the things at `cells`. A large thing's last layer counts at each of them, and its others once.
    #[inline(always)]
    fn shielding_layers(&self, plan: &Plan<S>, slot: Slot, cells: CellSet<S>) -> u32 {
        let layout = &plan.layout;
        if layout.slot(slot).large == 0 {
            return self.board.layers(layout, slot, cells);
        }
        let corners = self.board.corners(layout, slot, self.board.whole_things(layout, slot, cells));
        self.board.layers(layout, slot, corners) - corners.len() + cells.len()
    }
}
