//! The timeline: stepping, scrubbing, speed and the event log.

use std::collections::BTreeSet;

use cluefall_core::Random;
use cluefall_core::match3::{Frame, Game, Level, Phase, Rules, Weights};
use cluefall_session::match3::Bookmark;
use cluefall_session::playback::{Playback, RecordedGame, Seek, TimelineFrame};
use egui::{Key, PointerButton, Role};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;
use crate::generator;

/// The swap c1-c2 clears row 2, and then a green falls onto two more.
pub(crate) const CASCADE: &str = "g y r / r r o / g b y / g p b";

/// A level with classic rules and no spawners, from rows with `/` between them.
pub(crate) fn level(rows: &str) -> Level {
    let mut level = Level::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap();
    (level.rules, level.spawners) = (Rules::built_in("classic").unwrap(), Some(BTreeSet::new()));
    level
}

/// The game after these moves, at its first frame.
pub(crate) fn game(level: Level, moves: &str) -> Bookmark {
    Bookmark::new(level, 0, moves.split_whitespace().map(|text| text.parse().unwrap()).collect(), Seek::Start)
}

/// Plays a few random moves in a random level. Returns the game both recorded and unrecorded.
pub(crate) fn random_game(seed: u64) -> (Playback<Game>, Game) {
    let (level, mut random) = (generator::level(seed), Random::new(seed));
    let (mut game, mut moves) = (Game::new(&level, seed).unwrap(), Vec::new());
    while moves.len() < 6 && !game.legal_moves().is_empty() {
        let legal = game.legal_moves();
        let chosen = legal[random.below(legal.len())].clone();
        assert!(game.play(chosen.clone()));
        moves.push(chosen);
    }
    (Bookmark::new(level, seed, moves, Seek::Start).open().unwrap(), game)
}

impl Designer {
    pub(crate) fn debugging(game: &Bookmark) -> Self {
        let mut designer = Self::new();
        designer.0.state_mut().as_mut().unwrap().debug(game);
        designer.settle();
        designer
    }

    pub(crate) fn point_at(&mut self, text: &str) {
        self.0.get_by_label_contains(text).hover();
        self.settle();
    }
}

/// Repeats a seek until the cursor stops moving, and returns each stop.
fn walk(playback: &mut Playback<Game>, step: Seek) -> Vec<(usize, Frame)> {
    let mut stops: Vec<(usize, Frame)> = Vec::new();
    while stops.last().is_none_or(|(last, _)| *last != playback.timeline().cursor()) {
        stops.push((playback.timeline().cursor(), playback.timeline().current().clone()));
        playback.seek(step);
        // Time that passes in a pause must change nothing.
        playback.advance(60.0);
    }
    stops
}

#[test]
fn any_game_steps_back_through_the_same_frames_and_ends_as_it_does_unrecorded() {
    let mut phases = BTreeSet::new();
    for seed in 0..250 {
        let (mut playback, unrecorded) = random_game(seed);
        let frames = playback.timeline().frames().to_vec();
        let turns = frames.iter().skip(1).filter(|frame| frame.phase == Phase::Idle).count();
        let waves = frames.iter().filter(|frame| frame.phase == Phase::Clear).count();
        for (on, back, steps) in [
            (Seek::Next, Seek::Previous, frames.len() - 1),
            (Seek::NextWave, Seek::PreviousWave, turns + waves),
            (Seek::NextTurn, Seek::PreviousTurn, turns),
        ] {
            let there = walk(&mut playback, on);
            assert_eq!(there.len() - 1, steps, "seed {seed}, {on:?}");
            assert_eq!(there[steps].1.position, unrecorded.position(), "seed {seed}");
            assert!(walk(&mut playback, back).iter().rev().eq(&there), "seed {seed}, {back:?}");
        }
        for frame in &frames {
            assert!(!unrecorded.summary(frame).is_empty(), "seed {seed}: no words for {frame:?}");
            phases.insert(frame.phase_name());
        }
    }
    let mut carried = level(CASCADE);
    carried.conveyors.push(["b4", "c4"].map(|cell| cell.parse().unwrap()).into());
    phases.extend(game(carried, "c1-c2").open().unwrap().timeline().frames().iter().map(Frame::phase_name));
    let unseen: Vec<_> =
        Frame::PHASES.iter().map(|state| state.name).filter(|&name| !phases.remove(name)).collect();
    assert_eq!((unseen, phases), (vec!["board", "swap back", "walk"], BTreeSet::new()));
}

#[test]
fn the_keys_step_by_wave_and_light_the_phase() {
    let mut designer = Designer::debugging(&game(level(CASCADE), "a1-b1 c1-c2"));
    designer.keys(&[Key::ArrowRight, Key::ArrowRight]);
    assert!(designer.sees("The phase is swap back"));
    for (key, place) in [
        (Key::ArrowDown, ": idle"),
        (Key::ArrowDown, ": match, wave 1"),
        (Key::ArrowDown, ": match, wave 2"),
        (Key::ArrowRight, ": clear, wave 2"),
        (Key::ArrowUp, ": match, wave 2"),
        (Key::ArrowUp, ": match, wave 1"),
    ] {
        designer.keys(&[key]);
        assert!(designer.sees(place), "{place}");
    }
    assert!(designer.sees("The phase is match"));
}

#[test]
fn pointing_at_a_line_shows_its_frame_until_the_pointer_or_the_cursor_moves() {
    let mut designer = Designer::debugging(&game(level(CASCADE), "c1-c2"));
    designer.point_at("3 red at a2-c2");
    assert!(designer.cell("c2") == "red piece" && designer.sees("The phase is match"));
    designer.point_at("Restart");
    assert!(designer.cell("c2") == "orange piece" && designer.sees("The phase is idle"));
    designer.point_at("3 red at a2-c2");
    designer.keys(&[Key::ArrowRight]);
    assert!(designer.sees("The phase is swap"));
    designer.click("clear, wave 1");
    designer.point_at("Restart");
    assert_eq!(designer.cell("c2"), "empty cell");
}

#[test]
fn the_speed_sets_how_fast_frames_pass() {
    for (speed, phase, top) in [("0.01", "swap", "green piece"), ("1000", "idle", "empty cell")] {
        let mut designer = Designer::debugging(&game(level(CASCADE), "c1-c2"));
        designer.enter(Role::SpinButton, "Speed", speed);
        designer.click("Pause or resume");
        assert!(designer.sees(&format!("The phase is {phase}")), "{speed}");
        assert_eq!(designer.cell("a1"), top);
    }
}

#[test]
fn a_thousand_waves_scrub_with_only_the_visible_lines_built() {
    let mut level = level("r r g r");
    (level.spawners, level.colors) = (None, Weights::even(1));
    let mut designer = Designer::debugging(&game(level, "c1-d1"));
    let rail = designer.0.get_by_role_and_label(Role::Slider, "Frame").rect();
    designer.stroke(PointerButton::Primary, rail.center(), rail.center());
    assert!(designer.sees("wave 500"));
    designer.keys(&[Key::End, Key::ArrowUp]);
    assert!(designer.sees(": match, wave 1000"));
    let lines = designer.0.query_all_by_label("c1-d1").count();
    assert!((1..20).contains(&lines), "{lines} lines");
}
