//! Draws a match-3 board, at rest and in motion.

pub(crate) mod animation;
pub(crate) mod board;
pub(crate) mod cell_names;
pub(crate) mod effects;
pub(crate) mod marks;
pub(crate) mod paths;
pub(crate) mod regions;
pub(crate) mod sprites;
