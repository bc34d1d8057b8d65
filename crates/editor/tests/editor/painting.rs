//! The tools and the inspector.

use cluefall_core::match3::built_in::{EGG, INGREDIENT, JELLY};
use cluefall_core::match3::{Color, Goal, Limit};
use egui::{Key, Modifiers, PointerButton, Role};

use crate::designer::Designer;

#[test]
fn a_fill_stops_at_other_things_and_the_eraser_keeps_to_its_layer() {
    let mut designer = Designer::with_new_level();
    designer.paint("Hole", "a3", "h3");
    designer.paint("Green piece", "a1", "b1");
    designer.click("Fill");
    designer.click("Jelly");
    designer.paint("Layers 2", "d2", "d2");
    assert_eq!(
        ["a1", "a3", "a4"].map(|cell| designer.cell(cell)),
        ["green piece, jelly 2", "hole", "random piece"]
    );
    designer.press(Modifiers::NONE, Key::E);
    designer.drag("a1", "a1");
    designer.press(Modifiers::NONE, Key::Num1);
    designer.stroke(PointerButton::Secondary, designer.center("b1"), designer.center("b1"));
    assert_eq!(["a1", "b1"].map(|cell| designer.cell(cell)), ["green piece", "random piece, jelly 2"]);
}

#[test]
fn a_wall_keeps_to_the_line_that_it_began_on() {
    let mut designer = Designer::with_new_level();
    designer.click("Wall");
    let edge = designer.center("b2").lerp(designer.center("c2"), 0.45);
    designer.stroke(PointerButton::Primary, edge, designer.center("d4"));
    let walls: Vec<_> = designer.level().walls.iter().map(ToString::to_string).collect();
    assert_eq!(walls, ["b2-c2", "b3-c3", "b4-c4"]);
}

#[test]
fn the_inspector_sets_size_limit_colours_and_goals() {
    let mut designer = Designer::with_new_level();
    designer.enter(Role::SpinButton, "Columns", "12");
    designer.enter(Role::SpinButton, "Limit amount", "33");
    designer.enter(Role::SpinButton, "Weight of cyan", "0.5");
    designer.click("Deal green");
    designer.click("Add a goal");
    designer.click("Clear jelly");
    designer.click("Remove goal 1");
    let level = designer.level();
    assert_eq!((level.tiles.width(), level.limit), (12, Limit::Moves(33)));
    assert_eq!((level.colors[Color::Cyan], level.colors[Color::Green]), (0.5, 0.0));
    assert_eq!(level.goals, [Goal::Clear(JELLY)]);
}

#[test]
fn each_level_has_its_own_undo() {
    let mut designer = Designer::with_new_level();
    designer.enter(Role::TextInput, "Name", "First");
    designer.paint("Stone", "a1", "a1");
    designer.add_level();
    designer.drag("b1", "b1");
    designer.click("Level First");
    designer.click("Undo");
    assert_eq!(designer.cell("a1"), "random piece");
    designer.click("Level Untitled");
    assert_eq!(designer.cell("b1"), "stone 1");
}

#[test]
fn a_painted_obstacle_is_offered_as_a_goal_until_it_is_one() {
    let mut designer = Designer::new();
    designer.add_level();
    assert!(!designer.sees("Add the goal"));
    designer.paint("Egg", "a1", "a1");
    designer.click("Add the goal to clear eggs");
    let goals = &designer.document().puzzle().match3().unwrap().goals;
    assert!(goals.contains(&Goal::Clear(EGG)) && !designer.sees("Add the goal"));
}

#[test]
fn an_entry_is_found_by_name_and_keeps_its_own_layers() {
    let mut designer = Designer::with_new_level();
    designer.command("egg");
    designer.paint("Layers 3", "a1", "a1");
    designer.paint("Crate", "b1", "b1");
    designer.paint("Egg", "c1", "c1");
    assert!(designer.rows()[0].starts_with("e3x1e3"), "{:?}", designer.rows());
}

#[test]
fn painted_ingredients_are_offered_as_a_goal_and_painting_an_exit_removes_none() {
    let mut designer = Designer::with_new_level();
    designer.paint("Ingredient", "a1", "b1");
    designer.click("Add the goal to deliver ingredients");
    assert_eq!(designer.level().goals.last(), Some(&Goal::Deliver(INGREDIENT, 2)));
    let exits = designer.level().paths().exits;
    designer.paint("Exit", "a8", "d8");
    assert_eq!(designer.level().paths().exits, exits);
}
