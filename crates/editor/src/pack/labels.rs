//! Text and colours for a level's difficulty and band status.

use cluefall_core::Severity;
use cluefall_project::measure::{BandStatus, Difficulty};
use cluefall_session::open_pack::LevelSummary;
use egui::{Color32, RichText, Ui};

use crate::style::theme::colors;
use crate::widgets::format::{capitalized, counted};

const MAX_PROBLEMS: usize = 4;

pub(super) fn whole_percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Returns text such as "1 level" or "1,200 levels".
pub(super) fn levels(count: usize) -> String {
    counted(count, "level")
}

/// Returns text such as "41%, in band" or "Easy, too easy", or why there is no measurement.
pub(super) fn verdict(row: &LevelSummary<'_>) -> String {
    let figure = match row.difficulty {
        Some(Difficulty::Match3(rate)) => {
            let is_approximate =
                row.entry.puzzle().and_then(|it| it.match3()).is_some_and(|it| it.is_approximate());
            Some(rate.rate().marked(is_approximate))
        }
        Some(Difficulty::Nonogram(found)) => found.grade.map(|grade| format!("{grade:?}")),
        None => None,
    };
    match (figure, row.band_status()) {
        (Some(figure), Some(status)) => format!("{figure}, {status}"),
        (None, Some(status)) => capitalized(&status.to_string()),
        _ if row.problems().any(|problem| problem.code == "missing-file") => "File is missing".into(),
        _ if row.entry.level.is_err() => "Does not load".into(),
        _ if row.is_pending => "Measuring…".into(),
        _ => "Not measured".into(),
    }
}

pub(crate) fn color_of(ui: &Ui, status: Option<BandStatus>) -> Color32 {
    match status {
        Some(BandStatus::Inside) => colors(ui).good,
        Some(BandStatus::Borderline) => ui.visuals().warn_fg_color,
        Some(BandStatus::TooEasy | BandStatus::TooHard | BandStatus::NotUnique | BandStatus::Blank) => {
            colors(ui).bad
        }
        Some(BandStatus::Unbanded) | None => colors(ui).weak,
    }
}

pub(super) fn colored_verdict(ui: &Ui, row: &LevelSummary<'_>) -> RichText {
    let color = if row.entry.level.is_err() { colors(ui).bad } else { color_of(ui, row.band_status()) };
    RichText::new(verdict(row)).color(color)
}

/// Draws a level's tooltip: its difficulty, band, new mechanics and problems.
pub(super) fn details_ui(ui: &mut Ui, row: &LevelSummary<'_>) {
    ui.set_max_width(340.0);
    ui.strong(format!("{}. {}", row.index + 1, row.entry.title()));
    ui.weak(&row.entry.file);
    ui.label(colored_verdict(ui, row));
    if let Some(Difficulty::Match3(rate)) = row.difficulty {
        ui.label(format!("Very likely {}", rate.rate().range()));
        ui.weak(format!("Measured by {}", row.pack.measure_settings()));
    }
    if let Some((low, high)) = row.entry.band.win_rate {
        ui.label(format!("Band: {} to {}", whole_percent(low), whole_percent(high)));
    }
    if let Some((low, high)) = row.entry.band.grade {
        ui.label(format!("Band: {low:?} to {high:?}"));
    }
    if !row.introduces.is_empty() {
        ui.label(format!("New here: {}", row.introduces.join(", ")));
    }
    for problem in row.problems().take(MAX_PROBLEMS) {
        let color =
            if problem.severity == Severity::Error { colors(ui).bad } else { ui.visuals().warn_fg_color };
        ui.colored_label(color, capitalized(&problem.message));
    }
    if let more @ 1.. = row.problems().skip(MAX_PROBLEMS).count() {
        ui.weak(format!("and {more} more"));
    }
}
