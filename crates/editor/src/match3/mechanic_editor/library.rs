//! The ways to start a new element: from nothing, from one of the rules', or from the library.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Element, Name, Rules, built_in};
use cluefall_session::document::Document;
use cluefall_session::match3::{ElementKind, RulesDraft, add_element, free_name};
use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use super::fields::{Fields, kind_words};
use crate::match3::render::sprites::paint_icon;
use crate::style::theme::{RADIUS, colors};
use crate::widgets::format::capitalized;
use crate::widgets::{card, named_button, section_ui};

const NARROWEST_CARD: f32 = 330.0;
const PICTURE: f32 = 52.0;

/// Where a new element comes from.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Nothing,
    Existing(Name),
    Library(Name),
}

impl Start {
    /// Adds the element, unless the rules have it already, and returns its name.
    pub(super) fn add(self, draft: &mut RulesDraft, document: &mut Document) -> Name {
        let (stem, base) = match self {
            Self::Nothing => (Name::new("thing"), None),
            Self::Existing(base) => (base, Some(base)),
            Self::Library(name) => {
                draft.edit(document, &format!("add {name}"), |level| level.rules.add_from_library(&[name]));
                return name;
            }
        };
        let name = draft.level(document).map_or(stem, |level| free_name(level, stem));
        draft.edit(document, &format!("add {name}"), |level| add_element(level, name, base));
        name
    }
}

pub(super) fn ui(ui: &mut Ui, search: &mut String, fields: &mut Fields<'_>) -> Option<Start> {
    let mut start = None;
    ui.horizontal(|ui| {
        if named_button(ui, Icon::FilePlus, "Start from nothing").clicked() {
            start = Some(Start::Nothing);
        }
        let button = named_button(ui, Icon::Copy, "Start from one of these rules' elements");
        let names = fields.element_names(|_| true);
        start = fields.names_popup_ui(&button, &names).map(Start::Existing).or(start);
        let field = TextEdit::singleline(search).hint_text("Search the library").margin(4);
        ui.add(field.desired_width(ui.available_width().min(260.0))).accessible_name("Search the library");
    });
    ui.weak("Or take a mechanic from the library, and change what you like. The elements that it names come with it.");
    let library = Rules::library();
    let wanted = search.trim().to_lowercase();
    let entries = library.elements.iter().filter(|it| !built_in::is_built_in(it.name));
    let entries: Vec<(&Element, String)> = (entries.map(|it| (&**it, library.explain_element(it))))
        .filter(|(it, sentence)| format!("{} {sentence}", it.shown_title()).to_lowercase().contains(&wanted))
        .collect();
    if entries.is_empty() {
        ui.label("Nothing in the library has those words.");
    }
    ScrollArea::vertical().id_salt("library").auto_shrink(false).show(ui, |ui| {
        let gap = ui.spacing().item_spacing.x;
        let room = ui.available_width() - 6.0;
        let columns = (room / NARROWEST_CARD).floor().max(1.0);
        let width = (room + gap) / columns - gap;
        for kind in ElementKind::ALL {
            let of_kind: Vec<_> = entries.iter().filter(|(it, _)| ElementKind::of(it) == kind).collect();
            if !of_kind.is_empty() {
                section_ui(ui, &format!("{}s", kind_words(kind).0));
            }
            for row in of_kind.chunks(columns as usize) {
                let text_height = |text: &str| {
                    let font = egui::TextStyle::Small.resolve(ui.style());
                    ui.painter().layout(text.into(), font, colors(ui).weak, width - PICTURE - 28.0).size().y
                };
                let height = row
                    .iter()
                    .map(|(_, sentence)| text_height(sentence) + 38.0)
                    .fold(PICTURE + 16.0, f32::max);
                ui.horizontal(|ui| {
                    for (element, sentence) in row {
                        if entry_ui(ui, vec2(width, height), element, sentence, fields) {
                            start = Some(Start::Library(element.name));
                        }
                    }
                });
            }
        }
    });
    start
}

/// Draws a library entry, and returns whether it was chosen.
fn entry_ui(ui: &mut Ui, size: Vec2, element: &Element, sentence: &str, fields: &mut Fields<'_>) -> bool {
    let background = Rect::from_min_size(ui.cursor().min, size);
    ui.painter().rect_filled(background, RADIUS, colors(ui).control.gamma_multiply(0.6));
    let entry = card(ui, size, &format!("Take {}", element.shown_title()), false);
    let inner = entry.rect.shrink(8.0);
    if ui.is_rect_visible(inner) {
        let place = Rect::from_min_size(inner.min, Vec2::splat(PICTURE));
        paint_icon(ui, fields.textures, Sprite::icon(element), place, 1.0);
    }
    let words = inner.with_min_x(inner.left() + PICTURE + 10.0);
    let mut words = ui.new_child(UiBuilder::new().max_rect(words).layout(Layout::top_down(Align::Min)));
    words.spacing_mut().item_spacing.y = 3.0;
    let is_there = fields.level.rules.element(element.name).is_some();
    words.label(capitalized(&element.shown_title()) + if is_there { " (in your rules)" } else { "" });
    words.add(Label::new(RichText::new(sentence).small().weak()).wrap());
    entry.clicked()
}
