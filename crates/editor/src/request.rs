//! What a panel or a dialog hands to the window, which a command is too small to carry.

use std::path::PathBuf;

use cluefall_project::match3::Bookmark;
use cluefall_project::{Document, DocumentId};

use crate::exports::Export;

/// They are carried out in order, at the end of the frame.
pub(crate) enum Request {
    /// Opens a level, or shows its twin if that is open.
    Add(Box<Document>),
    Show(DocumentId),
    Debug(Box<Bookmark>),
    Audit(PathBuf),
    Export(Export),
}
