//! The curve, the bands, and the limits that fit them.

use std::fs;
use std::sync::atomic::AtomicBool;

use cluefall_project::measure::{DifficultyCache, LevelMeasurer};
use cluefall_project::pack::MeasureScope;
use cluefall_sim::Bot;
use cluefall_sim::nonogram::{Grade, Reasoning};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::{GATE, PACK, TempPack};
use crate::designer::Designer;

fn with_curve(temp_pack: &TempPack) -> Designer {
    let mut designer = temp_pack.opened();
    designer.click("Pack curve");
    designer.wait_for("All measured");
    designer
}

fn limits(designer: &Designer) -> Vec<u32> {
    let levels = designer.pack().pack().entries.iter().filter_map(|entry| entry.puzzle()?.match3());
    levels.map(|level| level.limit.amount()).collect()
}

#[test]
fn a_point_tells_its_standing_and_its_new_mechanics_and_opens_its_level() {
    let temp_pack = TempPack::new();
    let mut designer = with_curve(&temp_pack);
    assert!(["1 in band", "1 outside", "1 with no band"].iter().all(|count| designer.sees(count)));
    designer.click("Jam on the curve: 100%, no band; new here: jelly");
    assert_eq!(designer.document().title(), "Jam");
}

#[test]
fn bands_and_settings_are_saved_and_check_agrees_with_the_curve() {
    let temp_pack = TempPack::new();
    let mut designer = with_curve(&temp_pack);
    designer.enter(Role::SpinButton, "Lowest win rate", "85");
    designer.click("Level 3. Heart");
    for (list, choice) in [("Easiest grade", "Hard"), ("Deepest reasoning", "probing")] {
        designer.choose(list, choice);
    }
    designer.wait_for("Easy, too easy");
    designer.click("Pack settings…");
    designer.enter(Role::TextInput, "Pack name", "Copse");
    designer.choose("Pack bot", "random");
    designer.enter(Role::SpinButton, "Pack skill", "0.5");
    designer.enter(Role::SpinButton, "Pack runs", "40");
    designer.enter(Role::TextInput, "Pack seed", &u64::MAX.to_string());
    designer.click("Apply");
    designer.wait_for("All measured");
    designer.save_all();

    let saved = temp_pack.on_disk();
    let settings = (saved.name.as_str(), saved.bot.clone(), saved.skill, saved.runs, saved.seed);
    assert_eq!(settings, ("Copse", Bot::Random, 0.5, 40, u64::MAX));
    let (gate, heart) = (saved.entries[0].band, saved.entries[2].band);
    assert_eq!(gate.win_rate, Some((0.85, 0.85)));
    assert_eq!((heart.grade, heart.reasoning), (Some((Grade::Hard, Grade::Hard)), Reasoning::Probing));
    let measurer = LevelMeasurer::new(saved.batch(), DifficultyCache::default());
    let checked = saved.check_levels(&measurer, MeasureScope::Every, &AtomicBool::new(false), |_, _| {});
    for (row, check) in designer.pack().rows().zip(checked) {
        assert_eq!(
            (row.difficulty, Vec::from_iter(row.problems().cloned())),
            (check.difficulty, check.problems)
        );
    }
    designer.undo();
    assert_eq!((designer.pack().pack().runs, designer.pack().is_dirty()), (60, true));
}

#[test]
fn limits_are_previewed_and_set_as_one_step_that_spares_later_edits() {
    let temp_pack = TempPack::new();
    let more = r#"levels: [(file: "b.ron", win_rate: (0.4, 0.8)), (file: "c.ron", win_rate: (0.4, 0.8)),"#;
    fs::write(temp_pack.file("pack.ron"), PACK.replace("levels: [", more)).unwrap();
    for name in ["b", "c"] {
        fs::write(
            temp_pack.file(&format!("{name}.ron")),
            GATE.replace("gate-id", name).replace("Gate", name),
        )
        .unwrap();
    }
    let (before, mut designer) = (temp_pack.contents(), with_curve(&temp_pack));
    designer.click("Fit limits to bands…");
    designer.wait_for("Change 3 levels");
    designer.settle();
    assert_eq!(limits(&designer), [30; 4]);
    designer.0.get_by_label("Change 2. c").click();
    designer.settle();
    designer.keys(&[Key::Enter]);
    let fitted = limits(&designer);
    assert!(matches!(fitted[..], [..30, 30, ..30, 30]), "{fitted:?}");
    designer.wait_for("3 in band");

    designer.paint("Egg", "a1", "a1");
    designer.click("Level 4. Jam");
    designer.undo();
    assert_eq!(limits(&designer), [30; 4]);
    designer.click("Level 1. b");
    assert_eq!(designer.cell("a1"), "egg 1");
    designer.undo();
    assert_eq!(limits(&designer), [30; 4]);
    assert!(!designer.sees("Unsaved") && temp_pack.contents() == before);

    designer.click("Level 4. Jam");
    designer.redo();
    designer.press(Modifiers::COMMAND | Modifiers::ALT, Key::S);
    assert_eq!((limits(&designer), &temp_pack.on_disk().entries), (fitted, &designer.pack().pack().entries));
}

#[test]
fn a_curve_gives_every_match3_level_a_band_in_one_step() {
    let temp_pack = TempPack::new();
    let mut designer = with_curve(&temp_pack);
    let bands =
        |designer: &Designer| -> Vec<_> { designer.pack().rows().map(|row| row.entry.band).collect() };
    let before = bands(&designer);
    designer.click("Set a curve…");
    designer.enter(Role::SpinButton, "First level, in percent", "95");
    designer.click("Set for 2 levels");
    let [gate, jam, heart] = bands(&designer)[..] else { panic!() };
    assert_eq!((gate.win_rate, jam.win_rate, heart), (Some((0.87, 1.0)), Some((0.32, 0.48)), before[2]));
    designer.undo();
    assert_eq!(bands(&designer), before);
}
