//! Picks a log's lines out of a file.

use crate::ReadError;
use crate::text::{NOT_TEXT, conflict_marker, is_conflict_marker, not_text};

/// What the C# logger puts before each line.
const USUAL_PREFIX: &str = "[cluefall]";

/// A line that says something.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// What it says, without the prefix and the comment.
    pub(super) content: &'a str,
    /// All of it, with its line end.
    whole: &'a str,
}

impl Line<'_> {
    /// A mistake at `word`, which is a slice of this line.
    pub(super) fn error(&self, word: &str, cause: impl AsRef<str>, cure: impl Into<String>) -> ReadError {
        let offset = word.as_ptr().addr().saturating_sub(self.whole.as_ptr().addr());
        ReadError { line: self.number, ..ReadError::at(self.whole, offset, cause, cure) }
    }

    pub(super) fn require_text(&self) -> Result<(), ReadError> {
        if is_conflict_marker(self.whole) {
            return Err(ReadError { line: self.number, ..conflict_marker(self.whole, 0) });
        }
        self.content.find(NOT_TEXT).map_or(Ok(()), |offset| {
            let ReadError { cause, cure, .. } = not_text("", 0);
            Err(self.error(&self.content[offset..], cause, cure))
        })
    }

    /// Whether the file stops within it.
    pub(super) fn is_unfinished(&self) -> bool {
        !self.whole.ends_with('\n')
    }
}

/// Takes out the codes that colour a terminal's text.
pub(super) fn without_colors(text: String) -> String {
    if !text.contains('\x1b') {
        return text;
    }
    let mut parts = text.split("\x1b[");
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1b[", part]),
        }
    }
    plain
}

pub(super) fn usual_prefix(text: &str) -> Option<&'static str> {
    text.lines().any(|line| without_comment(line).contains(USUAL_PREFIX)).then_some(USUAL_PREFIX)
}

pub(super) fn of<'a>(text: &'a str, prefix: Option<&'a str>) -> impl Iterator<Item = Line<'a>> {
    text.split_inclusive('\n').zip(1..).filter_map(move |(whole, number)| {
        let ours = prefix.map_or(Some(whole), |prefix| Some(whole.split_once(prefix)?.1))?;
        let content = without_comment(ours).trim();
        (!content.is_empty()).then_some(Line { number, content, whole })
    })
}

fn without_comment(line: &str) -> &str {
    line.split_once("//").map_or(line, |(before, _)| before)
}
