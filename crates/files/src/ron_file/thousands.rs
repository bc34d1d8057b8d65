//! Refuses commas between thousands, which RON would read as commas between numbers.

use super::outline::OutlineNode;
use crate::ReadError;
use crate::digit_groups::{is_digit_grouping, may_be_one_number};

/// Refuses the first number such as `1,000` in a value or its parts. `[100,200,300]` is still three numbers.
pub(super) fn refuse_thousands_commas(text: &str, node: &OutlineNode) -> Result<(), ReadError> {
    let word = |node: &OutlineNode| &text[node.head.clone()];
    let gap = |pair: &[OutlineNode]| text.get(pair[0].head.end..pair[1].head.start).unwrap_or_default();
    // If the other commas have a space after them, one without is probably a thousands separator.
    let has_spaced_commas = node.children.windows(2).any(|pair| gap(pair).starts_with(", "));
    for (index, pair) in node.children.windows(2).enumerate() {
        let first = word(&pair[0]);
        let second = word(&pair[1]);
        let next = node.children.get(index + 2).map(word);
        let is_one_number = match gap(pair) {
            "," if has_spaced_commas => is_digit_grouping(first, second),
            "," => may_be_one_number(first, second, next),
            ", " => is_digit_grouping(first, second) && second.starts_with('0'),
            _ => false,
        };
        if is_one_number {
            return Err(ReadError::at(
                text,
                pair[0].head.start,
                format!("`{first},{second}` would be read as two numbers"),
                "write a number with no comma between its thousands, and two numbers with a space after the comma",
            ));
        }
    }
    node.children.iter().try_for_each(|part| refuse_thousands_commas(text, part))
}
