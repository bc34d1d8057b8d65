//! Pieces that do more than match.

use cluefall_core::match3::{Color, Goal, Limit, Outcome};

use crate::bench::*;

#[test]
fn row_30_a_fuse_loses_the_level_at_zero_unless_that_move_removes_it() {
    let level = level("fuse:rt2 r g r");
    assert_eq!(board(&after(&level, "wait")), "fuse:rt1 r g r");
    let lost = after(&level, "wait wait");
    assert_eq!((lost.outcome(), lost.lost_to()), (Outcome::Lost, Some(name("fuse"))));
    let saved = after(&level, "wait c1-d1 wait");
    assert_eq!((saved.outcome(), board(&saved).as_str()), (Outcome::Playing, "_ _ _ g"));
}

#[test]
fn row_31_a_chameleon_takes_the_next_color_after_each_move() {
    let boards = ["wait", "wait wait"].map(|moves| board(&after(&level("chameleon:y g g"), moves)));
    assert_eq!(boards, ["chameleon:p g g", "chameleon:r g g"]);
    assert_eq!(board(&after(&level("chameleon:r g g"), "wait")), "_ _ _");
}

#[test]
fn row_32_a_mystery_piece_leaves_one_of_its_list() {
    let left = ["@", "e2", "r*", "r-", "r|", "x1"].map(|token| format!("{token} _ _ g"));
    assert_eq!(all_boards(&level("mystery:r r g r"), "c1-d1"), left);
}

#[test]
fn row_33_a_joker_joins_a_match_of_any_color() {
    for color in ["r", "b"] {
        assert_eq!(board(&after(&level(&format!("{color} {color} g joker")), "c1-d1")), "_ _ _ g");
    }
    assert_eq!(board(&after(&level("r joker b"), "wait")), "r joker b");
    assert_eq!(board(&after(&level("_ _ joker _ _ / r r g b b"), "c1-c2")), "_ _ _ _ _ / _ _ g _ _");
}

#[test]
fn row_34_an_hourglass_adds_moves_or_seconds() {
    let mut level = level("hourglass:r r g r");
    level.limit = Limit::Moves(1);
    let game = after(&level, "c1-d1");
    assert_eq!((game.outcome(), game.position().moves_left), (Outcome::Playing, Some(3)));
    assert_eq!(after(&level, "c1-d1 wait wait wait").outcome(), Outcome::Lost);
    level.limit = Limit::Seconds(10);
    assert_eq!(after(&level, "c1-d1").position().seconds_left, Some(10.0 - 2.5 + 3.0));
}

#[test]
fn row_35_seeds_merge_into_a_sprout_and_sprouts_into_a_flower_that_is_collected() {
    assert_eq!(board(&after(&level("seed seed g seed"), "c1-d1")), "_ _ sprout g");
    assert!(!is_legal(&level("seed seed g sprout"), "c1-d1"));
    let goals = [Goal::Break(name("flower"), 2), Goal::Collect(Color::Red, 1)];
    let game = after(&with_goals(level("sprout sprout g sprout"), &goals), "c1-d1");
    assert_eq!((board(&game).as_str(), game.position().goals), ("_ _ _ g", vec![1, 1]));
}

#[test]
fn row_37_a_moth_climbs_and_loses_the_level_at_the_top() {
    let level = with_queues(level("g _ / b _ / moth:r _"), &[("a1", "y")]);
    let game = after(&level, "wait");
    assert_eq!((board(&game).as_str(), game.outcome()), ("g _ / moth:r _ / b _", Outcome::Playing));
    let game = after(&level, "wait wait");
    assert_eq!((board(&game).as_str(), game.lost_to()), ("moth:r _ / g _ / b _", Some(name("moth"))));
}

#[test]
fn row_45_a_deliverable_survives_every_hit_and_counts_for_its_own_goal_at_an_exit() {
    assert_eq!(board(&after(&level("hammer acorn / x1 x1"), "a1")), "hammer acorn / x1 x1");
    let goals = [Goal::Deliver(name("acorn"), 3), Goal::Deliver(name("ingredient"), 3)];
    let game = after(&with_goals(level("acorn acorn i i / r r g r"), &goals), "c2-d2");
    assert_eq!((board(&game).as_str(), game.position().goals), ("_ _ _ i / _ _ _ g", vec![1, 2]));
}
