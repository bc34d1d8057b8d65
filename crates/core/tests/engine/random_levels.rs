//! Random levels for any rule set, with regions, conveyors, drops and custom things.

use std::ops::Range;

use cluefall_core::match3::built_in::PIECE;
use cluefall_core::match3::{
    Color, Custom, Goal, Hazard, Item, Level, Limit, Name, Region, Rules, Slot, SpawnerDrop, Thing, Weights,
};
use cluefall_core::{Area, Random};

use crate::generator::{self, Dice};
use crate::random_rules;

/// The seeds on which every run of the tests compares the two engines.
pub(crate) const SEEDS: Range<u64> = 0..1500;

/// What custom things act as.
const STAND_INS: [&str; 12] = ["r", ".", "_", "g-", ".*", "@", "i", "x2", "x1b", "e3", "v", "f"];

/// Builds a level by random changes.
struct Builder {
    dice: Dice,
    level: Level,
    /// The elements that the level uses.
    cast: Vec<Name>,
}

impl Builder {
    /// Makes a change, unless it brings a flaw.
    fn attempt(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.level.clone();
        change(self);
        if !self.level.flaws().is_empty() {
            self.level = before;
        }
    }

    fn item(&mut self, name: Name) -> Item {
        self.level.element(name).map_or(Item::new(name), |element| self.dice.item(&element))
    }

    fn thing(&mut self) -> Thing {
        let name = self.dice.pick(&self.cast);
        self.item(name).into()
    }

    fn add_customs(&mut self) {
        for index in 0..self.dice.pick(&[0, 0, 0, 0, 1, 3]) {
            let acts_as = self.dice.pick(&STAND_INS).parse().unwrap();
            let thing = self.level.add_custom(Custom::new(format!("own{index}"), acts_as));
            self.cast.extend(thing.and_then(Thing::element));
        }
    }

    fn paint(&mut self) {
        for (thing, levels, most) in [(Thing::Hole, 0.3, 0.2), (Thing::Empty, 0.2, 0.4)] {
            for cell in self.dice.scatter(&self.level, levels, most) {
                self.level.tiles[cell].thing = thing;
            }
        }
        for cell in self.dice.scatter(&self.level, 0.3, 0.4) {
            self.level.tiles[cell].carpet = true;
        }
        let most = (1.2 / self.cast.len() as f64).min(0.4);
        for name in self.cast.clone() {
            let Some(element) = self.level.element(name) else { continue };
            for cell in self.dice.scatter(&self.level, 0.95, if element.large { most / 2.0 } else { most }) {
                let item = self.item(name);
                let area = element.large.then(|| self.dice.area(&self.level, cell)).flatten();
                let is_large = |it: Item| self.level.element(it.element).is_some_and(|element| element.large);
                let mut cells = area.unwrap_or(Area::new(cell, cell)).cells();
                if cells.any(|cell| self.level.tiles[cell].item(element.slot).is_some_and(is_large)) {
                    continue;
                }
                match area {
                    Some(area) => self.level.put_large(area, item),
                    None if element.large => {}
                    None => self.level.tiles[cell].set_item(element.slot, Some(item)),
                }
            }
        }
    }

    fn add_areas(&mut self) {
        for corner in self.dice.scatter(&self.level, 0.2, 0.1) {
            let area = self.dice.area(&self.level, corner);
            self.attempt(|builder| builder.level.treasures.extend(area));
        }
        for _ in 0..self.dice.pick(&[0, 0, 0, 1, 2]) {
            let mut track = self.dice.scatter(&self.level, 1.0, 0.2);
            if self.dice.chance(0.5) {
                self.dice.0.shuffle(&mut track);
            }
            self.attempt(|builder| builder.level.conveyors.push(track));
        }
        let mut columns = 0..self.level.tiles.width();
        for _ in 0..self.dice.pick(&[0, 0, 0, 1, 2]) {
            let wanted: Vec<u8> = columns.by_ref().take(self.dice.between(1, 3).into()).collect();
            let top = self.dice.pick(&[0, 0, 2]);
            let cells = self.level.tiles.cells().filter(|cell| wanted.contains(&cell.x) && cell.y >= top);
            let mut colors = Weights::default();
            (0..6).for_each(|_| colors[self.dice.pick(&Color::ALL)] = 1.0);
            self.attempt(|builder| builder.level.regions.push(Region::new(cells, colors)));
        }
    }

