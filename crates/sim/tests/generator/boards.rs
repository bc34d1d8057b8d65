//! Generating and tuning one board of a level that has several.

use std::sync::atomic::AtomicBool;

use cluefall_core::Cell;
use cluefall_core::match3::{Board, Color, Goal, Level, Limit};
use cluefall_sim::match3::generate::{Evolution, GeneratorSettings, MeasuredLevel, tune};
use cluefall_sim::{Batch, Bot};

use crate::elements::HALF;
use crate::{results, settings, template};

/// The crate template between two smaller boards.
fn three_boards() -> Level {
    let mut level = Level::new(5, 5);
    level.limit = Limit::Moves(16);
    level.goals = vec![Goal::Collect(Color::Red, 3)];
    level.later_boards = vec![Board::of(&template()), Board::of(&level)];
    level
}

/// Asserts that only the middle board has changed, and that the figure is the whole level's.
fn assert_is_whole(result: &MeasuredLevel) {
    let before = three_boards();
    let mut restored = result.level.clone();
    assert_ne!(
        std::mem::replace(&mut restored.later_boards[0], before.later_boards[0].clone()),
        before.later_boards[0]
    );
    assert_eq!(restored, before);
    let mut batch = Batch::new(Bot::Greedy);
    batch.runs = result.runs;
    batch.seed = result.confirming_seed.unwrap();
    batch.horizon = Some(16);
    assert_eq!(batch.run(&result.level).unwrap().win_rate(), result.estimate.rate);
    assert!(result.is_on_target, "{}", result.estimate.rate);
}

#[test]
fn a_search_changes_one_board_and_measures_them_all() {
    let settings = GeneratorSettings { board: 1, count: 2, ..settings(&template(), HALF) };
    let [one, other] = &results(&three_boards(), settings)[..] else { panic!() };
    [one, other].into_iter().for_each(assert_is_whole);
}

#[test]
fn so_does_tuning() {
    let mut settings = GeneratorSettings::for_tuning(&template(), HALF);
    settings.board = 1;
    settings.confirming_runs = 600;
    assert_is_whole(&tune(&three_boards(), &settings, &AtomicBool::new(false), |_| {}).unwrap());
}

#[test]
fn the_board_must_exist_and_the_others_must_be_sound() {
    let mut level = three_boards();
    let refusal = |level: &Level, board| {
        let kept_cells = [Cell::new(6, 5)].into();
        let settings = GeneratorSettings { board, kept_cells, ..settings(&template(), HALF) };
        Evolution::new(level, settings).err().map(|error| error.to_string())
    };
    assert_eq!(refusal(&level, 3).unwrap(), "the board is 4, and must be from 1 to 3");
    assert_eq!(refusal(&level, 0).unwrap(), "g6 is to be left alone, but is off the board");
    level.later_boards[0].goals.clear();
    assert_eq!(refusal(&level, 1), None);
    level.later_boards[1].goals.clear();
    let expected =
        "another board must be corrected first: board 3: it has no goal, so the level is never won";
    assert_eq!(refusal(&level, 1).unwrap(), expected);
}
