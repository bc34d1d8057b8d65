//! A pack with a Game file: painting, properties, the Game panel, import and review.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::Property;
use cluefall_project::pack::Pack;
use cluefall_project::storage;
use egui::{Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::TempPack;
use crate::designer::Designer;

/// A copy of the sample that has a Game file.
pub(super) struct TempGamePack(TempDir);

impl TempGamePack {
    pub(super) fn new() -> Self {
        let game_pack = Self(tempfile::tempdir().unwrap());
        let mut pack = Pack::open(Path::new("../../levels/tide-pools")).unwrap();
        pack.runs = 40;
        pack.unpack(&game_pack.file("")).unwrap();
        game_pack
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("pools").join(name)
    }

    pub(super) fn opened(&self) -> Designer {
        let mut designer = Designer::new();
        designer.open_pack(&self.file("pack.ron"));
        designer
    }
}

impl Designer {
    fn offers(&self, name: &str) -> bool {
        self.0.query_by_role_and_label(Role::Button, name).is_some()
    }

    pub(super) fn fill_in(&mut self, name: &str, text: &str) {
        self.enter(Role::TextInput, name, text);
    }
}

#[test]
fn the_games_own_things_are_painted_named_and_saved() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    assert_eq!(
        ["Starfish", "Red piece", "Stone", "Egg", "Lock"].map(|name| designer.offers(name)),
        [true, false, false, false, true]
    );
    designer.paint("Clam", "b6", "c6");
    designer.paint("Sand", "b6", "b6");
    assert_eq!([designer.cell("b6"), designer.cell("d4")], ["Clam, Sand", "Urchin, hint = true"]);
    designer.wait_for("Bot wins ~");
    designer.click("Crab");
    designer.stroke(PointerButton::Secondary, designer.center("c6"), designer.center("c6"));
    designer.save_all();
    let saved = storage::load_level(&game_pack.file("01-low-tide.ron")).unwrap();
    let custom_at = |cell| Some(format!("{cell} {}", saved.custom_of(saved.tiles[cell].thing)?.token));
    assert_eq!(Vec::from_iter(saved.cells().filter_map(custom_at)), ["b6 clam"]);
}

#[test]
fn goals_are_named_for_the_games_things() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.choose("Level 4. Crab march", "Play");
    assert!(designer.sees("Clear Crab: 4 left") && designer.sees("Clear Sand: 20 left"));
}

#[test]
fn properties_of_the_level_and_of_several_cells_are_set_and_reset() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.enter(Role::SpinButton, "Property buckets", "4");
    designer.click("Reset property tutorial");
    assert_eq!(designer.level().meta.properties, [("buckets".into(), Property::Integer(4))].into());
    designer.paint("Cell properties", "b2", "c2");
    designer.click("Cell prize");
    designer.click("coin");
    assert_eq!(
        ["b2", "c2", "d2"].map(|cell| designer.cell(cell).contains("prize = coin")),
        [true, true, false]
    );
    designer.undo();
    assert_eq!(designer.level().cell_properties.len(), 2);
}

#[test]
fn a_level_opened_alone_goes_by_its_packs_game_file() {
    let game_pack = TempGamePack::new();
    let file = game_pack.file("03-clam-bed.ron");
    fs::write(&file, fs::read_to_string(&file).unwrap().replacen("x1", "s1", 1)).unwrap();
    let mut designer = Designer::new();
    designer.open(&file);
    assert_eq!(designer.cell("b6"), "Clam");
    designer.wait_for("Problems: 1 error, 1 warning");
    designer.add_level();
    assert!(designer.offers("Red piece") && !designer.offers("Clam"));
}

#[test]
fn a_pack_shows_nothing_of_a_game_until_one_is_added() {
    let temp_pack = TempPack::new();
    let mut designer = temp_pack.opened();
    assert!(!designer.sees("Properties") && !designer.sees("Cell properties"));
    designer.choose("Pack", "Game file…");
    designer.fill_in("Name of red piece", "Apple");
    designer.fill_in("Id of red piece", "7");
    designer.fill_in("Id of green piece", "7");
    assert!(designer.sees("have the same id"));
    designer.fill_in("Id of green piece", "8");
    designer.choose("Custom things", "Add a custom thing");
    designer.fill_in("Name of custom thing 1", "Hive");
    designer.choose("What custom thing 1 acts as", "Choose stone 2");
    assert!(designer.offers("Route") && designer.offers("Walker") && designer.offers("Bottle"));
    designer.choose("Mechanics", "Has jelly");
    designer.click("Has routes");
    designer.click("Has liquid");
    designer.choose("Declared properties", "Add a level property");
    designer.fill_in("Name of level property 1", "music");
    designer.click("Save the Game file");
    assert!(
        designer.offers("Apple")
            && designer.offers("Hive")
            && !designer.offers("Jelly")
            && designer.sees("Property music")
    );
    assert!(!designer.offers("Route") && !designer.offers("Walker") && !designer.offers("Bottle"));
    let hides_jelly = |designer: &Designer| {
        designer.pack().row(1).unwrap().problems().any(|it| it.code == "hidden-mechanic")
    };
    designer.wait_for("Level has 1 error");
    while designer.pack().rows().any(|row| row.is_pending) {
        designer.settle();
    }
    assert!(hides_jelly(&designer));
    designer.save_all();
    let config = temp_pack.on_disk().game_config.unwrap();
    assert_eq!(
        (config.game().things.len(), config.game().custom[0].thing.acts_as.to_string()),
        (2, "s2".into())
    );
}

