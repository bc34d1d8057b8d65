//! Bots, batches and their statistics, the level generator, the log audit, and the nonogram solver.
//!
//! Begin with [`match3`] to measure, generate or audit match-3 levels, and with [`nonogram`] to solve and grade
//! nonograms. The levels are those of `cluefall-core`.
//!
//! This crate knows no file format and no UI. Its results never depend on the number of threads.
//!
//! ```
//! use cluefall_core::match3::{Color, Goal, Level};
//! use cluefall_sim::{Batch, Bot};
//!
//! let mut level = Level::new(8, 8);
//! level.goals.push(Goal::Collect(Color::Red, 30));
//! let report = Batch::new(Bot::Random).run(&level)?;
//! let (low, high) = report.interval();
//! assert!(report.runs == 1000 && low < report.win_rate() && report.win_rate() < high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations)]

mod linear;
pub mod match3;
pub mod nonogram;
mod statistics;

pub use match3::{Batch, BatchReport, Bot, Breakpoint, BreakpointHit, Estimate, SeedSearch};
pub use statistics::{PairedChange, wilson_interval};

/// The version of everything that decides a measured result: the engine, the bots, and the nonogram solver and
/// its grades.
///
/// The cache of results is keyed on it, so raise it with any change that can alter a result.
pub const ENGINE_VERSION: u32 = 4;
