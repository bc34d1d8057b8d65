//! A playtest's results, read back.

mod counting;
mod damage;
pub(crate) mod player;

use std::fs;

use cluefall_files::results::ReportedProblem;
use cluefall_sim::{Batch, Bot};
use serde_json::{Value, json};

use crate::{OPEN_BOARD, TestDir};
use player::Player;

/// It has one move, which [`WIN`] wins with. After [`WASTE`], extra moves let [`WIN`] be played.
pub(crate) const GATE: &str = r#"Match3(
    name: "The gate",
    rules: "classic",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1},
    limit: Moves(1),
    goals: [Collect(Red, 3)],
    board: ["r r g # b b y", "b y r # g p b"],
    queues: {"a1": "p", "b1": "o", "c1": "w", "e1": "p o", "f1": "o w", "g1": "w p"},
)"#;
pub(crate) const WIN: &str = "c1-c2";
const WASTE: &str = "g1-g2";
pub(crate) const STAIRS: &str = r###"Nonogram(picture: ["#.", "##"])"###;

fn longer_gate() -> String {
    GATE.replace("Moves(1)", "Moves(3)")
}

/// The pack, and a file in `inbox` for each of these texts.
fn dir_with(level: &str, files: &[String]) -> TestDir {
    let names: Vec<_> = (1..=files.len()).map(|number| format!("inbox/{number}.json")).collect();
    let mut all = vec![("levels/gate.ron", level), ("levels/stairs.ron", STAIRS)];
    all.extend(names.iter().zip(files).map(|(name, text)| (name.as_str(), text.as_str())));
    TestDir::with(&all)
}

fn results(dir: &TestDir) -> Value {
    dir.json("results levels inbox --runs 50 --attempts").remove(0)
}

#[track_caller]
fn assert_fields(found: &Value, wanted: Value) {
    for (name, value) in wanted.as_object().unwrap() {
        assert_eq!(found[name], *value, "{name} in {found}");
    }
}

#[test]
fn a_released_file_still_counts() {
    let dir = dir_with(GATE, &[include_str!("../../released/runtime-1/gate-results.json").into()]);
    let found = results(&dir);
    assert_eq!(found["set_aside"], json!([]));
    assert_fields(
        &found["other_levels"][0],
        json!({"version": "485a0dc2c26def1a", "attempts": 1, "gave_up_after": [1]}),
    );
    assert_eq!(found["other_levels"][0]["problems"][0]["comment"], "Żółw\n<b>here</b>");
}

#[test]
fn a_file_as_the_page_writes_it_is_read() {
    let version = Player::named("ann").play("stairs", STAIRS, 0, &[]).version.to_string();
    let lines =
        format!("ann\nx1\nstairs\n{version}\n17\n18\n7\ncross_out\n3\na1 a2,b2\n2100,5300\n9000\n1\nwon\n0");
    let checksum =
        lines.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
    let file = json!({
        "format": 1, "kind": "results", "pack": "Orchard", "player": "ann", "later": {"field": 1},
        "levels": [{"id": "stairs", "version": version, "text": STAIRS}],
        "attempts": [{
            "id": "x1", "level": "stairs", "version": version, "started": 17, "last_played": 18, "seed": "7",
            "feedback": "cross_out", "lives": 3,
            "moves": ["a1 a2", "b2"], "times": [2100, 5300], "milliseconds": 9000, "hints": 1,
            "outcome": "won", "score": "0", "problems": [], "checksum": format!("{checksum:08x}"),
        }],
        "opinions": [{"level": "stairs", "version": version, "given": 18, "rating": 4, "comment": "Nice"}],
    });
    let found = results(&dir_with(GATE, &[file.to_string()]));
    let wanted =
        json!({"kind": "nonogram", "grade": "easy", "seconds_to_pass": [9.0], "rating": 4.0, "hinted": 1});
    assert_fields(&found["levels"][0], wanted);
}

