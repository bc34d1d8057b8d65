//! The error for a text that is not a valid value of its column.

use cluefall_core::match3::Level;
use cluefall_files::ReadError;
use cluefall_files::csv::CsvField;

/// Why a text cannot be used, and how to correct it.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{cause}: {help}")]
pub struct ValueError {
    cause: String,
    help: String,
}

impl ValueError {
    pub(super) fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { cause: cause.into(), help: help.into() }
    }

    /// Names the board that the text is for, if the level has several.
    pub(super) fn on_board(self, level: &Level, index: usize) -> Self {
        Self { cause: level.about_board(index, &self.cause), ..self }
    }

    /// Places the error at the cell of a CSV file that holds the text.
    pub(crate) fn at(self, field: CsvField<'_>) -> ReadError {
        field.error(self.cause, self.help)
    }
}
