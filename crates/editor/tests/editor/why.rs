//! What the debugger answers when a cell is clicked.

use cluefall_core::match3::{Cause, Event, Level, Phase};
use cluefall_session::match3::explain_cell;
use egui::Key;

use crate::designer::Designer;
use crate::stepping::{CASCADE, game, level, random_game};

/// The swap c2-d2 sets off a row line, and that a column line.
pub(crate) const LINES: &str = "b y g p o / y p b r g / g o r b y / p g r- y b| / o b y g p";

/// Returns the answer to "why?" for a cell in a wave's `Clear` frame.
fn answer(level: Level, moves: &str, wave: u32, cell: &str) -> Vec<String> {
    let playback = game(level, moves).open().unwrap();
    let frames = playback.timeline().frames();
    let index = frames.iter().position(|frame| (frame.phase, frame.wave) == (Phase::Clear, wave)).unwrap();
    explain_cell(playback.latest_game().level(), frames, index, cell.parse().unwrap())
        .into_iter()
        .map(|reason| reason.text)
        .collect()
}

#[test]
fn a_chain_goes_back_through_every_blast() {
    assert_eq!(
        answer(level(LINES), "c2-d2", 1, "a4")[0],
        "The purple piece is removed by the row line at c4, which the match at c2-c4 set off."
    );
    assert_eq!(
        answer(level(LINES), "c2-d2", 1, "e1"),
        [
            "The orange piece is removed by the column line at e4, which the row line at c4 set off.",
            "Before that, the match at c2-c4 set off the row line at c4.",
            "That red match formed when the player swapped c2 and d2.",
        ]
    );
}

#[test]
fn a_chain_goes_back_through_earlier_waves_to_the_move() {
    assert_eq!(
        answer(level(CASCADE), "c1-c2", 2, "a4"),
        [
            "The green piece is removed by the match at a2-a4.",
            "That green match formed when the fall filled a2.",
            "Room for that fall opened in wave 1: the red piece at a2 was removed by the match at a2-c2.",
            "That red match formed when the player swapped c1 and c2.",
        ]
    );
}

#[test]
fn a_piece_tells_its_journey_and_a_special_its_place() {
    assert_eq!(
        answer(level(CASCADE), "c1-c2", 1, "c1"),
        [
            "Nothing has hit c1 in this turn.",
            "This orange piece began the game at c2, then was swapped to c1."
        ]
    );
    let four = answer(level("b r g y / r g r r"), "b1-b2", 1, "b2");
    let place = "The match at a2-d2 is a four. It earns the red column line at b2, the one of its cells whose piece \
                 has just moved.";
    assert!(four.iter().any(|text| text == place), "{four:?}");
}

#[test]
fn in_any_game_every_removal_is_explained_and_every_cell_has_an_answer() {
    let mut cascades = 0;
    for seed in 0..120 {
        let (playback, _) = random_game(seed);
        let frames = playback.timeline().frames();
        for (index, frame) in frames.iter().enumerate().take(120) {
            for &event in frame.events.iter().step_by(3) {
                let Event::Removed { cell, thing, cause, .. } = event else { continue };
                let reasons = explain_cell(playback.latest_game().level(), frames, index, cell);
                let start = format!("The {} is removed by ", playback.latest_game().level().describe(thing));
                assert!(reasons[0].text.starts_with(&start), "seed {seed}: {reasons:?}");
                if let Cause::Blast(blast) = cause {
                    assert_eq!(reasons[0].path, [frame.blasts[blast].actor.cell, cell], "seed {seed}");
                }
                let is_after = |text: &str| reasons.iter().any(|reason| reason.text.contains(text));
                let roots =
                    ["player", "dealt", "hazard", "delivered", "already", "in place", "ask again", "vines"];
                assert!(roots.into_iter().any(is_after), "seed {seed}: no first cause in {reasons:?}");
                cascades += usize::from(is_after("Room for that fall"));
            }
            for cell in frame.position.tiles.cells().skip(index % 16).step_by(16) {
                let reasons = explain_cell(playback.latest_game().level(), frames, index, cell);
                assert!(!reasons.is_empty() && reasons.iter().all(|reason| reason.frame < frames.len()));
            }
        }
    }
    assert!(cascades > 100, "{cascades}");
}

#[test]
fn a_click_asks_why_and_a_reason_shows_its_frame() {
    let mut designer = Designer::debugging(&game(level(CASCADE), "c1-c2"));
    designer.keys(&[Key::ArrowDown, Key::ArrowDown]);
    designer.drag("a4", "a4");
    assert!(designer.sees("The green piece will be removed by the match at a2-a4."));
    designer.point_at("That red match formed");
    assert!(designer.cell("a2") == "red piece" && designer.sees("The green piece will be removed"));
    designer.point_at("Restart");
    assert_eq!(designer.cell("a2"), "green piece");
    designer.keys(&[Key::ArrowRight]);
    assert!(designer.sees("The green piece is removed"));
    designer.click("That red match formed when the player swapped c1 and c2.");
    designer.click("Close the answer");
    assert!(designer.sees(": match, wave 1") && !designer.sees("Why a4?"));
}

#[test]
fn clicks_on_two_neighbours_ask_and_only_a_drag_swaps() {
    let mut designer = Designer::debugging(&game(level(CASCADE), ""));
    designer.drag("c1", "c1");
    designer.drag("c2", "c2");
    assert!(designer.sees("Why c2?") && designer.sees("Frame 1 of 1"));
    designer.drag("c1", "c2");
    assert!(designer.sees("The phase is swap") && !designer.sees("Why c2?"));
}

#[test]
fn a_piece_that_came_after_the_hit_is_told_of_first() {
    let answer = answer(level(CASCADE), "c1-c2", 2, "b2");
    assert!(
        answer[0].starts_with("This ") && answer[1].starts_with("In wave 1, the red piece was removed"),
        "{answer:?}"
    );
}
