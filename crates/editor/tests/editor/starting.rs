//! Starting a new level of each kind of game, and the samples of the first screen.

use std::fs;

use cluefall_core::match3::Input;
use cluefall_project::level::Sample;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

#[test]
fn a_new_level_asks_for_its_kind_and_takes_a_click_a_digit_or_enter() {
    let mut designer = Designer::new();
    designer.click("New level");
    designer.keys(&[Key::Escape]);
    assert!(designer.documents().all().is_empty());
    designer.click("New level");
    designer.click("New collapse level");
    assert_eq!(designer.level().rules.input, Input::Collapse);
    for (keys, rules) in
        [(&[Key::Num3][..], "link"), (&[Key::Enter], "classic"), (&[Key::ArrowRight, Key::Enter], "collapse")]
    {
        designer.press(Modifiers::COMMAND, Key::N);
        designer.keys(keys);
        assert_eq!(designer.level().rules_name, rules);
    }
    designer.press(Modifiers::COMMAND, Key::N);
    designer.keys(&[Key::Num4]);
    assert!(designer.document().puzzle().nonogram().is_some() && designer.documents().all().len() == 5);
}

#[test]
fn a_new_level_of_a_pack_starts_on_the_rules_that_most_of_its_kind_have() {
    let mut designer = Designer::new();
    let folder = designer.folder().to_owned();
    fs::create_dir(folder.join("rules")).unwrap();
    fs::write(folder.join("rules/house.ron"), "Rules(format: 2, input: Link, min_group: 3)").unwrap();
    for (name, rules) in [("a", "link"), ("b", "rules/house.ron"), ("c", "rules/house.ron"), ("d", "modern")]
    {
        let text = format!(
            r#"Match3(format: 2, rules: "{rules}", colors: {{Red: 1}}, limit: Moves(1), board: ["."])"#
        );
        fs::write(folder.join(name).with_extension("ron"), text).unwrap();
    }
    designer.command("open a folder");
    designer.give_path(&folder);
    designer.wait_for("Level 4.");
    designer.settle();
    for (key, rules) in [(Key::Num1, "modern"), (Key::Num2, "collapse"), (Key::Enter, "rules/house.ron")] {
        designer.press(Modifiers::COMMAND, Key::N);
        designer.keys(&[key]);
        designer.press(Modifiers::COMMAND, Key::S);
        assert_eq!((designer.level().rules_name.as_str(), designer.document().is_dirty()), (rules, false));
    }
    assert_eq!(designer.level().rules.min_group, 3);
}

#[test]
fn each_set_of_samples_is_in_view_and_opens_its_own_pack() {
    macro_rules! level {
        ($name:literal, $rules:literal) => {
            concat!(
                "Match3(format: 2, name: \"",
                $name,
                "\", rules: \"",
                $rules,
                r#"", colors: {Red: 1}, limit: Moves(1), board: ["."])"#
            )
        };
    }
    const PACK: &str = r#"Pack(runs: 1, levels: [(file: "a.ron")])"#;
    const SAMPLES: &[Sample] = &[
        Sample::new("a.ron", level!("Gate", "classic")),
        Sample::new("pack.ron", PACK),
        Sample::new("collapse/a.ron", level!("Heap", "collapse")),
        Sample::new("collapse/pack.ron", PACK),
        Sample::new("link/a.ron", level!("Loop", "link")),
        Sample::new("link/pack.ron", PACK),
        Sample::new("mechanics/a.ron", level!("Pots", "classic")),
    ];
    let mut designer = Designer::with_samples(SAMPLES);
    assert!(designer.sees("Sample Gate") && !designer.sees("Sample Heap"));
    assert!(designer.0.get_by_label("Try a mechanic: 1 example").rect().bottom() < 400.0);
    for (set, title) in [("Collapse: 1 level", "Heap"), ("Link: 1 level", "Loop")] {
        designer.click(set);
        designer.click(&format!("Sample {title}"));
        assert!(designer.sees(&format!("Level 1. {title}")) && designer.documents().all().len() == 1);
        designer.command("samples");
    }
}
