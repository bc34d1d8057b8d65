//! Widgets that edit a match-3 level.

use cluefall_core::match3::Level;
use cluefall_project::Document;

/// Lets widgets work on a copy of the level. What they change becomes an undo step of this name.
pub(super) fn part_ui(document: &mut Document, step: &str, widgets: impl FnOnce(&mut Level)) {
    let Some(level) = document.puzzle().match3() else { return };
    let mut draft = level.clone();
    widgets(&mut draft);
    if draft != *level {
        document.edit(step, |puzzle| _ = puzzle.match3_mut().map(|level| *level = draft));
    }
}
