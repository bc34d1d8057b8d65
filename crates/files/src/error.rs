//! The errors of reading a file, and "did you mean" suggestions for them.

use std::fmt;

/// The most characters of a line that are shown on either side of the error.
const CONTEXT: usize = 80;
/// The most characters of an error's cause or help, which may quote the file.
const LONGEST_CAUSE: usize = 400;

/// Why a file cannot be read. It prints as `line:column: cause`, then the line itself and the help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The line at fault, from 1.
    pub line: usize,
    /// The character at fault in that line, from 1.
    pub column: usize,
    /// The line itself.
    pub source_line: String,
    /// What is wrong, in plain words.
    pub cause: String,
    /// Help: what would most likely fix it.
    pub help: String,
}

impl ReadError {
    /// Makes an error at a byte offset of the text.
    pub(crate) fn at(text: &str, offset: usize, cause: impl AsRef<str>, help: impl Into<String>) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        Self {
            line: before.matches('\n').count() + 1,
            column: before[start..].chars().count() + 1,
            source_line: text[start..end].trim_end().into(),
            cause: excerpt(cause.as_ref(), 0, LONGEST_CAUSE),
            help: excerpt(&help.into(), 0, LONGEST_CAUSE),
        }
    }
}

/// Returns the byte offset of a line and a column, both from 1.
pub(crate) fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let line: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

/// Returns part of a text, with its control characters replaced so that it is safe to print.
fn excerpt(text: &str, skip: usize, take: usize) -> String {
    let printable = |c: char| match c {
        '\t' | '\n' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let mut rest = text.chars().skip(skip);
    let shown: String = rest.by_ref().take(take).map(printable).collect();
    format!("{}{shown}{}", if skip > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" })
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, source_line, cause, help } = self;
        let before = column.saturating_sub(1);
        let skip = before.saturating_sub(CONTEXT);
        let indent = before - skip + usize::from(skip > 0);
        let margin = line.to_string().len();
        writeln!(f, "{line}:{column}: {cause}")?;
        writeln!(f, " {line} | {}", excerpt(source_line, skip, 2 * CONTEXT))?;
        writeln!(f, " {:margin$} | {:indent$}^", "", "")?;
        write!(f, " {:margin$} = {help}", "")
    }
}

impl std::error::Error for ReadError {}

/// An invalid value whose line and column are not known yet. The file's reader turns it into a [`ReadError`].
#[derive(Debug)]
pub(crate) struct FieldError {
    /// The fields and indices that lead to the value, such as `match3/cells/4`. Empty for the value in hand.
    pub path: String,
    /// What is wrong.
    pub message: String,
    /// What would most likely fix it.
    pub help: String,
    /// The name of what this release lacks, if that is the cause.
    pub needs: Option<String>,
}

impl FieldError {
    pub(crate) fn new(path: impl Into<String>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into(), help: help.into(), needs: None }
    }

    /// Makes the error for a level that needs something from a later release.
    pub(crate) fn unsupported(path: &str, name: &str) -> Self {
        let message = format!("the level needs `{name}`, which this release of Cluefall lacks");
        Self { needs: Some(name.into()), ..Self::new(path, message, "update Cluefall to play it") }
    }

    /// Makes an error with an empty path, for a caller that knows where the value is.
    pub(crate) fn in_value(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new("", message, help)
    }

    /// Puts a parent field or index in front of the path.
    pub(crate) fn under(self, parent: impl fmt::Display) -> Self {
        Self { path: format!("{parent}/{}", self.path), ..self }
    }
}

/// Returns the index of the first row that has the commonest width, and that width. Errors then point at the odd
/// row.
pub(crate) fn commonest_width(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let widths: Vec<usize> = widths.collect();
    let votes = |&(_, width): &(usize, usize)| widths.iter().filter(|&&other| other == width).count();
    widths.iter().copied().enumerate().rev().max_by_key(votes).unwrap_or_default()
}

/// Returns the help for an unknown word: the name that it is a typo of, or else all the names.
pub fn suggest(word: &str, names: &[&str]) -> String {
    match nearest(word, names) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of: {}", names.join(", ")),
    }
}

/// Returns the name that a word is probably a typo of.
pub(crate) fn nearest<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    // `str::to_lowercase` would link more of Unicode's tables, for the sake of Greek's final sigma.
    let lower_case = |text: &str| String::from_iter(text.chars().flat_map(char::to_lowercase));
    let word = lower_case(word);
    let distance = |name: &str| strsim::osa_distance(&word, &lower_case(name));
    let near = names.iter().filter(|name| name.len().abs_diff(word.len()) <= 3);
    let (edits, name) = near.map(|&name| (distance(name), name)).min()?;
    (edits <= (name.len() / 3).max(1)).then_some(name)
}
