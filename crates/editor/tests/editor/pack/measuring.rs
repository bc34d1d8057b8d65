//! The inspector, the list and the Generate tab all go by the pack, its bands and its calibration.

use std::fs;

use cluefall_core::match3::Calibration;
use cluefall_project::format::Rate;
use cluefall_project::measure::limit_for_win_rate;
use cluefall_project::storage::save_calibration;
use cluefall_sim::{Batch, Bot};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{GATE, PACK, TempPack};
use crate::designer::Designer;

/// Returns a pack whose Gate is won on some seeds and lost on others, and has the band 62% to 78%.
fn pack_with_hard_gate() -> TempPack {
    let temp_pack = TempPack::new();
    fs::write(temp_pack.file("gate.ron"), GATE.replace("Moves(30)", "Moves(8)")).unwrap();
    fs::write(temp_pack.file("pack.ron"), PACK.replace("(0.3, 0.6)", "(0.62, 0.78)")).unwrap();
    temp_pack
}

impl Designer {
    /// Waits for the inspector to finish the pack's 60 games with this player, and gives the figure.
    fn wait_for_figure(&mut self, winner: &str, bot: Bot, skill: f64) -> Rate {
        let mut batch = Batch::new(bot);
        batch.skill = skill;
        batch.runs = 60;
        let rate = Rate::from(&batch.run(self.level()).unwrap());
        self.wait_for(&format!("{winner} {rate}"));
        self.wait_for("60 games played");
        rate
    }
}

#[test]
fn the_inspector_and_the_list_follow_the_calibration_until_the_pack_turns_it_off() {
    let temp_pack = pack_with_hard_gate();
    let mut designer = temp_pack.opened();
    let own = designer.wait_for_figure("Bot wins", Bot::Greedy, 1.0);
    designer.wait_for(&format!("{own}, "));
    assert!(designer.sees("Settings from pack.ron"));

    save_calibration(
        &temp_pack.file("calibration.ron"),
        &Calibration::of_skill(Bot::Priority, 0.4, 40, 0.05),
        false,
    )
    .unwrap();
    designer.press(Modifiers::COMMAND, Key::M);
    let fitted = designer.wait_for_figure("Players win", Bot::Priority, 0.4);
    designer.wait_for(&format!("{fitted}, "));
    assert!(fitted != own && designer.sees("Settings from calibration.ron and pack.ron"));
    assert!(!designer.pack().is_dirty());

    designer.choose("Bot", "uncalibrated");
    designer.wait_for_figure("Bot wins", Bot::Greedy, 1.0);
    assert!(designer.sees("Your own settings") && designer.sees(&format!("{fitted}, ")));
    designer.click("Reset the measuring settings");
    designer.wait_for_figure("Players win", Bot::Priority, 0.4);

    designer.click("Pack settings…");
    designer.click("Use the calibration");
    designer.click("Apply");
    designer.wait_for_figure("Bot wins", Bot::Greedy, 1.0);
    designer.wait_for(&format!("{own}, "));
    designer.save_all();
    assert_eq!(temp_pack.on_disk().batch().bot, Bot::Greedy);
}

#[test]
fn tuning_and_the_limit_curve_aim_at_the_middle_of_the_band() {
    let temp_pack = pack_with_hard_gate();
    let mut alone = Designer::new();
    alone.open(&temp_pack.file("gate.ron"));
    for mut designer in [temp_pack.opened(), alone] {
        designer.wait_for("60 games played");
        let mut batch = Batch::new(Bot::Greedy);
        batch.runs = 60;
        let report = batch.run(designer.level()).unwrap();
        let limit_for = |rate| limit_for_win_rate(&report, rate).unwrap().limit.amount();
        assert_ne!(limit_for(0.7), limit_for(0.5));
        designer.click("Batch");
        designer.wait_for(&format!("Set the limit to {} moves", limit_for(0.7)));
        designer.click("Generate");
        designer.enter(Role::SpinButton, "Confirming games", "100");
        designer.click("Tune this level");
        designer.wait_for("70% won");
    }
}

#[test]
fn generated_levels_join_the_pack_in_the_order_that_they_are_taken() {
    let temp_pack = pack_with_hard_gate();
    let mut designer = temp_pack.opened();
    designer.click("Generate");
    designer.enter(Role::SpinButton, "Confirming games", "100");
    designer.click("Generate levels");
    designer.wait_for("Take level");
    while designer.0.query_all_by_label_contains("Take level").count() < 3 {
        designer.0.step();
    }
    if designer.0.query_by_label("Stop").is_some() {
        designer.click("Stop");
    }
    for _ in 0..3 {
        designer.0.query_all_by_label_contains("Take level").next().unwrap().click();
        designer.settle();
    }
    assert_eq!(designer.titles(), ["Gate", "Gate 1", "Gate 2", "Gate 3", "Jam", "Heart"]);
    assert_eq!(designer.document().title(), "Gate");
}

#[test]
fn a_file_that_breaks_while_its_pack_is_open_is_reported() {
    let temp_pack = pack_with_hard_gate();
    let mut designer = temp_pack.opened();
    fs::write(temp_pack.file("calibration.ron"), "Calibration(bot: 7)").unwrap();
    designer.press(Modifiers::COMMAND, Key::M);
    designer.wait_for("A file of the pack no longer loads");

    fs::write(
        temp_pack.file("calibration.ron"),
        r#"Calibration(bot: "priority", skill: 0.4, levels: 9, error: 0.1)"#,
    )
    .unwrap();
    designer.press(Modifiers::COMMAND, Key::M);
    designer.wait_for("Players win");
    assert!(!designer.sees("no longer loads"));
}
