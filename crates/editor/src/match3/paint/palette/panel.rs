//! The palette's panel: its swatches, and the options of the selected one.

use cluefall_art::match3::Sprite;
use cluefall_core::Direction;
use cluefall_core::match3::{Color, Level, Thing};
use cluefall_files::game::ElementKey;
use cluefall_session::document::Document;
use cluefall_session::match3::Brush;
use egui::{Align2, Button, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::{BrushPalette, Entry, sprite_of};
use crate::commands::Command;
use crate::commands::puzzle::Match3Command;
use crate::context::UiContext;
use crate::match3::form::edit;
use crate::match3::item_options::{self, TITLES};
use crate::match3::render::cell_names::direction_name;
use crate::match3::render::regions;
use crate::match3::render::sprites::paint_icon;
use crate::style::textures::Textures;
use crate::style::theme;
use crate::widgets::form::row_ui;
use crate::widgets::format::capitalized;
use crate::widgets::{card, described_label, section_ui};

/// The size of a swatch. Six fit in a row.
const SWATCH: f32 = 28.0;

impl BrushPalette {
    /// Shows the palette. In a low panel only the swatches scroll, so the tools and the options stay in view.
    pub(crate) fn ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        cx.tools_ui(ui);
        let room = (ui.available_height() - self.options_height - 4.0).max(2.0 * SWATCH);
        let swatches = ScrollArea::vertical().id_salt("swatches").auto_shrink([false, true]);
        swatches.max_height(room).show(ui, |ui| self.swatches_ui(ui, cx));
        let options = ui.scope(|ui| {
            self.selected_entry_ui(ui, &mut cx.textures);
            automatic_ui(ui, document, self.brush());
        });
        let height = options.response.rect.height();
        if std::mem::replace(&mut self.options_height, height) != height {
            ui.ctx().request_repaint();
        } else {
            self.shown = Some(self.chosen);
        }
    }

    fn swatches_ui(&self, ui: &mut Ui, cx: &mut UiContext) {
        let offered: Vec<_> = self.offered().collect();
        let game = self.config.game();
        let game_title = if game.name.is_empty() { "Your game" } else { &game.name };
        // The Game file's entries show first, and yet leave the number keys to the pieces.
        let mut sections = Vec::from_iter(&self.sections);
        sections.sort_by_key(|(title, _)| title.is_some());
        for (title, entries) in sections {
            let mut shown = offered.iter().filter(|(_, entry)| entries.contains(entry)).peekable();
            if shown.peek().is_some() {
                section_ui(ui, title.unwrap_or(game_title));
                ui.horizontal_wrapped(|ui| {
                    shown.for_each(|&(index, entry)| self.swatch_ui(ui, index, entry, cx))
                });
            }
        }
        ui.add_space(4.0);
        cx.button_ui(ui, Command::Match3(Match3Command::NewMechanic));
    }

    fn swatch_ui(&self, ui: &mut Ui, index: usize, entry: Entry, cx: &mut UiContext) {
        let name = capitalized(&self.name_of_entry(entry));
        let response = card(ui, Vec2::splat(SWATCH), &name, entry == self.chosen);
        if entry == self.chosen && self.shown != Some(entry) {
            response.scroll_to_me(None);
        }
        if entry == Entry::CellProperties {
            let (icon, font) = (Icon::Tag.unicode(), theme::icon_font(18.0));
            ui.painter().text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                icon,
                font,
                theme::colors(ui).accent,
            );
        } else if ui.is_rect_visible(response.rect) {
            swatch(ui, &mut cx.textures, &self.level, self.brush_of(entry), response.rect.shrink(1.0));
        }
        let element = if let Entry::Element(name) = entry { self.level.rules.element(name) } else { None };
        if let Some(element) = element.filter(|element| !self.missing.contains(&element.name)) {
            response.context_menu(|ui| {
                cx.menu_item_ui(ui, Command::Match3(Match3Command::EditMechanic(element.name)))
            });
        }
        let response = response.on_hover_ui(|ui| {
            ui.set_max_width(300.0);
            ui.label(if index < 9 { format!("{name} ({})", index + 1) } else { name });
            if let Some(element) = element {
                ui.weak(self.level.rules.explain_element(element));
            }
        });
        if response.clicked() {
            cx.commands.push(Command::Swatch(index));
        }
    }

    fn selected_entry_ui(&mut self, ui: &mut Ui, textures: &mut Textures) {
        ui.separator();
        let name = capitalized(&self.name_of_entry(self.chosen));
        described_label(ui, RichText::new(&name), format!("In hand: {name}"));
        if let Some(custom) = self.custom() {
            let acts_as = ElementKey::Thing(custom.acts_as).name(&self.level);
            ui.weak(format!("{name} plays as {acts_as}, so figures are approximate."));
        }
        match (self.chosen, self.brush().thing()) {
            (Entry::Flow, _) => row_ui(ui, "Toward", TITLES, |ui| self.flow_ui(ui, textures)),
            (Entry::Region, _) => row_ui(ui, "Region", TITLES, |ui| self.regions_ui(ui)),
            (_, Some(before)) => {
                let mut thing = before;
                item_options::ui(ui, &self.level, textures, &mut thing, "");
                if let Thing::Item(item) = thing
                    && thing != before
                {
                    self.set_item(item);
                }
            }
            _ => {}
        }
        if let Some(hint) = self.hint() {
            ui.weak(hint);
        }
        if self.missing_element().is_some() {
            ui.weak("Painting it adds it to the rules.");
        }
    }

    fn flow_ui(&mut self, ui: &mut Ui, textures: &mut Textures) {
        for way in Direction::ALL {
            let response =
                card(ui, Vec2::splat(SWATCH), &format!("Flow {}", direction_name(way)), way == self.flow);
            swatch(ui, textures, &self.level, Brush::Flow(way), response.rect);
            if response.clicked() {
                self.flow = way;
            }
        }
    }

    fn regions_ui(&mut self, ui: &mut Ui) {
        let count = self.level.regions.len();
        ui.horizontal_wrapped(|ui| {
            for index in 0..=count {
                let (text, name) = match index + 1 {
                    number if number <= count => (number.to_string(), format!("Paint region {number}")),
                    _ => ("New".into(), "Paint a new region".into()),
                };
                let button =
                    Button::new(text).selected(index == self.region).stroke((1.5, regions::tint(index)));
                if ui.add(button).accessible_name(name).clicked() {
                    self.region = index;
                }
            }
        });
    }
}

