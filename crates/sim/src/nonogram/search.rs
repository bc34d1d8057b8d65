//! Depth-first search, with full probing at every step.

use cluefall_core::nonogram::Ink;
use cluefall_core::{Cell, Grid};

use super::belief::Beliefs;
use super::bits::Bits;
use super::board::{Board, Planes};
use super::probe::{Halt, Prober};

/// Rounds of belief propagation before the first guess, and before each later one.
const FIRST_EXCHANGES: usize = 9;
const EXCHANGES: usize = 3;

/// How a spell of searching ended.
pub(super) enum Step {
    Found(Grid<Ink>),
    /// There is no further solution.
    Exhausted,
    /// It was stopped, or used its allowance.
    Paused,
}

struct Guess<B> {
    cell: Cell,
    ink: u32,
    /// The planes that changed since the guess before, as they were then.
    earlier: Vec<(usize, B)>,
}

pub(super) struct Search<B, const INKS: usize> {
    board: Board<B, INKS>,
    prober: Prober<B>,
    beliefs: Beliefs,
    guesses: Vec<Guess<B>>,
    before_last_guess: Planes<B>,
    /// The cell of the last guess that failed. Trying it first soon leads back to the guess at fault,
    /// however many harmless ones were made elsewhere in between.
    trouble: Option<Cell>,
    is_dead_end: bool,
}

impl<B: Bits, const INKS: usize> Search<B, INKS> {
    pub(super) fn new(board: Board<B, INKS>, prober: Prober<B>) -> Self {
        let (beliefs, before_last_guess) = (Beliefs::new(&board), board.planes.clone());
        Self {
            board,
            prober,
            beliefs,
            guesses: Vec::new(),
            before_last_guess,
            trouble: None,
            is_dead_end: false,
        }
    }

    /// Goes on to the next solution, for about `allowance` line solves.
    pub(super) fn next(&mut self, allowance: u64, stop: &dyn Fn() -> bool) -> Step {
        let until = self.board.work.saturating_add(allowance);
        while self.board.work < until {
            if self.is_dead_end && !self.take_back() {
                return Step::Exhausted;
            }
            let settled = self.board.settle().map_err(Halt::from);
            self.is_dead_end = match settled.and_then(|()| self.prober.exhaust(&mut self.board, stop)) {
                Err(Halt::Stopped) => return Step::Paused,
                Err(Halt::Contradiction) => true,
                Ok(()) => {
                    let Some(cell) = self.most_telling_cell() else {
                        self.is_dead_end = true;
                        return Step::Found(self.board.picture());
                    };
                    for _ in 0..if self.guesses.is_empty() { FIRST_EXCHANGES } else { EXCHANGES } {
                        self.beliefs.exchange(&self.board, stop);
                        if stop() {
                            return Step::Paused;
                        }
                    }
                    self.guess(cell, self.beliefs.likeliest(cell, self.board.options(cell)));
                    false
                }
            };
        }
        Step::Paused
    }

    /// The open cell whose probes decided most, whichever way it falls.
    fn most_telling_cell(&self) -> Option<Cell> {
        let trouble = self.trouble.filter(|&cell| !self.board.options(cell).is_power_of_two());
        trouble
            .or_else(|| self.board.open_cells().max_by_key(|&cell| self.prober.gain(cell, self.board.width)))
    }

    fn guess(&mut self, cell: Cell, ink: u32) {
        let planes = self.before_last_guess.iter_mut().zip(&self.board.planes).enumerate();
        let changed = planes.filter(|(_, (then, now))| **then != **now);
        let earlier = changed.map(|(plane, (then, &now))| (plane, std::mem::replace(then, now))).collect();
        self.guesses.push(Guess { cell, ink, earlier });
        self.board.restrict(cell, 1 << ink);
    }

    /// Turns the last guess into its opposite, if there is a guess.
    fn take_back(&mut self) -> bool {
        let Some(Guess { cell, ink, earlier }) = self.guesses.pop() else { return false };
        self.board.planes.copy_from_slice(&self.before_last_guess);
        for (plane, then) in earlier {
            self.before_last_guess[plane] = then;
        }
        self.board.touch_all();
        self.board.restrict(cell, !(1 << ink));
        self.trouble = Some(cell);
        true
    }
}
