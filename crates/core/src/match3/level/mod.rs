//! A level as plain data, its validation, and the paths on its board.

mod boards;
mod elements;
mod flaw;
mod mechanics;
mod model;
mod paths;
mod tile;

pub use flaw::Flaw;
pub use model::{Board, Costs, Hazard, Large, Level, Limit, MAX_SIDE, Region, SpawnerDrop, Wall, Weights};
pub use paths::{Link, Motion, Paths};
pub use tile::Tile;
