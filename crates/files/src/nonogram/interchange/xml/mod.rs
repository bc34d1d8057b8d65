//! webpbn's XML: a `<puzzleset>` of puzzles, each with clues, a picture, or both.

mod read;
mod source;
mod write;

pub(super) use read::read;
pub(super) use source::declared_encoding;
pub(super) use write::write;

/// The start of the `<note>` that holds the licence. The format has no element for it, and other programs skip the
/// note.
const LICENSE_NOTE: &str = "License: ";
/// The id of the saved game that holds the given cells. The format has no element for them, and other programs skip
/// it.
const GIVENS_ID: &str = "givens";