#[test]
fn the_bot_beside_people_is_the_one_that_sim_plays() {
    let mut ann = Player::named("ann");
    ann.play("gate", OPEN_BOARD, 1, &[]);
    let dir = dir_with(OPEN_BOARD, &[ann.text()]);
    let pack = r#"Pack(bot: "priority", runs: 70, seed: 5, levels: [(file: "gate.ron")])"#;
    fs::write(dir.0.path().join("levels/pack.ron"), pack).unwrap();
    let sim = dir.json("sim levels/gate.ron --each-run");
    let rate = dir.json("sim levels/gate.ron").remove(0)["win_rate"].clone();
    let needed = sim.iter().filter_map(|run| run["needed"].as_u64()).filter(|&needed| needed <= 6);
    let mut left: Vec<_> = needed.map(|needed| 6 - needed).collect();
    left.sort_unstable();
    for pack in ["levels", "levels/pack.ron", "levels/gate.ron"] {
        let found = dir.json(&format!("results {pack} inbox")).remove(0);
        let wanted = json!({"runs": 70, "win_rate": rate, "moves_left": left[(left.len() - 1) / 2]});
        assert_fields(&found["levels"][0]["bot"], wanted);
    }
}

#[test]
fn players_text_reaches_the_terminal_only_as_text() {
    let nasty = "a\u{1b}[2J\u{9b}1m\u{7f}\r\n\u{202e}b";
    let mut ann = Player::named(nasty);
    let level = GATE.replace("The gate", "x\\u{1b}[31m");
    ann.play("gate", &level, 0, &[WIN])
        .problems
        .push(ReportedProblem { after_moves: 1, comment: nasty.into() });
    ann.rate(2, nasty);
    ann.play(nasty, &level, 0, &[WIN]);
    ann.play(nasty, &level, 0, &[WIN]).moves[0] = nasty.into();
    let dir = dir_with(GATE, &[ann.text()]);
    for flags in ["--attempts", "--attempts --json"] {
        let run = dir.run(&format!("results levels inbox --runs 5 {flags}"));
        let all = run.stdout.clone() + &run.stderr;
        assert!(run.status == Some(1) && all.chars().all(|c| c == '\n' || !c.is_control()), "{run:?}");
        assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
        match serde_json::from_str::<Value>(&run.stdout) {
            Ok(found) => assert_eq!(found["levels"][0]["comments"][0]["comment"], nasty),
            Err(_) => assert!(run.stdout.contains("after move 1: a?[2J?1m?  ?b"), "{run:?}"),
        }
    }
}

