//! The list of the mechanic editor's pages.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::Name;
use cluefall_core::match3::built_in::{self, PIECE};
use egui::{Align2, FontId, Rect, Response, ScrollArea, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::fields::Fields;
use crate::match3::render::sprites::paint_icon;
use crate::style::theme::{self, colors};
use crate::widgets::format::capitalized;
use crate::widgets::{card, note_ui, section_ui};

/// What the mechanic editor shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Page {
    /// The ways to start a new element.
    #[default]
    New,
    Element(Name),
    /// The input and its settings.
    Input,
    /// The rewards, with this one chosen.
    Rewards(usize),
    /// The combinations, with this one chosen.
    Combinations(usize),
    /// The boosters, with this one chosen.
    Boosters(usize),
}

pub(super) fn ui(ui: &mut Ui, page: &mut Page, fields: &mut Fields<'_>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let has_flaw = |field| fields.flaws.iter().any(|flaw| flaw.field == field);
    for (own, title, icon, is_flawed) in [
        (Page::New, "New mechanic", Icon::Plus, false),
        (Page::Input, "Input", Icon::Pointer, has_flaw("enclosed")),
        (Page::Rewards(0), "Rewards", Icon::Gift, has_flaw("rewards")),
        (Page::Combinations(0), "Combinations", Icon::Combine, has_flaw("combinations")),
        (Page::Boosters(0), "Boosters", Icon::Hammer, has_flaw("boosters")),
    ] {
        let is_shown = std::mem::discriminant(page) == std::mem::discriminant(&own);
        let (row, place) = row_ui(ui, title, is_shown, is_flawed);
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            icon.unicode(),
            theme::icon_font(16.0),
            colors(ui).accent,
        );
        if row.clicked() {
            *page = own;
        }
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, is_built_in) in [("Your elements", false), ("Built in", true)] {
            section_ui(ui, title);
            let all = fields.level.rules.elements.iter();
            let elements: Vec<_> =
                all.filter(|it| it.name != PIECE && built_in::is_built_in(it.name) == is_built_in).collect();
            if elements.is_empty() {
                note_ui(ui, "None yet");
            }
            for element in elements {
                let own = Page::Element(element.name);
                let is_flawed = fields.flaws.iter().any(|flaw| flaw.element == Some(element.name));
                let (row, place) =
                    row_ui(ui, &capitalized(&fields.title(element.name)), *page == own, is_flawed);
                paint_icon(ui, fields.textures, Sprite::icon(element), place, 1.0);
                if row.clicked() {
                    *page = own;
                }
            }
        }
    });
}

/// Draws a row of the list. Returns it with the place for its icon.
fn row_ui(ui: &mut Ui, title: &str, is_shown: bool, is_flawed: bool) -> (Response, Rect) {
    let row = card(ui, vec2(ui.available_width(), 30.0), title, is_shown);
    let left = row.rect.left_center();
    let color = if is_flawed { colors(ui).bad } else { colors(ui).text };
    let painter = ui.painter_at(row.rect.shrink(2.0));
    painter.text(left + vec2(36.0, 0.0), Align2::LEFT_CENTER, title, FontId::proportional(14.0), color);
    (row, Rect::from_center_size(left + vec2(18.0, 0.0), Vec2::splat(24.0)))
}
