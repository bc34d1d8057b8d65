//! Tests each problem that `Level::problems` reports, and a similar level that must pass.

mod boards;
mod elements;
mod inputs;
mod liquid;
mod routes;
mod soundness;

use cluefall_core::match3::{Color, Custom, Goal, Hazard, Level, Name, Rules, SpawnerDrop, Thing, Weights};
use cluefall_core::{Cell, Direction};

const OPEN: [&str; 4] = [". . . . ."; 4];
const EASY: Goal = Goal::Collect(Color::Red, 30);

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn level(rules: &str, rows: &[&str], goal: Goal) -> Level {
    let mut level = Level::from_rows(rows).unwrap();
    level.rules = Rules::built_in(rules).unwrap();
    level.goals = vec![goal];
    level
}

/// As [`level`], with the library's elements.
fn library(rules: &str, rows: &[&str], goal: Goal) -> Level {
    let mut level = level(rules, rows, goal);
    level.rules.elements.clone_from(&Rules::library().elements);
    level
}

fn message(level: &Level) -> String {
    level.problems().remove(0).message
}

/// Asserts the level's problems. Each is written as its severity, its code and its cells.
#[track_caller]
fn check(level: &Level, expected: &[&str]) {
    let problems = level.problems();
    let found: Vec<String> = problems
        .iter()
        .map(|problem| {
            problem
                .cells
                .iter()
                .fold(format!("{} {}", problem.severity, problem.code), |text, cell| format!("{text} {cell}"))
        })
        .collect();
    assert_eq!(found, expected, "{problems:#?}");
    for problem in problems {
        assert!(problem.cells.first().is_none_or(|cell| problem.message.contains(&cell.to_string())));
    }
}

#[test]
fn a_colour_must_appear_often_enough() {
    check(&level("classic", &OPEN, EASY), &[]);
    check(&level("classic", &OPEN, Goal::Collect(Color::White, 1)), &["error missing-color"]);
    let painted = ["w . w . .", ". w . w .", ". . . . ."];
    check(&level("plain", &painted, Goal::Collect(Color::White, 5)), &["error missing-color"]);
    // Matching the four makes a white line, which is a fifth white piece.
    check(&level("classic", &painted, Goal::Collect(Color::White, 5)), &[]);
    let mut dropped = level("classic", &OPEN, Goal::Collect(Color::White, 50));
    dropped.drops.push(SpawnerDrop::new([cell("a1")], Thing::Piece(Color::White), 0.2));
    check(&dropped, &[]);
}

#[test]
fn a_colour_with_too_few_to_match_needs_a_blast() {
    let two = ["w . . . .", ". . . w .", ". . . . .", ". . . . ."];
    check(&level("plain", &two, Goal::Collect(Color::White, 2)), &["error no-blast"]);
    check(&level("classic", &two, Goal::Collect(Color::White, 2)), &["warning hard-to-reach"]);
    for (cap, expected) in [(2, &["error no-blast"][..]), (3, &[])] {
        let mut dropped = level("plain", &OPEN, Goal::Collect(Color::White, 9));
        dropped.drops.push(SpawnerDrop::new([cell("a1")], Thing::Piece(Color::White), 0.5));
        dropped.drops[0].cap = Some(cap);
        check(&dropped, expected);
    }
    let white_crate = ["w . . . .", ". . . w .", ". . . . .", "x1w . . . ."];
    check(&level("plain", &white_crate, Goal::Clear(name("crate"))), &["error out-of-reach a4"]);
}

#[test]
fn random_pieces_that_match_after_an_opening_delivery_are_no_painted_match() {
    for top in [". i .", "r i ."] {
        let mut level = level("classic", &[top, ". . .", ". i ."], Goal::Deliver(name("ingredient"), 2));
        level.colors = Weights::even(4);
        assert!(level.problems().iter().all(|problem| problem.code != "painted-match"), "{top}");
    }
}

#[test]
fn jelly_must_be_in_reach_of_a_match_or_a_blast() {
    let island = [
        ". . . . . # # # #",
        ". . . . . # # # #",
        ". . . . . # # # #",
        "# # # # # # # # #",
        "# # # # # # # # #",
        "# # # # # # # # .",
    ];
    for (rules, expected) in [("plain", &["error out-of-reach i6"][..]), ("modern", &[])] {
        let mut level = level(rules, &island, Goal::Clear(name("jelly")));
        level.tiles[cell("i6")].set_jelly(1);
        check(&level, expected);
    }
    let mut dry = level("classic", &island, Goal::Clear(name("jelly")));
    dry.tiles[cell("i6")].set_jelly(1);
    dry.tiles[cell("i6")].thing = "s1".parse().unwrap();
    check(&dry, &["warning hard-to-reach i6"]);
}

#[test]
fn stones_need_a_blast() {
    let bare = [". . . . .", ". . . . .", ". . s1 . ."];
    let armed = [". . * . .", ". . . . .", ". . s1 . ."];
    check(&level("plain", &bare, Goal::Clear(name("stone"))), &["error no-blast c3"]);
    check(&level("plain", &bare, Goal::Break(name("stone"), 1)), &["error no-blast c3"]);
    check(&level("plain", &armed, Goal::Clear(name("stone"))), &[]);
    check(&level("classic", &bare, Goal::Clear(name("stone"))), &[]);
}

