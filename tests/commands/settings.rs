//! Which pack, Game file and calibration go with a level, and that every command measures by the same ones.

use std::fs;
use std::sync::Arc;

use cluefall_files::csv::CsvTable;
use cluefall_files::match3::read_calibration;
use cluefall_project::format::Rate;
use cluefall_project::storage;
use cluefall_session::document::Document;
use cluefall_session::jobs::{JobStatus, Wake};
use cluefall_sim::{Batch, Bot};
use serde_json::{Value, json};

use crate::{ONE_MOVE, OPEN_BOARD, TestDir};

const PACK: &str =
    r#"Pack(bot: "greedy", skill: 0.9, runs: 150, seed: 9, levels: [(file: "open.ron", win_rate: (0, 1))])"#;
const CALIBRATION: &str = r#"Calibration(bot: "priority", skill: 0.6, levels: 40, error: 0.05)"#;
const GAME: &str = r#"Game(custom: {"clam": (acts_as: "x3")})"#;

fn calibrated(pack_file: &str) -> TestDir {
    TestDir::with(&[(pack_file, PACK), ("open.ron", OPEN_BOARD), ("calibration.ron", CALIBRATION)])
}

fn settings(line: &Value) -> Value {
    json!([line["bot"], line["skill"], line["calibrated"], line["runs"], line["seed"]])
}

/// Returns the wins that the editor's inspector shows for a level that is opened alone.
fn wins_in_inspector(dir: &TestDir) -> u64 {
    let document = Document::open(&dir.0.path().join("open.ron")).unwrap();
    let (sender, woken) = std::sync::mpsc::channel();
    let wake: Wake = Arc::new(move || _ = sender.send(()));
    let mut measurement = cluefall_session::match3::LiveMeasurement::default();
    measurement.update(&document, &wake);
    while measurement.status() == Some(&JobStatus::Running) {
        woken.recv().unwrap();
        measurement.update(&document, &wake);
    }
    measurement.report().unwrap().wins
}

#[test]
fn every_command_and_the_inspector_give_one_figure_and_say_whose_it_is() {
    for pack in ["pack.ron", "world.ron"] {
        let dir = calibrated(pack);
        let mut batch = Batch::new(Bot::Priority);
        batch.skill = 0.6;
        batch.runs = 150;
        batch.seed = 9;
        batch.calibration = Some(Arc::new(read_calibration(CALIBRATION.as_bytes()).unwrap()));
        let report = batch.run(&storage::load_level(&dir.0.path().join("open.ron")).unwrap()).unwrap();
        assert!(0 < report.wins && report.wins < 150);
        let rate = Rate::from(&report);
        let whose = format!("priority at skill 0.6 (calibration.ron), 150 runs from seed 9 ({pack})");

        for command in [
            "sim open.ron",
            "sim .",
            &format!("sim {pack}"),
            &format!("check {pack} --all-runs"),
            "check . --all-runs",
        ] {
            let line = dir.json(command).remove(0);
            assert_eq!(settings(&line), json!(["priority", 0.6, true, 150, 9]), "{command}");
            assert_eq!(line["wins"], report.wins, "{command}");
            let run = dir.run(command);
            assert!(
                run.stdout.contains(&format!(" {rate} ")) && run.stdout.contains(&rate.range()),
                "{run:?}"
            );
            assert!(run.stdout.contains(&whose) || run.stderr.contains(&whose), "{run:?}");
        }
        let run = dir.run(&format!("table {pack}"));
        let table = CsvTable::read(run.stdout.as_bytes(), &[&["win_rate"]]).unwrap();
        let cell: f64 = table.rows().next().unwrap().field(0).text().parse().unwrap();
        assert_eq!(format!("{:.0}%", 100.0 * cell), rate.to_string());
        assert!(run.stderr.contains(&whose), "{run:?}");

        dir.output(&format!("export {pack} --out report.html"));
        let html = dir.text("report.html");
        assert!(
            html.contains(&format!("<b>{rate}</b>")) && html.contains(&rate.range()) && html.contains(&whose)
        );

        dir.put("old.ron", &OPEN_BOARD.replace("Moves(6)", "Moves(5)"));
        let diff: Value = serde_json::from_str(&dir.run("diff old.ron open.ron --json").stdout).unwrap();
        assert_eq!(diff["win_rate"]["new"], report.win_rate());
        assert_eq!(wins_in_inspector(&dir), report.wins);

        for export in ["out.json", "out.ron"] {
            dir.output(&format!("export {pack} --out {export}"));
            for command in [
                format!("check {export} --all-runs"),
                format!("sim {export}"),
                format!("sim {export}#open.ron"),
            ] {
                assert_eq!(dir.json(&command)[0]["wins"], report.wins, "{command}");
            }
        }
    }
}

