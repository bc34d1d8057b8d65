//! How the engine tells a recorder what it does. A batch passes [`Silent`], which compiles to nothing.

use fearless_simd::Simd;

use super::cell_set::CellSet;
use super::matches::Matches;
use super::plan::Plan;
use super::state::State;
use super::supply::Supply;
use crate::Cell;
use crate::match3::{BlastKind, Event, Motion, Phase};

#[expect(unused_variables, reason = "every hook does nothing by default")]
pub(super) trait Observer<S: Simd> {
    /// Whether anything listens. The engine skips what only a listener needs.
    const LISTENS: bool;

    #[inline(always)]
    fn event(&mut self, event: Event) {}

    /// The things at `sources` move by an offset.
    #[inline(always)]
    fn moved(&mut self, sources: CellSet<S>, dx: i32, dy: i32, motion: Motion) {}

    #[inline(always)]
    fn queues_changed(&mut self, plan: &Plan<S>, state: &State<S>, supply: &Supply) {}

    /// A step is over, and the events since the last belong to it.
    #[inline(always)]
    fn frame(&mut self, phase: Phase, plan: &Plan<S>, state: &State<S>) {}

    #[inline(always)]
    fn wave_began(&mut self, plan: &Plan<S>, state: &State<S>, matches: &Matches<S>) {}

    #[inline(always)]
    fn blast(&mut self, kind: BlastKind, origin: Cell, cells: CellSet<S>) {}

    /// The cell that a flyer goes to, when the dice have chosen `target`.
    #[inline(always)]
    fn aim(&mut self, target: Option<Cell>) -> Option<Cell> {
        target
    }

    /// All hits are known, and no damage is done yet. `played` has the cells that the move itself hit.
    #[inline(always)]
    fn wave_decided(&mut self, plan: &Plan<S>, state: &State<S>, played: CellSet<S>) {}

    /// `struck` has the cells that were hit or splashed.
    #[inline(always)]
    fn wave_ended(&mut self, plan: &Plan<S>, state: &State<S>, struck: CellSet<S>) {}
}

pub(super) struct Silent;

impl<S: Simd> Observer<S> for Silent {
    const LISTENS: bool = false;
}
