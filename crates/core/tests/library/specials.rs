//! Specials and their combinations. Crates with two layers show the cells that a blast hits.

use cluefall_core::match3::{Game, Goal, Level, Rules};
use cluefall_files::match3::read_rules;

use crate::bench::*;

/// A board of 7 x 7 crates with these tokens in its middle row, from d4 on.
fn among_crates(middle: &[&str]) -> Level {
    let mut rows = [["x3"; 7]; 7];
    rows[3][3..3 + middle.len()].copy_from_slice(middle);
    level(&rows.map(|row| row.join(" ")).join(" / "))
}

/// Each row with the hits that its crates have taken, and `o` for a cell that has no crate.
fn hits(game: &Game) -> String {
    let hits = |token| match token {
        "x3" => '.',
        "x2" => '1',
        "x1" => '2',
        "/" => ' ',
        _ => 'o',
    };
    board(game).split(' ').map(hits).collect()
}

fn sample_rules(file: &str) -> Rules {
    read_rules(&std::fs::read(crate::samples::folder().join("rules").join(file)).unwrap()).unwrap()
}

#[test]
fn row_48_a_blaster_hits_a_line_a_block_a_cross_or_eight_ways() {
    for (token, expected) in [
        ("-", "....... ....... ....... 111o111 ....... ....... ......."),
        ("|", "...1... ...1... ...1... ...o... ...1... ...1... ...1..."),
        ("*", "....... ....... ..111.. ..1o1.. ..111.. ....... ......."),
        ("cross", "...1... ...1... ...1... 111o111 ...1... ...1... ...1..."),
        ("star", "1..1..1 .1.1.1. ..111.. 111o111 ..111.. .1.1.1. 1..1..1"),
    ] {
        assert_eq!(hits(&after(&among_crates(&[token]), "d4")), expected, "{token}");
    }
    let earned = |rows| {
        let mut level = level(rows);
        level.rules.rewards = sample_rules("star.ron").rewards;
        board(&after(&level, "c3-c4"))
    };
    assert_eq!(earned("# # r / # # r / r r g / # # r"), "# # _ / # # _ / _ _ cross:r / # # g");
    assert_eq!(earned("# # r # / # # r # / r r g r / # # r #"), "# # _ # / # # _ # / _ _ star:r _ / # # g #");
}

#[test]
fn row_49_a_double_bomb_blasts_falls_and_blasts_again() {
    let mut level = among_crates(&["double_bomb"]);
    level.tiles[cell("d5")].thing = "x1".parse().unwrap();
    let game = after(&level, "d4");
    assert_eq!(hits(&game), "....... ....... ..111.. ..2o2.. ..2o2.. ..111.. .......");
    assert_eq!((game.waves_in_turn(), count(&game, "lit_bomb")), (2, 0));
}

#[test]
fn row_50_a_rainbow_takes_its_partners_color_or_else_the_commonest() {
    let level = level("@ g b g b y b");
    assert_eq!(board(&after(&level, "a1-b1")), "_ _ b _ b y b");
    assert_eq!(board(&after(&level, "a1")), "_ g _ g _ y _");
}

#[test]
fn row_51_a_flyer_goes_to_what_a_goal_needs_and_can_carry_a_blast() {
    let goals = [Goal::Clear(name("stone"))];
    assert_eq!(all_boards(&with_goals(level("f g b x2 s2 x2"), &goals), "a1"), ["_ _ b x2 s1 x2"]);
    assert_eq!(all_boards(&with_goals(level("f * g b x2 s2 x2"), &goals), "a1-b1"), ["_ _ _ b x1 s1 x1"]);
}

#[test]
fn row_52_a_dye_turns_its_partners_color_into_its_own() {
    assert_eq!(board(&after(&level("dye:b g y g r g* p"), "a1-b1")), "b _ y b r g* p");
    assert_eq!(board(&after(&level("dye:b g y b g b"), "a1-b1")), "b _ y _ _ _");
}

#[test]
fn row_53_a_studio_gives_each_pair_its_own_effect() {
    let combined = |pair: [&str; 2], is_own: bool| {
        let mut level = among_crates(&pair);
        if is_own {
            level.rules.combinations = sample_rules("combinations.ron").combinations;
        }
        hits(&after(&level, "e4-d4"))
    };
    assert_eq!(combined(["r-", "b|"], false), "...1... ...1... ...1... 111oo11 ...1... ...1... ...1...");
    assert_eq!(combined(["r-", "b|"], true), "1..1..1 .1.1.1. ..111.. 111oo11 ..111.. .1.1.1. 1..1..1");
    assert_eq!(combined(["r-", "b*"], true), "...1... ..111.. .11111. 111oo11 .11111. ..111.. ...1...");

    let mut level = level("r* b* g y p");
    level.rules.combinations = sample_rules("combinations.ron").combinations;
    assert_eq!(board(&after(&level, "a1-b1")), "_ _ _ _ p");
}

#[test]
fn row_55_a_popper_puts_specials_on_random_cells_before_the_first_move() {
    let level = level("popper r g b y p");
    for seed in 0..20 {
        let game = seeded(&level, seed, "");
        let lines = count(&game, "row_line") + count(&game, "column_line");
        let others = ["bomb", "rainbow", "popper", "piece"].map(|element| count(&game, element));
        assert_eq!((lines, others, game.position().moves_left), (1, [1, 1, 0, 2], Some(30)));
    }
    let boards = all_boards(&level, "");
    assert!((1..6).all(|x| boards.iter().any(|board| board.split(' ').nth(x) == Some("@"))));
}
