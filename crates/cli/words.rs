//! Phrases that several commands print.

use std::fmt::Display;

use cluefall_project::words::percent;

/// A win rate, with `~` before it if the engine only stands in for something of its level.
pub(crate) fn rate(share: f64, is_approximate: bool) -> String {
    format!("{}{}", if is_approximate { "~" } else { "" }, percent(share))
}

/// "limit: 20 -> 18", on one line and with nothing in it that a terminal would obey.
pub(crate) fn changed(part: impl Display, old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| if text.is_empty() { "(none)" } else { text });
    format!("{part}: {old} -> {new}").replace(char::is_control, " ")
}
