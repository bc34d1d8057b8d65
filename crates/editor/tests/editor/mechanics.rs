//! The brushes for chests, treasure, carpet, flow and supply.

use egui::{Event, Key, Modifiers, PointerButton, Role};

use crate::designer::Designer;

#[test]
fn each_brush_paints_in_one_step_and_is_picked_up_and_erased() {
    for (brush, end, expected) in [
        ("Chest", "c4", "chest, b3:c4 with 3 layers"),
        ("Treasure", "c4", "random piece, jelly 1, treasure b3:c4"),
        ("Carpet", "c3", "random piece, carpet"),
        ("Flow", "b2", "random piece, flow up"),
        ("Portal", "f6", "random piece, portal to f6"),
        ("Spawner", "c3", "random piece, spawner"),
        ("Conveyor", "e3", "random piece, conveyor to c3"),
        ("Region", "c3", "random piece, region 1"),
        ("Exit", "c3", "random piece, exit"),
    ] {
        let mut designer = Designer::with_new_level();
        let blank = designer.level().clone();
        designer.paint(brush, "b3", end);
        assert_eq!(designer.cell("b3"), expected);
        designer.click("Undo");
        assert_eq!(designer.level(), &blank, "{brush}");
        designer.click("Redo");
        designer.click("Stone");
        let (pos, button) = (designer.center("b3"), PointerButton::Primary);
        for pressed in [true, false] {
            designer.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::ALT });
        }
        designer.settle();
        designer.stroke(PointerButton::Secondary, pos, designer.center(end));
        if brush == "Treasure" {
            assert_eq!(designer.cell("b3"), "random piece, jelly 1");
        } else {
            assert_eq!(designer.level(), &blank, "{brush}");
        }
    }
}

#[test]
fn flow_fills_and_spawners_are_erased_from_the_automatic_ones() {
    let mut designer = Designer::with_new_level();
    designer.click("Spawner");
    designer.stroke(egui::PointerButton::Secondary, designer.center("a1"), designer.center("a1"));
    assert_eq!(designer.level().spawners.as_ref().map(|cells| cells.len()), Some(7));
    designer.click("Automatic spawners");
    assert_eq!(designer.level().spawners, None);
    designer.click("Fill");
    designer.click("Flow");
    designer.paint("Flow left", "a1", "a1");
    assert_eq!(designer.cell("h8"), "random piece, flow left");
}

#[test]
fn the_popover_edits_a_queue_and_drops() {
    let mut designer = Designer::with_new_level();
    designer.paint("Queue and drops", "c1", "c1");
    designer.enter(Role::TextInput, "Queue tokens", "r g b*");
    for label in [
        "Add to the queue: ingredient",
        "Queued 1: red piece",
        "Move later",
        "Queued 1: green piece",
        "Remove from the queue",
        "Add a drop",
        "Cap drop 1",
        "Drop 1: ingredient",
        "Drop instead: egg",
    ] {
        designer.click(label);
    }
    designer.enter(Role::SpinButton, "Chance of drop 1", "7");
    designer.enter(Role::TextInput, "Queue tokens", "r #");
    assert!(designer.sees("`#` cannot come from a spawner"));
    let queue: Vec<_> = designer.level().queues.values().flatten().map(ToString::to_string).collect();
    assert_eq!(queue, ["r", "b*", "i"]);
    let drop = &designer.level().drops[0];
    assert_eq!((drop.thing.to_string().as_str(), drop.chance, drop.cap), ("e1", 0.07, Some(1)));
    designer.press(Modifiers::NONE, Key::Escape);
    designer.paint("Eraser", "c1", "c1");
    assert_eq!(designer.cell("c1"), "random piece");
}
