//! A pack's table: written as CSV, and read back as edits.

mod apply;
mod board_parts;
mod boards;
mod colors;
mod column;
mod edits;
mod game_words;
mod goals;
mod original;
mod parse;
mod property;
mod rows;
mod stars;
mod table;
mod value_error;
mod words;

pub use apply::ApplyError;
pub use column::Column;
pub(crate) use column::YIELDING_COLUMNS;
pub use edits::{CellEdit, Conflict, TableEdits};
pub(crate) use goals::{goals_text, parse_goals};
pub use parse::FieldError;
pub(crate) use property::{property_text, set_property};
pub(crate) use rows::{columns_of, require_playable};
pub use table::{require_replaceable_table, save_table, write_table};
pub use value_error::ValueError;