#[test]
fn crates_open_the_way_to_those_behind_them_unless_their_colour_never_comes() {
    let goal = Goal::Clear(name("crate"));
    check(&level("plain", &[". . . .", ". . . .", "x1 x1 x1 x1", "x1 x1 x1 x1"], goal), &[]);
    check(&level("plain", &[". . . .", ". . . .", ". . . x1w"], goal), &["error out-of-reach d3"]);
}

#[test]
fn an_ingredient_needs_a_way_to_an_exit() {
    let mut level = level(
        "plain",
        &["i . . . i", ". . . . .", ". . . . .", "s1 s1 s1 s1 s1"],
        Goal::Deliver(name("ingredient"), 1),
    );
    check(&level, &["error no-exit a1 e1"]);
    level.exits = Some([cell("c3")].into());
    check(&level, &[]);
    level.walls.extend(["d1-e1", "e1-e2"].map(|wall| wall.parse::<cluefall_core::match3::Wall>().unwrap()));
    check(&level, &["warning no-exit e1"]);
    level.goals = vec![Goal::Deliver(name("ingredient"), 3)];
    check(&level, &["error too-few"]);
}

#[test]
fn counted_goals_need_enough_to_count() {
    let eggs = [". . . . .", ". e1 . e1 .", ". . . . ."];
    check(&level("classic", &eggs, Goal::Break(name("egg"), 2)), &[]);
    check(&level("classic", &eggs, Goal::Break(name("egg"), 3)), &["error too-few"]);
    check(&level("classic", &OPEN, Goal::Fire(name("flyer"), 1)), &["error too-few"]);
    check(&level("modern", &OPEN, Goal::Fire(name("flyer"), 9)), &[]);
    let mut carpet = level("classic", &OPEN, Goal::Cover(20));
    check(&carpet, &["error no-carpet"]);
    carpet.tiles[cell("a1")].carpet = true;
    check(&carpet, &["error too-few"]);
    carpet.goals = vec![Goal::Cover(19)];
    check(&carpet, &[]);
}

#[test]
fn a_flow_loop_is_an_error() {
    let mut level = level("classic", &OPEN, EASY);
    level.tiles[cell("c4")].flow = Direction::Up;
    level.spawners = Some(["a1", "b1", "c1", "d1", "e1"].map(cell).into());
    check(&level, &["error flow-loop c3 c4"]);
}

#[test]
fn a_board_needs_a_first_move() {
    check(&level("classic", &[". .", ". ."], EASY), &["error no-move"]);
    check(&level("classic", &[". . ."], EASY), &["error no-move"]);
    check(&level("classic", &["r g b", "y r g"], EASY), &["error no-move"]);
    check(&level("classic", &[". . . ."], EASY), &[]);
    check(&level("classic", &["@ ."], EASY), &[]);
}

#[test]
fn likely_mistakes_are_warnings() {
    check(&Level::new(5, 5), &["warning no-goal"]);
    check(&level("classic", &OPEN, Goal::Clear(name("jelly"))), &["warning goal-met"]);
    check(
        &level("classic", &[". . . . .", ". . . . .", ". b b b ."], EASY),
        &["warning painted-match b3 c3 d3"],
    );
    let mut dry = level("classic", &[". . . . # _", ". . . . # _"], EASY);
    dry.spawners = Some(["a1", "b1", "c1"].map(cell).into());
    dry.queues.insert(cell("d1"), vec![Thing::Random]);
    check(&dry, &["warning never-fills f1 f2", "warning never-refills d1", "warning not-a-spawner d1"]);
    let mut odd = level("classic", &OPEN, EASY);
    odd.stars = vec![5, 1];
    odd.hazard = Some(Hazard::default());
    odd.hazard.as_mut().unwrap().every = 5;
    odd.treasures.push("a1:b2".parse().unwrap());
    check(&odd, &["warning bare-treasure a1", "warning hazard-mean", "warning star-order"]);
}

#[test]
fn too_few_colours_run_away() {
    for (side, colors, expected) in
        [(9, 1, &["warning runaway"][..]), (9, 2, &["warning runaway"]), (9, 4, &[]), (16, 5, &[])]
    {
        let mut level = Level::new(side, side);
        level.colors = Weights::even(colors);
        level.goals = vec![Goal::Score(u32::MAX)];
        check(&level, expected);
    }
}

#[test]
fn a_bad_token_in_rows_is_named_with_its_place() {
    let error = Level::from_rows(&["r g b", "r g 9x"]).unwrap_err().to_string();
    assert!(error.starts_with("at c2, unknown token `9x`"), "{error}");
    let flaws = Level::from_rows(&["r g b", "r g x9"]).unwrap().flaws();
    assert_eq!(flaws[0].message, "at c2, the crate has 9 layers, and may have 1 to 5");
}

#[test]
fn a_custom_thing_cannot_act_as_an_invalid_thing() {
    let flaw = |token: &str| Custom::new("nest", token.parse().unwrap()).flaw();
    assert_eq!(flaw("e5"), None);
    assert_eq!(flaw("e6").unwrap(), "`nest`: the egg has 6 layers, and may have 1 to 5");
}
