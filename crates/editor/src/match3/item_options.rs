//! The rows that set an item's layers, colours and timer, as far as its element allows.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Color, ColorRule, Element, Item, ItemColor, Level, Thing};
use cluefall_session::match3::with_layers;
use egui::{Button, Ui, Vec2};

use super::render::sprites::paint_icon;
use crate::style::textures::Textures;
use crate::widgets::form::row_ui;
use crate::widgets::format::capitalized;
use crate::widgets::{card, number_field};

/// The size of an option's button.
const OPTION: f32 = 23.0;
/// The width of the title of a row of options.
pub(super) const TITLES: f32 = 50.0;
/// With more layers than this, a number field takes the place of a button for each.
const MOST_BUTTONS: u8 = 5;

/// Whether [`ui`] would show anything.
pub(super) fn has_any(level: &Level, thing: Thing) -> bool {
    let element = level.element_of(thing).filter(|_| level.custom_of(thing).is_none());
    element.is_some_and(|it| it.most_layers() > 1 || it.color.allows_color() || it.has_own_timer())
}

/// Shows a thing's options. `owner` ends each control's accessible name: " of drop 1".
pub(crate) fn ui(ui: &mut Ui, level: &Level, textures: &mut Textures, thing: &mut Thing, owner: &str) {
    // A plain piece has a swatch for each colour, and a custom thing is always what it acts as.
    let element = level.element_of(*thing).filter(|_| level.custom_of(*thing).is_none());
    let (Thing::Item(item), Some(element)) = (thing, element) else { return };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        if matches!(element.color, ColorRule::Each(_)) {
            row_ui(ui, "Colours", TITLES, |ui| color_set_ui(ui, &element, textures, item, owner));
        } else if element.most_layers() > 1 {
            row_ui(ui, "Layers", TITLES, |ui| layers_ui(ui, &element, item, owner));
        }
        if matches!(element.color, ColorRule::Optional | ColorRule::Random | ColorRule::Fixed(_)) {
            row_ui(ui, "Colour", TITLES, |ui| color_ui(ui, &element, textures, item, owner));
        }
        if element.has_own_timer() {
            row_ui(ui, "Timer", TITLES, |ui| timer_ui(ui, &element, item, owner));
        }
    });
}

fn layers_ui(ui: &mut Ui, element: &Element, item: &mut Item, owner: &str) {
    let before = element.complete(*item).layer_count();
    let mut layers = before;
    if element.most_layers() > MOST_BUTTONS {
        ui.add(number_field(&mut layers, 1..=element.most_layers()))
            .accessible_name(format!("{} layers{owner}", capitalized(&element.shown_title())));
    } else {
        ui.spacing_mut().button_padding.x = 0.0;
        for choice in 1..=element.most_layers() {
            let button = Button::new(choice.to_string()).selected(choice == before);
            if ui.add_sized([OPTION; 2], button).accessible_name(format!("Layers {choice}{owner}")).clicked()
            {
                layers = choice;
            }
        }
    }
    if layers != before {
        *item = with_layers(element, *item, layers);
    }
}

fn color_ui(ui: &mut Ui, element: &Element, textures: &mut Textures, item: &mut Item, owner: &str) {
    let no_color = (element.color == ColorRule::Optional).then_some(ItemColor::None);
    let mut colors: Vec<_> = [ItemColor::Random].into_iter().chain(no_color).collect();
    if !element.role.is_piece() {
        colors.reverse();
    }
    let usual = element.complete(Item::new(element.name)).color;
    let current = element.complete(*item).color;
    ui.horizontal_wrapped(|ui| {
        for color in colors.into_iter().chain(Color::ALL.map(ItemColor::Of)) {
            let variant = item.with_color(color);
            let name = element.describe(variant);
            let response =
                card(ui, Vec2::splat(OPTION), &format!("Variant{owner}: {name}"), color == current);
            paint_icon(ui, textures, Sprite::item(element, variant), response.rect.shrink(1.0), 1.0);
            if response.on_hover_text(capitalized(&name)).clicked() {
                item.color = if color == usual { ItemColor::None } else { color };
            }
        }
    });
}

/// Shows a switch for each colour. The last that is on stays on.
fn color_set_ui(ui: &mut Ui, element: &Element, textures: &mut Textures, item: &mut Item, owner: &str) {
    let usual = element.complete(Item::new(element.name)).color.colors();
    let mut colors = element.complete(*item).color.colors();
    ui.horizontal_wrapped(|ui| {
        for color in Color::ALL {
            let is_on = colors.contains(color);
            let name = format!("A layer of {}", color.name());
            let response = card(ui, Vec2::splat(OPTION), &format!("{name}{owner}"), is_on);
            paint_icon(
                ui,
                textures,
                Sprite::piece(color),
                response.rect.shrink(2.0),
                if is_on { 1.0 } else { 0.3 },
            );
            if response.on_hover_text(name).clicked() && (!is_on || colors.len() > 1) {
                if is_on {
                    colors.remove(color)
                } else {
                    colors.insert(color)
                }
                item.color = if colors == usual { ItemColor::None } else { colors.into() };
            }
        }
    });
}

fn timer_ui(ui: &mut Ui, element: &Element, item: &mut Item, owner: &str) {
    let mut moves = item.timer.unwrap_or(element.every);
    let field = ui.add(number_field(&mut moves, 1..=u8::MAX)).accessible_name(format!("Timer{owner}"));
    if field.on_hover_text("The moves until it first acts").changed() {
        item.timer = (moves != element.every).then_some(moves);
    }
    ui.weak(if moves == 1 { "move" } else { "moves" });
}
