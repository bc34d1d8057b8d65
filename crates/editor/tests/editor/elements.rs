//! The palette, the inspector and the popover, on a level whose rules have elements of their own.

use std::fs;

use cluefall_core::match3::{Color, Goal, Name, Rules};
use cluefall_project::level::Sample;
use cluefall_project::storage::load_level;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::designer::Designer;

const LEVEL: &str = r#"Match3(format: 2, name: "Pots", rules: "house.ron", colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1},
    limit: Moves(9), board: [". . . . .", ". . . . .", ". . . . .", ". . . . .", ". . . . ."])"#;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// An open level whose Rules file has these fields.
fn with_rules(fields: &str) -> Designer {
    let mut designer = Designer::new();
    let file = designer.folder().join("level.ron");
    fs::write(designer.folder().join("house.ron"), format!("Rules(format: 2, {fields})")).unwrap();
    fs::write(&file, LEVEL).unwrap();
    designer.open(&file);
    designer
}

impl Designer {
    /// Clicks a control, whether or not it is scrolled into view.
    fn activate(&mut self, labels: &[&str]) {
        for label in labels {
            self.0.get_by_label(label).click_accesskit();
            self.settle();
        }
    }
}

#[test]
fn the_palette_has_the_whole_library_and_each_kind_is_painted_picked_and_saved() {
    let library = &Rules::library().elements[Rules::default().elements.len()..];
    let mut designer =
        with_rules(&format!("library: {:?}", Vec::from_iter(library.iter().map(|it| it.name))));
    let buttons = designer.0.query_all_by_role(Role::Button);
    let labels: Vec<_> = buttons.filter_map(|node| node.accesskit_node().label()).collect();
    for title in library.iter().map(|element| element.shown_title()) {
        assert!(labels.iter().any(|it| it.to_lowercase().trim_start_matches("random ") == title), "{title}");
    }
    for (label, from, to, held) in [
        ("Ink", "a1", "b1", "random piece, ink 1"),
        ("Curtain", "a2", "b3", "random piece, curtain, a2:b3 with 15 layers, red"),
        ("Ogre", "c2", "d3", "ogre, c2:d3 with 40 layers, timer 3"),
        ("Random star", "a4", "b4", "random star"),
    ] {
        designer.activate(&[label]);
        designer.drag(from, to);
        assert_eq!(designer.cell(to), held);
        designer.keys(&[Key::Num1, Key::I]);
        designer.drag(to, to);
        assert!(designer.sees(&format!("In hand: {label}")), "{label}");
    }
    assert_eq!(designer.unnamed_controls(), []);
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(&load_level(&designer.folder().join("level.ron")).unwrap(), designer.level());
}

#[test]
fn an_entry_has_the_options_that_its_definition_allows() {
    let mut designer = with_rules(
        r#"library: ["fuse", "rack"], elements: {"fog": (title: "sea fog", slot: Over, layers: 2)}"#,
    );
    designer.activate(&["Fuse", "Variant: blue fuse"]);
    assert!(!designer.sees("Layers 1"));
    designer.enter(Role::SpinButton, "Timer", "4");
    designer.drag("a1", "a1");
    designer.activate(&["Rack", "A layer of red", "A layer of white"]);
    designer.drag("b2", "c3");
    designer.activate(&["Sea fog", "Layers 1"]);
    assert!(!designer.sees("Variant") && !designer.sees("Timer"));
    designer.drag("b2", "b2");
    assert_eq!(designer.cell("a1"), "blue fuse (timer 4)");
    assert_eq!(designer.cell("b2"), "rack, sea fog 1, b2:c3 with 4 layers, green, blue, yellow, white");
}

