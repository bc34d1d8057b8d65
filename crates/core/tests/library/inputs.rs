//! Collapse and link.

use cluefall_core::match3::built_in::BOMB;
use cluefall_core::match3::{Level, Reward, Shape, Slot, SpawnerDrop, Wall, Weights};

use crate::bench::*;

fn collapse(rows: &str) -> Level {
    with_input(level(rows), "collapse")
}

fn link(rows: &str) -> Level {
    with_input(level(rows), "link")
}

#[test]
fn row_57_any_cell_of_a_group_takes_it_and_splashes_its_neighbours() {
    let level = collapse("r r g / b r x2 / y x1 g");
    for tap in ["a1", "b1", "b2"] {
        assert_eq!(board(&after(&level, tap)), "_ _ g / b _ x1 / y _ g");
    }
    assert_eq!(after(&level, "").legal_moves(), ["a1", "e1"].map(|tap| tap.parse().unwrap()));
    for illegal in ["c1", "c2", "a1-b1", "a1-b1-b2", "d1", "z9"] {
        assert!(!is_legal(&level, illegal), "{illegal}");
    }
}

#[test]
fn row_57_nothing_cascades() {
    let game = after(&collapse("g _ _ / r g g / r x2 x2"), "a2");
    assert_eq!((board(&game).as_str(), game.waves_in_turn()), ("_ _ _ / _ g g / g x1 x2", 1));
    assert_eq!(board(&after(&collapse("g g g r r"), "d1")), "g g g _ _");
}

#[test]
fn row_57_groups_of_5_7_and_9_earn_a_special_on_the_tapped_cell() {
    for (size, special) in [(4, "_"), (5, "-"), (6, "-"), (7, "*"), (8, "*"), (9, "@")] {
        let level = collapse(&"r ".repeat(size));
        let foreseen = after(&level, "").group_of(&"b1".parse().unwrap()).unwrap().earned;
        assert_eq!(foreseen.map_or("_".into(), |earned| earned.thing.to_string()), special);
        assert_eq!(board(&after(&level, "b1")), format!("_ {special}{}", " _".repeat(size - 2)));
    }
    assert_eq!(board(&after(&collapse("r r / r r / r #"), "b1")), "_ _ / _ | / _ #");
}

#[test]
fn row_57_a_covered_cell_plays_its_group_and_leaves_the_special_to_another() {
    let game = after(&with_layer(collapse("r r r r r"), "lock:1", "b1"), "b1");
    assert_eq!([board(&game), layer(&game, Slot::Over)], ["_ r _ _ -", ". . . . ."]);
}

#[test]
fn row_57_touching_specials_combine_from_the_tapped_one_and_a_third_fires_alone() {
    let pair = collapse("x2 x2 x2 / - | x2 / x2 x2 x2");
    assert_eq!(board(&after(&pair, "a2")), "x1 x2 x2 / _ _ x1 / x1 x2 x2");
    assert_eq!(board(&after(&pair, "b2")), "x2 x1 x2 / _ _ x1 / x2 x1 x2");
    assert_eq!(board(&after(&collapse("x2 x2 x2 / | | | / x2 x2 x2"), "a2")), "x1 x2 x1 / _ _ _ / x1 x2 x1");
    assert_eq!(board(&after(&collapse("@ g b g b b"), "a1")), "_ g _ g _ _");
}

#[test]
fn row_57_a_wild_piece_is_in_each_group_and_a_tap_on_it_takes_the_largest() {
    let level = collapse("r joker b b");
    assert_eq!(["a1", "b1"].map(|tap| board(&after(&level, tap))), ["_ _ b b", "r _ _ _"]);
    assert_eq!(board(&after(&collapse("b joker r"), "b1")), "b _ _");
}

#[test]
fn row_57_walls_diagonals_and_the_minimum_decide_what_is_a_group() {
    let mut level = collapse("r r r b / x2 x2 x2 r");
    level.walls.insert("a1-b1".parse().unwrap());
    assert_eq!(board(&after(&level, "b1")), "r _ _ b / x2 x1 x1 r");
    level.rules.min_group = 3;
    assert!(!is_legal(&level, "b1"));
    level.rules.diagonals = true;
    assert_eq!(board(&after(&level, "b1")), "r _ _ _ / x2 x1 x1 b");
    level.walls.extend(["c1-d1", "c1-c2"].map(|wall| wall.parse::<Wall>().unwrap()));
    assert!(!is_legal(&level, "b1"));
}

