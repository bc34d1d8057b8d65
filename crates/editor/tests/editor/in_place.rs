//! Editing what is already on the board, and looking things up.

use egui::{Key, Modifiers, Role};

use crate::designer::Designer;

const LEVEL: &str = r#"Match3(format: 1, rules: "classic", colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1},
    limit: Moves(9), goals: [Collect(Red, 9)], chests: {"b2:d4": 4},
    board: [". . . . .", ". k k k .", ". k k k .", ". k k k x2", ". . . . x1"])"#;

#[test]
fn a_click_edits_a_thing_where_it_stands_and_the_counts_follow() {
    let mut designer = Designer::with_file("level.ron", LEVEL);
    designer.paint("Chest", "c3", "c3");
    designer.enter(Role::SpinButton, "Chest layers at c3", "7");
    let chest = &designer.level().large[0];
    assert_eq!((chest.area.to_string(), chest.item.layers), ("b2:d4".into(), 7));
    designer.keys(&[Key::Escape, Key::M]);
    designer.drag("e5", "e5");
    designer.click("Layers 3 at e5");
    designer.keys(&[Key::Escape]);
    ["Colours", "Goals", "On the board"].into_iter().for_each(|title| designer.click(title));
    assert!(designer.sees("Crates: 2, 5 layers") && designer.sees("Chests: 1, 7 layers"));
}

#[test]
fn a_rectangle_lays_a_row_of_portals_and_a_column_goes_in_between() {
    let mut designer = Designer::with_file("level.ron", LEVEL);
    designer.click("Portal");
    designer.keys(&[Key::U]);
    designer.drag("a5", "c1");
    designer.keys(&[Key::M]);
    designer.drag("b5", "b5");
    designer.press(Modifiers::ALT, Key::C);
    let portals = Vec::from_iter(designer.level().portals.iter().map(|(from, to)| format!("{from}-{to}")));
    assert_eq!(portals, ["a5-a1", "c5-c1", "d5-d1"]);
}

#[test]
fn help_explains_the_games_mechanics() {
    let mut designer = Designer::with_file("level.ron", LEVEL);
    designer.command("mechanics of this game");
    let vine = designer.level().element("vine".parse().unwrap()).unwrap();
    assert!(designer.sees(&designer.level().rules.explain_element(&vine)));
    designer.keys(&[Key::Escape]);
    designer.command("about");
    assert!(designer.sees(env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_tabs_stay_put_and_the_timeline_folds() {
    use egui_kittest::kittest::Queryable;
    let mut designer = Designer::with_file("level.ron", LEVEL);
    let places = ["History", "Batch", "Generate"].map(|tab| {
        designer.click(tab);
        (designer.0.get_by_label("Review").rect(), designer.center("a1"))
    });
    assert!(places.iter().all(|place| *place == places[0]), "{places:?}");
    designer.keys(&[Key::F2, Key::W]);
    designer.wait_for("Moves left: 6");
    designer.keys(&[Key::F3, Key::Home]);
    let has_row =
        |designer: &Designer| designer.0.query_all_by_label_contains("match, wave").next().is_some();
    assert!(has_row(&designer));
    designer.click("List by moves");
    assert!(!has_row(&designer));
}
