//! No work is lost to a crash, an external change or a panic in a job.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::channel;

use cluefall_project::ids::Revision;
use cluefall_session::jobs::Job;
use egui::{Key, Modifiers};
use tempfile::{TempDir, tempdir};

use crate::designer::Designer;

const LEVEL: &str = r#"Match3(name: "Gate", // ours
    rules: "plain", colors: {Red: 1, Green: 1, Blue: 1}, limit: Moves(5), board: [". . .", ". . .", ". . ."])"#;

fn with_open_file() -> (TempDir, PathBuf, Designer) {
    let (folder, mut designer) = (tempdir().unwrap(), Designer::new());
    let file = folder.path().join("gate.ron");
    fs::write(&file, LEVEL).unwrap();
    designer.open(&file);
    (folder, file, designer)
}

pub(crate) fn with_recovery_in(folder: &Path) -> Designer {
    let mut designer = Designer::new();
    designer.0.state_mut().as_mut().unwrap().enable_recovery(folder);
    designer.settle();
    designer
}

#[test]
fn work_is_offered_back_until_it_is_given_up() {
    let state = tempdir().unwrap();
    let mut designer = with_recovery_in(state.path());
    designer.add_level();
    designer.paint("Egg", "a1", "a1");
    drop(designer);
    with_recovery_in(state.path()).click("Ask me next time");

    let mut designer = with_recovery_in(state.path());
    designer.click("Restore");
    assert!(designer.document().is_dirty() && designer.cell("a1") == "egg 1");
    designer.press(Modifiers::COMMAND, Key::Q);
    designer.click("Don't save");
    drop(designer);
    assert_eq!(fs::read_dir(state.path()).unwrap().count(), 0);
}

#[test]
fn every_board_is_offered_back() {
    let state = tempdir().unwrap();
    let mut designer = with_recovery_in(state.path());
    designer.add_level();
    designer.command("add a board");
    designer.paint("Route", "a1", "c1");
    designer.paint("Walker", "a1", "a1");
    let level = designer.level().clone();
    drop(designer);

    let mut designer = with_recovery_in(state.path());
    designer.click("Restore");
    assert!(*designer.level() == level && level.later_boards[0].routes.len() == 1);
}

#[test]
fn a_state_folder_that_cannot_be_made_is_reported() {
    let state = tempfile::NamedTempFile::new().unwrap();
    assert!(with_recovery_in(state.path()).sees("not being copied"));
}

#[test]
fn a_changed_file_reloads_unless_it_has_edits() {
    let (_folder, file, mut designer) = with_open_file();
    fs::write(&file, LEVEL.replace("Gate", "Door")).unwrap();
    designer.wait_for("Reloaded Door");
    designer.paint("Egg", "a1", "a1");
    fs::write(&file, LEVEL.replace("Gate", "Arch")).unwrap();
    designer.wait_for("gate.ron has changed on disk");
    designer.settle();
    assert_eq!(designer.cell("a1"), "egg 1");
    designer.click("Use theirs");
    assert!(designer.document().title() == "Arch" && !designer.sees("has changed on disk"));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.cell("a1"), "egg 1");
}

#[test]
fn saving_over_an_outside_change_asks_first() {
    let (_folder, file, mut designer) = with_open_file();
    designer.paint("Egg", "a1", "a1");
    fs::write(&file, "<<<<<<< HEAD").unwrap();
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&file).unwrap(), "<<<<<<< HEAD");
    designer.click("Replace it with mine");
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("e1") && saved.contains("// ours") && !designer.document().is_dirty(), "{saved}");
}

#[test]
fn a_panic_in_any_job_is_told_with_its_level_and_work_goes_on() {
    let (_folder, _, mut designer) = with_open_file();
    let (wake, woken) = channel();
    let mut job =
        Job::<()>::spawn(Revision::fresh(), Arc::new(move || _ = wake.send(())), |_| panic!("no cell"));
    woken.recv().unwrap();
    job.poll();
    designer.settle();
    assert!(designer.sees("no cell") && designer.sees("Level: Gate"));
    designer.click("OK");
    designer.paint("Egg", "a1", "a1");
    assert_eq!(designer.cell("a1"), "egg 1");
}
