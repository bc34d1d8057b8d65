//! Breakpoints on the elements of the library.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Game, Level, Name};
use cluefall_sim::{Bot, Breakpoint, SeedSearch};

use crate::level_of;

fn named(name: &str) -> Option<Name> {
    Some(name.parse().unwrap())
}

/// A level with no spawners, in which `c2-d2` matches three reds. Row 1 is as given, and row 3 has another move.
fn level(rules: &str, top: &str) -> Level {
    let board = format!(r#"["{top} # # # #", "r r g r # # # #", "x5 x5 x5 x5 y y p y"]"#);
    level_of(&format!("slide: false, {rules}"), &format!("limit: Moves(5), board: {board}, spawners: []"))
}

/// What a breakpoint says during the move `c2-d2`.
fn hits(level: &Level, breakpoint: Breakpoint) -> Vec<String> {
    let (mut game, mut frames) = Game::new_recorded(level, 0).unwrap();
    frames.extend(game.play_recorded("c2-d2".parse().unwrap()).1);
    frames.windows(2).filter_map(|pair| breakpoint.describe_hit(level, Some(&pair[0]), &pair[1])).collect()
}

#[test]
fn each_event_of_an_element_has_a_breakpoint() {
    use Breakpoint::*;
    for (top, breakpoint, expected) in [
        ("pot _ _ _", Hit(named("pot")), Some("pot hit at a1")),
        ("pot _ _ _", Hit(None), Some("pot hit at a1")),
        ("_ _ _ pot", Hit(named("pot")), None),
        ("gift:1 _ _ _", Put(named("line")), None),
        ("inkwell:1 _ _ _", Put(named("ink")), Some("ink put at a1")),
        ("_ _ _ chameleon:b", Put(None), None),
        ("chain:1 _ _ _", Fired(named("chain")), Some("chain link fired at a1")),
        ("_ _ _ fuse:bt1", LostTo(named("fuse")), Some("blue fuse loses the level at d1")),
        ("_ _ _ fuse:bt1", LostTo(named("moth")), None),
        ("_ _ _ fuse:bt1", TimerRanOut(None), Some("blue fuse acts on its timer at d1")),
        ("_ _ _ fuse:bt2", TimerRanOut(None), None),
        ("_ _ _ mole", TimerRanOut(named("mole")), Some("mole acts on its timer at d1")),
        ("_ _ _ oyster:1", Changes("d1".parse().unwrap()), Some("d1 gains a layer")),
        ("_ _ _ fuse:b", Changes("d1".parse().unwrap()), None),
    ] {
        assert_eq!(hits(&level("", top), breakpoint), Vec::from_iter(expected), "{breakpoint:?} with {top}");
    }
}

#[test]
fn an_effect_of_a_hit_is_not_taken_for_one_of_a_timer() {
    let rules = r#"elements: {"bank": (layers: 3, on_hit: [AddMoves(amount: 1)], on_timer: [AddMoves(amount: -1)], every: 2)}"#;
    assert_eq!(hits(&level(rules, "bank _ _ _"), Breakpoint::TimerRanOut(None)), [""; 0]);
    assert_eq!(
        hits(&level(rules, "bank:t1 _ _ _"), Breakpoint::TimerRanOut(None)),
        ["bank acts on its timer at a1"]
    );
}

#[test]
fn a_search_finds_a_special_that_fires_without_a_blast_and_a_loss_to_an_element() {
    let level = level_of(
        "",
        r#"limit: Moves(20), board: [". . . . .", ". dye:b . . .", ". . . . .", ". . . . fuse"]"#,
    );
    for (breakpoint, words) in [
        (Breakpoint::Fired(named("dye")), "blue dye fired at"),
        (Breakpoint::LostTo(None), "fuse loses the level at"),
    ] {
        let search = SeedSearch::new(vec![breakpoint], Bot::Random, 0..=99);
        let hit = search.run(&level, &AtomicBool::new(false), |_| {}).unwrap().expect(words);
        assert!(hit.description.contains(words), "{hit:?}");
    }
}
