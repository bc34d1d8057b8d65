//! Playing match-3.

use cluefall_files::match3::read_replay;
use cluefall_files::{Save, write_save};
use cluefall_runtime::match3::{self, Change, Goal, Limit, Motion, Move, Outcome, Reason};
use cluefall_runtime::{AnyLevel, Error, Game, Level, Match3Game};

use crate::loaded;

fn level_of(rows: &[&str], moves: u32) -> Level {
    let mut level = match3::Level::from_rows(rows).unwrap();
    level.limit = Limit::Moves(moves);
    level.goals.push(Goal::Score(1_000_000));
    loaded(AnyLevel::Match3(level))
}

fn open_level(moves: u32) -> Level {
    level_of(&[". . . . . . ."; 7], moves)
}

fn match3(game: Result<Game, Error>) -> Match3Game {
    let Game::Match3(game) = game.unwrap() else { panic!("not match-3") };
    game
}

fn changes(game: &Match3Game) -> Vec<Change> {
    game.events().iter().map(|event| event.change).collect()
}

#[test]
fn a_drag_is_a_swap_whose_events_follow_each_piece() {
    let mut game = match3(level_of(&["r r g", "b y r"], 5).start(0));
    let red = game.pieces().last().unwrap().id;
    game.press((2.5, 1.5));
    let chosen = game.drag((2.5, 0.9)).unwrap();
    assert!(game.play(&chosen));
    let story: Vec<_> = (game.events().iter())
        .filter_map(|event| match event.change {
            Change::Moved { piece, motion: Motion::Swap, .. } if piece.id == red => {
                Some((event.tick, "moved"))
            }
            Change::Matched { piece, group: 0 } if piece.id == red => Some((event.tick, "matched")),
            Change::Removed { piece, reason: Reason::Match } if piece.id == red => {
                Some((event.tick, "removed"))
            }
            _ => None,
        })
        .collect();
    assert_eq!(story, [(0, "moved"), (1, "matched"), (2, "removed")]);
    assert!(changes(&game).contains(&Change::MovesLeft(4)));
}

#[test]
fn an_illegal_swap_goes_there_and_back_and_is_not_saved() {
    let mut game = match3(level_of(&["r r g", "b y r"], 5).start(0));
    let (pieces, save) = (Vec::from_iter(game.pieces()), game.save());
    assert!(!game.play(&"a1-a2".parse().unwrap()));
    assert_eq!(Vec::from_iter(game.events().iter().map(|event| event.tick)), [0, 0, 1, 1]);
    assert_eq!((Vec::from_iter(game.pieces()), game.save()), (pieces, save));
}

#[test]
fn a_booster_stays_chosen_until_it_is_aimed_well() {
    let mut game = match3(level_of(&["r r g x1", "b y r g"], 5).start(0));
    let free_swap = "free_swap".parse().unwrap();
    assert_eq!(game.choose_booster(free_swap), None);
    for (from, is_legal) in [(2.5, false), (0.5, true)] {
        game.press((from, 0.5));
        let chosen = game.drag((from + 1.0, 0.5)).unwrap();
        assert_eq!(game.play(&chosen), is_legal, "{chosen}");
        assert_eq!(game.chosen_booster(), (!is_legal).then_some(free_swap));
    }
}

#[test]
fn extra_moves_revive_a_lost_game_and_are_in_its_save_and_replay() {
    let level = open_level(2);
    let mut game = match3(level.start(u64::MAX));
    while let Some(chosen) = game.hint() {
        assert_eq!(game.extra_moves(), None);
        assert!(game.play(&chosen));
    }
    assert_eq!(changes(&game).last(), Some(&Change::Outcome(Outcome::Lost)));
    assert!(game.play(&game.extra_moves().unwrap()));
    let revived = changes(&game);
    assert!(revived.contains(&Change::MovesLeft(5)) && revived.contains(&Change::Outcome(Outcome::Playing)));
    assert!(game.play(&game.hint().unwrap()));

    let restored = match3(level.restore(&game.save()));
    assert_eq!(restored.state().position(), game.state().position());
    assert!(restored.pieces().eq(game.pieces()));
    let replay = read_replay(game.replay().unwrap().as_bytes()).unwrap();
    assert_eq!(
        (replay.seed, replay.moves(), replay.mismatch()),
        (u64::MAX, game.moves_made().to_vec(), None)
    );
}

#[test]
fn a_save_fits_only_its_own_version_of_a_level_and_only_legal_moves() {
    let level = open_level(2);
    let save = level.start(1).unwrap().save();
    assert!(matches!(open_level(3).restore(&save), Err(Error::OtherVersion { .. })));
    let hint: Move = match3(level.start(1)).hint().unwrap();
    for text in ["a1-c3", "up"] {
        let moves = vec![hint.to_string(), text.into()];
        let save = write_save(&Save { level: level.hash(), seed: 1, feedback: None, moves });
        assert_eq!(level.restore(&save).unwrap_err(), Error::UnplayableSave { number: 2, text: text.into() });
    }
}

#[test]
fn a_text_that_is_no_move_leaves_no_earlier_event_to_be_animated_again() {
    let mut game = open_level(2).start(1).unwrap();
    assert!(matches!(game.play("up"), Err(Error::NotAMove(_))));
    assert_eq!(match3(Ok(game)).events(), []);
}
