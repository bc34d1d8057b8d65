//! The JSON form of a thing on a match-3 board.

use cluefall_core::match3::built_in as names;
use cluefall_core::match3::{self as model, ColorSet, Custom, Item, ItemColor, Level, Name};

use super::enums::{ColorName, ModelName, ThingKind};
use super::fields::object;
use super::name::ElementName;
use crate::game::{ElementKey, GameConfig};

/// The built-in elements that have a kind of their own.
const KINDS: [(ThingKind, Name); 13] = [
    (ThingKind::Piece, names::PIECE),
    (ThingKind::Ingredient, names::INGREDIENT),
    (ThingKind::Egg, names::EGG),
    (ThingKind::Crate, names::CRATE),
    (ThingKind::Stone, names::STONE),
    (ThingKind::Vine, names::VINE),
    (ThingKind::Chest, names::CHEST),
    (ThingKind::RowLine, names::ROW_LINE),
    (ThingKind::ColumnLine, names::COLUMN_LINE),
    (ThingKind::Bomb, names::BOMB),
    (ThingKind::Rainbow, names::RAINBOW),
    (ThingKind::Munchkin, names::MUNCHKIN),
    (ThingKind::Flyer, names::FLYER),
];

object! {
    /// What is in a cell, or falls into one.
    Thing {
        /// A `hole` is no cell at all, and `none` is nothing. For `element`, the field of that name says which.
        kind: ThingKind,
        /// Its one colour, if it has one. The game picks a `random` one by the colours of the cell.
        color: ColorName,
        /// Its layers; 0 where it can have only one, where `colors` gives them, and in a cell of a large thing.
        layers: u8,
        /// The token of one of the game's own things, of which the fields above say what it acts as; else empty.
        custom: String = default,
        /// The Game file's id for it, or empty.
        id: String = default,
    } omitted_if_blank {
        /// The name of its element, unless `kind` or `custom` tells all.
        element: ElementName,
        /// The colours that it has a layer of, where they are two or more.
        colors: Vec<ColorName>,
        /// Whether `timer` applies. A thing that acts after every move may have none.
        has_timer: bool,
        /// The moves until it acts.
        timer: u8,
        /// Whether `layers` is just its element's, which the level leaves as it is.
        default_layers: bool,
        /// The same for `color` and `colors`.
        default_color: bool,
        /// The same for `timer`.
        default_timer: bool,
    }
}

impl Thing {
    /// A thing of a level, with what it leaves to its element filled in.
    pub(super) fn of(level: &Level, thing: model::Thing) -> Self {
        let (model::Thing::Item(item), Some(element)) = (thing, level.element_of(thing)) else {
            return Self::as_given(thing);
        };
        let custom = level.custom_of(thing);
        if let Some(custom) = custom.filter(|_| item == Item::new(item.element)) {
            return Self { custom: custom.token.clone(), ..Self::as_given(custom.acts_as) };
        }
        let complete = element.complete(item);
        let shown = Item {
            layers: item.layers.max(complete.layers),
            timer: item.timer.or(complete.timer),
            ..complete
        };
        let mut json = Self::as_given(shown.into());
        json.default_layers = shown.layers != item.layers;
        json.default_color = shown.color != item.color;
        json.default_timer = shown.timer != item.timer;
        if let Some(custom) = custom {
            json.kind = Self::as_given(custom.acts_as).kind;
            json.custom.clone_from(&custom.token);
        }
        json
    }

    /// A thing with only the layers, colour and timer that it has itself.
    pub(super) fn as_given(thing: model::Thing) -> Self {
        let Some(item) = thing.item() else {
            let kind = if thing == model::Thing::Hole { ThingKind::Hole } else { ThingKind::Empty };
            return Self { kind, ..Self::default() };
        };
        let kind = KINDS.iter().find(|(_, name)| *name == item.element).map(|&(kind, _)| kind);
        let (color, colors) = match item.color {
            ItemColor::None => (ColorName::None, Vec::new()),
            ItemColor::Random => (ColorName::Random, Vec::new()),
            ItemColor::Of(color) => (ModelName::of(color), Vec::new()),
            ItemColor::Each(colors) => (ColorName::None, colors.iter().map(ModelName::of).collect()),
        };
        Self {
            kind: kind.unwrap_or(ThingKind::Element),
            color,
            layers: item.layers,
            element: ElementName(kind.is_none().then_some(item.element)),
            colors,
            has_timer: item.timer.is_some(),
            timer: item.timer.unwrap_or(0),
            ..Self::default()
        }
    }

    pub(super) fn apply_game_config(&mut self, game: &GameConfig) {
        self.id = match self.kind {
            ThingKind::None => "",
            _ if self.custom.is_empty() => game.id_of(ElementKey::Thing(self.as_shown())),
            _ => game.custom_thing(&self.custom).map_or("", |custom| &custom.appearance.id),
        }
        .into();
    }

    /// The thing with every value that is written here, or a random piece for `none`.
    pub(super) fn as_shown(&self) -> model::Thing {
        let name = KINDS.iter().find(|(kind, _)| *kind == self.kind).map(|&(_, name)| name);
        let element = match (self.element.0.or(name), self.kind) {
            (Some(name), _) => name,
            (None, ThingKind::Hole) => return model::Thing::Hole,
            (None, ThingKind::Empty) => return model::Thing::Empty,
            (None, _) => return model::Thing::Random,
        };
        let colors = self.colors.iter().chain([&self.color]).filter_map(|color| color.to_model());
        let color = if self.color == ColorName::Random {
            ItemColor::Random
        } else {
            ColorSet::from_iter(colors).into()
        };
        Item { element, layers: self.layers, color, timer: self.has_timer.then_some(self.timer) }.into()
    }

    /// The custom thing that it declares, if its other fields say what that acts as.
    pub(super) fn declaration(&self) -> Option<Custom> {
        (!self.custom.is_empty() && self.element.0.is_none())
            .then(|| Custom::new(&self.custom, self.as_shown()))
    }

    /// The level's thing, or a random piece for `none`.
    pub(super) fn to_model(&self) -> model::Thing {
        if let Some(name) = self.declaration().and_then(|custom| Custom::name_for(&custom.token)) {
            return Item::new(name).into();
        }
        let shown = self.as_shown();
        let model::Thing::Item(item) = shown else { return shown };
        let layers = if self.default_layers { 0 } else { item.layers };
        let color = if self.default_color { ItemColor::None } else { item.color };
        Item { layers, color, timer: item.timer.filter(|_| !self.default_timer), ..item }.into()
    }

    /// As [`Thing::to_model`], unless it is `none`.
    pub(super) fn to_optional(&self) -> Option<model::Thing> {
        (self.kind != ThingKind::None).then(|| self.to_model())
    }
}
