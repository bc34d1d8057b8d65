//! Painting, moving and pasting the elements of a Rules file, conveyors and regions, and changing the rules under them.

use std::fs;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Duration;

use cluefall_core::match3::{Goal, Level, Rules};
use cluefall_core::{Cell, Direction};
use cluefall_files::match3::{read_level, write_level};
use cluefall_project::level::Puzzle;
use cluefall_session::document::{Document, Documents};
use cluefall_session::match3::{Brush, RegionBrush, goal_choices, suggested_goals};
use cluefall_session::tools::{
    BrushSymmetry, Selection, Stroke, StrokeShape, Transform, add_edge, remove_edge,
};
use cluefall_session::watch::DocumentWatcher;

const OPEN: &str = r#"board: [". . . .", ". . . .", ". . . ."]"#;

fn text(rules: &str, fields: &str) -> String {
    format!(
        r#"Match3(format: 2, rules: "{rules}", colors: {{Red: 1, Green: 1, Blue: 1}}, limit: Moves(9), {fields})"#
    )
}

fn with_rules(rules: &str, fields: &str) -> Document {
    let level = read_level(text(rules, fields).as_bytes(), |_| Ok(Rules::library().clone())).unwrap();
    Document::new(Puzzle::Match3(level))
}

/// A level that can have every element of the library.
fn document(fields: &str) -> Document {
    with_rules("library.ron", fields)
}

fn level(document: &Document) -> &Level {
    document.puzzle().match3().unwrap()
}

