//! Formats measured figures as text.

pub(crate) use cluefall_project::format::{Rate, percent, unit};
use cluefall_sim::PairedChange;

/// Formats a difference of two rates in percentage points: "+4.5".
pub(super) fn points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0)
}

/// Formats a change with its interval: "+4.5 points (+2.1 to +6.9)".
pub(super) fn change(change: PairedChange) -> String {
    let (low, high) = change.interval;
    format!("{} points ({} to {})", points(change.difference), points(low), points(high))
}

/// Formats the mean number of attempts that a win takes.
pub(super) fn attempts(win_rate: f64) -> String {
    if win_rate > 0.0 { cluefall_project::format::attempts(1.0 / win_rate) } else { "no win".into() }
}
