//! Depth-first search, with full probing at every step.

use cluefall_core::nonogram::Ink;
use cluefall_core::nonogram::line_solver::LineBits;
use cluefall_core::{Cell, Grid};

use super::belief::Beliefs;
use super::board::{Planes, SolverBoard};
use super::probe::{Halt, Prober};

/// Rounds of belief propagation before the first guess, and before each later one.
const FIRST_EXCHANGES: usize = 9;
const EXCHANGES: usize = 3;

/// How one turn of a search ended.
pub(super) enum SearchOutcome {
    Found(Grid<Ink>),
    /// There is no further solution.
    Exhausted,
    /// The search was stopped, or used up its budget.
    Paused,
}

/// A guess on the search's stack, with what is needed to undo it.
struct Guess<B> {
    cell: Cell,
    ink: u32,
    /// The planes that changed since the guess before, as they were then.
    earlier: Vec<(usize, B)>,
}

/// A depth-first search that can be paused and resumed.
pub(super) struct DepthFirstSearch<B, const INKS: usize> {
    board: SolverBoard<B, INKS>,
    prober: Prober<B>,
    beliefs: Beliefs,
    guesses: Vec<Guess<B>>,
    before_last_guess: Planes<B>,
    /// The cell of the last guess that failed. Trying it first soon leads back to the guess at fault,
    /// however many harmless ones were made elsewhere in between.
    last_conflict: Option<Cell>,
    is_dead_end: bool,
}

impl<B: LineBits, const INKS: usize> DepthFirstSearch<B, INKS> {
    pub(super) fn new(board: SolverBoard<B, INKS>, prober: Prober<B>) -> Self {
        let beliefs = Beliefs::new(&board);
        let before_last_guess = board.planes.clone();
        Self {
            board,
            prober,
            beliefs,
            guesses: Vec::new(),
            before_last_guess,
            last_conflict: None,
            is_dead_end: false,
        }
    }

    /// Searches for the next solution, for about `budget` line solves.
    pub(super) fn next(&mut self, budget: u64, stop: &dyn Fn() -> bool) -> SearchOutcome {
        let until = self.board.work.saturating_add(budget);
        while self.board.work < until {
            if self.is_dead_end && !self.backtrack() {
                return SearchOutcome::Exhausted;
            }
            let settled = self.board.settle().map_err(Halt::from);
            self.is_dead_end = match settled.and_then(|()| self.prober.exhaust(&mut self.board, stop)) {
                Err(Halt::Stopped) => return SearchOutcome::Paused,
                Err(Halt::Contradiction) => true,
                Ok(()) => {
                    let Some(cell) = self.next_cell_to_guess() else {
                        self.is_dead_end = true;
                        return SearchOutcome::Found(self.board.picture());
                    };
                    for _ in 0..if self.guesses.is_empty() { FIRST_EXCHANGES } else { EXCHANGES } {
                        self.beliefs.exchange(&self.board, stop);
                        if stop() {
                            return SearchOutcome::Paused;
                        }
                    }
                    self.guess(cell, self.beliefs.likeliest(cell, self.board.options(cell)));
                    false
                }
            };
        }
        SearchOutcome::Paused
    }

    /// Returns the cell to guess next: that of the last failed guess, or else the open cell whose probes decided
    /// most.
    fn next_cell_to_guess(&self) -> Option<Cell> {
        let last_conflict = self.last_conflict.filter(|&cell| !self.board.options(cell).is_power_of_two());
        last_conflict
            .or_else(|| self.board.open_cells().max_by_key(|&cell| self.prober.gain(cell, self.board.width)))
    }

    fn guess(&mut self, cell: Cell, ink: u32) {
        let planes = self.before_last_guess.iter_mut().zip(&self.board.planes).enumerate();
        let changed = planes.filter(|(_, (then, now))| **then != **now);
        let earlier = changed.map(|(plane, (then, &now))| (plane, std::mem::replace(then, now))).collect();
        self.guesses.push(Guess { cell, ink, earlier });
        self.board.restrict(cell, 1 << ink);
    }

    /// Undoes the last guess, and rules it out. Returns false if there is none.
    fn backtrack(&mut self) -> bool {
        let Some(Guess { cell, ink, earlier }) = self.guesses.pop() else { return false };
        self.board.planes.copy_from_slice(&self.before_last_guess);
        for (plane, then) in earlier {
            self.before_last_guess[plane] = then;
        }
        self.board.touch_all();
        self.board.restrict(cell, !(1 << ink));
        self.last_conflict = Some(cell);
        true
    }
}