#[track_caller]
fn check(document: &Document, fields: &str) {
    let text = |document: &Document| {
        let mut level = level(document).clone();
        level.meta.id = None;
        write_level(&level)
    };
    assert_eq!(text(document), text(&self::document(fields)));
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn mirrored(document: &mut Document, brush: Brush, shape: StrokeShape, symmetry: BrushSymmetry, path: &str) {
    let mut stroke = Stroke::new("paint".into(), brush, shape, symmetry, document.puzzle().clone());
    cells(path).into_iter().for_each(|cell| stroke.extend_to(document, cell, true));
    assert_eq!(document.take_refusal(), None);
}

fn drag(document: &mut Document, brush: Brush, shape: StrokeShape, path: &str) {
    mirrored(document, brush, shape, BrushSymmetry::None, path);
}

fn paint(document: &mut Document, token: &str, path: &str) {
    let brush = Brush::of(level(document), token.parse().unwrap());
    drag(document, brush, StrokeShape::Line, path);
}

#[test]
fn large_things_of_two_slots_overlap_and_each_goes_as_a_whole() {
    let mut document = document(OPEN);
    paint(&mut document, "rack", "a1 b2");
    paint(&mut document, "curtain:9", "b2 d3");
    paint(&mut document, "ink", "a1 d1");
    let areas =
        |document: &Document| Vec::from_iter(level(document).large.iter().map(|it| it.area.to_string()));
    assert_eq!(areas(&document), ["a1:b2", "b2:d3"]);
    paint(&mut document, "snow", "d3");
    paint(&mut document, "snow", "a1");
    assert_eq!(areas(&document), ["a1:b2"]);
    paint(&mut document, "r", "b1");
    let tiles = &level(&document).tiles;
    let covered = Vec::from_iter(tiles.cells().filter(|&cell| tiles[cell].over.is_some()));
    assert_eq!((areas(&document).len(), covered), (0, cells("a1 d3")));
    assert_eq!(tiles.iter().filter(|(_, tile)| tile.under.is_some()).count(), 4);
}

#[test]
fn a_track_follows_the_pointer_shortens_when_it_goes_back_and_ends_at_its_start() {
    for (path, track) in [
        ("a1 d1", "a1 b1 c1 d1"),
        ("a1 d1 b1", "a1 b1"),
        ("a1 b2", "a1 b1 b2"),
        ("b1 c1 c2 b2 b1 a1 a3", "b1 c1 c2 b2"),
        ("a2 c2 c1 b1 b3", "a2 b2 c2 c1 b1"),
    ] {
        let mut document = document(OPEN);
        drag(&mut document, Brush::Conveyor(true), StrokeShape::Track, path);
        assert_eq!((&level(&document).conveyors, document.steps().1), (&vec![cells(track)], 1), "{path}");
    }
}

#[test]
fn a_conveyor_is_mirrored_reversed_shortened_and_erased() {
    let mut document = document(OPEN);
    let conveyor = Brush::Conveyor(true);
    mirrored(&mut document, conveyor, StrokeShape::Outline, BrushSymmetry::LeftRight, "a1 b2");
    assert_eq!(level(&document).conveyors, [cells("c1 c2 d2 d1"), cells("a1 b1 b2 a2")]);
    drag(&mut document, conveyor, StrokeShape::Track, "a2 d2");
    mirrored(&mut document, conveyor, StrokeShape::Track, BrushSymmetry::LeftRight, "b2");
    assert_eq!(level(&document).conveyors, [cells("d2 c2 b2 a2")]);
    paint(&mut document, "#", "a2");
    paint(&mut document, "chest:2", "d1 d2");
    assert_eq!(level(&document).conveyors, [cells("c2 b2")]);
    drag(&mut document, conveyor, StrokeShape::Track, "a3 d3 d2");
    assert_eq!((level(&document).conveyors.len(), level(&document).large.len()), (2, 0));
    drag(&mut document, conveyor.eraser(), StrokeShape::Freehand, "b3");
    assert_eq!(level(&document).conveyors, [cells("c2 b2")]);
}

#[test]
fn a_stroke_keeps_to_its_region_when_it_paints_over_the_whole_of_an_earlier_one() {
    let mut document = document(OPEN);
    for (index, path) in [(0, "b1"), (1, "a1 b1 c1 d1"), (1, "a3")] {
        let brush = Brush::Region(Some(RegionBrush::new(level(&document), index)));
        drag(&mut document, brush, StrokeShape::Freehand, path);
    }
    drag(&mut document, Brush::Region(None), StrokeShape::Freehand, "d1");
    let regions = r#"regions: [(cells: ["a1:c1"], colors: {Red: 1, Blue: 1}), (cells: ["a3"], colors: {Red: 1, Green: 1})]"#;
    check(&document, &format!("{OPEN}, {regions}"));
}

#[test]
fn a_turn_and_a_paste_carry_covers_large_things_conveyors_and_regions() {
    let mut document =
        document(r#"board: ["fuse:rt3 . .", ". . ."], regions: [(cells: ["c1:c2"], colors: {Cyan: 2})]"#);
    paint(&mut document, "curtain", "b2 c2");
    paint(&mut document, "ink:2", "a1");
    drag(&mut document, Brush::Conveyor(true), StrokeShape::Track, "a1 c1");
    Selection::default().transform(&mut document, Transform::CLOCKWISE);
    let mut other = self::document(r#"board: [". .", ". .", ". ."]"#);
    Selection::default().paste(
        &mut other,
        &Selection::default().copy(document.puzzle()).unwrap(),
        Cell::new(0, 0),
    );
    for level in [level(&document), level(&other)] {
        let tile = level.tiles[Cell::new(1, 0)];
        assert_eq!((tile.thing, tile.under), ("fuse:rt3".parse().unwrap(), "ink:2".parse().ok()));
        assert_eq!(
            (level.large[0].area.to_string(), &level.conveyors),
            ("a2:a3".into(), &vec![cells("b1 b2 b3")])
        );
        assert_eq!(Vec::from_iter(level.regions[0].cells.iter().copied()), cells("a3 b3"));
    }
}

#[test]
fn a_spawners_own_colours_stay_with_it_when_its_edge_moves() {
    let fields = |board: &str, cells: &str| {
        format!(r#"board: [{board}], regions: [(cells: ["{cells}"], colors: {{Cyan: 1}})]"#)
    };
    let mut document = document(&fields(r#"". .", ". .""#, "a1"));
    remove_edge(&mut document, Direction::Up);
    check(&document, &fields(r#"". .""#, "a1"));
    add_edge(&mut document, Direction::Up);
    check(&document, &fields(r#"". .", ". .""#, "a1:a2"));
}

#[test]
fn a_paste_is_refused_whole_if_the_rules_lack_one_of_its_elements() {
    let mut source = document(r#"board: ["r pot"]"#);
    let rows = Selection::default().copy(source.puzzle()).unwrap();
    paint(&mut source, "jelly:1", "a1");
    for text in [rows, Selection::default().copy(source.puzzle()).unwrap()] {
        let mut target = with_rules("classic", OPEN);
        Selection::default().paste(&mut target, &text, Cell::new(0, 0));
        let refusal = target.take_refusal().unwrap();
        assert!(refusal.contains("`pot`") && !target.is_dirty(), "{refusal}");
    }
}

#[test]
fn goals_are_offered_by_what_the_definitions_allow() {
    let name = |name: &str| name.parse().unwrap();
    let document = document(r#"board: ["acorn acorn pot", "vine_root gourd ."]"#);
    assert_eq!(
        suggested_goals(level(&document)),
        [Goal::Clear(name("gourd")), Goal::Deliver(name("acorn"), 2)]
    );
    let choices = goal_choices(level(&document));
    let offered = [Goal::Break(name("honey"), 10), Goal::Fire(name("line"), 3), Goal::Break(name("key"), 10)];
    assert!(offered.iter().all(|goal| choices.contains(goal)));
    assert!(
        !choices.contains(&Goal::Clear(name("vine_root")))
            && !choices.contains(&Goal::Break(name("star"), 10))
    );
    let mut level = level(&document).clone();
    level.goals = choices;
    assert_eq!(level.flaws(), []);
}

#[test]
fn rules_that_lack_an_element_leave_it_on_the_board_until_it_is_painted_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    let mut document = document(r#"board: ["pot pot ."]"#);
    paint(&mut document, "curtain", "c1");
    document.use_built_in_rules("modern");
    let error = document.save_to(&file).unwrap_err().to_string();
    assert!(error.contains("`curtain`") && !file.exists(), "{error}");
    paint(&mut document, "r", "a1");
    assert_eq!(
        (level(&document).tiles[Cell::new(1, 0)].thing.to_string(), level(&document).large.len()),
        ("pot".into(), 1)
    );
    assert!(!document.edit("limit", |puzzle| puzzle.match3_mut().unwrap().costs.per_move = 0.0));
    paint(&mut document, "g", "b1");
    paint(&mut document, "lock:1", "c1");
    document.save_to(&file).unwrap();
}

#[test]
fn an_open_level_follows_each_file_that_its_rules_come_to_extend() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("a.ron", &text("house.ron", OPEN));
    write("house.ron", "Rules(format: 2)");
    write("base.ron", "Rules(format: 2, tap: true)");
    let mut documents = Documents::default();
    documents.open(&folder.path().join("a.ron")).unwrap();
    let (wake, woken) = channel();
    let mut watcher = DocumentWatcher::new(Arc::new(move || _ = wake.send(())));
    let mut wait_until = |is_done: fn(&Rules) -> bool| {
        watcher.update(&mut documents, false);
        while !is_done(&level(documents.current().unwrap()).rules) {
            woken.recv_timeout(Duration::from_secs(120)).unwrap();
            watcher.update(&mut documents, false);
        }
    };
    write("house.ron", r#"Rules(format: 2, extends: "base.ron")"#);
    wait_until(|rules| rules.tap);
    write("base.ron", "Rules(format: 2, repeat_hits: true)");
    wait_until(|rules| rules.repeat_hits && !rules.tap);
    assert!(!documents.current().unwrap().is_dirty());
}
