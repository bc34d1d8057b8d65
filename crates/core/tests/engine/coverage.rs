//! Checks that the random levels put every trait and switch to use: a change to it changes some of their games.
//!
//! The naive engine plays the same levels, so each is then known to be compared.

use std::sync::Arc;

use cluefall_core::Random;
use cluefall_core::match3::built_in::is_built_in;
use cluefall_core::match3::{
    ColorRule, Effect, Element, Game, Goal, Input, Level, Move, Reset, RewardWave, Role, Totals, Trigger,
};

use crate::naive::variant;
use crate::random_games;
use crate::random_levels::{self, SEEDS, both_kinds};

/// A change, with its name.
type Change<T> = (&'static str, fn(&mut T));

const SWITCHES: [Change<Level>; 17] = [
    ("colored_specials", |level| level.rules.colored_specials ^= true),
    ("tap", |level| level.rules.tap ^= true),
    ("slide", |level| level.rules.slide ^= true),
    ("fall_across_holes", |level| level.rules.fall_across_holes = true),
    ("refill_under_blockers", |level| level.rules.refill_under_blockers = false),
    ("blasts_splash", |level| level.rules.blasts_splash = false),
    ("repeat_hits", |level| level.rules.repeat_hits = false),
    ("collect_specials", |level| level.rules.collect_specials = true),
    ("swap_into_exit", |level| level.rules.swap_into_exit = false),
    ("wave", |level| level.rules.rewards.iter_mut().for_each(|it| it.wave = RewardWave::Any)),
    ("if_vertical", |level| level.rules.rewards.iter_mut().for_each(|it| it.if_vertical = None)),
    ("regions", |level| level.regions.clear()),
    ("conveyors", |level| level.conveyors.clear()),
    ("every", |level| level.drops.iter_mut().for_each(|drop| drop.every = None)),
    ("cap", |level| level.drops.iter_mut().for_each(|drop| drop.cap = None)),
    ("leaves", |level| level.hazard.iter_mut().for_each(|hazard| hazard.leaves = None)),
    ("customs", |level| {
        level.customs.values_mut().for_each(|custom| custom.acts_as = "x3r".parse().unwrap())
    }),
];

/// Random moves seldom go round anything, so the comparison counts `enclosed` itself.
const GAME_SETTINGS: [Change<Level>; 11] = [
    ("Collapse", |level| replace(&mut level.rules.input, "Collapse", Input::Link)),
    ("Link", |level| replace(&mut level.rules.input, "Link", Input::Collapse)),
    ("min_group", |level| level.rules.min_group = 2),
    ("the largest min_group", |level| level.rules.min_group = level.rules.min_group.min(7)),
    ("diagonals", |level| level.rules.diagonals = false),
    ("loops", |level| level.rules.loops = false),
    ("walls", |level| level.walls.retain(|_| level.rules.input == Input::Swap)),
    ("routes", |level| level.routes.clear()),
    ("walks", |level| own_elements(level).for_each(|element| element.walks = false)),
    ("liquid", |level| level.liquid = 0),
    ("later_boards", |level| level.later_boards.clear()),
];

const TRAITS: [Change<Element>; 19] = [
    ("falls", |it| it.falls = false),
    ("swaps", |it| it.swaps = false),
    ("matches", |it| it.matches = false),
    ("taps", |it| it.taps = true),
    ("stops_lines", |it| it.stops_lines = false),
    ("layers", |it| it.layers = 1),
    ("counts_as", |it| it.counts_as.clear()),
    ("merges_into", |it| it.merges_into = None),
    ("every", |it| it.every = 1),
    ("as_one", |it| it.as_one = false),
    ("OwnHit", |it| replace(&mut it.reset_by, "OwnHit", Reset::Nothing)),
    ("HitOn", |it| replace(&mut it.reset_by, "HitOn", Reset::Nothing)),
    ("Wild", |it| replace(&mut it.color, "Wild", ColorRule::Itself)),
    ("Itself", |it| replace(&mut it.color, "Itself", ColorRule::Wild)),
    ("Each", |it| replace(&mut it.color, "Each", ColorRule::Random)),
    ("Fixed", |it| replace(&mut it.color, "Fixed", ColorRule::Random)),
    ("Plain", |it| replace(&mut it.role, "Plain", Role::Piece)),
    ("Special", |it| replace(&mut it.role, "Special", Role::Piece)),
    ("Deliverable", |it| replace(&mut it.role, "Deliverable", Role::Obstacle)),
];

/// The options of effects, by the name of the effect's field.
fn clear_option(effect: &mut Effect, option: &str) {
    match (effect, option) {
        (Effect::Blast { splash: flag, .. }, "splash")
        | (Effect::Damage { all: flag, .. }, "all")
        | (Effect::Fly { carry: flag, .. }, "carry")
        | (Effect::Put { only_needed: flag, .. }, "only_needed") => *flag = false,
        (Effect::Blast { count, .. }, "count") => *count = 0,
        (Effect::Put { weights, .. }, "weights") => weights.clear(),
        _ => {}
    }
}

fn replace<T: std::fmt::Debug>(value: &mut T, old_variant: &str, new: T) {
    if variant(value) == old_variant {
        *value = new;
    }
}

fn own_elements(level: &mut Level) -> impl Iterator<Item = &mut Element> {
    level.rules.elements.iter_mut().filter(|element| !is_built_in(element.name)).map(Arc::make_mut)
}

/// How a game goes in its first moves; `None` if the level has a flaw.
fn result(level: &Level, seed: u64) -> Option<(Totals, Vec<u32>, Vec<Move>)> {
    let mut game = Game::new(level, seed).ok()?;
    let mut random = Random::new(seed);
    for _ in 0..8 {
        game.view().random_move(&mut random).map(|chosen| game.play(chosen));
    }
    Some((game.totals(), game.position().goals, game.legal_moves()))
}

fn assert_matters_in(levels: &[(u64, Level)], name: &str, change: &dyn Fn(&mut Level)) {
    let is_changed = |(seed, level): &&(u64, Level)| {
        let mut changed = level.clone();
        change(&mut changed);
        changed != *level && result(&changed, *seed).is_some_and(|it| Some(it) != result(level, *seed))
    };
    assert!(levels.iter().filter(is_changed).nth(1).is_some(), "`{name}` hardly matters");
}

#[test]
fn every_setting_of_an_input_or_a_board_matters_in_some_random_games() {
    let levels = Vec::from_iter(random_games::SEEDS.map(|seed| (seed, random_games::level(seed))));
    for (name, change) in GAME_SETTINGS {
        assert_matters_in(&levels, name, &change);
    }
}

#[test]
fn every_trait_switch_and_option_matters_in_some_random_levels() {
    let levels: Vec<(u64, Level)> = SEEDS.map(|seed| (seed, random_levels::level(seed))).collect();
    let assert_matters = |name: &str, change: &dyn Fn(&mut Level)| assert_matters_in(&levels, name, change);
    for (name, change) in SWITCHES {
        assert_matters(name, &change);
    }
    for (name, change) in TRAITS {
        assert_matters(name, &|level| own_elements(level).for_each(change));
    }
    for option in ["splash", "all", "carry", "only_needed", "count", "weights"] {
        assert_matters(option, &|level| {
            let clear =
                |effects: &mut Vec<Effect>| effects.iter_mut().for_each(|it| clear_option(it, option));
            own_elements(level)
                .for_each(|element| Trigger::ALL.into_iter().for_each(|it| clear(element.effects_mut(it))));
            level.rules.combinations.iter_mut().for_each(|it| clear(&mut Arc::make_mut(it).effects));
        });
    }
}

/// `Treasures` is too rare here. The playthroughs require a game in which it advances.
#[test]
fn goals_advance_in_some_random_levels() {
    for kind in ["Collect", "Clear", "Deliver", "Score", "Break", "Cover", "Fire"] {
        let advances = |(seed, level): &(u64, Level)| {
            level.goals.iter().position(|goal: &Goal| variant(goal) == kind).is_some_and(|goal| {
                result(level, *seed).unwrap().1[goal] < Game::new(level, *seed).unwrap().remaining(goal)
            })
        };
        assert!(both_kinds(0..800).filter(advances).nth(1).is_some(), "`{kind}` hardly advances");
    }
}