    fn add_queues_and_drops(&mut self) {
        let spawners = self.level.paths().spawners;
        let scripted = self.dice.pick(&[0.0, 0.0, 0.4]);
        for &cell in &spawners {
            if self.dice.chance(scripted) {
                let script = (0..self.dice.between(0, 4)).map(|_| self.thing()).collect();
                self.attempt(|builder| _ = builder.level.queues.insert(cell, script));
            }
        }
        for _ in 0..self.dice.pick(&[0, 0, 1, 1, 2, 3]) {
            let at: Vec<_> = self.level.cells().filter(|_| self.dice.chance(0.5)).collect();
            let mut drop = SpawnerDrop::new(at, self.thing(), self.dice.pick(&[0.0, 0.05, 0.2, 1.0]));
            drop.cap = (drop.chance == 1.0 || self.dice.chance(0.5)).then(|| self.dice.between(1, 5).into());
            // The frames do not say which drop a thing is of, so one that counts its moves must be unmistakable.
            let is_underlay = self.level.element_of(drop.thing).is_some_and(|it| it.slot == Slot::Under);
            if drop.chance == 0.0 || !(is_underlay || drop.thing.element() == Some(PIECE)) {
                drop.every = self.dice.chance(0.4).then(|| self.dice.between(1, 3).into());
            }
            if self.level.drops.iter().all(|other| other.thing.element() != drop.thing.element()) {
                self.attempt(|builder| builder.level.drops.push(drop));
            }
        }
        // The first fill has no frames, so what was dropped in it could not be told.
        for cell in self.level.tiles.cells() {
            if !self.level.drops.is_empty()
                && self.level.complete(self.level.tiles[cell].thing) == Thing::Empty
            {
                self.level.tiles[cell].thing = Thing::Random;
            }
        }
    }

    fn add_goal(&mut self) {
        let name = self.dice.pick(&self.cast);
        let group = self.level.element(name).and_then(|element| element.counts_as.first().copied());
        let name = group.filter(|_| self.dice.chance(0.5)).unwrap_or(name);
        let count = self.dice.between(1, 20).into();
        let named = [
            Goal::Clear(name),
            Goal::Break(name, count),
            Goal::Fire(name, count),
            Goal::Deliver(name, count),
        ];
        let others = [
            Goal::Collect(self.dice.color(), count * 3),
            Goal::Treasures,
            Goal::Score(count * 2000),
            Goal::Cover(count),
        ];
        let goals = if self.dice.chance(0.8) { named } else { others };
        let goal = self.dice.pick(&goals);
        self.attempt(|builder| builder.level.goals.push(goal));
    }

    fn add_limit_and_hazard(&mut self) {
        let amount = u32::from(self.dice.between(1, 10));
        self.level.limit =
            if self.dice.chance(0.25) { Limit::Seconds(amount * 3) } else { Limit::Moves(amount) };
        if self.dice.chance(0.25) {
            let mut hazard = Hazard::default();
            hazard.every = self.dice.between(1, 3).into();
            hazard.mean = 2.0;
            hazard.leaves = self.dice.chance(0.6).then(|| self.thing());
            self.attempt(|builder| builder.level.hazard = Some(hazard));
        }
    }
}

/// A level that uses the elements of `cast`. It has no flaws if the rules have none.
pub(crate) fn level_for(seed: u64, (rules, mut cast): (Rules, Vec<Name>)) -> Level {
    let mut dice = Dice(Random::new(seed).stream(4));
    let (least, most) = if dice.chance(0.1) { (1, 16) } else { dice.pick(&[(2, 5), (4, 6), (4, 8)]) };
    let mut level = Level::new(dice.between(least, most), dice.between(least, most));
    level.colors = Weights::even(if level.cells().count() > 40 { 6 } else { dice.between(4, 5).into() });
    level.rules = rules;
    level.rules_name = "own.ron".into();
    cast.push(PIECE);
    let mut builder = Builder { dice, level, cast };
    builder.add_customs();
    builder.paint();
    builder.cast.retain(|&name| builder.level.complete(Item::new(name).into()) != Thing::Empty);
    if builder.dice.chance(0.4) && builder.level.cells().next().is_some() {
        builder.dice.paths_and_walls(&mut builder.level);
    }
    builder.add_areas();
    builder.add_queues_and_drops();
    (0..builder.dice.between(0, 6)).for_each(|_| builder.add_goal());
    builder.add_limit_and_hazard();
    builder.level
}

/// A level with no flaws, for a random rule set or, for every fifth seed, the library.
pub(crate) fn level(seed: u64) -> Level {
    let rules =
        if seed.is_multiple_of(5) { random_rules::library_rules(seed) } else { random_rules::rules(seed) };
    let level = level_for(seed, rules);
    assert_eq!(level.flaws(), [], "seed {seed}");
    level
}

/// For each seed, a level of built-in things and one for a random rule set.
pub(crate) fn both_kinds(seeds: Range<u64>) -> impl Iterator<Item = (u64, Level)> {
    seeds.flat_map(|seed| [(seed, generator::level(seed)), (seed, level(seed))])
}
