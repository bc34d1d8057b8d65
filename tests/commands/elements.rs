//! A studio's own elements, which are in no built-in set and not in the library, through every command.

use cluefall_project::pack::Pack;
use cluefall_project::storage;
use serde_json::{Value, json};

use crate::TestDir;

/// A kiln is fed by matches and scatters ash. A wick loses the level if it burns down. A tarp hides a cell.
const RULES: &str = r#"Rules(
    elements: {
        "ash": (title: "<b>ash</b>", plural: "<b>ashes</b>", slot: Under, max_layers: 3, hurt_by: [Match, Blast]),
        "kiln": (large: true, layers: 2, max_layers: 9, on_removed: [Put(things: ["ash"], area: Square(1))]),
        "wick": (title: "lit wick", falls: true, hurt_by: [Blast], on_timer: [Lose()], every: 5),
        "tarp": (slot: Over),
        "spark": (extends: "bomb", on_removed: [Blast(area: Diagonals)]),
    },
    rewards: [(shape: Four, gives: "spark")],
)"#;
const LEVEL: &str = r#"Match3(
    rules: "forge.ron",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1},
    regions: [(cells: ["a1:f2"], colors: {Red: 1, Green: 1, Purple: 1, Orange: 1})],
    limit: Moves(12),
    goals: [Break("kiln", 1), Clear("ash")],
    board: [
        ". . . . . wick:t9",
        ". . . . . .",
        ". . . . . .",
        ". . . . . .",
        ". . . . . .",
        ". . kiln kiln . .",
    ],
    under: [". . . . . .", ". . . . . .", ". . ash:2 . . .", ". . . . . .", ". . . . . .", ". . . . . ."],
    over: [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . .", "tarp . . . . ."],
    conveyors: ["a4:f4"],
    large: {"c6:d6": "kiln:3"},
)"#;
const GAME: &str = r#"Game(format: 2, blank: "0", things: {
    ".": (id: "1"), "wick:t9": (id: "7"), "kiln": (id: "8", name: "Furnace"),
    "ash:2": (id: "8"), "tarp": (id: "5"), "jelly1": (id: "4"),
})"#;

fn dir() -> TestDir {
    let pack = r#"Pack(game: "game.ron", runs: 30, levels: [(file: "a.ron")])"#;
    TestDir::with(&[("p/forge.ron", RULES), ("p/a.ron", LEVEL), ("p/game.ron", GAME), ("p/pack.ron", pack)])
}

fn codes(dir: &TestDir) -> Vec<String> {
    let reports = dir.run("check p --json").stdout;
    let reports = reports.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let problems = reports.flat_map(|report| report["problems"].as_array().unwrap().clone());
    problems.map(|it| format!("{} {}", it["code"], it["cells"][0]).replace('"', "")).collect()
}

