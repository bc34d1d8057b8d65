//! Shows a search: its status line and its gallery.

use cluefall_session::document::Document;
use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::LevelSearch;
use egui::{Align, Label, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::format::{headline, target_text};
use super::gallery::Gallery;

use crate::context::UiContext;
use crate::style::theme::colors;
use crate::widgets::format::thousands;
use crate::widgets::named_button;

pub(super) fn ui(
    ui: &mut Ui,
    search: &mut LevelSearch,
    gallery: &mut Gallery,
    template: &Document,
    cx: &mut UiContext,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            button_ui(ui, search, cx);
            let (status, is_bad) = status(search);
            let color = if is_bad { colors(ui).bad } else { colors(ui).text };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(status).color(color)).truncate());
            });
        },
    );
    if let Some(advice) = advice(search) {
        ui.label(RichText::new(advice).small());
    }
    if template.puzzle().match3() != Some(search.template()) {
        ui.add(
            Label::new(
                RichText::new("These come from the level as it was before your edits.").small().weak(),
            )
            .truncate(),
        );
    }
    gallery.ui(ui, search, template, cx);
}

fn button_ui(ui: &mut Ui, search: &mut LevelSearch, cx: &UiContext) {
    let (icon, name, tip) = match search.status() {
        JobStatus::Failed(_) => return,
        JobStatus::Running => (Icon::Square, "Stop", "Stop, and keep what it has found"),
        JobStatus::Done if search.found() >= search.settings().count => {
            (Icon::Plus, "One more", "Search on for another level, with the settings that it began with")
        }
        _ => (Icon::Play, "Continue", "Search on, with the settings that it began with"),
    };
    if named_button(ui, icon, name).on_hover_text(tip).clicked() {
        if *search.status() == JobStatus::Running { search.stop() } else { search.resume(&cx.wake) }
    }
}

/// Returns the status line, and whether it reports a failure.
fn status(search: &LevelSearch) -> (String, bool) {
    let settings = search.settings();
    let progress = format!(
        "{} of {} at {}",
        search.found(),
        settings.count,
        target_text(settings.target, search.template().limit)
    );
    let progress = match search.template().board_count() {
        1 => progress,
        _ => format!("{progress}, changing board {}", settings.board + 1),
    };
    let (number, runs) = search.generations().last().map_or((0, 0), |last| (last.number, last.runs));
    let work = format!("{} games to generation {number}", thousands(runs));
    match search.status() {
        JobStatus::Failed(cause) => (format!("The search failed: {cause}"), true),
        JobStatus::Running => (format!("Searching: {progress} ({work})"), false),
        JobStatus::Done if search.found() < settings.count => {
            (format!("Fell short: {progress} ({work})"), true)
        }
        JobStatus::Done => (format!("Found {progress} ({work})"), false),
        JobStatus::Cancelled => (format!("Stopped: {progress} ({work})"), false),
    }
}

/// Returns advice for a search that found too few levels.
fn advice(search: &LevelSearch) -> Option<String> {
    if *search.status() != JobStatus::Done || search.found() >= search.settings().count {
        return None;
    }
    let rest = match search.closest() {
        Some(closest) => format!("The closest has {}.", headline(closest, search.settings().target)),
        None => "It found no other sound level.".into(),
    };
    Some(format!("{rest} Allow more mechanics or a new outline, or change the limit."))
}
