//! The values of a level's boards in one cell of a table: "collect 20 red | clear all jelly".

use cluefall_core::match3::Level;

use super::value_error::ValueError;
use crate::format::counted;

/// What stands between the values of two boards.
pub(super) const SEPARATOR: char = '|';

/// Returns the `text` of each board. It is empty if all of them are.
pub(super) fn boards_text(level: &Level, text: impl Fn(&Level) -> String) -> String {
    if level.later_boards.is_empty() {
        return text(level);
    }
    let texts: Vec<_> = level.boards().map(|board| text(&board)).collect();
    if texts.iter().all(String::is_empty) {
        return String::new();
    }
    texts.join(&format!(" {SEPARATOR} ")).trim().into()
}

/// Calls `assign` with each board and its part of `text`. Unless that is empty, it must have a part for each.
pub(super) fn assign_boards(
    level: &mut Level,
    text: &str,
    assign: impl Fn(&mut Level, &str) -> Result<(), ValueError>,
) -> Result<(), ValueError> {
    let count = level.board_count();
    // With one board, the separator may be part of an element's title.
    let parts =
        if count == 1 || text.is_empty() { vec![text; count] } else { text.split(SEPARATOR).collect() };
    if parts.len() != count {
        return Err(ValueError::new(
            format!("the level has {count} boards, and this has {}", counted(parts.len(), "value")),
            format!("write a value for each board, with `{SEPARATOR}` between them"),
        ));
    }
    for (index, part) in parts.into_iter().enumerate() {
        let assigned = level.edit_board(index, |board| assign(board, part.trim()));
        assigned.map_err(|error| error.on_board(level, index))?;
    }
    Ok(())
}
