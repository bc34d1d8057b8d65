//! From an empty window to a measured level.

use std::path::Path;

use cluefall_core::match3::{Game, Move};
use cluefall_project::format::Rate;
use cluefall_sim::{Batch, Bot};
use egui::{Key, Modifiers, Role};

use crate::designer::Designer;

/// Measures the level in front, and checks the figure against a batch run directly.
fn measure(designer: &mut Designer, runs: u64) {
    let mut batch = Batch::new(Bot::Greedy);
    batch.runs = runs;
    let report = batch.run(designer.level()).unwrap();
    designer.enter(Role::SpinButton, "Runs", &runs.to_string());
    designer.wait_for(&format!("{runs} games played"));
    let rate = Rate::from(&report);
    assert!(designer.sees(&format!("Bot wins {rate}")) && designer.sees(&rate.range()));
}

#[test]
fn paint_undo_save_reopen_play_step_and_measure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("première.ron");
    let mut designer = Designer::with_new_level();
    designer.paint("White piece", "a8", "b8");
    designer.drag("c7", "c7");
    designer.paint("Crate", "e4", "h4");
    assert_eq!(designer.cell("g4"), "crate 1");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(
        ["e4", "h4", "c7"].map(|cell| designer.cell(cell)),
        ["random piece", "random piece", "white piece"]
    );
    designer.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);

    designer.press(Modifiers::COMMAND, Key::S);
    designer.give_path(&file);
    let painted = designer.level().clone();
    assert_eq!(painted.meta.id.as_ref().map(String::len), Some(8));
    designer.press(Modifiers::COMMAND, Key::W);
    assert!(designer.documents().all().is_empty());
    designer.open(&file);
    assert_eq!((designer.level(), designer.cell("e4").as_str()), (&painted, "crate 1"));

    designer.click("Play");
    designer.drag("c7", "c8");
    designer.0.run();
    let mut game = Game::new(&painted, 0).unwrap();
    assert!(game.play("c7-c8".parse().unwrap()) && designer.sees("Moves left: 19"));
    for (cell, tile) in game.position().tiles.iter() {
        assert!(
            designer.cell(&cell.to_string()).starts_with(&designer.level().describe(tile.thing)),
            "{cell}"
        );
    }

    designer.click("Debug");
    designer.click("Previous move");
    for phase in [": swap", ": match, wave 1", ": clear, wave 1"] {
        designer.click("Next frame");
        assert!(designer.sees(phase), "{phase}");
    }
    assert_eq!(designer.cell("b8"), "empty cell");
    designer.press(Modifiers::NONE, Key::ArrowLeft);
    assert_eq!(designer.cell("b8"), "white piece");
    assert!(designer.sees("3 white at a8-c8"));

    designer.click("Paint");
    measure(&mut designer, 200);
}

#[test]
fn an_illegal_swap_costs_nothing_and_two_clicks_win_the_sample() {
    let mut designer = Designer::new();
    designer.click("Sample One move");
    designer.click("Play");
    designer.drag("a1", "a2");
    designer.0.run();
    assert!(designer.sees("Moves left: 1") && designer.sees("Frame 4 of 4"));
    designer.drag("c2", "c2");
    designer.drag("c3", "c3");
    designer.wait_for("Level won");
    designer.click("Play again");
    assert!(designer.sees("Collect 3 red: 3 left") && !designer.sees("Level won"));
}

#[test]
fn a_typed_seed_deals_that_game_exactly() {
    let mut designer = Designer::with_new_level();
    designer.click("Play");
    designer.enter(Role::TextInput, "Seed", &u64::MAX.to_string());
    for (cell, tile) in Game::new(designer.level(), u64::MAX).unwrap().position().tiles.iter() {
        assert_eq!(designer.cell(&cell.to_string()), designer.level().describe(tile.thing));
    }
}

#[test]
fn a_batch_can_be_cancelled_and_then_the_editor_rests() {
    let mut designer = Designer::with_new_level();
    designer.enter(Role::SpinButton, "Runs", "1000000");
    designer.wait_for("Bot wins");
    designer.click("Stop measuring");
    assert!(designer.sees("Stopped after"));
    designer.0.remove_cursor();
    // This panics if frames are asked for without end.
    designer.0.run();
}

mod shared {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn every_shared_level_opens_plays_and_measures() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/levels");
        let mut designer = Designer::new();
        for file in cluefall_project::storage::level_files(&folder).unwrap() {
            designer.open(&file);
            designer.press(Modifiers::NONE, Key::F1);
            designer.press(Modifiers::NONE, Key::F2);
            designer.0.run();
            let mut game = Game::new(designer.level(), 0).unwrap();
            let Some(action @ Move::Swap(a, b)) = game.legal_moves().first().cloned() else {
                panic!("{} starts with no swap", file.display());
            };
            game.play(action);
            designer.drag(&a.to_string(), &b.to_string());
            designer.0.run();
            assert!(
                designer.sees(&format!("Moves left: {}", game.position().moves_left.unwrap())),
                "{}",
                file.display()
            );
            measure(&mut designer, 20);
            assert!(!designer.document().is_dirty(), "{}", file.display());
            designer.press(Modifiers::COMMAND, Key::W);
        }
    }
}
