//! A plain, cell-by-cell engine. It follows the frames of the real one, takes from them only what chance
//! decides, asserts that the rules permit each such choice, and works out everything else for itself.

pub(crate) mod board;
mod fall;
mod hits;
pub(crate) mod routes;
mod state;
mod turn;
mod wave;

pub(crate) use state::{Naive, Seen};
