//! Draws a match-3 board, at rest and in motion.

pub(crate) mod animation;
pub(crate) mod board;
pub(crate) mod board_change;
pub(crate) mod cell_names;
mod combination;
pub(crate) mod effects;
mod liquid;
pub(crate) mod marks;
pub(crate) mod moves;
pub(crate) mod paths;
pub(crate) mod regions;
pub(crate) mod sprites;
