//! Editing a level of several boards, and the routes and the liquid of a board.

use std::fs;

use cluefall_core::match3::{Board, Goal, Input, Level, Rules};
use cluefall_core::{Area, Cell, Direction, Random};
use cluefall_files::match3::{read_level, write_level};
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::match3::{BoardListEdit, Brush, default_level, goal_choices};
use cluefall_session::tools::{
    BrushSymmetry, Selection, Stroke, StrokeShape, Transform, add_edge, remove_edge, resize,
};

/// A level with a square board of each of these sides.
fn with_sides(sides: &[u8]) -> Document {
    let mut level = Level::new(sides[0], sides[0]);
    level.later_boards.extend(sides[1..].iter().map(|&side| Board::of(&Level::new(side, side))));
    Document::new(Puzzle::Match3(level))
}

fn level(document: &Document) -> &Level {
    document.puzzle().match3().unwrap()
}

fn shown(document: &Document) -> &Level {
    document.board().match3().unwrap()
}

/// Each board's width, and the index of the shown one.
fn sides(document: &Document) -> (Vec<u8>, usize) {
    (level(document).boards().map(|board| board.tiles.width()).collect(), document.board_index())
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn drag(document: &mut Document, brush: Brush, path: &str) {
    let shape = if brush.lays_track() { StrokeShape::Track } else { StrokeShape::Freehand };
    let mut stroke = Stroke::new("paint".into(), brush, shape, BrushSymmetry::None, document.board().clone());
    path.split(' ').for_each(|name| stroke.extend_to(document, cell(name), true));
    document.finish_step();
    assert_eq!(document.take_refusal(), None);
}

fn paint(document: &mut Document, token: &str, path: &str) {
    drag(document, Brush::Thing(token.parse().unwrap()), path);
}

fn routes(document: &Document) -> Vec<String> {
    let text = |route: &Vec<Cell>| Vec::from_iter(route.iter().map(Cell::to_string)).join(" ");
    shown(document).routes.iter().map(text).collect()
}

fn with_route(path: &str) -> Document {
    let mut document = with_sides(&[5]);
    drag(&mut document, Brush::Route(true), path);
    document
}

fn selecting(first: &str, last: &str) -> Selection {
    let mut selection = Selection::default();
    selection.select(Some(Area::new(cell(first), cell(last))));
    selection
}

#[test]
fn every_tool_edits_the_shown_board_alone() {
    let mut document = with_sides(&[3, 5, 4]);
    let (before, revision) = (level(&document).clone(), document.revision());
    document.show_board(1);
    assert_eq!(document.revision(), revision);
    paint(&mut document, "x2", "e5");
    Selection::default().transform(&mut document, Transform::FLIP_X);
    selecting("a5", "a5").shift(&mut document, 1, 0);
    Selection::default().paste(&mut document, "r g", cell("d1"));
    add_edge(&mut document, Direction::Left);
    resize(&mut document, (7, 5));
    let things = ["c5", "e1", "f1"].map(|name| shown(&document).tiles[cell(name)].thing.to_string());
    assert_eq!(things, ["x2", "r", "g"]);
    assert_eq!(sides(&document), (vec![3, 7, 4], 1));
    assert_eq!([0, 2].map(|index| level(&document).board(index)), [0, 2].map(|index| before.board(index)));
}

#[test]
fn each_change_to_the_list_is_one_step_and_undo_shows_the_board_that_changed() {
    use BoardListEdit::*;
    for (edit, done, shown_after_undo) in [
        (Add, (vec![3, 5, 5, 4], 2), 1),
        (Duplicate, (vec![3, 5, 5, 4], 2), 1),
        (MoveEarlier, (vec![5, 3, 4], 0), 1),
        (MoveLater, (vec![3, 4, 5], 2), 1),
        (Remove, (vec![3, 4], 0), 1),
    ] {
        let mut document = with_sides(&[3, 5, 4]);
        document.show_board(1);
        edit.apply(&mut document);
        assert_eq!((sides(&document), document.steps().1), (done.clone(), 1), "{edit:?}");
        document.undo();
        assert_eq!(sides(&document), (vec![3, 5, 4], shown_after_undo), "{edit:?}");
        document.redo();
        assert_eq!(sides(&document), done, "{edit:?}");
    }
    let mut document = with_sides(&[3, 5, 4]);
    document.show_board(2);
    paint(&mut document, "r", "a1");
    document.show_board(0);
    document.undo();
    assert_eq!(document.board_index(), 2);
}

#[test]
fn a_level_keeps_from_one_to_the_most_boards() {
    let mut document = with_sides(&[3]);
    (0..20).for_each(|_| BoardListEdit::Add.apply(&mut document));
    assert_eq!((document.board_count(), level(&document).flaws()), (Level::MAX_BOARDS, vec![]));
    (0..20).for_each(|_| BoardListEdit::Remove.apply(&mut document));
    BoardListEdit::MoveEarlier.apply(&mut document);
    assert_eq!((sides(&document), document.steps().1), ((vec![3], 0), 30));
}

#[test]
fn a_custom_thing_stays_while_any_board_uses_it() {
    let text = r#"Match3(format: 2, rules: "classic", colors: {Red: 1}, limit: Moves(9), board: ["clam ."],
        custom: {"clam": "x2"})"#;
    let one = read_level(text.as_bytes(), |_| Ok(Rules::default())).unwrap();
    let mut document = Document::new(Puzzle::Match3(one));
    BoardListEdit::Duplicate.apply(&mut document);
    paint(&mut document, "r", "a1");
    assert_eq!((level(&document).customs.len(), document.steps().1), (1, 2));
    document.show_board(0);
    BoardListEdit::Remove.apply(&mut document);
    assert!(level(&document).customs.is_empty());
}

