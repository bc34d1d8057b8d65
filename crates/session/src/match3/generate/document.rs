//! Opens a generated level.

use cluefall_project::export::generated_id;
use cluefall_project::level::Puzzle;

use super::level_search::GeneratedLevel;
use crate::document::Document;

/// Creates a document for a generated level, named after its template, that shows the new board. The same level
/// always gets the same id.
pub fn generated_document(template: &Document, generated: &GeneratedLevel, number: usize) -> Document {
    let mut level = generated.measured.level.clone();
    let id = generated_id(&level);
    level.meta.name = format!("{} {number}", template.title());
    let mut document = template.new_derived(Puzzle::Match3(level));
    document.edit("Generate", |puzzle| puzzle.meta_mut().id = Some(id));
    document.show_board(generated.board);
    document
}
