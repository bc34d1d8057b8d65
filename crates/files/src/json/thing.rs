//! Cells of a match-3 board, and what stands in them.

use cluefall_core::match3::{self as model, Color, Hue, Tile};

use super::words::{ColorName, Flow, ThingKind, Word, object};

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
    /// What stands in a cell, or falls into one.
    Thing {
        /// A `hole` is no cell at all. Only a hazard leaves `none`.
        kind: ThingKind,
        /// Of a piece, a line, a bomb or a crate. The game picks a `random` one by the level's `colors`.
        color: ColorName,
        /// Of an egg, a crate or a stone; else 0.
        layers: u8,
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

impl Thing {
    pub(super) fn of(thing: model::Thing) -> Self {
        use model::Thing as Model;
        let kind = match thing {
            Model::Hole => ThingKind::Hole,
            Model::Empty => ThingKind::Empty,
            Model::Random | Model::Piece(_) => ThingKind::Piece,
            Model::Special(special, _) => Word::of(special),
            Model::Ingredient => ThingKind::Ingredient,
            Model::Egg(_) => ThingKind::Egg,
            Model::Crate(..) => ThingKind::Crate,
            Model::Stone(_) => ThingKind::Stone,
            Model::Vine => ThingKind::Vine,
            Model::Chest => ThingKind::Chest,
            _ => ThingKind::None,
        };
        let color = match thing {
            Model::Random | Model::Special(_, Hue::Random) => ColorName::Random,
            Model::Crate(_, Some(color)) => Word::of(color),
            _ => thing.color().map_or(ColorName::None, Word::of),
        };
        Self { kind, color, layers: thing.layers().unwrap_or(0) }
    }

    /// The model's thing, or a random piece for `none`.
    pub(super) fn thing(&self) -> model::Thing {
        use model::Thing as Model;
        let color: Option<Color> = self.color.meaning();
        let hue =
            color.map_or(if self.color == ColorName::Random { Hue::Random } else { Hue::None }, Hue::Of);
        match self.kind {
            ThingKind::Hole => Model::Hole,
            ThingKind::Empty => Model::Empty,
            ThingKind::Piece => color.map_or(Model::Random, Model::Piece),
            ThingKind::Ingredient => Model::Ingredient,
            ThingKind::Egg => Model::Egg(self.layers),
            ThingKind::Crate => Model::Crate(self.layers, color),
            ThingKind::Stone => Model::Stone(self.layers),
            ThingKind::Vine => Model::Vine,
            ThingKind::Chest => Model::Chest,
            kind => kind.meaning().map_or(Model::Random, |special| Model::Special(special, hue)),
        }
    }
}

impl Cell {
    pub(super) fn of((cell, tile): (cluefall_core::Cell, &Tile)) -> Self {
        let (thing, flow) = (Thing::of(tile.thing), Word::of(tile.flow));
        Self { x: cell.x, y: cell.y, thing, jelly: tile.jelly, locks: tile.lock, carpet: tile.carpet, flow }
    }

    pub(super) fn tile(&self) -> Tile {
        let mut tile = Tile::from(self.thing.thing());
        (tile.jelly, tile.lock, tile.carpet) = (self.jelly, self.locks, self.carpet);
        tile.flow = self.flow.meaning().unwrap_or_default();
        tile
    }
}
