//! Encodes the puzzle for a clause-learning SAT solver.
//!
//! Large drawn puzzles need one: their parts are loosely tied, and a plain search solves one part again for every
//! guess in another.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use cluefall_core::Grid;
use cluefall_core::nonogram::line_solver::{LineBits, LinePattern};
use cluefall_core::nonogram::{Ink, Line};

use super::board::SolverBoard;
use super::search::SearchOutcome;

/// With more places for blocks than this, the clauses would take too much memory, and too long to stop.
const MAX_BLOCK_STARTS: u32 = 250_000;

/// Stops the SAT solver after a number of conflicts, or when `stop` returns true.
struct ConflictBudget<'a> {
    conflicts: u64,
    stop: &'a dyn Fn() -> bool,
}

impl Callbacks for ConflictBudget<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts = self.conflicts.saturating_sub((kind == ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.conflicts == 0 || (self.stop)()
    }
}

/// A puzzle's clauses, in a SAT solver.
pub(super) struct SatSearch<'a> {
    solver: Solver<ConflictBudget<'a>>,
    /// A literal that is always true.
    truth: Lit,
    /// Whether each cell holds each ink.
    holds: Grid<Vec<Lit>>,
    inks: Vec<Ink>,
    clause: Vec<Lit>,
}

impl<'a> SatSearch<'a> {
    /// Encodes what a settled board leaves open. Returns `None` if stopped, or if there would be too many
    /// clauses.
    pub(super) fn new<B: LineBits, const INKS: usize>(
        board: &SolverBoard<B, INKS>,
        stop: &'a dyn Fn() -> bool,
    ) -> Option<Self> {
        let starts_in = |axis, index: u8| {
            let pattern = &board.patterns[board.line_number(axis, index.into())];
            (axis, index, pattern, pattern.starts::<B, INKS>(&board.planes[board.span(axis, index.into())]))
        };
        let all = (0..board.height).map(|y| (0, y)).chain((0..board.width).map(|x| (1, x)));
        let open = all.filter(|&(axis, index)| board.open_in(axis, index.into()) != B::NONE);
        let lines: Vec<_> = open.map(|(axis, index)| starts_in(axis, index)).collect();
        if lines.iter().flat_map(|(.., starts)| starts).map(|starts| starts.count()).sum::<u32>()
            > MAX_BLOCK_STARTS
        {
            return None;
        }

        let mut solver = Solver::new(SolverOpts::default(), ConflictBudget { conflicts: 0, stop });
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        let holds = Grid::filled(0, 0, Vec::new());
        let mut clauses = Self { solver, truth, holds, inks: board.inks.clone(), clause: Vec::new() };
        clauses.holds = Grid::from_fn(board.width, board.height, |cell| clauses.one_of(board.options(cell)));
        for (axis, index, pattern, starts) in lines {
            if stop() {
                return None;
            }
            let line = [Line::Row, Line::Column][axis](index);
            clauses.add_line(line, pattern, &starts);
        }
        Some(clauses)
    }

