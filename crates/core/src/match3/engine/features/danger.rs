//! Estimates how near a board's threats are to doing their harm.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::Cell;
use crate::match3::engine::estimates::threats::{Threat, Way};
use crate::match3::engine::plan::Plan;
use crate::match3::engine::state::State;
use crate::match3::{BoardFeatures, Slot};

/// The moves that a thing takes for one step if it only falls.
const MOVES_PER_FALL: u32 = 2;
/// What each layer after its first adds to the danger of a thing that loses the level.
const PER_LAYER: f32 = 0.5;
/// The danger of a thing that loses the level in this turn. Only a lucky cascade can still remove it.
const TOO_LATE: f32 = 4.0;

impl<S: Simd> State<S> {
    /// Adds the threats and the danger to the features. `is_mid_turn` says that the timers have yet to run out.
    #[simd]
    pub(super) fn add_danger(&self, plan: &Plan<S>, is_mid_turn: bool, features: &mut BoardFeatures) {
        let layout = &plan.layout;
        for threat in &plan.estimates.threats {
            let slot = threat.things.slot;
            let mut cells = self.board.cells(threat.things.kinds);
            if slot != Slot::Over {
                cells -= self.board.whole_things(layout, slot, cells & self.board.cells(layout.hiding));
            }
            for cell in self.board.corners(layout, slot, cells).bits() {
                let spare = self.board.number_at(layout.slot(slot).spare, cell);
                if threat.timer.is_none() && threat.way.is_none() {
                    // Each layer that it loses brings it nearer to being removed by a cascade.
                    features.danger += urgency(u32::from(spare) + 2);
                    continue;
                }
                let moves = self.moves_until_harm(plan, threat, cell, is_mid_turn);
                features.threats += 1;
                if threat.is_fatal() {
                    features.danger += urgency(moves) * (1.0 + PER_LAYER * f32::from(spare));
                    features.is_lost |= moves == 0;
                } else {
                    features.danger += urgency(moves + 1) * threat.harm;
                }
            }
        }
    }

    /// The moves that the player has left in which to remove the threat at a cell.
    #[inline(always)]
    fn moves_until_harm(&self, plan: &Plan<S>, threat: &Threat, cell: Cell, is_mid_turn: bool) -> u32 {
        let steps = threat.way.as_ref().map(|way| (way, u32::from(way.steps[self.landing(plan, way, cell)])));
        let Some(index) = threat.timer else { return steps.map_or(0, |(_, steps)| steps * MOVES_PER_FALL) };
        let timer = &plan.behavior.timers[index];
        let every = u32::from(timer.every);
        let moves = if is_mid_turn && self.reset_timers >> index & 1 == 1 {
            every
        } else if timer.is_shared {
            every - self.counters[plan.counters.timers + index] - u32::from(is_mid_turn)
        } else {
            self.board.number_at(plan.layout.slot(threat.things.slot).timer, cell).into()
        };
        match steps {
            Some((way, steps)) if way.is_timed => moves + steps.saturating_sub(1) * every,
            Some((_, steps)) => moves.max(steps * MOVES_PER_FALL),
            None => moves,
        }
    }

    /// About where the thing at a cell will be once the gaps below it have closed.
    #[inline(always)]
    fn landing(&self, plan: &Plan<S>, way: &Way, mut cell: Cell) -> Cell {
        let loose = plan.cells - self.board.cells(plan.layout.held);
        let gaps = plan.gravity(&self.board).downstream(plan.single(cell) & loose, loose) & self.vacant(plan);
        for _ in 0..gaps.len() {
            cell = way.below[cell].unwrap_or(cell);
        }
        cell
    }
}

/// How much it matters to deal with a threat now, with this many moves left: 1 with one move.
#[inline(always)]
fn urgency(moves: u32) -> f32 {
    let moves = moves as f32;
    if moves == 0.0 { TOO_LATE } else { (moves + 1.0) / (2.0 * moves * moves) }
}
