//! Editing, solving, playing and stepping through nonograms.

mod board;
mod edit;
mod live_solver;
mod play;
mod solution;

pub use edit::{Brush, add_color, default_level, remove_color};
pub use live_solver::{LiveSolver, LiveVerdict};
pub use play::{NonogramPlay, PlayFrame, PlayMove, StartError};
pub use solution::{Solution, SolveFrame, Walkthrough};
