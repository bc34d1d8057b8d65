//! The JSON form of the match-3 part of a level.

use cluefall_core::match3::built_in::CHEST;
use cluefall_core::match3::{self as model, Custom, Item, Large, Level, Slot, Wall};

use super::cell::{Cell, Point};
use super::consistency::require_one_per_cell;
use super::enums::{LimitKind, ModelName};
use super::fields::object;
use super::match3_parts::{
    Chest, Conveyor, Drop, Hazard, LargeThing, Limit, Pair, Queue, Rectangle, Region, StandIn, Weight, points,
};
use super::rules::{Goal, Rules};
use super::thing::Thing;
use crate::customs::used_customs;
use crate::error::FieldError;
use crate::format_1::{self, split_chests};
use crate::game::{ElementKey, GameConfig};

object! {
    /// A match-3 level. In a level of another kind, all of it is blank.
    Match3 {
        rules: Rules,
        /// The colours that come among random pieces.
        colors: Vec<Weight>,
        limit: Limit,
        /// All of them must be met to win.
        goals: Vec<Goal>,
        /// Every cell, holes too, in reading order: `cells[y * width + x]`.
        cells: Vec<Cell>,
        /// Each stands between two neighbours, the left or upper one first.
        walls: Vec<Pair>,
        /// The cells where new pieces enter.
        spawners: Vec<Point>,
        /// Whether those are just the cells that nothing flows into.
        default_spawners: bool,
        /// The cells where deliverables leave.
        exits: Vec<Point>,
        /// Whether those are just the cells that nothing flows out of.
        default_exits: bool,
        /// What falls out of `from` falls into `to`.
        portals: Vec<Pair>,
        queues: Vec<Queue>,
        /// With those in `large`, they cover exactly the cells whose thing is a `chest`.
        chests: Vec<Chest>,
        /// Each is collected when no underlay is left over it.
        treasures: Vec<Rectangle>,
        drops: Vec<Drop>,
        hazard: Hazard,
        /// The scores that earn stars.
        stars: Vec<u32>,
    } omitted_if_blank {
        /// The part of the rules' `move_left` that is this level's own. A game needs only the sum.
        move_bonus: u32,
        /// The large things that are not in `chests`. Each of their cells names the element too.
        large: Vec<LargeThing>,
        conveyors: Vec<Conveyor>,
        regions: Vec<Region>,
        /// In format 2, each of the game's own things that the level uses.
        custom: Vec<StandIn>,
    }
}