#[test]
fn goals_name_any_element_and_play_counts_them() {
    let mut designer = with_rules(r#"library: ["pot", "acorn", "star"]"#);
    designer.activate(&["Acorn"]);
    designer.drag("a1", "b1");
    designer.click("Add the goal to deliver acorns");
    for title in ["Break gourds", "Fire stars"] {
        designer.click("Add a goal");
        designer.0.get_by_label(title).scroll_to_me();
        designer.0.run_steps(10);
        designer.click(title);
    }
    let goals =
        [Goal::Deliver(name("acorn"), 2), Goal::Break(name("gourd"), 10), Goal::Fire(name("star"), 3)];
    assert_eq!(designer.level().goals, goals);
    designer.click("Play");
    assert!(designer.sees("Deliver 2 acorns: 2 left") && designer.sees("Break 10 gourds: 10 left"));
}

#[test]
fn a_spawner_takes_any_element_a_schedule_and_colours_of_its_own() {
    let mut designer = with_rules(r#"library: ["fuse", "snow"]"#);
    designer.activate(&["Queue and drops"]);
    designer.drag("c1", "c1");
    designer.enter(Role::TextInput, "Queue tokens", "Snow:2 pot");
    assert!(designer.sees("unknown token `pot`") && designer.level().queues.is_empty());
    designer.enter(Role::TextInput, "Queue tokens", "Snow:2 s2");
    designer.activate(&[
        "Add a drop",
        "Drop 1: ingredient",
        "Drop instead: fuse",
        "Drop 1 regularly",
        "Drop 1: fuse",
    ]);
    designer.activate(&["Variant of drop 1: red fuse", "Colours of its own", "Deal red at c1"]);
    assert_eq!(designer.unnamed_controls(), []);
    let level = designer.level();
    assert_eq!(Vec::from_iter(level.queues.values().flatten().map(ToString::to_string)), ["snow:2", "s2"]);
    assert_eq!((level.drops[0].thing.to_string(), level.drops[0].every), ("fuse:r".into(), Some(5)));
    let red_at = |cell: &str| level.colors_at(cell.parse().unwrap())[Color::Red];
    assert_eq!([red_at("b1"), red_at("c1")], [1.0, 0.0]);
}

#[test]
fn conveyors_and_regions_are_drawn_and_the_inspector_sets_a_regions_colours() {
    let mut designer = Designer::with_new_level();
    designer.paint("Conveyor", "a2", "h2");
    assert_eq!(designer.cell("h2"), "random piece, conveyor to a2");
    designer.drag("c2", "c2");
    assert_eq!(designer.cell("h2"), "random piece, conveyor to g2");
    designer.paint("Region", "a5", "d5");
    designer.paint("Paint a new region", "d5", "f5");
    designer.activate(&["Deal white in region 2", "Remove region 1"]);
    assert_eq!(["c5", "d5"].map(|cell| designer.cell(cell)), ["random piece", "random piece, region 1"]);
    assert_eq!(
        (designer.level().regions[0].colors[Color::White], designer.unnamed_controls()),
        (1.0, vec![])
    );
}

#[test]
fn the_hazard_leaves_any_blocker_and_the_panel_has_every_switch() {
    let mut designer = with_rules(r#"library: ["anvil"]"#);
    designer.activate(&[
        "Hazard",
        "Strike a marked piece",
        "Hazard leaves",
        "Leave anvil",
        "Layers 3 left",
        "Rules",
    ]);
    assert_eq!(designer.level().hazard.unwrap().leaves, "anvil:3".parse().ok());
    let switches = |rules: &Rules| {
        let Rules { fall_across_holes, refill_under_blockers, blasts_splash, repeat_hits, .. } = *rules;
        [
            fall_across_holes,
            refill_under_blockers,
            blasts_splash,
            repeat_hits,
            rules.collect_specials,
            rules.swap_into_exit,
        ]
    };
    let mut expected = switches(&designer.level().rules);
    for (index, label) in [
        "Pieces fall across holes",
        "New pieces appear under blockers",
        "Blasts also hit what is beside them",
        "One wave can take several layers",
        "Specials count for their colour",
        "A swap into an exit needs no match",
    ]
    .into_iter()
    .enumerate()
    {
        designer.activate(&[label]);
        expected[index] ^= true;
        assert_eq!(switches(&designer.level().rules), expected, "{label}");
    }
}

#[test]
fn rules_that_lack_an_element_are_a_problem_in_every_mode_and_nothing_is_saved() {
    let mut designer = with_rules(r#"library: ["pot", "curtain"]"#);
    designer.activate(&["Pot"]);
    designer.drag("b2", "c2");
    designer.activate(&["Curtain"]);
    designer.drag("a4", "b5");
    designer.activate(&["Rules", "Rule set", "modern"]);
    designer.wait_for("Problems: 2 errors");
    designer.activate(&["Problems: 2 errors"]);
    assert!(designer.sees("The level uses `pot`, and its rules have no such element"));
    designer.activate(&["Review", "Generate", "Batch", "What if", "Play"]);
    assert!(designer.sees("cannot be played"));
    designer.press(Modifiers::COMMAND, Key::S);
    assert!(designer.sees("could not be saved"));
    assert_eq!(fs::read_to_string(designer.folder().join("level.ron")).unwrap(), LEVEL);
    designer.activate(&["OK", "Paint", "Undo"]);
    assert_eq!((designer.cell("b2").as_str(), designer.level().flaws()), ("pot 3", vec![]));
}

#[test]
fn a_mechanics_sample_opens_from_the_first_screen_with_its_rules() {
    const RULES: &[(&str, &str)] = &[("mechanics/house.ron", r#"Rules(format: 2, library: ["pot"])"#)];
    const SAMPLES: &[Sample] = &[Sample::new("mechanics/01-pots.ron", LEVEL).with_rules_files(RULES)];
    let mut designer = Designer::with_samples(SAMPLES);
    assert!(designer.sees("Try a mechanic") && !designer.sees("Swap, nonograms"));
    designer.click("Sample Pots");
    designer.paint("Pot", "a1", "a1");
    assert_eq!(designer.cell("a1"), "pot 3");
    designer.command("Edit the mechanics");
    assert!(designer.sees("Pots: its own rules") && !designer.sees("house.ron"));
    designer.press(Modifiers::COMMAND, Key::S);
    assert!(designer.sees("Save as a new Rules file") && !designer.sees("Change house.ron"));
}
