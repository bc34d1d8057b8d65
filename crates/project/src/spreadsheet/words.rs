//! Lists of values in one cell of a table.

use std::fmt::Display;
use std::str::FromStr;

use super::value_error::ValueError;

pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The words of a list, which may have commas or semicolons between them too.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ';' || c.is_whitespace())
        .map(|word| word.trim_end_matches(','))
        .filter(|word| !word.is_empty())
}

/// The entries of a list whose entries have several words.
pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', '\n']).map(str::trim).filter(|entry| !entry.is_empty())
}

pub(super) fn unreadable(text: &str, example: &str) -> ValueError {
    ValueError::new(format!("`{text}` cannot be read"), format!("write it like `{example}`"))
}

pub(super) fn parsed<T: FromStr>(word: &str, example: &str) -> Result<T, ValueError> {
    word.parse().map_err(|_| unreadable(word, example))
}

/// Parses the two sides of `=`.
pub(super) fn pair<A: FromStr, B: FromStr>(word: &str, example: &str) -> Result<(A, B), ValueError> {
    let (first, second) = word.split_once('=').unwrap_or((word, ""));
    Ok((parsed(first, example)?, parsed(second, example)?))
}
