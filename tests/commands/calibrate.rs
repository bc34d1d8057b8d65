//! Calibration, on synthetic players: a bot of known skill, on games that the fit does not see.

use std::fs;

use cluefall_core::Random;
use serde_json::{Value, json};

use crate::{ONE_MOVE, OPEN_BOARD, TestDir};

const FIT: &str = "calibrate players.csv --runs 400";

/// Five levels of rising difficulty, and the results of these players on them.
fn dir_with_players(players: &str) -> TestDir {
    let dir = TestDir::with(&[]);
    for reds in [18, 22, 26, 30, 34] {
        let level = OPEN_BOARD.replace("Red, 12", &format!("Red, {reds}")).replace("Moves(6)", "Moves(15)");
        write(&dir, &format!("{reds}.ron"), &level.replace("rules:", &format!("id: \"id{reds}\", rules:")));
    }
    write(
        &dir,
        "players.csv",
        &dir.output(&format!("sim . --runs 1000 --seed 99 --horizon 15 --csv {players}")),
    );
    dir
}

fn write(dir: &TestDir, name: &str, text: &str) {
    fs::write(dir.0.path().join(name), text).unwrap();
}

#[test]
fn the_fit_finds_the_skill_of_synthetic_players() {
    for skill in [0.3, 0.5] {
        let fit = dir_with_players(&format!("--skill {skill}")).json(FIT).remove(0);
        let figure = |name: &str| fit[name].as_f64().unwrap();
        assert!((figure("skill") - skill).abs() < 0.1 && figure("error") < 0.06, "{fit}");
        assert!(figure("error") < figure("uncalibrated_error").min(figure("guess_error")) / 2.0, "{fit}");
    }
}

#[test]
fn a_level_has_no_say_in_its_own_prediction() {
    let dir = dir_with_players("");
    let fit_with = |wins: u32| {
        write(
            &dir,
            "players.csv",
            &format!("level,attempts,wins\nID26,100,{wins}\n22,100,35\n18.ron,100,60"),
        );
        dir.json("calibrate players.csv --runs 40").remove(0)
    };
    let few = fit_with(5);
    let many = fit_with(95);
    assert_eq!(few["levels"][0]["file"], "26.ron");
    assert_eq!(few["levels"][0]["predicted"], many["levels"][0]["predicted"]);
    assert!(few["skill"].as_f64() < many["skill"].as_f64(), "{few} {many}");
}

#[test]
fn sim_plays_by_what_was_saved_and_the_folder_still_works() {
    let dir = dir_with_players("--skill 0.5");
    let skill = dir.json("calibrate players.csv --runs 30 --save").remove(0)["skill"].clone();
    let mut expected = dir.json(&format!("sim . --runs 30 --skill {skill}"));
    // With only five levels the model is the skill alone, so only the interval and what the fit has seen are new.
    for (line, calibrated) in expected.iter_mut().zip(dir.json("sim . --runs 30")) {
        assert!(calibrated["interval"][1].as_f64() > line["interval"][1].as_f64(), "{calibrated}");
        line["calibrated"] = json!(true);
        ["interval", "unfamiliar", "attempts_per_win"]
            .into_iter()
            .for_each(|name| line[name] = calibrated[name].clone());
    }
    assert_eq!(dir.json("sim . --runs 30 --calibration calibration.ron"), expected);
    assert_eq!(dir.json("sim . --runs 30"), expected);
    assert_eq!(dir.json("check .").len(), 6);

    let run = dir.run("calibrate players.csv --runs 5 --save 18.ron");
    assert!(run.status == Some(2) && run.stderr.contains("it is a level"), "{run:?}");
    assert_eq!(dir.json("sim 18.ron --runs 1").len(), 1);
}

#[test]
fn fitting_the_same_results_to_an_edited_level_names_it() {
    let dir = dir_with_players("--skill 0.5");
    let save = || dir.run("calibrate players.csv --runs 30 --save").stderr;
    assert!(!save().contains("changed") && !save().contains("changed"));
    dir.amend("22.ron", "Moves(15)", "Moves(25)");
    assert!(save().contains("1 level changed since these results were last fitted, such as 22.ron"));
}

#[test]
fn what_cannot_be_fitted_says_why() {
    for (rows, reason) in [
        ("a,9,3\nb,9,3\nc,0,0", "at least 3 levels"),
        ("a,9,3\nb,9,3\nc,9,3", "at every skill"),
        ("a,9,3\ngone,9,3", "players.csv:3:1: there is no level `gone`"),
        ("a,9,30", "players.csv:2:5: there are 30 wins in only 9 attempts"),
    ] {
        let csv = format!("level,attempts,wins\n{rows}");
        let run = TestDir::with(&[
            ("a.ron", ONE_MOVE),
            ("b.ron", ONE_MOVE),
            ("c.ron", ONE_MOVE),
            ("players.csv", &csv),
        ])
        .run(FIT);
        assert!(run.status == Some(2) && run.stderr.contains(reason), "{run:?}");
    }
}