#[test]
fn an_attempt_is_saved_as_a_replay_with_the_level_that_was_played() {
    let mut ann = Player::named("ann");
    ann.play("gate", GATE, 9, &[WASTE, "+extra_moves", WIN]);
    ann.play("stairs", STAIRS, 0, &["a1"]);
    let dir = dir_with(&longer_gate(), &[ann.text()]);
    dir.output("results levels inbox --attempt ann1 --save-replay game.ron");
    let replay = cluefall_project::storage::load_replay(&dir.0.path().join("game.ron")).unwrap();
    assert_eq!(
        (replay.seed, replay.moves().len(), replay.level.limit.amount(), replay.mismatch()),
        (9, 3, 1, None)
    );
    for (flags, reason) in [
        ("ann --save-replay a.ron", "2 attempts have an id that starts `ann`"),
        ("bob --save-replay a.ron", "no attempt that counts has the id `bob`"),
        ("ann2 --save-replay a.ron", "a nonogram has no replay file"),
        ("ann1 --save-replay levels/gate.ron", "it is a level"),
    ] {
        let run = dir.run(&format!("results levels inbox --attempt {flags}"));
        assert!(run.status == Some(2) && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn other_commands_name_a_results_file_and_none_replaces_it_or_minds_the_folder() {
    let mut ann = Player::named("ann");
    ann.play("gate", GATE, 0, &[WIN]);
    let text = ann.text();
    let dir = TestDir::with(&[("gate.ron", GATE), ("results/ann.json", &text), ("results/ann.txt", &text)]);
    for file in ["results/ann.json", "results/ann.txt"] {
        for command in
            ["check", "sim", "play", "solve", "audit", "table --out a.csv", "export --out a.zip", "results"]
        {
            let run = dir.run(&format!("{command} {file}"));
            let all = run.stdout.clone() + &run.stderr;
            assert!(
                run.status != Some(0) && all.contains("this is a file of playtest results"),
                "{command}: {run:?}"
            );
        }
    }
    for command in
        ["export . --force --replace --out", "convert gate.ron --replace", "table . --replace --out"]
    {
        let run = dir.run(&format!("{command} results/ann.json"));
        assert!(
            run.status == Some(2) && run.stderr.contains("it is a player's results"),
            "{command}: {run:?}"
        );
    }
    assert_eq!(dir.json("check .").len(), 1);
    assert_eq!(dir.json("export . --out out/pack.json")[0]["levels"], 1);
    assert_fields(&dir.json("results . --runs 5")[0], json!({"files": 1, "attempts": 1}));
}

#[test]
fn calibrate_fits_results_as_it_does_the_same_counts_in_csv_and_adds_the_two() {
    let dir = TestDir::with(&[("levels/results/broken-results-1.json", "{")]);
    let write = |name: &str, text: &str| fs::write(dir.0.path().join(name), text).unwrap();
    let mut players = ["ann", "bob"].map(Player::named);
    let mut csv = "level,attempts,wins\n".to_owned();
    let batch = Batch { skill: 0.5, seed: 9, ..Batch::new(Bot::Greedy) };
    for reds in [8, 11, 14] {
        let text = OPEN_BOARD.replace("Red, 12", &format!("Red, {reds}"));
        write(&format!("levels/{reds}.ron"), &text);
        let level = cluefall_files::match3::read_level(text.as_bytes(), |_| Err("no file".into())).unwrap();
        for run in 0..10 {
            let (seed, moves) = batch.replay(&level, run).unwrap();
            let moves: Vec<_> = moves.iter().map(ToString::to_string).collect();
            let moves: Vec<_> = moves.iter().map(String::as_str).collect();
            players[run as usize % 2].play(&reds.to_string(), &text, seed, &moves);
        }
        csv += &format!("{reds},10,{}\n", Batch { runs: 10, ..batch.clone() }.run(&level).unwrap().wins);
    }
    players[0].play("8", GATE, 0, &[WIN]);
    write("levels/players.csv", &csv);
    write("levels/results/ann.json", &players[0].text());
    write("levels/results/bob.json", &players[1].text());
    let from_csv = dir.json("calibrate levels/players.csv --runs 20");
    let files = "levels/results/ann.json levels/results/bob.json";
    assert_eq!(dir.json(&format!("calibrate {files} --runs 20")), from_csv);
    let both = dir.json(&format!("calibrate levels/players.csv {files} {files} --levels levels --runs 20"));
    assert_eq!(both[0]["levels"][2]["attempts"], 20);

    let run = dir.run("calibrate levels/results --runs 20 --json");
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap(), from_csv[0]);
    assert!(run.status == Some(2) && run.stderr.contains("broken-results-1.json"), "{run:?}");
    assert!(run.stderr.contains("left out: 1 attempt on older versions"), "{run:?}");
}

#[test]
fn calibrate_says_how_to_name_levels_that_are_not_near_the_results() {
    let mut ann = Player::named("ann");
    ann.play("gate", GATE, 0, &[WIN]);
    let run = dir_with(GATE, &[ann.text()]).run("calibrate inbox");
    assert!(run.status == Some(2) && run.stderr.contains("with --levels FOLDER"), "{run:?}");
}
