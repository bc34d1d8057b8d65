//! Levels and packs as JSON, for a game to load without knowing our tokens.
//!
//! The form suits Unity's `JsonUtility`: an object at the root, and no nulls, dictionaries, arrays of arrays or
//! unions. The private types here are the format, and their comments are the schemas' descriptions. A field
//! that is added later is left out where it is blank, so that what format 1 can hold is written as it always was.
//!
//! [`ShippedPack`], [`read_pack`] and [`read_level`] are for games. They skip the fields of later releases, and refuse
//! a level that cannot be played without them. [`ShippedPack`] reads each level only when it is asked for.
//! A program that writes a level again uses [`read_pack_strict`] and [`read_level_strict`], which refuse what it would lose.
//!
//! ```
//! use cluefall_core::match3::Level;
//! use cluefall_files::{AnyLevel, json};
//!
//! let level = AnyLevel::Match3(Level::new(3, 3));
//! let text = json::write_level(&json::ExportedLevel::new(level.clone(), "gate"));
//! assert!(text.contains(r#""id": "gate""#));
//! assert_eq!(json::read_level(text.as_bytes())?, level);
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

#[cfg(feature = "tools")]
mod archive;
mod board;
mod cell;
mod consistency;
mod definitions;
mod deserialize;
mod effect;
mod element;
mod enums;
mod explain;
mod fields;
mod game;
pub(crate) mod hash;
mod layout;
mod level;
mod locate;
#[cfg(feature = "tools")]
mod manifest;
mod match3;
mod match3_fields;
mod match3_parts;
mod name;
mod nonogram;
mod pack;
mod property;
mod reading;
mod rules;
pub(crate) mod save;
#[cfg(feature = "tools")]
mod schema;
mod shipped_level;
mod shipped_pack;
mod source;
mod thing;
mod value;

#[cfg(feature = "tools")]
pub use archive::{ArchiveError, ArchiveTexts, THUMBNAILS, is_zip, read_archive};
pub(crate) use definitions::definitions_in_play;
pub(crate) use explain::ENDS_TOO_SOON;
pub(crate) use level::write_level_on_one_line;
pub use level::{ExportedLevel, read_level, read_level_strict, write_level};
pub use pack::{INDEX, read_pack, read_pack_strict, write_pack, write_split};
#[cfg(feature = "tools")]
pub use schema::schemas;
pub use shipped_level::{LevelError, ShippedLevel};
pub use shipped_pack::{ShippedEntry, ShippedPack, ThingId};
pub use source::{MAX_LEVEL_BYTES, is_json, is_pack, newer_format};
#[cfg(feature = "tools")]
pub(crate) use {
    deserialize::exact_integer,
    explain::explain,
    locate::{enter, locate},
};
