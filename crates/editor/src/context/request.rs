//! Actions that carry owned data, and so cannot be a `Command`, which is `Copy`.

use std::path::PathBuf;
use std::sync::Arc;

use cluefall_files::results::ReportedProblem;
use cluefall_project::export::Export;
use cluefall_project::pack::Pack;
use cluefall_project::results::Attempt;
use cluefall_session::document::{Document, DocumentId};
use cluefall_session::match3::Bookmark;

use crate::dialogs::exports::FileExport;

/// An action that the window carries out at the end of the frame, in the order requested.
pub(crate) enum Request {
    /// Opens a level, or selects an identical one that is already open.
    Add(Box<Document>),
    /// Opens a level without selecting it. It joins the pack after the last level in `after`.
    AddBehind {
        document: Box<Document>,
        after: Vec<DocumentId>,
    },
    Debug(Box<Bookmark>),
    /// Adds a playtest's results file, or a folder of them.
    AddResults(PathBuf),
    /// Opens a player's game, at a problem that they reported if one is given.
    OpenAttempt(Arc<Attempt>, Option<ReportedProblem>),
    Audit(PathBuf),
    ImportPicture(PathBuf),
    /// Compares the current level with a file.
    Compare(PathBuf),
    /// Asks where to save an export.
    Export(FileExport),
    /// Writes an export to this path.
    StartExport(FileExport, PathBuf),
    ExportPack(ExportTask),
    /// Closes the window. Unsaved work has already been saved or discarded.
    CloseWindow,
}

/// An export of the open pack, or of one level.
#[derive(Clone)]
pub(crate) struct ExportTask {
    pub export: Export,
    /// A pack of the one level, to export in place of the open pack.
    pub level: Option<Arc<Pack>>,
    /// Whether it is of the pack's files, without any unsaved changes.
    pub is_of_saved: bool,
    /// The index of the level to start the game on afterwards.
    pub launch: Option<usize>,
}

impl ExportTask {
    /// An export of the open pack as it stands.
    pub(crate) fn new(export: Export) -> Self {
        Self { export, level: None, is_of_saved: false, launch: None }
    }
}
