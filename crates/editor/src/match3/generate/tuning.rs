//! Shows the changes that tuning proposes, as text and on the board.

use cluefall_session::document::Document;
use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::{TunedLevel, Tuning};
use egui::{Button, Color32, RichText, ScrollArea, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::format::{headline, measurement_note, target_text};
use super::gallery::picture_ui;
use crate::canvas::GridView;
use crate::match3::render::marks::Pen;
use crate::style::textures::Textures;
use crate::style::theme::{self, colors};
use crate::widgets::format::capitalized;
use crate::widgets::{note_ui, primary_button};

const CHANGED: Color32 = Color32::from_rgb(0xff, 0xd5, 0x4a);
/// A panel narrower than this shows no thumbnail.
const WIDTH_FOR_A_PICTURE: f32 = 420.0;

/// Shows the tuning. Returns whether it was applied or dismissed. `pointed` gets the small edit under the pointer.
pub(super) fn ui(
    ui: &mut Ui,
    tuning: &mut Tuning,
    pointed: &mut Option<usize>,
    document: &mut Document,
    textures: &mut Textures,
) -> bool {
    let Some(level) = document.puzzle().match3() else { return true };
    let mut room = ui.max_rect();
    let target_text = target_text(tuning.target(), level.limit);
    let changes = tuning.result().filter(|tuned| !tuned.changes.is_empty());
    let pictured = pointed.take().map_or(changes, |index| tuning.proposal(Some(index)));
    if let Some(tuned) = pictured.filter(|_| changes.is_some() && room.width() >= WIDTH_FOR_A_PICTURE) {
        let picture;
        (room, picture) = room.split_left_right_at_x(room.right() - room.height().min(room.width() * 0.36));
        picture_ui(ui, picture.with_min_x(picture.left() + 10.0), &tuned.generated, textures);
    }
    let (summary, buttons) = room.split_top_bottom_at_y(room.bottom() - 26.0);
    let mut part = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    let summary = &mut part("words", summary.with_max_y(summary.bottom() - 6.0));
    let taken = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(summary, |ui| {
        let taken = small_edits_ui(ui, tuning, pointed);
        summary_ui(ui, tuning, &target_text);
        taken
    });

    let has_changes = changes.is_some();
    let row = part("buttons", buttons).horizontal(|ui| {
        let apply = (theme::icon(Icon::Check), "Apply");
        let is_applied = has_changes
            && primary_button(ui, apply).accessible_name("Apply").clicked()
            && tuning.apply(None, document);
        let name = match tuning.status() {
            JobStatus::Running => "Stop",
            _ if has_changes => "Discard",
            _ => "Dismiss",
        };
        ui.button(name).clicked() || is_applied
    });
    row.inner || taken.inner.is_some() && tuning.apply(taken.inner, document)
}

/// Lists the small edits with their effects, and returns the one that was clicked.
fn small_edits_ui(ui: &mut Ui, tuning: &Tuning, pointed: &mut Option<usize>) -> Option<usize> {
    let (before, edits) = tuning.small_edits().filter(|(_, edits)| !edits.is_empty())?;
    let target = tuning.target();
    note_ui(
        ui,
        format!("Now {}. Click one small edit, or apply all the changes below.", headline(before, target)),
    );
    let mut taken = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, edit) in edits.iter().enumerate() {
            let words = edit.changes.join("; ");
            let text = format!("{}: {words}", headline(&edit.generated.measured, target));
            let button = ui.add(Button::new(&text).truncate()).accessible_name(format!("Take {text}"));
            if button.hovered() || button.has_focus() {
                *pointed = Some(index);
            }
            taken = button.clicked().then_some(index).or(taken);
        }
    });
    ui.separator();
    taken
}

fn summary_ui(ui: &mut Ui, tuning: &Tuning, target_text: &str) {
    let colors = colors(ui);
    let target = tuning.target();
    ui.add_space(4.0);
    let Some(tuned) = tuning.result() else {
        match tuning.status() {
            _ if tuning.is_stale() => {
                _ = ui.label("The level was edited, so this is out of date. Tune it again.")
            }
            JobStatus::Failed(cause) => _ = ui.colored_label(colors.bad, format!("Tuning failed: {cause}.")),
            _ => {
                ui.label(format!("Tuning to {target_text}…"));
                let so_far = tuning.so_far().map(|so_far| format!("So far: {}", headline(so_far, target)));
                ui.weak(so_far.unwrap_or("Measuring the level as it is".into()));
            }
        }
        return;
    };
    let measured = &tuned.generated.measured;
    let figure = headline(measured, target);
    let verdict = match (measured.is_on_target, tuned.changes.is_empty()) {
        (true, true) => format!("Already on target: {figure}, aiming for {target_text}."),
        (true, false) => format!("On target with these changes: {figure}, aiming for {target_text}."),
        (false, true) => {
            format!("Fell short: no small change brings it from {figure} nearer to {target_text}.")
        }
        (false, false) => format!("Fell short: these changes give {figure}, aiming for {target_text}."),
    };
    ui.colored_label(if measured.is_on_target { colors.good } else { colors.bad }, verdict);
    note_ui(ui, measurement_note(measured, target));
    if !measured.is_on_target {
        ui.label(
            RichText::new("Allow more of its mechanics, keep fewer cells, or change the limit.").small(),
        );
    }
    ui.separator();
    tuned.changes.iter().for_each(|change| _ = ui.label(capitalized(change)));
}

/// Outlines the cells that would change, each with the layers that it gains or loses.
pub(super) fn paint(view: &GridView, tuned: &TunedLevel) {
    let pen = Pen::new(&view.painter, view.cell, CHANGED);
    pen.outline(view, &tuned.cells.keys().copied().collect::<Vec<_>>());
    for (&cell, gain) in tuned.cells.iter().filter(|(_, gain)| **gain != 0) {
        pen.label(view.center(cell) + vec2(0.22, -0.24) * view.cell, format!("{gain:+}"), 0.32);
    }
}
