//! Pictures to make nonograms from.

use std::path::Path;

use cluefall_files::nonogram::MAX_BITMAP_BYTES;
pub use cluefall_files::nonogram::{Bitmap, Import, Inks};

use super::bytes::read_within;
use super::error::{LoadError, unusable};
use crate::paths::has_extension;

/// Whether a file is named as a PNG or a JPEG.
pub fn is_bitmap_file(path: &Path) -> bool {
    has_extension(path, Bitmap::EXTENSIONS)
}

/// Loads a PNG or a JPEG.
pub fn load_bitmap(path: &Path) -> Result<Bitmap, LoadError> {
    Bitmap::decode(&read_within(path, MAX_BITMAP_BYTES)?).map_err(|error| unusable(path, error.to_string()))
}
