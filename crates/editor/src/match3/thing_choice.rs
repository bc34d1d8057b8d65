//! Buttons for choosing a thing.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{Color, Item, Level, Role, Slot, Thing};
use cluefall_session::match3::{Brush, usual_item};
use egui::{Ui, Vec2};

use super::mechanics::{name_of, offers_element};
use super::render::sprites::paint_icon;
use crate::style::game_config::ActiveGameConfig;
use crate::style::textures::Textures;
use crate::widgets::card;

/// Shows a thing as a button. Returns whether it was clicked.
pub(crate) fn thing_ui(
    ui: &mut Ui,
    level: &Level,
    textures: &mut Textures,
    thing: Thing,
    role: &str,
    is_chosen: bool,
) -> bool {
    let name = format!("{role}: {}", name_of(&textures.config, level, Brush::Thing(thing)));
    let response = card(ui, Vec2::splat(26.0), &name, is_chosen);
    paint_icon(ui, textures, Sprite::thing(level, thing), response.rect.shrink(1.0), 1.0);
    response.on_hover_text(name).clicked()
}

/// Shows the things that a spawner can give. Returns the one that was clicked.
pub(crate) fn choice_ui(ui: &mut Ui, level: &Level, textures: &mut Textures, role: &str) -> Option<Thing> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for thing in choices(&textures.config, level) {
            if thing_ui(ui, level, textures, thing, role, false) {
                clicked = Some(thing);
            }
        }
    });
    clicked
}

/// Returns the plain pieces, and then an item of each element that is offered, by slot and role.
pub(crate) fn choices(config: &ActiveGameConfig, level: &Level) -> Vec<Thing> {
    let mut elements = level.elements();
    elements.retain(|element| element.name != PIECE && offers_element(config, element.name));
    elements.sort_by_key(|it| (it.slot != Slot::Middle, it.slot, it.role != Role::Deliverable, it.role));
    let items = elements.iter().map(|element| match level.rules.element(element.name) {
        Some(_) => usual_item(element),
        None => Item::new(element.name),
    });
    Color::ALL.map(Thing::Piece).into_iter().chain([Thing::Random]).chain(items.map(Thing::from)).collect()
}
