//! Cluefall's file formats, as bytes to values and back.
//!
//! This crate never touches the disk. It reads loosely, writes one way, and says where a mistake is.

pub mod csv;
mod error;
pub mod match3;
mod meta;
pub mod nonogram;
mod ron_file;
mod text;

pub use error::ReadError;
pub use ron_file::Kind;
pub use text::MAX_FILE_BYTES;
