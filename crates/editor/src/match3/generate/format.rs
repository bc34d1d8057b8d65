//! Formats a generated level's figures as text.

use cluefall_core::match3::Limit;
use cluefall_project::format::short_percent;
use cluefall_sim::match3::generate::{DifficultyTarget, MeasuredLevel};

use crate::match3::batch::format::{Rate, unit};
use crate::widgets::format::thousands;

/// Formats a target: "35% won" or "18 moves".
pub(super) fn target_text(target: DifficultyTarget, limit: Limit) -> String {
    match target {
        DifficultyTarget::WinRate(rate) => format!("{} won", short_percent(rate)),
        DifficultyTarget::Moves(1.0) => format!("1 {}", unit(limit).trim_end_matches('s')),
        DifficultyTarget::Moves(moves) => format!("{moves} {}", unit(limit)),
    }
}

/// Formats the measured figure that corresponds to the target: "34.6% won" or "18.2 moves".
pub(super) fn headline(measured: &MeasuredLevel, target: DifficultyTarget) -> String {
    match (target, measured.mean_needed) {
        (DifficultyTarget::Moves(_), Some(mean)) => format!("{mean:.1} {}", unit(measured.level.limit)),
        (DifficultyTarget::Moves(_), None) => "no win".into(),
        (DifficultyTarget::WinRate(_), _) => format!("{} won", Rate::from(measured.estimate)),
    }
}

/// Describes the games that the figure was measured on.
pub(super) fn measurement_note(measured: &MeasuredLevel, target: DifficultyTarget) -> String {
    let runs = thousands(measured.runs);
    let rate = Rate::from(measured.estimate);
    let interval = rate.range();
    let source = match measured.confirming_seed {
        Some(_) => format!("{runs} games that the search never saw"),
        None => format!("{runs} games of the search itself, which flatter the level"),
    };
    let never = match target {
        DifficultyTarget::Moves(_) => format!(" {} never won.", thousands(measured.never_won)),
        DifficultyTarget::WinRate(_) => String::new(),
    };
    format!("{rate} won within the limit (95%: {interval}), in {source}.{never}")
}
