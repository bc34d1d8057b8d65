//! Marks, undo, hints, the four kinds of feedback, and the overlay.

use egui::{Key, Modifiers};

use super::HEART;
use crate::designer::Designer;

fn playing(text: &str) -> Designer {
    let mut designer = Designer::with_nonogram(text);
    designer.press(Modifiers::NONE, Key::F2);
    designer
}

#[test]
fn a_drag_keeps_to_its_line_spares_other_marks_and_takes_away_its_own() {
    let mut designer = playing(HEART);
    designer.right_drag("c1", "c1");
    designer.alt_click("d1");
    assert_eq!(designer.cells("c1 d1"), ["crossed", "not sure"]);
    designer.drag("b1", "e2");
    assert_eq!(designer.cells("b1 c1 d1 e1 e2"), ["black", "crossed", "black", "black", "undecided"]);
    designer.drag("e1", "c1");
    assert_eq!(designer.cells("b1 c1 d1 e1"), ["black", "crossed", "undecided", "undecided"]);
}

#[test]
fn undo_in_play_takes_back_a_stroke_and_leaves_the_picture_alone() {
    let mut designer = Designer::with_nonogram(HEART);
    designer.drag("a1", "a1");
    designer.press(Modifiers::NONE, Key::F2);
    designer.drag("a2", "e2");
    for _ in 0..2 {
        designer.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!((designer.cell("c2"), &designer.picture()[0]), ("undecided".into(), &"##.#.".into()));
    designer.click("Redo");
    assert_eq!(designer.cell("c2"), "black");
    designer.click("Restart");
    assert_eq!(designer.cell("c2"), "undecided");
}

#[test]
fn each_kind_of_feedback_tells_its_share() {
    let mut designer = playing(HEART);
    for (feedback, clues, beside) in [
        ("None", "3", "undecided"),
        ("Clues show as done", "3 done", "undecided"),
        ("Done lines are crossed out too", "3 done", "crossed"),
    ] {
        designer.click(feedback);
        designer.drag("b3", "d3");
        assert_eq!(designer.sees("Clues of row 3: 3 done"), clues == "3 done", "{feedback}");
        assert_eq!(designer.cell("a3"), beside, "{feedback}");
    }
    designer.click("Mistakes show at once");
    designer.drag("b1", "e1");
    assert_eq!(designer.cells("b1 c1 d1"), ["black", "crossed", "undecided"]);
    assert!(designer.sees("Lives left: 2"));
    designer.drag("a1", "a1");
    designer.right_drag("a2", "a2");
    assert!(designer.sees("Lost: out of lives"));
}

#[test]
fn the_picture_wins_and_its_givens_cannot_be_changed() {
    let mut designer =
        playing(r##"Nonogram(format: 1, palette: {"r": "#f00"}, picture: ["#r", "r."], givens: ["a1"])"##);
    designer.click("Colour r");
    designer.drag("a1", "b1");
    assert_eq!(designer.cells("a1 b1"), ["black, given", "colour r"]);
    assert!(!designer.sees("Solved"));
    designer.drag("a2", "a2");
    assert!(designer.sees("Solved"));
}

#[test]
fn a_hint_names_a_mistake_first_and_then_the_next_step() {
    let mut designer = playing(HEART);
    designer.drag("a1", "a1");
    designer.press(Modifiers::NONE, Key::H);
    designer.wait_for("The mark on a1 is a mistake");
    designer.click("Undo");
    assert!(!designer.sees("is a mistake"));
    designer.click("Hint");
    designer.wait_for("The block of row 2 has one place left");
}

#[test]
fn the_overlay_says_why_a_line_is_ambiguous() {
    let mut designer = playing(r######"Nonogram(format: 1, picture: ["##.##", "#####"])"######);
    designer.click("Blocks and anchors");
    designer.drag("b1", "c1");
    designer.right_drag("a1", "e1");
    assert!(designer.sees("Row 1 is ambiguous"));
    assert!(designer.sees("2 from b1, anchored to both ends: clue 1 from the start, clue 2 from the end"));
}
