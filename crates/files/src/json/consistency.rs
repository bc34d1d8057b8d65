//! Checks that the fields of a parsed JSON file agree with each other.

use super::value::{JsonArray, JsonField, Value};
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
pub(super) fn require_same<T: JsonField>(given: &T, expected: &T) -> Result<(), FieldError> {
    difference("", given.value(), expected.value()).map_or(Ok(()), Err)
}

/// Returns the first difference between two values of the field `name`.
fn difference(name: &str, given: Value<'_>, expected: Value<'_>) -> Option<FieldError> {
    match (given, expected) {
        _ if given.compare(expected).is_eq() => None,
        (Value::Object(given), Value::Object(expected)) => {
            given.sorted_fields().into_iter().find_map(|(index, key)| {
                let error = match (given.written(index)?, expected.written(index)) {
                    (given, Some(expected)) => difference(key, given, expected)?,
                    (_, None) => mismatch(key, "leave it out, or change what it follows from".into()),
                };
                Some(error.under(key))
            })
        }
        (Value::Array(given), Value::Array(expected)) => array_difference(name, given, expected),
        _ => {
            let value: String = expected.to_string().chars().take(LONGEST_VALUE).collect();
            Some(mismatch(name, format!("write {value}, or change what it follows from")))
        }
    }
}

fn array_difference(name: &str, given: &dyn JsonArray, expected: &dyn JsonArray) -> Option<FieldError> {
    let index = if SETS.contains(&name) {
        first_surplus(given, expected)
    } else {
        let differs =
            |index| index >= expected.count() || given.item(index).compare(expected.item(index)).is_ne();
        (0..given.count()).position(differs)
    };
    let Some(index) = index else {
        let help = format!("give it {} entries, as Cluefall would", expected.count());
        return (given.count() < expected.count()).then(|| mismatch(name, help));
    };
    if given.count() != expected.count() {
        let cause = format!("this entry of `{name}` is repeated or impossible");
        return Some(FieldError::in_value(cause, "remove it").under(index));
    }
    // A part that differs only in the order of a set is not an error, but a later part may be.
    (index..given.count())
        .find_map(|index| Some(difference(name, given.item(index), expected.item(index))?.under(index)))
}

/// The index of the first item of `given` that is repeated, or is not in `expected`.
fn first_surplus(given: &dyn JsonArray, expected: &dyn JsonArray) -> Option<usize> {
    let mut known: Vec<_> = expected.items().map(|item| (item, false)).collect();
    known.sort_unstable_by(|(a, _), (b, _)| a.compare(*b));
    given.items().position(|item| match known.binary_search_by(|(other, _)| other.compare(item)) {
        Ok(index) => std::mem::replace(&mut known[index].1, true),
        Err(_) => true,
    })
}

fn mismatch(name: &str, help: String) -> FieldError {
    FieldError::in_value(format!("this `{name}` does not fit the rest of the file"), help)
}
