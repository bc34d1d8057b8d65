//! Game IDs of Simon Tatham's Pattern: `WxH:`, then the columns and the rows between slashes.

use cluefall_core::nonogram::{Clues, Level};

use super::draft::{Lines, Text, black_alone, lengths};
use crate::ReadError;

fn ids(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// An ID's width, its height, and the rest from the `:` or `#` on.
fn parts(id: &str) -> Option<(&str, &str, &str)> {
    let (size, rest) = id.split_at(id.find([':', '#'])?);
    let (width, height) = size.trim_end().split_once(['x', 'X'])?;
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    (is_number(width) && is_number(height)).then_some((width, height, rest))
}

pub(super) fn starts_an_id(text: &str) -> bool {
    ids(text).next().and_then(parts).is_some()
}

pub(super) fn read(text: Text<'_>) -> Result<Vec<Level>, ReadError> {
    let ids: Vec<_> = ids(text.0).collect();
    if ids.is_empty() {
        return Err(not_an_id(text, text.0));
    }
    text.require_few(&ids)?;
    ids.into_iter().map(|id| read_id(text, id)).collect()
}

fn not_an_id(text: Text<'_>, place: &str) -> ReadError {
    text.error(
        place,
        "this is not a Pattern game ID",
        "an ID looks like `3x2:1/2/1/3/1`, and stands on one line",
    )
}

fn read_id(text: Text<'_>, id: &str) -> Result<Level, ReadError> {
    let (width, height, rest) = parts(id).ok_or_else(|| not_an_id(text, id))?;
    let (width, height) =
        (usize::from(text.side(width, "columns")?), usize::from(text.side(height, "rows")?));
    let Some(clues) = rest.strip_prefix(':') else {
        let cure = "in Pattern, copy the game ID under Game > Specific";
        return Err(text.error(
            rest,
            "this is a random seed, which only Pattern can turn into a puzzle",
            cure,
        ));
    };
    if let Some(comma) = clues.find(',') {
        let cause = "a comma starts Pattern's given cells, which Cluefall does not read";
        return Err(text.error(
            &clues[comma..],
            cause,
            "delete from the comma on; between numbers, write `.`",
        ));
    }
    let lines: Vec<_> = clues.split('/').collect();
    if lines.len() != width + height {
        let cause =
            format!("the size calls for {} columns and rows, and {} are listed", width + height, lines.len());
        return Err(text.error(id, cause, "copy the whole ID, on one line"));
    }
    let mut columns = Lines::new();
    for line in lines {
        let words: Vec<_> = line.split(['.', ' ', '\t']).filter(|word| !word.is_empty()).collect();
        columns.push((line, text.clues(&words, black_alone)?));
    }
    let rows = columns.split_off(width);
    text.content(rows, columns, id).map(Level::new)
}

pub(super) fn write(clues: &Clues) -> String {
    let lines: Vec<_> = clues.columns.iter().chain(&clues.rows).map(|line| lengths(line, ".", "")).collect();
    format!("{}x{}:{}\n", clues.width(), clues.height(), lines.join("/"))
}
