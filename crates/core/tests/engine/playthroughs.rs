//! Stored games, which every version of the engine must play the same, move by move.
//!
//! When one fails, fix the engine: the files in `tests/playthroughs` are never edited. A new mechanic gets a new
//! file, which `cluefall play --save-replay` writes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::match3::built_in::INGREDIENT;
use cluefall_core::match3::{Color, Goal, Outcome};
use cluefall_files::match3::{Replay, read_replay};

use crate::comparison::MECHANICS;
use crate::generator::{BLOCKERS, SPECIALS, SWAP_RULES, clearing_goals};
use crate::lockstep::Lockstep;
use crate::naive::variant;

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/playthroughs")
}

/// Each playthrough, by its file's stem.
pub(crate) fn playthroughs() -> BTreeMap<String, Replay> {
    replays_in(&folder())
}

fn replays_in(folder: &Path) -> BTreeMap<String, Replay> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let load = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name, read_replay(&fs::read(path).unwrap()).unwrap())
    };
    let is_replay = |path: &PathBuf| {
        fs::read_to_string(path).is_ok_and(|text| text.lines().any(|line| line.starts_with("Replay(")))
    };
    paths.filter(is_replay).map(load).collect()
}

fn goal_kind(goal: Goal) -> String {
    format!("goal: {} {:?}", variant(&goal), goal.target())
}

/// The mechanics that a game meets, its rule set, and the kinds of goal on which it makes progress.
fn covered_by(replay: &Replay) -> BTreeSet<String> {
    let level = &replay.level;
    let mut lockstep = Lockstep::new(level, replay.seed);
    let at_start = lockstep.game.position().goals;
    for chosen in replay.moves() {
        lockstep.play(chosen);
    }
    let goals = level.goals.iter().zip(at_start).zip(lockstep.game.position().goals);
    let advanced = goals.filter(|((_, before), after)| after < before);
    let mut covered: BTreeSet<String> = advanced.map(|((&goal, _), _)| goal_kind(goal)).collect();
    if lockstep.game.totals().moves >= 10 {
        let rules = if level.has_built_in_rules() { &level.rules_name } else { "own" };
        covered.insert(format!("rules: {rules}"));
    }
    if lockstep.game.outcome() == Outcome::Won
        && lockstep.game.spare_moves() * level.points_per_spare_move() > 0
    {
        covered.insert("points for spare moves".into());
    }
    covered.extend(lockstep.seen().into_keys());
    covered
}

fn required() -> BTreeSet<String> {
    let goals = [Goal::Collect(Color::Red, 1), Goal::Deliver(INGREDIENT, 1), Goal::Score(1), Goal::Cover(1)]
        .into_iter()
        .chain(clearing_goals())
        .chain(BLOCKERS.map(|blocker| Goal::Break(blocker, 1)))
        .chain(SPECIALS.map(|special| Goal::Fire(special, 1)));
    let rules = SWAP_RULES.iter().chain(&["own"]).map(|name| format!("rules: {name}"));
    let mechanics = MECHANICS.split(", ").chain(["points for spare moves"]).map(String::from);
    mechanics.chain(goals.map(goal_kind)).chain(rules).collect()
}

#[test]
fn every_playthrough_goes_as_it_was_recorded() {
    let playthroughs = playthroughs();
    assert!(!playthroughs.is_empty());
    for (name, replay) in playthroughs {
        assert_eq!(replay.mismatch(), None, "{name}");
    }
}

#[test]
fn the_playthroughs_cover_every_mechanic_combination_goal_and_rule_set() {
    let covered: BTreeSet<String> = playthroughs().values().flat_map(covered_by).collect();
    assert_eq!(&required() - &covered, BTreeSet::new());
}

/// What the games in `tests/released/format-2` must have.
const RELEASED: [(&str, &str); 6] = [
    ("collapse", "Collapse, size, lone special, two touching specials"),
    ("link", "Link, loop, a colour is kept out, enclosed, lone special"),
    ("boosters", "booster OnCell, booster AsSwap, booster AsShuffle, booster AnyTime, booster AtStart"),
    ("boards", "next board, a later board is won"),
    ("walker", "walk, home"),
    ("liquid", "RaiseLiquid in on_removed"),
];

#[test]
fn the_released_games_cover_the_inputs_boosters_boards_walkers_and_liquid() {
    let replays = replays_in(&folder().join("../released/format-2"));
    for (name, mechanics) in RELEASED {
        let covered = covered_by(&replays[&format!("replay-{name}")]);
        for mechanic in mechanics.split(", ") {
            assert!(covered.contains(mechanic), "{name} has no {mechanic}");
        }
    }
}
