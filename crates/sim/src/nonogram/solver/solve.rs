//! Finds how many solutions a level has, by the cheapest reasoning that settles it.

use std::fmt;

use cluefall_core::nonogram::line_solver::LineBits;
use cluefall_core::nonogram::{Clues, Ink, Level};
use cluefall_core::{Cell, Grid};

use super::board::{Contradiction, SolverBoard, inks_in, with_board_types};
use super::probe::{Halt, Prober};
use super::sat::SatSearch;
use super::search::{DepthFirstSearch, SearchOutcome};
use super::second_solution::by_flipping_square;

/// The first turn of each kind of search; each later turn is twice as long.
const FIRST_TURN_LINES: u64 = 2_000_000;
const FIRST_TURN_CONFLICTS: u64 = 250;

/// How many solutions a puzzle has. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None.
    None,
    /// The solver was stopped, or not allowed to reason deeply enough.
    Unknown,
}

/// A depth of reasoning, from the shallowest. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reasoning {
    /// One row or column at a time.
    Lines,
    /// Supposing one cell, and following line logic from there.
    Probing,
    /// A search with nested guesses.
    Search,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

impl fmt::Display for Reasoning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lines => "lines",
            Self::Probing => "probing",
            Self::Search => "search",
        })
    }
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveResult {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// The deepest reasoning that the verdict took; always a search when there are several solutions.
    pub needs: Reasoning,
    /// One picture, or two that differ; the level's own comes first. Any found so far if the verdict is unknown.
    pub solutions: Vec<Grid<Ink>>,
    /// The cells that line logic leaves undecided.
    pub open_cells: Vec<Cell>,
    /// Why there is no solution.
    pub reason: Option<String>,
}

impl SolveResult {
    const UNKNOWN: Self = Self {
        verdict: Verdict::Unknown,
        needs: Reasoning::Lines,
        solutions: Vec::new(),
        open_cells: Vec::new(),
        reason: None,
    };
}

/// Solves a level, reasoning no deeper than `deepest`. If it has a picture, only a second solution is looked for.
/// `stop` is called at least every few milliseconds; once it returns true, the verdict is unknown.
///
/// ```
/// use cluefall_core::Grid;
/// use cluefall_core::nonogram::{Ink, Level};
/// use cluefall_sim::nonogram::{Reasoning, Verdict, solve};
///
/// let diagonal = Level::from_picture(Grid::from_fn(2, 2, |cell| Ink((cell.x == cell.y).into())));
/// assert_eq!(solve(&diagonal, Reasoning::Search, &|| false).verdict, Verdict::Multiple);
/// ```
pub fn solve(level: &Level, deepest: Reasoning, stop: &dyn Fn() -> bool) -> SolveResult {
    let clues = level.clues();
    let reason = level.flaw().map(|flaw| flaw.message).or_else(|| clues.conflict(&level.palette));
    if reason.is_some() {
        return SolveResult { verdict: Verdict::None, reason, ..SolveResult::UNKNOWN };
    }
    let result =
        SolveResult { solutions: level.picture().into_iter().cloned().collect(), ..SolveResult::UNKNOWN };
    Solver { level, clues: &clues, marks: &[], wanted: 2, deepest, stop, result }.run()
}

/// Returns any one solution that has these marks. Returns `None` if there is none, or if stopped.
pub fn solution_with(level: &Level, marks: &[(Cell, Ink)], stop: &dyn Fn() -> bool) -> Option<Grid<Ink>> {
    let clues = level.clues();
    if level.flaw().is_some() || clues.conflict(&level.palette).is_some() {
        return None;
    }
    let inks = inks_in(&clues);
    let is_possible =
        |(cell, ink): &(Cell, Ink)| cell.x < clues.width() && cell.y < clues.height() && inks.contains(ink);
    if !marks.iter().all(is_possible) {
        return None;
    }
    let deepest = Reasoning::Search;
    let result = SolveResult::UNKNOWN;
    Solver { level, clues: &clues, marks, wanted: 1, deepest, stop, result }.run().solutions.pop()
}

/// One solve: line logic, then probing, then search.
struct Solver<'a> {
    level: &'a Level,
    clues: &'a Clues,
    /// What a solution must have, beside the givens.
    marks: &'a [(Cell, Ink)],
    /// The solver ends once it has this many solutions. A verdict takes two.
    wanted: usize,
    deepest: Reasoning,
    stop: &'a dyn Fn() -> bool,
    result: SolveResult,
}

