//! A loaded Game file with its pictures, and the checks of a level against it.

mod model;
mod problems;

pub use model::{LoadedGameConfig, sprite_of};
pub(crate) use problems::{problems_in, unknown_elements};
