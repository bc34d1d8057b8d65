//! People's figure in the inspector, under the bot's or the solver's.

use cluefall_project::format::counted;
use egui::{Button, RichText, Ui};

use super::labels;
use crate::commands::Command;
use crate::context::UiContext;
use crate::widgets::fixed_height_row_ui;

/// Draws one line, which opens the Players tab. A level that nobody has played has none.
pub(crate) fn ui(ui: &mut Ui, cx: &mut UiContext) {
    let results = &cx.level_results;
    let (text, is_current) = match (&results.current, results.older.len()) {
        (Some(current), _) => (labels::summary(current), true),
        (None, 0) => return,
        (None, count) => (format!("played {}", counted(count, "older version")), false),
    };
    let text = format!("People: {text}");
    let text = if is_current { RichText::new(text) } else { RichText::new(text).weak() };
    fixed_height_row_ui(ui, 24.0, |ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        cx.control_ui(ui, Command::Players, |ui| ui.add(Button::new(text).truncate()));
    });
}
