//! The tools, and everything that can be painted.

use std::collections::BTreeSet;

use cluefall_art::match3::Sprite;
use cluefall_core::match3::{Chest, Color, Custom, Hue, Level, MAX_LAYERS, Special, Thing};
use cluefall_core::{Cell, Direction};
use cluefall_project::match3::Brush;
use cluefall_project::studio::CustomThing;
use egui::{Align2, Button, Rect, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::board::{direction_name, supply_at};
use super::mechanics::{self, offers};
use super::sprites::{custom_picture, paint_icon};
use crate::command::Command;
use crate::look::Look;
use crate::scene::Scene;
use crate::textures::Textures;
use crate::theme;
use crate::tool_command::Tool;
use crate::widgets::{card, number, section_ui};
use crate::words::capitalized;

const SWATCH: f32 = 30.0;

/// The chosen entry, and the layers and colours that the entries are offered with.
pub(crate) struct Palette {
    chosen: usize,
    /// An entry that the Game file adds, which is in hand in place of `chosen`.
    own: Option<Own>,
    look: Look,
    layers: u8,
    chest_layers: u8,
    flow: Direction,
    special_hue: Hue,
    crate_color: Option<Color>,
}

#[derive(Clone, PartialEq)]
enum Own {
    /// By its token.
    Thing(String),
    CellProperties,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            chosen: 0,
            own: None,
            look: Look::default(),
            layers: 1,
            chest_layers: 3,
            flow: Direction::Right,
            special_hue: Hue::Random,
            crate_color: None,
        }
    }
}

pub(super) fn sprite_of(brush: Brush) -> Sprite {
    match brush {
        Brush::Thing(thing) => Sprite::Thing(thing),
        Brush::Jelly(layers) => Sprite::Jelly(layers),
        Brush::Lock(layers) => Sprite::Lock(layers),
        Brush::Chest(_) => Sprite::Thing(Thing::Chest),
        Brush::Treasure(_) => Sprite::Treasure { width: 1, height: 1 },
        Brush::Carpet(_) => Sprite::Carpet,
        Brush::Flow(way) => Sprite::Flow(way),
        Brush::Portal(_) => Sprite::PortalIn(1, Direction::Down),
        Brush::Spawner(_) | Brush::Supply(_) => Sprite::Spawner,
        Brush::Exit(_) => Sprite::Exit,
        _ => Sprite::Wall { upright: true },
    }
}

impl Palette {
    fn sections(&self) -> [(&'static str, Vec<Brush>); 5] {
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
            (
                "Blockers",
                blockers.map(Brush::Thing).into_iter().chain([Brush::Chest(self.chest_layers)]).collect(),
            ),
            (
                "Over and under",
                vec![
                    Brush::Jelly(layers),
                    Brush::Lock(layers),
                    Brush::Wall(true),
                    Brush::Carpet(true),
                    Brush::Treasure(true),
                ],
            ),
            (
                "Flow and supply",
                vec![
                    Brush::Flow(self.flow),
                    Brush::Portal(true),
                    Brush::Spawner(true),
                    Brush::Exit(true),
                    Brush::Supply(true),
                ],
            ),
        ]
    }

    fn brushes(&self) -> Vec<Brush> {
        self.sections().into_iter().flat_map(|(_, brushes)| brushes).collect()
    }

    pub(super) fn brush(&self) -> Brush {
        self.custom().map_or_else(|| self.brushes()[self.chosen], |custom| Brush::Thing(custom.acts_as))
    }

    fn own_thing(&self) -> Option<&CustomThing> {
        let Some(Own::Thing(token)) = &self.own else { return None };
        self.look.game().custom_thing(token)
    }

    pub(super) fn custom(&self) -> Option<&Custom> {
        self.own_thing().map(|custom| &custom.thing)
    }

    pub(super) fn chooses_cells(&self) -> bool {
        self.own == Some(Own::CellProperties)
    }

    /// What a stroke with a brush is said to paint.
    pub(super) fn name_of(&self, brush: Brush) -> String {
        self.own_thing().map_or_else(|| mechanics::name_of(&self.look, brush), |custom| custom.title().into())
    }

