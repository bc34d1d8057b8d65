//! `cluefall generate`.

use std::fs;

use cluefall_core::match3::Input;
use cluefall_project::storage::load_level;

use crate::TestDir;

const TEMPLATE: &str = r#"Match3(
    name: "Stall",
    rules: "house.ron",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1},
    limit: Moves(10),
    goals: [Clear(Crate)],
    board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . x x . ."],
)"#;

fn dir() -> TestDir {
    TestDir::with(&[("stall.ron", TEMPLATE), ("house.ron", "Rules(format: 1, tap: true)")])
}

/// Saves one level, and returns the table. With so few runs it may be off target by luck, and is then the closest.
fn generate_one(dir: &TestDir, arguments: &str) -> String {
    let run = dir.run(&format!("generate {arguments} --win-rate 0.6 --count 1 --runs 100"));
    assert!(matches!(run.status, Some(0 | 1)), "{run:?}");
    run.stdout
}

#[test]
fn the_same_seed_gives_the_same_files_and_sim_repeats_their_figures() {
    let dir = dir();
    let command = "generate stall.ron --win-rate 50% --count 2 --runs 200 --use crate,jelly";
    let rows = dir.json(&format!("{command} --out a --threads 1 --log log.csv"));
    dir.output(&format!("{command} --out b --threads 3"));
    let read = |name: &str| fs::read_to_string(dir.0.path().join(name)).unwrap();
    assert_eq!(
        [read("a/stall-1.ron"), read("a/stall-2.ron")],
        [read("b/stall-1.ron"), read("b/stall-2.ron")]
    );
    assert!(read("a/stall-2.ron").contains(r#"rules: "../house.ron""#));
    assert!(read("log.csv").starts_with("generation,feasible,") && read("log.csv").lines().count() > 2);
    dir.output("check a");

    for row in rows {
        let file = row["file"].as_str().unwrap();
        let again = dir.json(&format!("sim {file} --bot greedy --runs 200 --seed {}", row["seed"]));
        assert_eq!(again[0]["win_rate"], row["win_rate"]);
        assert!((row["win_rate"].as_f64().unwrap() - 0.5).abs() <= 0.03);
    }
}

#[test]
fn no_file_is_overwritten() {
    let dir = dir();
    fs::write(dir.0.path().join("stall-1.ron"), "mine").unwrap();
    for _ in 0..2 {
        assert!(generate_one(&dir, "stall.ron --out .").contains("stall-2.ron"));
    }
    assert_eq!(fs::read_to_string(dir.0.path().join("stall-1.ron")).unwrap(), "mine");
    assert_eq!(dir.run("generate stall.ron --moves 5 --out a --log stall.ron").status, Some(2));
}

#[test]
fn a_target_out_of_reach_gets_the_closest_level_and_status_1() {
    let dir = dir();
    let run = dir.run("generate stall.ron --moves 1 --use crate --out a --runs 24");
    assert_eq!(run.status, Some(1), "{run:?}");
    assert!(run.stderr.contains("fell short: 0 of 3") && run.stdout.contains("stall-1.ron"), "{run:?}");
}

#[test]
fn a_bad_setting_is_named() {
    let dir = dir();
    let cases = [
        ("--use crate:0.3:9", "layers of crate is 9"),
        ("--use glue", "choose from ingredient, jelly"),
        ("--use pots", "add it to the `library`"),
        ("--keep h9", "h9"),
        ("--board 2", "the board is 2, and must be from 1 to 1"),
        ("--rules tap", "`tap` is no file, and none of plain, classic"),
        ("--rules stall.ron", "--rules: stall.ron"),
    ];
    for (flags, words) in cases {
        let run = dir.run(&format!("generate stall.ron --win-rate 0.5 --out a {flags}"));
        assert!(run.status == Some(2) && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn a_template_inside_an_export_passes_on_its_name_and_its_rules() {
    let dir = dir();
    dir.output("export . --out all.json");
    fs::remove_file(dir.0.path().join("house.ron")).unwrap();
    generate_one(&dir, "all.json#stall.ron --out a");
    assert!(dir.text("a/stall-1.ron").contains(r#"name: "Stall 1""#));
    assert!(load_level(&dir.0.path().join("a/stall-1.ron")).unwrap().rules.tap);
}

#[test]
fn an_element_of_the_rules_is_asked_for_by_name_and_comes_with_its_goal() {
    let dir =
        TestDir::with(&[("stall.ron", TEMPLATE), ("house.ron", r#"Rules(format: 2, library: ["pot"])"#)]);
    assert!(generate_one(&dir, "stall.ron --use Pots --out a").contains("gourd"));
    let text = dir.text("a/stall-1.ron");
    let has_pot = text.split([' ', '"']).any(|token| token == "pot");
    assert!(has_pot && !text.contains("pot:"), "the pots follow their definition: {text}");
    dir.output("check a");
}

#[test]
fn other_rules_replace_the_templates_or_need_none() {
    let dir = dir();
    fs::write(dir.0.path().join("taps.ron"), "Rules(format: 2, input: Collapse)").unwrap();
    for (arguments, file, input, side) in [
        ("stall.ron --rules Link --out a", "a/stall-1.ron", Input::Link, 6),
        ("stall.ron --rules taps.ron --out b", "b/stall-1.ron", Input::Collapse, 6),
        ("--rules collapse --out c", "c/collapse-1.ron", Input::Collapse, 8),
        ("--rules taps.ron --out d/e", "d/e/taps-1.ron", Input::Collapse, 8),
    ] {
        let run = dir.run(&format!("generate {arguments} --win-rate 0.6 --count 1 --runs 10"));
        assert!(matches!(run.status, Some(0 | 1)), "{run:?}");
        let level = load_level(&dir.0.path().join(file)).unwrap();
        assert_eq!((level.rules.input, level.tiles.width(), level.problems()), (input, side, vec![]));
    }
    for flags in ["", "--rules link --tune"] {
        let run = dir.run(&format!("generate --win-rate 0.5 --out f {flags}"));
        assert!(run.status == Some(2) && run.stderr.contains("<TEMPLATE>"), "{run:?}");
    }
}

#[test]
fn the_other_boards_are_saved_as_they_were() {
    let later = r#"later_boards: [(goals: [Collect(Red, 3)], board: [". . . . .", ". . . . .", ". . . . .", ". . . . ."])],"#;
    let dir = dir();
    fs::write(dir.0.path().join("stall.ron"), TEMPLATE.replace("goals:", &format!("{later} goals:")))
        .unwrap();
    let load = |file| load_level(&dir.0.path().join(file)).unwrap();
    let template = load("stall.ron");
    generate_one(&dir, "stall.ron --out a");
    let first = load("a/stall-1.ron");
    assert!(first.tiles != template.tiles && first.later_boards == template.later_boards);
    generate_one(&dir, "stall.ron --board 2 --use jelly --out b");
    let second = load("b/stall-1.ron");
    assert!(second.tiles == template.tiles && second.later_boards[0].tiles != template.later_boards[0].tiles);
}