/// Asserts that `table` and `export` measure a folder as `sim` does, by the pack with this file name.
#[track_caller]
fn assert_folder_follows(dir: &TestDir, folder: &str, pack: &str) {
    let sim = dir.json(&format!("sim {folder}")).remove(0);
    assert_eq!(settings(&sim), json!(["priority", 0.6, true, 150, 9]));
    let rate = Rate::new(sim["win_rate"].as_f64().unwrap(), 150);
    let whose = format!("priority at skill 0.6 (calibration.ron), 150 runs from seed 9 ({pack})");

    let table = dir.run(&format!("table {folder}"));
    assert!(table.stdout.contains(&format!(",{},", rate.rounded())), "{table:?}");
    assert!(table.stderr.contains(&whose), "{table:?}");

    dir.output(&format!("export {folder} --out report.html"));
    let html = dir.text("report.html");
    assert!(html.contains(&format!("<b>{rate}</b>")) && html.contains(&whose));
    dir.output(&format!("export {folder} --out out.json"));
    assert_eq!(dir.json("sim out.json")[0]["wins"], sim["wins"]);
}

#[test]
fn a_folder_stands_for_its_only_pack_whatever_that_is_called() {
    let dir = calibrated("world.ron");
    // An export in the folder is not a second pack.
    dir.output("export world.ron --out all.ron");
    assert_folder_follows(&dir, ".", "world.ron");
    let checked = dir.json("check out.json --all-runs").remove(0);
    assert_eq!(checked["band"], json!([0.0, 1.0]));
    let lines = dir.json("check . --all-runs");
    let level = lines
        .iter()
        .find(|line| line["file"].as_str().unwrap().ends_with("open.ron") && line["calibrated"] == true);
    assert_eq!(level.unwrap()["wins"], checked["wins"]);

    dir.put("world.ron", "Pack(levels: [");
    let run = dir.run("table .");
    assert!(run.status == Some(2) && run.stderr.contains("world.ron:"), "{run:?}");
}

#[test]
fn a_folder_keeps_the_levels_that_its_only_pack_leaves_out() {
    let dir = calibrated("world.ron");
    dir.put("second.ron", OPEN_BOARD);
    assert_folder_follows(&dir, ".", "world.ron");
    assert_eq!(dir.json("sim out.json").len(), 2);
}

#[test]
fn a_folder_with_no_pack_credits_no_file() {
    let table = TestDir::with(&[("a.ron", OPEN_BOARD)]).run("table .");
    assert!(
        table.stderr.contains("1,000 runs from seed 0") && !table.stderr.contains("pack.ron"),
        "{table:?}"
    );
}

#[test]
fn a_pack_that_is_broken_before_its_first_word_is_not_ignored() {
    let dir = calibrated("world.ron");
    for broken in [PACK.replace("Pack(", "Pakc("), format!("<<<<<<< ours\n=======\n>>>>>>> theirs\n{PACK}")] {
        dir.put("world.ron", &broken);
        let run = dir.run("sim open.ron");
        assert!(run.status == Some(2) && run.stderr.contains("world.ron:"), "{run:?}");
    }
}

#[test]
fn a_folder_follows_the_pack_above_that_lists_its_levels() {
    let pack = PACK.replace("open.ron", "deep/open.ron");
    let dir = TestDir::with(&[("pack.ron", &pack), ("calibration.ron", CALIBRATION)]);
    fs::create_dir(dir.0.path().join("deep")).unwrap();
    dir.put("deep/open.ron", OPEN_BOARD);
    assert_folder_follows(&dir, "deep", "pack.ron");

    dir.put("deep/draft.ron", OPEN_BOARD);
    let run = dir.run("table deep");
    assert!(run.status == Some(2) && run.stderr.contains("draft.ron is in no pack"), "{run:?}");
}

