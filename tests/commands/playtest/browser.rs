//! Runs the scenarios of `browser/scenarios.mjs` in Chromium. Each fails on any request, or error in the console.

use std::process::Command;

use serde_json::{Value, json};

use super::repository;
use crate::TestDir;

const MARKUP: &str = "</script><img src=x onerror=alert(1)><b>&amp;";

fn match3(name: &str, rules: &str, moves: u32, count: u32) -> String {
    format!(
        r#"Match3(format: 2, name: "{name}", rules: "{rules}", colors: {{Red: 1, Green: 1, Blue: 1, Yellow: 1}},
            limit: Moves({moves}), goals: [Collect(Red, {count})], stars: [1, 1000000],
            board: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . ."])"#
    )
}

/// A folder with a pack and its `page.html`, and a `newer.html` in which the first level has changed.
/// In `bonus.html` only its move bonus has. `single.html` has the second level alone, and `other.html` another pack
/// of the same name.
fn exported() -> TestDir {
    let rules = format!(
        r#"Rules(format: 2, library: ["fuse", "mole"], elements: {{"odd": (title: "{MARKUP}", layers: 2)}})"#
    );
    let swap = match3("Swap", "rules/own.ron", 30, 25).replacen(". . . . . .", "odd . . . . fuse:t40", 1);
    let wide =
        format!(r#"Nonogram(name: "Wide", picture: [{}])"#, format!("\"{}\",", "#".repeat(30)).repeat(12));
    let dir = TestDir::with(&[
        ("p/rules/own.ron", &rules),
        ("p/1.ron", &swap.replace("Moves(30)", "Moves(31)")),
        ("p/2.ron", &match3("Collapse", "collapse", 30, 12)),
        ("p/3.ron", &match3("Link", "link", 30, 12)),
        ("p/4.ron", r##"Nonogram(name: "Flag", palette: {"r": "#d62839"}, picture: ["#rr", "#rr", "#.."])"##),
        ("p/5.ron", &match3(MARKUP, "classic", 1, 500)),
        ("p/6.ron", &wide),
        ("other/p/1.ron", &match3("Other", "classic", 20, 25)),
    ]);
    dir.output("export p --format playtest --out newer.html");
    dir.put("p/1.ron", &swap.replace("limit:", "move_bonus: 500, limit:"));
    dir.output("export p --format playtest --out bonus.html");
    dir.output("export p/2.ron --format playtest --out single.html");
    dir.output("export other/p --format playtest --out other.html");
    dir.put("p/1.ron", &swap);
    dir.output("export p --format playtest --out page.html");
    dir
}

#[track_caller]
fn run_scenario(name: &str) -> TestDir {
    let dir = exported();
    let mut node = Command::new("node");
    node.arg(repository("tests/commands/playtest/browser/scenarios.mjs")).args([name, MARKUP]);
    let output = node.current_dir(dir.0.path()).output().expect("Node is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    dir
}

/// What `cluefall results` makes of the file that a scenario has saved. It fails if an attempt is set aside.
#[track_caller]
fn read_back(dir: &TestDir) -> Value {
    dir.json("results p results.json --runs 5").remove(0)
}

fn each(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
#[ignore = "needs `npm ci` and Chromium"]
fn each_kind_of_level_is_won_by_touch_and_its_results_are_read_back() {
    let found = read_back(&run_scenario("touch"));
    let levels = &found["levels"];
    assert_eq!(each(levels, "name"), json!(["Swap", "Collapse", "Link", "Flag", "Wide"]));
    assert_eq!(each(levels, "passed"), json!([1, 1, 1, 1, 0]));
    assert_eq!(each(levels, "boosted"), json!([0, 1, 0, 0, 0]));
    let swap = &levels[0];
    assert_eq!((&swap["wins"], &swap["hinted"], &swap["rating"]), (&json!(1), &json!(1), &json!(4.0)));
    assert_eq!(swap["comments"][0]["comment"], MARKUP);
    assert_eq!(
        (&swap["problems"][0]["move"], &swap["problems"][0]["comment"]),
        (&json!(1), &json!("Odd 🙂"))
    );
}

#[test]
#[ignore = "needs `npm ci` and Chromium"]
fn the_keyboard_plays_each_kind_of_level_and_a_lost_game_goes_on_with_extra_moves() {
    assert_eq!(read_back(&run_scenario("keyboard"))["attempts"], 6);
}

#[test]
#[ignore = "needs `npm ci` and Chromium"]
fn attempts_outlast_a_reload_a_second_tab_and_a_newer_export() {
    let found = read_back(&run_scenario("storage"));
    assert_eq!(each(&found["levels"], "name"), json!(["Swap", "Collapse"]));
    assert_eq!(each(&found["older_versions"], "attempts"), json!([1]));
}

#[test]
#[ignore = "needs `npm ci` and Chromium"]
fn the_page_plays_without_storage_and_says_what_a_browser_lacks() {
    assert_eq!(read_back(&run_scenario("limits"))["attempts"], 1);
}

#[test]
#[ignore = "needs `npm ci` and Chromium"]
fn a_page_has_the_records_of_its_own_levels_and_of_no_others() {
    let found = read_back(&run_scenario("pages"));
    assert_eq!(each(&found["levels"], "name"), json!(["Swap", "Collapse"]));
    // The first level was left for the second, and then taken up again.
    assert_eq!(each(&found["levels"], "gave_up_after"), json!([[], [1]]));
    assert_eq!(each(&found["levels"], "stopped"), json!([1, 0]));
}

#[test]
#[ignore = "needs `npm ci` and Chromium"]
fn a_game_goes_on_under_a_new_move_bonus_and_its_ending_outlasts_a_reload() {
    let found = read_back(&run_scenario("resuming"));
    assert_eq!(each(&found["levels"], "passed"), json!([1, 1, 0]));
    assert_eq!((&found["levels"][0]["rating"], &found["older_versions"]), (&json!(2.0), &json!([])));
}
