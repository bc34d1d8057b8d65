//! What a pointer's presses, drags and releases make of each input and booster.

use cluefall_core::match3::{Game, Gesture, Move};

use crate::bench::*;

fn game(rules: &str, rows: &str) -> Game {
    after(&with_input(level(rows), rules), "")
}

fn middle(place: &str) -> (f32, f32) {
    (f32::from(cell(place).x) + 0.5, f32::from(cell(place).y) + 0.5)
}

/// The moves that some steps make. A step is a click `a1`, a drag `a1>c1>c2`, or a booster's button `+hammer`.
fn moves(game: &Game, steps: &str) -> String {
    let mut gesture = Gesture::default();
    let mut made = Vec::new();
    for step in steps.split(' ') {
        if let Some(booster) = step.strip_prefix('+') {
            made.extend(gesture.choose_booster(game, name(booster)));
            continue;
        }
        let mut points = step.split('>').map(middle);
        gesture.press(game, points.next().unwrap());
        made.extend(points.filter_map(|point| gesture.drag(game, point)));
        made.extend(gesture.release(game));
    }
    Vec::from_iter(made.iter().map(ToString::to_string)).join(" ")
}

#[track_caller]
fn assert_moves(game: &Game, cases: &[(&str, &str)]) {
    for &(steps, expected) in cases {
        assert_eq!(moves(game, steps), expected, "{steps}");
    }
}

#[test]
fn a_swap_is_a_drag_or_two_clicks_and_two_clicks_on_a_special_tap_it() {
    let cases = [
        ("a1>b1", "a1-b1"),
        ("a1>c1>c2", "a1-b1"),
        ("b2>b1", "b2-b1"),
        ("c1>d1", ""),
        ("a1 b1", "a1-b1"),
        ("a1 b2 b1", "b2-b1"),
        ("a1 d1 b1", ""),
        ("a1 a1 b1", ""),
        ("a2 a1", ""),
        ("c1 c1", "c1"),
    ];
    assert_moves(&game("modern", "r g @ / x1 b y"), &cases);
}

#[test]
fn a_collapse_is_a_click_that_ends_on_its_own_cell() {
    let cases = [("a1", "a1"), ("a1 b1", "a1 b1"), ("a1>b1", ""), ("a1>b1>a1", "a1"), ("d1", "")];
    assert_moves(&game("collapse", "r r g"), &cases);
}

#[test]
fn a_link_follows_the_drag_and_dragging_back_shortens_it() {
    let cases = [
        ("a1>b1", "a1-b1"),
        ("a1>d1", "a1-b1-c1"),
        ("a1>c1>b1", "a1-b1"),
        ("a1>c1>a1", ""),
        ("a1>b1>b2>a2>a1", "a1-b1-b2-a2-a1"),
        ("a1>b1>b2>a2>a1>c1", "a1-b1-b2-a2-a1"),
        ("a1>b1>b2>a2>a1>a2", "a1-b1-b2-a2"),
        ("a1", ""),
        ("c2>b2", ""),
        ("d2", "d2"),
        ("d1", "d1"),
        ("d1>c1>d1", ""),
    ];
    assert_moves(&game("link", "r r r g* / r r x1 @"), &cases);
}

#[test]
fn a_diagonal_drag_passes_the_cells_beside_it() {
    let mut level = with_input(level("r r / r r"), "link");
    assert_eq!(moves(&after(&level, ""), "a1>b2"), "");
    level.rules.diagonals = true;
    assert_eq!(moves(&after(&level, ""), "a1>b2>b1>a2"), "a1-b2-b1-a2");
}

#[test]
fn a_booster_takes_the_next_gesture_alone_under_every_input() {
    for (rules, next) in [("classic", "a1-b1"), ("collapse", ""), ("link", "a1-b1")] {
        let game = game(rules, "r r @");
        let cases = [
            ("+hammer b1", "+hammer:b1"),
            ("+hammer d1 a1>b1 c1", "+hammer:c1"),
            ("+hammer +line a1", "+line:a1"),
            ("+free_swap b1>c1", "+free_swap:b1-c1"),
            ("+free_swap c1 c1 b1 c1", "+free_swap:b1-c1"),
            ("+shuffle +extra_moves +head_start", "+shuffle +extra_moves +head_start"),
        ];
        assert_moves(&game, &cases);
        assert_eq!(moves(&game, "+hammer c1 a1>b1"), format!("+hammer:c1 {next}").trim());
        assert_eq!(moves(&game, "+hammer +saw a1>b1"), next);
    }
}

#[test]
fn a_gesture_that_is_cancelled_or_goes_far_off_the_board_does_no_harm() {
    let game = game("link", "r r r");
    let mut gesture = Gesture::default();
    gesture.press(&game, middle("a1"));
    for point in [middle("b1"), (1.5, -1e9), (f32::NAN, 0.5), (f32::INFINITY, 0.5)] {
        assert_eq!(gesture.drag(&game, point), None);
    }
    assert_eq!(gesture.cells(), [cell("a1"), cell("b1")]);
    gesture.cancel();
    assert_eq!(gesture.release(&game), None);
}

#[test]
fn any_coordinates_give_only_moves_on_the_board() {
    let values = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e9, 256.5, -0.5, 0.5, 1.5];
    let points: Vec<(f32, f32)> = values.iter().flat_map(|&x| values.map(|y| (x, y))).collect();
    for rules in ["classic", "collapse", "link"] {
        let game = game(rules, "r r g / g b r");
        let mut gesture = Gesture::default();
        let mut made = Vec::new();
        for (&first, &second) in points.iter().flat_map(|first| points.iter().map(move |it| (first, it))) {
            for start in [first, middle("a1")] {
                gesture.press(&game, start);
                made.extend([first, second].into_iter().filter_map(|to| gesture.drag(&game, to)));
                made.extend(gesture.release(&game));
            }
        }
        assert!(!made.is_empty(), "{rules}");
        assert!(made.iter().flat_map(Move::cells).all(|cell| game.board().has_cell(cell)), "{rules}");
    }
}

#[test]
fn a_drag_goes_on_past_a_point_that_is_not_finite() {
    let game = game("link", "r r r");
    for lost in [(f32::NAN, 0.5), (0.5, f32::INFINITY)] {
        let mut gesture = Gesture::default();
        gesture.press(&game, middle("a1"));
        gesture.drag(&game, lost);
        gesture.drag(&game, middle("c1"));
        assert_eq!(gesture.release(&game), Some("a1-b1-c1".parse().unwrap()));
    }
}
