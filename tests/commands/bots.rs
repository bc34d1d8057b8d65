//! Bot files in commands, packs and exports, and `train`.

use std::fs;

use cluefall_core::Random;
use cluefall_core::match3::{Bot, Game};
use cluefall_files::match3::{Replay, read_level, write_replay};
use cluefall_sim::match3::Player;

use crate::{OPEN_BOARD, TestDir};

const LOW: &str = r#"Bot(temperature: 0.5, weights: {"wins": 100, "row": 5})"#;
const PACK: &str = r#"Pack(bot: "bots/low.ron", runs: 200, levels: [(file: "a.ron", win_rate: (0.0, 1.0))])"#;

fn wins(dir: &TestDir, arguments: &str) -> u64 {
    dir.json(arguments)[0]["wins"].as_u64().unwrap()
}

#[test]
fn a_pack_names_a_bot_file_and_every_export_plays_by_it() {
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("bots/low.ron", LOW), ("pack.ron", PACK)]);
    let expected = wins(&dir, "sim a.ron --bot bots/low.ron");
    assert_ne!(expected, wins(&dir, "sim a.ron --bot greedy"));
    assert_eq!(dir.json("sim a.ron")[0]["bot"], "bots/low.ron");
    for export in ["out/one.json", "out/one.ron", "out/one.zip"] {
        dir.output(&format!("export pack.ron --out {export}"));
    }
    dir.output("import out/one.zip --out unpacked");
    for pack in ["pack.ron", "out/one.json", "out/one.ron", "unpacked/pack.ron"] {
        assert_eq!(
            [wins(&dir, &format!("sim {pack}")), wins(&dir, &format!("check {pack} --all-runs"))],
            [expected; 2],
            "{pack}"
        );
    }
    // The cache must not give the figure of the bot that the file held before.
    fs::write(dir.0.path().join("bots/low.ron"), include_str!("../../assets/bots/greedy.ron")).unwrap();
    assert_eq!(wins(&dir, "check pack.ron --all-runs"), wins(&dir, "sim a.ron --bot greedy"));
}

#[test]
fn a_bot_that_is_missing_or_broken_is_named() {
    let dir =
        TestDir::with(&[("a.ron", OPEN_BOARD), ("pack.ron", PACK), ("bad.ron", "Bot(weights: {\"rw\": 1})")]);
    for (arguments, expected) in [
        ("sim a.ron", "low.ron"),
        ("check pack.ron", "low.ron"),
        ("check bad.ron", "bad.ron:1:15: there is no feature `rw`"),
        ("sim a.ron --bot bad.ron", "bad.ron:1:15: there is no feature `rw`"),
        ("sim a.ron --bot a.ron", "this is a Match3 file, where a Bot file is needed"),
        ("sim a.ron --bot gredy", "random, priority, greedy, expert, lookahead"),
    ] {
        let run = dir.run(arguments);
        assert!(run.status == Some(2) && run.stderr.contains(expected), "{arguments}: {run:?}");
    }
    dir.output("sim a.ron --bot EXPERT --runs 5");
}

#[test]
fn train_tunes_a_bot_by_self_play_and_replaces_no_file() {
    let levels = [3, 4, 5, 6]
        .map(|reds| OPEN_BOARD.replace("Red, 12", &format!("Red, {reds}")).replace("Moves(6)", "Moves(2)"));
    let names = ["a.ron", "b.ron", "c.ron", "d.ron"];
    let mut files = Vec::from_iter(names.into_iter().zip(levels.iter().map(String::as_str)));
    files.push(("low.ron", LOW));
    let dir = TestDir::with(&files);
    let report = dir.json("train . --from low.ron --rounds 2 --out tuned.ron").remove(0);
    let left_out = report["left_out"][0].as_str().unwrap();
    assert!(report["levels"] == 3 && report["start"]["gain"].as_f64() > Some(0.0), "{report}");
    assert!(
        wins(&dir, &format!("sim {left_out} --bot tuned.ron"))
            > wins(&dir, &format!("sim {left_out} --bot low.ron"))
    );
    for (arguments, expected) in [
        ("train . --out tuned.ron", "--replace"),
        ("train . --out a.ron --replace", "it is a level"),
        ("train . --out tuned.txt", "must end in .ron"),
        ("train a.ron b.ron a.ron b.ron --out new.ron", "there are 2"),
    ] {
        let run = dir.run(arguments);
        assert!(run.status == Some(2) && run.stderr.contains(expected), "{arguments}: {run:?}");
    }
}

#[test]
fn train_fits_a_bot_to_replays_and_results() {
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("games/notes.txt", "")]);
    let level = read_level(OPEN_BOARD.as_bytes(), |name| Err(name.into())).unwrap();
    let low = Player::from(Bot::own("", cluefall_files::match3::read_bot(LOW.as_bytes()).unwrap()));
    let mut person = crate::results::player::Player::named("ann");
    for seed in 0..40 {
        let mut game = Game::new(&level, seed).unwrap();
        let mut random = Random::new(seed);
        let moves = Vec::from_iter(std::iter::from_fn(|| {
            low.choose(game.view(), &mut random).filter(|it| game.play_borrowed(it))
        }));
        if seed % 2 == 0 {
            let texts = Vec::from_iter(moves.iter().map(ToString::to_string));
            person.play("a", OPEN_BOARD, seed, &Vec::from_iter(texts.iter().map(String::as_str)));
        } else {
            let replay = write_replay(&Replay::record(&level, seed, moves).unwrap());
            fs::write(dir.0.path().join(format!("games/{seed}.ron")), replay).unwrap();
        }
    }
    fs::write(dir.0.path().join("games/ann.json"), cluefall_files::results::write_results(&person.0))
        .unwrap();
    let report = dir.json("train games --out people.ron").remove(0);
    let figure = |name: &str| report[name].as_f64().unwrap();
    assert!(report["games"] == 30 && report["left_out_games"] == 10, "{report}");
    assert!(figure("accuracy") > figure("greedy_accuracy").max(figure("chance_accuracy")) + 0.1, "{report}");
    dir.output("sim a.ron --bot people.ron --runs 5");
    assert!(
        dir.run("train games a.ron --out other.ron")
            .stderr
            .contains("games has people's games, and a.ron has none")
    );
}
