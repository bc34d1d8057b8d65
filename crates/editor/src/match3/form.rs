//! The rows and folding sections that the inspector is made of.

use cluefall_core::match3::Level;
use cluefall_project::Document;
use egui::{Align2, CollapsingHeader, FontId, RichText, Ui, pos2};

use crate::theme::colors;

/// Lets widgets work on a copy of the level. What they change becomes an undo step of this name.
pub(super) fn part_ui(document: &mut Document, step: &str, widgets: impl FnOnce(&mut Level)) {
    let Some(level) = document.puzzle().match3() else { return };
    let mut draft = level.clone();
    widgets(&mut draft);
    if draft != *level {
        document.edit(step, |puzzle| _ = puzzle.match3_mut().map(|level| *level = draft));
    }
}

/// A row whose title takes up `width`.
pub(super) fn row_ui(ui: &mut Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let taken = ui.label(RichText::new(title).weak()).rect.width();
        ui.add_space((width - taken).max(0.0));
        contents(ui);
    });
}

/// A section that folds, with a few words on what it holds beside its title.
pub(super) fn fold_ui(ui: &mut Ui, title: &str, summary: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    let right = ui.max_rect().right() - 4.0;
    let top = ui.cursor().top();
    ui.painter().hline(ui.max_rect().x_range(), top, (1.0, colors(ui).line));
    ui.add_space(3.0);
    let fold =
        CollapsingHeader::new(RichText::new(title).strong()).default_open(open).show_unindented(ui, body);
    let place = pos2(right, fold.header_response.rect.center().y);
    ui.painter().text(place, Align2::RIGHT_CENTER, summary, FontId::proportional(12.0), colors(ui).weak);
}