#[test]
fn row_58_a_path_takes_its_own_cells_and_must_be_whole_and_of_one_colour() {
    let level = link("r r r g joker r");
    assert_eq!(board(&after(&level, "a1-b1")), "_ _ r g joker r");
    assert_eq!(board(&after(&level, "c1-b1-a1")), "_ _ _ g joker r");
    assert_eq!(board(&after(&level, "d1-e1")), "r r r _ _ r");
    for illegal in ["a1", "a1-a1", "a1-c1", "b1-c1-d1", "a1-b1-a1", "d1-e1-f1", "e1-f1-g1", "a1-a2"] {
        assert!(!is_legal(&level, illegal), "{illegal}");
    }
}

#[test]
fn row_58_a_loop_takes_every_piece_of_its_colour() {
    let mut level = link("r r g r / r r b y");
    assert_eq!(board(&after(&level, "a1-b1-b2-a2")), "_ _ g r / _ _ b y");
    assert_eq!(board(&after(&level, "a1-b1-b2-a2-a1")), "_ _ g _ / _ _ b y");
    assert!(!is_legal(&level, "a1-b1-b2-a2-a1-b1"));
    level.rules.diagonals = true;
    assert!(is_legal(&level, "a1-b2-b1") && !is_legal(&level, "a1-b2-b1-a1"));
    level.rules.loops = false;
    assert!(!is_legal(&level, "a1-b1-b2-a2-a1"));
}

#[test]
fn row_58_a_loop_turns_what_it_encloses_into_bombs() {
    let mut level = link("r r r b / r g r b / r r r b");
    let round = "a1-b1-c1-c2-c3-b3-a3-a2-a1";
    assert_eq!(board(&after(&level, round)), "_ _ _ b / _ _ _ b / _ g* _ b");
    level.rules.enclosed = None;
    assert_eq!(board(&after(&level, round)), "_ _ _ b / _ _ _ b / _ g _ b");
}

#[test]
fn row_58_a_loop_keeps_its_colour_out_of_that_refill_alone() {
    let mut level = link("r r / r r");
    level.colors = Weights::even(2);
    level.spawners = Some([cell("a1"), cell("b1")].into());
    assert_eq!(all_boards(&level, "a1-b1-b2-a2-a1"), ["g g / g g"]);
    assert_eq!(all_boards(&level, "a1-b1-b2-a2-a1 a1-b1").len(), 4);
    assert_eq!(all_boards(&with_queues(level.clone(), &[("a1", "r")]), "a1-b1-b2-a2-a1"), ["g g / r g"]);
    level.colors = Weights::even(1);
    assert_eq!(all_boards(&level, "a1-b1-b2-a2-a1"), ["r r / r r"]);
}

#[test]
fn a_colour_that_a_loop_keeps_out_does_not_count_toward_the_cap_of_a_drop() {
    let mut level = link("r r / r r");
    level.colors = Weights::even(2);
    level.spawners = Some([cell("a1"), cell("b1")].into());
    level.drops.push(SpawnerDrop::new([cell("b1")], "r".parse().unwrap(), 1.0));
    level.drops[0].cap = Some(1);
    assert_eq!(all_boards(&level, "a1-b1-b2-a2-a1"), ["g g / g r"]);
}

#[test]
fn row_58_the_minimum_and_rewards_go_by_length() {
    let mut level = link("r r r r g");
    level.rules.min_group = 3;
    level.rules.rewards = vec![Reward::new(Shape::Size(4), BOMB)];
    assert!(!is_legal(&level, "a1-b1"));
    assert_eq!(board(&after(&level, "c1-b1-a1")), "_ _ _ r g");
    assert_eq!(board(&after(&level, "d1-c1-b1-a1")), "r* _ _ _ g");
}
