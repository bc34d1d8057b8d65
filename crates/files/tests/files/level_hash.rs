//! The hash of how a level plays.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::match3::{Board, Element, Input, Level, Limit, Rules};
use cluefall_core::nonogram::{self, Content, Ink};
use cluefall_core::{Cell, Property};
use cluefall_files::game::read_game;
use cluefall_files::json::{self, ExportedLevel, ShippedLevel, ShippedPack};
use cluefall_files::{AnyLevel, FileKind, LevelHash, level_hash, match3};

use crate::json_elements::pack_of;
use crate::{LEVEL, boards, mechanics, read};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The level of a level's file or a replay.
fn level_in(path: &Path) -> Option<AnyLevel> {
    let bytes = fs::read(path).unwrap();
    let rules = |name: &str| Ok(match3::read_rules(&fs::read(path.with_file_name(name))?)?);
    Some(match FileKind::of(&bytes)? {
        FileKind::Match3 => AnyLevel::Match3(match3::read_level(&bytes, rules).unwrap()),
        FileKind::Replay => AnyLevel::Match3(match3::read_replay(&bytes).unwrap().level),
        FileKind::Nonogram => AnyLevel::Nonogram(cluefall_files::nonogram::read_level(&bytes).unwrap()),
        _ => return None,
    })
}

fn levels_under(path: &Path) -> Vec<(PathBuf, AnyLevel)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| levels_under(&entry.unwrap().path())).collect(),
        Err(_) => level_in(path).map(|level| (path.into(), level)).into_iter().collect(),
    }
}

fn hash(level: &Level) -> LevelHash {
    level_hash(&AnyLevel::Match3(level.clone()))
}

/// Players' saves hold these values. If this fails, mend the hash.
#[test]
fn the_released_levels_keep_their_hashes() {
    let pinned = [
        ("format-1/gate.ron", "485a0dc2c26def1a"),
        ("format-1/boat.ron", "f865877f10821633"),
        ("format-1/stairs.ron", "d7a3e57d6d3ac57d"),
        ("format-2/replay-pot.ron", "d65f5cfe2e6d29a5"),
        ("format-2/replay-boards.ron", "789630f1e0636065"),
        ("format-2/replay-boosters.ron", "2c48d9cdb4251924"),
        ("format-2/replay-link.ron", "b82325bab39fee28"),
    ];
    let hash_of =
        |file| level_hash(&level_in(&root().join("tests/released").join(file)).unwrap()).to_string();
    assert_eq!(pinned.map(|(file, _)| hash_of(file)), pinned.map(|(_, hash)| hash));
}

#[test]
fn a_level_has_one_hash_by_every_route() {
    let folders = ["levels", "tests/playthroughs", "tests/released/format-2"];
    let found: Vec<_> = folders.iter().flat_map(|folder| levels_under(&root().join(folder))).collect();
    assert!(found.len() > 150, "{}", found.len());
    let game = Arc::new(read_game(&fs::read(root().join("levels/tide-pools/game.ron")).unwrap()).unwrap());
    for game in [None, Some(game)] {
        let export = |(_, level): &(_, AnyLevel)| ExportedLevel {
            game: game.clone(),
            ..ExportedLevel::new(level.clone(), "a")
        };
        let levels: Vec<_> = found.iter().map(export).collect();
        let pack = pack_of(&levels);
        let one_file = ShippedPack::read(&json::write_pack(&pack, &levels)).unwrap();
        let split = json::write_split(&pack, &levels);
        for (index, (path, level)) in found.iter().enumerate() {
            let routes = [
                one_file.level(index).unwrap().unwrap().level,
                ShippedLevel::read(&split[index].1).unwrap().level,
                json::read_level_strict(json::write_level(&levels[index]).as_bytes()).unwrap(),
            ];
            assert_eq!(routes.map(|it| level_hash(&it)), [level_hash(level); 3], "{}", path.display());
        }
    }
    let samples = levels_under(&root().join("levels"));
    assert_eq!(
        samples.iter().map(|(_, level)| level_hash(level)).collect::<HashSet<_>>().len(),
        samples.len()
    );
}

fn element<'a>(level: &'a mut Level, name: &str) -> &'a mut Element {
    Arc::make_mut(level.rules.elements.iter_mut().find(|it| it.name.as_str() == name).unwrap())
}