#[test]
fn the_game_panel_spares_an_outside_change_and_open_levels_follow_what_is_saved() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.click("Level 3. Clam bed");
    designer.choose("Pack", "Game file…");
    designer.click("Custom things");
    designer.choose("What custom thing 1 acts as", "Choose crate 1");
    designer.press(Modifiers::NONE, Key::Escape);
    let theirs = fs::read_to_string(game_pack.file("game.ron")).unwrap().replace("Turtle", "Terrapin");
    fs::write(game_pack.file("game.ron"), &theirs).unwrap();
    designer.click("Save the Game file");
    assert!(
        designer.sees("changed on disk") && fs::read_to_string(game_pack.file("game.ron")).unwrap() == theirs
    );
    designer.click("Replace it with mine");
    let clam = designer.level().tiles["b6".parse().unwrap()].thing;
    assert_eq!(designer.level().custom_of(clam).unwrap().acts_as.to_string(), "x1");
    assert!(fs::read_to_string(game_pack.file("game.ron")).unwrap().contains(r#"acts_as: "x1""#));
}

#[test]
fn an_import_lists_what_is_not_mapped_and_then_opens_its_pack() {
    let game_pack = TempGamePack::new();
    fs::write(game_pack.file("levels.csv"), "level,limit,goals\nbay,5,collect 3 1\n").unwrap();
    fs::write(game_pack.file("bay.csv"), "0,0,0\n0,77,0\n0,0,0\n").unwrap();
    let mut designer = Designer::new();
    designer.click("Import a game's levels…");
    designer.fill_in("Levels", game_pack.file("").to_str().unwrap());
    designer.click("Next");
    designer.wait_for("Still to map: 1 id");
    designer.fill_in("New pack", game_pack.file("new").to_str().unwrap());
    designer.click("Meaning of 77 on board");
    designer.click("Choose Starfish");
    assert!(designer.sees("That already has the id `1`"));
    designer.click("Choose anvil 1");
    designer.wait_for("1 level can be imported");
    designer.click("Import");
    designer.wait_for("Imported 1 level");
    designer.settle();
    designer.click("Open the pack");
    designer.wait_for("b2: ");
    assert_eq!(designer.level().tiles["b2".parse().unwrap()].thing.element().unwrap().as_str(), "anvil");
}

#[test]
fn a_review_compares_with_the_saved_file_or_another() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.click("Review");
    assert!(designer.sees("Nothing has changed"));
    designer.paint("Clam", "d4", "d4");
    designer.enter(Role::SpinButton, "Limit amount", "4");
    assert!(
        designer.sees("d4: Urchin, hint = true becomes Clam, hint = true")
            && designer.sees("limit: 14 moves becomes 4 moves")
    );
    designer.wait_for(", harder: -");
    designer.click("Another file…");
    designer.give_path(&game_pack.file("02-driftwood.ron"));
    assert!(designer.sees("limit: 12 moves becomes 4 moves"));
}

#[test]
fn the_window_does_not_close_on_an_edited_game_file() {
    let game_pack = TempGamePack::new();
    let mut designer = game_pack.opened();
    designer.command("game file");
    assert!(!designer.close_window());
    designer.fill_in("Game name", "Reef");
    assert!(designer.close_window());
    assert!(designer.sees("Save or cancel the changes to the Game file first."));
}

#[test]
fn the_game_panel_names_and_hides_the_elements_of_the_packs_rules() {
    let folder = tempfile::tempdir().unwrap();
    let level =
        r#"Match3(format: 2, rules: "house.ron", colors: {Red: 1}, limit: Moves(9), board: ["pot:2 ."])"#;
    for (name, text) in [
        ("house.ron", r#"Rules(format: 2, library: ["pot", "snow"])"#),
        ("a.ron", level),
        ("pack.ron", r#"Pack(runs: 1, levels: [(file: "a.ron")])"#),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut designer = Designer::new();
    designer.open_pack(&folder.path().join("pack.ron"));
    designer.choose("Pack", "Game file…");
    designer.fill_in("Name of pot", "Cauldron");
    designer.choose("Mechanics", "Has snow");
    designer.click("Save the Game file");
    assert_eq!(["Cauldron", "Gourd", "Snow"].map(|name| designer.offers(name)), [true, true, false]);
    assert_eq!(designer.cell("a1"), "Cauldron");
}
