//! Covers and underlays.

use cluefall_core::match3::{Goal, Outcome, Slot};

use crate::bench::*;

#[test]
fn row_22_a_lock_holds_its_piece_and_takes_the_hit_of_its_match() {
    let game = after(&with_layer(level("r r g r"), "lock:2", "a1"), "c1-d1");
    assert_eq!([board(&game), layer(&game, Slot::Over)], ["r _ _ g", "lock:1 . . ."]);
    assert!(!is_legal(&with_layer(level("r r g r"), "lock:1", "d1"), "c1-d1"));
    assert_eq!(board(&after(&with_layer(level("r / _"), "lock:1", "a1"), "wait")), "r / _");
}

#[test]
fn row_23_under_snow_nothing_moves_or_matches_until_a_splash_or_a_blast() {
    let hidden_run = with_layer(level("hammer r r r"), "snow", "b1");
    assert_eq!(board(&after(&hidden_run, "wait")), "hammer r r r");
    assert_eq!(board(&after(&hidden_run, "a1")), "hammer _ _ _");
    let game = after(&with_layer(beside_match("b"), "snow:2", "d2"), "c1-c2");
    assert_eq!([board(&game), layer(&game, Slot::Over)], ["_ _ _ _ / _ _ g b", ". . . . / . . . snow:1"]);
    assert!(!is_legal(&with_layer(level("r r g r"), "snow", "d1"), "c1-d1"));
    assert_eq!(board(&after(&with_layer(level("r / _"), "snow", "a1"), "wait")), "r / _");
}

#[test]
fn row_24_a_bubble_and_mud_fall_with_their_piece_and_stop_a_swap_or_a_match() {
    let game = after(&with_layer(with_layer(level("r g / _ _"), "bubble", "a1"), "mud", "b1"), "");
    assert_eq!([board(&game), layer(&game, Slot::Over)], ["_ _ / r g", ". . / bubble mud"]);
    let covered = |token, place| with_layer(level("r r g r"), token, place);
    assert!(!is_legal(&covered("bubble", "c1"), "c1-d1") && !is_legal(&covered("mud", "a1"), "c1-d1"));
    for (level, left) in [(covered("bubble", "a1"), "r _ _ g"), (covered("mud", "c1"), "_ _ _ g")] {
        let game = after(&level, "c1-d1");
        assert_eq!([board(&game), layer(&game, Slot::Over)], [left, ". . . ."]);
    }
}

#[test]
fn row_25_only_keys_hurt_gates_and_each_hurts_them_all() {
    let level = with_layer(level("hammer b y key:r key:r g r"), "gate", "b1 c1");
    assert_eq!(layer(&after(&level, "a1"), Slot::Over), ". gate:3 gate:3 . . . .");
    let game = after(&level, "f1-g1");
    assert_eq!([board(&game), layer(&game, Slot::Over)], ["hammer b y _ _ _ g", ". gate:1 gate:1 . . . ."]);
}

#[test]
fn row_26_a_curtain_opens_when_enough_of_its_color_is_collected() {
    let curtain = |token| with_large(beside_match("b y"), token, "d1:e2");
    let left = ["curtain", "curtain:b", "curtain:3"].map(|token| large(&after(&curtain(token), "c1-c2")));
    assert_eq!(left, ["curtain:12r", "curtain:15b", ""]);
    assert_eq!(board(&after(&curtain("curtain:3"), "c1-c2")), "_ _ _ _ _ / _ _ g b y");
    let game = after(&with_large(level("hammer r"), "curtain", "b1"), "a1");
    assert_eq!([board(&game), large(&game)], ["hammer r", "curtain:15r"]);
}

#[test]
fn row_27_jelly_loses_a_layer_with_the_piece_on_it() {
    let level = with_layer(with_layer(level("r r g r"), "jelly:1", "a1 d1"), "jelly:2", "b1");
    assert_eq!(layer(&after(&level, "c1-d1"), Slot::Under), ". jelly:1 . jelly:1");
}

#[test]
fn row_28_a_treasure_is_collected_once_all_of_it_is_bare() {
    let treasures_left = |area: &str| {
        let mut level = with_goals(with_layer(level("r r g r"), "jelly:1", "b1 c1 d1"), &[Goal::Treasures]);
        level.treasures.push(area.parse().unwrap());
        let game = after(&level, "c1-d1");
        (game.remaining(0), game.outcome())
    };
    assert_eq!(["b1:c1", "c1:d1"].map(treasures_left), [(0, Outcome::Won), (1, Outcome::Playing)]);
}

#[test]
fn row_29_carpet_spreads_with_a_match_or_a_blast_that_starts_on_it() {
    let spread = |rows, start, chosen| {
        let mut level = level(rows);
        level.tiles[cell(start)].carpet = true;
        carpet(&after(&level, chosen))
    };
    assert_eq!(spread("r r g r", "a1", "c1-d1"), "1 1 1 .");
    assert_eq!(spread("r r g r", "d1", "c1-d1"), ". . . 1");
    assert_eq!(spread("- r g b", "a1", "a1"), "1 1 1 1");
    assert_eq!(spread("- r g b", "b1", "a1"), ". 1 . .");
}
