//! The observer that follows each thing through a fall, and keeps no frames.

use std::collections::BTreeMap;

use fearless_simd::Simd;

use super::cell_set::CellSet;
use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use crate::match3::{Event, Fall, Motion, Origin, Phase, Slot};
use crate::{Cell, Grid};

/// Records where each thing came from during a fall.
pub(super) struct FallTracer {
    pub(super) fall: Fall,
    /// The things that left their cells in this tick: each one's destination and origin.
    arriving: Vec<(Cell, Option<Origin>)>,
    spawned: BTreeMap<Cell, u32>,
}

impl FallTracer {
    pub(super) fn new<S: Simd>(plan: &Plan<S>, state: &State<S>) -> Self {
        let tiles = &plan.level.tiles;
        let fixed = plan.layout.held & plan.layout.unswappable & plan.layout.slot(Slot::Middle).kinds;
        let present = state.board.pieces.present - state.board.cells(fixed);
        let origins = Grid::from_fn(tiles.width(), tiles.height(), |cell| {
            present.contains(cell).then_some(Origin::Cell(cell))
        });
        Self { fall: Fall { origins, slid: Vec::new() }, arriving: Vec::new(), spawned: BTreeMap::new() }
    }
}

impl<S: Simd> Observer<S> for FallTracer {
    fn event(&mut self, event: Event) {
        if let Event::Spawned { cell, .. } = event {
            let count = self.spawned.entry(cell).or_default();
            self.arriving.push((cell, Some(Origin::Queue(cell, *count))));
            *count += 1;
        }
    }

    fn moved(&mut self, sources: CellSet<S>, dx: i32, dy: i32, motion: Motion) {
        for (from, to) in sources.bits().filter_map(|from| Some((from, from.offset(dx, dy)?))) {
            self.arriving.push((to, self.fall.origins[from].take()));
            if motion == Motion::Slide {
                self.fall.slid.extend([from, to]);
            }
        }
    }

    fn frame(&mut self, _: Phase, _: &Plan<S>, _: &State<S>) {
        for (cell, origin) in self.arriving.drain(..) {
            self.fall.origins[cell] = origin;
        }
    }
}
