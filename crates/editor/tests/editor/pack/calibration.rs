//! The calibration page, and Bot files in the menus of bots.

use std::fs;

use cluefall_sim::Bot;
use egui::Role;

use super::{GATE, PACK, TempPack};

/// A pack of ten levels, and 60 players' rows on each. They do far worse on the fourth than its neighbours suggest.
fn pack_with_players() -> TempPack {
    let temp_pack = TempPack::new();
    let mut entries = String::new();
    let mut rows = String::from("who,level,attempts,wins\n");
    for number in 1..=10 {
        let level = GATE
            .replace("Moves(30)", &format!("Moves({})", 15 - number))
            .replace("\"Gate\"", &format!("\"Step {number}\""));
        fs::write(
            temp_pack.file(&format!("step-{number}.ron")),
            level.replace("id: \"", &format!("id: \"{number}")),
        )
        .unwrap();
        entries += &format!("(file: \"step-{number}.ron\"),");
        for player in 0..60 {
            rows += &format!(
                "{player},{number},{},1\n",
                if number == 4 { 30 } else { 1 + number / 2 * (player % 3) }
            );
        }
    }
    fs::write(temp_pack.file("pack.ron"), format!("Pack(runs: 60, levels: [{entries}])")).unwrap();
    fs::write(temp_pack.file("players.csv"), rows).unwrap();
    temp_pack
}

#[test]
fn a_table_is_fitted_and_saved_on_the_page_and_its_worst_level_is_a_click_away() {
    let temp_pack = pack_with_players();
    let mut designer = temp_pack.opened();
    designer.click("Pack");
    designer.click("Show the calibration");
    assert!(designer.sees("This pack has no calibration"));
    designer.enter(Role::TextInput, "Column names", "player=nobody");
    designer.click("Fit to a CSV file…");
    designer.give_path(&temp_pack.file("players.csv"));
    designer.wait_for("there is no column `nobody`");

    designer.enter(Role::TextInput, "Column names", "player=who");
    designer.click("Try again");
    designer.wait_for("not saved yet");
    assert!(designer.sees("Mean error: ") && !temp_pack.file("calibration.ron").exists());
    designer.click("Skip unknown levels");
    assert!(!designer.sees("Save and use"));
    designer.click("Fit again");
    designer.wait_for("not saved yet");
    designer.click("Save and use");
    designer.wait_for("calibration.ron is in use");
    designer.wait_for("Weak players stall at");
    assert_eq!(temp_pack.on_disk().calibration().unwrap().calibration.fitted.len(), 10);

    designer.click("4. Step 4");
    assert_eq!(designer.document().title(), "Step 4");
    designer.wait_for("Players win");
}

#[test]
fn a_bot_file_beside_the_pack_can_measure_it() {
    let temp_pack = TempPack::new();
    fs::write(temp_pack.file("pack.ron"), PACK).unwrap();
    fs::create_dir(temp_pack.file("bots")).unwrap();
    fs::write(temp_pack.file("bots/low.ron"), r#"Bot(weights: {"row": 1})"#).unwrap();
    let mut designer = temp_pack.opened();
    designer.choose("Bot", "low");
    designer.wait_for("Your own settings");
    designer.click("Pack settings…");
    designer.choose("Pack bot", "low");
    designer.click("Apply");
    designer.save_all();
    assert!(matches!(temp_pack.on_disk().bot, Bot::Own(own) if own.name == "bots/low.ron"));
}
