//! The Game panel's Things and Custom things tabs.

use cluefall_core::match3::built_in::{PIECE, is_built_in};
use cluefall_core::match3::{Color, ColorRule, Custom, Element, Item, ItemColor, Level, Role, Slot, Thing};
use cluefall_files::game::{Appearance, CustomThing, ElementKey, GameConfig};
use cluefall_project::game_config::sprite_of;
use cluefall_session::match3::usual_item;
use egui::{Align, Label, Layout, Popup, Response, ScrollArea, Sense, TextEdit, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::match3::render::sprites::{custom_sprite, icon_ui, paint_icon};
use crate::style::textures::Textures;
use crate::widgets::format::capitalized;
use crate::widgets::{card, icon_button, note_ui};

/// An element with more layers than this is offered with no key for each number.
const MOST_LAYERS: u8 = 9;
const ICON_SIZE: f32 = 28.0;
/// The widths of a row's picture and key together, and of its id, name and path.
const WIDTHS: [f32; 4] = [196.0, 72.0, 164.0, 250.0];

/// Draws the things of the rules. Returns the index, in `faces_mut`, of one whose picture is to be chosen.
pub(super) fn built_in_ui(
    ui: &mut Ui,
    level: &Level,
    game: &mut GameConfig,
    textures: &mut Textures,
) -> Option<usize> {
    headings_ui(ui, "Thing of the rules");
    let mut wanted = None;
    let mut index = 0;
    game.things.retain_mut(|(element, appearance)| {
        let row = ui.horizontal(|ui| {
            column_ui(ui, WIDTHS[0], |ui| {
                icon_ui(ui, textures, sprite_of(*element, level), ICON_SIZE);
                ui.add(Label::new(capitalized(&element.name(level))).truncate());
                ui.weak(element.to_string());
            });
            appearance_ui(ui, &element.name(level), appearance)
        });
        wanted = row.inner.wants_picture.then_some(index).or(wanted);
        index += 1;
        !row.inner.is_removed
    });
    ui.horizontal(|ui| {
        let free = things(level)
            .map(ElementKey::Thing)
            .chain(ElementKey::non_board_keys())
            .filter(|&it| game.things.iter().all(|(listed, _)| *listed != it));
        let chosen = choice_ui(&ui.button("Add a thing"), level, free, textures);
        game.things.extend(chosen.map(|element| (element, Appearance::default())));
        ui.add_space(12.0);
        ui.weak("The id for nothing, in an imported layer:");
        ui.add(TextEdit::singleline(&mut game.blank).margin(4).desired_width(56.0))
            .accessible_name("Blank id");
    });
    wanted
}

/// Draws the custom things. Returns the index, in `faces_mut`, of one whose picture is to be chosen.
pub(super) fn custom_ui(
    ui: &mut Ui,
    level: &Level,
    game: &mut GameConfig,
    textures: &mut Textures,
) -> Option<usize> {
    if !game.custom.is_empty() {
        headings_ui(ui, "Token, and what it acts as");
    }
    let mut wanted = None;
    let mut number = 0;
    game.custom.retain_mut(|CustomThing { thing, appearance, .. }| {
        number += 1;
        let name = format!("custom thing {number}");
        let row = ui.horizontal(|ui| {
            column_ui(ui, WIDTHS[0], |ui| custom_key_ui(ui, level, &name, thing, textures));
            appearance_ui(ui, &name, appearance)
        });
        wanted = row.inner.wants_picture.then_some(game.things.len() + number - 1).or(wanted);
        !row.inner.is_removed
    });
    if ui.button("Add a custom thing").clicked() {
        let token =
            (1..).map(|number| format!("thing{number}")).find(|token| game.custom_thing(token).is_none());
        let is_fixed_blocker =
            |it: &Element| (it.slot, it.role) == (Slot::Middle, Role::Obstacle) && !it.falls;
        let blocker = level.rules.elements.iter().find(|element| is_fixed_blocker(element));
        let acts_as = blocker.map_or(Thing::Random, |element| usual_item(element).into());
        game.custom.extend(token.map(|token| CustomThing::new(Custom::new(token, acts_as))));
    }
    wanted
}

fn custom_key_ui(ui: &mut Ui, level: &Level, name: &str, custom: &mut Custom, textures: &mut Textures) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIZE), Sense::hover());
    paint_icon(ui, textures, custom_sprite(custom), rect, 1.0);
    let field = ui.add_sized([96.0, 24.0], TextEdit::singleline(&mut custom.token).margin(4));
    field
        .accessible_name(format!("Token of {name}"))
        .on_hover_text("What stands for it in a level's file. Levels keep an old token.");
    ui.weak("as");
    let acts_as = ElementKey::Thing(custom.acts_as);
    let button = card(ui, Vec2::splat(ICON_SIZE), &format!("What {name} acts as"), true);
    paint_icon(ui, textures, sprite_of(acts_as, level), button.rect.shrink(2.0), 1.0);
    let choices =
        things(level).filter(|&thing| Custom::new("any", thing).flaw().is_none()).map(ElementKey::Thing);
    if let Some(ElementKey::Thing(thing)) =
        choice_ui(&button.on_hover_text(capitalized(&acts_as.name(level))), level, choices, textures)
    {
        custom.acts_as = thing;
    }
}

