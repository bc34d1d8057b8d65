//! Random levels for every input, with boosters, walkers, liquid and several boards.

use std::ops::Range;

use cluefall_core::match3::built_in::{BOMB, COLUMN_LINE, MUNCHKIN, RAINBOW, ROW_LINE};
use cluefall_core::match3::{
    Board, Booster, BoosterUse, Color, ColorRule, Effect, Goal, Input, Item, Level, Limit, Name, Reward,
    Role, Rules, Shape, Thing, Trigger, Weights,
};
use cluefall_core::{Area, Cell, Direction, Random};

use crate::generator::Dice;
use crate::random_levels::{self, both_kinds};
use crate::random_rules::{self, Builder};

/// The seeds on which every run of the tests compares the two engines.
pub(crate) const SEEDS: Range<u64> = 0..500;

const WALKER: Name = Name::new("walker");

impl Builder {
    fn set_input(&mut self) {
        let input =
            self.dice.pick(&[Input::Swap, Input::Collapse, Input::Collapse, Input::Link, Input::Link]);
        self.rules.input = input;
        self.rules.min_group =
            if self.dice.chance(0.7) { self.dice.between(2, 3) } else { self.dice.between(2, 8) };
        self.rules.diagonals = self.dice.chance(0.35);
        self.rules.loops = self.dice.chance(0.85);
        self.change(|builder| {
            let enclosed = [None, Some(BOMB), Some(builder.name()), Some(builder.name())];
            builder.rules.enclosed = builder.dice.pick(&enclosed);
        });
        if input != Input::Swap && self.dice.chance(0.4) {
            self.rules.rewards = Rules::built_in("collapse").unwrap().rewards;
        }
        if self.dice.chance(0.4) {
            self.change(|builder| {
                let reward = Reward::new(Shape::Size(builder.dice.between(2, 6)), builder.name());
                builder.rules.rewards.push(reward);
            });
        }
    }

    fn add_booster(&mut self, name: Name) {
        let used = self.dice.pick(&[
            BoosterUse::OnCell,
            BoosterUse::OnCell,
            BoosterUse::AnyTime,
            BoosterUse::AtStart,
        ]);
        let others = self.rules.boosters.to_vec();
        for _ in 0..self.dice.between(1, 3) {
            self.change(|builder| {
                let mut effects =
                    builder.rules.booster(name).map(|it| it.effects.clone()).unwrap_or_default();
                effects.push(if builder.dice.chance(0.08) {
                    builder.raise_liquid()
                } else {
                    builder.effect()
                });
                builder.rules.boosters =
                    others.iter().cloned().chain([Booster::new(name, used, effects)]).collect();
            });
        }
    }

    fn raise_liquid(&mut self) -> Effect {
        Effect::RaiseLiquid { rows: self.dice.pick(&[1, 1, 2, -1, -1, 0, 127, -128]) }
    }

    fn add_walkers_and_liquid(&mut self) {
        for name in self.cast.clone() {
            if self.rules.element(name).is_some_and(|it| it.role == Role::Deliverable)
                && self.dice.chance(0.4)
            {
                let element = self.element_mut(name).unwrap();
                element.walks = true;
                element.falls = false;
                element.swaps = false;
            }
            if self.dice.chance(0.08) {
                self.change(|builder| {
                    let effect = builder.raise_liquid();
                    let trigger = builder.dice.pick(&Trigger::ALL);
                    builder.element_mut(name).unwrap().effects_mut(trigger).push(effect);
                });
            }
        }
    }
}

/// A rule set with no flaws, and the elements that a level for it should use.
fn rules(seed: u64) -> (Rules, Vec<Name>) {
    let (rules, cast) = match seed % 4 {
        0 => random_rules::library_rules(seed),
        1 => (Rules::default(), Vec::new()),
        _ => random_rules::rules(seed),
    };
    let mut builder = Builder { dice: Dice(Random::new(seed).stream(5)), rules, cast, wildness: 0.0 };
    let extras = ["joker", "seed", "bottle", "lock", "snow", "dye", "flyer"].map(Name::new);
    let mut extras = Vec::from_iter(extras.into_iter().filter(|_| builder.dice.chance(0.2)));
    if seed % 4 == 1 {
        extras.extend(
            [ROW_LINE, COLUMN_LINE, BOMB, RAINBOW, MUNCHKIN].into_iter().filter(|_| builder.dice.chance(0.5)),
        );
    }
    let missing =
        extras.iter().copied().chain([WALKER]).filter(|&name| builder.rules.element(name).is_none());
    let missing = Vec::from_iter(missing);
    builder.rules.add_from_library(&missing);
    builder.cast.extend(extras);
    builder.cast.truncate(20);
    builder.set_input();
    builder.add_walkers_and_liquid();
    for index in 0..builder.dice.between(0, 3) {
        builder.add_booster(format!("boost{index}").parse().unwrap());
    }
    (builder.rules, builder.cast)
}

