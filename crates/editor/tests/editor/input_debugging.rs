//! The debugger on taps, paths, boosters, several boards, walkers and liquid.

use cluefall_core::match3::{Board, Game, Goal, Level, Move, Phase, Rules};
use cluefall_core::{Cell, Random};
use cluefall_session::match3::{Bookmark, explain_cell, level_from_position, phase_diagram};
use cluefall_session::playback::{RecordedGame, Seek};
use cluefall_sim::Breakpoint;
use egui::Key;

use crate::designer::Designer;
use crate::element_debugging::words;
use crate::stepping::{game, level};

const RING: &str = "r r r y / r g r b / r r r y / b y b r";
const LOOP: &str = "a1-b1-c1-c2-c3-b3-a3-a2-a1";

fn level_by(rules: &str, rows: &str) -> Level {
    let mut level = level(rows);
    level.rules = Rules::built_in(rules).unwrap();
    level.rules.elements = Rules::library().elements.clone();
    level.spawners = None;
    level
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn with_walker() -> Level {
    let mut level = level_by("collapse", "g g b y / walker r r b");
    level.routes = vec![["a2", "b2", "c2", "d2"].map(cell).into()];
    level
}

fn with_liquid() -> Level {
    let mut level = level_by("collapse", "g g b / y b y / r bottle:r g / b y p");
    level.liquid = 2;
    level
}

/// One tap finishes the first board. The second is larger, and has liquid, a queue and a route.
fn with_boards() -> Level {
    let mut level = level_by("collapse", "r r / g b");
    level.goals = vec![Goal::Score(40)];
    level.queues.insert(cell("a1"), vec!["p".parse().unwrap(), "o".parse().unwrap()]);
    let mut second = with_liquid();
    second.goals = vec![Goal::Score(9999)];
    second.routes = vec![["a4", "b4"].map(cell).into()];
    level.later_boards = vec![Board::of(&second), Board::of(&Level::new(5, 2))];
    level
}

#[test]
fn a_tap_a_path_and_a_loop_are_told_as_such() {
    let (line, why) = words(&level_by("collapse", "r r r r r / g b g b y"), "b1", Phase::Match, "d1");
    assert_eq!(line, "5 red at a1, b1, c1 and 2 more, a group of 5");
    assert_eq!(why[0], "The red piece will be removed by the group at a1, b1, c1 and 2 more.");
    assert_eq!(why[1], "The player tapped b1, in that group of 5 red.");
    assert!(why[2].ends_with("It earns the row line at b1, the tapped cell."), "{why:?}");

    let link = level_by("link", RING);
    let why = words(&link, "c1-b1-a1", Phase::Clear, "b1").1;
    assert_eq!(why[0], "The red piece is removed by the path at a1, b1 and c1.");
    assert_eq!(why[1], "The player drew that path through 3 red, and ended it at a1.");
    let (line, why) = words(&link, LOOP, Phase::Match, "d4");
    assert_eq!(line, "a loop takes all 9 red");
    assert_eq!(why[0], "The red piece will be removed by the red loop.");
    assert_eq!(why[1], "The player closed that loop at a1, so it takes all 9 red on the board.");
    assert_eq!(
        words(&link, LOOP, Phase::Clear, "b2").1,
        [
            "The piece is inside the loop, which turns such pieces into bombs.",
            "This green bomb was converted from a plain piece at b2, inside a loop."
        ]
    );
}

#[test]
fn touching_specials_and_boosters_are_named() {
    let level = level_by("collapse", "* - | g / r g b y / g y r b");
    let why = words(&level, "c1", Phase::Clear, "c3").1;
    assert!(
        why[1].starts_with("The specials at a1, b1 and c1 touch") && why[1].ends_with("combine."),
        "{why:?}"
    );
    let (line, why) = words(&level, "+hammer:b3", Phase::Blast, "b3");
    assert_eq!(line, "the hammer booster at b3 fires");
    assert_eq!(
        why[0],
        "The yellow piece will be removed by the hammer booster at b3, which the player used."
    );
    assert_eq!(
        words(&level, "+hammer:a1", Phase::Clear, "b2").1[1],
        "Before that, the player used the hammer booster at a1."
    );
    assert_eq!(words(&level, "+shuffle", Phase::Shuffle, "a1").0, "the shuffle booster shuffles the pieces");
    let swapped = words(&level, "+free_swap:a2-a3", Phase::Swap, "a1").0;
    assert_eq!(swapped, "the free swap booster exchanges the pieces at a2 and a3");
    assert_eq!(words(&level, "+extra_moves", Phase::Effect, "a1").1[0], "Nothing has hit a1 in this turn.");
}

#[test]
fn a_walker_and_the_liquid_say_what_they_do() {
    let (line, why) = words(&with_walker(), "b2", Phase::Walk, "b2");
    assert_eq!(line, "the walker walks from a2 to b2");
    assert_eq!(why[0], "This walker began the game at a2, then walked to b2.");
    assert_eq!(why.last().unwrap(), "This walker can walk on to c2. Its home is 2 steps away.");
    let waiting = words(&with_walker(), "", Phase::Idle, "a2").1;
    assert!(waiting[2].starts_with("This walker waits until a wave leaves b2 empty"), "{waiting:?}");

    let (line, why) = words(&with_liquid(), "a3", Phase::Fall, "a3");
    assert_eq!(line, "2 rise; 2 new ones enter");
    assert_eq!(why[0], "This blue piece began the game at a4, then rose to a3.");
    assert_eq!(
        why.last().unwrap(),
        "a3 is under the liquid, which fills 3 rows, so things rise here. Most recently, the bottle at b3 raised the \
         liquid by 1 row."
    );
}

#[test]
fn nothing_is_traced_across_a_change_of_board() {
    let (line, why) = words(&with_boards(), "a1", Phase::Board, "a1");
    assert_eq!(line, "the goals are met, so board 2 is dealt");
    assert_eq!(why, ["Nothing has hit a1 in this turn.", "This green piece began board 2 at a1."]);
}

#[test]
fn every_cell_of_every_frame_has_an_answer_on_its_own_board() {
    for level in [with_boards(), with_walker(), with_liquid(), level_by("link", RING)] {
        let (mut game, mut frames) = Game::new_recorded(&level, 1).unwrap();
        let mut random = Random::new(1);
        for booster in level.rules.boosters.iter().rev() {
            let moves: [Option<Move>; 2] =
                [game.booster_moves(booster.name).pop(), game.view().random_move(&mut random)];
            moves.into_iter().flatten().for_each(|played| frames.extend(game.play_recorded(played).1));
        }
        for (index, frame) in frames.iter().enumerate() {
            assert!(phase_diagram(&level, frame).iter().any(|it| it.name == frame.phase.to_string()));
            assert!(!game.summary(frame).is_empty());
            for cell in frame.position.tiles.cells() {
                let reasons = explain_cell(&level, &frames, index, cell);
                assert!(!reasons.is_empty());
                assert!(reasons.iter().all(|it| frames[it.frame].position.board == frame.position.board));
            }
        }
    }
}

#[test]
fn the_diagram_has_only_the_phases_that_a_level_can_have() {
    let has = |level: Level| {
        let boxes = phase_diagram(&level, &Game::new_recorded(&level, 0).unwrap().1[0]);
        ["swap", "swap back", "board", "walk"].map(|name| boxes.iter().any(|it| it.name == name))
    };
    assert_eq!(has(Level::new(5, 5)), [true, true, false, false]);
    assert_eq!(has(with_liquid()), [false; 4]);
    assert_eq!(has(with_boards()), [false, false, true, true]);
}

#[test]
fn each_new_breakpoint_is_met_once() {
    use Breakpoint::*;
    for (level, moves, breakpoint, wanted) in [
        (level_by("link", RING), LOOP, Loop, &["a loop takes 9 pieces"][..]),
        (level_by("link", RING), "a1-b1", Loop, &[]),
        (
            with_liquid(),
            "+shuffle +line:a1",
            Booster,
            &["the shuffle booster is used", "the line booster is used"],
        ),
        (with_liquid(), "+line:a1 +head_start", TimerRanOut(None), &[]),
        (with_liquid(), "a3", Liquid, &["the liquid rises to 3 rows"]),
        (with_boards(), "a1", Liquid, &[]),
        (with_boards(), "a1", Changes(cell("b2")), &[]),
        (with_boards(), "a1", NextBoard, &["board 2 is dealt"]),
    ] {
        let playback = game(level.clone(), moves).open().unwrap();
        let pairs = playback.timeline().frames().windows(2);
        let met: Vec<String> =
            pairs.filter_map(|it| breakpoint.describe_hit(&level, Some(&it[0]), &it[1])).collect();
        assert_eq!(met, wanted, "{breakpoint:?}");
    }
}

#[test]
fn a_level_from_a_position_keeps_its_liquid_its_routes_and_the_later_boards() {
    let level = with_boards();
    let moves = ["a1", "a3"].map(|played| played.parse().unwrap());
    let mut playback = Bookmark::new(level.clone(), 0, moves.into(), Seek::End).open().unwrap();
    let derived = level_from_position(&playback, "");
    assert_eq!((derived.liquid, &derived.routes), (3, &level.later_boards[0].routes));
    assert_eq!(
        (&derived.goals[..], &derived.later_boards[..]),
        (&[Goal::Score(9959)][..], &level.later_boards[1..])
    );

    let change = playback.timeline().frames().iter().position(|frame| frame.phase == Phase::Board).unwrap();
    playback.seek(Seek::Frame(change - 1));
    let derived = level_from_position(&playback, "");
    assert_eq!((&derived.later_boards, derived.queues[&cell("a1")].len()), (&level.later_boards, 1));
    assert_eq!(derived.goals, [Goal::Score(1)]);
}

#[test]
fn overlays_follow_the_input_the_liquid_and_the_board() {
    let mut designer = Designer::debugging(&game(with_boards(), "a1"));
    assert!(!designer.sees("Match masks") && !designer.sees("Neighbour counts"));
    ["Changes", "Queued pieces", "Legal moves", "Flow"]
        .into_iter()
        .for_each(|overlay| designer.click(overlay));
    assert!(designer.sees("Legal moves on the board: a1."));
    designer.keys(&[Key::End, Key::ArrowLeft]);
    assert!(designer.sees("The phase is board"));
    assert!(designer.sees("c2 down, a3 up, b3 up, c3 up, a4 up from a spawner"));

    let mut designer = Designer::debugging(&game(level_by("link", "r r g / r r b"), ""));
    designer.click("Legal moves");
    assert!(designer.sees("Legal moves on the board: a2-a1-b1-b2-a2."));
}
