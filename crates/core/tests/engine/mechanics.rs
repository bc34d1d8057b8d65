//! Each mechanic on a small board, with the expected result written out. The naive engine plays each too.

use std::collections::BTreeSet;

use cluefall_core::match3::built_in::{CHEST, FLYER, INGREDIENT, STONE};
use cluefall_core::match3::{
    BombShape, Color, Event, Goal, Hazard, Level, Limit, Outcome, Phase, Position, Rules, RulesFile,
    SpawnerDrop, Thing, Tile, Weights,
};
use cluefall_core::{Cell, Direction};
use ron::extensions::Extensions;

use crate::lockstep::Lockstep;

pub(crate) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// A level with `modern` rules and no spawners, from rows with `/` between them.
fn level(rows: &str) -> Level {
    let mut level = Level::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap();
    level.rules = Rules::built_in("modern").unwrap();
    level.spawners = Some(BTreeSet::new());
    level
}

/// Changes a level's rules by the fields of a Rules file.
pub(crate) fn change_rules(level: &mut Level, fields: &str) {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let file: RulesFile = options.from_str(&format!("Rules(format: 2, {fields})")).unwrap();
    level.rules = file.applied_to(&level.rules).unwrap();
}

/// As [`level`], with more elements.
pub(crate) fn level_with(elements: &str, rows: &str) -> Level {
    let mut level = level(rows);
    change_rules(&mut level, &format!("elements: {{ {elements} }}"));
    level
}

pub(crate) fn after(level: &Level, moves: &str) -> Position {
    let mut lockstep = Lockstep::new(level, 0);
    for chosen in moves.split_whitespace() {
        lockstep.play(chosen.parse().unwrap());
    }
    lockstep.game.position()
}

pub(crate) fn rows(position: &Position) -> String {
    let row = |row: &[Tile]| row.iter().map(|tile| tile.thing.to_string()).collect::<Vec<_>>().join(" ");
    position.tiles.rows().map(row).collect::<Vec<_>>().join(" / ")
}

#[test]
fn a_flyer_hits_its_neighbours_and_what_a_goal_wants() {
    let mut level = level("r f g b x1 s2 y");
    level.goals = vec![Goal::Collect(Color::Yellow, 1), Goal::Clear(STONE)];
    assert_eq!(rows(&after(&level, "b1")), "_ _ _ b x1 s1 y");
    level.goals.pop();
    assert_eq!(rows(&after(&level, "b1")), "_ _ _ b x1 s2 _");
}

#[test]
fn a_flyer_carries_a_line_or_a_bomb() {
    for (cargo, expected) in
        [("|", "_ _ _ x2 x2 x2 _ x2"), ("*", "_ _ _ x2 x1 x1 _ x1"), ("-", "_ _ _ x1 x1 x1 _ x1")]
    {
        let mut level = level(&format!("f {cargo} r x2 x2 x2 s1 x2"));
        level.goals = vec![Goal::Clear(STONE), Goal::Fire(FLYER, 1)];
        let end = after(&level, "a1-b1");
        assert_eq!((rows(&end).as_str(), end.outcome), (expected, Outcome::Won));
    }
}

#[test]
fn two_flyers_make_three() {
    assert_eq!(rows(&after(&level("f f r g s2 s2 s2"), "a1-b1")), "_ _ _ g s1 s1 s1");
}

#[test]
fn a_chest_loses_one_layer_a_wave_and_goes_as_a_whole() {
    let mut level = level("k k k # - / r r g r b");
    level.put_large("a1:c1".parse().unwrap(), "chest:2".parse().unwrap());
    level.goals = vec![Goal::Break(CHEST, 1)];
    assert_eq!(after(&level, "c2-d2").large[0].item.layers, 1);
    let end = after(&level, "c2-d2 e1");
    assert_eq!((rows(&end).as_str(), end.outcome, end.score), ("_ _ _ # _ / _ _ _ g b", Outcome::Won, 280));
}

#[test]
fn treasure_is_collected_when_its_last_jelly_goes() {
    let mut level = level("| | r");
    level.treasures = vec!["a1:b1".parse().unwrap()];
    level.goals = vec![Goal::Treasures];
    level.tiles.cells().for_each(|cell| level.tiles[cell].set_jelly(1));
    assert_eq!((after(&level, "a1").goals, after(&level, "a1 b1").goals), (vec![1], vec![0]));
}

#[test]
fn carpet_spreads_by_groups_and_blasts_but_not_under_blockers() {
    for (row, chosen, expected) in
        [("r r g r", "c1-d1", [true, true, true, false]), ("- x1 g r", "a1", [true, false, true, true])]
    {
        let mut level = level(row);
        level.tiles[cell("a1")].carpet = true;
        level.goals = vec![Goal::Cover(5)];
        let end = after(&level, chosen);
        assert_eq!(Vec::from_iter(end.tiles.iter().map(|(_, tile)| tile.carpet)), expected);
        assert_eq!(end.goals, [3]);
    }
}

