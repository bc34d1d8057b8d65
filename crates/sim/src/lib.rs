//! Whatever plays Cluefall's puzzles by itself: bots, batches and their statistics.
//!
//! This crate knows no file format and no UI. Its results never depend on the number of threads.

pub mod match3;
mod statistics;

pub use match3::{Batch, Bot, Report};
pub use statistics::{Change, wilson_interval};
