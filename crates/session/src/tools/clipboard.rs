//! Parts of reading clipboard text that all kinds of level share.

use cluefall_core::match3::Name;
use cluefall_core::nonogram::{MAX_COLORS, MAX_SIDE};

/// Why clipboard text cannot be pasted into a level.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PasteError {
    #[error("it holds part of a nonogram")]
    HoldsNonogram,
    #[error("it holds part of a match-3 level")]
    HoldsMatch3,
    #[error("in line {line}, {cause}")]
    Syntax { line: usize, cause: String },
    #[error("{0}")]
    InvalidBoard(String),
    #[error("unknown token `{0}`: this level's rules have no such element")]
    NoSuchElement(Name),
    #[error("its custom thing `{0}` acts as something else in this level")]
    OtherCustom(String),
    #[error("it is empty")]
    Empty,
    #[error("it has only clues, and no picture")]
    NoPicture,
    #[error("the picture would have more than {MAX_COLORS} colours")]
    TooManyColors,
    #[error("`{key}` in row {row} is not `.`, `#` or one of this picture's colours")]
    UnknownColor { key: char, row: usize },
    #[error("row {row} has {cells} cells, and row 1 has {width}")]
    UnevenRow { row: usize, cells: usize, width: usize },
    #[error("a picture is at most {MAX_SIDE} x {MAX_SIDE}")]
    PictureTooLarge,
}

/// The rows of a pasted text, without the quotes and commas that they have in a level's file.
pub(crate) fn pasted_rows(text: &str) -> Vec<&str> {
    let rows =
        text.lines().map(|row| row.trim_matches(|c: char| c.is_whitespace() || "\",\u{feff}".contains(c)));
    rows.filter(|row| !row.is_empty()).collect()
}
