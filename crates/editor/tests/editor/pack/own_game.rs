//! A studio's own files: the import wizard, pictures, exporting on every save, and launching the game.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_project::import::Import;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use tempfile::TempDir;

use crate::designer::Designer;

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

/// A folder with the sample game's levels in `game`.
fn game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("game")).unwrap();
    for name in ["level_1.json", "level_2.json", "level_3.json"] {
        fs::copy(assets().join("sample-game/levels").join(name), folder.path().join("game").join(name))
            .unwrap();
    }
    folder
}

/// Imports the game into `pack`, changes the text of the Pack file, and opens it.
fn opened(folder: &Path, change: impl FnOnce(String) -> String) -> Designer {
    let mut import = Import::new(folder.join("game"));
    import.mapping = Some(assets().join("sample-game/mapping.ron"));
    let path = import.run(&folder.join("pack")).unwrap().pack.path().to_owned();
    fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    let mut designer = Designer::new();
    designer.open(&path);
    designer.wait_for("Shallows");
    designer.settle();
    designer
}

#[test]
fn the_wizard_maps_ids_to_things_mechanics_and_new_elements() {
    let folder = game();
    let mut designer = Designer::new();
    designer.click("Import a game's levels…");
    designer.drop_files(&[folder.path().join("game")]);
    designer.click("Next");
    designer.wait_for("3 levels read. Still to map: 7 ids");
    designer.choose("First corner", "bottom left");
    for (id, choice) in [
        ("0 on tiles", "hole"),
        ("1 on tiles", "random piece"),
        ("7 on tiles", "crate 1"),
        ("1 on ice", "ink 1"),
    ] {
        designer.choose(&format!("Meaning of {id}"), &format!("Choose {choice}"));
    }
    designer.click("Meaning of 8 on tiles");
    designer.fill_in("New element's name", "Coral");
    designer.wait_for("Still to map: 2 ids");
    for (id, meaning) in [("2 on ice", "jelly2"), ("Ice on targets", "clear jelly")] {
        designer.click(&format!("Meaning of {id}"));
        designer.fill_in("Meaning", meaning);
    }
    designer.wait_for("3 levels can be imported");
    assert!(designer.close_window(), "the mapping is unsaved work");
    designer.click("Import");
    designer.wait_for("Imported 3 levels");
    designer.settle();
    designer.click("Open the pack");
    designer.wait_for("Shallows");
    assert_eq!(designer.rows()[6], ".x1x1x1x1x1.");
    let rules = fs::read_to_string(folder.path().join("game-pack/rules.ron")).unwrap();
    assert!(rules.contains("ink") && rules.contains("coral"), "{rules}");
}

#[test]
fn a_save_exports_once_that_is_approved() {
    let folder = game();
    let mut designer =
        opened(folder.path(), |text| text.replace(r#""../game")"#, r#""../game", on_save: true)"#));
    let has_limit = |moves| {
        fs::read_to_string(folder.path().join("game/level_1.json"))
            .unwrap()
            .contains(&format!("Limit\": {moves},"))
    };
    designer.enter(Role::SpinButton, "Limit amount", "21");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.wait_for("Write levels into");
    assert!(has_limit(14));
    designer.click("Allow");
    designer.wait_for("Exported 3 levels");
    assert!(has_limit(21));
    designer.enter(Role::SpinButton, "Limit amount", "22");
    designer.press(Modifiers::COMMAND, Key::S);
    designer.wait_for("Exported 3 levels");
    assert!(has_limit(22));

    let file = folder.path().join("game/level_1.json");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Limit\": 22,", "Limit\": 5,")).unwrap();
    designer.enter(Role::SpinButton, "Limit amount", "23");
    assert!(designer.close_window());
    designer.click("Save");
    designer.wait_for("changed both in the game and in the pack");
    assert!(has_limit(5));
}

#[cfg(unix)]
#[test]
fn a_packs_command_runs_only_once_it_is_approved() {
    let folder = game();
    let mut designer = opened(folder.path(), |text| {
        text.replace("    levels:", "    launch: \"cp {file} played-{id}\",\n    levels:")
    });
    let played = folder.path().join("pack/played-level_1");
    designer.enter(Role::SpinButton, "Limit amount", "21");
    designer.choose("Pack", "Play in your game");
    assert!(designer.sees("Run cp {file} played-{id}"));
    designer.click("Cancel");
    designer.choose("Pack", "Export and launch settings…");
    designer.click("Apply");
    designer.choose("Pack", "Play in your game");
    assert!(designer.sees("Run cp") && !played.exists());
    designer.click("Allow");
    designer.wait_for("Exported 3 levels");

    designer.choose("Pack", "Export and launch settings…");
    designer.fill_in("Command", "false");
    designer.click("Apply");
    designer.choose("Pack", "Play in your game");
    designer.wait_for("false ended with");
    assert!(fs::read_to_string(played).unwrap().contains("\"moveLimit\": 21,"));
}

#[test]
fn a_dropped_folder_of_pictures_is_copied_into_the_pack() {
    let folder = game();
    let mut designer = opened(folder.path(), |text| text);
    let sprites = folder.path().join("sprites");
    fs::create_dir(&sprites).unwrap();
    for name in ["gem_red.png", "logo.png"] {
        fs::copy(assets().join("../levels/tide-pools/art/starfish.png"), sprites.join(name)).unwrap();
    }
    designer.drop_files(&[sprites]);
    assert!(designer.sees("1 picture matched by name") && designer.sees("Not matched: logo.png"));
    designer.click("Use them");
    let config = designer.0.state().as_ref().unwrap().pack().unwrap().pack().game_config.clone().unwrap();
    assert_eq!(config.game().appearance("r".parse().unwrap()).unwrap().picture, "art/gem_red.png");
    assert!(config.problems().is_empty());
}
