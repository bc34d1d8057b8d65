//! Boards that move things, goals, and the move itself.

use cluefall_core::Direction;
use cluefall_core::match3::{Color, Goal, Outcome};

use crate::bench::*;

#[test]
fn row_38_what_falls_into_a_portal_comes_out_at_its_other_end() {
    let mut level = level("g # _ / b # _ / y # x1");
    level.portals.insert(cell("a3"), cell("c1"));
    assert_eq!(board(&after(&level, "")), "_ # b / _ # y / g # x1");
}

#[test]
fn row_39_each_cell_has_its_own_direction_of_fall() {
    let mut level = level("g b _ / _ _ _");
    for place in ["a1", "b1"] {
        level.tiles[cell(place)].flow = Direction::Right;
    }
    assert_eq!(board(&after(&level, "")), "_ _ g / _ _ b");
}

#[test]
fn row_40_a_conveyor_moves_after_each_move_and_its_matches_resolve() {
    let mut level = level("r g x1 b r r");
    level.conveyors.push(["a1", "b1", "c1", "d1"].map(cell).into());
    assert_eq!(board(&after(&level, "wait")), "b r g x1 r r");
    assert_eq!(board(&after(&level, "wait wait")), "x1 b r g r r");
    assert_eq!(board(&after(&level, "wait wait wait")), "g x1 b _ _ _");
}

#[test]
fn row_41_a_wall_stops_swaps_and_falls_but_not_matches() {
    let walled = |rows, wall: &str| {
        let mut level = level(rows);
        level.walls.insert(wall.parse().unwrap());
        level
    };
    assert!(!is_legal(&walled("r r g r", "c1-d1"), "c1-d1"));
    assert_eq!(board(&after(&walled("r r g r", "a1-b1"), "c1-d1")), "_ _ _ g");
    assert_eq!(board(&after(&walled("r g / _ _", "a1-a2"), "")), "r _ / _ g");
}

#[test]
fn row_44_goals_count_colors_blockers_specials_and_score() {
    let goals = [
        Goal::Collect(Color::Red, 4),
        Goal::Break(name("crate"), 2),
        Goal::Fire(name("line"), 1),
        Goal::Score(300),
    ];
    let level = with_goals(level("hammer x1 x1 r- r g r r"), &goals);
    assert_eq!(after(&level, "a1").position().goals, [4, 1, 1, 180]);
    let game = after(&level, "f1-g1");
    assert_eq!((game.position().goals, game.outcome()), (vec![0; 4], Outcome::Won));
}

#[test]
fn row_56_a_swap_must_make_a_line_of_three_and_cascades_follow_by_themselves() {
    let level = level("_ _ b _ _ / r r g r y / x1 x1 x1 b b");
    assert!(!is_legal(&level, "d2-e2") && !is_legal(&level, "c1-d2"));
    let game = after(&level, "c2-d2");
    assert_eq!((board(&game).as_str(), game.waves_in_turn()), ("_ _ _ _ _ / _ _ _ _ _ / _ _ _ g y", 2));
}