impl Dice {
    /// Replaces what stands on a cell, unless that is a hole or large.
    fn repaint(level: &mut Level, cell: Cell, thing: Thing) {
        if level.has_cell(cell) && !level.large.iter().any(|large| large.area.contains(cell)) {
            level.tiles[cell].thing = thing;
        }
    }

    /// Paints the rim of a rectangle in one colour, since a loop round something is rare otherwise.
    fn ring(&mut self, level: &mut Level) {
        let first = Cell::new(self.between(0, 2), self.between(0, 2));
        let last = Cell::new(first.x + self.between(2, 3), first.y + self.between(2, 3));
        let is_on_rim =
            |cell: &Cell| [first.x, last.x].contains(&cell.x) || [first.y, last.y].contains(&cell.y);
        for cell in Area::new(first, last).cells().filter(is_on_rim) {
            Self::repaint(level, cell, Thing::Piece(Color::Red));
        }
    }

    /// Paints a block of wild or self-matching pieces, if the cast has any.
    fn block(&mut self, level: &mut Level, cast: &[Name]) {
        let has_no_color = |name: &Name| {
            level.element(*name).is_some_and(|it| matches!(it.color, ColorRule::Wild | ColorRule::Itself))
        };
        let names: Vec<Name> = cast.iter().copied().filter(has_no_color).collect();
        if !names.is_empty() {
            let thing = Item::new(self.pick(&names)).into();
            let area = Area::new(Cell::new(0, 0), Cell::new(self.between(1, 2), self.between(1, 2)));
            area.cells().for_each(|cell| Self::repaint(level, cell, thing));
        }
    }

    fn route(&mut self, level: &mut Level) {
        let is_free = |cell: &Cell| level.has_cell(*cell) && !level.routes.concat().contains(cell);
        let free: Vec<Cell> = level.cells().filter(is_free).collect();
        let mut route = Vec::from_iter((!free.is_empty()).then(|| self.pick(&free)));
        for _ in 0..self.between(2, 12) {
            let next = route.last().and_then(|cell| cell.step(self.pick(&Direction::ALL)));
            route.extend(next.filter(|cell| free.contains(cell) && !route.contains(cell)));
        }
        if route.len() < 2 {
            return;
        }
        for (index, &cell) in route.iter().enumerate() {
            if index == 0 || self.chance(0.15) {
                Self::repaint(level, cell, Item::new(WALKER).into());
            }
        }
        level.routes.push(route);
        level.goals.extend(self.chance(0.5).then_some(Goal::Deliver(WALKER, 1)));
    }

    fn board(&mut self, rules: &(Rules, Vec<Name>), is_first: bool) -> Level {
        // Custom things belong to the whole level, so only the first board may declare any.
        let levels = std::iter::repeat_with(|| random_levels::level_for(self.0.next_u64(), rules.clone()));
        let mut level = { levels }.find(|level| is_first || level.customs.is_empty()).unwrap();
        if level.rules.input != Input::Swap {
            level.colors = Weights::even(self.between(1, 5).into());
        }
        if level.rules.input == Input::Link && self.chance(0.5) {
            self.ring(&mut level);
        } else if level.rules.input != Input::Swap {
            self.block(&mut level, &rules.1);
        }
        (0..self.pick(&[0, 0, 1, 2])).for_each(|_| self.route(&mut level));
        if self.chance(0.25) {
            level.liquid = self.between(0, level.tiles.height());
            for cell in self.scatter(&level, 0.3, 0.5) {
                level.queues.entry(cell).or_insert_with(|| vec![Thing::Piece(self.color()); 2]);
            }
        }
        level
    }
}

/// A level with no flaws.
pub(crate) fn level(seed: u64) -> Level {
    let mut dice = Dice(Random::new(seed).stream(6));
    let rules = rules(seed);
    let mut level = dice.board(&rules, true);
    for index in 0..dice.pick(&[0, 0, 0, 1, 2, 3]) {
        let easy = [Goal::Score(100), Goal::Score(600), Goal::Collect(Color::Red, 4), Goal::Clear(BOMB)];
        if dice.chance(0.85) {
            level.edit_board(index, |board| board.goals = vec![dice.pick(&easy)]);
        }
        level.later_boards.push(Board::of(&dice.board(&rules, false)));
    }
    if dice.chance(0.5) {
        level.limit = dice.pick(&[Limit::Moves(8), Limit::Moves(12), Limit::Seconds(20)]);
    }
    let flaws = level.flaws();
    // The largest rule sets leave no room for the library's elements.
    if flaws.iter().any(|flaw| flaw.message.contains("different elements")) {
        return self::level(seed + (1 << 32));
    }
    assert_eq!(flaws, [], "seed {seed}");
    level
}

/// For each seed, the two levels of [`both_kinds`] and one of these.
pub(crate) fn all_kinds(seeds: Range<u64>) -> impl Iterator<Item = (u64, Level)> {
    both_kinds(seeds.clone()).chain(seeds.map(|seed| (seed, level(seed))))
}
