//! Correct games with taps, paths, boosters, several boards, walkers and liquid.

use cluefall_core::Cell;
use cluefall_core::match3::{Board, Game, Goal, Input, Level, LogStatement, Rules};
use cluefall_sim::match3::{Audit, UncheckedReason};

use crate::clean::DETAILS;
use crate::generator;
use crate::logger::{Detail, GameLogger, audit, describe, open_level};
use crate::whole_turns::{by_turn, seeds};

pub(crate) fn level_of(input: Input) -> Level {
    open_level(input.default_rules())
}

fn put_from_library(level: &mut Level, token: &str, cell: Cell) {
    let name = token.parse().unwrap();
    level.rules.set_element((**Rules::library().element(name).unwrap()).clone());
    level.tiles[cell].thing = level.read_thing(token).unwrap();
}

/// A walker whose route runs along the seventh row, and then up.
pub(crate) fn with_walker(mut level: Level) -> Level {
    level.routes = vec![(0..6).map(|x| Cell::new(x, 6)).chain([Cell::new(5, 5)]).collect()];
    put_from_library(&mut level, "walker", Cell::new(0, 6));
    level
}

pub(crate) fn with_liquid(mut level: Level) -> Level {
    level.liquid = 3;
    for (x, y) in [(1, 1), (3, 6), (4, 4), (6, 2)] {
        put_from_library(&mut level, "bottle", Cell::new(x, y));
    }
    level
}

/// Four short boards, the last two of one size.
fn with_boards(mut level: Level) -> Level {
    level.later_boards =
        [(5, 9), (10, 4), (10, 4)].map(|(width, height)| Board::of(&Level::new(width, height))).into();
    level.edit_each_board(|board| board.goals = vec![Goal::Score(400)]);
    level.edit_board(1, |board| board.liquid = 4);
    level
}

pub(crate) fn logged(level: &Level, seed: u64, detail: Detail, uses_boosters: bool) -> Vec<LogStatement> {
    let mut logger = GameLogger::new(level, detail);
    logger.uses_boosters = uses_boosters;
    logger.play(level, seed, 16);
    logger.statements.truncate(200);
    logger.statements
}

/// Asserts that games under every input have no fault, and that the share of unchecked steps is at most `most`, in logs
/// by wave and by turn.
fn assert_pass(games: u64, most: [f64; 2], uses_boosters: bool, level: impl Fn(Input, u64) -> Level) {
    let mut failures = Vec::new();
    for input in Input::ALL {
        let mut counts = [(0, 0); 2];
        for seed in seeds(games) {
            let detail = DETAILS[seed as usize % DETAILS.len()];
            let by_wave = logged(&level(input, seed), seed, detail, uses_boosters);
            // The search for unseen matches is slow, and `whole_turns` tests it.
            let by_turn = (input != Input::Swap || seed % 5 < 2).then(|| by_turn(&by_wave));
            for (style, audit) in [by_wave].into_iter().chain(by_turn).map(|log| audit(&log)).enumerate() {
                counts[style].0 += audit.steps.len() - audit.checked();
                counts[style].1 += audit.steps.len();
                if !audit.faults.is_empty() {
                    failures.push(format!(
                        "{input:?}, seed {seed}, style {style}, {detail:?}\n{}",
                        describe(&audit)
                    ));
                }
            }
        }
        println!("{input:?}: unchecked of all steps, by wave and by turn: {counts:?}");
        for (style, (unchecked, steps)) in counts.into_iter().enumerate() {
            let most = if input == Input::Swap && style == 1 { 0.5 } else { most[style] };
            if steps < 20 || unchecked as f64 > most * steps as f64 {
                failures
                    .push(format!("{input:?}, style {style}: {unchecked} of {steps} steps are unchecked"));
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures[..failures.len().min(6)].join("\n")
    );
}

#[test]
fn games_with_boosters_pass() {
    assert_pass(10, [0.01, 0.02], true, |input, _| level_of(input));
}

#[test]
fn games_with_a_walker_pass() {
    assert_pass(5, [0.02, 0.05], true, |input, _| with_walker(level_of(input)));
}

#[test]
fn games_with_rising_liquid_pass_whether_or_not_it_is_logged() {
    assert_pass(5, [0.02, 0.05], true, |input, _| with_liquid(level_of(input)));
}

#[test]
fn games_of_several_boards_pass() {
    assert_pass(5, [0.02, 0.4], true, |input, _| with_boards(level_of(input)));
}

#[test]
fn games_with_every_mechanic_pass_under_every_input() {
    let level = |input: Input, seed| {
        let mut level = generator::level(seed);
        level.rules.input = input;
        level.rules.diagonals = seed % 3 == 0;
        level.rules.enclosed = level_of(input).rules.enclosed;
        level.liquid = if seed % 4 == 0 { level.tiles.height() / 2 } else { 0 };
        level
    };
    assert_pass(10, [0.04, 0.25], true, level);
}

fn board_sizes(audit: &Audit) -> Vec<(u8, u8)> {
    let levels = (0..audit.steps.len()).filter_map(|step| audit.level_of_step(step));
    let mut sizes: Vec<_> = levels.map(|level| (level.tiles.width(), level.tiles.height())).collect();
    sizes.dedup();
    sizes
}

#[test]
fn a_later_board_of_another_shape_needs_no_number() {
    let mut level = with_boards(level_of(Input::Collapse));
    level.later_boards.pop();
    level.edit_each_board(|board| board.goals = vec![Goal::Score(160)]);
    let mut log = logged(&level, 1, Detail::BARE, false);
    for statement in &mut log {
        if let LogStatement::Board(board) = statement {
            board.index = None;
        }
    }
    let audit = audit(&log);
    assert_eq!(board_sizes(&audit), [(8, 8), (5, 9), (10, 4)]);
    assert_eq!((audit.faults, audit.unchecked), (vec![], vec![]));
}

#[test]
fn a_turn_with_no_board_after_it_on_a_finished_board_is_unchecked() {
    let log = by_turn(&logged(&with_boards(level_of(Input::Link)), 1, Detail::BARE, false));
    let reasons: Vec<_> = audit(&log).unchecked.iter().map(|it| it.reason).collect();
    assert!(!reasons.is_empty() && reasons.iter().all(|&reason| reason == UncheckedReason::NoBoardAfter));
}

#[test]
fn a_logged_turn_replays_on_its_own_board_with_its_liquid() {
    for level in [with_boards(level_of(Input::Collapse)), with_liquid(level_of(Input::Link))] {
        let audit = audit(&logged(&level, 2, Detail::BARE, false));
        assert!(audit.steps.iter().any(|step| step.liquid > 3));
        for (index, step) in audit.steps.iter().enumerate() {
            let (level, played) = audit.turn(index).unwrap();
            let mut game = Game::new(&level, 99).unwrap();
            game.play(played.unwrap());
            assert_eq!(
                (game.position().tiles, game.position().liquid),
                (step.logged.clone(), step.later_liquid[1])
            );
        }
    }
}
