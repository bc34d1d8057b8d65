//! The tools, the clues and the verdict.

use egui::{Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use super::{DIAGONAL, HEART};
use crate::designer::Designer;

#[test]
fn the_clues_and_the_verdict_follow_the_brush() {
    let mut designer = Designer::new();
    designer.click("New nonogram");
    assert!(designer.sees("Verdict: Blank"));
    designer.drag("a1", "c1");
    assert!(designer.sees("Clues of row 1: 3") && designer.sees("Clues of column d: 0"));
    designer.wait_for("Grade: Easy");
    designer.right_drag("b1", "c1");
    designer.drag("c3", "c3");
    designer.wait_for("Verdict: Several solutions");
    assert!(designer.sees("4 cells in doubt") && designer.sees("Problems: 1 error"));
    designer.click("Undo");
    designer.wait_for("Verdict: Unique");
    assert!(designer.sees("Problems: no problems"));
}

#[test]
fn the_second_solution_shows_and_a_suggested_edit_is_one_click_and_one_undo() {
    let mut designer = Designer::with_nonogram(DIAGONAL);
    designer.wait_for(": unique by lines");
    designer.click("Show the second solution");
    assert_eq!(designer.cells("a1 b1"), ["blank", "black"]);
    assert!(!designer.document().is_dirty());
    designer.0.query_all_by_label_contains(": unique by lines").next().unwrap().click();
    designer.wait_for("Line logic solves it");
    designer.click("Undo");
    designer.wait_for("Verdict: Several solutions");
    assert!(!designer.document().is_dirty());
}

#[test]
fn a_given_cell_counts_for_the_verdict() {
    let mut designer = Designer::with_nonogram(DIAGONAL);
    designer.paint("Give cells", "b1", "b1");
    assert_eq!(designer.cell("b1"), "blank, given");
    designer.wait_for("Verdict: Unique");
    designer.drag("b1", "b1");
    designer.wait_for("Verdict: Several solutions");
}

#[test]
fn colours_are_added_filled_with_picked_changed_and_removed() {
    let mut designer = Designer::with_nonogram(HEART);
    designer.click("Add a colour");
    designer.paint("Fill", "c3", "c3");
    designer.click("Brush");
    designer.paint("Add a colour", "a4", "b4");
    assert!(designer.sees("Clues of row 4: 2b, 1r"));
    designer.alt_click("c4");
    designer.enter(Role::TextInput, "Colour code", "#102030");
    assert_eq!(designer.nonogram().palette.colors[0].rgb, [0x10, 0x20, 0x30]);
    designer.click("Remove this colour");
    assert_eq!(designer.picture(), [".....", ".....", ".....", "bb..."]);
}

#[test]
fn undoing_the_colour_in_hand_leaves_black() {
    let mut designer = Designer::with_nonogram(DIAGONAL);
    designer.click("Add a colour");
    designer.click("Undo");
    designer.drag("b1", "b1");
    assert_eq!(designer.picture(), ["##", ".#"]);
}

#[test]
fn the_inspector_sets_size_and_credits() {
    let mut designer = Designer::with_nonogram(HEART);
    designer.enter(Role::SpinButton, "Columns", "3");
    designer.click("Credits");
    designer.enter(Role::TextInput, "Copyright", "Public domain");
    assert_eq!(designer.picture(), [".#.", "###", ".##", "..#"]);
    assert_eq!(designer.nonogram().credits.copyright, "Public domain");
}

#[test]
fn a_level_with_only_clues_shows_its_picture_and_takes_it_at_the_first_edit() {
    let mut designer =
        Designer::with_nonogram(r#"Nonogram(format: 1, rows: ["2", "1"], columns: ["2", "1"])"#);
    assert_eq!(designer.cells("a2 b2"), ["black", "blank"]);
    assert!(!designer.document().is_dirty());
    designer.right_drag("a1", "a1");
    assert_eq!(designer.picture(), [".#", "#."]);
    designer.click("Undo");
    assert_eq!(designer.nonogram().picture(), None);
    designer.wait_for("Keep this picture");
    designer.click("Keep this picture");
    assert_eq!(designer.picture(), ["##", "#."]);
}

#[test]
fn clues_that_cannot_be_met_say_why_in_every_mode() {
    let mut designer =
        Designer::with_nonogram(r#"Nonogram(format: 1, rows: ["2", "1"], columns: ["1", "1"])"#);
    assert!(designer.sees("The rows add up to 3 cells and the columns to 2"));
    designer.drag("a1", "a1");
    assert!(!designer.document().is_dirty());
    for mode in [Key::F2, Key::F3] {
        designer.press(Modifiers::NONE, mode);
        assert!(designer.sees("Verdict: No solution"));
    }
}

#[test]
fn the_clues_of_the_largest_picture_stay_in_view_and_an_idle_window_rests() {
    let mut designer = Designer::new();
    designer.click("New nonogram");
    designer.drag("a1", "a1");
    designer.enter(Role::SpinButton, "Columns", "200");
    designer.enter(Role::SpinButton, "Rows", "200");
    designer.wait_for("Grade: Easy");
    assert_eq!(designer.0.query_all_by_role(Role::GridCell).count(), 32 * 32, "those round the pointer");
    (0..12).for_each(|_| designer.press(Modifiers::COMMAND, Key::Equals));
    let (clues, cell) = (designer.0.get_by_label("Clues of row 100: 0").rect(), designer.center("cv100"));
    designer.stroke(PointerButton::Middle, cell, cell - vec2(200.0, 0.0));
    assert_eq!(designer.0.get_by_label("Clues of row 100: 0").rect(), clues);
    assert!(clues.left() >= 0.0 && clues.right() < designer.center("dc100").x);
    assert!(designer.0.run() < 50, "it went on repainting");
}
