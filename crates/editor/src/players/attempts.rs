//! The table of attempts, each of which opens in the debugger.

use cluefall_project::format::{capitalized, counted, duration, printable, short_id};
use cluefall_project::results::{Attempt, VersionResults};
use egui::{Align, Button, CursorIcon, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::context::UiContext;
use crate::context::request::Request;
use crate::style::theme::colors;

const HEADINGS: [&str; 8] =
    ["Attempt", "Player", "Outcome", "Counts as", "Moves", "Time", "Help", "Reported"];
const WIDTHS: [f32; 7] = [58.0, 58.0, 70.0, 64.0, 44.0, 44.0, 112.0];

/// Lists the attempts, the latest first.
pub(super) fn ui(ui: &mut Ui, results: &VersionResults, cx: &mut UiContext) {
    let colors = colors(ui);
    ui.spacing_mut().item_spacing.y = 2.0;
    let table = TableBuilder::new(ui)
        .id_salt(results.version)
        .sense(Sense::CLICK)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center));
    let table = WIDTHS.into_iter().fold(table, |table, width| table.column(Column::exact(width)));
    let table = table.column(Column::remainder().clip(true)).header(22.0, |mut row| {
        HEADINGS.into_iter().for_each(|title| _ = row.col(|ui| _ = ui.weak(title)));
    });
    table.body(|body| {
        body.rows(20.0, results.attempts.len(), |mut row| {
            let attempt = &results.attempts[results.attempts.len() - 1 - row.index()];
            let id = short_id(&attempt.record.id);
            // The id is a button, so that the keyboard can reach the row.
            let button = Button::new(RichText::new(&id).color(colors.accent)).frame(false).small();
            let mut is_keyed = false;
            row.col(|ui| is_keyed = ui.add(button).accessible_name(format!("Attempt {id}")).clicked());
            let mut texts = texts(attempt).map(RichText::new);
            texts[1] = texts[1].clone().color(if attempt.is_won() { colors.good } else { colors.bad });
            for text in texts {
                row.col(|ui| _ = ui.add(Label::new(text).truncate()));
            }
            let response = row.response().on_hover_cursor(CursorIcon::PointingHand);
            if response.on_hover_text_at_pointer("Click to step through this game").clicked() || is_keyed {
                let problem = attempt.record.problems.first().cloned();
                cx.requests.push(Request::OpenAttempt(attempt.clone(), problem));
            }
        });
    });
}

fn texts(attempt: &Attempt) -> [String; 7] {
    let record = &attempt.record;
    let help =
        [(attempt.boosters, "booster"), (record.hints, "hint")].into_iter().filter(|(count, _)| *count > 0);
    let problem =
        record.problems.first().map(|it| format!("Move {}: {}", it.after_moves, printable(&it.comment)));
    [
        short_id(&attempt.player),
        capitalized(&record.outcome.to_string()),
        capitalized(&attempt.counted.name().replace('_', " ")),
        attempt.moves_made().to_string(),
        duration(record.milliseconds),
        help.map(|(count, noun)| counted(count as usize, noun)).collect::<Vec<_>>().join(", "),
        problem.unwrap_or_default(),
    ]
}