#[test]
fn a_drop_stops_at_its_cap_and_an_owed_ingredient_comes_at_once() {
    let mut level = level("- b g");
    level.spawners = None;
    level.colors = Weights::even(1);
    level.drops = vec![SpawnerDrop::new(level.tiles.cells(), "e2".parse().unwrap(), 1.0)];
    level.drops[0].cap = Some(2);
    assert_eq!(rows(&after(&level, "a1")), "e2 e2 r");
    level.drops = vec![SpawnerDrop::new([cell("b1"), cell("c1")], "i".parse().unwrap(), 0.0)];
    level.goals = vec![Goal::Deliver(INGREDIENT, 1)];
    level.exits = Some(BTreeSet::new());
    assert_eq!(rows(&after(&level, "a1")), "r i r");
}

#[test]
fn things_follow_the_flow_and_portals() {
    let mut level = level("r _ # _ / _ _ _ s1");
    ["a1", "b1"].into_iter().for_each(|name| level.tiles[cell(name)].flow = Direction::Right);
    level.rules.slide = false;
    assert_eq!(rows(&after(&level, "")), "_ _ # r / _ _ _ s1");
    level.portals.insert(cell("d1"), cell("b2"));
    assert_eq!(rows(&after(&level, "")), "_ _ # _ / _ r _ s1");
}

#[test]
fn a_slide_that_could_come_back_is_never_made() {
    let mut level = level("_ r / _ s1 / _ s1");
    level.portals.insert(cell("a3"), cell("b1"));
    assert_eq!(rows(&after(&level, "")), "_ r / _ s1 / _ s1");
    level.portals.clear();
    assert_eq!(rows(&after(&level, "")), "_ _ / _ s1 / r s1");
}

#[test]
fn moves_and_waves_cost_time_and_spare_time_scores() {
    let mut level = level("| | |");
    level.limit = Limit::Seconds(5);
    assert_eq!(after(&level, "a1").seconds_left, Some(2.5));
    assert_eq!(after(&level, "a1 b1").outcome, Outcome::Lost);
    level.goals = vec![Goal::Score(20)];
    level.rules.score.move_left = 500;
    level.stars = vec![20, 520, 521];
    let score = after(&level, "a1").score;
    assert_eq!((score, level.stars_for(score)), (520, 2));
}

#[test]
fn a_strike_follows_its_target_and_gives_no_credit() {
    let mut level = level("r | / | |");
    let mut hazard = Hazard::default();
    hazard.mean = 1.0;
    hazard.deviation = 0.0;
    hazard.leaves = Some("s2".parse().unwrap());
    level.hazard = Some(hazard);
    level.goals = vec![Goal::Collect(Color::Red, 1)];
    let mut lockstep = Lockstep::new(&level, 0);
    assert_eq!(lockstep.game.position().hazard.unwrap().target, Some(cell("a1")));
    let strike =
        lockstep.play("b1".parse().unwrap()).into_iter().find(|frame| frame.phase == Phase::Hazard).unwrap();
    assert!(
        matches!(strike.events[..], [Event::Struck { cell: at, thing: Thing::Piece(Color::Red), .. }] if at == cell("b2"))
    );
    let end = lockstep.game.position();
    assert_eq!((rows(&end).as_str(), end.score, end.goals), ("_ _ / | s2", 40, vec![1]));
}

#[test]
fn what_fell_before_a_strike_still_counts_as_just_moved() {
    let mut level = level("# # r- r- / r- r- g * / # # # s5");
    let mut hazard = Hazard::default();
    hazard.mean = 1.0;
    hazard.deviation = 0.0;
    level.hazard = Some(hazard);
    level.rules.slide = false;
    level.rules.bomb = BombShape::Square(0);
    let frames = Lockstep::new(&level, 0).play("d2".parse().unwrap());
    let earned = frames.iter().find_map(|frame| frame.groups.first()?.earned.as_ref()).unwrap();
    assert_eq!(earned.cell, cell("d2"));
}

#[test]
fn each_way_that_a_game_ends() {
    let mut level = level("r r g r");
    assert_eq!(after(&level, "c1-d1").outcome, Outcome::Stuck);
    level.limit = Limit::Moves(1);
    assert_eq!(after(&level, "c1-d1").outcome, Outcome::Lost);
    level.goals = vec![Goal::Collect(Color::Red, 3)];
    assert_eq!(after(&level, "c1-d1").outcome, Outcome::Won);
    level.spawners = None;
    level.colors = Weights::even(1);
    for (count, outcome) in [(3000, Outcome::Won), (3001, Outcome::Runaway)] {
        level.goals = vec![Goal::Collect(Color::Red, count)];
        assert_eq!(after(&level, "c1-d1").outcome, outcome);
    }
}
