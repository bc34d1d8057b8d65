//! Checks that the fields of a parsed JSON file agree with each other.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;

use crate::error::FieldError;

/// The arrays whose order means nothing.
const SETS: &[&str] =
    &["properties", "colors", "cells", "walls", "spawners", "exits", "portals", "queues", "at", "givens"];
/// The longest value that an error's help quotes.
const LONGEST_VALUE: usize = 120;

/// Refuses an array of `count` entries unless it has one for each cell.
pub(super) fn require_one_per_cell(
    path: &str,
    count: usize,
    width: u8,
    height: u8,
) -> Result<(), FieldError> {
    let cells = usize::from(width) * usize::from(height);
    if count == cells {
        return Ok(());
    }
    let message = format!("there are {count} entries here, and {width} x {height} is {cells}");
    Err(FieldError::new(path, message, "give one for each cell, or correct `width` and `height`"))
}

/// Refuses the first part of `given` that differs from `expected`.
pub(super) fn require_same<T: PartialEq + Serialize>(given: &T, expected: &T) -> Result<(), FieldError> {
    let value = |it| serde_json::to_value(it).unwrap_or_default();
    (given != expected).then(|| difference("", &value(given), &value(expected))).flatten().map_or(Ok(()), Err)
}

/// Returns the first difference between two values of the field `name`.
fn difference(name: &str, given: &Value, expected: &Value) -> Option<FieldError> {
    let mismatch =
        |help: String| FieldError::in_value(format!("this `{name}` does not fit the rest of the file"), help);
    match (given, expected) {
        _ if given == expected => None,
        (_, Value::Null) => Some(mismatch("leave it out, or change what it follows from".into())),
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
                let help = format!("give it {} entries, as Cluefall would", expected.len());
                return (given.len() < expected.len()).then(|| mismatch(help));
            };
            let detail =
                (given.len() == expected.len()).then(|| difference(name, &given[index], &expected[index]));
            let surplus = || {
                FieldError::in_value(format!("this entry of `{name}` is repeated or impossible"), "remove it")
            };
            // A part that differs only in the order of a set is not an error, but a later part may be.
            match detail {
                Some(None) => (index + 1..given.len())
                    .find_map(|later| Some(difference(name, &given[later], &expected[later])?.under(later))),
                _ => Some(detail.flatten().unwrap_or_else(surplus).under(index)),
            }
        }
        _ => {
            let value: String = expected.to_string().chars().take(LONGEST_VALUE).collect();
            Some(mismatch(format!("write {value}, or change what it follows from")))
        }
    }
}
