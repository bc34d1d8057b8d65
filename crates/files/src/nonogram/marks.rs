//! A nonogram player's moves and marks as text.

use cluefall_core::nonogram::{Ink, Mark, Palette};
use cluefall_core::{Cell, Grid};

/// A text that is not a move in a nonogram.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{text}` is not a move in a nonogram: `c4` fills a cell, `c4=r` colours it, `c4=x` crosses it and `c4=.` \
     clears it"
)]
pub struct InvalidMove {
    text: String,
}

/// Parses a move: `c4` fills a cell black, `c4=r` colours it, `c4=x` crosses it, `c4=?` doubts it and `c4=.` clears
/// it. There is no mark if the palette lacks the colour.
pub fn read_move(text: &str, palette: &Palette) -> Result<(Cell, Option<Mark>), InvalidMove> {
    let (cell, key) = text.split_once('=').unwrap_or((text, "#"));
    let (Ok(cell), Ok(key)) = (cell.parse(), key.trim().parse()) else {
        return Err(InvalidMove { text: text.into() });
    };
    let mark = match key {
        '.' => Some(Mark::Undecided),
        '?' => Some(Mark::Unsure),
        'x' | 'X' => Some(Mark::Crossed),
        _ => palette.ink(key).map(Mark::Filled),
    };
    Ok((cell, mark))
}

/// The text of a move, which [`read_move`] reads back.
pub fn move_text(cell: Cell, mark: Mark, palette: &Palette) -> String {
    match mark {
        Mark::Filled(Ink::BLACK) => cell.to_string(),
        _ => format!("{cell}={}", mark_key(mark, palette)),
    }
}

/// A string for each row, with each mark as a move would spell it.
pub fn mark_rows(marks: &Grid<Mark>, palette: &Palette) -> Vec<String> {
    marks.rows().map(|row| row.iter().map(|&mark| mark_key(mark, palette)).collect()).collect()
}

fn mark_key(mark: Mark, palette: &Palette) -> char {
    match mark.ink() {
        Some(Ink::BLANK) => 'x',
        Some(ink) => palette.key(ink),
        None if mark == Mark::Unsure => '?',
        None => '.',
    }
}