/// Paints an entry's picture. Marks that sit at a cell's edge are enlarged and centred.
fn swatch(ui: &Ui, textures: &mut Textures, level: &Level, brush: Brush, rect: Rect) {
    let (scale, down) = match brush {
        Brush::Flow(_) => (1.6, 0.0),
        Brush::Spawner(_) => (1.7, 0.39),
        Brush::Exit(_) => (1.9, -0.39),
        Brush::Portal(_) => (1.0, -0.25),
        Brush::Supply(_) => {
            for (color, x) in [(Color::Red, -0.24), (Color::Blue, 0.24)] {
                let place = rect.scale_from_center(0.5).translate(vec2(x, -0.2) * rect.width());
                paint_icon(ui, textures, Sprite::piece(color), place, 1.0);
            }
            (1.3, 0.58)
        }
        Brush::Region(Some(region)) => {
            let tint = regions::tint(region.index);
            ui.painter().rect(
                rect.shrink(2.0),
                3,
                tint.gamma_multiply(0.3),
                Stroke::new(1.5, tint),
                StrokeKind::Inside,
            );
            for (color, way) in [(Color::Green, -0.15), (Color::Purple, 0.15)] {
                let place = rect.scale_from_center(0.45).translate(Vec2::splat(way * rect.width()));
                paint_icon(ui, textures, Sprite::piece(color), place, 1.0);
            }
            return;
        }
        Brush::Conveyor(_) | Brush::Route(_) => (0.88, 0.0),
        _ => (1.0, 0.0),
    };
    let rect = rect.scale_from_center(scale);
    let rect = rect.translate(vec2(0.0, down * rect.height()));
    let mark = match brush {
        Brush::Conveyor(_) => Some(Sprite::Flow(Direction::Right)),
        Brush::Route(_) => Some(Sprite::Home),
        _ => None,
    };
    sprite_of(level, brush)
        .into_iter()
        .chain(mark)
        .for_each(|sprite| paint_icon(ui, textures, sprite, rect, 1.0));
}

/// Shows the checkbox that resets spawners or exits to automatic.
fn automatic_ui(ui: &mut Ui, document: &mut Document, brush: Brush) {
    let Some(level) = document.board().match3() else { return };
    let (name, is_set, reset): (_, _, fn(&mut Level)) = match brush {
        Brush::Spawner(_) => ("Automatic spawners", level.spawners.is_some(), |level| level.spawners = None),
        Brush::Exit(_) => ("Automatic exits", level.exits.is_some(), |level| level.exits = None),
        _ => return,
    };
    ui.add_space(4.0);
    let mut is_automatic = !is_set;
    if ui.add_enabled(is_set, egui::Checkbox::new(&mut is_automatic, name)).changed() {
        edit(document, &name.to_lowercase(), reset);
    }
}
