//! Random levels that mix every built-in mechanic of swapping. The tests of `sim`, `session` and `editor` include this file by its
//! path.

use cluefall_core::match3::built_in::{
    BOMB, CHEST, COLUMN_LINE, CRATE, EGG, FLYER, INGREDIENT, JELLY, LINE, LOCK, MUNCHKIN, RAINBOW, ROW_LINE,
    STONE, VINE,
};
use cluefall_core::match3::{
    BombShape, Color, Goal, Hazard, Item, ItemColor, Level, Limit, Name, RewardName, Rules, Shape,
    SpawnerDrop, Thing, Wall, Weights,
};
use cluefall_core::{Area, Cell, Direction, Random};

/// The built-in blockers.
pub(crate) const BLOCKERS: [Name; 5] = [EGG, CRATE, STONE, VINE, CHEST];

/// The built-in specials, as goals name them.
pub(crate) const SPECIALS: [Name; 5] = [LINE, BOMB, RAINBOW, MUNCHKIN, FLYER];

/// The built-in rule sets whose input is `Swap`.
pub(crate) const SWAP_RULES: [&str; 4] = ["plain", "classic", "squares", "modern"];

/// Every goal that asks for all of something built in.
pub(crate) fn clearing_goals() -> Vec<Goal> {
    [JELLY, LOCK].into_iter().chain(BLOCKERS).map(Goal::Clear).chain([Goal::Treasures]).collect()
}

/// A random generator with helpers that build the parts of a level.
pub(crate) struct Dice(pub Random);

impl Dice {
    pub(crate) fn between(&mut self, least: u8, most: u8) -> u8 {
        least + self.0.below(usize::from(most - least) + 1) as u8
    }

