//! Boards that move things, goals, and the move itself.

use cluefall_core::Direction;
use cluefall_core::match3::{Board, Color, Goal, Level, Limit, Outcome, Weights};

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

#[test]
fn row_42_a_bottle_raises_the_liquid_under_which_things_fall_upward() {
    let mut level = level("hammer bottle:r _ / x1 x1 _ / x1 x1 g");
    level.colors = Weights::even(1);
    level.liquid = 1;
    let game = after(&level, "a1");
    assert_eq!((board(&game).as_str(), game.position().liquid), ("hammer _ _ / x1 x1 g / x1 x1 r", 2));
    level.liquid = 3;
    level.tiles[cell("c2")].thing = "x1".parse().unwrap();
    assert_eq!(after(&level, "a1").position().liquid, 3);
}

#[test]
fn row_42_nothing_crosses_the_surface_and_deliverables_leave_on_both_sides() {
    let mut level = with_goals(level("g i / _ _ / _ _ / b i"), &[Goal::Deliver(name("ingredient"), 3)]);
    level.colors = Weights::even(1);
    level.liquid = 2;
    let game = after(&level, "");
    assert_eq!((board(&game).as_str(), game.remaining(0)), ("_ _ / g _ / b r / r r", 1));
}

#[test]
fn row_43_the_next_board_comes_when_the_goals_are_met_and_shares_the_limit_and_the_score() {
    let second =
        with_goals(level("b b y b / x2 x2 x2 x2"), &[Goal::Score(300), Goal::Collect(Color::Red, 0)]);
    let mut level = with_goals(level("r r g r"), &[Goal::Collect(Color::Red, 3)]);
    level.later_boards.push(Board::of(&second));
    level.move_bonus = 1000;
    let game = after(&level, "c1-d1");
    assert_eq!((game.board_index(), board(&game).as_str()), (1, "b b y b / x2 x2 x2 x2"));
    assert_eq!(
        (game.position().goals, game.position().moves_left, game.score()),
        (vec![300, 0], Some(29), 60)
    );
    let game = after(&level, "c1-d1 c1-d1");
    assert_eq!((game.outcome(), game.score(), game.limit_needed()), (Outcome::Won, 60 + 360 + 28_000, 2));
    level.limit = Limit::Moves(1);
    let game = after(&level, "c1-d1");
    assert_eq!((game.outcome(), game.board_index()), (Outcome::Lost, 1));
}

#[test]
fn row_43_a_board_that_is_left_has_no_end_of_turn() {
    let second = level("fuse:bt1 g");
    let mut level = with_goals(level("r r g r fuse:yt1"), &[Goal::Collect(Color::Red, 3)]);
    level.later_boards.push(Board::of(&second));
    let game = after(&level, "c1-d1");
    assert_eq!((game.outcome(), board(&game).as_str()), (Outcome::Playing, "fuse:bt1 g"));
}

fn with_route(rows: &str, route: &str) -> Level {
    let mut level = with_goals(level(rows), &[Goal::Deliver(name("walker"), 1)]);
    level.routes.push(route.split(' ').map(cell).collect());
    level
}

#[test]
fn row_46_a_walker_crosses_what_is_cleared_ahead_of_it_until_it_is_home() {
    let level = with_route("walker r r g r", "a1 b1 c1 d1 e1");
    let game = after(&level, "d1-e1");
    assert_eq!((board(&game).as_str(), game.outcome()), ("_ _ _ walker g", Outcome::Playing));
    assert_eq!(board(&after(&level, "+hammer:a1 +hammer:c1")), "walker r _ g r");
    let game = after(&level, "d1-e1 +hammer:e1");
    assert_eq!((board(&game).as_str(), game.outcome()), ("_ _ _ _ _", Outcome::Won));
}

#[test]
fn row_46_a_walker_steps_before_anything_falls_and_never_into_a_cover() {
    let level = with_route("_ y _ / walker r b", "a2 b2 c2");
    assert_eq!(board(&after(&level, "+hammer:b2")), "_ y _ / _ walker b");
    let level = with_layer(with_route("walker r _ b", "a1 b1 c1 d1"), "snow", "c1");
    assert_eq!(board(&after(&level, "+hammer:b1")), "_ walker _ b");
}
