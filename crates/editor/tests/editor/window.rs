//! The command palette, the list of keys, dropped and recent files, and what is remembered.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_session::preferences::Preferences;
use egui::{DroppedFile, Event, Key, Modifiers, Role, ThemePreference};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

#[derive(Debug)]
pub(crate) struct Dropped(pub PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only its path is needed".into())
    }
}

fn puzzle_file(folder: &Path, name: &str) -> PathBuf {
    let file = folder.join(name);
    std::fs::write(&file, r##"Nonogram(format: 1, picture: ["#."])"##).unwrap();
    file
}

pub(crate) fn with_preferences_in(folder: &Path) -> Designer {
    let mut designer = Designer::new();
    let ctx = designer.0.ctx.clone();
    designer.0.state_mut().as_mut().unwrap().use_preferences(&ctx, Preferences::in_folder(folder));
    designer.settle();
    designer
}

#[test]
fn the_palette_offers_what_can_be_done_and_takes_no_key_for_a_tool() {
    let mut designer = Designer::new();
    designer.command("flip");
    assert!(designer.sees("No matching command"));
    designer.keys(&[Key::Escape]);
    designer.command("new LEVEL");
    designer.keys(&[Key::Enter]);
    designer.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    designer.0.event(Event::Text("row add".into()));
    designer.keys(&[Key::X, Key::ArrowDown, Key::Enter]);
    assert_eq!(designer.document().steps().0, ["add a row at the bottom"]);
}

#[test]
fn the_list_of_keys_opens_and_closes() {
    let mut designer = Designer::with_new_level();
    designer.press(Modifiers::COMMAND, Key::K);
    assert!(["Shift+U", "Remove the top row", "Right-drag"].iter().all(|text| designer.sees(text)));
    designer.keys(&[Key::Escape]);
    assert!(!designer.sees("Shortcuts and gestures"));
}

#[test]
fn dropped_files_open_and_one_that_cannot_does_not_stop_the_rest() {
    let (folder, mut designer) = (tempfile::tempdir().unwrap(), Designer::new());
    for file in [
        puzzle_file(folder.path(), "a.ron"),
        folder.path().join("gone.ron"),
        puzzle_file(folder.path(), "b.ron"),
    ] {
        designer.0.input_mut().dropped_files.push(Arc::new(Dropped(file)));
    }
    designer.wait_for("could not be opened");
    designer.settle();
    designer.keys(&[Key::Escape]);
    assert_eq!(Vec::from_iter(designer.documents().all().iter().map(|it| it.title())), ["a", "b"]);
}

#[test]
fn the_theme_the_open_tab_and_the_recent_files_are_there_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let (state, levels) = (folder.path().join("state"), folder.path().join("levels"));
    std::fs::create_dir(&levels).unwrap();
    let mut designer = with_preferences_in(&state);
    ["a.ron", "b.ron"].into_iter().for_each(|name| designer.open(&puzzle_file(&levels, name)));
    designer.click("History");
    designer.command("light theme");
    drop(designer);
    std::fs::remove_file(levels.join("b.ron")).unwrap();

    let mut designer = with_preferences_in(&state);
    assert_eq!(designer.0.ctx.options(|options| options.theme_preference), ThemePreference::Light);
    designer.click("Recent: b.ron in levels");
    assert!(designer.sees("could not be opened"));
    designer.keys(&[Key::Escape]);
    assert!(!designer.sees("Recent: b.ron"));
    designer.click("Recent: a.ron in levels");
    assert!(designer.document().title() == "a" && designer.sees("Each edit of this level is listed here"));
}

#[test]
fn damaged_preferences_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let text = b"\xff\xfe\ntheme = plaid\r\ntab.paint = Problems\r\nheight.Problems = -4\nnonsense";
    std::fs::write(folder.path().join("editor.ini"), text).unwrap();
    let mut designer = with_preferences_in(folder.path());
    designer.add_level();
    drop(designer);
    let kept = Preferences::in_folder(folder.path());
    assert_eq!(kept.tab_heights["paint"], 290);
}

#[test]
fn hidden_side_panels_give_the_board_their_room_and_stay_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let mut designer = with_preferences_in(folder.path());
    designer.click("New nonogram");
    designer.enter(Role::SpinButton, "Columns", "60");
    let width = |designer: &Designer| designer.center("k1").x - designer.center("a1").x;
    let before = width(&designer);
    [Key::L, Key::I].into_iter().for_each(|key| designer.press(Modifiers::COMMAND, key));
    assert!(width(&designer) > 1.5 * before);
    drop(designer);

    let mut designer = with_preferences_in(folder.path());
    designer.add_level();
    assert!(!designer.sees("Levels") && !designer.sees("Limit amount"));
    designer.press(Modifiers::COMMAND, Key::I);
    assert!(designer.sees("Limit amount"));
}

#[test]
fn keys_open_the_tabs_and_the_options_in_hand_stay_in_view_above_them() {
    let mut designer = Designer::with_new_level();
    designer.click("Crate");
    assert!(designer.sees("In hand: Crate"));
    for (key, text) in [(Key::B, "Limit curve"), (Key::G, "Generate levels")] {
        designer.press(Modifiers::COMMAND, key);
        assert!(designer.sees(text));
        let [option, tab] = ["Layers 5", "Timeline"].map(|name| designer.0.get_by_label(name).rect());
        assert!(option.bottom() < tab.top());
    }
    designer.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::M);
    designer.wait_for("No problems found");
}
