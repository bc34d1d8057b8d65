//! Spells a value on one line, and breaks such a line where it is too long.

use serde::Serialize;

use super::outline::{self, OutlineNode};

pub(super) const INDENT: &str = "    ";

/// A value as we write it: with a space after each comma and colon, no `Some`, and `quote` spelling each string.
pub(super) fn one_line(value: &impl Serialize, quote: fn(String) -> String) -> String {
    let text = ron::to_string(value).expect("RON has a spelling for every value of the model");
    // The outline refuses a string that is too long, and so will the reader, with its place.
    outline::scan(&text).map_or_else(|_| text.clone(), |node| respelled(&text, &node, quote))
}

fn respelled(text: &str, node: &OutlineNode, quote: fn(String) -> String) -> String {
    let key = node.key.clone().map(|key| format!("{}: ", &text[key])).unwrap_or_default();
    let head = &text[node.head.clone()];
    let head = ron::from_str(head).map_or_else(|_| head.trim_start_matches("r#").into(), quote);
    let Some(inside) = node.inside else { return key + &head };
    let parts: Vec<String> = node.children.iter().map(|child| respelled(text, child, quote)).collect();
    format!("{key}{head}{}{}{}", &text[inside - 1..inside], parts.join(", "), &text[node.end - 1..node.end])
}

/// An entry that starts `depth` indents in, with a line for each part of whatever would pass the column `longest`.
pub(super) fn wrapped(line: &str, depth: usize, longest: usize) -> String {
    outline::scan(line).map_or_else(|_| line.into(), |node| wrap(line, &node, depth, longest))
}

fn wrap(text: &str, node: &OutlineNode, depth: usize, longest: usize) -> String {
    let whole = &text[node.start()..node.end];
    let fits = depth * INDENT.len() + whole.chars().count() < longest;
    let Some(inside) = node.inside.filter(|_| !fits && !node.children.is_empty()) else {
        return whole.into();
    };
    let indent = INDENT.repeat(depth);
    let line = |child| format!("{indent}{INDENT}{},\n", wrap(text, child, depth + 1, longest));
    let lines: String = node.children.iter().map(line).collect();
    format!("{}\n{lines}{indent}{}", &text[node.start()..inside], &text[node.end - 1..node.end])
}
