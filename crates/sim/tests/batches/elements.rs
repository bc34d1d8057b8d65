//! The bots value an element by what it does. These elements are in no sample.

use cluefall_core::Random;
use cluefall_core::match3::{Game, Level, Move, Preview};
use cluefall_sim::Bot;
use cluefall_sim::match3::Player;

use crate::{batch, level_of, random_rule_levels};

const ELEMENTS: &str = r#"slide: false, elements: {
    "tick": (extends: "piece", role: Piece, on_timer: [Lose()], every: 12),
    "diver": (extends: "piece", role: Piece, on_timer: [Move(area: Step(Down)), Lose(at: Exit)], every: 2),
    "mine": (max_layers: 3, on_removed: [Lose()]),
    "tax": (extends: "piece", role: Piece, on_removed: [AddMoves(amount: -3)]),
    "clock": (extends: "piece", role: Piece, on_removed: [AddMoves(amount: 2)]),
    "leech": (layers: 2, on_timer: [AddMoves(amount: -2)], every: 2),
    "wax": (layers: 3, on_timer: [Heal(layers: 1)], reset_by: OwnHit),
    "coin": (falls: true, swaps: true),
    "mint": (layers: 4, on_removed: [Credit(target: "coin", count: 3), Put(things: ["mint"], area: Here)]),
    "purse": (layers: 2, on_removed: [Put(things: ["coin"], area: Square(1), count: 2)]),
    "safe": (layers: 2, on_removed: [Put(things: ["purse"], area: Here)]),
    "cage": (layers: 3, on_removed: [Put(things: ["i"], area: Here)]),
    "pinata": (layers: 3, on_removed: [Put(things: ["@"], area: Here)]),
    "pebble": (counts_as: ["rubble"]),
    "boulder": (counts_as: ["rubble"], on_removed: [Put(things: ["pebble"], area: Neighbors)]),
    "totem": (layers: 3, on_removed: [Put(things: ["totem"], area: Here)]),
    "mould": (on_timer: [Put(things: ["mould"], area: Neighbors, onto: Plain, count: 1)], reset_by: HitOn("mould")),
    "hen": (max_layers: 3, on_timer: [Put(things: ["coin"], area: Square(2), onto: Plain, count: 1)]),
}"#;

