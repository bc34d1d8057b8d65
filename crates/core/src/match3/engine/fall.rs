//! Falling, spawning and sliding, a tick at a time.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::cell_set::CellSet;
use super::gravity::Step;
use super::observer::Observer;
use super::plan::Plan;
use super::state::State;
use super::supply::Supply;
use crate::match3::{Event, Motion, Phase};

impl<S: Simd> State<S> {
    /// Ticks until nothing can move.
    #[simd]
    pub(super) fn settle<O: Observer<S>>(
        &mut self,
        plan: &Plan<S>,
        supply: &mut Supply,
        dealing: bool,
        observer: &mut O,
    ) {
        let room = plan.cells - self.board.fixed();
        while (room - self.board.pieces.present).any() {
            let loose = self.unstuck(plan);
            let falling = plan.gravity.falling(loose, room - self.board.pieces.present);
            self.fall(plan, falling, observer);

            let spawning = (plan.gravity.spawners & room) - self.board.pieces.present;
            supply.fill(plan, self, spawning, dealing);
            self.board.moved |= spawning;
            if O::LISTENS {
                for cell in spawning.to_vec() {
                    observer.event(Event::Spawned { cell, thing: self.board.thing_at(cell) });
                }
            }

            let slid = plan.has_slides && self.slide(plan, loose - falling, room, observer);
            if (falling | spawning).is_empty() && !slid {
                break;
            }
            observer.queues_changed(plan, self, supply);
            observer.frame(Phase::Fall, plan, self);
        }
    }

    /// What may fall or slide: an ingredient stops in an exit.
    #[inline(always)]
    fn unstuck(&self, plan: &Plan<S>) -> CellSet<S> {
        self.board.loose() - (self.board.pieces.ingredients() & plan.gravity.exits)
    }

    #[inline(always)]
    fn fall<O: Observer<S>>(&mut self, plan: &Plan<S>, falling: CellSet<S>, observer: &mut O) {
        let (board, gravity) = (&mut self.board, &plan.gravity);
        if O::LISTENS {
            for step in &gravity.falls {
                observer.moved((falling & step.sources) - gravity.portals, step.dx, step.dy, Motion::Fall);
                observer.moved(falling & step.sources & gravity.portals, step.dx, step.dy, Motion::Portal);
            }
        }
        if let Some(upright) = &gravity.upright
            && (falling.down() & upright.bridges).is_empty()
        {
            board.pieces.carry(falling, 0, 1);
            board.moved = (board.moved - falling) | falling.down();
            return;
        }
        let before = board.pieces;
        board.pieces.remove(falling);
        board.moved -= falling;
        for step in &gravity.falls {
            if (falling & step.sources).any() {
                board.pieces.receive(before, falling & step.sources, step.dx, step.dy);
                board.moved |= step.from(falling);
            }
        }
    }

    /// Slides things that could not fall into cells that no fall will reach, and says whether any did.
    #[inline(always)]
    fn slide<O: Observer<S>>(
        &mut self,
        plan: &Plan<S>,
        mut resting: CellSet<S>,
        room: CellSet<S>,
        observer: &mut O,
    ) -> bool {
        let gravity = &plan.gravity;
        let empty = room - self.board.pieces.present;
        let mut wanted = plan.none();
        match &gravity.upright {
            Some(upright) => {
                wanted =
                    ((resting & upright.slide_right).right() | (resting & upright.slide_left).left()).down()
            }
            None => {
                for step in &gravity.slides {
                    wanted |= step.from(resting);
                }
            }
        }
        wanted = (wanted & empty) - gravity.downstream(self.unstuck(plan), empty);
        if wanted.is_empty() {
            return false;
        }
        // What slides into the top of a shaft will fall through the rest of it.
        wanted -= gravity.downstream(wanted, empty);

        let reversed = self.slides_reversed;
        self.slides_reversed = !reversed;
        if let Some(upright) = &gravity.upright {
            let right = Step { sources: upright.slide_right, dx: 1, dy: 1 };
            let left = Step { sources: upright.slide_left, dx: -1, dy: 1 };
            if reversed {
                self.slide_along(&left, &mut resting, &mut wanted, observer);
                self.slide_along(&right, &mut resting, &mut wanted, observer);
            } else {
                self.slide_along(&right, &mut resting, &mut wanted, observer);
                self.slide_along(&left, &mut resting, &mut wanted, observer);
            }
        } else {
            let count = gravity.slides.len();
            for index in 0..count {
                let step = &gravity.slides[if reversed { count - 1 - index } else { index }];
                self.slide_along(step, &mut resting, &mut wanted, observer);
            }
        }
        true
    }

    #[inline(always)]
    fn slide_along<O: Observer<S>>(
        &mut self,
        step: &Step<S>,
        resting: &mut CellSet<S>,
        wanted: &mut CellSet<S>,
        observer: &mut O,
    ) {
        let sliding = *resting & step.to(*wanted);
        let arrived = step.from(sliding);
        self.board.pieces.carry(sliding, step.dx, step.dy);
        self.board.moved = (self.board.moved - sliding) | arrived;
        *resting -= sliding;
        *wanted -= arrived;
        observer.moved(sliding, step.dx, step.dy, Motion::Slide);
    }
}