#[test]
fn what_play_does_not_depend_on_leaves_the_hash_alone() {
    let changes: [fn(&mut Level); 10] = [
        |level| level.meta = Default::default(),
        |level| level.rules_name = "other.ron".into(),
        |level| level.stars.clear(),
        |level| {
            drop(level.cell_properties.insert(Cell::new(1, 1), [("a".into(), Property::Integer(1))].into()))
        },
        |level| element(level, "crate").title = "box".into(),
        |level| element(level, "crate").picture = "stone".into(),
        |level| element(level, "vine").layers = 2,
        |level| level.rules.elements.clone_from(&Rules::library().elements),
        |level| Arc::make_mut(&mut level.rules.boosters)[0].title = "Mallet".into(),
        |level| level.move_bonus = std::mem::take(&mut level.rules.score.move_left),
    ];
    let original = read(LEVEL).unwrap();
    for (index, change) in changes.into_iter().enumerate() {
        let mut level = original.clone();
        change(&mut level);
        assert_eq!(hash(&level), hash(&original), "change {index}");
    }
}

#[test]
fn each_change_to_play_gives_another_hash() {
    let changes: &[fn(&mut Level)] = &[
        |_| {},
        |level| level.colors = cluefall_core::match3::Weights::even(5),
        |level| level.limit = Limit::Seconds(91),
        |level| level.limit = Limit::Moves(90),
        |level| level.costs.per_wave = 0.5,
        |level| level.move_bonus = 1,
        |level| level.goals.swap(0, 1),
        |level| level.tiles[Cell::new(0, 1)].thing = "r".parse().unwrap(),
        |level| level.tiles[Cell::new(0, 1)].set_jelly(1),
        |level| level.tiles[Cell::new(0, 1)].set_lock(1),
        |level| level.tiles[Cell::new(0, 1)].carpet = true,
        |level| level.tiles[Cell::new(0, 3)].flow = Default::default(),
        |level| level.walls.clear(),
        |level| level.spawners = None,
        |level| level.exits = None,
        |level| level.portals.clear(),
        |level| level.queues.values_mut().for_each(|queue| queue.reverse()),
        |level| level.large[0].item.layers = 3,
        |level| level.treasures.clear(),
        |level| level.drops[0].chance = 0.11,
        |level| level.drops[0].cap = Some(0),
        |level| level.drops[0].cap = None,
        |level| level.drops[0].every = Some(3),
        |level| level.hazard = None,
        |level| level.liquid = 1,
        |level| level.conveyors.push(vec![Cell::new(0, 1), Cell::new(0, 2)]),
        |level| level.routes.push(vec![Cell::new(0, 1), Cell::new(0, 2)]),
        |level| level.later_boards.push(Board::of(level)),
        |level| level.rules.input = Input::Link,
        |level| level.rules.rewards.swap(0, 1),
        |level| level.rules.combinations.reverse(),
        |level| level.rules.boosters = Arc::default(),
        |level| level.rules.tap ^= true,
        |level| level.rules.slide ^= true,
        |level| level.rules.repeat_hits ^= true,
        |level| level.rules.score.layer += 1,
        |level| element(level, "crate").falls = true,
        |level| element(level, "bomb").on_removed.clear(),
    ];
    let mut seen = HashSet::new();
    for (index, change) in changes.iter().enumerate() {
        let mut level = read(LEVEL).unwrap();
        change(&mut level);
        assert!(seen.insert(hash(&level)), "change {index}");
    }
    for seed in 0..50 {
        assert!(seen.insert(hash(&mechanics::random_level(seed))), "seed {seed}");
    }
    let mut level = boards::level();
    seen.insert(hash(&level));
    level.edit_board(2, |level| level.goals.clear());
    assert!(seen.insert(hash(&level)));
}

#[test]
fn a_nonograms_hash_follows_its_puzzle_and_not_its_art() {
    let text = br##"Nonogram(picture: ["#.", ".#"])"##;
    let original = cluefall_files::nonogram::read_level(text).unwrap();
    let changed = |change: fn(&mut nonogram::Level)| {
        let mut level = original.clone();
        change(&mut level);
        level_hash(&AnyLevel::Nonogram(level))
    };
    let same = changed(|_| {});
    assert_eq!(changed(|level| level.credits.author = "Zoë".into()), same);
    assert_eq!(changed(|level| level.palette.background = [1, 2, 3]), same);
    let others = [
        changed(|level| level.givens.extend([Cell::new(0, 0)])),
        changed(|level| level.content = Content::Clues(level.clues().into_owned())),
        // The other picture with these clues.
        changed(|level| level.content = Content::Picture(level.picture().unwrap().map(|ink| Ink(1 - ink.0)))),
    ];
    assert_eq!(HashSet::<_>::from_iter(others.into_iter().chain([same])).len(), 4);
}

#[test]
fn a_hash_reads_only_as_it_prints() {
    assert_eq!("00000000000000ff".parse::<LevelHash>().unwrap().to_string(), "00000000000000ff");
    for text in ["ff", "+0000000000000ff", "00000000000000fg", "000000000000000ff"] {
        assert!(text.parse::<LevelHash>().is_err(), "{text}");
    }
}
