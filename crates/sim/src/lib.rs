//! Whatever plays Cluefall's puzzles by itself: bots, batches, their statistics, and the nonogram solver.
//!
//! This crate knows no file format and no UI. Its results never depend on the number of threads.

#![warn(missing_debug_implementations)]

pub mod match3;
pub mod nonogram;
mod statistics;

pub use match3::{Batch, Bot, Breakpoint, Report, Search, Sighting};
pub use statistics::{Change, wilson_interval};