#[test]
fn a_folder_of_several_packs_is_one_pack_only_if_they_measure_alike() {
    let dir = calibrated("world.ron");
    dir.put("second.ron", OPEN_BOARD);
    dir.put("zone.ron", &PACK.replace("open.ron", "second.ron"));
    assert_folder_follows(&dir, ".", "world.ron");

    dir.amend("zone.ron", "seed: 9", "seed: 1");
    for command in ["table .", "export . --out b.json"] {
        let run = dir.run(command);
        assert_eq!(run.status, Some(2), "{run:?}");
        assert!(
            ["world.ron", "zone.ron", "name a Pack file"].iter().all(|it| run.stderr.contains(it)),
            "{run:?}"
        );
    }
}

#[test]
fn flags_come_first_then_the_calibration_then_the_pack() {
    let dir = calibrated("pack.ron");
    dir.put("other.ron", &CALIBRATION.replace("0.6", "0.3"));
    let of = |command: &str| settings(&dir.json(command)[0]);
    let own = json!(["greedy", 0.9, false, 150, 9]);
    for (flags, expected) in [
        ("--runs 7", json!(["priority", 0.6, true, 7, 9])),
        ("--seed 1", json!(["priority", 0.6, true, 150, 1])),
        ("--bot random", json!(["random", 1.0, false, 150, 9])),
        ("--skill 0.2", json!(["priority", 0.2, false, 150, 9])),
        ("--calibration other.ron", json!(["priority", 0.3, true, 150, 9])),
        ("--no-calibration", own.clone()),
    ] {
        assert_eq!(of(&format!("sim open.ron {flags}")), expected, "{flags}");
    }
    assert_eq!(of("check pack.ron --all-runs --no-calibration"), own);
    dir.amend("pack.ron", "levels:", "use_calibration: false, levels:");
    assert_eq!([of("sim open.ron"), of("check pack.ron --all-runs")], [own.clone(), own]);

    fs::remove_file(dir.0.path().join("pack.ron")).unwrap();
    assert_eq!(of("sim open.ron"), json!(["priority", 0.6, true, 1000, 0]));
    assert_eq!(of("sim open.ron --no-calibration"), json!(["greedy", 1.0, false, 1000, 0]));
}

#[test]
fn a_pack_finds_the_calibration_in_the_folder_of_its_levels() {
    let dir = TestDir::with(&[("pack.ron", &PACK.replace("open.ron", "deep/open.ron"))]);
    fs::create_dir(dir.0.path().join("deep")).unwrap();
    dir.put("deep/open.ron", OPEN_BOARD);
    dir.put("deep/calibration.ron", CALIBRATION);
    for command in ["sim deep/open.ron", "check pack.ron --all-runs"] {
        assert_eq!(settings(&dir.json(command)[0]), json!(["priority", 0.6, true, 150, 9]), "{command}");
    }
}

#[test]
fn a_broken_calibration_is_an_error_unless_it_is_turned_off() {
    for text in ["Calibration(bot: 7)", ""] {
        let dir = calibrated("pack.ron");
        dir.put("calibration.ron", text);
        for command in ["sim open.ron", "check pack.ron", "table pack.ron", "export pack.ron --out a.html"] {
            let run = dir.run(command);
            assert!(run.status == Some(2) && run.stderr.contains("calibration.ron:"), "{command}: {run:?}");
            dir.output(&format!("{command} --no-calibration"));
        }
    }
}

