//! Batches, searches and fits on a level of several boards.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::built_in::{CRATE, STONE};
use cluefall_core::match3::{Board, Color, Game, Goal, Level, Limit, Outcome, Thing};
use cluefall_sim::match3::{CalibrationFit, LevelSample};
use cluefall_sim::{Bot, Breakpoint, SeedSearch};

use crate::{batch, level_of, under};

/// Three boards of different sizes, with one, three and two goals.
fn series(rules: &str) -> Level {
    let mut level = Level::new(5, 6);
    level.goals = vec![Goal::Collect(Color::Red, 8)];
    level.limit = Limit::Moves(14);
    let mut wide = Level::new(9, 8);
    wide.tiles["h7".parse().unwrap()].thing = "x1".parse().unwrap();
    wide.goals = vec![Goal::Score(900), Goal::Collect(Color::Blue, 10), Goal::Clear(CRATE)];
    let mut tall = Level::new(6, 10);
    tall.tiles["c9".parse().unwrap()].thing = "x2".parse().unwrap();
    tall.goals = vec![Goal::Clear(CRATE), Goal::Collect(Color::Green, 6)];
    level.later_boards = vec![Board::of(&wide), Board::of(&tall)];
    under(rules, level)
}

#[test]
fn each_boards_figures_follow_from_the_replayed_runs() {
    for rules in ["classic", "collapse", "link"] {
        let mut level = series(rules);
        level.limit = Limit::Moves(if rules == "classic" { 11 } else { 18 });
        let batch = batch(Bot::Greedy, 150);
        let report = batch.run(&level).unwrap();
        let mut expected = report.boards.clone();
        for board in &mut expected {
            board.losses = 0;
            board.moves = 0;
            board.held_back_by.fill(0);
            let heat = board.heat.as_mut().unwrap();
            heat.matches = heat.matches.map(|_| 0);
            heat.obstacles_left = heat.matches.clone();
        }
        for (index, run) in (0..).zip(report.each_run()) {
            let (seed, moves) = batch.replay(&level, index).unwrap();
            let mut game = Game::new(&level, seed).unwrap();
            let mut at_start = game.position().goals;
            for chosen in moves {
                let board = game.board_index();
                assert!(game.play(chosen));
                expected[board].moves += 1;
                game.matched_in_turn()
                    .for_each(|cell| expected[board].heat.as_mut().unwrap().matches[cell] += 1);
                if game.board_index() != board {
                    at_start = game.position().goals;
                }
            }
            assert_eq!((game.outcome(), game.board_index()), (run.outcome, run.board.into()));
            let Some(goal) = run.held_back_by.map(usize::from) else { continue };
            assert_eq!(run.held_back_goal(&level), Some(game.board().goals[goal]));
            assert_eq!(u32::from(run.percent_left), (100 * game.remaining(goal)).div_ceil(at_start[goal]));
            let board = &mut expected[game.board_index()];
            board.losses += 1;
            board.held_back_by[goal] += 1;
            for (cell, tile) in game.position().tiles.iter() {
                board.heat.as_mut().unwrap().obstacles_left[cell] +=
                    u64::from(tile.thing.element() == Some(CRATE));
            }
        }
        assert_eq!(report.boards, expected, "{rules}");
        assert_eq!(report.boards.iter().map(|board| board.losses).sum::<u64>(), 150 - report.wins);
        assert!(report.wins > 0 && report.boards[1].losses > 0 && report.boards[2].losses > 0, "{rules}");
        let sizes =
            report.boards.iter().map(|it| (it.heat.as_ref().unwrap().matches.width(), it.held_back_by.len()));
        assert!(sizes.eq([(5, 1), (9, 3), (6, 2)]));
    }
}

#[test]
fn the_share_left_counts_the_boards_that_were_not_reached() {
    let mut level = series("classic");
    level.limit = Limit::Moves(0);
    let report = batch(Bot::Random, 1).run(&level).unwrap();
    let mut run = *report.each_run().next().unwrap();
    assert_eq!(run.share_left(3), 1.0);
    run.board = 1;
    run.percent_left = 50;
    assert_eq!(run.share_left(3), 0.5);
}

