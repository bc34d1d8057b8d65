//! The Generate tab, checked against searches that are run directly.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Board, Goal, Level};
use cluefall_core::{Area, Cell};
use cluefall_project::format::Rate;
use cluefall_sim::match3::generate::{
    DifficultyTarget, Evolution, GeneratorSettings, LayoutSymmetry, MeasuredLevel, Mechanic, tune,
};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

const RUNS: u64 = 100;

const LEVEL: &str = r#"Match3(format: 1, name: "Stall", rules: "classic", limit: Moves(8),
    colors: {Red: 1, Blue: 1, Yellow: 1, Green: 1, Purple: 1}, goals: [Clear(Crate), Collect(Red, 5)],
    board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . x x . ."])"#;

impl Designer {
    fn with_template() -> Self {
        let mut designer = Self::with_file("stall.ron", LEVEL);
        designer.set("Runs", 1);
        designer.click("Generate");
        designer.set("Confirming games", RUNS);
        designer
    }

    fn set(&mut self, field: &str, value: u64) {
        self.enter(Role::SpinButton, field, &value.to_string());
    }

    fn choose_from(&mut self, menu: &str, choice: &str) {
        self.click(menu);
        self.click(choice);
    }
}

fn default_settings(level: &Level, target: DifficultyTarget) -> GeneratorSettings {
    let mut settings = GeneratorSettings::new(level, target);
    settings.confirming_runs = RUNS;
    settings
}

fn results(level: &Level, settings: GeneratorSettings) -> Vec<MeasuredLevel> {
    let mut evolution = Evolution::new(level, settings).unwrap();
    while !evolution.is_over() {
        evolution.step(&AtomicBool::new(false)).unwrap();
    }
    evolution.results().to_vec()
}

#[test]
fn every_setting_reaches_the_search_and_a_click_takes_a_result() {
    let mut designer = Designer::with_template();
    let template = designer.level().clone();
    designer.set("Target", 40);
    designer.set("Levels to make", 1);
    designer.set("Search seed", 7);
    designer.choose_from("Search bot", "priority");
    designer.choose_from("Symmetry", "asymmetric");
    designer.click("Change the outline");
    designer.choose_from("Mechanics", "Use jelly");
    designer.set("Share of jelly", 30);
    designer.set("Layers of jelly", 1);
    designer.click("Mechanics");
    designer.click("Pick cells to keep");
    designer.drag("b6", "e6");
    designer.drag("e6", "e6");
    assert!(designer.sees("3 kept") && *designer.level() == template);

    let mut settings = default_settings(&template, DifficultyTarget::WinRate(0.4));
    (settings.count, settings.seed, settings.bot) = (1, 7, cluefall_sim::Bot::Priority);
    (settings.symmetry, settings.may_change_outline) = (LayoutSymmetry::None, true);
    let jelly = Mechanic::Element(cluefall_core::match3::built_in::JELLY);
    let jelly = settings.mechanics.entry(jelly).or_insert(jelly.usual_amount(designer.level()));
    (jelly.share, jelly.layers) = (0.3, 1);
    settings.kept_cells = Area::new(Cell::new(1, 5), Cell::new(3, 5)).cells().collect();
    let expected = results(&template, settings).remove(0);

    designer.click("Generate levels");
    designer.wait_for("Found 1 of 1 at 40% won");

    assert!(designer.sees("Take level: Unconfirmed"));
    let card = format!("level: On target, {} won", Rate::new(expected.estimate.rate, expected.runs));
    designer.click(&format!("Take {card}"));
    assert_eq!((designer.documents().all().len(), designer.level()), (2, &template));
    designer.click(&format!("Show {card}"));
    assert_eq!((designer.documents().all().len(), designer.document().title()), (2, "Stall 1".into()));
    assert_eq!(
        (&designer.level().tiles, &designer.level().goals),
        (&expected.level.tiles, &expected.level.goals)
    );

    designer.click("Level Stall");
    designer.click("One more");
    designer.wait_for("Found 2 of 2");
}

#[test]
fn a_search_stops_continues_and_says_when_it_falls_short() {
    let mut designer = Designer::with_template();
    designer.set("Confirming games", 24);
    designer.choose_from("Kind of target", "moves to win");
    designer.set("Target", 1);
    designer.click("Generate levels");
    designer.click("Stop");
    assert!(designer.sees("Stopped: 0 of 3"));
    designer.click("Continue");
    designer.paint("Stone", "a1", "a1");
    assert!(designer.sees("as it was before your edits"));
    designer.wait_for("Fell short: 0 of 3");
    assert!(designer.sees("to generation 40") && designer.sees("The closest has"));
    assert!(designer.sees("Take level: Off target") && !designer.sees("On target"));
}

#[test]
fn closing_the_tab_gives_the_pointer_back_to_the_brush() {
    let mut designer = Designer::with_template();
    designer.click("Pick cells to keep");
    designer.drag("f1", "f2");
    assert!(designer.sees("Escape to paint"));
    designer.click("Generate");
    designer.paint("Stone", "a1", "a1");
    assert_eq!(designer.cell("a1"), "stone 1");
    designer.click("Generate");
    assert!(designer.sees("2 kept"));

    designer.set("Columns", 5);
    designer.click("Generate levels");
    assert!(!designer.sees("2 kept") && !designer.sees("cannot start"));
}

