//! Breakpoints, bots to watch, and what is saved of a game.

use std::fs;

use cluefall_core::match3::{Level, Limit, Move};
use cluefall_project::storage;
use cluefall_session::match3::Bookmark;
use cluefall_session::playback::Seek;
use egui::{Key, Modifiers};

use crate::designer::Designer;

fn at_breakpoints() -> Designer {
    let mut designer = Designer::with_new_level();
    designer.press(Modifiers::NONE, Key::F3);
    designer.click("Breakpoints");
    designer
}

fn at_a_long_cascade() -> Designer {
    let mut designer = at_breakpoints();
    designer.click("Cascade of");
    designer.click("Find a game");
    designer.wait_for("Found in seed");
    designer.settle();
    designer
}

#[test]
fn a_watched_bot_pauses_at_a_breakpoint() {
    let mut designer = at_breakpoints();
    designer.click("Special made");
    designer.click("Watch a bot");
    designer.wait_for("Breakpoint: ");
    assert!(designer.sees("made at") && designer.sees("Stop the bot"));
}

#[test]
fn a_found_game_opens_at_its_frame_and_makes_a_level() {
    let mut designer = at_a_long_cascade();
    assert!(designer.sees("Breakpoint: the cascade reaches wave 5") && designer.sees(": match, wave 5"));
    designer.click("Previous move");
    assert!(designer.sees("Try another move: it replaces the next one."));
    designer.click("Last frame");
    let (limit, corner) = (designer.level().limit, designer.cell("a1"));
    designer.click("New level from this position");
    assert_eq!((designer.documents().all().len(), designer.cell("a1")), (2, corner));
    assert!(matches!((limit, designer.level().limit), (Limit::Moves(old), Limit::Moves(new)) if new < old));
}

#[test]
fn only_a_legal_move_replaces_the_later_ones() {
    let level = Level::from_rows(&["r r g .", "b y r ."]).unwrap();
    let [first, illegal, other] = ["c1-c2", "a1-a2", "c2-c1"].map(|text| text.parse::<Move>().unwrap());
    let mut playback = Bookmark::new(level, 0, vec![first.clone()], Seek::Start).open().unwrap();
    playback.submit(illegal);
    assert_eq!(Vec::from_iter(playback.moves()), [first]);
    playback.submit(other.clone());
    assert_eq!(Vec::from_iter(playback.moves()), [other]);
}

#[test]
fn a_saved_replay_opens_in_the_debugger_and_says_when_it_no_longer_holds() {
    let (mut designer, folder) = (at_a_long_cascade(), tempfile::tempdir().unwrap());
    let file = folder.path().join("game.ron");
    designer.click("Last frame");
    let board = |designer: &Designer| ["a1", "b2", "c3", "d4", "e5"].map(|cell| designer.cell(cell));
    let saved = board(&designer);
    designer.click("Save the replay…");
    designer.give_path(&file);
    designer.wait_for("Saved game.ron");
    assert_eq!(storage::load_replay(&file).unwrap().mismatch(), None);

    let mut colleague = Designer::new();
    colleague.open(&file);
    assert!(colleague.sees("Frame 1 of"));
    colleague.click("Last frame");
    assert_eq!(board(&colleague), saved);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\", waves: ", "\", waves: 9")).unwrap();
    colleague.open(&file);
    assert!(colleague.sees("The replay no longer matches") && colleague.sees("move 1 ("));
}

#[test]
fn frames_export_as_a_gif() {
    let (mut designer, folder) = (at_breakpoints(), tempfile::tempdir().unwrap());
    designer.click("Export a GIF…");
    designer.click("Choose a file…");
    designer.give_path(&folder.path().join("turn"));
    designer.wait_for("Saved turn.gif");
    assert!(fs::read(folder.path().join("turn.gif")).unwrap().starts_with(b"GIF89a"));
}
