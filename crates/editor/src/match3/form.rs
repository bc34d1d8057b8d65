//! Helpers that turn a panel's changes to a match-3 level into undo steps. They see its shown board alone.

use cluefall_core::match3::Level;
use cluefall_session::document::Document;

/// Runs `widgets` on a copy of the level. Any change becomes an undo step named `step`.
pub(super) fn draft_ui(document: &mut Document, step: &str, widgets: impl FnOnce(&mut Level)) {
    let Some(level) = document.board().match3() else { return };
    let mut draft = level.clone();
    widgets(&mut draft);
    if draft != *level {
        edit(document, step, |level| *level = draft);
    }
}

pub(super) fn edit(document: &mut Document, name: &str, change: impl FnOnce(&mut Level)) {
    document.edit_board(name, |puzzle| _ = puzzle.match3_mut().map(change));
}

/// Changes the level as an undo step of its own.
pub(super) fn edit_as_own_step(document: &mut Document, step: &str, change: impl FnOnce(&mut Level)) {
    document.finish_step();
    edit(document, step, change);
    document.finish_step();
}
