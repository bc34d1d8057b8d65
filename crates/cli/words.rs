//! Numbers as people read them.

/// "1 file", "2 files".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "41.2%".
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A win rate, with `~` before it if the engine only stands in for something of its level.
pub(crate) fn rate(share: f64, is_approximate: bool) -> String {
    format!("{}{}", if is_approximate { "~" } else { "" }, percent(share))
}
