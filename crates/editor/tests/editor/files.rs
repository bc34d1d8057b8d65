//! Opening, saving and closing levels. No work is lost without a question.

use std::fs;

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use crate::designer::Designer;

fn with_unsaved_work() -> Designer {
    let mut designer = Designer::with_new_level();
    designer.paint("Egg", "a1", "a1");
    designer
}

#[test]
fn closing_asks_and_a_failed_save_keeps_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut designer = with_unsaved_work();
    designer.press(Modifiers::COMMAND, Key::W);
    designer.click("Save");
    designer.give_path(&folder.path().join("file/level.ron"));
    assert!(designer.sees("could not be saved"));
    designer.click("OK");
    assert!(designer.document().is_dirty() && designer.cell("a1") == "egg 1");
    designer.press(Modifiers::COMMAND, Key::W);
    designer.click("Don't save");
    assert!(designer.documents().all().is_empty());
}

#[test]
fn the_window_stays_open_until_every_unsaved_level_is_answered_for() {
    let mut designer = with_unsaved_work();
    designer.add_level();
    designer.drag("b1", "b1");
    assert!(designer.close_window());
    designer.click("Don't save");
    designer.click("Cancel");
    assert_eq!(designer.documents().all().len(), 2);
    assert!(!designer.sees("Save the changes"));
}

#[test]
fn saving_over_another_file_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("taken.ron");
    fs::write(&file, "theirs").unwrap();
    let mut designer = with_unsaved_work();
    designer.press(Modifiers::COMMAND, Key::S);
    designer.give_path(&folder.path().join("taken"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "theirs");
    designer.click("Replace");
    assert_eq!(&cluefall_project::storage::load_level(&file).unwrap(), designer.level());
}

#[test]
fn a_broken_file_gets_its_name_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("broken.ron");
    fs::write(&file, "Match3(format: 1, colours: {})").unwrap();
    let mut designer = Designer::new();
    designer.open(&file);
    assert!(designer.sees("broken.ron") && designer.sees("colours"));
}

#[test]
fn a_minimised_window_that_is_closed_comes_back_to_ask() {
    for (mut designer, asks) in [(with_unsaved_work(), true), (Designer::with_new_level(), false)] {
        let mut input = egui::RawInput::default();
        input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        let ctx = designer.0.ctx.clone();
        let output =
            ctx.run_logic(&input, |ctx| designer.0.state_mut().as_mut().unwrap().intercept_close(ctx));
        let commands = output.viewport_commands.get(&ViewportId::ROOT).cloned().unwrap_or_default();
        for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false)] {
            assert_eq!(commands.contains(&command), asks);
        }
        designer.settle();
        assert_eq!(designer.sees("Save the changes to"), asks);
    }
}

#[test]
fn every_puzzle_in_a_file_opens() {
    let designer = Designer::with_file("ids.txt", "1x1:1/1\n2x1:1/1/2\n1x2:2/1/1\n");
    let titles: Vec<_> = designer.documents().all().iter().map(|document| document.title()).collect();
    assert_eq!(titles, ["ids (1 of 3)", "ids (2 of 3)", "ids (3 of 3)"]);
    assert_eq!(designer.document().title(), titles[0]);
    assert_eq!(designer.documents().all()[2].puzzle().nonogram().unwrap().height(), 2);
}

#[test]
fn closing_twice_asks_once_and_cancel_returns_to_the_dialog_that_was_open() {
    let mut designer = with_unsaved_work();
    designer.press(Modifiers::COMMAND, Key::O);
    designer.close_window();
    designer.close_window();
    assert!(designer.sees("Save the changes to") && !designer.sees("Open a level"));
    designer.click("Cancel");
    assert!(!designer.sees("Save the changes to") && designer.sees("Open a level"));
}
