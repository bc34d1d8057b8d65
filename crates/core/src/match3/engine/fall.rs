//! Falling, spawning and sliding, a tick at a time.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::board::for_each_plane;
use super::cell_set::CellSet;
use super::gravity::{Gravity, Shift};
use super::observer::Observer;
use super::plan::Plan;
use super::spawn::SpawnQueues;
use super::state::State;
use crate::match3::{Event, Motion, Phase, Role, Slot};

impl<S: Simd> State<S> {
    /// Runs ticks of falling, spawning and sliding until nothing can move.
    #[simd]
    pub(super) fn settle<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        queues: &mut SpawnQueues,
        dealing: bool,
        observer: &mut O,
    ) {
        let layout = &plan.layout;
        let gravity = plan.gravity(&self.board);
        let shut = self.board.covered(layout) - self.board.pieces.present;
        let room = plan.cells - shut;
        let mut held = self.board.cells(layout.held);
        while (room - self.board.pieces.present).any() {
            let loose = self.free_to_fall(plan, gravity, held);
            let falling = gravity.falling(loose, room - self.board.pieces.present);
            self.fall(plan, gravity, falling, observer);

            let mut spawners = gravity.spawners;
            if plan.level.rules.refill_under_blockers {
                spawners |= gravity.next_cells(held | shut);
            }
            let spawning = (spawners & room) - self.board.pieces.present;
            let underlays =
                if observer.is_active() { self.board.occupied(layout, Slot::Under) } else { plan.none() };
            match self.waiting.kept_out {
                _ if observer.hides_spawns() => self.board.pieces.present |= spawning,
                Some(color) => queues.fill_without(plan, self, spawning, color),
                None => queues.fill(plan, self, spawning, dealing),
            }
            self.board.moved |= spawning;
            if plan.spawns_held {
                held = self.board.cells(layout.held);
            }
            if observer.is_active() {
                self.report_spawns(plan, spawning, underlays, observer);
            }

            let slid = gravity.has_slides && self.slide(plan, gravity, loose - falling, room, held, observer);
            if (falling | spawning).is_empty() && !slid {
                break;
            }
            observer.queues_changed(plan, self, queues);
            observer.frame(Phase::Fall, plan, self);
        }
    }

    fn report_spawns(
        &self,
        plan: &Plan<S>,
        cells: CellSet<S>,
        old_underlays: CellSet<S>,
        observer: &mut (impl Observer<S> + ?Sized),
    ) {
        for cell in cells.to_vec() {
            observer.event(Event::Spawned { cell, thing: self.board.thing_at(&plan.layout, cell) });
            for slot in [Slot::Over, Slot::Under] {
                let is_new = slot == Slot::Over || !old_underlays.contains(cell);
                if let Some(item) = self.board.item_at(&plan.layout, slot, cell).filter(|_| is_new) {
                    observer.event(Event::Layered { cell, slot, item });
                }
            }
        }
    }

    /// Returns the things that may fall or slide. A deliverable in an exit stays there.
    #[inline(always)]
    fn free_to_fall(&self, plan: &Plan<S>, gravity: &Gravity<S>, held: CellSet<S>) -> CellSet<S> {
        let deliverables = self.board.cells(plan.layout.with_role(Role::Deliverable));
        self.board.pieces.present - held - (deliverables & gravity.exits)
    }

    #[inline(always)]
    fn fall<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        gravity: &Gravity<S>,
        falling: CellSet<S>,
        observer: &mut O,
    ) {
        let board = &mut self.board;
        if observer.is_active() {
            for shift in &gravity.falls {
                observer.moved((falling & shift.sources) - gravity.portals, shift.dx, shift.dy, Motion::Fall);
                observer.moved(falling & shift.sources & gravity.portals, shift.dx, shift.dy, Motion::Portal);
            }
        }
        let Some(straight_down) = &gravity.straight_down else {
            return self.fall_any_way(plan, gravity, falling);
        };
        // Holes are empty, so a thing can cross one a row at a time.
        let mut moving = falling;
        loop {
            board.shift_by(&plan.layout, moving, 0, 1);
            board.moved = (board.moved - moving) | moving.down();
            moving = moving.down() & straight_down.bridges;
            if moving.is_empty() {
                return;
            }
        }
    }

    #[simd]
    #[inline(never)]
    fn fall_any_way(&mut self, plan: &Plan<S>, gravity: &Gravity<S>, falling: CellSet<S>) {
        let board = &mut self.board;
        board.moved = (board.moved - falling) | gravity.next_cells(falling);
        for_each_plane!(plane in board, plan.layout.mobile.range() => {
            let leaving = *plane & falling;
            if leaving.any() {
                *plane = (*plane - falling) | gravity.next_cells(leaving);
            }
        });
    }

    /// Slides things that could not fall into cells that no fall will reach. Returns whether any slid.
    #[inline(always)]
    fn slide<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        gravity: &Gravity<S>,
        resting: CellSet<S>,
        room: CellSet<S>,
        held: CellSet<S>,
        observer: &mut O,
    ) -> bool {
        let empty = room - self.board.pieces.present;
        let mut wanted = plan.none();
        match &gravity.straight_down {
            Some(straight_down) => {
                wanted = ((resting & straight_down.slide_right).right()
                    | (resting & straight_down.slide_left).left())
                .down()
            }
            None => {
                for shift in &gravity.slides {
                    wanted |= shift.destinations_of(resting);
                }
            }
        }
        wanted = (wanted & empty) - gravity.downstream(self.free_to_fall(plan, gravity, held), empty);
        if wanted.is_empty() {
            return false;
        }
        // A thing that slides into the top of an empty stretch falls through the rest, so only the top is a target.
        wanted -= gravity.downstream(wanted, empty);
        self.slide_into(plan, gravity, resting, wanted, observer);
        true
    }

    #[simd]
    #[inline(never)]
    fn slide_into<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        gravity: &Gravity<S>,
        mut resting: CellSet<S>,
        mut wanted: CellSet<S>,
        observer: &mut O,
    ) {
        let reversed = self.slides_reversed;
        self.slides_reversed = !reversed;
        if let Some(straight_down) = &gravity.straight_down {
            let right = Shift { sources: straight_down.slide_right, dx: 1, dy: 1 };
            let left = Shift { sources: straight_down.slide_left, dx: -1, dy: 1 };
            if reversed {
                self.slide_along(plan, &left, &mut resting, &mut wanted, observer);
                self.slide_along(plan, &right, &mut resting, &mut wanted, observer);
            } else {
                self.slide_along(plan, &right, &mut resting, &mut wanted, observer);
                self.slide_along(plan, &left, &mut resting, &mut wanted, observer);
            }
        } else {
            let count = gravity.slides.len();
            for index in 0..count {
                let shift = &gravity.slides[if reversed { count - 1 - index } else { index }];
                self.slide_along(plan, shift, &mut resting, &mut wanted, observer);
            }
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn slide_along<O: Observer<S> + ?Sized>(
        &mut self,
        plan: &Plan<S>,
        shift: &Shift<S>,
        resting: &mut CellSet<S>,
        wanted: &mut CellSet<S>,
        observer: &mut O,
    ) {
        let sliding = *resting & shift.sources_of(*wanted);
        let arrived = shift.destinations_of(sliding);
        self.board.shift_by(&plan.layout, sliding, shift.dx, shift.dy);
        self.board.moved = (self.board.moved - sliding) | arrived;
        *resting -= sliding;
        *wanted -= arrived;
        observer.moved(sliding, shift.dx, shift.dy, Motion::Slide);
    }
}
