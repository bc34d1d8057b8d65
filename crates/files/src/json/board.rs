//! The JSON form of a match-3 board.

use cluefall_core::Grid;
use cluefall_core::match3::built_in::CHEST;
use cluefall_core::match3::{self as model, Item, Large, Level, Slot, Tile, Wall};

use super::cell::{Cell, Point};
use super::consistency::require_one_per_cell;
use super::enums::ModelName;
use super::match3_fields::Board;
use super::match3_parts::{
    Chest, Conveyor, Drop, Hazard, LargeThing, Pair, Queue, Rectangle, Region, Route, Weight, points,
};
use super::property::Property;
use super::rules::Goal;
use super::thing::Thing;
use crate::error::FieldError;
use crate::format_1::split_chests;
use crate::game::{ElementKey, GameConfig};

impl Board {
    /// A level's first board.
    pub(super) fn of(level: &Level) -> Self {
        let paths = level.paths();
        let pair = |(from, to)| Pair { from: Point::of(from), to: Point::of(to) };
        let queue = |(&at, things): (_, &Vec<_>)| Queue {
            at: Point::of(at),
            things: things.iter().map(|&thing| Thing::of(level, thing)).collect(),
        };
        let (chests, large) = split_chests(&level.large);
        let chest = |it: &Large| Chest { area: Rectangle::of(&it.area), layers: it.item.layers };
        let large_thing = |it: &Large| LargeThing {
            area: Rectangle::of(&it.area),
            thing: Thing::of(level, it.item.into()),
        };
        let track = |cells: &Vec<_>| cells.iter().copied().map(Point::of).collect();
        let region =
            |it: &model::Region| Region { cells: points(&it.cells), colors: Weight::all(&it.colors) };
        Self {
            width: level.tiles.width(),
            height: level.tiles.height(),
            colors: Weight::all(&level.colors),
            goals: level.goals.iter().map(Goal::of).collect(),
            cells: level.tiles.cells().map(|cell| Cell::of(level, cell)).collect(),
            walls: level.walls.iter().map(|wall| pair(wall.cells())).collect(),
            spawners: points(level.spawners.as_ref().unwrap_or(&paths.spawners)),
            default_spawners: level.spawners.is_none(),
            exits: points(&paths.exits),
            default_exits: level.exits.is_none(),
            portals: level.portals.iter().map(|(&from, &to)| pair((from, to))).collect(),
            queues: level.queues.iter().map(queue).collect(),
            chests: chests.iter().map(chest).collect(),
            treasures: level.treasures.iter().map(Rectangle::of).collect(),
            drops: level.drops.iter().map(|drop| Drop::of(level, drop)).collect(),
            hazard: level.hazard.map(|hazard| Hazard::of(level, hazard)).unwrap_or_default(),
            large: large.iter().map(large_thing).collect(),
            conveyors: level.conveyors.iter().map(|cells| Conveyor { track: track(cells) }).collect(),
            regions: level.regions.iter().map(region).collect(),
            routes: level.routes.iter().map(|cells| Route { track: track(cells) }).collect(),
            liquid: level.liquid,
        }
    }

    /// Gives each thing the id that it has in a game.
    pub(super) fn apply_game_config(&mut self, game: &GameConfig) {
        let of_regions = self.regions.iter_mut().flat_map(|region| &mut region.colors);
        for weight in self.colors.iter_mut().chain(of_regions) {
            let piece = weight.color.to_model().map(model::Thing::Piece);
            weight.id = piece.map_or("", |piece| game.id_of(ElementKey::Thing(piece))).into();
        }
        self.goals.iter_mut().for_each(|goal| goal.apply_game_config(game));
        self.cells.iter_mut().for_each(|cell| cell.apply_game_config(game));
        let queued = self.queues.iter_mut().flat_map(|queue| &mut queue.things);
        let dropped = self.drops.iter_mut().map(|drop| &mut drop.thing);
        let large = self.large.iter_mut().map(|large| &mut large.thing);
        queued
            .chain(dropped)
            .chain(large)
            .chain([&mut self.hazard.leaves])
            .for_each(|thing| thing.apply_game_config(game));
    }

    /// Respells what means the same as Cluefall's own spelling, so that the two can be compared.
    pub(super) fn normalize(&mut self) {
        self.cells.iter_mut().flat_map(|cell| &mut cell.properties).for_each(Property::restore_digits);
        self.colors.retain(|color| color.weight != 0.0);
        self.regions.iter_mut().for_each(|region| region.colors.retain(|color| color.weight != 0.0));
    }