impl Solver<'_> {
    fn run(mut self) -> SolveResult {
        self.result.verdict = with_board_types!(self.clues, B, INKS, self.verdict::<B, INKS>());
        self.result
    }

    fn verdict<B: LineBits, const INKS: usize>(&mut self) -> Verdict {
        let mut board = SolverBoard::<B, INKS>::new(self.clues);
        for (cell, ink) in self.level.given_inks().chain(self.marks.iter().copied()) {
            board.restrict(cell, 1 << board.plane_of(ink));
        }
        loop {
            match board.sweep() {
                Ok(false) => break,
                Ok(true) if (self.stop)() => return Verdict::Unknown,
                Ok(true) => {}
                Err(Contradiction(line)) => {
                    let reason = format!("the clues of {line} do not fit what the crossing lines force");
                    self.result.reason = Some(reason);
                    return Verdict::None;
                }
            }
        }
        self.result.open_cells = board.open_cells().collect();
        if self.result.open_cells.is_empty() {
            self.add_solution(board.picture());
            return Verdict::Unique;
        }
        if let Some(picture) = self.result.solutions.first().cloned()
            && self.add_solution(picture)
        {
            return Verdict::Multiple;
        }
        if self.deepest == Reasoning::Lines {
            return Verdict::Unknown;
        }

        self.result.needs = Reasoning::Probing;
        board.start_cache();
        board.touch_all();
        let mut prober = Prober::new(&board);
        match prober.exhaust(&mut board, self.stop) {
            Err(Halt::Stopped) => Verdict::Unknown,
            Err(Halt::Contradiction) => self.final_verdict(),
            Ok(()) if board.open_cells().next().is_none() => {
                self.add_solution(board.picture());
                Verdict::Unique
            }
            Ok(()) if self.deepest == Reasoning::Probing => Verdict::Unknown,
            Ok(()) => self.search(board, prober),
        }
    }

    /// Depth-first search and clause learning take ever longer turns, since each has puzzles that it alone
    /// finishes. Turns are counted in work, not time, so that the solutions are the same everywhere.
    fn search<B: LineBits, const INKS: usize>(
        &mut self,
        board: SolverBoard<B, INKS>,
        prober: Prober<B>,
    ) -> Verdict {
        self.result.needs = Reasoning::Search;
        let root = board.clone();
        let mut search = DepthFirstSearch::new(board, prober);
        let mut clauses = None;
        let mut lines = FIRST_TURN_LINES;
        let mut conflicts = FIRST_TURN_CONFLICTS;
        while !(self.stop)() {
            match search.next(lines, self.stop) {
                SearchOutcome::Found(picture) if self.add_solution(picture.clone()) => {
                    return Verdict::Multiple;
                }
                SearchOutcome::Found(_) => continue,
                SearchOutcome::Exhausted => return self.final_verdict(),
                SearchOutcome::Paused => clauses = clauses.or_else(|| SatSearch::new(&root, self.stop)),
            }
            while let Some(clauses) = &mut clauses {
                self.result.solutions.iter().for_each(|known| clauses.exclude(known));
                match clauses.next(conflicts) {
                    SearchOutcome::Found(picture) if self.add_solution(picture.clone()) => {
                        return Verdict::Multiple;
                    }
                    SearchOutcome::Found(_) => {}
                    SearchOutcome::Exhausted => return self.final_verdict(),
                    SearchOutcome::Paused => break,
                }
            }
            lines = lines.saturating_mul(2);
            conflicts = conflicts.saturating_mul(2);
        }
        Verdict::Unknown
    }

    /// Records a solution, and returns whether there are now as many as are wanted.
    fn add_solution(&mut self, picture: Grid<Ink>) -> bool {
        let solutions = &mut self.result.solutions;
        if !solutions.contains(&picture) {
            solutions.push(picture);
        }
        if let [only] = &solutions[..]
            && self.wanted > 1
            && !self.result.open_cells.is_empty()
        {
            solutions.extend(by_flipping_square(only, self.clues, &self.level.givens));
        }
        if solutions.len() > 1 {
            self.result.needs = Reasoning::Search;
        }
        solutions.len() >= self.wanted
    }

    /// The verdict once it is certain that no solution remains to be found.
    fn final_verdict(&mut self) -> Verdict {
        if self.result.solutions.is_empty() {
            self.result.reason = Some("every way to place the blocks ends in a contradiction".into());
            return Verdict::None;
        }
        Verdict::Unique
    }
}