#[test]
fn a_save_and_a_reload_keep_the_boards_and_the_shown_one_stays_in_range() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    let mut document = with_sides(&[3, 5, 4]);
    document.show_board(2);
    document.save_to(&file).unwrap();
    assert_eq!(sides(&Document::open(&file).unwrap()), (vec![3, 5, 4], 0));
    fs::write(&file, write_level(level(&with_sides(&[3, 6])))).unwrap();
    let file = document.path().unwrap().to_owned();
    document.reload(&file).unwrap();
    assert_eq!((sides(&document), shown(&document).tiles.width()), ((vec![3, 6], 1), 6));
}

#[test]
fn a_drag_lays_extends_shortens_joins_and_reverses_a_route() {
    for (path, expected) in [
        ("d2 d3 e3", &["b2 c2 d2 d3 e3"][..]),
        ("d2 c2", &["b2 c2"]),
        ("d2 b2", &[]),
        ("b2 b1 a1", &["a1 b1 b2 c2 d2"]),
        ("c2 c4", &["b2 c2 c3 c4"]),
        ("c2", &["d2 c2 b2"]),
        ("b4 b2", &["b4 b3 b2 c2 d2"]),
        ("c1 c3", &["c1 c2 c3"]),
        ("a4 b4 b5 a5 a4", &["b2 c2 d2", "a4 b4 b5 a5"]),
        ("d2 d3 c3 c1", &["b2 c2 d2 d3 c3"]),
    ] {
        let mut document = with_route("b2 d2");
        drag(&mut document, Brush::Route(true), path);
        assert_eq!(routes(&document), expected, "{path}");
        assert_eq!((document.steps().1, document.take_loss()), (2, None), "{path}");
    }
    let mut document = with_route("b2 d2");
    drag(&mut document, Brush::Route(false), "c2");
    paint(&mut document, "#", "d4");
    drag(&mut document, Brush::Route(true), "a4 e4");
    assert_eq!(routes(&document), ["a4 b4 c4"]);
}