    /// Puts down what the Game file in force does not offer.
    fn follow(&mut self, look: &Look) {
        self.look = look.clone();
        if self.custom().is_none() && (!self.chooses_cells() || look.game().cell_properties.is_empty()) {
            self.own = None;
        }
        if !offers(look, self.brushes()[self.chosen]) {
            self.chosen = 0;
        }
    }

    pub(crate) fn choose(&mut self, index: usize) {
        (self.chosen, self.own) = (index.min(self.brushes().len() - 1), None);
    }

    /// Chooses the entry this many places on, going round at the ends.
    pub(crate) fn step(&mut self, by: isize) {
        let offered = self.brushes().into_iter().enumerate().filter(|&(_, brush)| offers(&self.look, brush));
        let indices: Vec<_> = offered.map(|(index, _)| index).collect();
        let place = indices.iter().position(|&index| index == self.chosen).unwrap_or(0);
        self.choose(indices[(place as isize + by).rem_euclid(indices.len() as isize) as usize]);
    }

    /// Takes up the most telling layer of a cell.
    pub(super) fn pick(&mut self, level: &Level, cell: Cell) {
        let tile = level.tiles[cell];
        let chest = level.chests.iter().find(|chest| chest.area.contains(cell));
        let is_among =
            |cells: &Option<BTreeSet<Cell>>| cells.as_ref().is_some_and(|cells| cells.contains(&cell));
        self.chest_layers = chest.map_or(self.chest_layers, |chest| chest.layers);
        // With the flow brush in hand, it is the direction that is wanted, whatever stands there.
        if matches!(self.brush(), Brush::Flow(_)) {
            self.flow = tile.flow;
            return;
        }
        self.own = level.custom_at(cell).map(|custom| Own::Thing(custom.token.clone()));
        let (brush, layers) = match tile.thing {
            Thing::Random if tile.lock > 0 => (Brush::Lock(tile.lock), Some(tile.lock)),
            Thing::Chest => (Brush::Chest(self.chest_layers), None),
            Thing::Random if level.portals.iter().any(|(&from, &to)| cell == from || cell == to) => {
                (Brush::Portal(true), None)
            }
            Thing::Random if level.treasures.iter().any(|area| area.contains(cell)) => {
                (Brush::Treasure(true), None)
            }
            Thing::Random if tile.jelly > 0 => (Brush::Jelly(tile.jelly), Some(tile.jelly)),
            Thing::Random if tile.carpet => (Brush::Carpet(true), None),
            Thing::Random if !supply_at(level, cell).is_empty() => (Brush::Supply(true), None),
            Thing::Random if is_among(&level.spawners) => (Brush::Spawner(true), None),
            Thing::Random if is_among(&level.exits) => (Brush::Exit(true), None),
            Thing::Random if tile.flow != Direction::Down => {
                self.flow = tile.flow;
                (Brush::Flow(tile.flow), None)
            }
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
        scene.tools_ui(ui);
        self.follow(&scene.textures.look);
        self.own_ui(ui, scene);
        let mut indices = 0..;
        for (title, brushes) in self.sections() {
            let brushes: Vec<_> =
                brushes.into_iter().zip(&mut indices).filter(|it| offers(&self.look, it.0)).collect();
            if brushes.is_empty() {
                continue;
            }
            section_ui(ui, title);
            ui.horizontal_wrapped(|ui| {
                for (brush, index) in brushes {
                    let name = capitalized(&mechanics::name_of(&self.look, brush));
                    let response =
                        card(ui, Vec2::splat(SWATCH), &name, index == self.chosen && self.own.is_none());
                    swatch(ui, &mut scene.textures, brush, response.rect.shrink(1.0));
                    let hint = if index < 9 { format!("{name} ({})", index + 1) } else { name };
                    if response.on_hover_text(hint).clicked() {
                        scene.commands.push(Command::Swatch(index));
                    }
                }
            });
        }
        if let Some(custom) = self.own_thing() {
            ui.add_space(6.0);
            let acts_as = cluefall_project::studio::Subject::Thing(custom.thing.acts_as).name();
            ui.weak(format!("{} plays as {acts_as}, so figures are approximate.", custom.title()));
        } else if self.own.is_none() {
            self.options_ui(ui, &mut scene.textures);
        }
    }

    /// The entries that the Game file adds.
    fn own_ui(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let game = self.look.game();
        let things =
            game.custom.iter().map(|it| (Own::Thing(it.thing.token.clone()), it.title(), Some(&it.thing)));
        let cells =
            (!game.cell_properties.is_empty()).then_some((Own::CellProperties, "Cell properties", None));
        let entries: Vec<_> = things.chain(cells).collect();
        if entries.is_empty() {
            return;
        }
        section_ui(ui, if game.name.is_empty() { "Your game" } else { &game.name });
        ui.horizontal_wrapped(|ui| {
            for (own, name, custom) in entries {
                let response = card(ui, Vec2::splat(SWATCH), name, self.own.as_ref() == Some(&own));
                let (center, painter) = (response.rect.center(), ui.painter());
                match custom {
                    Some(custom) => custom_picture(ui.ctx(), &mut scene.textures, custom, SWATCH - 2.0)
                        .paint(painter, center, 1.0, 1.0),
                    None => {
                        _ = painter.text(
                            center,
                            Align2::CENTER_CENTER,
                            Icon::Tag.unicode(),
                            theme::icon_font(18.0),
                            theme::colors(ui).accent,
                        )
                    }
                }
                if response.on_hover_text(name).clicked() {
                    self.own = Some(own);
                    scene.commands.extend((scene.tool == Tool::Eraser).then_some(Command::Tool(Tool::Brush)));
                }
            }
        });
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
            Brush::Chest(_) => {
                section_ui(ui, "Layers");
                ui.add(number(&mut self.chest_layers, 1..=Chest::MAX_LAYERS)).accessible_name("Chest layers");
            }
            Brush::Flow(_) => {
                section_ui(ui, "Direction");
                ui.horizontal(|ui| {
                    for way in Direction::ALL {
                        let response = card(
                            ui,
                            Vec2::splat(SWATCH),
                            &format!("Flow {}", direction_name(way)),
                            way == self.flow,
                        );
                        swatch(ui, textures, Brush::Flow(way), response.rect);
                        if response.clicked() {
                            self.flow = way;
                        }
                    }
                });
            }
            _ => {}
        }
        if let Some(hint) = hint(brush) {
            ui.add_space(6.0);
            ui.weak(hint);
        }
    }
}

