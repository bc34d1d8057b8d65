//! Words, numbers and paths as the window shows them.

use std::path::Path;

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A whole number with its thousands apart: "12,500".
pub(crate) fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{},{:03}", thousands(high), number % 1000),
    }
}

/// "1 level", or "1,200 levels".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// A file's name, without its folder.
pub(crate) fn name_of_file(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
