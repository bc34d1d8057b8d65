//! Rewrites `serde_json`'s errors in plain words, and points them at the text to fix.

use serde_json::error::{Category, Error};

use super::deserialize::WHOLE_NUMBER;
use crate::ReadError;
use crate::error::{nearest, offset_of, suggest};

/// The cause that is given for a file that is cut off.
pub(crate) const ENDS_TOO_SOON: &str = "the file ends too soon";

/// `start` is where in the text the parser began.
pub(crate) fn explain(error: &Error, text: &str, start: usize) -> ReadError {
    // `serde_json` counts columns in bytes, not characters.
    let last = start + offset_of(&text[start..], error.line(), 1) + error.column().saturating_sub(1);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let (cause, help) = match error.classify() {
        Category::Data => return wrong_data(message, text, last),
        Category::Eof => (ENDS_TOO_SOON, "restore the rest of the file, or export it again"),
        _ => (message, "mend the JSON, which allows no comments and no comma before a closing bracket"),
    };
    ReadError::at(text, last, cause, help)
}

/// Explains well-formed JSON that has the wrong fields or values. `last` is the last byte that was read. Serde
/// tells these errors apart only by their messages.
fn wrong_data(message: &str, text: &str, last: usize) -> ReadError {
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let word = found.split('`').nth(1).unwrap_or_default();
    let at_word = text[..text.ceil_char_boundary(last + 1)].rfind(&format!("\"{word}\"")).unwrap_or(last);
    let names: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    let (offset, cause, help) = match (found.split(" `").next().unwrap_or_default(), expected) {
        ("unknown field", _) if nearest(word, &names).is_none() => {
            let help = format!("update Cluefall if a newer one wrote it, or {}", suggest(word, &names));
            (at_word, found.into(), help)
        }
        ("unknown field", _) => (at_word, found.into(), suggest(word, &names)),
        ("unknown variant", _) => (at_word, format!("unknown name `{word}`"), suggest(word, &names)),
        ("duplicate field", _) => {
            (at_word, format!("the field `{word}` is repeated"), "keep one of the two".into())
        }
        (_, "f64") => (last, "expected a number".into(), "write it like 0.5, with no quotes".into()),
        (_, WHOLE_NUMBER) => (
            last,
            "expected a whole number, neither negative nor too large".into(),
            "write it like 20, with no quotes".into(),
        ),
        _ => (last, message.into(), "compare it with the JSON Schema, or export it again".into()),
    };
    ReadError::at(text, offset, cause, help)
}
