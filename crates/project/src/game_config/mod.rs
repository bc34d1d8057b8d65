//! A loaded Game file with its pictures, and the checks of a level against it.

mod model;
mod pictures;
mod problems;

pub use model::{LoadedGameConfig, sprite_of};
pub(crate) use pictures::ART_FOLDER;
pub use pictures::{PictureMatches, is_picture_folder};
pub(crate) use problems::{problems_in, unknown_elements};