impl Match3 {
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
        let conveyor = |track: &Vec<_>| Conveyor { track: track.iter().copied().map(Point::of).collect() };
        let region =
            |it: &model::Region| Region { cells: points(&it.cells), colors: Weight::all(&it.colors) };
        let stand_in =
            |it: &Custom| StandIn { token: it.token.clone(), acts_as: Thing::as_given(it.acts_as) };
        let customs = if fits_format_1(level) { Vec::new() } else { used_customs(level) };
        Self {
            rules: Rules::of(level),
            colors: Weight::all(&level.colors),
            limit: Limit::of(level),
            goals: level.goals.iter().map(Goal::of).collect(),
            cells: level.tiles.cells().map(|cell| Cell::of(level, cell)).collect(),
            walls: level.walls.iter().map(|wall| pair(wall.cells())).collect(),
            spawners: points(&paths.spawners),
            default_spawners: level.spawners.is_none(),
            exits: points(&paths.exits),
            default_exits: level.exits.is_none(),
            portals: level.portals.iter().map(|(&from, &to)| pair((from, to))).collect(),
            queues: level.queues.iter().map(queue).collect(),
            chests: chests.iter().map(chest).collect(),
            treasures: level.treasures.iter().map(Rectangle::of).collect(),
            drops: level.drops.iter().map(|drop| Drop::of(level, drop)).collect(),
            hazard: level.hazard.map(|hazard| Hazard::of(level, hazard)).unwrap_or_default(),
            stars: level.stars.clone(),
            move_bonus: level.move_bonus,
            large: large.iter().map(large_thing).collect(),
            conveyors: level.conveyors.iter().map(conveyor).collect(),
            regions: level.regions.iter().map(region).collect(),
            custom: customs.into_iter().map(stand_in).collect(),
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

    /// Declares the custom things. Format 1 has them only in its cells.
    fn declare_customs(&self, level: &mut Level) -> Result<(), FieldError> {
        let painted = self.cells.iter().map(|cell| cell.thing.declaration());
        let listed = self.custom.iter().map(|it| Some(Custom::new(&it.token, it.acts_as.as_shown())));
        let painted = painted.enumerate().map(|(index, custom)| ("cells", index, custom));
        let listed = listed.enumerate().map(|(index, custom)| ("custom", index, custom));
        for (field, index, custom) in painted.chain(listed) {
            if let Some(flaw) = custom.as_ref().and_then(Custom::flaw) {
                return Err(FieldError::new(format!("match3/{field}/{index}"), flaw, "correct `custom`"));
            }
            if let Some(custom) = custom {
                level.add_custom(custom);
            }
        }
        Ok(())
    }

    /// Converts to the closest level, or returns its first flaw. The caller checks that nothing was lost.
    ///
    /// `defined` are the rules that the level's definitions give, if it has any.
    pub(super) fn to_level(
        &self,
        width: u8,
        height: u8,
        defined: Option<model::Rules>,
    ) -> Result<Level, FieldError> {
        let mut level = Level::new(width, height);
        require_one_per_cell("match3/cells", self.cells.len(), width, height)?;
        self.declare_customs(&mut level)?;
        self.cells.iter().for_each(|cell| cell.put(&mut level));
        level.rules_name = self.rules.name.clone();
        level.rules = self.rules.to_model(defined);
        level.colors = Weight::weights(&self.colors);
        level.limit = match self.limit.kind {
            LimitKind::Moves => model::Limit::Moves(self.limit.amount),
            LimitKind::Seconds => model::Limit::Seconds(self.limit.amount),
        };
        level.costs.per_move = self.limit.seconds_per_move;
        level.costs.per_wave = self.limit.seconds_per_wave;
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
        let track = |it: &Conveyor| it.track.iter().take(most).map(Point::cell).collect();
        level.conveyors = self.conveyors.iter().take(most).map(track).collect();
        let region =
            |it: &Region| model::Region::new(it.cells.iter().map(Point::cell), Weight::weights(&it.colors));
        level.regions = self.regions.iter().take(most).map(region).collect();
        level.treasures = self.treasures.iter().take(most).map(Rectangle::area).collect();
        level.drops = self.drops.iter().map(Drop::to_model).collect();
        level.hazard = self.hazard.to_model();
        level.stars.clone_from(&self.stars);
        level.move_bonus = self.move_bonus.min(level.rules.score.move_left);
        level.rules.score.move_left -= level.move_bonus;
        level.flaws().first().map_or(Ok(level), |flaw| Err(self.flaw_error(flaw, width, height)))
    }

    /// Finds the JSON path of a flaw, which names the fields of a RON level.
    fn flaw_error(&self, flaw: &model::Flaw, width: u8, height: u8) -> FieldError {
        let is_flawed = |point: &Point| Some(point.cell()) == flaw.cell;
        let has_flawed_cell = |pair: &Pair| is_flawed(&pair.from) || is_flawed(&pair.to);
        let (field, index) = match flaw.field {
            "board" | "jelly" | "locks" | "under" | "over" | "carpet" | "flow" => (
                "cells",
                flaw.cell.map(|cell| usize::from(cell.y) * usize::from(width) + usize::from(cell.x)),
            ),
            "colors" => {
                let index = self.colors.iter().position(|color| color.weight < 0.0);
                let path =
                    index.map_or("match3/colors".into(), |index| format!("match3/colors/{index}/weight"));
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
        FieldError::new(format!("match3/{field}{index}"), &flaw.message, help)
    }
}

/// Whether format 1 holds a level and its rules.
pub(super) fn fits_format_1(level: &Level) -> bool {
    format_1::holds_rules(&level.rules) && format_1::holds_level(level)
}
