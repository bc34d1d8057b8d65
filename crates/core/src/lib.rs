//! What a Cluefall puzzle is, and its rules.
//!
//! This crate does no I/O and knows no file format, thread, clock or UI, so a game can ship it as its
//! rules. A game is a function of level, seed and moves, the same on every platform.

#![warn(missing_debug_implementations)]

mod grid;
pub mod match3;
mod meta;
pub mod nonogram;
mod problem;
mod random;

pub use grid::{Area, Cell, Direction, Grid};
pub use meta::{Meta, Property};
pub use problem::{Problem, Severity};
pub use random::Random;

/// Why a piece of text is not a cell, a token or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);
