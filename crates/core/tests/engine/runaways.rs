//! Effects that feed each other for ever must end the game, and soon. The work is counted, and not timed.

use cluefall_core::Random;
use cluefall_core::match3::{Frame, Game, Level, Limit, Move, Outcome, Rules};

use crate::lockstep::Lockstep;
use crate::mechanics::{cell, change_rules, level_with};

/// An effect, as often as one trigger may have it.
fn most(effect: &str) -> String {
    vec![effect; Rules::MAX_LIST].join(", ")
}

/// A board of 16 x 16 that is full of one thing.
fn full_of(token: &str, elements: &str) -> Level {
    level_with(elements, &vec![vec![token; 16].join(" "); 16].join("/"))
}

/// Plays the start and then a tap at `a1`, and asserts that the game runs away in these waves, with little work.
fn assert_runs_away(level: &Level, waves: u64) {
    let tap = Move::Tap(cell("a1"));
    let (mut game, mut frames) = Game::new_recorded(level, 0).unwrap();
    frames.extend(game.play_recorded(tap.clone()).1);
    let mut unrecorded = Game::new(level, 0).unwrap();
    unrecorded.play(tap);
    assert_eq!(game.position(), unrecorded.position());
    assert_eq!((game.outcome(), game.totals().waves), (Outcome::Runaway, waves));
    let events: usize = frames.iter().map(|frame| frame.events.len()).sum();
    // The blasts of a wave are in two of its frames.
    let blasts = frames.iter().map(|frame: &Frame| frame.blasts.len()).sum::<usize>() / 2;
    assert!(events + blasts < 125_000, "{events} events and {blasts} blasts");
}

#[test]
fn a_thing_that_returns_in_every_wave_runs_away_after_1000() {
    let phoenix = r#""phoenix": (hurt_by: [NextWave], on_removed: [Put(things: ["phoenix"], area: Here)])"#;
    let game = Lockstep::new(&level_with(phoenix, "phoenix"), 0).game;
    assert_eq!((game.outcome(), game.totals().waves), (Outcome::Runaway, 1000));
}

#[test]
fn both_engines_stop_at_the_same_effect() {
    let effects = most("Recolor(area: Row, to: Next)");
    let prism = format!(r#""prism": (layers: 255, hurt_by: [NextWave], on_hit: [{effects}])"#);
    let game = Lockstep::new(&level_with(&prism, "prism r g r g prism r g r prism"), 0).game;
    // Each wave has 3 x 32 effects, on 7 cells each.
    assert_eq!((game.outcome(), game.totals().waves), (Outcome::Runaway, 100_000 / (3 * 32 * 8) + 1));
}

#[test]
fn things_that_hit_each_other_fire_once_in_a_wave() {
    let effects = most(r#"Damage(target: "echo", area: Board)"#);
    let mut level =
        full_of("echo", &format!(r#""echo": (layers: 255, on_hit: [{effects}], on_removed: [{effects}])"#));
    level.tiles[cell("a1")].thing = "-".parse().unwrap();
    let mut game = Game::new(&level, 0).unwrap();
    assert!(game.play("a1".parse().unwrap()));
    assert_eq!((game.outcome(), game.totals().waves, game.totals().layers), (Outcome::Stuck, 1, 255 * 255));
}

#[test]
fn a_full_board_of_hits_runs_away_in_a_few_waves() {
    for effect in ["Blast(area: Board)", "Blast(area: Board, count: 255, splash: true)", "Fly(count: 255)"] {
        let drum =
            format!(r#""drum": (layers: 255, hurt_by: [NextWave, Blast], on_hit: [{}])"#, most(effect));
        assert_runs_away(&full_of("drum", &drum), 100_000 / (256 * 32) + 1);
    }
}

#[test]
fn a_full_board_of_later_effects_runs_away_in_one_wave() {
    let effects = most(r#"Put(things: ["weed"], area: Board, onto: Element("weed"))"#);
    let weed = format!(r#""weed": (layers: 2, hurt_by: [NextWave], on_hit: [{effects}])"#);
    assert_runs_away(&full_of("weed", &weed), 1);
}

#[test]
fn a_full_board_of_timers_runs_away_with_no_wave_of_its_own() {
    let effects = most(r#"Put(things: ["clock"], area: Board, onto: Element("clock"))"#);
    let mut level = full_of("clock", &format!(r#""clock": (hurt_by: [], on_timer: [{effects}])"#));
    level.tiles[cell("a1")].thing = "-".parse().unwrap();
    assert_runs_away(&level, 1);
}

#[test]
fn a_move_given_for_each_move_runs_away_after_1000() {
    let mut level = Level::new(8, 8);
    change_rules(&mut level, r#"elements: { "well": (hurt_by: [], on_timer: [AddMoves(amount: 1)]) }"#);
    level.tiles[cell("a8")].thing = "well".parse().unwrap();
    level.limit = Limit::Moves(1);
    let mut game = Game::new(&level, 0).unwrap();
    let mut random = Random::new(0);
    while let Some(chosen) = game.view().random_move(&mut random) {
        game.play(chosen);
    }
    assert_eq!((game.outcome(), game.totals().moves), (Outcome::Runaway, 1001));
}
