//! Hooks through which the engine reports what it does. A batch passes [`NoObserver`], which compiles to nothing.

use fearless_simd::Simd;

use super::cell_set::CellSet;
use super::damage::Damage;
use super::opening::Opening;
use super::plan::Plan;
use super::spawn::SpawnQueues;
use super::state::State;
use super::zones::Source;
use crate::Cell;
use crate::match3::{BlastKind, Draws, Effect, Event, Motion, Name, Phase, Slot};

/// Receives the steps of a turn as the engine plays it.
#[expect(unused_variables, reason = "every hook does nothing by default")]
pub(super) trait Observer<S: Simd> {
    /// Whether the hooks do anything. If not, the engine skips the work that only they need.
    #[inline(always)]
    fn is_active(&self) -> bool {
        true
    }

    /// Whether new pieces are blank, as they are to a bot that looks ahead.
    #[inline(always)]
    fn hides_spawns(&self) -> bool {
        false
    }

    #[inline(always)]
    fn event(&mut self, event: Event) {}

    #[inline(always)]
    fn swapped(&mut self, a: Cell, b: Cell) {
        self.event(Event::Moved { from: a, to: b, motion: Motion::Swap });
        self.event(Event::Moved { from: b, to: a, motion: Motion::Swap });
    }

    #[inline(always)]
    fn booster_used(&mut self, name: Name) {}

    /// Called when the things at `sources` move by an offset.
    #[inline(always)]
    fn moved(&mut self, sources: CellSet<S>, dx: i32, dy: i32, motion: Motion) {}

    #[inline(always)]
    fn queues_changed(&mut self, plan: &Plan<S>, state: &State<S>, queues: &SpawnQueues) {}

    /// Called at the end of a step. The events since the previous call belong to that step.
    #[inline(always)]
    fn frame(&mut self, phase: Phase, plan: &Plan<S>, state: &State<S>) {}

    /// Called before a wave changes anything.
    #[inline(always)]
    fn wave_began(&mut self, plan: &Plan<S>, state: &State<S>, opening: Opening) {}

    /// Called with the cells that the move itself hits.
    #[inline(always)]
    fn played(&mut self, cells: CellSet<S>) {}

    #[inline(always)]
    fn blast(
        &mut self,
        plan: &Plan<S>,
        source: &Source<S>,
        kind: BlastKind,
        cells: CellSet<S>,
        splashes: bool,
    ) {
    }

    /// What decides the results of chance, if the seed does not.
    #[inline(always)]
    fn draws(&mut self) -> Option<&mut Draws> {
        None
    }

    /// Called when all of a wave's hits are known.
    #[inline(always)]
    fn wave_decided(&mut self, plan: &Plan<S>, state: &State<S>) {}

    /// Called once the damage is done and the rewards are placed.
    #[inline(always)]
    fn wave_ended(&mut self, plan: &Plan<S>, state: &State<S>, damage: &Damage<S>) {}

    /// Called before things have effects outside a wave.
    #[inline(always)]
    fn things_act(&mut self, state: &State<S>) {}

    /// Called before timers change, and before a series of later effects.
    #[inline(always)]
    fn before_change(&mut self, state: &State<S>) {}

    #[inline(always)]
    fn timers_changed(&mut self, plan: &Plan<S>, state: &State<S>) {}

    /// `applied_to` has the slot and the cells that the effect may have changed.
    #[inline(always)]
    fn effect_applied(
        &mut self,
        plan: &Plan<S>,
        state: &State<S>,
        source: &Source<S>,
        fired_at: Cell,
        effect: &Effect,
        applied_to: (Slot, CellSet<S>),
    ) {
    }
}

/// The observer that ignores everything.
pub(super) struct NoObserver;

impl<S: Simd> Observer<S> for NoObserver {
    #[inline(always)]
    fn is_active(&self) -> bool {
        false
    }
}

/// The observer to hand to the engine. WebAssembly must be small, so there all observers share one copy of the engine.
#[cfg(target_arch = "wasm32")]
pub(super) fn shared<'a, S: Simd>(
    observer: &'a mut (impl Observer<S> + 'a),
) -> &'a mut (dyn Observer<S> + 'a) {
    observer
}

/// Elsewhere each observer has its own copy, which is faster.
#[cfg(not(target_arch = "wasm32"))]
#[inline(always)]
pub(super) const fn shared<O>(observer: &mut O) -> &mut O {
    observer
}
