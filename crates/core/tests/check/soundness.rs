//! No level that random play wins has an error, under any input and with walkers, liquid and several boards.

use std::collections::BTreeMap;

use cluefall_core::match3::{
    Board, Color, Effect, Element, Game, Goal, Input, Level, Limit, Outcome, Reward, RewardWave, Rules,
    Shape, SpawnerDrop, Thing, Wall, Weights,
};
use cluefall_core::{Cell, Direction, Problem, Random, Severity};

use crate::name;

const LEVELS: u64 = 2400;
const GAMES: u64 = 4;
const THINGS: [&str; 24] = [
    "#", "#", "_", "r", "w", "w", "s1", "s1", "x1", "x1w", "e1", "i", "i", "*", "r*", "-", "@", "bottle",
    "bottle", "drain", "joker", "seed", "key", "walker",
];

struct Dice(Random);

impl Dice {
    fn one_in(&mut self, count: usize) -> bool {
        self.0.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len())]
    }

    fn cell(&mut self, level: &Level) -> Cell {
        self.pick(&Vec::from_iter(level.tiles.cells()))
    }

    fn rules(&mut self, input: Input) -> Rules {
        let mut rules = Rules::built_in(input.default_rules()).unwrap();
        rules.elements.clone_from(&Rules::library().elements);
        let mut drain = Element::clone(rules.element(name("bottle")).unwrap());
        drain.name = name("drain");
        drain.on_removed = vec![Effect::RaiseLiquid { rows: -1 }];
        rules.set_element(drain);
        rules.min_group = self.pick(&[2, 2, 3, 4]);
        rules.diagonals = self.one_in(3);
        rules.loops = !self.one_in(4);
        rules.slide = self.one_in(2);
        rules.colored_specials = self.one_in(2);
        rules.refill_under_blockers = self.one_in(6);
        if self.one_in(2) {
            rules.rewards.clear();
        }
        if self.one_in(3) {
            let least = if input == Input::Swap { 3 } else { 2 };
            let shape = self.pick(&[Shape::Size(least), Shape::Size(4), Shape::Square, Shape::Four]);
            let mut reward = Reward::new(shape, name(self.pick(&["bomb", "row_line"])));
            reward.wave = self.pick(&[RewardWave::Any, RewardWave::Move, RewardWave::Cascade]);
            rules.rewards.push(reward);
        }
        rules
    }

    fn paint(&mut self, level: &mut Level) {
        let things = [(); 4].map(|()| self.pick(&THINGS));
        let rarity = self.pick(&[2, 3, 6]);
        for cell in level.tiles.cells() {
            if self.one_in(rarity) {
                level.tiles[cell].thing = self.pick(&things).parse().unwrap();
            }
            if level.has_cell(cell) && self.one_in(12) {
                level.tiles[cell].set_jelly(1);
            }
            if level.has_cell(cell) && self.one_in(30) {
                level.tiles[cell].over = self.pick(&["lock", "gate"]).parse().ok();
            }
            level.tiles[cell].carpet = level.has_cell(cell) && self.one_in(12);
            let next =
                cell.step(self.pick(&Direction::ALL)).filter(|&it| level.has_cell(it) && self.one_in(12));
            level.walls.extend(next.and_then(|next| Wall::between(cell, next)));
        }
    }

    fn route(&mut self, level: &mut Level) {
        let mut route = vec![self.cell(level)];
        for _ in 0..6 {
            let next = route[route.len() - 1].step(self.pick(&Direction::ALL));
            route.extend(next.filter(|&next| level.has_cell(next) && !route.contains(&next)));
        }
        level.tiles[route[0]].thing = Thing::Item("walker".parse().unwrap());
        level.routes.extend((route.len() > 1).then_some(route));
    }

    /// A board with no goal. It may have a flaw.
    fn board(&mut self, rules: &Rules) -> Level {
        let mut level = Level::new(self.pick(&[2, 3, 4, 5]), self.pick(&[1, 2, 3, 4, 5]));
        level.rules = rules.clone();
        level.limit = Limit::Moves(30);
        let least = if rules.input == Input::Swap { 3 } else { 1 };
        level.colors = Weights::even(least + self.0.below(3));
        self.paint(&mut level);
        if self.one_in(2) {
            self.route(&mut level);
        }
        if self.one_in(3) {
            level.liquid = self.0.below(usize::from(level.tiles.height()) + 1) as u8;
        }
        if self.one_in(3) {
            level.exits = Some([self.cell(&level)].into_iter().filter(|&it| level.has_cell(it)).collect());
        }
        if self.one_in(4) {
            let thing = self.pick(&THINGS[3..]).parse().unwrap();
            let mut drop = SpawnerDrop::new([self.cell(&level)], thing, 0.3);
            drop.cap = self.pick(&[None, Some(1), Some(2)]);
            level.drops.push(drop);
        }
        if self.one_in(8) {
            level.conveyors.push(vec![self.cell(&level), self.cell(&level)]);
        }
        level
    }

    fn goals(&mut self) -> Vec<Goal> {
        let mut goals =
            Vec::from(["jelly", "stone", "crate", "egg", "gate", "lock"].map(|it| Goal::Clear(name(it))));
        goals.extend([Color::Red, Color::White].map(|color| Goal::Collect(color, 1)));
        goals.extend(["ingredient", "walker"].map(|it| Goal::Deliver(name(it), 1)));
        goals.extend(["bomb", "line", "rainbow"].map(|it| Goal::Fire(name(it), 1)));
        goals.extend(["bottle", "seed", "sprout", "stone"].map(|it| Goal::Break(name(it), 1)));
        goals.push(Goal::Cover(1));
        goals.into_iter().map(|goal| goal.with_count(self.pick(&[1, 1, 2, 3]))).collect()
    }
}

