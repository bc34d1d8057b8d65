//! Cluefall's file formats, as bytes to values and back.
//!
//! This crate never touches the disk. Its readers accept the ways that people type and save files, and report the
//! line and column of an error. Its writers always give the same text for the same value.
//!
//! The default feature `tools` adds the formats that no game needs, which take large libraries.

mod any_level;
mod checksum;
#[cfg(feature = "tools")]
pub mod csv;
mod customs;
pub mod digit_groups;
mod error;
mod file_names;
mod format_1;
pub mod game;
pub mod json;
#[cfg(feature = "tools")]
pub mod mapping;
pub mod match3;
mod meta;
pub mod nonogram;
pub mod pack;
mod pack_start;
#[cfg(feature = "tools")]
pub mod results;
mod ron_file;
mod text;
#[cfg(feature = "tools")]
pub mod tree;
#[cfg(feature = "tools")]
mod xml_limits;

pub use any_level::AnyLevel;
pub use error::{ReadError, suggest};
pub use file_names::FileNames;
pub use json::hash::{InvalidLevelHash, LevelHash, level_hash};
pub use json::save::{Save, read_save, write_save};
pub use pack_start::check_pack_start;
pub use ron_file::{FileFields, FileKind, keep_comments, newer_format};
pub use text::{MAX_FILE_BYTES, MAX_PACK_BYTES, MAX_REPLAY_BYTES};
