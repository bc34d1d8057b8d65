//! Rewrites the `ron` crate's errors in plain words, and points them at the text to fix.

use ron::error::{Error, SpannedError};

use super::outline::blank_length;
use super::{FileKind, RonPlace};
use crate::ReadError;
use crate::error::{offset_of, suggest};
use crate::text::conflict_marker;

/// An example value for each field of a kind of file, shown as the help for a wrong one. A name that starts with
/// `.` is that of a field inside another.
pub(crate) type Examples = &'static [(&'static str, &'static str)];

pub(super) fn explain(error: &SpannedError, text: &str, root: RonPlace<'_>, examples: Examples) -> ReadError {
    let end = offset_of(text, error.span.end.line, error.span.end.col);
    let word_before = |word: &str| text[..end].rfind(word).unwrap_or(end);
    let example = |field: &str| {
        let found = examples.iter().find(|(name, _)| *name == field);
        found.map(|(name, value)| format!("`{}: {value},`", name.trim_start_matches('.')))
    };
    // A level or a rule set inside a replay or a pack is explained as its own file would be.
    let around = std::iter::successors(Some(root), |place| place.entry_around(end));
    let file = around.filter(|inner| FileKind::named(inner.head()).is_some()).last().unwrap_or(root);
    // A later board is explained as the first would be.
    let board = file.find("later_boards").and_then(|boards| boards.entry_around(end));
    let board = board.filter(|board| board.is_open_struct_at(end));
    let root = board.unwrap_or(file);
    let field = root.entry_around(end);
    let path: Vec<_> = std::iter::successors(field, |place| place.entry_around(end)).collect();
    let inner_example =
        |name: &str| example(&format!(".{name}")).filter(|_| root.head() == FileKind::Rules.word());
    let like_example = (path.iter().skip(1).rev())
        .find_map(|inner| inner_example(inner.key_text()))
        .or_else(|| example(field?.key_text()))
        .map(|it| format!("write it like {it}"));
    let help = |otherwise: &str| like_example.clone().unwrap_or_else(|| otherwise.into());
    match &error.code {
        Error::NoSuchStructField { found, .. }
            if board.is_some() && path.len() < 2 && example(found).is_some() =>
        {
            let help = "only the level has it: move it out of this board";
            ReadError::at(text, word_before(found), format!("a board has no field `{found}`"), help)
        }
        Error::NoSuchStructField { expected, found, .. } => ReadError::at(
            text,
            word_before(found),
            format!("unknown field `{found}`"),
            suggest(found, expected),
        ),
        Error::NoSuchEnumVariant { expected, found, .. } => ReadError::at(
            text,
            word_before(found),
            format!("unknown name `{found}`"),
            suggest(found, expected),
        ),
        Error::DuplicateStructField { field, .. } => ReadError::at(
            text,
            word_before(field),
            format!("the field `{field}` is repeated"),
            "keep one of the two",
        ),
        Error::MissingStructField { field: missing, .. } => {
            let inner = path.iter().rfind(|place| place.is_open_struct_at(end));
            let add_line = example(missing).map(|it| format!("add a line like {it}"));
            let (place, help) = match (inner, add_line) {
                (None, Some(add_line)) => (root, add_line),
                (inner, add_line) => {
                    let add = inner_example(missing).map(|it| format!("add {it}"));
                    let help = add.unwrap_or_else(|| help(&add_line.unwrap_or_else(|| "add it".into())));
                    (inner.copied().or(field).unwrap_or(root), help)
                }
            };
            place.error(format!("the field `{missing}` is missing"), help)
        }
        code => explain_typo(code, text, end, file).unwrap_or_else(|| {
            let value = path.last().filter(|_| is_about_a_value(code));
            let help = help("each field is written `name: value,` and every bracket is closed");
            match value {
                Some(value) if value.starts_after(end) => value.key().error(cause(code), help),
                Some(value) => value.error(cause(code), help),
                None => ReadError::at(text, end, cause(code), help),
            }
        }),
    }
}

/// Detects the typos that `ron` notices only later in the text, or reports as something else.
fn explain_typo(code: &Error, text: &str, end: usize, root: RonPlace<'_>) -> Option<ReadError> {
    let next = end + blank_length(&text[end..]);
    let rest = &text[next..];
    if rest.starts_with("=======") || rest.starts_with("|||||||") {
        return Some(conflict_marker(text, next));
    }
    if let Some(string) = unclosed_string(root) {
        return Some(string.error("this string has no closing quote on its line", "end it with `\"`"));
    }
    let (offset, cause, help) = match (code, rest.chars().next()) {
        _ if text[end..].starts_with(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            (end, "this is a no-break or other special space", "type a plain space in its place")
        }
        (Error::TrailingCharacters, _) => {
            (next, "there is more after the closing `)`", "delete it, or look for a `)` too many above")
        }
        (Error::UnclosedBlockComment, _) => (end, "a comment is never closed", "end it with `*/`"),
        (_, None) => (
            text.trim_end().len(),
            "the file ends too soon",
            "close every bracket, or restore the rest of the file",
        ),
        (_, Some('“' | '”' | '„' | '‘' | '’' | '\'')) => {
            (next, "this is the wrong kind of quote", "put text between plain double quotes: \"...\"")
        }
        (Error::ExpectedComma, Some(c)) if c == '"' || c == '(' || c.is_alphanumeric() => {
            (next, "a comma is missing before this", "put `,` after the value before it")
        }
        _ => return None,
    };
    Some(ReadError::at(text, offset, cause, help))
}

/// The first string that runs on past what looks like the end of its entry.
fn unclosed_string(place: RonPlace<'_>) -> Option<RonPlace<'_>> {
    let first_line = place.head().split_once('\n').map(|(line, _)| line.trim_end());
    let runs_on = place.key_text() != "notes" && first_line.is_some_and(|line| line.starts_with('"'));
    if runs_on { Some(place) } else { place.entries().find_map(unclosed_string) }
}

/// Whether `ron` finds this error only once it has read past the value's start.
fn is_about_a_value(code: &Error) -> bool {
    matches!(
        code,
        Error::IntegerOutOfBounds
            | Error::Message(_)
            | Error::InvalidValueForType { .. }
            | Error::ExpectedDifferentLength { .. }
    )
}

fn cause(code: &Error) -> String {
    match code {
        Error::ExpectedInteger => "expected a whole number".into(),
        Error::ExpectedFloat => "expected a number".into(),
        Error::IntegerOutOfBounds => "this number is negative or too large".into(),
        Error::ExpectedString => "expected text in double quotes".into(),
        Error::ExpectedBoolean => "expected `true` or `false`".into(),
        Error::ExpectedIdentifier => "expected a name, with no quotes".into(),
        Error::SuggestRawIdentifier(found) => format!("expected a name, and found `{found}`"),
        Error::ExpectedComma => "expected a comma or a closing bracket".into(),
        Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
            "expected opening `(`".into()
        }
        other => {
            let message = other.to_string();
            let mut letters = message.chars();
            letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
        }
    }
}
