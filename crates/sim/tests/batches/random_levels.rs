//! Random levels with one goal that they can meet.

use cluefall_core::match3::built_in::INGREDIENT;
use cluefall_core::match3::{Color, Game, Goal, Input, Level, Limit, Rules};
use cluefall_core::{Random, Severity};

use crate::generator;

/// The engine tests' level of this seed, with a goal of a random kind, if `check` finds it playable.
pub(crate) fn winnable(seed: u64) -> Option<Level> {
    with_goal(generator::level(seed), seed)
}

/// As [`winnable`], under the built-in rules for `Collapse` or `Link`, some of whose settings are changed at random.
pub(crate) fn winnable_by(input: Input, seed: u64) -> Option<Level> {
    let collapse = Rules::built_in("collapse").unwrap();
    let mut dice = generator::Dice(Random::new(seed).stream(3));
    let mut level = generator::level(seed);
    level.rules = if input == Input::Link { Rules::built_in("link").unwrap() } else { collapse.clone() };
    level.rules.min_group = dice.pick(&[2, 2, 2, 3]);
    level.rules.diagonals = dice.chance(0.25);
    level.rules.loops = dice.chance(0.8);
    if dice.chance(0.4) {
        level.rules.rewards = collapse.rewards;
    }
    with_goal(level, seed)
}

fn with_goal(mut level: Level, seed: u64) -> Option<Level> {
    if !(30..=100).contains(&level.cells().count()) {
        return None;
    }
    let mut random = Random::new(seed).stream(2);
    let count = 2 + random.below(10) as u32;
    let mut goals = vec![
        Goal::Collect(Color::ALL[random.below(5)], count * 5),
        Goal::Deliver(INGREDIENT, count / 2),
        Goal::Score(count * 1500),
        Goal::Cover(count * 3),
        Goal::Fire(generator::SPECIALS[random.below(generator::SPECIALS.len())], count / 2),
    ];
    goals.extend(generator::clearing_goals());
    goals.extend(generator::BLOCKERS.iter().map(|&blocker| Goal::Break(blocker, count)));
    random.shuffle(&mut goals);
    level.limit = Limit::Moves(25);
    goals.into_iter().find_map(|goal| {
        let mut level = level.clone();
        level.goals = vec![goal];
        let is_open = Game::new(&level, 0).unwrap().remaining(0) > 0;
        let is_sound =
            || level.problems().iter().all(|it| it.severity != Severity::Error && it.code != "runaway");
        (is_open && is_sound()).then_some(level)
    })
}
