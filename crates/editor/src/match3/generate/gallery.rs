//! The row of cards that shows the levels which a search has found.

use cluefall_core::match3::Level;
use cluefall_project::format::goals_in_words;
use cluefall_project::level::Puzzle;
use cluefall_session::document::{Document, DocumentId};
use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::{GeneratedLevel, LevelSearch, generated_document};
use cluefall_sim::match3::generate::DifficultyTarget;
use egui::{Align2, FontId, Rect, ScrollArea, Sense, Ui, Vec2, pos2, vec2};
use lucide_icons::Icon;

use super::format::{headline, measurement_note};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::style::textures::Textures;
use crate::style::theme::{self, colors};
use crate::style::thumbnail::thumbnail_ui;
use crate::widgets::format::capitalized;
use crate::widgets::{card, empty_ui};

const CAPTION_HEIGHT: f32 = 36.0;
const LEAST_WIDTH: f32 = 92.0;

/// Remembers which generated levels the designer has taken.
#[derive(Default)]
pub(super) struct Gallery {
    /// The levels taken so far. Their order gives the number in each one's name.
    taken: Vec<Level>,
    /// The documents of the taken levels. The next one joins the pack after them.
    documents: Vec<DocumentId>,
}

impl Gallery {
    pub(super) fn ui(&mut self, ui: &mut Ui, search: &LevelSearch, template: &Document, cx: &mut UiContext) {
        if search.candidates().is_empty() {
            let is_running = *search.status() == JobStatus::Running;
            let text = if is_running { "Looking for a first sound level…" } else { "No level to show" };
            empty_ui(ui, text);
            return;
        }
        let height = ui.available_height().max(CAPTION_HEIGHT + 16.0);
        let size = vec2((height - CAPTION_HEIGHT).max(LEAST_WIDTH), height);
        // Lets the vertical mouse wheel scroll the row.
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for generated in search.candidates() {
                    ui.push_id(generated.revision, |ui| {
                        self.card_ui(ui, size, generated, search.settings().target, template, cx)
                    });
                }
            });
        });
    }

    fn card_ui(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        generated: &GeneratedLevel,
        target: DifficultyTarget,
        template: &Document,
        cx: &mut UiContext,
    ) {
        let colors = colors(ui);
        let measured = &generated.measured;
        let place = self.taken.iter().position(|level| *level == measured.level);
        let (status, color, ink) = match (measured.confirming_seed, measured.is_on_target) {
            (None, _) => ("Unconfirmed", colors.weak, colors.weak),
            (_, true) => ("On target", colors.good, colors.text),
            (_, false) => ("Off target", colors.bad, colors.text),
        };
        let figure = headline(measured, target);
        let verb = if place.is_some() { "Show" } else { "Take" };
        let card = card(ui, size, &format!("{verb} level: {status}, {figure}"), place.is_some());
        let (picture, caption) = card.rect.split_top_bottom_at_y(card.rect.bottom() - CAPTION_HEIGHT);
        picture_ui(ui, picture.shrink(4.0), generated, &mut cx.textures);
        for (y, text, size, color) in [(7.0, figure.as_str(), 14.0, ink), (23.0, status, 12.0, color)] {
            let at = pos2(caption.center().x, caption.top() + y);
            ui.painter().text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), color);
        }
        if place.is_some() || card.contains_pointer() {
            let at = picture.right_top() + vec2(-13.0, 13.0);
            let icon = place.map_or(Icon::Plus, |_| Icon::Check);
            ui.painter().circle_filled(at, 10.0, colors.accent);
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                icon.unicode(),
                theme::icon_font(13.0),
                colors.panel,
            );
        }
        let card = card.on_hover_ui(|ui| {
            ui.set_max_width(260.0);
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(260.0), Sense::hover());
            picture_ui(ui, rect, generated, &mut cx.textures);
            let goals = goals_in_words(&measured.level.board(generated.board)).join(", ");
            ui.label(capitalized(&measured.level.about_board(generated.board, &goals)));
            ui.weak(measurement_note(measured, target));
            ui.colored_label(
                colors.accent,
                if place.is_some() { "Click to show it" } else { "Click to add it to your levels" },
            );
        });
        if card.clicked() {
            let number = place.unwrap_or(self.taken.len()) + 1;
            let document = Box::new(generated_document(template, generated, number));
            if place.is_some() {
                cx.requests.push(Request::Add(document));
            } else {
                let after = [template.id()].into_iter().chain(self.documents.iter().copied()).collect();
                self.taken.push(measured.level.clone());
                self.documents.push(document.id());
                cx.requests.push(Request::AddBehind { document, after });
            }
            ui.ctx().request_repaint();
        }
    }
}

/// Draws the new board's thumbnail.
pub(super) fn picture_ui(ui: &Ui, rect: Rect, generated: &GeneratedLevel, textures: &mut Textures) {
    if ui.is_rect_visible(rect) {
        let board = Puzzle::Match3(generated.measured.level.board(generated.board));
        thumbnail_ui(ui, rect, &board, generated.revision, textures);
    }
}