    pub(crate) fn chance(&mut self, chance: f64) -> bool {
        self.0.fraction() < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len())]
    }

    /// With probability `levels`, picks a random share of the cells, up to `most`. Otherwise picks none.
    pub(crate) fn scatter(&mut self, level: &Level, levels: f64, most: f64) -> Vec<Cell> {
        let share = if self.chance(levels) { self.0.fraction() * most } else { 0.0 };
        level.tiles.cells().filter(|&cell| level.has_cell(cell) && self.chance(share)).collect()
    }

    pub(crate) fn color(&mut self) -> Color {
        self.pick(&Color::ALL[..5])
    }

    fn special(&mut self) -> Thing {
        let special = self.pick(&[ROW_LINE, COLUMN_LINE, BOMB, RAINBOW, MUNCHKIN, FLYER]);
        let color = self.color();
        let color = self.pick(&[ItemColor::None, ItemColor::Random, ItemColor::Of(color)]);
        let takes_color = matches!(special, ROW_LINE | COLUMN_LINE | BOMB);
        Item::new(special).with_color(if takes_color { color } else { ItemColor::None }).into()
    }

    fn movable(&mut self) -> Thing {
        let things = [
            Thing::Piece(self.color()),
            self.special(),
            Item::new(EGG).with_layers(self.between(1, 5)).into(),
            Item::new(INGREDIENT).into(),
        ];
        self.pick(&things)
    }

    fn blocker(&mut self) -> Thing {
        let layers = self.pick(&[1, 1, 1, 2, 3, 4, 5]);
        let color = ItemColor::Of(self.color());
        let layered = |name| Item::new(name).with_layers(layers);
        let items =
            [layered(EGG), layered(CRATE), layered(CRATE).with_color(color), layered(STONE), Item::new(VINE)];
        self.pick(&items).into()
    }

    pub(crate) fn area(&mut self, level: &Level, corner: Cell) -> Option<Area> {
        let area = Area::new(corner, Cell::new(corner.x + self.between(0, 2), corner.y + self.between(0, 2)));
        area.cells().all(|cell| level.has_cell(cell)).then_some(area)
    }

    fn rules(&mut self) -> Rules {
        let mut rules = Rules::built_in(self.pick(&SWAP_RULES)).unwrap();
        if self.chance(0.5) {
            rules.rewards =
                Shape::NAMED.iter().map(|&shape| self.pick(RewardName::ALL).reward(shape)).collect();
            self.0.shuffle(&mut rules.rewards);
            rules.rewards.truncate(self.between(1, 4).into());
            rules.colored_specials = self.chance(0.5);
            rules.tap = self.chance(0.5);
            rules.slide = self.chance(0.7);
            let radius = self.between(0, 3);
            rules.bomb = self.pick(&[BombShape::Square(radius), BombShape::Diamond(radius)]);
            let score = &mut rules.score;
            [score.piece, score.layer, score.ingredient, score.move_left] =
                [(); 4].map(|()| self.between(0, 200).into());
        }
        rules
    }

    fn things(&mut self, level: &mut Level) {
        let kinds: [fn(&mut Self) -> Thing; 6] = [
            |_| Thing::Hole,
            |_| Thing::Empty,
            |dice| Thing::Piece(dice.color()),
            Self::special,
            Self::movable,
            Self::blocker,
        ];
        for (kind, most) in kinds.into_iter().zip([0.3, 0.6, 0.7, 0.5, 0.2, 0.3]) {
            for cell in self.scatter(level, 0.45, most) {
                level.tiles[cell].thing = kind(self);
            }
        }
        for corner in self.scatter(level, 0.3, 0.06) {
            let is_free = |area: &Area| area.cells().all(|cell| level.large_at(cell, CHEST).is_none());
            if let Some(area) = self.area(level, corner).filter(is_free) {
                level.put_large(area, Item::new(CHEST).with_layers(self.pick(&[1, 2, 3, 20])));
            }
        }
    }

    fn layers(&mut self, level: &mut Level) {
        for cell in self.scatter(level, 0.4, 0.8) {
            level.tiles[cell].set_jelly(self.between(1, 5));
        }
        for cell in self.scatter(level, 0.4, 0.3) {
            let is_piece = level.element_of(level.tiles[cell].thing).is_some_and(|it| it.role.is_piece());
            level.tiles[cell].set_lock(self.between(1, 5) * u8::from(is_piece));
        }
        for cell in self.scatter(level, 0.4, 0.3) {
            level.tiles[cell].carpet = true;
        }
        for corner in self.scatter(level, 0.3, 0.1) {
            let is_free = |area: &Area| {
                !level.treasures.iter().any(|other| area.cells().any(|cell| other.contains(cell)))
            };
            if let Some(area) = self.area(level, corner).filter(is_free) {
                area.cells().for_each(|cell| level.tiles[cell].set_jelly(self.pick(&[0, 1, 1, 1, 2])));
                level.treasures.push(area);
            }
        }
    }

    pub(crate) fn paths_and_walls(&mut self, level: &mut Level) {
        for cell in self.scatter(level, 0.3, 0.3) {
            let other = cell.step(self.pick(&Direction::ALL)).filter(|&other| level.tiles.contains(other));
            level.walls.extend(other.and_then(|other| Wall::between(cell, other)));
        }
        let flow = if self.chance(0.25) { self.pick(&Direction::ALL) } else { Direction::Down };
        level.tiles.cells().for_each(|cell| level.tiles[cell].flow = flow);
        for cell in self.scatter(level, 0.25, 0.4) {
            level.tiles[cell].flow = self.pick(&Direction::ALL);
        }
        let cells: Vec<_> = level.tiles.cells().filter(|&cell| level.has_cell(cell)).collect();
        level.portals =
            self.scatter(level, 0.25, 0.1).into_iter().map(|from| (from, self.pick(&cells))).collect();
        level.spawners = self.chance(0.2).then(|| self.scatter(level, 0.9, 0.3).into_iter().collect());
        level.exits = self.chance(0.2).then(|| self.scatter(level, 0.9, 0.3).into_iter().collect());
    }

    fn queues_and_drops(&mut self, level: &mut Level) {
        let spawners = level.paths().spawners;
        let scripted = self.pick(&[0.0, 0.0, 0.5]);
        for &cell in &spawners {
            if self.chance(scripted) {
                let script = (0..self.between(0, 6))
                    .map(|_| if self.chance(0.2) { Thing::Random } else { self.movable() });
                level.queues.insert(cell, script.collect());
            }
        }
        for _ in 0..self.pick(&[0, 0, 0, 1, 2, 3]) {
            let at: Vec<_> = spawners.iter().copied().filter(|_| self.chance(0.5)).collect();
            let mut drop = SpawnerDrop::new(at, self.movable(), self.pick(&[0.0, 0.05, 0.2, 1.0]));
            drop.cap = (drop.chance == 1.0 || self.chance(0.5)).then(|| self.between(1, 5).into());
            level.drops.push(drop);
        }
        // The first fill has no frames, and an ingredient dropped in it could stop in an exit unseen.
        if level.drops.iter().any(|drop| drop.thing.element() == Some(INGREDIENT)) {
            for cell in level.tiles.cells() {
                if level.tiles[cell].thing == Thing::Empty {
                    level.tiles[cell].thing = Thing::Random;
                }
            }
            level.goals.extend(self.chance(0.7).then_some(Goal::Deliver(INGREDIENT, 3)));
        }
    }

    fn goal(&mut self) -> Goal {
        let count = self.between(1, 12).into();
        let goals = [
            Goal::Collect(self.color(), count * 4),
            self.pick(&clearing_goals()),
            self.pick(&clearing_goals()),
            Goal::Deliver(INGREDIENT, count / 3),
            Goal::Score(count * 2000),
            Goal::Break(self.pick(&BLOCKERS), count),
            Goal::Cover(count * 2),
            Goal::Fire(self.pick(&SPECIALS), count),
        ];
        self.pick(&goals)
    }
}

