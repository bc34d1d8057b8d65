//! Finds a value in JSON text by its path, without parsing the rest of the document.

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::ReadError;
use crate::error::FieldError;

/// Gives an error its line and column in `text`, following as much of its path as is there. The path begins at
/// the value at `start`.
pub(crate) fn locate(error: FieldError, text: &str, start: usize) -> ReadError {
    let mut rest = text[start..].trim_start();
    for step in error.path.split('/') {
        let Some(inner) = enter(rest, step) else { break };
        rest = inner;
    }
    ReadError::at(text, text.len() - rest.len(), error.message, error.help)
}

/// Returns the text from the field or array index `step` onwards. `text` must start with that object or array.
pub(crate) fn enter<'a>(text: &'a str, step: &str) -> Option<&'a str> {
    let mut rest = text.strip_prefix(['{', '['])?;
    for index in 0_usize.. {
        let mut name = index.to_string();
        if text.starts_with('{') {
            (name, rest) = first_value(rest)?;
            rest = rest.strip_prefix(':')?;
        }
        if name == step {
            break;
        }
        rest = first_value::<IgnoredAny>(rest)?.1.strip_prefix(',')?;
    }
    Some(rest.trim_start())
}

/// The value that a text starts with, and what follows it.
pub(super) fn first_value<T: DeserializeOwned>(text: &str) -> Option<(T, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((value, text[values.byte_offset()..].trim_start()))
}
