//! Falling, tick by tick.

use cluefall_core::Cell;
use cluefall_core::match3::{Frame, Phase, Role};

use super::board::Cells;
use super::state::Naive;

impl Naive {
    fn can_move(&self, cell: Cell) -> bool {
        let is_deliverable = self.board.middle(cell).is_some_and(|thing| thing.is(Role::Deliverable));
        self.board.can(cell, |element| element.falls)
            && !(is_deliverable && self.routes.exits.contains(&cell))
    }

    fn falls_now(&self, cell: Cell) -> bool {
        self.routes.falls.get(&cell).is_some_and(|&to| {
            self.routes.feeders[to].iter().find(|&&feeder| self.can_move(feeder)) == Some(&cell)
                && (self.board.is_open(to) || self.falls_now(to))
        })
    }

    fn is_fed(&self, cell: Cell) -> bool {
        self.routes.feeders[cell]
            .iter()
            .any(|&up| self.can_move(up) || self.board.is_open(up) && self.is_fed(up))
    }

    fn slide(&mut self, busy: &Cells) -> bool {
        let mut slides = self.routes.slides.clone();
        slides.retain(|&(from, to)| {
            self.board.is_open(to) && self.can_move(from) && !busy.contains(&from) && !self.is_fed(to)
        });
        let below =
            |&(_, to): &(Cell, Cell)| self.routes.downstream(to).take_while(|&cell| self.board.is_open(cell));
        let left_to_the_fall: Cells = slides.iter().flat_map(below).collect();
        let mut sources = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        if self.slides_reversed {
            sources.reverse();
        }
        let mut slid = false;
        for (dx, dy) in sources {
            for &(from, to) in &slides {
                if to.offset(dx, dy) == Some(from)
                    && !left_to_the_fall.contains(&to)
                    && self.board.is_open(to)
                    && !self.board.is_open(from)
                {
                    self.board.carry(&[(from, to)]);
                    self.count_mechanic(if dy < 0 { "slide" } else { "slide upward" });
                    slid = true;
                }
            }
        }
        self.slides_reversed ^= slid;
        slid
    }

    /// Runs one tick, and returns whether anything moved. With no frame, random pieces stay undecided.
    pub(crate) fn tick(&mut self, frame: Option<&Frame>) -> bool {
        let falls = self.routes.falls.iter().map(|(&from, &to)| (from, to));
        let steps: Vec<_> = falls.filter(|step| self.falls_now(step.0)).collect();
        for &(from, to) in &steps {
            let portal = self.level.portals.contains_key(&from);
            self.count_mechanic_if(portal, "portal");
            self.count_mechanic_if(!portal && to.y <= from.y, "flow");
            self.count_mechanic_if(!portal && from.direction_to(to).is_none(), "fall across a hole");
            self.count_mechanic_if(self.routes.feeders[to].len() > 1, "merge");
            self.count_mechanic_if(self.board.middle(from).unwrap().is_marked, "the mark falls");
            self.count_mechanic_if(self.board.cover(from).is_some(), "a cover falls");
        }
        self.board.carry(&steps);
        let mut busy: Cells = steps.iter().map(|step| step.1).collect();
        busy.extend(self.spawn(frame));
        self.slide(&busy) || !busy.is_empty()
    }

    /// Follows the recorded fall tick by tick, and asserts that nothing can move when it ends.
    pub(crate) fn fall(&mut self) {
        while self.is_next(Phase::Fall) {
            let frame = self.next_frame(Phase::Fall);
            assert!(
                self.tick(Some(&frame)),
                "nothing can move, but {:?} on\n{}",
                frame.events,
                self.board.text()
            );
            self.compare(&frame);
        }
        assert!(!self.tick(None), "the fall stops before\n{}", self.board.text());
    }
}
