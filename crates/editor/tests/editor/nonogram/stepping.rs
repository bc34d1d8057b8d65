//! The solve, deduction by deduction.

use egui::{Key, Modifiers};

use super::{DIAGONAL, HEART};
use crate::designer::Designer;

fn debugging(text: &str) -> Designer {
    let mut designer = Designer::with_nonogram(text);
    designer.press(Modifiers::NONE, Key::F3);
    designer.wait_for("Technique: Start");
    designer
}

#[test]
fn each_step_shows_its_line_clues_and_reason_and_the_last_has_the_picture() {
    let mut designer = debugging(HEART);
    assert_eq!(designer.cell("a2"), "undecided");
    designer.click("Next frame");
    assert!(designer.sees("Technique: Fit") && designer.sees("Row 2 reads 5"));
    assert!(designer.sees("The block of row 2 has one place left"));
    assert_eq!(designer.cells("a2 b1"), ["black", "undecided"]);
    designer.click("Last frame");
    assert_eq!(designer.cells("a1 b1 c1 c4"), ["crossed", "black", "crossed", "black"]);
}

#[test]
fn the_heat_map_tells_when_a_cell_falls_and_a_click_goes_there() {
    let mut designer = debugging(HEART);
    designer.click("Heat map");
    assert_eq!(designer.cells("e2 c3"), ["undecided, frame 2", "undecided, frame 3"]);
    designer.drag("c3", "c3");
    assert!(designer.sees("Frame 3 of") && designer.sees("Technique: Overlap"));
}

#[test]
fn the_steps_end_where_there_are_two_solutions_and_follow_an_edit() {
    let mut designer = debugging(DIAGONAL);
    assert!(designer.sees("Cells left open: 4"));
    designer.press(Modifiers::NONE, Key::F1);
    designer.drag("b1", "b1");
    designer.press(Modifiers::NONE, Key::F3);
    designer.wait_for("Technique: Start");
    designer.click("Last frame");
    assert_eq!(designer.cells("a1 b1 a2 b2"), ["black", "black", "crossed", "black"]);
}
