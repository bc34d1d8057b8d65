//! The fast solver, which finds how many solutions a puzzle has: line logic, then probing, then search.

mod belief;
mod board;
mod probe;
mod sat;
mod search;
mod second_solution;
mod solve;
mod suggest;

pub use solve::{Reasoning, SolveResult, Verdict, solution_with, solve};
pub use suggest::{SuggestedEdit, Suggestion, suggest_edits};

pub(super) use board::{Contradiction, LineSet, SolverBoard, inks_in, with_board_types};