/// Which of a row's buttons were clicked.
struct RowClicks {
    wants_picture: bool,
    is_removed: bool,
}

fn appearance_ui(ui: &mut Ui, owner: &str, appearance: &mut Appearance) -> RowClicks {
    let fields =
        [("Id", &mut appearance.id), ("Name", &mut appearance.name), ("Picture", &mut appearance.picture)];
    for ((title, text), &width) in fields.into_iter().zip(&WIDTHS[1..]) {
        ui.add_sized([width, 24.0], TextEdit::singleline(text).margin(4))
            .accessible_name(format!("{title} of {owner}"));
    }
    let mut button = |icon, name: String| icon_button(ui, icon, &name, false).on_hover_text(name).clicked();
    RowClicks {
        wants_picture: button(Icon::FolderOpen, format!("Choose a picture of {owner}")),
        is_removed: button(Icon::X, format!("Remove {owner}")),
    }
}

fn headings_ui(ui: &mut Ui, first: &str) {
    ui.horizontal(|ui| {
        for (title, width) in
            [first, "Your id", "Your name", "PNG, from the Game file's folder"].into_iter().zip(WIDTHS)
        {
            column_ui(ui, width, |ui| note_ui(ui, title));
        }
    });
}

fn column_ui(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, ICON_SIZE), Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// Draws a popup of icons under a button, and returns the one clicked.
fn choice_ui(
    button: &Response,
    level: &Level,
    choices: impl Iterator<Item = ElementKey>,
    textures: &mut Textures,
) -> Option<ElementKey> {
    let mut chosen = None;
    Popup::menu(button).width(15.0 * (ICON_SIZE + 2.0)).show(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for element in choices {
                    let response =
                        card(ui, Vec2::splat(ICON_SIZE), &format!("Choose {}", element.name(level)), false);
                    paint_icon(ui, textures, sprite_of(element, level), response.rect.shrink(1.0), 1.0);
                    chosen = response
                        .on_hover_text(capitalized(&element.name(level)))
                        .clicked()
                        .then_some(element)
                        .or(chosen);
                }
            })
        });
    });
    chosen
}

/// Returns the things that can have a key, those with no colour first. Built-in covers and underlays are left out.
fn things(level: &Level) -> impl Iterator<Item = Thing> {
    let has_keys = |it: &Element| it.name != PIECE && (it.slot == Slot::Middle || !is_built_in(it.name));
    let elements = level.rules.elements.iter().filter(|element| has_keys(element));
    let mut items: Vec<Item> = elements.flat_map(|element| variants(element)).collect();
    items.sort_by_key(|item| item.color != ItemColor::None);
    let plain = Color::ALL.map(Thing::Piece).into_iter().chain([Thing::Random, Thing::Empty, Thing::Hole]);
    plain.chain(items.into_iter().map(Thing::from))
}

/// Returns an element's items. A built-in one needs a key for each; for any other, the first serves for all.
fn variants(element: &Element) -> Vec<Item> {
    let bare = Item::new(element.name);
    let has_layers = !element.large && (2..=MOST_LAYERS).contains(&element.most_layers());
    let layered = (1..=element.most_layers()).filter(|_| has_layers).map(|layers| bare.with_layers(layers));
    let random =
        (element.role.is_piece() && element.color == ColorRule::Optional).then_some(ItemColor::Random);
    let has_colors = matches!(element.color, ColorRule::Optional | ColorRule::Random | ColorRule::Fixed(_));
    let colors =
        random.into_iter().chain(Color::ALL.map(ItemColor::Of)).filter(|_| has_colors && !element.large);
    if !is_built_in(element.name) {
        return [bare].into_iter().chain(layered).chain(colors.map(|color| bare.with_color(color))).collect();
    }
    let plain: Vec<Item> = if has_layers { layered.collect() } else { vec![bare] };
    let colored = colors.flat_map(|color| plain.iter().map(move |item| item.with_color(color)));
    plain.iter().copied().chain(colored).collect()
}
