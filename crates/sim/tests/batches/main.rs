//! Bots, batches and their statistics.

mod accuracy;
mod boards;
mod boosters;
mod bots;
mod breakpoints;
mod calibration;
mod elements;
mod engine_version;
#[path = "../../../core/tests/engine/generator.rs"]
mod generator;
mod inputs;
mod populations;
mod random_levels;
#[path = "../../../core/tests/engine/random_levels.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod random_rule_levels;
#[path = "../../../core/tests/engine/random_rules.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod random_rules;
mod ranking;
mod reports;
mod samples;
mod statistics;
mod training;

use cluefall_core::match3::built_in::{CRATE, EGG};
use cluefall_core::match3::{Color, Goal, Input, Level, Limit, Rules};
use cluefall_files::match3::{read_level, read_rules};
use cluefall_sim::{Batch, Bot};

/// A level that every bot sometimes wins and sometimes loses.
fn medium_level() -> Level {
    let mut level = Level::from_rows(&[
        ". . . . . . .",
        ". . . . . . .",
        ". . . . . . .",
        ". . . x2 . . .",
        ". . e1 . e1 . .",
        ". . . . . . .",
        ". . . . . . .",
    ])
    .unwrap();
    level.goals = vec![Goal::Collect(Color::Red, 20), Goal::Clear(CRATE), Goal::Clear(EGG)];
    level.limit = Limit::Moves(10);
    level
}

/// An open square board, on which to collect red pieces.
fn collecting(side: u8, reds: u32, moves: u32) -> Level {
    let mut level = Level::new(side, side);
    level.goals.push(Goal::Collect(Color::Red, reds));
    level.limit = Limit::Moves(moves);
    level
}

/// [`medium_level`] under a built-in rule set. Under `collapse` and `link` a move does less, so there are more.
fn medium_under(rules: &str) -> Level {
    let mut level = under(rules, medium_level());
    if level.rules.input != Input::Swap {
        level.limit = Limit::Moves(16);
    }
    level
}

/// The level with a built-in rule set in place of its own.
fn under(rules: &str, mut level: Level) -> Level {
    level.rules = Rules::built_in(rules).unwrap();
    level
}

/// A level from its file's fields, with five colours. Its rules have these fields, and the whole library.
fn level_of(rules: &str, fields: &str) -> Level {
    let mut rules = read_rules(format!("Rules(format: 2, {rules})").as_bytes()).unwrap();
    rules.add_from_library(&Vec::from_iter(Rules::library().elements.iter().map(|element| element.name)));
    let colors = "{Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1}";
    let text = format!(r#"Match3(format: 2, rules: "own.ron", colors: {colors}, {fields})"#);
    read_level(text.as_bytes(), |_| Ok(rules.clone())).unwrap()
}

fn batch(bot: Bot, runs: u64) -> Batch {
    let mut batch = Batch::new(bot);
    batch.runs = runs;
    batch.detailed = true;
    batch
}