/// A flow loop is an error though the level plays.
fn errors(level: &Level) -> Vec<Problem> {
    level
        .problems()
        .into_iter()
        .filter(|it| it.severity == Severity::Error && it.code != "flow-loop")
        .collect()
}

/// Plays at random, and calls `look` with the start and each position after it.
fn play(level: &Level, mut look: impl FnMut(&Game)) {
    let mut game = Game::new(level, 0).unwrap();
    for seed in 10..10 + GAMES {
        game.restart(seed);
        look(&game);
        let mut random = Random::new(seed);
        while let Some(chosen) = game.view().random_move(&mut random) {
            game.play(chosen);
            look(&game);
        }
    }
}

#[test]
fn no_game_meets_a_goal_or_finds_a_move_that_an_error_rules_out() {
    let mut found = BTreeMap::<_, u32>::new();
    for (seed, input) in (0..LEVELS).zip(Input::ALL.into_iter().cycle()) {
        let mut dice = Dice(Random::new(seed));
        let rules = dice.rules(input);
        let mut level = dice.board(&rules);
        level.goals = dice.goals();
        if !level.flaws().is_empty() {
            continue;
        }
        let errors = errors(&level);
        let goal_of = |error: &Problem| {
            level
                .goals
                .iter()
                .position(|&it| error.message.starts_with(&format!("{}:", level.describe_goal(it))))
        };
        let goals: Vec<_> = errors.iter().map(goal_of).collect();
        play(&level, |game| {
            for (error, goal) in errors.iter().zip(&goals) {
                let holds = goal.map_or(game.totals().moves == 0, |goal| game.remaining(goal) > 0);
                assert!(holds, "level {seed}: {error:?}");
            }
        });
        errors.iter().for_each(|error| *found.entry((input, error.code)).or_default() += 1);
    }
    let codes =
        ["blocked-route", "missing-color", "no-blast", "no-exit", "no-move", "no-route", "out-of-reach"];
    for key in Input::ALL.into_iter().flat_map(|input| codes.map(|code| (input, code))) {
        assert!(found.get(&key) >= Some(&5), "{key:?} in {found:?}");
    }
}

#[test]
fn no_level_of_several_boards_that_is_won_has_an_error() {
    let mut won = 0;
    for (seed, input) in (0..LEVELS / 3).zip(Input::ALL.into_iter().cycle()) {
        let mut dice = Dice(Random::new(seed).stream(1));
        let rules = dice.rules(input);
        let [mut level, second] = [(); 2].map(|()| {
            let mut board = dice.board(&rules);
            let goals = dice.goals();
            board.goals = vec![dice.pick(&goals)];
            board
        });
        level.later_boards.push(Board::of(&second));
        if !level.flaws().is_empty() {
            continue;
        }
        let mut is_won = false;
        play(&level, |game| is_won |= game.outcome() == Outcome::Won);
        if is_won {
            won += 1;
            assert_eq!(errors(&level), [], "level {seed}");
        }
    }
    assert!(won > 50, "{won}");
}
