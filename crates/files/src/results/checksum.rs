//! An attempt's checksum, which shows damage and casual edits that a replay cannot. It is no signature.

use serde_json::Value;

use crate::checksum::fnv32;
use crate::json::exact_integer;

/// The fields that follow the player's id in the checksum. The playtest page has the same list.
const FIELDS: [&str; 14] = [
    "id",
    "level",
    "version",
    "started",
    "last_played",
    "seed",
    "feedback",
    "lives",
    "moves",
    "times",
    "milliseconds",
    "hints",
    "outcome",
    "score",
];

/// FNV-1a, of 32 bits, over the fields as lines of text.
pub(super) fn checksum(player: &str, attempt: &Value) -> String {
    let lines = FIELDS.iter().fold(player.to_owned(), |lines, name| lines + "\n" + &text(&attempt[name]));
    format!("{:08x}", fnv32(lines.bytes()))
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(text).collect::<Vec<_>>().join(","),
        _ => value.as_f64().and_then(exact_integer).map(|number| number.to_string()).unwrap_or_default(),
    }
}
