//! The debugger on the library's elements.

use std::path::Path;

use cluefall_core::Random;
use cluefall_core::match3::{Event, Game, Goal, Level, Phase, Rules};
use cluefall_project::storage;
use cluefall_session::match3::{Bookmark, explain_cell, level_from_position};
use cluefall_session::playback::{RecordedGame, Seek};
use egui::{Key, Modifiers};

use crate::designer::Designer;
use crate::stepping::{game, level};

fn library_level(rows: &str) -> Level {
    let mut level = level(rows);
    level.rules = Rules::library().clone();
    level
}

/// Returns the event log's line for the first frame of a phase, and the answer to "why?" for a cell in it.
pub(crate) fn words(level: &Level, moves: &str, phase: Phase, cell: &str) -> (String, Vec<String>) {
    let playback = game(level.clone(), moves).open().unwrap();
    let frames = playback.timeline().frames();
    let index = frames.iter().position(|frame| frame.phase == phase).unwrap();
    let reasons = explain_cell(level, frames, index, cell.parse().unwrap());
    (playback.latest_game().summary(&frames[index]), reasons.into_iter().map(|reason| reason.text).collect())
}

#[test]
fn what_is_put_names_its_maker_and_what_set_that_off() {
    let mut level = library_level("s1 s1 r s1 / r r g s1 / pot:1 s1 s1 s1");
    level.goals.push(Goal::Break("gourd".parse().unwrap(), 9));
    let (line, why) = words(&level, "c1-c2", Phase::Effect, "c1");
    assert_eq!(line, "the pot at a3 puts a gourd at c1; the pot at a3 puts a pot at a3");
    assert_eq!(
        why,
        [
            "The pot at a3 put a gourd at c1 when it was removed.",
            "That pot was hit by a splash from the match at a2-c2.",
            "That red match formed when the player swapped c1 and c2.",
            "This gourd came from the pot at a3, which put it here when it was removed.",
        ]
    );
}

#[test]
fn a_timer_says_what_it_has_left_and_things_go_by_their_titles() {
    let level = library_level("s1 s1 r fuse:bt3 / r r g s1 / chain:1 chain:3 s1 s1");
    assert_eq!(
        words(&level, "c1-c2", Phase::Clear, "d1").1.last().unwrap(),
        "The timer of this fuse runs out after 2 more moves."
    );
    let (line, why) = words(&level, "c1-c2", Phase::Blast, "b3");
    assert_eq!(line, "the chain link at a3 and the chain link at b3 fire");
    assert!(
        why[0].starts_with("The chain link will be broken by the chain link at a3, which a splash"),
        "{why:?}"
    );
}

#[test]
fn the_end_card_names_what_lost_the_level() {
    let level = library_level("s1 s1 r fuse:bt1 / r r g s1");
    let mut designer = Designer::debugging(&game(level, "c1-c2"));
    designer.keys(&[Key::End]);
    assert!(designer.sees("Lost to the fuse at d1"));
    designer.press(Modifiers::NONE, Key::F2);
    assert!(designer.sees("The fuse at d1 lost the level when its timer ran out."));
}

#[test]
fn a_timer_has_a_breakpoint_and_its_effect_an_overlay() {
    let level = library_level("s1 s1 r s1 s1 / r r g s1 mole / s1 s1 s1 s1 b");
    let mut designer = Designer::debugging(&game(level, "c1-c2"));
    designer.click("Breakpoints");
    assert!(!designer.sees("Level lost to"));
    designer.click("Timer runs out");
    designer.keys(&[Key::Space]);
    designer.wait_for("Breakpoint: mole acts on its timer at e2");
    designer.click("Debugger");
    assert!(designer.sees("Effects on the board: the mole at e2 moves to e3."));
}

#[test]
fn a_new_level_keeps_a_goal_to_clear_what_can_come_back() {
    let mut level = library_level("s1 s1 r s1 / r r g s1 / s1 s1 s1 inkwell");
    level.goals = ["ink", "egg", "inkwell"].map(|name| Goal::Clear(name.parse().unwrap())).into();
    let derived = level_from_position(&game(level.clone(), "").open().unwrap(), "");
    assert_eq!(derived.goals, [level.goals[0], level.goals[2]]);
}

#[test]
fn in_every_sample_each_frame_has_words_and_each_change_names_its_element() {
    let mut changes = 0;
    for file in storage::level_files(Path::new("../../levels/mechanics")).unwrap() {
        let level = storage::load_level(&file).unwrap();
        let mut game = Game::new(&level, 3).unwrap();
        let mut random = Random::new(3);
        let moves =
            std::iter::from_fn(|| game.view().random_move(&mut random).filter(|it| game.play(it.clone())));
        let playback = Bookmark::new(level.clone(), 3, moves.take(10).collect(), Seek::End).open().unwrap();
        let frames = playback.timeline().frames();
        for (index, frame) in frames.iter().enumerate() {
            assert_ne!(playback.latest_game().summary(frame), "nothing changes", "{file:?}, frame {index}");
            for &event in &frame.events {
                let Event::Changed { cell, actor, .. } = event else { continue };
                let reasons = explain_cell(&level, frames, index, cell);
                let names = [false, true].map(|is_plural| level.title(actor.item.element, is_plural));
                let names_it =
                    |text: &str| names.iter().any(|name| text.starts_with(&format!("The {name} ")));
                assert!(reasons.iter().any(|reason| names_it(&reason.text)), "{file:?}: {reasons:?}");
                changes += 1;
            }
            for cell in level.cells().skip(index % 8).step_by(8) {
                assert!(!explain_cell(&level, frames, index, cell).is_empty());
            }
        }
    }
    assert!(changes > 100, "{changes}");
}