/// A level with two moves: `c2-d2` matches reds, and `h2-i2` blues. `left` is over the reds, and `right` the blues.
fn choice(goals: &str, left: &str, right: &str) -> Level {
    let board = format!(r#"["{left} _ _ _ # {right} _ _ _", "r r g r # b b y b"]"#);
    level_of(ELEMENTS, &format!("limit: Moves(9), goals: [{goals}], board: {board}, spawners: []"))
}

#[track_caller]
fn assert_greedy_plays(level: &Level, expected: &str) {
    let expected: Move = expected.parse().unwrap();
    let game = Game::new(level, 0).unwrap();
    for seed in 0..12 {
        let chosen = Player::from(Bot::Greedy).choose(game.view(), &mut Random::new(seed)).unwrap();
        assert!(
            chosen == expected || chosen == expected.reversed(),
            "{chosen} on {:?}",
            level.tiles.map(|it| it.thing)
        );
    }
}

#[test]
fn greedy_hits_the_more_useful_of_two_things() {
    for (goals, better, worse) in [
        (r#"Break("coin", 9)"#, "mint", "x4"),
        (r#"Break("coin", 4)"#, "purse", "x2"),
        (r#"Break("coin", 4)"#, "safe", "x2"),
        (r#"Break("coin", 4)"#, "x1", "hen"),
        (r#"Break("totem", 2)"#, "totem:1", "x3"),
        (r#"Break("mould", 6)"#, "_", "mould"),
        (r#"Clear("rubble")"#, "boulder", "x1"),
        (r#"Clear("wax")"#, "wax:2", "wax:3"),
        ("Deliver(2)", "cage", "x3"),
        ("Fire(Rainbow, 2)", "pinata", "x3"),
        ("Score(9000)", "pinata", "x3"),
        ("Score(9000)", "leech:1", "x1"),
        ("Score(9000)", "_", "mine"),
        ("Score(9000)", "_", "mine:3"),
        (r#"Break("coin", 4)"#, "_", "hen:3"),
    ] {
        assert_greedy_plays(&choice(goals, better, worse), "c2-d2");
        assert_greedy_plays(&choice(goals, worse, better), "h2-i2");
    }
}

#[test]
fn greedy_matches_the_more_urgent_of_two_pieces() {
    for (better, worse) in [("tick:rt2", "tick:bt5"), ("tick:rt3", "b"), ("clock:r", "b"), ("r", "tax:b")] {
        let mut level = choice("Collect(Blue, 30)", "_", "_");
        level.tiles["a2".parse().unwrap()].thing = better.parse().unwrap();
        level.tiles["f2".parse().unwrap()].thing = worse.parse().unwrap();
        assert_greedy_plays(&level, "c2-d2");
    }
}

#[test]
fn greedy_wins_far_more_than_random_with_each_kind_of_element() {
    let mut failures = Vec::new();
    for (goals, moves, top, middle, bottom) in [
        ("Collect(Red, 30)", 20, ".", "tick:t6", "."),
        ("Collect(Red, 30)", 20, "diver", ".", "."),
        ("Collect(Red, 20)", 20, ".", ".", "mine"),
        ("Collect(Red, 35)", 20, ".", "leech", "."),
        (r#"Break("coin", 12)"#, 20, ".", "mint", "."),
        (r#"Break("coin", 3)"#, 12, ".", "safe", "."),
        (r#"Break("coin", 16)"#, 20, ".", "hen:3", "."),
        (r#"Break("totem", 4)"#, 15, ".", "totem", "."),
        (r#"Break("mould", 10)"#, 11, ".", ".", "mould"),
        (r#"Clear("rubble")"#, 10, ".", "boulder", "."),
        (r#"Clear("wax")"#, 15, ".", "wax", "."),
        ("Deliver(2)", 20, ".", "cage", "."),
    ] {
        let board =
            [top, ".", ".", middle, ".", ".", bottom].map(|token| format!(". . {token} . {token} . ."));
        let level = level_of(ELEMENTS, &format!("limit: Moves({moves}), goals: [{goals}], board: {board:?}"));
        let rates = [Bot::Random, Bot::Priority, Bot::Greedy]
            .map(|bot| batch(bot, 100).run(&level).unwrap().win_rate());
        println!("{goals} {top} {middle} {bottom}: {rates:?}");
        failures.extend(
            (rates[2] < rates[0] + 0.25 || rates[2] < rates[1] - 0.1).then_some((goals, board, rates)),
        );
    }
    assert_eq!(failures, []);
}

#[test]
fn under_random_rules_every_feature_is_a_number_and_every_bot_has_a_legal_move() {
    let mut preview = Preview::default();
    let mut moves = 0;
    for seed in 0..300 {
        let mut game = Game::new(&random_rule_levels::level(seed), seed).unwrap();
        let mut random = Random::new(seed);
        for bot in [Bot::Greedy, Bot::Priority, Bot::Expert, Bot::Greedy] {
            let Some(chosen) = Player::from(bot).choose(game.view(), &mut random) else { break };
            let after = preview.after_cascade(game.view(), &chosen).unwrap();
            let mut amounts = after.efforts.iter().chain([&after.danger]);
            assert!(amounts.all(|amount| (0.0..f32::INFINITY).contains(amount)), "seed {seed}: {after:?}");
            assert!((after.prizes + after.moves_gained).is_finite(), "seed {seed}: {after:?}");
            assert!(game.play(chosen));
            moves += 1;
        }
    }
    assert!(moves > 400, "{moves}");
}
