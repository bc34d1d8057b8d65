//! A pack with a Game file: checking, measuring, exporting, and its table.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::Cell;
use cluefall_core::match3::{Custom, Level};
use cluefall_files::match3::write_level;
use cluefall_project::game_config::LoadedGameConfig;
use cluefall_project::pack::Pack;
use serde_json::{Value, json};

use crate::{OPEN_BOARD, TestDir};

pub(crate) fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/tide-pools")
}

/// A test folder with a copy of the sample in `pools`.
pub(crate) fn dir() -> TestDir {
    let dir = TestDir::with(&[]);
    Pack::open(&sample()).unwrap().unpack(&dir.0.path().join("pools")).unwrap();
    dir
}

impl TestDir {
    pub(crate) fn text(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub(crate) fn put(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    #[track_caller]
    pub(crate) fn amend(&self, file: &str, old: &str, new: &str) {
        assert!(self.text(file).contains(old), "{file} has no {old}");
        self.put(file, &self.text(file).replacen(old, new, 1));
    }

    /// The code and the first cell of each problem that `check` finds.
    fn problems(&self, path: &str) -> Vec<String> {
        let output = self.run(&format!("check {path} --json")).stdout;
        let reports = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let problems = reports.flat_map(|report| report["problems"].as_array().unwrap().clone());
        let word = |value: &Value| value.as_str().unwrap_or("-").to_owned();
        problems.map(|it| format!("{} {}", word(&it["code"]), word(&it["cells"][0]))).collect()
    }
}

#[test]
fn the_sample_is_as_the_editor_would_save_it_and_has_no_problem() {
    let pack = Pack::open(&sample()).unwrap();
    let dir = dir();
    let pictures =
        fs::read_dir(sample().join("art")).unwrap().map(|it| Path::new("art").join(it.unwrap().file_name()));
    let levels = pack.entries.iter().map(|entry| PathBuf::from(&entry.file));
    for file in pictures.chain(levels).chain(["pack.ron", "game.ron"].map(Into::into)) {
        let [ours, copy] =
            [sample(), dir.0.path().join("pools")].map(|folder| fs::read(folder.join(&file)).unwrap());
        assert!(ours == copy, "{file:?}");
    }
    assert_eq!(dir.problems("pools"), [""; 0]);
}

#[test]
fn the_sample_is_edited_measured_exported_and_imported_with_nothing_lost() {
    let dir = dir();
    dir.put("edit.csv", "file,limit,sky,property:wave\n03-clam-bed.ron,26,night,007\n");
    dir.output("table pools --from edit.csv --apply");
    let approximate: Vec<_> =
        dir.json("sim pools --runs 20").iter().map(|row| row["approximate"].clone()).collect();
    assert_eq!(approximate, [false, false, true, true]);
    for (index, export) in ["a.json", "a.ron", "a --format json --split"].into_iter().enumerate() {
        dir.output(&format!("export pools --out {export}"));
        let export = export.split(' ').next().unwrap();
        let out = format!("back{index}");
        let run = dir.run(&format!("import {export} --out {out}"));
        assert!(run.status == Some(0) && run.stderr.contains("art/clam.png"), "{run:?}");
        for file in ["pack", "game", "01-low-tide", "02-driftwood", "03-clam-bed", "04-crab-march"] {
            assert_eq!(
                dir.text(&format!("{out}/{file}.ron")),
                dir.text(&format!("pools/{file}.ron")),
                "{export}"
            );
        }
    }
    assert!(dir.text("back0/03-clam-bed.ron").contains(r#""sky": "night", "wave": "007""#));
    dir.output("import a.json --game pools/game.ron --out whole");
    assert_eq!(dir.problems("whole"), [""; 0]);
}

#[test]
fn an_export_has_the_games_ids_and_defaults() {
    let dir = dir();
    dir.output("export pools --out a.json");
    dir.output("convert pools/04-crab-march.ron alone.json");
    let [pack, alone] =
        ["a.json", "alone.json"].map(|file| serde_json::from_str::<Value>(&dir.text(file)).unwrap());
    assert_eq!(pack["levels"][3], alone);
    let cell = |x: usize, y: usize| &alone["match3"]["cells"][y * 8 + x];
    assert_eq!(
        cell(3, 7)["thing"],
        json!({"kind": "crate", "color": "none", "layers": 3, "custom": "clam", "id": "40"})
    );
    assert_eq!(
        [&cell(0, 0)["thing"]["id"], &cell(2, 3)["thing"]["id"], &cell(2, 3)["jelly_id"]],
        ["-1", "4", "1"]
    );
    assert_eq!(cell(3, 7)["properties"][0]["text"], "pearl");
    let first = &pack["levels"][0];
    assert_eq!(first["match3"]["goals"][0]["id"], "1");
    let sky = &first["properties"][2];
    assert_eq!(json!([sky["name"], sky["text"], sky["is_default"]]), json!(["sky", "day", true]));
}

#[test]
fn the_engine_sees_only_what_a_thing_acts_as_and_the_game_file_has_the_last_word() {
    let dir = dir();
    let played = |file: &str| dir.json(&format!("play {file} --seed 3"))[0]["board"].clone();
    let level = dir.text("pools/03-clam-bed.ron").replace("    custom: {\"clam\": \"x3\"},\n", "");
    dir.put("plain.ron", &level.replace("clam", "x3"));
    dir.put("alone.ron", &dir.text("pools/03-clam-bed.ron"));
    assert_eq!(played("alone.ron"), played("plain.ron"));

    dir.amend("pools/game.ron", r#"acts_as: "x3""#, r#"acts_as: "s2""#);
    dir.put("pools/typed.ron", &level);
    dir.put("plain.ron", &level.replace("clam", "s2"));
    assert_eq!(
        [played("pools/03-clam-bed.ron"), played("pools/typed.ron")],
        [played("plain.ron"), played("plain.ron")]
    );
}

#[test]
fn a_custom_thing_of_any_sort_plays_as_what_it_acts_as_even_if_its_token_is_an_elements_name() {
    let customs = [
        ("stone", "x2"),
        ("crate", "s1"),
        ("line", "r-"),
        ("x6", "e2"),
        ("jelly", "x1r"),
        ("piece", "g"),
        ("gap", "_"),
        ("any", "."),
        ("ivy", "v"),
        ("nut", "i"),
        ("boom", ".*"),
        ("fuse", "@"),
    ];
    for (token, acts_as) in customs {
        let plain =
            OPEN_BOARD.replace(r#". ."]"#, &format!(r#"{acts_as} s1"]"#)).replace("12)", "99), Clear(Stone)");
        let custom = plain.replace(
            &format!("{acts_as} s1\"]"),
            &format!(r#"{token} s1"], custom: {{"{token}": "{acts_as}"}}"#),
        );
        let dir = TestDir::with(&[("plain.ron", &plain), ("custom.ron", &custom)]);
        let runs = |file: &str| {
            let rows = dir.json(&format!("sim {file} --bot random --runs 5 --each-run")).into_iter();
            Value::from_iter(rows.map(|row| json!([row["score"], row["moves"], row["percent_left"]])))
        };
        assert_eq!(runs("custom.ron"), runs("plain.ron"), "{token}");
        assert_eq!(
            dir.json("play custom.ron --save-replay replay.ron"),
            dir.json("play plain.ron"),
            "{token}"
        );
        dir.output("check replay.ron");
        dir.output("convert custom.ron a.json");
        dir.output("convert a.json back.ron");
        assert!(
            dir.output("diff custom.ron back.ron").is_empty() && dir.text("back.ron").contains("format: 1,")
        );
        assert_eq!(dir.json("sim back.ron --runs 1")[0]["approximate"], true, "{token}");
    }
}

fn custom_cells(level: &Level) -> Vec<(Cell, &Custom)> {
    level.tiles.iter().filter_map(|(cell, tile)| Some((cell, level.custom_of(tile.thing)?))).collect()
}

#[test]
fn a_replay_keeps_custom_things_and_cell_properties() {
    use cluefall_files::match3::{Replay, read_replay, write_replay};
    let level = cluefall_project::storage::load_level(&sample().join("04-crab-march.ron")).unwrap();
    let replay = read_replay(write_replay(&Replay::record(&level, 1, []).unwrap()).as_bytes()).unwrap();
    assert_eq!((write_level(&replay.level), custom_cells(&replay.level).len()), (write_level(&level), 6));
}

#[test]
fn the_generator_leaves_custom_things_and_cell_properties_where_they_are() {
    use cluefall_project::storage::{level_files, load_level};
    let dir = dir();
    let template = load_level(&sample().join("04-crab-march.ron")).unwrap();
    for (out, flag) in [("new", "--count 1"), ("tuned", "--tune")] {
        dir.run(&format!("generate pools/04-crab-march.ron --win-rate 0.55 --runs 300 --out {out} {flag}"));
        let level = load_level(&level_files(&dir.0.path().join(out)).unwrap()[0]).unwrap();
        assert_eq!(
            (custom_cells(&level), &level.cell_properties),
            (custom_cells(&template), &template.cell_properties),
            "{out}"
        );
        assert!(!write_level(&level).contains(" e1 "), "{out}");
    }
}

#[test]
fn check_finds_what_the_game_lacks_in_a_pack_and_in_a_level_alone() {
    let dir = dir();
    let file = "pools/04-crab-march.ron";
    dir.amend(file, "y ", "s1");
    dir.amend(file, r#""boss": true"#, r#""boss": "yes", "undeclared": 1"#);
    dir.amend(file, "pearl", "ruby");
    dir.amend("pools/game.ron", r#""crab":"#, r#""lobster":"#);
    let expected =
        ["wrong-property -", "wrong-property d8", "hidden-mechanic c4", "unknown-thing b2", "no-id c4"];
    assert_eq!(dir.problems(file), expected);
    fs::remove_file(dir.0.path().join("pools/art/fish.png")).unwrap();
    dir.put("pools/art/sand.png", "no picture");
    assert_eq!(dir.problems("pools"), [&expected[..], &["missing-picture -"; 2]].concat());
    assert_eq!(dir.run("check pools").status, Some(1));

    // A clam acts as a crate, and is none.
    dir.amend("pools/game.ron", r#""munchkins""#, r#""bombs", "crates""#);
    assert_eq!(dir.problems("pools/03-clam-bed.ron"), ["hidden-mechanic -", "hidden-mechanic b7"]);
}

#[test]
fn a_level_in_a_subfolder_finds_the_game_of_the_pack_that_lists_it() {
    let dir = dir();
    fs::create_dir(dir.0.path().join("pools/deep")).unwrap();
    ["listed", "stray"]
        .iter()
        .for_each(|name| dir.put(&format!("pools/deep/{name}.ron"), &dir.text("pools/01-low-tide.ron")));
    dir.amend("pools/pack.ron", "01-low-tide.ron", "deep/listed.ron");
    let has_game = |name: &str| {
        LoadedGameConfig::of_level(&dir.0.path().join("pools/deep").join(name)).unwrap().is_some()
    };
    assert_eq!([has_game("listed.ron"), has_game("stray.ron")], [true, false]);
}

#[test]
fn a_mistake_in_a_game_file_is_named_with_its_line() {
    for (old, new, expected) in [
        (r#"id: "2","#, r#"id: "1","#, "game.ron:9:9: `r` and `g` have the same id"),
        (r#"id: "2","#, "id: 002,", "game.ron:9:19: an id is text"),
        (r#""jelly1""#, r#""jely1""#, "game.ron:15:9: `jely1` is no built-in thing"),
        (r#""clam":"#, r#""x2":"#, "game.ron:18:9: `x2` cannot be a token"),
        (r#"acts_as: "x3""#, r#"acts_as: "k""#, "`clam` cannot act as a chest"),
        (r#""portals""#, r#""portal""#, "did you mean `portals`?"),
        (r#"default: "day""#, r#"default: "dawn""#, "the default of `sky` must be one of day, dusk, night"),
    ] {
        let dir = dir();
        dir.amend("pools/game.ron", old, new);
        let run = dir.run("check pools/pack.ron");
        assert!(run.status == Some(2) && run.stderr.contains(expected), "{new}: {run:?}");
    }
}

#[test]
fn a_log_is_read_in_the_games_ids() {
    let dir = dir();
    let log = "rules plain\nboard\n1 2 1\n3 1 40\nswap b1-b2\nboard\n4 5 4\n3 2 22\n";
    ["a.log", "pools/a.log"].iter().for_each(|file| dir.put(file, log));
    assert_eq!(dir.run("audit a.log").status, Some(2));
    assert!(dir.output("audit a.log --game pools/game.ron").contains("1 step checked"));
    assert!(dir.output("audit pools/a.log").contains("1 step checked"));
}

#[test]
fn a_table_that_comes_back_as_it_went_changes_nothing() {
    let dir = dir();
    dir.amend(
        "pools/02-driftwood.ron",
        r#""buckets": 1"#,
        r#""buckets": -1.125, "name": "=1+1", "odd": 2.0"#,
    );
    let table = dir.output("table pools");
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(
        lines[0],
        "file,name,limit,goals,colors,tags,tutorial,buckets,sky,boss,property:name,odd,win_rate,approximate,cluefall_original"
    );
    assert!(lines[2].contains(",-1.125,,,'=1+1,2,") && lines[3].contains(",true,"), "{table}");
    dir.put("a.csv", &table);
    assert_eq!(dir.json("table pools --from a.csv"), [""; 0]);
}

#[test]
fn a_table_is_previewed_and_saved_only_when_all_of_it_is_right() {
    let dir = dir();
    dir.amend("pools/02-driftwood.ron", "    limit", "    // From the playtest.\n    limit");
    let before = dir.text("pools/02-driftwood.ron");
    let sheet = "Level;Moves;Goals;Buckets;Boss;Mine\nd5n8vx3a;18;collect 9 Turtle, clear 21;2,5;TRUE;x\n";
    for (row, expected) in [
        ("nowhere;1", "no level `nowhere`"),
        ("c9r4hb6z;5;score 1;1;maybe", "a.csv:3:22: `boss` cannot be `maybe`"),
    ] {
        dir.put("a.csv", &format!("{sheet}{row}\n"));
        let run = dir.run("table pools --from a.csv --apply");
        assert!(run.status == Some(2) && run.stderr.contains(expected), "{run:?}");
    }
    dir.put("a.csv", sheet);
    let run = dir.run("table pools --from a.csv");
    let changes = [
        "limit: 12 -> 18",
        "goals: clear all crates -> collect 9 green; clear all crates",
        "buckets: 1 -> 2.5",
        "boss: (none) -> true",
    ];
    assert_eq!(run.stdout, changes.map(|change| format!("02-driftwood.ron: {change}\n")).concat());
    assert!(run.stderr.contains("\"Mine\" is passed over") && dir.text("pools/02-driftwood.ron") == before);
    dir.output("table pools --from a.csv --apply");
    assert!(dir.text("pools/02-driftwood.ron").contains("// From the playtest.\n    limit: Moves(18)"));
}

#[test]
fn a_folder_with_no_pack_file_is_exported_with_the_game_file_in_it() {
    let dir = dir();
    fs::remove_file(dir.0.path().join("pools/pack.ron")).unwrap();
    dir.output("export pools --out pools.json");
    let export: Value = serde_json::from_str(&dir.text("pools.json")).unwrap();
    assert_eq!(export["game"]["source"], "game.ron");
    assert_ne!(export["levels"][0]["match3"]["colors"][0]["id"], "");
}