/// Generates a level with no flaws, from 1 x 1 to 16 x 16.
pub(crate) fn level(seed: u64) -> Level {
    let mut dice = Dice(Random::new(seed).stream(1));
    let (least, most) = dice.pick(&[(1, 5), (4, 8), (4, 8), (5, 10), (5, 10), (1, 16), (1, 16), (14, 16)]);
    let mut level = Level::new(dice.between(least, most), dice.between(least, most));
    // With few colours on a large board cascades run away, which is slow and tests nothing new.
    let fewest = match level.tiles.cells().count() {
        0..=8 => 1,
        9..=25 => 3,
        26..=64 => 4,
        65..=120 => 5,
        _ => 6,
    };
    level.colors = Weights::even(dice.between(fewest, 8).into());
    level.colors[Color::Red] = dice.pick(&[1.0, 1.0, 0.25, 1.5]);
    level.rules = dice.rules();
    dice.things(&mut level);
    dice.layers(&mut level);
    dice.paths_and_walls(&mut level);
    level.goals = (0..dice.between(0, 3)).map(|_| dice.goal()).collect();
    dice.queues_and_drops(&mut level);
    let amount = u32::from(dice.between(0, 20));
    level.limit = if dice.chance(0.3) { Limit::Seconds(amount * 2) } else { Limit::Moves(amount) };
    level.costs.per_move = dice.pick(&[0.7, 2.0, 3.333]);
    level.costs.per_wave = dice.pick(&[0.0, 0.1, 0.5]);
    if dice.chance(0.35) {
        let every = dice.between(1, 6).into();
        let mean = dice.between(0, 6).into();
        let deviation = dice.between(0, 3).into();
        let mut hazard = Hazard::default();
        hazard.every = every;
        hazard.mean = mean;
        hazard.deviation = deviation;
        hazard.leaves = dice.chance(0.5).then(|| dice.blocker());
        level.hazard = Some(hazard);
    }
    level.move_bonus = dice.pick(&[0, 0, 300]);
    assert_eq!(level.flaws(), []);
    level
}
