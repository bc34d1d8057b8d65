//! Flips, turns, moves and pastes, on random levels of both kinds and on worked examples.

#[path = "../../core/tests/engine/generator.rs"]
mod generator;

use cluefall_core::nonogram::Ink;
use cluefall_core::{Area, Cell, Direction, Grid, Random, nonogram};
use cluefall_files::match3::{read_level, write_level};
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::match3;
use cluefall_session::nonogram::{Brush, add_color};
use cluefall_session::tools::{
    BrushSymmetry, Selection, Stroke, StrokeShape, Transform, add_edge, remove_edge,
};

const TURNS: [Transform; 4] =
    [Transform::FLIP_X, Transform::FLIP_Y, Transform::CLOCKWISE, Transform::ANTICLOCKWISE];

fn random_nonogram(seed: u64) -> nonogram::Level {
    let mut random = Random::new(seed);
    let [width, height] = [(); 2].map(|()| 1 + random.below(12) as u8);
    let mut level =
        nonogram::Level::from_picture(Grid::from_fn(width, height, |_| Ink(random.below(4) as u8)));
    (0..2).for_each(|_| _ = add_color(&mut level.palette));
    level.givens = level.picture().unwrap().cells().filter(|_| random.below(6) == 0).collect();
    level
}

fn random_documents() -> impl Iterator<Item = (u64, Document)> {
    (0..120).map(|seed| {
        let puzzle = match seed % 4 {
            0 => Puzzle::Nonogram(random_nonogram(seed)),
            _ => Puzzle::Match3(generator::level(seed)),
        };
        (seed, Document::new(puzzle))
    })
}

fn size(puzzle: &Puzzle) -> (u8, u8) {
    match puzzle {
        Puzzle::Match3(level) => (level.tiles.width(), level.tiles.height()),
        Puzzle::Nonogram(level) => (level.width(), level.height()),
    }
}

fn random_area(document: &Document, random: &mut Random) -> Area {
    let (width, height) = size(document.puzzle());
    let mut cell = || Cell::new(random.below(width.into()) as u8, random.below(height.into()) as u8);
    Area::new(cell(), cell())
}

fn level(fields: &str) -> Document {
    let text = format!(
        r#"Match3(format: 1, rules: "classic", colors: {{Red: 1, Blue: 1}}, limit: Moves(9), {fields})"#
    );
    Document::new(Puzzle::Match3(read_level(text.as_bytes(), |_| Err("no file".into())).unwrap()))
}

#[track_caller]
fn check(document: &Document, fields: &str) {
    let text = |document: &Document| {
        let mut level = document.puzzle().match3().unwrap().clone();
        level.meta.id = None;
        write_level(&level)
    };
    assert_eq!(text(document), text(&level(fields)));
}

fn selection(area: &str) -> Selection {
    let mut selection = Selection::default();
    selection.select(area.parse().ok());
    selection
}

#[test]
fn four_turns_or_two_flips_give_the_level_back() {
    for (seed, mut document) in random_documents() {
        let before = document.puzzle().clone();
        for area in [None, Some(random_area(&document, &mut Random::new(seed)))] {
            for (turn, times) in TURNS.into_iter().zip([2, 2, 4, 4]) {
                let mut selection = Selection::default();
                selection.select(area);
                for _ in 0..times {
                    selection.transform(&mut document, turn);
                    assert_eq!(document.take_refusal(), None, "seed {seed}");
                }
                assert_eq!((document.puzzle(), selection.area()), (&before, area), "seed {seed}, {turn:?}");
            }
        }
    }
}

