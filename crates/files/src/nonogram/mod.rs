//! Nonogram level files, other programs' formats, and pictures to make levels from.
//!
//! ```
//! use cluefall_files::nonogram::{read_level, write_level};
//!
//! let level = read_level(br##"Nonogram(picture: [". # .", "# # #"])"##)?;
//! assert!(write_level(&level).contains(r##"".#.","##));
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

#[cfg(feature = "tools")]
mod bitmap;
#[cfg(feature = "tools")]
mod interchange;
mod marks;
mod notation;
#[cfg(feature = "tools")]
mod pixel_art;
#[cfg(feature = "tools")]
mod png;
#[cfg(feature = "tools")]
mod quantize;
mod read;
mod write;

#[cfg(feature = "tools")]
pub use bitmap::{Bitmap, BitmapError, BitmapOptions, ColorMode, MAX_BITMAP_BYTES};
#[cfg(feature = "tools")]
pub use interchange::{MAX_INTERCHANGE_BYTES, NonogramFile, NonogramFormat, WriteError};
pub use marks::{InvalidMove, mark_rows, move_text, read_move};
pub use notation::{clue_text, picture_rows};
#[cfg(feature = "tools")]
pub use png::{read_embedded_level, write_png};
pub use read::read_level;
pub use write::write_level;
