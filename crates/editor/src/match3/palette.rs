//! The tools, and everything that can be painted.

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Color, Hue, MAX_LAYERS, Special, Thing, Tile};
use cluefall_project::match3::Brush;
use egui::{Button, Ui, Vec2, vec2};

use super::board::paint_icon;
use crate::command::{Command, TOOLS};
use crate::scene::Scene;
use crate::textures::Textures;
use crate::theme;
use crate::widgets::{capitalized, card, section_ui};

const SWATCH: f32 = 38.0;

/// The chosen entry, and the layers and colours that the entries are offered with.
pub(crate) struct Palette {
    chosen: usize,
    layers: u8,
    special_hue: Hue,
    crate_color: Option<Color>,
}

impl Default for Palette {
    fn default() -> Self {
        Self { chosen: 0, layers: 1, special_hue: Hue::Random, crate_color: None }
    }
}

pub(super) fn sprite_of(brush: Brush) -> Sprite {
    match brush {
        Brush::Thing(thing) => Sprite::Thing(thing),
        Brush::Jelly(layers) => Sprite::Jelly(layers),
        Brush::Lock(layers) => Sprite::Lock(layers),
        _ => Sprite::Wall { upright: true },
    }
}

impl Palette {
    fn sections(&self) -> [(&'static str, Vec<Brush>); 4] {
        let layers = self.layers;
        let others = [Thing::Random, Thing::Empty, Thing::Hole, Thing::Ingredient];
        let special = |&special: &Special| {
            Thing::Special(special, if special.takes_color() { self.special_hue } else { Hue::None })
        };
        let blockers =
            [Thing::Crate(layers, self.crate_color), Thing::Stone(layers), Thing::Egg(layers), Thing::Vine];
        [
            ("Pieces", Color::ALL.map(Thing::Piece).into_iter().chain(others).map(Brush::Thing).collect()),
            ("Specials", Special::ALL.iter().map(special).map(Brush::Thing).collect()),
            ("Blockers", blockers.map(Brush::Thing).into()),
            ("Over and under", vec![Brush::Jelly(layers), Brush::Lock(layers), Brush::Wall(true)]),
        ]
    }

    fn brushes(&self) -> Vec<Brush> {
        self.sections().into_iter().flat_map(|(_, brushes)| brushes).collect()
    }

    pub(super) fn brush(&self) -> Brush {
        self.brushes()[self.chosen]
    }

    pub(crate) fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.brushes().len() - 1);
    }

    /// Takes up the most telling layer of a cell.
    pub(super) fn pick(&mut self, tile: Tile) {
        let (brush, layers) = match tile.thing {
            Thing::Random if tile.lock > 0 => (Brush::Lock(tile.lock), Some(tile.lock)),
            Thing::Random if tile.jelly > 0 => (Brush::Jelly(tile.jelly), Some(tile.jelly)),
            thing => (Brush::Thing(thing), thing.layers()),
        };
        self.layers = layers.unwrap_or(self.layers);
        match tile.thing {
            Thing::Special(special, hue) if special.takes_color() => self.special_hue = hue,
            Thing::Crate(_, color) => self.crate_color = color,
            _ => {}
        }
        self.chosen = self.brushes().iter().position(|&other| other == brush).unwrap_or(self.chosen);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.horizontal(|ui| {
            for &command in TOOLS {
                let (face, is_chosen) = (command.face(), command == Command::Tool(scene.tool));
                let button = Button::new(theme::icon(face.icon).size(17.0)).selected(is_chosen);
                scene.control_ui(ui, command, |ui| {
                    ui.add_sized([51.0, 30.0], button).accessible_name(face.name)
                });
            }
        });
        let mut index = 0;
        for (title, brushes) in self.sections() {
            section_ui(ui, title);
            ui.horizontal_wrapped(|ui| {
                for brush in brushes {
                    let name = capitalized(&brush.name());
                    let response = card(ui, Vec2::splat(SWATCH), &name, index == self.chosen);
                    paint_icon(ui, &mut scene.textures, sprite_of(brush), response.rect.shrink(3.0), 1.0);
                    let hint = if index < 9 { format!("{name} ({})", index + 1) } else { name };
                    if response.on_hover_text(hint).clicked() {
                        scene.commands.push(Command::Swatch(index));
                    }
                    index += 1;
                }
            });
        }
        self.options_ui(ui, &mut scene.textures);
    }

    fn options_ui(&mut self, ui: &mut Ui, textures: &mut Textures) {
        let brush = self.brush();
        if matches!(
            brush,
            Brush::Jelly(_)
                | Brush::Lock(_)
                | Brush::Thing(Thing::Crate(..) | Thing::Stone(_) | Thing::Egg(_))
        ) {
            section_ui(ui, "Layers");
            ui.horizontal(|ui| {
                for layers in 1..=MAX_LAYERS {
                    let button = Button::new(layers.to_string()).selected(layers == self.layers);
                    if ui
                        .add_sized([30.0, 26.0], button)
                        .accessible_name(format!("Layers {layers}"))
                        .clicked()
                    {
                        self.layers = layers;
                    }
                }
            });
        }
        match brush {
            Brush::Thing(Thing::Special(special, _)) if special.takes_color() => {
                let hues = [Hue::Random, Hue::None].into_iter().chain(Color::ALL.map(Hue::Of));
                variants_ui(ui, textures, &mut self.special_hue, hues, |hue| Thing::Special(special, hue));
            }
            Brush::Thing(Thing::Crate(layers, _)) => {
                let colors = [None].into_iter().chain(Color::ALL.map(Some));
                variants_ui(ui, textures, &mut self.crate_color, colors, |color| Thing::Crate(layers, color));
            }
            _ => {}
        }
    }
}

fn variants_ui<T: Copy + PartialEq>(
    ui: &mut Ui,
    textures: &mut Textures,
    chosen: &mut T,
    options: impl Iterator<Item = T>,
    thing: impl Fn(T) -> Thing,
) {
    section_ui(ui, "Colour");
    ui.horizontal_wrapped(|ui| {
        for option in options {
            let name = format!("Variant: {}", thing(option).name());
            let response = card(ui, Vec2::splat(30.0), &name, option == *chosen);
            paint_icon(ui, textures, Sprite::Thing(thing(option)), response.rect.shrink(2.0), 1.0);
            if response.on_hover_text(capitalized(&thing(option).name())).clicked() {
                *chosen = option;
            }
        }
    });
}
