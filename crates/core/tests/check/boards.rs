//! The problems of levels with several boards.

use cluefall_core::match3::{Board, Color, Goal, Level, Limit};

use crate::{EASY, OPEN, check, level, message};

fn three_boards() -> Level {
    let mut level = level("classic", &OPEN, EASY);
    level.later_boards = vec![Board::of(&level); 2];
    level
}

#[test]
fn a_problem_names_its_board() {
    let mut level = three_boards();
    check(&level, &[]);
    level.later_boards[1].goals = vec![Goal::Collect(Color::White, 1)];
    check(&level, &["error missing-color"]);
    assert_eq!(level.problems()[0].board, 2);
    assert_eq!(message(&level), "board 3: collect 1 white: white never appears");
}

#[test]
fn a_board_with_no_goal_hides_those_after_it() {
    let mut level = three_boards();
    level.later_boards[1].goals.clear();
    check(&level, &["warning no-goal"]);
    level.later_boards[0].goals.clear();
    check(&level, &["error no-goal", "warning no-goal"]);
    assert_eq!(message(&level), "board 2: it has no goal, so board 3 is never reached");
}

#[test]
fn what_boards_share_is_reported_once() {
    let mut level = three_boards();
    level.stars = vec![5, 1];
    level.limit = Limit::Moves(0);
    check(&level, &["warning star-order", "warning no-limit"]);
    assert_eq!(message(&level), "the scores for stars do not rise");
}

#[test]
fn the_limit_should_allow_a_move_for_each_board() {
    let mut level = three_boards();
    for (too_short, enough) in [(Limit::Moves(2), Limit::Moves(3)), (Limit::Seconds(4), Limit::Seconds(5))] {
        level.limit = too_short;
        check(&level, &["warning short-limit"]);
        assert_eq!(message(&level), "the limit allows only 2 moves for 3 boards");
        level.limit = enough;
        check(&level, &[]);
    }
}