#[test]
fn the_curve_and_the_stars_are_those_of_the_whole_level() {
    let mut level = series("classic");
    level.move_bonus = 5000;
    let report = batch(Bot::Greedy, 200).run(&level).unwrap();
    let mut scores: Vec<_> = report.each_run().filter(|run| run.is_won()).map(|run| run.score).collect();
    scores.sort_unstable();
    let two_stars = f64::from(report.suggested_stars().unwrap().stars[1]);
    assert!((0.98..=1.0).contains(&(two_stars / f64::from(scores[(scores.len() - 1) / 2]))));
    for limit in [9, 20] {
        level.limit = Limit::Moves(limit);
        let exact = batch(Bot::Greedy, 200).run(&level).unwrap();
        assert_eq!(exact.win_rate(), report.win_rate_by_limit()[limit as usize]);
    }
}

#[test]
fn what_if_takes_an_obstacle_from_its_own_board() {
    let mut level = series("classic");
    let effects = batch(Bot::Priority, 200).what_if(&level, &AtomicBool::new(false), |_| {}).unwrap();
    let found = effects.iter().map(|effect| (effect.without.board, effect.without.to_string()));
    assert!(found.eq([(1, "crate at h7 on board 2".into()), (2, "crate at c9 on board 3".into())]));
    let before = batch(Bot::Priority, 200).run(&level).unwrap();
    level.later_boards[1].tiles["c9".parse().unwrap()].thing = Thing::Random;
    let change = batch(Bot::Priority, 200).run(&level).unwrap().change_since(&before);
    assert!(change.difference == effects[1].change.difference && change.is_significant());
}

#[test]
fn an_element_that_only_a_later_board_has_is_counted_and_found() {
    let seeds = r#"limit: Moves(9), goals: [Score(99999)], board: [". . . .", ". . seed .", "seed seed . s1", ". . . ."]"#;
    let later = level_of("", seeds);
    let mut level = level_of("", r#"limit: Moves(9), goals: [Score(1)], board: [". . .", ". . .", ". . ."]"#);
    level.later_boards.push(Board::of(&later));
    let merged = level.element("seed".parse().unwrap()).unwrap().merges_into.unwrap();
    let report = batch(Bot::Random, 50).run(&level).unwrap();
    assert!(report.made_per_run(merged) > 0.0);
    assert!(report.boards[1].heat.as_ref().unwrap().obstacles_left["d3".parse().unwrap()] > 0);

    for breakpoint in [Breakpoint::Made(Some(merged)), Breakpoint::Hit(Some(STONE))] {
        let search = SeedSearch::new(vec![breakpoint], Bot::Random, 0..=999);
        let hit = search.run(&level, &AtomicBool::new(false), |_| {}).unwrap().unwrap();
        let (mut game, mut frames) = Game::new_recorded(&level, hit.seed).unwrap();
        frames.extend(hit.moves.into_iter().flat_map(|chosen| game.play_recorded(chosen).1));
        assert!(frames[hit.frame].position.board == 1 && game.outcome() != Outcome::Won);
    }
}

#[test]
fn a_tool_is_kept_for_the_last_board() {
    let mut level = Level::from_rows(&[". . . . .", ". . . . .", ". . x1 . .", ". . . . ."]).unwrap();
    level.goals = vec![Goal::Clear(CRATE)];
    let mut last = Level::from_rows(&[". . . . # #", ". . . . # #", ". . . . # #", ". . . . # x1"]).unwrap();
    last.goals = level.goals.clone();
    level.later_boards.push(Board::of(&last));
    level.rules.boosters = level.rules.boosters[..1].into();
    let hammer =
        batch(Bot::Greedy, 50).booster_worth(&level, &AtomicBool::new(false), |_| {}).unwrap().remove(0);
    assert!(hammer.wins_with >= 48 && hammer.wins_without < 40, "{hammer:?}");
}

#[test]
fn calibration_finds_the_skill_of_players_under_every_input() {
    let measure = |rules| {
        let mut players = batch(Bot::Greedy, 300);
        players.skill = 0.5;
        players.seed = 9;
        players.horizon = Some(14);
        let wins = players.run(&series(rules)).unwrap().wins;
        LevelSample::measure(&batch(Bot::Greedy, 80), &series(rules), (wins, 300), &AtomicBool::new(false))
            .unwrap()
    };
    let fit = CalibrationFit::new(&Bot::Greedy, &["classic", "collapse", "link"].map(measure)).unwrap();
    assert!(
        (fit.calibration.skill - 0.5).abs() < 0.12 && fit.calibration.error < fit.uncalibrated_error,
        "{fit:?}"
    );
}
