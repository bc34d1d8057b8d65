//! Mistakes that show only once the JSON has been parsed, and finding their place in its text.

use std::collections::HashSet;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::ReadError;

/// The arrays whose order means nothing.
const SETS: &[&str] =
    &["properties", "colors", "cells", "walls", "spawners", "exits", "portals", "queues", "at", "givens"];
/// The longest value that a cure spells out.
const LONGEST_VALUE: usize = 120;

/// A mistake at a path such as `match3/cells/4`.
pub(super) struct Mistake {
    path: String,
    cause: String,
    cure: String,
}

impl Mistake {
    pub(super) fn new(path: impl Into<String>, cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { path: path.into(), cause: cause.into(), cure: cure.into() }
    }

    pub(super) fn unless_one_for_each_cell(
        path: &str,
        count: usize,
        width: u8,
        height: u8,
    ) -> Result<(), Self> {
        let cells = usize::from(width) * usize::from(height);
        if count == cells {
            return Ok(());
        }
        let cause = format!("there are {count} entries here, and {width} x {height} is {cells}");
        Err(Self::new(path, cause, "give one for each cell, or correct `width` and `height`"))
    }

    /// The first part of `given` that is not as in `expected`.
    pub(super) fn unless_same<T: PartialEq + Serialize>(given: &T, expected: &T) -> Result<(), Self> {
        let value = |it| serde_json::to_value(it).unwrap_or_default();
        (given != expected)
            .then(|| difference("", &value(given), &value(expected)))
            .flatten()
            .map_or(Ok(()), Err)
    }

    /// The same mistake, as seen from further out.
    pub(super) fn under(self, step: impl std::fmt::Display) -> Self {
        Self { path: format!("{step}/{}", self.path), ..self }
    }

    /// As an error in `text`, at as much of the path as is there.
    pub(super) fn locate(self, text: &str) -> ReadError {
        let mut rest = text.trim_start();
        for step in self.path.split('/') {
            let Some(inner) = enter(rest, step) else { break };
            rest = inner;
        }
        ReadError::at(text, text.len() - rest.len(), self.cause, self.cure)
    }
}

fn difference(name: &str, given: &Value, expected: &Value) -> Option<Mistake> {
    let misfit =
        |cure: String| Mistake::new("", format!("this `{name}` does not fit the rest of the file"), cure);
    match (given, expected) {
        _ if given == expected => None,
        (Value::Object(fields), _) => {
            fields.iter().find_map(|(key, value)| Some(difference(key, value, &expected[key])?.under(key)))
        }
        (Value::Array(given), Value::Array(expected)) => {
            let mut unmatched: HashSet<&Value> = expected.iter().collect();
            let index = if SETS.contains(&name) {
                given.iter().position(|item| !unmatched.remove(item))
            } else {
                (0..given.len()).find(|&index| given.get(index) != expected.get(index))
            };
            let Some(index) = index else {
                let cure = format!("give it {} entries, as Cluefall would", expected.len());
                return (given.len() < expected.len()).then(|| misfit(cure));
            };
            let detail =
                (given.len() == expected.len()).then(|| difference(name, &given[index], &expected[index]));
            let surplus =
                || Mistake::new("", format!("this entry of `{name}` is repeated or impossible"), "remove it");
            // A part that differs only in the order of a set is no mistake, but a later part may be.
            match detail {
                Some(None) => (index + 1..given.len())
                    .find_map(|later| Some(difference(name, &given[later], &expected[later])?.under(later))),
                _ => Some(detail.flatten().unwrap_or_else(surplus).under(index)),
            }
        }
        _ => {
            let value: String = expected.to_string().chars().take(LONGEST_VALUE).collect();
            Some(misfit(format!("write {value}, or change what it follows from")))
        }
    }
}

/// The text from one field of the object, or one entry of the array, that `text` starts with.
pub(super) fn enter<'a>(text: &'a str, step: &str) -> Option<&'a str> {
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