fn hint(brush: Brush) -> Option<&'static str> {
    Some(match brush {
        Brush::Chest(_) | Brush::Treasure(_) => "Drag a rectangle.",
        Brush::Flow(_) => "Drag the way that things should fall.",
        Brush::Portal(_) => "Drag from the entrance to the far end.",
        Brush::Spawner(_) | Brush::Exit(_) => "Click a cell to turn it on or off.",
        Brush::Supply(_) => "Click a spawner to set its queue and drops.",
        _ => return None,
    })
}

/// An entry's picture. Marks that sit at a cell's edge are enlarged and brought to the middle.
fn swatch(ui: &Ui, textures: &mut Textures, brush: Brush, rect: Rect) {
    let (scale, down) = match brush {
        Brush::Flow(_) => (1.6, 0.0),
        Brush::Spawner(_) => (1.7, 0.39),
        Brush::Exit(_) => (1.9, -0.39),
        Brush::Portal(_) => (1.0, -0.25),
        Brush::Supply(_) => {
            for (color, x) in [(Color::Red, -0.24), (Color::Blue, 0.24)] {
                let place = rect.scale_from_center(0.5).translate(vec2(x, -0.2) * rect.width());
                paint_icon(ui, textures, Sprite::Thing(Thing::Piece(color)), place, 1.0);
            }
            (1.3, 0.58)
        }
        _ => (1.0, 0.0),
    };
    let rect = rect.scale_from_center(scale);
    paint_icon(ui, textures, sprite_of(brush), rect.translate(vec2(0.0, down * rect.height())), 1.0);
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
