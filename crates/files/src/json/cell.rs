//! The JSON form of match-3 cells.

use cluefall_core::match3::built_in::{JELLY, LOCK};
use cluefall_core::match3::{self as model, Item, Level};

use super::enums::{Flow, ModelName};
use super::fields::object;
use super::property::Property;
use super::thing::Thing;
use crate::format_1::plain_layers;
use crate::game::{ElementKey, GameConfig};

object! {
    /// A place on a board.
    Point {
        /// The column, from 0 at the left.
        x: u8,
        /// The row, from 0 at the top.
        y: u8,
    }
}

object! {
    /// One cell of a board, with all its layers.
    Cell {
        /// The column, from 0 at the left.
        x: u8,
        /// The row, from 0 at the top.
        y: u8,
        thing: Thing,
        /// The layers of jelly under the thing.
        jelly: u8,
        /// The layers of lock that hold it.
        locks: u8,
        /// Whether carpet lies under it.
        carpet: bool,
        /// The way that things fall from here.
        flow: Flow,
        /// The Game file's id for its jelly, or empty.
        jelly_id: String = default,
        /// The same for its lock.
        lock_id: String = default,
        /// The same for its carpet.
        carpet_id: String = default,
        /// The game's own data, in order of name. Defaults are left out.
        properties: Vec<Property> = default,
    } omitted_if_blank {
        /// An underlay that `jelly` does not give.
        under: Thing,
        /// A cover that `locks` does not give.
        over: Thing,
    }
}

impl Point {
    pub(super) fn of(cell: cluefall_core::Cell) -> Self {
        Self { x: cell.x, y: cell.y }
    }

    pub(super) fn cell(&self) -> cluefall_core::Cell {
        cluefall_core::Cell::new(self.x, self.y)
    }
}

impl Cell {
    pub(super) fn of(level: &Level, cell: cluefall_core::Cell) -> Self {
        let tile = level.tiles[cell];
        // A large thing's layers and colour go with its rectangle.
        let painted = |thing: model::Thing| {
            let is_large = level.element_of(thing).is_some_and(|element| element.large);
            if is_large { Thing::as_given(thing) } else { Thing::of(level, thing) }
        };
        let counted = |item: Option<Item>, element| match plain_layers(item, element) {
            Some(layers) => (layers, Thing::default()),
            None => (0, item.map(|item| painted(item.into())).unwrap_or_default()),
        };
        let (jelly, under) = counted(tile.under, JELLY);
        let (locks, over) = counted(tile.over, LOCK);
        let properties = level.cell_properties.get(&cell).cloned().unwrap_or_default();
        Self {
            x: cell.x,
            y: cell.y,
            thing: painted(tile.thing),
            jelly,
            locks,
            carpet: tile.carpet,
            flow: ModelName::of(tile.flow),
            properties: properties.into_iter().map(Property::of).collect(),
            under,
            over,
            ..Self::default()
        }
    }

    pub(super) fn apply_game_config(&mut self, game: &GameConfig) {
        let id = |element, layers| {
            if layers > 0 { game.id_of(Item::new(element).with_layers(layers).into()) } else { "" }
        };
        for thing in [&mut self.thing, &mut self.under, &mut self.over] {
            thing.apply_game_config(game);
        }
        self.jelly_id = id(JELLY, self.jelly).into();
        self.lock_id = id(LOCK, self.locks).into();
        self.carpet_id = if self.carpet { game.id_of(ElementKey::Carpet) } else { "" }.into();
    }

    /// Puts it on a level's board, if its place is there.
    pub(super) fn put(&self, level: &mut Level) {
        let cell = cluefall_core::Cell::new(self.x, self.y);
        let Some(tile) = level.tiles.get_mut(cell) else { return };
        let item = |thing: &Thing| thing.to_optional()?.item();
        tile.thing = self.thing.to_model();
        tile.set_jelly(self.jelly);
        tile.set_lock(self.locks);
        tile.under = item(&self.under).or(tile.under);
        tile.over = item(&self.over).or(tile.over);
        tile.carpet = self.carpet;
        tile.flow = self.flow.to_model().unwrap_or_default();
        if !self.properties.is_empty() {
            level.cell_properties.insert(cell, self.properties.iter().map(Property::to_model).collect());
        }
    }
}