#[test]
fn check_holds_them_against_the_game_file() {
    let dir = dir();
    assert_eq!(codes(&dir), [""; 0]);
    dir.amend("p/game.ron", "things", r#"hidden: ["tarp", "spark", "conveyors", "klin"], things"#);
    dir.amend("p/game.ron", r#""wick:t9""#, r#""wick:t2""#);
    let expected = [
        "hidden-mechanic null",
        "hidden-mechanic a6",
        "hidden-mechanic a4",
        "no-id f1",
        "unknown-element null",
    ];
    assert_eq!(codes(&dir), expected);
    dir.put("p/game.ron", &GAME.replace("\"7\"", "\"8\""));
    assert_eq!(codes(&dir), ["id-clash null"]);
}

#[test]
fn play_shows_them_and_what_lost_the_level() {
    let dir = dir();
    dir.amend("p/a.ron", "wick:t9", "wick:t1");
    let start = &dir.json("play p/a.ron")[0];
    assert_eq!(
        json!([start["under"][2], start["over"][5], start["large"], start["goals"], start.get("chests")]),
        json!([". . ash:2 . . .", "tarp . . . . .", [{"area": "c6:d6", "thing": "kiln:3"}], [1, 1], null])
    );
    let command = format!("play p/a.ron {}", start["legal_moves"][0].as_str().unwrap());
    let end = &dir.json(&command)[1];
    assert_eq!(json!([start.get("lost_to"), end["outcome"], end["lost_to"]]), json!([null, "lost", "wick"]));
    let text = dir.output(&command);
    for part in ["lost to      lit wick", "large        c6:d6, kiln:3", "break 1 kiln: 1 to go", " wick:t1 "]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn sim_measures_them_exactly() {
    let dir = dir();
    let row = &dir.json("sim p/a.ron")[0];
    assert_eq!(json!([row["approximate"], row["held_back_by"][0]["goal"]]), json!([false, "break 1 kiln"]));
    assert!(row["made"]["spark"].as_f64() > Some(0.0) && row["lost_to"]["wick"].as_u64() > Some(0), "{row}");
    let details = dir.output("sim p/a.ron --what-if");
    for part in ["sparks made per run", "lost to: lit wick", "tarp at a6"] {
        assert!(details.contains(part), "{part}: {details}");
    }
    assert!(
        dir.output("sim p/a.ron --csv")
            .lines()
            .next()
            .unwrap()
            .ends_with(",made,lost_to,input,losses_by_board,unfamiliar")
    );
}

#[test]
fn a_table_reads_and_writes_them() {
    let dir = dir();
    dir.put("t.csv", &dir.output("table p"));
    assert!(dir.text("t.csv").contains("break 1 kiln; clear all <b>ashes</b>"));
    assert_eq!(dir.output("table p --from t.csv"), "");
    let row = "a.ron,Clear Furnace; break 2 ASH; fire 1 sparks; break 1 7,c6:d6=kiln:5,\"a4, b4, c4; f5 f6\",a1 b1 = red blue=2";
    dir.put("t.csv", &format!("file,goals,large,conveyors,regions\n{row}"));
    let expected = [
        "goals: break 1 kiln; clear all <b>ashes</b> -> clear all kilns; break 2 <b>ashes</b>; fire 1 spark; break 1 lit wick",
        "large: c6:d6=kiln:3 -> c6:d6=kiln:5",
        "conveyors: a4:f4 -> a4:c4; f5 f6",
        "regions: a1:f2 = red green purple orange -> a1:b1 = red blue=2",
    ];
    assert_eq!(
        dir.output("table p --from t.csv --apply"),
        expected.map(|it| format!("a.ron: {it}\n")).concat()
    );
    assert_eq!(dir.output("table p --from t.csv"), "");
    for (column, cell, words) in [
        ("large", "c6:d6=klin", "unknown token `klin`"),
        ("large", "c6:e6=kiln", "covers e6"),
        ("conveyors", "a1:b2", "not straight"),
        ("regions", "a1:b2", "cannot be read"),
        ("regions", "a1 = red; a1 = blue", "two regions"),
        ("goals", "fire 2 kilns", "not a special"),
    ] {
        dir.put("t.csv", &format!("file,{column}\na.ron,{cell}"));
        let run = dir.run("table p --from t.csv");
        assert!(
            run.status == Some(2) && run.stderr.starts_with("t.csv:2:7:") && run.stderr.contains(words),
            "{run:?}"
        );
    }
}

#[test]
fn a_property_keeps_a_heading_that_is_also_a_columns() {
    let dir = dir();
    dir.amend("p/a.ron", "limit", r#"properties: {"large": false}, limit"#);
    dir.put("t.csv", "file,large\na.ron,true");
    assert_eq!(dir.output("table p --from t.csv"), "a.ron: property:large: false -> true\n");
}

#[test]
fn diff_names_the_cells_and_the_definitions_that_changed() {
    let dir = dir();
    dir.put("old.ron", LEVEL);
    dir.put("forge.ron", RULES);
    dir.amend("p/forge.ron", "elements: {", r#"elements: {"unused": (),"#);
    assert_eq!(dir.output("diff old.ron p/a.ron"), "");
    dir.amend("p/forge.ron", "every: 5", "every: 6");
    for (old, new) in
        [("t9", "t8"), ("ash:2", "ash:3"), ("tarp", "."), ("a4:f4", "f4:a4"), ("kiln:3", "kiln:4")]
    {
        dir.amend("p/a.ron", old, new);
    }
    let shown = dir.run("diff old.ron p/a.ron").stdout;
    let lines: Vec<_> = shown.lines().collect();
    let rules =
        ["forge.ron", "p/forge.ron"].map(|file| storage::load_rules(&dir.0.path().join(file)).unwrap());
    let [old, new] =
        rules.map(|rules| rules.explain_element(rules.element("wick".parse().unwrap()).unwrap()));
    let expected = [
        "rules.elements.wick.traits: (every: 5) -> (every: 6)",
        &format!("rules.elements.wick: {old} -> {new}"),
        "conveyors: a4 to f4 -> f4 to a4",
        r#"large: {"c6:d6": "kiln:3"} -> {"c6:d6": "kiln:4"}"#,
        "f1: lit wick (timer 9) -> lit wick (timer 8)",
        "c3: random piece, <b>ash</b> 2 -> random piece, <b>ash</b> 3",
        "a6: random piece, tarp -> random piece",
    ];
    assert_eq!(lines[..lines.len() - 1], expected);
    assert!(lines[7].starts_with("win rate: ") && !lines[7].contains('~'));
}

#[test]
fn every_export_holds_them_and_the_report_shows_their_titles_as_text() {
    let dir = dir();
    let level = |file: &str| storage::load_level(&dir.0.path().join(file)).unwrap();
    for format in ["json", "ron", "zip"] {
        dir.output(&format!("export p --out e.{format}"));
        dir.output(&format!("import e.{format} --out {format}"));
        assert_eq!(level(&format!("{format}/a.ron")), level("p/a.ron"), "{format}");
    }
    let mechanics = Pack::open(&dir.0.path().join("p")).unwrap().first_appearances().concat();
    assert_eq!(mechanics, ["<b>ashes</b>", "tarps", "kilns", "lit wicks", "conveyors", "regions"]);
    dir.output("export p --out e.html");
    let report = dir.text("e.html");
    assert!(report.contains("new: &lt;b&gt;ashes") && !report.contains("<b>ash"));
}

#[test]
fn grids_in_a_games_ids_give_the_same_level() {
    let dir = dir();
    let sheet = "level,limit,goals,colors,large,conveyors,regions,rules\n\
                 a,12,break 1 8; clear all ash,red green blue yellow,c6:d6=kiln:3,a4:f4,a1:f2=red green purple orange,forge.ron";
    dir.put("p/levels.csv", sheet);
    dir.put("p/a.csv", &format!("1,1,1,1,1,7\n{}1,1,8,8,1,1\n", "1,1,1,1,1,1\n".repeat(4)));
    dir.put("p/a.under.csv", ",,\n,,\n0,0,8\n");
    dir.put("p/a.over.csv", ",\n,\n,\n,\n,\n5,\n");
    let level = |file: &str| storage::load_level(&dir.0.path().join(file)).unwrap();
    dir.output("import p --out out");
    assert_eq!(level("out/a.ron"), level("p/a.ron"));

    dir.put("p/a.under.csv", "4,,\n,,\n0,0,8\n");
    dir.output("import p --out both");
    assert_eq!(level("both/a.ron").tiles.iter().next().unwrap().1.jelly(), 1);
    dir.put("p/a.jelly.csv", "4,\n,\n");
    let run = dir.run("import p --out twice");
    assert!(
        run.status == Some(2) && run.stderr.contains("a.under.csv:1:1: a1 has jelly from another"),
        "{run:?}"
    );
}
