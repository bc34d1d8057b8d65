//! Painting a level of several boards, routes and liquid.

use std::fs;

use cluefall_core::match3::{Goal, Limit};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

impl Designer {
    fn chord(&mut self, key: Key) {
        self.press(Modifiers::COMMAND | Modifiers::SHIFT, key);
    }

    fn widths(&self) -> Vec<u8> {
        self.level().boards().map(|board| board.tiles.width()).collect()
    }

    /// Starts a level whose second board is 5 wide, and is shown.
    fn with_two_boards() -> Self {
        let mut designer = Self::with_new_level();
        designer.chord(Key::B);
        designer.enter(Role::SpinButton, "Columns", "5");
        designer
    }
}

#[test]
fn a_second_board_brings_tabs_and_moves_no_cell() {
    let mut designer = Designer::with_new_level();
    let corners = |designer: &Designer| ["a1", "h8"].map(|cell| designer.center(cell));
    let before = corners(&designer);
    assert!(!designer.sees("Board 1") && !designer.sees("WHOLE LEVEL"));
    designer.click("Boards");
    designer.click("Add a board");
    assert!(designer.sees("Board 1 of 2") && designer.sees("BOARD 2 OF 2 ONLY"));
    assert_eq!(corners(&designer), before);
    (0..20).for_each(|_| designer.chord(Key::D));
    assert_eq!((designer.document().board_count(), corners(&designer)), (16, before));
    let [tab, menu] = ["Board 16 of 16", "Boards"].map(|name| designer.0.get_by_label(name).rect());
    assert!(tab.right() < menu.left() && menu.right() <= 1000.0, "{tab:?} {menu:?}");
}

#[test]
fn the_tools_and_the_inspector_edit_the_shown_board_and_undo_goes_back_to_it() {
    let mut designer = Designer::with_two_boards();
    designer.paint("Egg", "a1", "a1");
    designer.click("Add the goal to clear eggs");
    designer.enter(Role::SpinButton, "Limit amount", "33");
    designer.click("Board 1 of 2");
    assert_eq!((designer.cell("a1").as_str(), designer.level().limit), ("random piece", Limit::Moves(33)));
    assert_eq!(Vec::from_iter(designer.level().boards().map(|board| board.goals.len())), [1, 2]);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.document().board_index(), 0);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert!(designer.document().board_index() == 1 && designer.cell("a1").starts_with("egg"));
}

#[test]
fn keys_and_the_palette_show_reorder_and_remove_boards() {
    let mut designer = Designer::with_two_boards();
    designer.chord(Key::PageUp);
    assert_eq!((designer.widths(), designer.document().board_index()), (vec![5, 8], 0));
    designer.press(Modifiers::COMMAND, Key::A);
    designer.press(Modifiers::COMMAND, Key::PageDown);
    assert!(designer.document().board_index() == 1 && !designer.sees("Selected"));
    designer.command("show board 1");
    assert_eq!(designer.document().board_index(), 0);
    designer.command("duplicate the board");
    assert_eq!(designer.widths(), [5, 5, 8]);
    designer.press(Modifiers::COMMAND, Key::PageDown);
    designer.chord(Key::Backspace);
    assert_eq!((designer.widths(), designer.document().undo_name()), (vec![5, 5], Some("remove board 3")));
}

#[test]
fn a_click_on_a_problem_goes_to_its_board_even_from_play() {
    let mut designer = Designer::with_two_boards();
    designer.click("Deal red");
    designer.click("Board 1 of 2");
    designer.keys(&[Key::F2]);
    designer.chord(Key::M);
    designer.wait_for("Error: board 2:");
    designer.settle();
    designer.0.get_by_label_contains("Error: board 2:").click();
    designer.settle();
    assert!(designer.document().board_index() == 1 && designer.sees("Board 2 of 2"));
}

#[test]
fn the_review_goes_to_a_change_on_a_later_board_and_an_outside_change_reaches_it() {
    let mut designer = Designer::with_two_boards();
    let file = designer.folder().join("two.ron");
    designer.paint("Stone", "b2", "b2");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.give_path(&file);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("s1", "s2")).unwrap();
    designer.wait_for("b2: stone 2");
    designer.paint("Crate", "c3", "c3");
    designer.click("Board 1 of 2");
    designer.command("review the changes");
    designer.0.get_by_label_contains("board 2 c3: ").click();
    designer.settle();
    assert_eq!(designer.document().board_index(), 1);
}

#[test]
fn a_walker_comes_from_the_library_with_its_goal_and_a_hole_cuts_its_route() {
    let mut designer = Designer::with_new_level();
    designer.paint("Route", "a2", "f2");
    assert!(!designer.document().has_edited_rules());
    designer.paint("Walker", "a2", "a2");
    designer.click("Add the goal to lead walkers home");
    assert!(matches!(designer.level().goals.last(), Some(Goal::Deliver(_, 1))));
    designer.paint("Hole", "d2", "d2");
    assert!(designer.sees("The route from a2 to f2 was cut") && designer.level().routes.len() == 2);
    (0..3).for_each(|_| designer.press(Modifiers::COMMAND, Key::Z));
    assert!(!designer.document().has_edited_rules() && designer.level().routes[0].len() == 6);
}

#[test]
fn the_inspector_sets_the_liquid_and_the_palette_has_the_bottle() {
    let mut designer = Designer::with_two_boards();
    designer.enter(Role::SpinButton, "Rows of liquid", "99");
    designer.paint("Bottle", "a1", "a1");
    assert_eq!(Vec::from_iter(designer.level().boards().map(|board| board.liquid)), [0, 8]);
    assert!(designer.cell("a1").contains("bottle"));
}
