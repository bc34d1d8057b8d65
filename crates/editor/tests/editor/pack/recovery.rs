//! Recovering a pack after a crash: its order, bands, settings and new levels.

use std::fs;
use std::path::Path;

use cluefall_project::pack::Pack;
use egui::{Key, Modifiers, Role};

use super::{PACK, TempPack, titles};
use crate::recovery::with_recovery_in;

/// Edits a pack, drops the editor unsaved, and returns the edited pack. Only one of its two new levels is
/// painted.
fn crash_while_editing(path: &Path, state: &Path) -> Pack {
    let mut designer = with_recovery_in(state);
    designer.open_pack(path);
    designer.press(Modifiers::ALT, Key::ArrowDown);
    designer.paint("Egg", "a1", "a1");
    designer.press(Modifiers::COMMAND, Key::D);
    designer.add_level();
    designer.paint("Egg", "b2", "b2");
    designer.click("Pack settings…");
    designer.enter(Role::TextInput, "Pack name", "Copse");
    designer.click("Apply");
    designer.choose("Pack", "Set a curve…");
    designer.click("Set for 4 levels");
    designer.pack().pack().clone()
}

#[test]
fn a_pack_comes_back_whole_after_two_crashes_and_saves_with_its_comments() {
    let temp_pack = TempPack::new();
    let (before, state) = (temp_pack.contents(), temp_pack.in_root("state"));
    let lost = crash_while_editing(&temp_pack.file("pack.ron"), &state);
    assert_eq!(titles(&lost), ["Jam", "Gate", "Gate copy", "untitled", "Heart"]);
    with_recovery_in(&state).click("Restore");

    // This time the pack is open already, as when it is named on the command line.
    let mut designer = temp_pack.opened();
    designer.0.state_mut().as_mut().unwrap().enable_recovery(&state);
    designer.settle();
    designer.click("Restore");
    assert_eq!(designer.pack().pack(), &lost);
    assert!(designer.pack().is_dirty() && temp_pack.contents() == before);
    assert!(
        designer.pack().documents_not_in_pack(designer.0.state().as_ref().unwrap().documents()).is_empty()
    );

    designer.save_all();
    let saved = temp_pack.on_disk();
    assert_eq!((saved.name.as_str(), titles(&saved)), ("Copse", titles(&lost)));
    assert_eq!(saved.entries, designer.pack().pack().entries);
    assert!(fs::read_to_string(temp_pack.file("pack.ron")).unwrap().contains("// Ours."));
    drop(designer);
    assert_eq!(fs::read_dir(state).unwrap().count(), 0);
}

#[test]
fn a_pack_file_that_changed_since_the_crash_is_not_overwritten_unasked() {
    let temp_pack = TempPack::new();
    crash_while_editing(&temp_pack.file("pack.ron"), &temp_pack.in_root("state"));
    let theirs = PACK.replace("Grove", "Theirs");
    fs::write(temp_pack.file("pack.ron"), &theirs).unwrap();
    let mut designer = with_recovery_in(&temp_pack.in_root("state"));
    designer.click("Restore");
    designer.save_all();
    assert!(designer.sees("Another program has changed the pack"));
    assert_eq!(fs::read_to_string(temp_pack.file("pack.ron")).unwrap(), theirs);
}

#[test]
fn an_export_comes_back_with_its_levels_and_is_forgotten_once_it_is_given_up() {
    let temp_pack = TempPack::new();
    let (export, state) = (temp_pack.in_root("export.ron"), temp_pack.in_root("state"));
    let (gate, jam) = (super::GATE.replace("house.ron", "classic"), super::JAM);
    let text = format!(
        r#"Pack(runs: 20, levels: [(file: "gate.ron", level: {gate}), (file: "jam.ron", level: {jam})])"#
    );
    fs::write(&export, text).unwrap();
    let lost = crash_while_editing(&export, &state);
    let mut designer = with_recovery_in(&state);
    designer.click("Restore");
    assert_eq!(designer.pack().pack(), &lost);
    designer.press(Modifiers::COMMAND, Key::Q);
    designer.click("Don't save");
    drop(designer);
    assert_eq!(fs::read_dir(state).unwrap().count(), 0);
}
