//! The problems of levels that are played by taps or paths.

use cluefall_core::match3::{Color, Goal, Level, RewardWave, Weights};

use crate::{EASY, OPEN, cell, check, level, message, name};

const JOINED: [&str; 2] = ["collapse", "link"];

fn with_jelly(rules: &str, rows: &[&str], at: &str) -> Level {
    let mut level = level(rules, rows, Goal::Clear(name("jelly")));
    level.rules.rewards.clear();
    level.rules.enclosed = None;
    level.tiles[cell(at)].set_jelly(1);
    level
}

#[test]
fn a_pair_is_a_move_unless_the_minimum_is_higher() {
    for (rules, words) in [("collapse", "a group of 3 to tap"), ("link", "a path of 3 to draw")] {
        let mut pair = level(rules, &[". ."], EASY);
        check(&pair, &[]);
        pair.rules.min_group = 3;
        check(&pair, &["error no-move"]);
        assert_eq!(message(&pair), format!("no deal or shuffle of this board has {words}"));
    }
}

#[test]
fn walls_colours_and_corners_decide_whether_there_is_a_move() {
    for rules in JOINED {
        check(&level(rules, &["r g", "b y"], EASY), &["error no-move"]);
        check(&level(rules, &["r g", "b r"], EASY), &[]);
        check(&level(rules, &["r g", "b *"], EASY), &[]);
        let mut walled = level(rules, &[". ."], EASY);
        walled.walls.insert("a1-b1".parse().unwrap());
        check(&walled, &["error no-move"]);
        let mut corners = level(rules, &[". #", "# ."], EASY);
        check(&corners, &["error no-move"]);
        corners.rules.diagonals = true;
        check(&corners, &[]);
    }
}

#[test]
fn a_board_that_is_won_as_it_is_dealt_needs_no_move() {
    for rules in ["classic", "collapse"] {
        check(&level(rules, &["."], Goal::Clear(name("jelly"))), &["warning goal-met"]);
    }
}

#[test]
fn nothing_cascades_so_painted_runs_and_few_colours_are_sound() {
    for rules in JOINED {
        let mut level = level(rules, &[". . . . .", ". . . . .", ". r r r ."], EASY);
        level.colors = Weights::even(1);
        check(&level, &[]);
    }
}

#[test]
fn a_colour_needs_as_many_pieces_as_the_minimum() {
    let mut two = with_jelly("collapse", &["w . . . .", ". . . w ."], "a1");
    two.goals = vec![Goal::Collect(Color::White, 2)];
    check(&two, &[]);
    two.rules.min_group = 3;
    check(&two, &["error no-blast"]);
    let words = "there are never 3 white pieces to join, and no group on this board earns a special";
    assert_eq!(message(&two), format!("collect 2 white: {words}"));
}

#[test]
fn a_loop_reaches_a_cell_that_no_path_does() {
    let square = [". . # .", ". . # #"];
    check(&with_jelly("link", &square, "d1"), &[]);
    check(&with_jelly("collapse", &square, "d1"), &["error out-of-reach d1"]);
    check(&with_jelly("link", &[". . . . # ."], "f1"), &["error out-of-reach f1"]);
    let mut no_loops = with_jelly("link", &square, "d1");
    no_loops.rules.loops = false;
    check(&no_loops, &["error out-of-reach d1"]);
}

#[test]
fn a_stone_needs_a_group_that_is_large_enough_to_earn_a_special() {
    let goal = Goal::Clear(name("stone"));
    let mut five = level("collapse", &[". . .", ". . s1"], goal);
    check(&five, &[]);
    five.rules.rewards.iter_mut().for_each(|reward| reward.wave = RewardWave::Cascade);
    check(&five, &["error no-blast c2"]);
    check(&level("collapse", &[". . . # . .", "# # s1 # . ."], goal), &["error no-blast c2"]);
}

#[test]
fn a_stone_needs_room_for_a_loop_round_a_piece() {
    let goal = Goal::Clear(name("stone"));
    let flat = level("link", &[". . . .", ". . . s1"], goal);
    check(&flat, &["error no-blast d2"]);
    assert!(message(&flat).ends_with("and no path on this board earns a special"));
    let mut ring = level("link", &[". . . .", ". . . .", ". . . .", ". . . s1"], goal);
    ring.rules.diagonals = true;
    check(&ring, &["warning hard-to-reach d4"]);
    assert!(message(&ring).ends_with("only a bomb from inside a loop can reach the stone at d4"));
    check(&level("link", &[". y y y", ". y b y", ". y y y", ". . . s1"], goal), &[]);
    check(&level("link", &[". . . *", ". . . s1"], goal), &[]);
    check(&level("link", &OPEN, Goal::Fire(name("bomb"), 1)), &[]);
    check(&level("link", &OPEN[..2], Goal::Fire(name("bomb"), 1)), &["error too-few"]);
}

#[test]
fn a_deliverable_cannot_be_swapped_toward_an_exit() {
    for (rules, expected) in
        [("classic", &[][..]), ("collapse", &["error no-exit a2"]), ("link", &["error no-exit a2"])]
    {
        let mut level =
            level(rules, &[". . . .", "i . . .", ". . . ."], Goal::Deliver(name("ingredient"), 1));
        level.exits = Some([cell("d3")].into());
        check(&level, expected);
    }
}
