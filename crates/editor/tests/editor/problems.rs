//! The Problems tab.

use egui::{Key, Modifiers};

use crate::designer::Designer;

const LEVEL: &str = r#"Match3(rules: "classic", colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1},
    limit: Moves(9), goals: [Collect(Blue, 30)],
    board: ["r r r . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . ."])"#;

fn designer() -> Designer {
    let mut designer = Designer::with_file("level.ron", LEVEL);
    designer.wait_for("Problems: 1 warning");
    designer.click("Problems: 1 warning");
    designer
}

#[test]
fn the_problems_follow_painting_and_undo() {
    let mut designer = designer();
    assert!(designer.sees("Level has 1 warning") && designer.sees("Change one of them"));
    designer.press(Modifiers::NONE, Key::E);
    designer.drag("b1", "b1");
    designer.wait_for("No problems found");
    assert!(!designer.sees("Level has"));
    designer.press(Modifiers::COMMAND, Key::Z);
    designer.wait_for("Change one of them");
}

#[test]
fn a_click_on_a_problem_brings_its_cells_into_view() {
    let mut designer = designer();
    for _ in 0..7 {
        designer.press(Modifiers::COMMAND, Key::Equals);
    }
    assert!(!designer.sees("a1: "));
    let message = designer.level().problems()[0].message.clone();
    designer.click(&format!("Warning: {message}"));
    assert!(designer.sees("a1: ") && designer.sees("c1: "));
}