#[test]
fn tuning_shows_its_changes_and_is_one_undo_step() {
    let mut designer = Designer::with_template();
    let before = designer.level().clone();
    designer.set("Target", 20);
    designer.click("Generate");
    designer.press(Modifiers::NONE, Key::F2);
    designer.choose_from("Level", "Tune this level");
    let mut settings = GeneratorSettings::for_tuning(&before, DifficultyTarget::WinRate(0.2));
    settings.confirming_runs = RUNS;
    let tuned = tune(&before, &settings, &AtomicBool::new(false), |_| {}).unwrap().level;
    designer.wait_for("On target with these changes");
    assert!(*designer.level() == before && tuned != before);
    assert_eq!(
        designer.sees(&format!("becomes {}", tuned.describe_goal(tuned.goals[1]))),
        tuned.goals != before.goals
    );
    let lists_crates =
        ["Crate added", "Crate of", "Crate removed", "Crate from"].iter().any(|words| designer.sees(words));
    assert_eq!(lists_crates, tuned.tiles != before.tiles);
    designer.click("Apply");
    assert_eq!((designer.level(), designer.document().undo_name()), (&tuned, Some("tune")));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((designer.level(), designer.document().undo_name()), (&before, None));
}

#[test]
fn an_edit_makes_a_tuning_stale() {
    let mut designer = Designer::with_template();
    designer.set("Target", 20);
    designer.click("Tune this level");
    designer.wait_for("Apply");
    designer.paint("Stone", "a1", "a1");
    assert!(designer.sees("this is out of date") && !designer.sees("Apply"));

    designer.click("Remove goal 2");
    designer.click("Remove goal 1");
    designer.click("Tune this level");
    designer.wait_for("Tuning failed: the level has no goal");
}

#[test]
fn the_dock_fits_the_narrowest_window() {
    let mut designer = Designer::with_template();
    designer.0.set_size(egui::vec2(960.0, 560.0));
    designer.settle();
    let inspector = 960.0 - 280.0;
    // The hint gives way to an open tab.
    designer.click("Generate");
    assert!(designer.0.get_by_label_contains("Drag to paint").rect().right() <= inspector);
    for mode in [Key::F2, Key::F3] {
        designer.press(Modifiers::NONE, mode);
        let (speed, place) =
            (designer.0.get_by_label("Speed"), designer.0.get_by_label_contains("Frame 1 of"));
        assert!(speed.rect().right() < place.rect().left() && place.rect().right() <= inspector);
        assert!(place.rect().width() > 100.0);
    }
}

#[test]
fn an_element_that_the_rules_add_is_among_the_mechanics() {
    let mut designer = Designer::new();
    let file = designer.folder().join("stall.ron");
    std::fs::write(designer.folder().join("house.ron"), r#"Rules(format: 2, library: ["ink"])"#).unwrap();
    std::fs::write(&file, LEVEL.replace("classic", "house.ron")).unwrap();
    designer.open(&file);
    designer.click("Generate");
    designer.set("Confirming games", RUNS);
    designer.set("Levels to make", 1);
    designer.choose_from("Mechanics", "Use ink");
    designer.click("Mechanics");
    designer.click("Generate levels");
    designer.wait_for("Found 1 of 1 at 50% won");
    designer.0.get_by_label_contains("Take level: On target").click();
    designer.settle();
    designer.0.get_by_label_contains("Show level: On target").click();
    designer.settle();
    assert!(designer.level().goals.contains(&Goal::Clear("ink".parse().unwrap())));
}

#[test]
fn the_shown_board_is_the_one_that_is_tuned_or_drawn_anew() {
    let later = r#"later_boards: [(goals: [Collect(Red, 1)], board: [". . . . .", ". . . . .", ". . . . .", ". . . . ."])],"#;
    let text = LEVEL.replace("Moves(8),", &format!("Moves(14), {later}")).replace("format: 1", "format: 2");
    let mut designer = Designer::with_file("stall.ron", &text);
    designer.set("Runs", 1);
    designer.click("Generate");
    designer.set("Confirming games", RUNS);
    designer.click("Pick cells to keep");
    designer.drag("a1", "b1");
    designer.click("Board 2 of 2");
    assert!(designer.sees("Both change only board 2") && !designer.sees("2 kept"));

    let before = designer.level().clone();
    let has_only_board_2_changed = |level: &Level| {
        Board::of(level) == Board::of(&before)
            && level.board_count() == 2
            && level.later_boards != before.later_boards
    };
    designer.set("Target", 30);
    designer.click("Tune this level");
    designer.wait_for("Board 2: the goal to collect 1 red becomes");
    designer.click("Apply");
    assert!(has_only_board_2_changed(designer.level()));
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*designer.level(), before);

    designer.set("Levels to make", 100);
    designer.click("Generate levels");
    designer.wait_for("Take level:");
    designer.click("Stop");
    assert!(designer.sees("of 100 at 30% won, changing board 2"));
    for verb in ["Take level:", "Show level:"] {
        designer.0.get_all_by_label_contains(verb).next().unwrap().click();
        designer.settle();
    }
    assert_eq!((designer.document().title(), designer.document().board_index()), ("Stall 1".into(), 1));
    assert!(has_only_board_2_changed(designer.level()));
}
