//! The mechanic editor.

use std::fs;

use cluefall_core::match3::{BoosterUse, Effect, Element, Input, Pattern, Role as ElementRole, Shape, Zone};
use cluefall_project::storage::load_level;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;
use crate::recovery::with_recovery_in;

const RULES: &str = r#"// Our house rules.
Rules(format: 2, elements: {
    // The star of the game.
    "clam": (picture: "oyster", layers: 2, max_layers: 4),
})"#;

fn level_text(name: &str, rules: &str, thing: &str) -> String {
    format!(
        r#"Match3(format: 2, name: "{name}", rules: "{rules}", colors: {{Red: 1, Green: 1, Blue: 1, Yellow: 1}},
            limit: Moves(6), goals: [Clear("{}")],
            board: [". . . . .", ". . . . .", ". . . . .", ". . . . .", ". . {thing} . ."])"#,
        thing.split(':').next().unwrap()
    )
}

/// Opens a pack in which Bay and Cove share a Rules file and use its clam, and edits that from Bay.
fn with_shared_clam() -> Designer {
    with_shared_clam_and(&[])
}

/// The same, where the Rules file of Cove extends the shared one through `mid.ron`, which has these fields.
fn with_extended_clam(fields: &str) -> Designer {
    with_shared_clam_and(&[
        ("mid.ron", format!(r#"Rules(extends: "house.ron", {fields})"#)),
        ("world.ron", r#"Rules(extends: "mid.ron", tap: true)"#.into()),
        ("cove.ron", level_text("Cove", "world.ron", "clam:4")),
    ])
}

fn with_shared_clam_and(files: &[(&str, String)]) -> Designer {
    let mut designer = Designer::new();
    let pack = r#"Pack(format: 1, name: "Coast", game: "game.ron", runs: 20,
        levels: [(file: "bay.ron"), (file: "cove.ron"), (file: "dune.ron")])"#;
    for (file, text) in [
        ("pack.ron", pack.into()),
        ("game.ron", r#"Game(format: 1, name: "Coast")"#.into()),
        ("house.ron", RULES.into()),
        ("bay.ron", level_text("Bay", "house.ron", "clam")),
        ("cove.ron", level_text("Cove", "house.ron", "clam:4")),
        ("dune.ron", level_text("Dune", "house.ron", "crate")),
    ]
    .iter()
    .chain(files)
    {
        fs::write(designer.folder().join(file), text).unwrap();
    }
    designer.open(&designer.folder().join("pack.ron"));
    designer.wait_for("Search the pack");
    designer.command("Edit mechanic: clam");
    designer
}

impl Designer {
    fn element(&self, name: &str) -> Option<Element> {
        self.level().rules.element(name.parse().unwrap()).map(|element| Element::clone(element))
    }

    /// Scrolls to a control, and clicks it.
    fn reach(&mut self, label: &str) {
        self.0.get_by_label(label).scroll_to_me();
        self.0.run_steps(10);
        self.click(label);
    }

    fn text_of(&self, file: &str) -> String {
        fs::read_to_string(self.folder().join(file)).unwrap()
    }
}

#[test]
fn a_mechanic_is_made_from_nothing_painted_and_saved() {
    let mut designer = Designer::with_new_level();
    designer.reach("New mechanic…");
    designer.click("Start from nothing");
    designer.enter(Role::TextInput, "Element name", "Sea Urchin");
    designer.enter(Role::SpinButton, "Layers", "2");
    for label in ["Choose a picture", "Picture cog", "Tint teal"] {
        designer.click(label);
    }
    for label in ["When it is removed: add an effect", "Blast cells", "Zone", "Its diagonals"] {
        designer.reach(label);
    }
    assert!(designer.sees("A fixed blocker with 2 layers. A match beside it or a blast takes one. When it is removed, it blasts its diagonals."));
    assert_eq!(designer.cell("b5"), "sea urchin 2", "the trial board has it");

    designer.click("Back to the level");
    designer.reach("Sea urchin");
    designer.drag("a1", "a1");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.click("Save as a new Rules file…");
    designer.give_path(&designer.folder().join("house.ron"));
    designer.give_path(&designer.folder().join("level.ron"));
    let saved = load_level(&designer.folder().join("level.ron")).unwrap();
    assert_eq!(&saved, designer.level());
    let urchin = saved.element_of(saved.tiles["a1".parse::<cluefall_core::Cell>().unwrap()].thing).unwrap();
    assert_eq!((urchin.name.as_str(), &*urchin.picture, &*urchin.tint), ("sea_urchin", "cog", "#38c0c0"));
    assert_eq!(urchin.on_removed, [Effect::Blast { area: Zone::Diagonals, count: 0, splash: false }]);
}

#[test]
fn a_library_entry_brings_what_it_names_and_each_change_is_undone() {
    let mut designer = Designer::with_new_level();
    let before = designer.level().clone();
    designer.command("New mechanic");
    designer.enter(Role::TextInput, "Search the library", "gourds");
    designer.click("Take pot");
    assert!(designer.element("gourd").is_some() && designer.sees("it puts 4 gourds"));
    designer.click("Special");
    assert_eq!(designer.element("pot").map(|pot| (pot.role, pot.layers)), Some((ElementRole::Special, 1)));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.element("pot").unwrap().layers, 3);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert!(designer.level() == &before && designer.sees("Start from nothing"));
    designer.press(Modifiers::COMMAND, Key::Y);
    assert!(designer.element("pot").is_some());
}

#[test]
fn showing_any_element_changes_nothing() {
    let mut designer = Designer::new();
    let library = cluefall_core::match3::Rules::library();
    fs::write(designer.folder().join("all.ron"), cluefall_files::match3::write_rules(library)).unwrap();
    fs::write(designer.folder().join("level.ron"), level_text("All", "all.ron", "crate")).unwrap();
    designer.open(&designer.folder().join("level.ron"));
    designer.command("Edit the mechanics");
    for page in ["Input", "Rewards", "Combinations", "Boosters"] {
        designer.click(page);
    }
    for element in library.elements.iter().skip(1) {
        let title = cluefall_project::format::capitalized(&element.shown_title());
        // The list comes before any control of the form that has the same name.
        designer.0.get_all_by_role_and_label(Role::Button, &title).next().unwrap().click_accesskit();
        designer.settle();
        assert!(designer.sees(&library.explain_element(element)), "{title}");
        assert!(!designer.document().is_dirty() && !designer.sees("Not applied"), "{title}");
    }
}

#[test]
fn a_flawed_change_is_shown_and_never_reaches_the_level() {
    let mut designer = Designer::with_new_level();
    designer.command("New mechanic");
    designer.reach("Take mole");
    let sound = designer.level().clone();
    designer.click("Is large");
    assert!(
        designer.sees("A cover, an underlay or a large thing cannot move.")
            && designer.sees("Not applied yet")
    );
    assert_eq!(designer.level(), &sound);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert!(!designer.sees("Not applied yet") && designer.level() == &sound);

    designer.click("Is large");
    designer.reach("Remove effect 1");
    assert!(!designer.sees("Not applied yet") && designer.element("mole").unwrap().large);
}

#[test]
fn the_trial_board_is_played_by_hand_or_by_a_bot_and_restarts_on_a_change() {
    let mut designer = Designer::with_new_level();
    designer.command("Edit the mechanics");
    designer.click("Combinations");
    designer.wait_for("30 moves left");
    designer.drag("d4", "e4");
    designer.wait_for("29 moves left");
    designer.click("Let a bot play");
    designer.wait_for("27 moves left");
    designer.click("Let a bot play");
    designer.click("The second fires too");
    designer.wait_for("30 moves left");
    assert!(designer.level().rules.combinations[0].second_fires);
}

#[test]
fn a_reward_has_a_shape_that_is_drawn_on_a_grid() {
    let mut designer = Designer::with_new_level();
    designer.command("Edit the mechanics");
    for label in ["Rewards", "Add a reward"] {
        designer.click(label);
    }
    designer.0.get_by_role_and_label(Role::Button, "Shape").click();
    designer.settle();
    for label in ["A shape that you draw", "Column 2, row 4"] {
        designer.click(label);
    }
    assert!(designer.sees("A match shape is 3 to 12 cells that are joined"));
    for label in ["Column 2, row 3", "What it earns", "Choose bomb"] {
        designer.click(label);
    }
    let reward = designer.level().rules.rewards[0];
    let shape = Shape::Drawn(Pattern::from_rows(&["###", "##.", ".#.", ".#."]).unwrap());
    assert_eq!((reward.shape, reward.gives.as_str()), (shape, "bomb"));
}

#[test]
fn a_change_measures_the_level_again_and_keeps_the_files_comments() {
    let mut designer = with_shared_clam();
    designer.wait_for("Likely");
    assert!(designer.sees("Bay, this level") && designer.sees("Cove, changes too") && !designer.sees("Dune"));
    designer.enter(Role::SpinButton, "Layers", "40");
    designer.wait_for("Harder");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.click("Change house.ron");
    let text = designer.text_of("house.ron");
    assert!(
        ["Our house rules.", "The star of the game.", "layers: 40"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn rules_that_would_break_another_level_are_not_saved_over_its_file() {
    let mut designer = with_shared_clam();
    designer.enter(Role::SpinButton, "Most layers", "3");
    assert!(designer.sees("It would not load with these rules"));
    designer.press(Modifiers::COMMAND, Key::S);
    designer.click("Change house.ron");
    assert!(designer.sees("would no longer load") && designer.sees("Cove: "));
    assert_eq!(designer.text_of("house.ron"), RULES);
}

#[test]
fn an_element_is_deleted_only_when_nothing_uses_it() {
    let mut designer = with_shared_clam();
    designer.click("Delete this element");
    assert!(designer.sees("this level\nthe level Cove") && designer.element("clam").is_some());
    for label in ["OK", "New mechanic", "Start from one of these rules' elements", "Choose clam"] {
        designer.click(label);
    }
    assert_eq!(designer.element("clam_2").unwrap().layers, 2);
    designer.click("Delete this element");
    assert!(designer.element("clam_2").is_none() && !designer.document().is_dirty());
}

#[test]
fn a_rename_follows_into_the_packs_levels_and_the_picture_in_its_game_file() {
    let mut designer = with_shared_clam();
    fs::write(designer.folder().join("shell.png"), cluefall_art::app_icon().to_pixels(8.0).to_png()).unwrap();
    designer.click("Choose a PNG…");
    designer.give_path(&designer.folder().join("shell.png"));
    assert!(designer.text_of("game.ron").contains(r#""clam": (picture: "shell.png")"#));

    designer.enter(Role::TextInput, "Element name", "crate");
    assert!(designer.sees("already means something else"));
    designer.enter(Role::TextInput, "Element name", "mussel");
    designer.click("Rename and save");
    for file in ["house.ron", "bay.ron", "cove.ron", "game.ron"] {
        let text = designer.text_of(file);
        let mut fields = text.lines().filter(|line| !line.trim().starts_with("//"));
        assert!(text.contains("mussel") && !fields.any(|line| line.contains("clam")), "{text}");
    }
    for file in ["bay.ron", "cove.ron", "dune.ron"] {
        load_level(&designer.folder().join(file)).unwrap();
    }
    assert!(designer.documents().all().iter().all(|document| !document.is_dirty()));
    assert!(designer.sees("Cove, changes too"));
}

#[test]
fn a_mechanic_that_was_not_saved_is_recovered() {
    let state = tempfile::tempdir().unwrap();
    let mut designer = with_recovery_in(state.path());
    designer.add_level();
    designer.command("New mechanic");
    designer.click("Start from nothing");
    designer.click("Cover");
    let made = designer.element("thing");
    drop(designer);
    let mut designer = with_recovery_in(state.path());
    designer.click("Restore");
    assert!(made.is_some() && designer.element("thing") == made);
}

#[test]
fn a_change_that_waits_outlasts_a_save_and_is_not_in_it() {
    let mut designer = with_shared_clam();
    for label in ["Fall", "Cover"] {
        designer.click(label);
    }
    assert!(designer.sees("Not applied yet. In this level"));
    designer.press(Modifiers::COMMAND, Key::S);
    designer.click("Change house.ron");
    let text = designer.text_of("house.ron");
    assert!(text.contains("falls: true") && !text.contains("Over"), "{text}");
    designer.click("Take it out of this level");
    assert_eq!(designer.element("clam").unwrap().slot, cluefall_core::match3::Slot::Over);
    assert_eq!(designer.level().goals, []);
}

#[test]
fn rules_that_would_break_a_level_or_a_file_that_extends_them_are_not_saved() {
    for (fields, cause) in [
        ("", "Cove: "),
        (r#"elements: {"pot": (on_hit: [Put(things: ["clam:4"], area: Board)])}"#, "mid.ron:1:"),
    ] {
        let mut designer = with_extended_clam(fields);
        assert!(designer.sees("Cove, changes too"));
        designer.enter(Role::SpinButton, "Most layers", "3");
        assert!(designer.sees("It would not load with these rules"));
        designer.press(Modifiers::COMMAND, Key::S);
        designer.click("Change house.ron");
        assert!(designer.sees("would no longer load") && designer.sees(cause), "{fields}");
        assert_eq!(designer.text_of("house.ron"), RULES);
        assert_eq!(designer.element("clam").unwrap().most_layers(), 3);
    }
}

#[test]
fn a_rename_follows_into_a_level_whose_rules_extend_the_file() {
    let mut designer = with_extended_clam("");
    let extending = ["mid.ron", "world.ron"].map(|file| designer.text_of(file));
    designer.enter(Role::TextInput, "Element name", "mussel");
    designer.click("Rename and save");
    let cove = load_level(&designer.folder().join("cove.ron")).unwrap();
    assert!(cove.rules.tap && designer.text_of("cove.ron").contains("mussel:4"));
    assert_eq!(["mid.ron", "world.ron"].map(|file| designer.text_of(file)), extending);
    assert!(designer.documents().all().iter().all(|it| !it.is_dirty() && it.external_change().is_none()));
}

#[test]
fn an_element_that_an_extending_file_names_is_not_renamed_or_deleted() {
    for (element, names_clam) in
        [(r#""clam": (layers: 3)"#, true), (r#""big": (extends: "clam")"#, true), (r#""mussel": ()"#, false)]
    {
        let mut designer = with_extended_clam(&format!("elements: {{{element}}}"));
        designer.enter(Role::TextInput, "Element name", "mussel");
        assert!(designer.sees("mid.ron extends these rules"), "{element}");
        for label in ["OK", "Delete this element"] {
            designer.click(label);
        }
        assert!(designer.sees("the level Cove"));
        assert_eq!(designer.sees("mid.ron, which extends these rules"), names_clam, "{element}");
        assert!(designer.documents().all().iter().all(|document| !document.is_dirty()));
        assert_eq!(designer.text_of("house.ron"), RULES);
    }
}

#[test]
fn elements_have_the_names_that_the_game_file_gives_them() {
    let game = r#"Game(format: 2, things: {"clam": (name: "Scallop"), "x1": (name: "Driftwood")})"#;
    let mut designer = with_shared_clam_and(&[("game.ron", game.into())]);
    assert!(designer.sees("The Game file calls it Scallop"));
    assert!(designer.0.query_by_label("Clam").is_none() && designer.0.query_by_label("Crate").is_none());
    for label in ["Driftwood", "New mechanic", "Start from one of these rules' elements", "Choose Scallop"] {
        designer.click(label);
    }
    assert!(designer.sees("It follows changes to the Scallop."));
}

#[test]
fn save_all_goes_on_after_asking_about_the_rules() {
    let mut designer = with_shared_clam();
    designer.reach("Tint teal");
    assert_eq!(designer.element("clam").unwrap().tint, "#38c0c0");
    designer.reach("Cove, changes too");
    assert_eq!(designer.level().meta.name, "Cove");
    designer.reach("Crate");
    designer.drag("a1", "a1");
    let dirty = designer.documents().all().iter().filter(|document| document.is_dirty());
    assert_eq!(dirty.map(|document| document.file_name()).collect::<Vec<_>>(), ["bay.ron", "cove.ron"]);
    designer.command("Save all");
    designer.click("Change house.ron");
    assert!(designer.documents().all().iter().all(|document| !document.is_dirty()));
    assert!(designer.text_of("house.ron").contains("tint"));
}

#[test]
fn a_booster_is_added_tried_changed_and_removed() {
    let mut designer = Designer::with_new_level();
    let before = designer.level().clone();
    designer.command("Edit the boosters");
    designer.click("Add a booster");
    assert!(designer.0.get_by_label("Booster name").is_focused());
    designer.enter(Role::TextInput, "Booster name", "hammer");
    assert!(designer.sees("already means something else"));
    designer.enter(Role::TextInput, "Booster name", "Big Mallet");
    for label in ["Zone", "Its column"] {
        designer.reach(label);
    }
    assert!(designer.sees("Big mallet. Put on any cell, it blasts its column."));
    designer.wait_for("30 moves left");
    designer.click("Use it");
    designer.drag("c3", "c3");
    designer.wait_for("30 moves left. 1 booster used.");

    for label in ["How it is used", "As a shuffle"] {
        designer.reach(label);
    }
    let booster = &designer.level().rules.boosters[6];
    assert_eq!(
        (booster.name.as_str(), booster.used, booster.effects.len()),
        ("big_mallet", BoosterUse::AsShuffle, 0)
    );
    designer.reach("Remove booster 7");
    assert_eq!(designer.level(), &before);
}

#[test]
fn the_trial_board_follows_the_input() {
    let mut designer = Designer::with_new_level();
    designer.command("Edit the mechanics");
    for label in ["Input", "Input: link"] {
        designer.click(label);
    }
    designer.wait_for("30 moves left");
    designer.drag("c3", "d3");
    designer.wait_for("29 moves left");
    for label in ["Input: collapse", "Rewards", "Add a reward"] {
        designer.click(label);
    }
    designer.wait_for("30 moves left");
    designer.drag("c3", "c3");
    designer.wait_for("29 moves left");
    assert!(designer.level().rules.input == Input::Collapse && designer.sees("A group of 6 or more"));
}

#[test]
fn a_deliverable_that_walks_stops_falling_and_is_tried_on_a_route() {
    let mut designer = Designer::with_new_level();
    designer.command("New mechanic");
    for label in ["Start from nothing", "Deliverable", "Walk along a route"] {
        designer.click(label);
    }
    assert!(
        designer.element("thing").is_some_and(|it| it.walks && !it.falls) && !designer.sees("Not applied")
    );
    designer.wait_for("Lead 1 thing home");
    designer.click("Blocker");
    assert!(designer.element("thing").is_some_and(|it| !it.walks && it.role == ElementRole::Obstacle));
}

#[test]
fn a_rename_follows_onto_a_later_board_of_another_level() {
    let later = r#"limit: Moves(6), later_boards: [(goals: [Clear("clam")], board: [". . .", ". . .", ". clam ."])],"#;
    let dune = level_text("Dune", "house.ron", "crate").replace("limit: Moves(6),", later);
    let mut designer = with_shared_clam_and(&[("dune.ron", dune)]);
    designer.enter(Role::TextInput, "Element name", "mussel");
    designer.click("Rename and save");
    assert_eq!(designer.text_of("dune.ron").matches("mussel").count(), 2);
    assert_eq!(load_level(&designer.folder().join("dune.ron")).unwrap().board_count(), 2);
}