/// Ten levels in a pack, and a row for each of 300 players' days on each. They differ widely in skill.
fn dir_with_an_export() -> TestDir {
    let dir = TestDir::with(&[]);
    let mut entries = String::new();
    let mut rows = String::from("player_id,dt,level,num_attempts,num_success\n");
    let mut random = Random::new(1);
    for number in 1..=10 {
        write(
            &dir,
            &format!("level_{number:02}.ron"),
            &OPEN_BOARD.replace("Red, 12", &format!("Red, {}", 4 + number)),
        );
        entries += &format!("(file: \"level_{number:02}.ron\", win_rate: (0.2, 0.3)),");
        for player in 0..300 {
            let odds = (1.0 - 0.35 * f64::from(number) + f64::from(player % 3 - 1)).exp();
            let attempts = (1..).find(|_| random.fraction() < odds / (1.0 + odds)).unwrap();
            rows += &format!("{player},2026-12-01,{number},{attempts},1\n");
        }
    }
    write(&dir, "pack.ron", &format!("Pack(runs: 300, levels: [{entries}])"));
    write(&dir, "players.csv", &rows);
    dir
}

#[test]
fn every_command_and_export_gives_the_regressions_figure() {
    let dir = dir_with_an_export();
    let fit = dir.json("calibrate players.csv --save").remove(0);
    let deviation = fit["spread"]["deviation"].as_f64().unwrap();
    assert!(
        fit["model"] != "skill" && fit["error"].as_f64() < Some(0.04) && (deviation - 0.82).abs() < 0.15,
        "{fit}"
    );

    let rates = |arguments: &str| {
        let lines = dir.run(&format!("{arguments} --json")).stdout;
        Vec::from_iter(
            lines
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()["win_rate"].as_f64().unwrap()),
        )
    };
    let expected = rates("sim pack.ron");
    for (rate, level) in expected.iter().zip(fit["levels"].as_array().unwrap()) {
        assert!((rate - level["players"].as_f64().unwrap()).abs() < 0.08, "{rate}, {level}");
    }
    for export in ["out/one.json", "out/one.ron", "out/one.zip"] {
        dir.run(&format!("export pack.ron --force --out {export}"));
    }
    dir.output("import out/one.zip --out unpacked");
    for pack in ["pack.ron", "out/one.json", "out/one.ron", "unpacked/pack.ron"] {
        assert_eq!(
            [rates(&format!("check {pack} --all-runs")), rates(&format!("sim {pack}"))],
            [&expected[..]; 2],
            "{pack}"
        );
    }
    for export in ["out/one.json", "out/one.ron", "unpacked/calibration.ron"] {
        assert!(
            !fs::read_to_string(dir.0.path().join(export)).unwrap().contains("attempts"),
            "{export} has players' results"
        );
    }

    let progression = dir.json("progression pack.ron").remove(0);
    let last = &progression["levels"][9];
    assert_eq!(last["win_rate"], expected[9]);
    // The players' true means there are 34, 13 and 5.5.
    for (tier, attempts) in [("weak", 34.0), ("middling", 13.0), ("strong", 5.5)] {
        assert!((last[tier].as_f64().unwrap() / attempts - 1.0).abs() < 0.4, "{last}");
    }
    assert!(
        progression["stalls"][0]["players"] == "weak" && progression["stalls"][0]["last"] == 10,
        "{progression}"
    );

    write(&dir, "crates.ron", &OPEN_BOARD.replacen("\". . .", "\". x .", 1));
    let run = dir.run("sim crates.ron --json");
    assert!(
        run.stderr.contains("no fitted level has crate") && run.stdout.contains(r#""unfamiliar":"mechanic""#),
        "{run:?}"
    );
}

#[test]
fn a_number_names_the_level_whose_file_has_it_or_else_its_place_in_the_pack() {
    let rows = "event_time,user_id,level,result\nt,u1,2,win\nt,u1,3,fail\nt,u1,1,win\nt,u1,77,win\n";
    for (files, expected) in
        [(["b-3", "c-1", "02-a"], ["02-a", "b-3", "c-1"]), (["b", "c", "a"], ["c", "a", "b"])]
    {
        let entries = files.map(|file| format!("(file: \"sub/{file}.ron\")")).join(",");
        let dir = TestDir::with(&[
            ("log.csv", rows),
            ("sub/x.txt", ""),
            ("pack.ron", &format!("Pack(levels: [{entries}])")),
        ]);
        files.iter().for_each(|file| write(&dir, &format!("sub/{file}.ron"), OPEN_BOARD));
        assert!(dir.run("calibrate log.csv").stderr.contains("log.csv:5:6: there is no level `77`"));
        let fit = dir.json("calibrate log.csv --runs 20 --skip-unknown-levels").remove(0);
        for (index, file) in expected.iter().enumerate() {
            assert!(
                fit["levels"][index]["file"].as_str().unwrap().ends_with(&format!("{file}.ron")),
                "{fit}"
            );
        }
    }
}

#[test]
fn check_stops_a_level_once_its_standing_is_clear() {
    let entries = r#"(file: "a.ron", win_rate: (0.9, 1.0)), (file: "b.ron", win_rate: (0.05, 0.95))"#;
    let pack = format!("Pack(runs: 2000, levels: [{entries}])");
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("b.ron", OPEN_BOARD), ("pack.ron", &pack)]);
    let results = |flags: &str| {
        let lines = dir.run(&format!("check pack.ron --json {flags}")).stdout;
        let of_line =
            |line: Value| (line["standing"].as_str().unwrap().to_owned(), line["runs"].as_u64().unwrap());
        Vec::from_iter(lines.lines().map(|line| of_line(serde_json::from_str(line).unwrap())))
    };
    assert_eq!(results("--all-runs"), [("too-hard".into(), 2000), ("in-band".into(), 2000)]);
    let early = results("");
    assert!(
        early[0].0 == "too-hard" && early[1].0 == "in-band" && early.iter().all(|&(_, runs)| runs <= 128),
        "{early:?}"
    );
}
