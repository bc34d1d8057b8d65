//! What a player meets in a level: its elements, and the parts of the board and the rules that are none.

use super::{Level, Limit};
use crate::match3::{Effect, Goal, Input, Item, Name};
use crate::{Cell, Direction};

impl Level {
    /// The elements that the first board gives or asks to fire, and those that they make, but not those that a match
    /// could merely earn. A custom thing is what it acts as.
    pub fn elements_met(&self) -> Vec<Name> {
        let mut unearned = self.clone();
        unearned.rules.rewards.clear();
        unearned.rules.enclosed = None;
        unearned.rules.combinations.clear();
        let to_fire =
            self.goals.iter().filter(|goal| matches!(goal, Goal::Fire(..))).filter_map(|it| it.target());
        let to_fire = to_fire.flat_map(|name| match self.element(name) {
            Some(_) => vec![name],
            None => self.rules.elements_called(name).map(|element| element.name).collect(),
        });
        let names = unearned.elements_in_play().into_iter().map(|element| element.name).chain(to_fire);
        names.filter_map(|name| self.without_custom(Item::new(name).into()).element()).collect()
    }

    /// Whether the first board starts with liquid, or has an element in play that moves it.
    pub fn has_liquid(&self) -> bool {
        let moves_it = |effect: &Effect| matches!(effect, Effect::RaiseLiquid { .. });
        self.liquid > 0 || self.elements_in_play().iter().any(|element| element.all_effects().any(moves_it))
    }

    /// The mechanics that no one board shows: an input other than swapping, and several boards.
    pub fn overall_mechanics(&self) -> impl Iterator<Item = &'static str> + use<> {
        let input = self.rules.input;
        let mechanics = [(input.name(), input != Input::Swap), ("several boards", self.board_count() > 1)];
        mechanics.into_iter().filter_map(|(name, is_there)| is_there.then_some(name))
    }

    /// The first board's mechanics that are not elements, such as `portals`, each with the cells where it is painted.
    pub fn board_mechanics(&self) -> impl Iterator<Item = (&'static str, Vec<Cell>)> + use<> {
        let cells =
            |has_it: &dyn Fn(Cell) -> bool| Vec::from_iter(self.tiles.cells().filter(|&it| has_it(it)));
        let painted = |has_it: &dyn Fn(Cell) -> bool| Some(cells(has_it)).filter(|cells| !cells.is_empty());
        let asks_for_carpet = self.goals.iter().any(|goal| matches!(goal, Goal::Cover(_)));
        let is_dropping = |cell| self.drops.iter().any(|drop| drop.at.contains(&cell));
        let is_submerged = |cell| self.has_cell(cell) && self.is_submerged(cell, self.liquid);
        let mechanics = [
            ("treasures", painted(&|cell| self.treasures.iter().any(|area| area.contains(cell)))),
            ("carpet", painted(&|cell| self.tiles[cell].carpet).or(asks_for_carpet.then(Vec::new))),
            ("walls", painted(&|cell| self.walls.iter().any(|wall| wall.cells().0 == cell))),
            ("flow", painted(&|cell| self.tiles[cell].flow != Direction::Down)),
            ("portals", painted(&|cell| self.portals.contains_key(&cell))),
            ("drops", (!self.drops.is_empty()).then(|| cells(&is_dropping))),
            ("hazard", self.hazard.map(|_| Vec::new())),
            ("time limit", matches!(self.limit, Limit::Seconds(_)).then(Vec::new)),
            ("conveyors", painted(&|cell| self.conveyors.iter().any(|track| track.contains(&cell)))),
            ("regions", painted(&|cell| self.regions.iter().any(|region| region.cells.contains(&cell)))),
            ("routes", painted(&|cell| self.routes.iter().any(|route| route.contains(&cell)))),
            ("liquid", self.has_liquid().then(|| cells(&is_submerged))),
        ];
        mechanics.into_iter().filter_map(|(name, cells)| Some((name, cells?)))
    }
}