#[test]
fn things_fall_through_a_turned_level_as_they_did_before() {
    for seed in 0..100 {
        let mut document = Document::new(Puzzle::Match3(generator::level(seed)));
        let before = document.puzzle().match3().unwrap().paths();
        let height = size(document.puzzle()).1;
        Selection::default().transform(&mut document, Transform::CLOCKWISE);
        let after = document.puzzle().match3().unwrap().paths();
        let turn = |cell: &Cell| Cell::new(height - 1 - cell.y, cell.x);
        assert_eq!(after.spawners, before.spawners.iter().map(turn).collect(), "seed {seed}");
        assert_eq!(after.exits, before.exits.iter().map(turn).collect(), "seed {seed}");
        assert_eq!(after.falls.len(), before.falls.len(), "seed {seed}");
        for link in before.falls.iter().filter(|_| before.loops.is_empty()) {
            assert!(
                after.falls.iter().any(|it| (it.from, it.to) == (turn(&link.from), turn(&link.to))),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn no_run_of_edits_leaves_a_flaw() {
    for (seed, mut document) in random_documents() {
        let mut random = Random::new(seed);
        let mut selection = Selection::default();
        for _ in 0..25 {
            let area = random_area(&document, &mut random);
            let edge = Direction::ALL[random.below(4)];
            selection.clear_if_stale(document.puzzle());
            match random.below(9) {
                0 | 1 => selection.select(Some(area)),
                2 => selection.transform(&mut document, TURNS[random.below(4)]),
                3 | 4 => {
                    selection.shift(&mut document, random.below(9) as i32 - 4, random.below(9) as i32 - 4)
                }
                5 => {
                    let text = selection.copy(document.puzzle()).unwrap();
                    selection.paste(&mut document, &text, area.first());
                }
                6 => selection.clear(&mut document, "cut"),
                7 => add_edge(&mut document, edge),
                _ => remove_edge(&mut document, edge),
            }
            // A document refuses any edit with a flaw.
            let refusal = document.take_refusal().filter(|it| !it.starts_with("a board has from 1 to"));
            assert_eq!(refusal, None, "seed {seed}");
        }
    }
}

#[test]
fn an_edge_that_is_added_and_removed_leaves_no_trace() {
    for (seed, mut document) in random_documents() {
        let before = document.puzzle().clone();
        for edge in Direction::ALL {
            add_edge(&mut document, edge);
            if document.take_refusal().is_none() {
                assert_ne!(size(document.puzzle()), size(&before));
                remove_edge(&mut document, edge);
            }
            assert_eq!(document.puzzle(), &before, "seed {seed}, {edge:?}");
        }
    }
}

#[test]
fn what_is_cut_and_pasted_copies_as_the_same_text() {
    for (seed, mut document) in random_documents() {
        let mut selection = Selection::default();
        selection.select_all(document.puzzle());
        let before = document.puzzle().clone();
        let text = selection.copy(&before).unwrap();
        selection.clear(&mut document, "cut");
        selection.paste(&mut document, &text, Cell::new(0, 0));
        assert_eq!(selection.copy(document.puzzle()), Some(text), "seed {seed}");
        assert_eq!(document.puzzle().nonogram(), before.nonogram());
    }
}

const BUSY: &str = r#"board: ["r- k k", ". . x2"], jelly: [". . .", "1 1 ."], flow: [". . .", "> . ."],
    walls: ["a1-a2"], portals: {"c2": "a1"}, chests: {"b1:c1": 4}, treasures: ["a2:b2"],
    spawners: ["a1"], exits: ["b2"], queues: {"a1": "b| r"}, drops: [(at: ["a1"], thing: "i", chance: 0.1)]"#;

#[test]
fn a_turn_carries_everything_along() {
    let mut document = level(BUSY);
    Selection::default().transform(&mut document, Transform::CLOCKWISE);
    check(
        &document,
        r#"board: [". r|", ". k", "x2 k"], jelly: ["1 .", "1 .", ". ."], flow: [". <", "< <", "< <"],
        walls: ["a1-b1"], portals: {"a3": "b1"}, chests: {"b2:b3": 4}, treasures: ["a1:a2"],
        spawners: ["b1"], exits: ["a2"], queues: {"b1": "b- r"}, drops: [(at: ["b1"], thing: "i", chance: 0.1)]"#,
    );
}

#[test]
fn custom_things_and_properties_are_turned_moved_and_pasted() {
    let fields = |board: &str, cell: &str| {
        format!(
            r#"board: [{board}], custom: {{"beam": "r-"}}, cell_properties: {{"{cell}": {{"depth": 2}}}}"#
        )
    };
    let mut document = level(&fields(r#""beam .", ". .""#, "a1"));
    let mut selection = selection("a1:b2");
    selection.transform(&mut document, Transform::CLOCKWISE);
    check(&document, &fields(r#"". beam", ". .""#, "b1"));
    selection.shift(&mut document, 0, 1);
    check(&document, &fields(r#"". .", ". beam""#, "b2"));
    let mut other = level(r#"board: [". ."]"#);
    Selection::default().paste(&mut other, &selection.copy(document.puzzle()).unwrap(), Cell::new(0, 0));
    check(&other, &fields(r#"". beam""#, "b1"));
}

#[test]
fn a_new_top_row_takes_over_the_supply() {
    let mut document = level(r#"board: ["r ."], spawners: ["a1"], exits: ["a1"], queues: {"a1": "b"}"#);
    add_edge(&mut document, Direction::Up);
    check(&document, r#"board: [". .", "r ."], spawners: ["a1"], exits: ["a2"], queues: {"a1": "b"}"#);
}

#[test]
fn a_move_takes_its_end_of_a_portal_and_spares_what_it_passes_over() {
    let mut document = level(r#"board: ["r s1 .", ". . ."], portals: {"a1": "c2"}"#);
    let mut selection = selection("a1");
    (0..2).for_each(|_| selection.shift(&mut document, 1, 0));
    check(&document, r#"board: [". s1 r", ". . ."], portals: {"c1": "c2"}"#);
}

#[test]
fn a_selection_keeps_falling_down_in_a_level_where_everything_does() {
    let mut document = level(r#"board: ["r .", "b ."]"#);
    selection("a1:a2").transform(&mut document, Transform::FLIP_Y);
    check(&document, r#"board: ["b .", "r ."]"#);
}

#[test]
fn a_cut_through_a_chest_leaves_the_rest_of_it() {
    let mut document = level(r#"board: ["k k k"], chests: {"a1:c1": 4}"#);
    selection("a1").clear(&mut document, "cut");
    check(&document, r#"board: [". k k"], chests: {"b1:c1": 4}"#);
}

#[test]
fn rows_from_a_file_paste_and_other_text_is_refused_with_its_cause() {
    let mut document = level(r#"board: [". .", ". ."]"#);
    for (text, cause) in [
        ("hello", "unknown token `hello`"),
        ("r g\nb", "row 2 has 1 cells"),
        (" \n", "0 x 0"),
        ("k", "no rectangle"),
        (r##"Nonogram(format: 1, picture: ["#"])"##, "part of a nonogram"),
    ] {
        Selection::default().paste(&mut document, text, Cell::new(0, 0));
        assert!(document.take_refusal().unwrap().contains(cause), "{text}");
    }
    Selection::default().paste(&mut document, "\u{feff}  \"R\tx2\",\r\n", Cell::new(1, 1));
    check(&document, r#"board: [". .", "r x2"]"#);
}

#[test]
fn a_paste_brings_its_colours_unless_the_palette_is_full() {
    let text = r##"Nonogram(format: 1, palette: {"r": "#010203"}, picture: ["r"])"##;
    for (own_colors, is_refused) in [(2, false), (nonogram::MAX_COLORS, true)] {
        let mut level = cluefall_session::nonogram::default_level();
        (0..own_colors).for_each(|_| _ = add_color(&mut level.palette));
        let mut document = Document::new(Puzzle::Nonogram(level));
        Selection::default().paste(&mut document, text, Cell::new(0, 0));
        assert_eq!(document.take_refusal().is_some(), is_refused);
        let level = document.puzzle().nonogram().unwrap();
        let pasted = level.palette.swatch(level.picture().unwrap()[Cell::new(0, 0)]).unwrap();
        assert_eq!(pasted.rgb == [1, 2, 3], !is_refused);
    }
}

#[test]
fn a_symmetric_stroke_gives_a_symmetric_picture() {
    let mut random = Random::new(1);
    for (symmetry, turns) in [
        (BrushSymmetry::LeftRight, &[Transform::FLIP_X][..]),
        (BrushSymmetry::TopBottom, &[Transform::FLIP_Y]),
        (BrushSymmetry::BothMirrors, &[Transform::FLIP_X]),
        (BrushSymmetry::BothMirrors, &[Transform::FLIP_Y]),
        (BrushSymmetry::HalfTurn, &[Transform::CLOCKWISE; 2]),
        (BrushSymmetry::QuarterTurns, &[Transform::CLOCKWISE]),
    ] {
        for shape in [StrokeShape::Freehand, StrokeShape::Line, StrokeShape::Rectangle, StrokeShape::Outline]
        {
            let mut document = Document::new(Puzzle::Nonogram(cluefall_session::nonogram::default_level()));
            let area = random_area(&document, &mut random);
            let blank = document.puzzle().clone();
            let mut stroke =
                Stroke::new("paint".into(), Brush::Ink(Ink::BLACK), shape, symmetry, blank.clone());
            [area.first(), area.last()]
                .into_iter()
                .for_each(|cell| stroke.extend_to(&mut document, cell, true));
            let painted = document.puzzle().clone();
            turns.iter().for_each(|&turn| Selection::default().transform(&mut document, turn));
            assert!(painted != blank && painted == *document.puzzle(), "{symmetry:?}, {shape:?}");
        }
    }
}

#[test]
fn a_mirror_turns_a_patch_of_downward_flow_but_not_its_eraser() {
    let mut document = Document::new(Puzzle::Match3(cluefall_core::match3::Level::new(1, 2)));
    for (erases, mirrored) in [(false, Direction::Up), (true, Direction::Down)] {
        let brush = match3::Brush::Flow(Direction::Down);
        let base = document.puzzle().clone();
        let mut stroke =
            Stroke::new("flow".into(), brush, StrokeShape::Rectangle, BrushSymmetry::TopBottom, base);
        stroke.erases = erases;
        stroke.extend_to(&mut document, Cell::new(0, 0), true);
        assert_eq!(document.puzzle().match3().unwrap().tiles[Cell::new(0, 1)].flow, mirrored);
    }
}

#[test]
fn a_change_that_comes_in_mid_drag_is_kept() {
    let mut document = Document::new(Puzzle::Match3(cluefall_core::match3::Level::new(4, 4)));
    let mut stroke = Stroke::new(
        "line".into(),
        match3::Brush::Layer(cluefall_core::match3::Slot::Under, "jelly:1".parse().ok()),
        StrokeShape::Line,
        BrushSymmetry::None,
        document.puzzle().clone(),
    );
    stroke.extend_to(&mut document, Cell::new(3, 3), true);
    document.edit("reload", |puzzle| *puzzle = Puzzle::Match3(cluefall_core::match3::Level::new(2, 2)));
    stroke.extend_to(&mut document, Cell::new(0, 0), true);
    let tiles = &document.puzzle().match3().unwrap().tiles;
    assert_eq!(Vec::from_iter(tiles.iter().map(|(_, tile)| tile.jelly())), [1, 0, 0, 1]);
}
