//! Blockers.

use cluefall_core::match3::{Element, Slot, Weights};

use crate::bench::*;

/// What is left of a thing after a red match beside it, and after a blast.
fn splashed_and_blasted(token: &str) -> [String; 2] {
    let splashed = after(&beside_match(token), "c1-c2").position().tiles[cell("d2")];
    let blasted = after(&level(&format!("hammer {token}")), "a1").position().tiles[cell("b1")];
    [splashed, blasted].map(|tile| tile.thing.to_string())
}

#[test]
fn row_01_a_crate_stays_in_place_and_loses_a_layer_to_a_splash_or_a_blast() {
    assert_eq!(splashed_and_blasted("x3"), ["x2", "x2"]);
    assert_eq!(splashed_and_blasted("x1"), ["_", "_"]);
    assert_eq!(board(&after(&level("x1 / _"), "wait")), "x1 / _");
    assert!(!is_legal(&level("r r x1 r"), "c1-d1"));
}

#[test]
fn row_02_only_a_blast_hurts_a_stone() {
    assert_eq!(splashed_and_blasted("s2"), ["s2", "s1"]);
}

#[test]
fn row_03_a_colored_crate_ignores_matches_of_other_colors() {
    assert_eq!(splashed_and_blasted("x2r"), ["x1r", "x1r"]);
    assert_eq!(splashed_and_blasted("x2b"), ["x2b", "x1b"]);
}

#[test]
fn row_04_an_egg_falls_never_matches_and_swaps_unless_the_rules_say_not() {
    assert_eq!(splashed_and_blasted("e2"), ["e1", "e1"]);
    assert_eq!(board(&after(&level("e1 e1 e1 / _ _ _"), "wait")), "_ _ _ / e1 e1 e1");
    let mut level = level("r r e2 r");
    assert_eq!(board(&after(&level, "c1-d1")), "_ _ _ e1");
    let mut egg = Element::clone(&level.element(name("egg")).unwrap());
    egg.swaps = false;
    level.rules.set_element(egg);
    assert!(!is_legal(&level, "c1-d1"));
}

#[test]
fn row_05_a_balloon_needs_its_own_color_and_an_anvil_a_blast() {
    assert_eq!(splashed_and_blasted("balloon:r"), ["_", "_"]);
    assert_eq!(splashed_and_blasted("balloon:b"), ["balloon:b", "_"]);
    assert_eq!(splashed_and_blasted("anvil:2"), ["anvil:2", "anvil:1"]);
    let level = level("balloon:r r r anvil / _ _ _ _");
    assert_eq!(board(&after(&level, "wait")), "_ _ _ _ / balloon:r r r anvil:1");
}

#[test]
fn row_06_a_sponge_spares_the_cells_behind_it() {
    assert_eq!(board(&after(&level("g b - y sponge p o"), "c1")), "_ _ _ _ _ p o");
    assert_eq!(board(&after(&level("g b - y e1 p o"), "c1")), "_ _ _ _ _ _ _");
    assert_eq!(board(&after(&level("g / sponge / |"), "a3")), "_ / _ / g");
}

#[test]
fn row_07_a_chest_loses_one_layer_in_a_wave_and_goes_as_a_whole() {
    let under_match = with_large(level("_ _ r / r r g / _ _ _"), "chest:2", "a3:c3");
    assert_eq!(large(&after(&under_match, "c1-c2")), "chest:1");
    let level = with_large(level("hammer _ _ / _ _ _"), "chest:2", "b1:c2");
    assert_eq!(board(&after(&level, "a1")), "hammer k k / _ k k");
    assert_eq!(board(&after(&level, "a1 a1")), "hammer _ _ / _ _ _");
}

#[test]
fn row_08_a_match_takes_only_its_own_color_from_a_rack() {
    let rack = |token| large(&after(&with_large(beside_match("_ _"), token, "d1:e2"), "c1-c2"));
    assert_eq!(["rack", "rack:gb", "rack:r"].map(rack), ["rack:gby", "rack:gb", ""]);
}

#[test]
fn row_09_the_eighth_hit_on_a_powder_keg_hits_every_cell() {
    let level = with_large(level("hammer _ _ # x2 / x1 _ _ # r"), "powder_keg", "b1:c2");
    let game = after(&level, &"a1 ".repeat(7));
    assert_eq!((large(&game).as_str(), count(&game, "crate")), ("powder_keg:1", 2));
    assert_eq!(board(&after(&level, &"a1 ".repeat(8))), "hammer _ _ # x1 / _ _ _ # _");
}

#[test]
fn row_10_a_gift_leaves_a_bomb() {
    let mut level = level("hammer gift");
    level.colors = Weights::even(1);
    assert_eq!(board(&after(&level, "a1")), "hammer gift:1");
    assert_eq!(board(&after(&level, "a1 a1")), "hammer r*");
}

#[test]
fn row_11_a_broken_inkwell_lays_ink_under_and_around_it() {
    let level = level("_ _ _ _ _ / _ hammer inkwell _ _ / _ _ _ _ _");
    assert_eq!(layer(&after(&level, "b2"), Slot::Under), [". . . . ."; 3].join(" / "));
    assert_eq!(layer(&after(&level, "b2 b2"), Slot::Under), [". ink:1 ink:1 ink:1 ."; 3].join(" / "));
}

#[test]
fn row_12_an_oyster_must_be_hit_on_two_moves_running() {
    let level = level("hammer oyster");
    let boards = ["a1", "a1 wait", "a1 wait a1", "a1 a1"].map(|moves| board(&after(&level, moves)));
    assert_eq!(boards, ["hammer oyster:1", "hammer oyster:2", "hammer oyster:1", "hammer _"]);
}

#[test]
fn row_13_a_chain_goes_with_any_one_link() {
    let level = level("hammer chain:2 chain:5 _ chain / _ _ chain _ _");
    assert_eq!(board(&after(&level, "a1")), "hammer chain:1 chain:5 _ chain:3 / _ _ chain:3 _ _");
    assert_eq!(board(&after(&level, "a1 a1")), "hammer _ _ _ chain:3 / _ _ _ _ _");
}

#[test]
fn row_14_one_vine_grows_after_a_move_that_hits_none() {
    let level = level("hammer v x1 g v b");
    assert_eq!(all_boards(&level, "wait"), ["hammer v x1 g v v", "hammer v x1 v v b"]);
    assert_eq!(all_boards(&level, "a1"), ["hammer _ x1 g v b"]);
}

#[test]
fn row_16_a_mole_changes_places_with_a_piece_beside_it() {
    assert_eq!(all_boards(&level("g mole b"), "wait"), ["g b mole:2", "mole:2 g b"]);
    assert_eq!(all_boards(&level("x1 mole e1"), "wait"), ["x1 mole:2 e1"]);
}