#[test]
fn an_edit_that_breaks_a_route_says_so() {
    type Edit = fn(&mut Document);
    let cut = Some("The route from a2 to e2 was cut");
    let cases: [(Edit, &[&str], Option<&str>); 9] = [
        (|it| paint(it, "#", "c2"), &["a2 b2", "d2 e2"], cut),
        (|it| paint(it, "#", "a2 e2"), &[], Some("The route from a2 to e2 was removed")),
        (|it| paint(it, "x2", "c2"), &["a2 b2 c2 d2 e2"], None),
        (|it| selecting("a2", "e2").shift(it, 0, 2), &["a4 b4 c4 d4 e4"], None),
        (|it| selecting("d2", "e2").shift(it, 0, 2), &["a2 b2 c2", "d4 e4"], cut),
        (|it| selecting("e1", "e2").clear(it, "delete"), &["a2 b2 c2 d2"], cut),
        (|it| Selection::default().paste(it, "r", cell("b2")), &["c2 d2 e2"], cut),
        (|it| Selection::default().transform(it, Transform::CLOCKWISE), &["d1 d2 d3 d4 d5"], None),
        (|it| resize(it, (3, 5)), &["a2 b2 c2"], Some("The removed cells held 2 route cells.")),
    ];
    for (index, (edit, expected, message)) in cases.into_iter().enumerate() {
        let mut document = with_route("a2 e2");
        edit(&mut document);
        document.finish_step();
        assert_eq!(routes(&document), expected, "case {index}");
        let loss = document.take_loss();
        assert_eq!(loss.is_some(), message.is_some(), "case {index}: {loss:?}");
        assert!(loss.zip(message).is_none_or(|(loss, start)| loss.starts_with(start)), "case {index}");
    }
}

#[test]
fn a_copied_route_is_pasted() {
    let mut document = with_route("a2 c2");
    let text = selecting("a2", "c2").copy(document.board()).unwrap();
    Selection::default().paste(&mut document, &text, cell("b4"));
    assert_eq!(routes(&document), ["a2 b2 c2", "b4 c4 d4"]);
}

#[test]
fn the_liquid_keeps_its_surface_and_stays_on_the_board() {
    let mut document = with_sides(&[5]);
    document.edit_board("liquid", |puzzle| puzzle.match3_mut().unwrap().liquid = 3);
    add_edge(&mut document, Direction::Down);
    add_edge(&mut document, Direction::Up);
    assert_eq!((shown(&document).liquid, document.take_loss()), (4, None));
    remove_edge(&mut document, Direction::Down);
    assert_eq!(shown(&document).liquid, 3);
    assert!(document.take_loss().unwrap().contains("1 liquid row"));
    resize(&mut document, (2, 6));
    Selection::default().transform(&mut document, Transform::CLOCKWISE);
    assert_eq!(document.take_loss().unwrap(), "The liquid stays at the bottom, and fills 2 rows.");
}

#[test]
fn no_edit_of_routes_or_liquid_is_refused() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let mut document = with_sides(&[4, 5]);
        document.show_board(1);
        document.edit_board("liquid", |puzzle| puzzle.match3_mut().unwrap().liquid = 4);
        for _ in 0..30 {
            let tiles = &shown(&document).tiles;
            let size = [tiles.width(), tiles.height()].map(usize::from);
            let [a, b, c] =
                [(); 3].map(|()| Cell::new(random.below(size[0]) as u8, random.below(size[1]) as u8));
            let mut selection = selecting(&a.to_string(), &b.to_string());
            match random.below(9) {
                0 => paint(&mut document, "#", &a.to_string()),
                1 => selection.shift(&mut document, i32::from(c.x) - 2, i32::from(c.y) - 2),
                2 => selection.transform(&mut document, Transform::CLOCKWISE),
                3 => Selection::default().transform(&mut document, Transform::ANTICLOCKWISE),
                4 => resize(&mut document, (a.x + 3, a.y + 3)),
                5 => {
                    let text = selection.copy(document.board()).unwrap();
                    selection.paste(&mut document, &text, c);
                }
                _ => drag(&mut document, Brush::Route(true), &format!("{a} {b} {c}")),
            }
            document.finish_step();
            assert_eq!(document.take_refusal(), None, "seed {seed}");
        }
    }
}

#[test]
fn a_new_level_of_each_kind_has_no_problems_and_lists_goals_that_it_can_reach_first() {
    for input in Input::ALL {
        let level = default_level(input);
        assert_eq!((level.rules.input, level.has_built_in_rules(), level.problems()), (input, true, vec![]));
    }
    let link = default_level(Input::Link);
    let first_to_fire = goal_choices(&link).into_iter().find(|goal| matches!(goal, Goal::Fire(..)));
    assert_eq!(first_to_fire.map(|goal| link.describe_goal(goal)).unwrap(), "fire 3 bombs");
}