    fn new_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        if !self.clause.contains(&self.truth) {
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// A literal for each ink, of which exactly one among the options is true.
    fn one_of(&mut self, options: u32) -> Vec<Lit> {
        let mut holds = vec![!self.truth; self.inks.len()];
        let open: Vec<_> = options.places().map(|ink| ink as usize).collect();
        match open[..] {
            [only] => holds[only] = self.truth,
            [first, second] => {
                holds[second] = self.new_literal();
                holds[first] = !holds[second];
            }
            _ => {
                for (turn, &ink) in open.iter().enumerate() {
                    holds[ink] = self.new_literal();
                    for &earlier in &open[..turn] {
                        self.add([!holds[ink], !holds[earlier]]);
                    }
                }
                self.add(holds.iter().copied());
            }
        }
        holds
    }

    /// Adds a line's clauses, in the order encoding: each block has a literal for "it starts at or before this
    /// place", so the order of the blocks and the cells that they cover take only short clauses.
    fn add_line<B: LineBits>(&mut self, line: Line, pattern: &LinePattern, starts: &[B]) {
        let truth = self.truth;
        let length = pattern.length;
        let started_by: Vec<_> = starts.iter().map(|&starts| self.start_literals(starts, length)).collect();
        let begun = |block: usize, place: u32, ago: u32| {
            place.checked_sub(ago).map_or(!truth, |place| started_by[block][place as usize])
        };
        for place in 0..length {
            let holds = self.holds[line.cell(place as u8)].clone();
            let mut before_has_ended = truth;
            for (index, block) in pattern.blocks.iter().enumerate() {
                let has_begun = begun(index, place, 0);
                let has_ended = begun(index, place, block.length);
                self.add([!before_has_ended, has_begun, holds[0]]);
                self.add([!has_begun, has_ended, holds[block.ink]]);
                if starts.get(index + 1).is_some_and(|next| next.has(place)) {
                    let room = block.length + u32::from(block.needs_gap);
                    self.add([!begun(index + 1, place, 0), begun(index, place, room)]);
                }
                before_has_ended = has_ended;
            }
            self.add([!before_has_ended, holds[0]]);
        }
    }

    /// Returns, for each place, the literal for "the block starts at or before this place".
    fn start_literals<B: LineBits>(&mut self, mut starts: B, length: u32) -> Vec<Lit> {
        let mut literal = !self.truth;
        let literal_at = |place| {
            if starts.has(place) {
                starts &= !B::at(place);
                let previous = literal;
                literal = if starts == B::NONE { self.truth } else { self.new_literal() };
                self.add([!previous, literal]);
            }
            literal
        };
        (0..length).map(literal_at).collect()
    }

    /// Rules out a solution that is already known.
    pub(super) fn exclude(&mut self, picture: &Grid<Ink>) {
        let plane = |ink: &Ink| self.inks.partition_point(|used| used < ink);
        let differences: Vec<_> = picture.iter().map(|(cell, ink)| !self.holds[cell][plane(ink)]).collect();
        self.add(differences);
    }

    /// Looks for a solution that is not excluded, for this many conflicts.
    pub(super) fn next(&mut self, conflicts: u64) -> SearchOutcome {
        self.solver.cb_mut().conflicts = conflicts;
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::TRUE {
            let is_true = |&lit: &Lit| self.solver.value_lit(lit) == lbool::TRUE;
            SearchOutcome::Found(
                self.holds.map(|holds| self.inks[holds.iter().position(is_true).unwrap_or_default()]),
            )
        } else if answer == lbool::FALSE {
            SearchOutcome::Exhausted
        } else {
            SearchOutcome::Paused
        }
    }
}

#[cfg(test)]
mod tests {
    use cluefall_core::nonogram::line_solver::MAX_INKS;
    use std::collections::HashSet;

    use cluefall_core::Random;
    use cluefall_core::nonogram::Clues;

    use super::super::probe::Prober;
    use super::super::search::DepthFirstSearch;
    use super::*;

    /// Small puzzles never reach clause learning through `solve`, so it is compared here.
    #[test]
    fn clauses_and_the_search_list_the_same_solutions() {
        let mut random = Random::new(5);
        let mut most = 0;
        for round in 0..200 {
            let mut ink = || if random.below(3) == 0 { 1 + random.below(1 + round % 3) } else { 0 };
            let picture = Grid::from_fn(8, 7, |_| Ink(ink() as u8));
            let mut board = SolverBoard::<u64, MAX_INKS>::new(&Clues::of(&picture));
            board.settle().unwrap();

            let mut clauses = SatSearch::new(&board, &|| false).unwrap();
            let mut learnt = HashSet::new();
            while let SearchOutcome::Found(solution) = clauses.next(u64::MAX) {
                clauses.exclude(&solution);
                assert_eq!(Clues::of(&solution), Clues::of(&picture));
                assert!(learnt.insert(solution));
            }
            assert!(learnt.contains(&picture));
            most = most.max(learnt.len());

            let prober = Prober::new(&board);
            let mut search = DepthFirstSearch::new(board, prober);
            while let SearchOutcome::Found(solution) = search.next(u64::MAX, &|| false) {
                assert!(learnt.remove(&solution));
            }
            assert!(learnt.is_empty());
        }
        assert!(most > 20);
    }
}
