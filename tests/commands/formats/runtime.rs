//! What a game reads and writes: fuzz targets for packs, levels and saves, and the files of earlier releases.

use cluefall_files::json::{ExportedLevel, write_level, write_pack};
use cluefall_files::match3::read_replay;
use cluefall_files::pack::{PackFile, PackFileEntry};
use cluefall_files::{AnyLevel, Save, read_save, write_save};
use cluefall_runtime::{Game, Level, Pack};

use super::assert_none;
use super::mutator::fuzz;

const SEEDS: u64 = 150;

fn released(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn format_2(name: &str) -> ExportedLevel {
    let replay = read_replay(released(&format!("format-2/replay-{name}.ron")).as_bytes()).unwrap();
    ExportedLevel::new(AnyLevel::Match3(replay.level), name)
}

/// Plays a few hints, and checks that the game's save restores it.
fn played(level: &Level) -> Game {
    let mut game = level.start(7).unwrap();
    for _ in 0..3 {
        match &mut game {
            Game::Match3(game) => assert!(game.hint().is_none_or(|hint| game.play(&hint))),
            Game::Nonogram(game) => {
                assert!(game.hint().is_none_or(|hint| game.play(&[(hint.cell, hint.mark)])))
            }
        }
    }
    assert_eq!(level.restore(&game.save()).unwrap().save(), game.save());
    if let Game::Match3(game) = &game {
        assert_eq!(read_replay(game.replay().unwrap().as_bytes()).unwrap().mismatch(), None);
    }
    game
}

#[test]
fn parsers_of_a_games_packs() {
    let mut pack = PackFile::new("greedy");
    pack.entries = vec![PackFileEntry::default(); 2];
    let texts = [
        released("format-1/export.json"),
        released("format-1/split/pack.json"),
        released("format-1/boat.json"),
        write_level(&format_2("boards")),
        write_level(&format_2("pot")),
        write_pack(&pack, &[format_2("link"), format_2("boosters")]),
    ];
    let failures = fuzz("packs", &texts.each_ref().map(String::as_str), SEEDS, |bytes| {
        let Ok(pack) = Pack::read(&String::from_utf8_lossy(bytes)) else { return false };
        let levels: Vec<Level> =
            (0..pack.entries().len()).filter_map(|index| pack.level(index).ok()).collect();
        levels.iter().for_each(|level| _ = played(level));
        !levels.is_empty()
    });
    assert_none(&failures);
}

#[test]
fn parsers_of_a_games_saves() {
    for json in [released("format-1/gate.json"), released("format-1/boat.json")] {
        let level = Level::read(&json).unwrap();
        let save = played(&level).save();
        assert_none(&fuzz("saves", &[&save], 3 * SEEDS, |bytes| {
            let restored = level.restore(&String::from_utf8_lossy(bytes));
            restored.map(|game| assert_eq!(game.save(), save, "damage went unnoticed")).is_ok()
        }));
        // A save with a sound checksum may still hold any moves.
        let clean = read_save(&save).unwrap();
        assert_none(&fuzz("moves", &[&clean.moves.join("\n")], 3 * SEEDS, |bytes| {
            let moves = String::from_utf8_lossy(bytes).lines().map(String::from).collect();
            level.restore(&write_save(&Save { moves, ..clean.clone() })).is_ok()
        }));
    }
}

#[test]
fn released_saves_and_a_games_replay_give_the_same_games() {
    let restored = |name: &str| {
        let level = Level::read(&released(&format!("format-1/{name}.json"))).unwrap();
        level.restore(&released(&format!("runtime-1/{name}-save.json"))).unwrap()
    };
    let (Game::Match3(gate), Game::Nonogram(boat)) = (restored("gate"), restored("boat")) else {
        panic!("other kinds")
    };
    assert_eq!((boat.moves_made().len(), boat.state().lives_left()), (3, Some(3)));
    let replay = read_replay(released("runtime-1/gate-replay.ron").as_bytes()).unwrap();
    assert_eq!((replay.mismatch(), &replay.moves()[..]), (None, gate.moves_made()));
    assert!(gate.state().score() > 0 && gate.moves_made().len() >= 2);
}
