//! How measured figures are put into words.

use cluefall_core::match3::Limit;
use cluefall_sim::{Change, Report};

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// "38.2% to 44.3%".
pub(super) fn range((low, high): (f64, f64)) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// A difference of two rates, in percentage points: "+4.5".
pub(super) fn points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0)
}

/// "+4.5 points (+2.1 to +6.9)".
pub(super) fn change(change: Change) -> String {
    let (low, high) = change.interval;
    format!("{} points ({} to {})", points(change.difference), points(low), points(high))
}

pub(super) fn attempts(report: &Report) -> String {
    report.attempts_per_win().map_or("no win".into(), |attempts| format!("{attempts:.1}"))
}

/// What a limit counts.
pub(super) fn unit(limit: Limit) -> &'static str {
    if matches!(limit, Limit::Seconds(_)) { "seconds" } else { "moves" }
}
