//! Walkers and their routes.

use cluefall_core::Cell;
use cluefall_core::match3::{Phase, Slot};

use super::state::Naive;

impl Naive {
    pub(crate) fn next_on_route(&self, cell: Cell) -> Option<Cell> {
        let mut steps = self.level.routes.iter().flat_map(|route| route.windows(2));
        steps.find(|step| step[0] == cell).map(|step| step[1])
    }

    pub(crate) fn is_home(&self, cell: Cell) -> bool {
        self.level.routes.iter().any(|route| route.last() == Some(&cell))
    }

    pub(crate) fn walk(&mut self) {
        loop {
            let board = &self.board;
            let walkers = board.select(|cell| board.uncovered(cell).is_some_and(|it| it.element.walks));
            let steps = walkers.into_iter().filter_map(|from| Some((from, self.next_on_route(from)?)));
            let steps: Vec<_> = steps.filter(|step| board.is_open(step.1)).collect();
            if steps.is_empty() {
                return;
            }
            self.count_mechanic(if steps.len() > 1 { "walkers step together" } else { "walk" });
            self.board.carry(&steps);
            steps
                .iter()
                .for_each(|step| self.board.change((step.1, Slot::Middle), |it| it.has_moved = false));
            let frame = self.next_frame(Phase::Walk);
            self.compare(&frame);
        }
    }
}