    /// Makes it a level's first board, as closely as that can be.
    pub(super) fn put(&self, level: &mut Level) -> Result<(), FieldError> {
        require_one_per_cell("cells", self.cells.len(), self.width, self.height)?;
        level.tiles = Grid::filled(self.width, self.height, Tile::default());
        level.cell_properties.clear();
        for (index, cell) in self.cells.iter().enumerate() {
            if let Some(custom) = cell.thing.declaration() {
                declare(level, custom).map_err(|error| error.under(index).under("cells"))?;
            }
            cell.put(level);
        }
        level.colors = Weight::weights(&self.colors);
        level.goals = self.goals.iter().map(Goal::to_model).collect();
        level.walls =
            self.walls.iter().filter_map(|it| Wall::between(it.from.cell(), it.to.cell())).collect();
        level.spawners = (!self.default_spawners).then(|| self.spawners.iter().map(Point::cell).collect());
        level.exits = (!self.default_exits).then(|| self.exits.iter().map(Point::cell).collect());
        level.portals = self.portals.iter().map(|it| (it.from.cell(), it.to.cell())).collect();
        let queue = |it: &Queue| (it.at.cell(), it.things.iter().map(Thing::to_model).collect());
        level.queues = self.queues.iter().map(queue).collect();
        // More rectangles than cells must overlap, so the rest are not needed to find a flaw.
        let most = self.cells.len() + 1;
        let chests =
            self.chests.iter().map(|it| Large::new(it.area.area(), Item::new(CHEST).with_layers(it.layers)));
        let large =
            self.large.iter().filter_map(|it| Some(Large::new(it.area.area(), it.thing.to_model().item()?)));
        level.large = chests.chain(large).take(Slot::ALL.len() * most).collect();
        let track = |points: &[Point]| points.iter().take(most).map(Point::cell).collect();
        level.conveyors = self.conveyors.iter().take(most).map(|it| track(&it.track)).collect();
        level.routes = self.routes.iter().take(most).map(|it| track(&it.track)).collect();
        level.liquid = self.liquid;
        let region =
            |it: &Region| model::Region::new(it.cells.iter().map(Point::cell), Weight::weights(&it.colors));
        level.regions = self.regions.iter().take(most).map(region).collect();
        level.treasures = self.treasures.iter().take(most).map(Rectangle::area).collect();
        level.drops = self.drops.iter().map(Drop::to_model).collect();
        level.hazard = self.hazard.to_model();
        Ok(())
    }

    /// Finds the JSON path of a flaw, which names the fields of a RON level.
    pub(super) fn flaw_error(&self, flaw: &model::Flaw) -> FieldError {
        let Self { width, height, .. } = *self;
        let is_flawed = |point: &Point| Some(point.cell()) == flaw.cell;
        let has_flawed_cell = |pair: &Pair| is_flawed(&pair.from) || is_flawed(&pair.to);
        let (field, index) = match flaw.field {
            "board" | "jelly" | "locks" | "under" | "over" | "carpet" | "flow" => (
                "cells",
                flaw.cell.map(|cell| usize::from(cell.y) * usize::from(width) + usize::from(cell.x)),
            ),
            "colors" => {
                let index = self.colors.iter().position(|color| color.weight < 0.0);
                let path = index.map_or("colors".into(), |index| format!("colors/{index}/weight"));
                return FieldError::new(
                    path,
                    &flaw.message,
                    "give each colour a number from 0, and one of them more",
                );
            }
            "chests" | "large" => match flaw.entry.and_then(|index| index.checked_sub(self.chests.len())) {
                Some(index) => ("large", Some(index)),
                None => ("chests", flaw.entry),
            },
            "costs" => ("limit", None),
            "spawners" => ("spawners", self.spawners.iter().position(is_flawed)),
            "exits" => ("exits", self.exits.iter().position(is_flawed)),
            "walls" => ("walls", self.walls.iter().position(has_flawed_cell)),
            "portals" => ("portals", self.portals.iter().position(has_flawed_cell)),
            "queues" => ("queues", self.queues.iter().position(|queue| is_flawed(&queue.at))),
            field => (field, flaw.entry),
        };
        let index = index.map(|index| format!("/{index}")).unwrap_or_default();
        let help = match flaw.cell {
            Some(cell) if cell.x >= width || cell.y >= height => {
                format!("keep `x` below {width}, and `y` below {height}")
            }
            _ => format!("correct `{field}`"),
        };
        FieldError::new(format!("{field}{index}"), &flaw.message, help)
    }
}

/// Declares a custom thing, unless it has a flaw.
pub(super) fn declare(level: &mut Level, custom: model::Custom) -> Result<(), FieldError> {
    if let Some(flaw) = custom.flaw() {
        return Err(FieldError::in_value(flaw, "correct `custom`"));
    }
    level.add_custom(custom);
    Ok(())
}