/// A level whose file has its clam as one layer, while the Game file has since made it three.
fn with_clam(pack_file: &str) -> TestDir {
    let level = OPEN_BOARD
        .replace(r#"". . . . . ."],"#, r#"". . clam . . ."], custom: {"clam": "x"},"#)
        .replace("Collect(Red, 12)", "Clear(Crate)");
    let pack = PACK.replace("levels:", r#"game: "tide.ron", levels:"#);
    TestDir::with(&[(pack_file, &pack), ("open.ron", &level), ("tide.ron", GAME)])
}

#[test]
fn a_pack_of_any_name_gives_its_levels_their_game_file() {
    let wins = |dir: &TestDir, command: &str| dir.json(command)[0]["wins"].as_u64().unwrap();
    let expected = wins(&with_clam("pack.ron"), "sim pack.ron");
    let dir = with_clam("world.ron");
    for command in ["sim open.ron", "sim world.ron", "check world.ron --all-runs"] {
        assert_eq!(wins(&dir, command), expected, "{command}");
    }
    assert_eq!(wins_in_inspector(&dir), expected);
    dir.amend("world.ron", r#"game: "tide.ron","#, "");
    assert!(wins(&dir, "sim open.ron") > expected);
}

#[test]
fn a_game_file_or_a_pack_that_does_not_load_stops_every_command() {
    let commands = [
        "sim open.ron",
        "play open.ron",
        "check open.ron",
        "diff open.ron open.ron",
        "calibrate players.csv",
        "generate open.ron --out new",
        "convert open.ron copy.ron",
        "convert open.ron copy.json",
        "audit a.log",
        "table PACK",
        "export PACK --out a.json",
    ];
    for pack in ["pack.ron", "world.ron"] {
        for (file, text) in
            [("tide.ron", Some("Game(custom: 7)")), ("tide.ron", None), (pack, Some("Pack(levels: ["))]
        {
            let dir = with_clam(pack);
            dir.put("players.csv", "level,attempts,wins\nopen.ron,10,5");
            dir.put("a.log", "");
            match text {
                Some(text) => dir.put(file, text),
                None => fs::remove_file(dir.0.path().join(file)).unwrap(),
            }
            for command in commands.map(|command| command.replace("PACK", pack)) {
                let run = dir.run(&command);
                assert!(
                    run.status == Some(2) && run.stderr.contains(&format!("{file}:")),
                    "{command}: {run:?}"
                );
            }
            assert!(Document::open(&dir.0.path().join("open.ron")).is_err());
        }
    }
}

#[test]
fn two_packs_that_name_different_game_files_are_an_error_until_one_is_chosen() {
    let dir = with_clam("world.ron");
    dir.put("other.ron", &dir.text("world.ron").replace("tide.ron", "soft.ron"));
    dir.put("soft.ron", &GAME.replace("x3", "x"));
    let run = dir.run("sim open.ron");
    assert!(
        run.status == Some(2) && run.stderr.contains("other.ron and world.ron name different"),
        "{run:?}"
    );
    for pack in ["world.ron", "other.ron"] {
        assert_eq!(
            dir.json(&format!("sim {pack}"))[0]["wins"],
            dir.json(&format!("check {pack} --all-runs"))[0]["wins"]
        );
    }
}

#[test]
fn a_broken_pack_in_a_folder_above_matters_only_to_the_levels_that_it_names() {
    let dir = TestDir::with(&[("world.ron", r#"Pack(levels: [(file: "deep/a.ron"), oops])"#)]);
    fs::create_dir(dir.0.path().join("deep")).unwrap();
    let status = |name: &str| {
        dir.put(name, ONE_MOVE);
        dir.run(&format!("sim {name} --runs 1")).status
    };
    assert_eq!(["deep/a.ron", "deep/b.ron"].map(status), [Some(2), Some(0)]);
}

#[test]
fn a_pack_any_number_of_folders_above_sets_how_its_level_is_measured() {
    for pack in ["pack.ron", "world.ron"] {
        let level = "a/b/c/d/e/f/open.ron";
        let dir = calibrated(pack);
        fs::create_dir_all(dir.0.path().join("a/b/c/d/e/f")).unwrap();
        dir.put(level, OPEN_BOARD);
        dir.amend(pack, "open.ron", level);
        let alone = dir.json(&format!("sim {level}")).remove(0);
        assert_eq!(settings(&alone), json!(["priority", 0.6, true, 150, 9]));
        assert_eq!(alone["wins"], dir.json(&format!("sim {pack}"))[0]["wins"]);

        dir.amend(pack, "levels", "oops levels");
        assert_eq!(dir.run(&format!("sim {level} --runs 1")).status, Some(2), "{pack}");
        dir.amend(pack, level, "theirs/open.ron");
        dir.output(&format!("sim {level} --runs 1"));
    }
}

#[test]
fn generate_aims_at_the_middle_of_the_band_with_the_levels_own_bot() {
    let dir = calibrated("pack.ron");
    dir.amend("pack.ron", "(0, 1)", "(0.62, 0.78)");
    let command = "generate open.ron --tune --runs 400";
    let tuned = dir.run(&format!("{command} --out a --json"));
    let asked = dir.run(&format!("{command} --out b --json --win-rate 70% --bot priority --skill 0.6"));
    assert!(tuned.stdout.contains(r#""skill":0.6"#), "{tuned:?}");
    assert_eq!(dir.text("a/open-1.ron"), dir.text("b/open-1.ron"), "{asked:?}");
    assert!(dir.run(&format!("{command} --out a")).stderr.contains("aimed at a win rate of 70%"));

    dir.amend("pack.ron", ", win_rate: (0.62, 0.78)", "");
    let run = dir.run(&format!("{command} --out c"));
    assert!(run.status == Some(2) && run.stderr.contains("give --win-rate or --moves"), "{run:?}");
}
