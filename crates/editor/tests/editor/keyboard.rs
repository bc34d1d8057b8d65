//! Painting and playing with the cell cursor, and the names that a screen reader is given.

use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, Backspace, Enter, Space};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};

use crate::designer::Designer;
use crate::tools::each_kind;

impl Designer {
    fn shift_arrows(&mut self, arrows: &[Key]) {
        self.0.key_combination_modifiers(Modifiers::SHIFT, arrows);
        self.settle();
    }
}

#[test]
fn the_cursor_paints_drags_erases_and_moves_a_selection() {
    for mut designer in each_kind() {
        designer.keys(&[ArrowRight, ArrowRight, Enter]);
        assert!(designer.sees("Board, at b1: "));
        designer.0.key_down(Space);
        designer.keys(&[ArrowDown, ArrowRight, ArrowRight]);
        designer.0.key_up(Space);
        designer.keys(&[Backspace]);
        designer.shows(".o.. .oo. ....");
        (0..2).for_each(|_| designer.press(Modifiers::COMMAND, Key::Z));
        designer.shows(".o.. .... ....");
        designer.keys(&[Key::M, ArrowLeft]);
        designer.shift_arrows(&[ArrowLeft, Key::ArrowUp]);
        designer.shift_arrows(&[ArrowDown, ArrowLeft]);
        designer.shows(".... o... ....");
    }
}

#[test]
fn the_cursor_walls_the_edges_that_it_crosses() {
    let mut designer = Designer::with_new_level();
    designer.click("Lock");
    designer.keys(&[Key::CloseBracket, Key::F6]);
    designer.shift_arrows(&[ArrowRight, ArrowDown]);
    assert_eq!(Vec::from_iter(designer.level().walls.iter().map(ToString::to_string)), ["a1-b1", "b1-b2"]);
}

#[test]
fn the_cursor_plays_both_kinds() {
    let mut designer = Designer::new();
    designer.click("Sample One move");
    designer.keys(&[Key::F2, Key::F6, ArrowRight, ArrowRight, ArrowDown]);
    designer.shift_arrows(&[ArrowDown]);
    designer.wait_for("Level won");

    let mut designer = each_kind().last().unwrap();
    designer.drag("a1", "b1");
    designer.0.hover_at(designer.center("a1"));
    designer.keys(&[Key::F2, Key::F6]);
    designer.shift_arrows(&[ArrowRight]);
    designer.wait_for("Solved");
}

#[test]
fn every_control_has_a_name_in_every_mode() {
    for mut designer in each_kind() {
        for key in [Key::F1, Key::F2, Key::F3] {
            designer.keys(&[key]);
            let controls =
                By::new().predicate(|node| node.data().supports_action(egui::accesskit::Action::Focus));
            let controls: Vec<_> = designer.0.query_all(controls).map(|node| node.accesskit_node()).collect();
            assert!(controls.iter().any(|node| node.role() == Role::Grid));
            for node in controls {
                let name = node.label().unwrap_or_default();
                assert!(
                    name.chars().any(char::is_alphanumeric),
                    "{key:?}: {:?} at {:?}",
                    node.role(),
                    node.bounding_box()
                );
            }
        }
    }
}
