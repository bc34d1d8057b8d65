//! Reads a studio's own level files through a Mapping file, and writes edits back into them.
//!
//! Each section of a mapping is read as a list of records, from which the level is built. To write a level, its file is
//! read first, and only the records that differ are changed. The result is read again and compared with the level, so
//! whatever the game's format cannot hold is an error.

mod cell_edits;
mod cells;
mod facts;
mod frame;
mod guess;
mod lists;
mod marks;
mod propose;
mod read;
mod record;
mod record_reader;
mod record_writer;
mod source;
mod source_index;
mod spawner_tables;
mod unread;
mod values;
mod write;

pub(crate) use facts::Facts;
pub use guess::GuessStyle;
pub(crate) use guess::{guess_meaning, match_picture};
pub(crate) use marks::with_customs;
pub use marks::{Mark, parse_marks};
pub(crate) use propose::propose;
pub(crate) use read::{Translator, with_game_ids};
pub(crate) use record_reader::{Findings, Models};

pub(crate) use source::{
    LoadedMapping, MAPPING_FILE, SOURCE_FOLDER, SourceFile, SourceFormat, level_keys, list_files,
    load_sources,
};
pub(crate) use source_index::{AddedLevel, SOURCE_INDEX, SourceIndex, Written};
pub(crate) use unread::field_list;
pub(crate) use write::{Change, WriteError};
