//! The figures in a batch's report.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::Cell;
use cluefall_core::match3::built_in::{CHEST, INGREDIENT, STONE};
use cluefall_core::match3::{Game, Goal, Item, Large, Level, Limit, Outcome, Rules, Thing};
use cluefall_sim::Bot;
use cluefall_sim::match3::{BatchError, PlacedObstacle, Player, Run, StarSuggestion};

use crate::{batch, level_of, medium_level};

#[test]
fn the_curve_at_a_limit_equals_a_batch_with_that_limit() {
    for (limit, others) in [(Limit::Moves(10), [0, 6, 10, 20]), (Limit::Seconds(25), [0, 17, 25, 50])] {
        for (bot, runs) in [(Bot::Random, 300), (Bot::Greedy, 200), (Bot::Lookahead, 12)] {
            let mut level = medium_level();
            level.limit = limit;
            let curve = batch(bot.clone(), runs).run(&level).unwrap().win_rate_by_limit();
            assert!(curve[others[3] as usize] > 0.0);
            for amount in others {
                level.limit = limit.with_amount(amount);
                let mut exact = batch(bot.clone(), runs);
                exact.horizon = Some(amount);
                assert_eq!(
                    exact.run(&level).unwrap().win_rate(),
                    curve[amount as usize],
                    "{bot} at {:?}",
                    level.limit
                );
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| batch(Bot::Greedy, 700).run(&medium_level())).unwrap()
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn every_figure_follows_from_the_runs_and_every_run_replays() {
    let level = medium_level();
    let batch = batch(Bot::Priority, 200);
    let report = batch.run(&level).unwrap();
    let mut moves = 0;
    let mut matches_at_a1 = 0;
    let mut blockers_left = 0;
    for (index, run) in (0..).zip(report.each_run()) {
        let (seed, chosen) = batch.replay(&level, index).unwrap();
        let mut game = Game::new(&level, seed).unwrap();
        for chosen in chosen {
            let frames = game.play_recorded(chosen).1;
            let a1 = "a1".parse().unwrap();
            matches_at_a1 += u64::from(
                frames.iter().flat_map(|frame| &frame.groups).any(|group| group.cells.contains(&a1)),
            );
        }
        assert_eq!(
            (game.outcome(), game.score(), game.totals().moves),
            (run.outcome, run.score.into(), run.moves.into())
        );
        assert!(run.held_back_by.map_or(run.is_won(), |goal| game.remaining(goal.into()) > 0));
        moves += game.totals().moves;
        blockers_left += u64::from(game.remaining(1) + game.remaining(2));
    }
    let heat = report.boards[0].heat.as_ref().unwrap();
    assert_eq!((heat.matches["a1".parse().unwrap()], report.cascades.count()), (matches_at_a1, moves));
    assert_eq!(heat.obstacles_left.iter().map(|(_, count)| count).sum::<u64>(), blockers_left.max(1));
    assert_eq!(report.boards[0].held_back_by.iter().sum::<u64>(), 200 - report.wins);

    let mut needed: Vec<u64> = report.each_run().filter_map(|run| run.needed.map(u64::from)).collect();
    needed.sort_unstable();
    assert_eq!(report.never_won(), 200 - needed.len() as u64);
    assert_eq!(report.median_needed(), Some(needed[99]));
    assert_eq!(report.best_needed(), Some(needed[..10].iter().sum::<u64>() as f64 / 10.0));
    assert_eq!(
        report.near_misses(),
        Some(needed.iter().filter(|moves| (11..=13).contains(*moves)).count() as u64)
    );
}

#[test]
fn with_the_suggested_stars_quicker_wins_earn_more() {
    for limit in [Limit::Moves(14), Limit::Seconds(40)] {
        let mut level = medium_level();
        level.limit = limit;
        let suggestion = batch(Bot::Greedy, 600).run(&level).unwrap().suggested_stars().unwrap();
        assert!(suggestion.needs_new_bonus);
        level.move_bonus = suggestion.move_bonus;
        let kept = batch(Bot::Greedy, 600).run(&level).unwrap().suggested_stars().unwrap();
        assert_eq!(kept, StarSuggestion { needs_new_bonus: false, ..suggestion });

        let mut other_seeds = batch(Bot::Greedy, 900);
        other_seeds.seed = 1;
        let report = other_seeds.run(&level).unwrap();
        let mut wins: Vec<_> = report.each_run().filter(|run| run.is_won()).collect();
        wins.sort_by_key(|run| run.needed);
        let share = |runs: &[&Run], score| {
            runs.iter().filter(|run| run.score >= score).count() as f64 / runs.len() as f64
        };
        for (score, expected) in suggestion.stars.into_iter().zip([0.95..1.0, 0.45..0.65, 0.1..0.25]) {
            assert!(expected.contains(&share(&wins, score)), "{score}: {}", share(&wins, score));
            let thirds: Vec<_> = wins.chunks(wins.len().div_ceil(3)).map(|runs| share(runs, score)).collect();
            assert!(thirds.is_sorted_by(|quick, slow| quick >= slow) && thirds[0] > thirds[2], "{thirds:?}");
        }
    }
}

#[test]
fn runs_that_never_win_are_in_no_average() {
    let mut level = medium_level();
    level.goals.push(Goal::Deliver(INGREDIENT, 1));
    let report = batch(Bot::Random, 40).run(&level).unwrap();
    assert_eq!(
        (report.never_won(), report.needed.mean(), report.median_needed(), report.best_needed()),
        (40, None, None, None)
    );
    assert_eq!((report.attempts_per_win(), report.suggested_stars()), (None, None));
}

#[test]
fn a_game_that_is_stuck_only_once_the_limit_is_used_is_lost() {
    let mut level = Level::from_rows(&["r r g", "b y r"]).unwrap();
    level.rules = Rules::built_in("plain").unwrap();
    level.spawners = Some([].into());
    for (limit, outcome) in [(1, Outcome::Lost), (2, Outcome::Stuck)] {
        level.limit = Limit::Moves(limit);
        let report = batch(Bot::Random, 3).run(&level).unwrap();
        assert_eq!(
            (report.each_run().next().unwrap().outcome, report.stuck),
            (outcome, 3 * u64::from(limit - 1))
        );
    }
}

#[test]
fn a_cancelled_batch_returns_what_it_last_reported() {
    let cancel = AtomicBool::new(false);
    let mut last = None;
    let report = batch(Bot::Random, u64::MAX / 2).run_with(&medium_level(), &cancel, |report| {
        last = Some(report.clone());
        cancel.store(report.runs >= 100, Ordering::Relaxed);
    });
    assert_eq!(report.ok(), last);
}

#[test]
fn what_if_finds_the_obstacle_that_matters() {
    let mut level = Level::from_rows(&[
        ". . . . . . .",
        ". . . . . . .",
        ". . . . . . .",
        ". . . . . . .",
        ". . . . . . .",
        "s3 . . . . . .",
    ])
    .unwrap();
    level.goals = vec![Goal::Clear(STONE), Goal::Score(2000)];
    level.tiles["d1".parse().unwrap()].set_jelly(1);
    let effects = batch(Bot::Greedy, 300).what_if(&level, &AtomicBool::new(false), |_| {}).unwrap();
    let found: Vec<_> =
        effects.iter().map(|effect| (effect.without.to_string(), effect.change.is_significant())).collect();
    assert_eq!(found, [("jelly at d1".into(), false), ("stone at a6".into(), true)]);
    assert!(effects[1].change.difference > 0.3);

    let before = batch(Bot::Greedy, 300).run(&level).unwrap();
    level.tiles["a6".parse().unwrap()].thing = Thing::Random;
    let alone = batch(Bot::Greedy, 300).run(&level).unwrap().change_since(&before);
    assert_eq!(alone.difference, effects[1].change.difference);
    assert!(effects[1].change.interval.0 < alone.interval.0, "an interval in a list is wider");
}

#[test]
fn a_flawed_level_is_refused_even_with_no_one_to_play_it() {
    let mut level = medium_level();
    level.large.push(Large::new("p16".parse().unwrap(), Item::new(CHEST)));
    let effects =
        batch(Bot::Random, 1).what_if_by::<Player>(&mut [], &level, &AtomicBool::new(false), |_| {});
    assert!(matches!(effects, Err(BatchError::Flaw(flaw)) if flaw.field == "chests"));
}

/// A level whose effects give moves, take them, and lose it.
fn eventful_level() -> Level {
    let rules = r#"elements: {"thief": (extends: "piece", role: Piece, on_removed: [AddMoves(amount: -2)])}"#;
    let fields = r#"limit: Moves(8), goals: [Collect(Red, 15)],
        board: [". . . . . .", ". hourglass . . thief .", ". . fuse:t7 . . .", ". thief . . hourglass .", ". . . . . ."],
        drops: [(at: ["b1", "e1"], thing: "hourglass", chance: 0.08), (at: ["c1", "d1"], thing: "thief", chance: 0.08)]"#;
    level_of(rules, fields)
}

#[test]
fn the_curve_is_exact_when_effects_give_moves_take_them_or_lose_the_level() {
    let mut opens_with_moves = eventful_level();
    for x in 0..3 {
        opens_with_moves.tiles[Cell::new(x, 4)].thing = "hourglass:r".parse().unwrap();
    }
    let cases = [
        (eventful_level(), Limit::Moves(8)),
        (eventful_level(), Limit::Seconds(15)),
        (opens_with_moves, Limit::Moves(4)),
    ];
    for (mut level, limit) in cases {
        for bot in [Bot::Random, Bot::Greedy] {
            level.limit = limit;
            let report = batch(bot.clone(), 80).run(&level).unwrap();
            assert!(report.needed.count() > 0);
            for (amount, rate) in (0..).zip(report.win_rate_by_limit()).step_by(limit.amount() as usize / 4) {
                level.limit = limit.with_amount(amount);
                let mut exact = batch(bot.clone(), 80);
                exact.horizon = Some(amount);
                let exact = exact.run(&level).unwrap();
                let expected = report.each_run().map(|run| run.needed.is_some_and(|needed| needed <= amount));
                assert!(exact.each_run().map(Run::is_won).eq(expected), "{bot} at {:?}", level.limit);
                assert_eq!(exact.win_rate(), rate);
            }
        }
    }
}

#[test]
fn losses_to_an_element_scores_and_specials_are_those_of_games_within_the_limit() {
    let mut level = eventful_level();
    level.move_bonus = 5000;
    let batch = batch(Bot::Priority, 300);
    let report = batch.run(&level).unwrap();
    let mut lost_to_fuse = 0;
    let mut lines = 0;
    let mut winning_scores = Vec::new();
    for (index, run) in (0..).zip(report.each_run()) {
        let (seed, moves) = batch.replay(&level, index).unwrap();
        let mut game = Game::new(&level, seed).unwrap();
        assert!(moves.into_iter().all(|chosen| game.play(chosen)));
        assert_eq!((game.outcome(), game.score()), (run.outcome, run.score.into()));
        lost_to_fuse += u64::from(game.lost_to().is_some());
        lines += game
            .made()
            .iter()
            .filter(|(name, _)| name.as_str().ends_with("_line"))
            .map(|it| it.1)
            .sum::<u32>();
        winning_scores.extend(run.is_won().then_some(run.score));
    }
    assert_eq!(report.lost_to, [("fuse".parse().unwrap(), lost_to_fuse)].into());
    let line = "line".parse().unwrap();
    assert_eq!(report.made_per_run(line), f64::from(lines) / 300.0);
    assert_eq!(report.all_made_per_run()[0], (line, report.made_per_run(line)));

    winning_scores.sort_unstable();
    let median = f64::from(winning_scores[(winning_scores.len() - 1) / 2]);
    let suggestion = report.suggested_stars().unwrap();
    assert!(!suggestion.needs_new_bonus && (0.98..=1.0).contains(&(f64::from(suggestion.stars[1]) / median)));
}

#[test]
fn what_if_takes_away_each_thing_conveyor_region_and_drop() {
    let level = level_of(
        "",
        r#"limit: Moves(12), goals: [Collect(Red, 12)],
        board: [". . . . . .", ". . . . . .", ". . . . . r*", ". . . . . .", ". . . . . .", "fuse:bt2 . . . rack rack"],
        under: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", "ink . . . . ."],
        large: {"e6:f6": "rack"}, conveyors: ["b3:d3"], regions: [(cells: ["b5:c5"], colors: {Red: 1, Blue: 1})],
        drops: [(at: ["c1"], thing: "gourd", chance: 0.02)]"#,
    );
    let effects = batch(Bot::Random, 200).what_if(&level, &AtomicBool::new(false), |_| {}).unwrap();
    let found: Vec<_> = effects.iter().map(|effect| effect.without.to_string()).collect();
    assert_eq!(
        found,
        ["fuse at a6", "ink at a6", "rack at e6:f6", "conveyor at b3", "region at b5", "gourd drop at c1"]
    );
    assert!(effects.iter().map(|effect| effect.without.clone()).eq(PlacedObstacle::all_in(&level)));

    let before = batch(Bot::Random, 200).run(&level).unwrap();
    let edits: [fn(&mut Level); 6] = [
        |level| level.tiles["a6".parse().unwrap()].thing = "b".parse().unwrap(),
        |level| level.tiles["a6".parse().unwrap()].under = None,
        |level| level.large.remove(0).area.cells().for_each(|cell| level.tiles[cell].thing = Thing::Random),
        |level| level.conveyors.clear(),
        |level| level.regions.clear(),
        |level| level.drops.clear(),
    ];
    for (effect, edit) in effects.iter().zip(edits) {
        let mut edited = level.clone();
        edit(&mut edited);
        let change = batch(Bot::Random, 200).run(&edited).unwrap().change_since(&before);
        assert_eq!(effect.change.difference, change.difference, "{}", effect.without);
    }
    assert!(effects[0].change.difference > 0.3);
}

#[test]
fn the_heat_map_shows_a_studios_obstacles_and_the_pieces_that_a_goal_needs() {
    let level = level_of(
        "",
        r#"limit: Moves(0), goals: [Clear("moth")],
        board: [". . . .", "hive moth key acorn", ". . . ."], over: [". . . .", ". . . .", "snow . . ."]"#,
    );
    let heat = batch(Bot::Random, 2).run(&level).unwrap().boards.remove(0).heat.unwrap().obstacles_left;
    assert_eq!(Vec::from_iter(heat.rows()), [[0, 0, 0, 0], [2, 2, 0, 2], [2, 0, 0, 0]]);
}
