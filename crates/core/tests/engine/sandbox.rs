//! A `Sandbox` must play each step as a `Game` does.

use std::collections::BTreeMap;

use cluefall_core::Random;
use cluefall_core::match3::{
    BlastKind, Custom, Draw, Draws, Event, Frame, Game, Level, Move, Origin, Phase, Position, Sandbox,
};

use crate::random_games::all_kinds;

/// Compares the wave that `frames` start with. Returns false if it needs more of chance than the flights' targets.
fn compare_wave(sandbox: &mut Sandbox, before: &Position, chosen: Option<&Move>, frames: &[Frame]) -> bool {
    let blasts = &frames.iter().find(|frame| frame.phase == Phase::Clear).unwrap().blasts;
    let flight = |kind| if let BlastKind::Flight(target) = kind { Some(Draw::Flight(target)) } else { None };
    let flights: Vec<Draw> = blasts.iter().filter_map(|blast| flight(blast.kind)).collect();
    let mut draws = Draws::new(&flights);
    let own = sandbox.wave(&before.tiles, &before.moved, chosen, &mut draws);
    if !draws.choices().iter().map(|choice| choice.taken).eq(flights) {
        return false;
    }
    assert!(!own.is_empty());
    // A game reports its loss only once.
    let is_only_a_loss = |frame: &&Frame| matches!(frame.events[..], [Event::Lost { .. }]);
    for (own, frame) in own.iter().filter(|frame| !is_only_a_loss(frame)).zip(frames) {
        assert_eq!((own.phase, &own.groups, &own.blasts), (frame.phase, &frame.groups, &frame.blasts));
        assert_eq!(
            (&own.position.tiles, &own.position.large),
            (&frame.position.tiles, &frame.position.large)
        );
    }
    true
}

/// Compares the fall that `frames` start with, unless it has slides, whose side a position does not show.
fn compare_fall(sandbox: &mut Sandbox, before: &Position, frames: &[Frame]) -> bool {
    let fall = sandbox.fall(&before.tiles);
    let mut origins: BTreeMap<_, _> = before.tiles.cells().map(|cell| (cell, Some(cell))).collect();
    for frame in frames.iter().take_while(|frame| frame.phase == Phase::Fall) {
        let earlier = origins.clone();
        for event in &frame.events {
            match *event {
                Event::Moved { from, to, .. } => origins.insert(to, earlier[&from]),
                Event::Spawned { cell, .. } => origins.insert(cell, None),
                _ => None,
            };
        }
    }
    for (cell, origin) in fall.origins.iter().filter(|_| fall.slid.is_empty()) {
        match *origin {
            Some(Origin::Cell(from)) => assert_eq!(origins[&cell], Some(from), "at {cell}"),
            Some(Origin::Queue(..)) => assert_eq!(origins[&cell], None, "at {cell}"),
            None => {}
        }
    }
    fall.slid.is_empty()
}

/// Compares the first turns of a game, and returns how many waves, falls and conveyor steps those had.
pub(crate) fn compare_game(level: &Level, seed: u64) -> [u32; 3] {
    let mut counts = [0; 3];
    let level = &level.board(0);
    let mut sandbox = Sandbox::new(level).unwrap();
    let mut game = Game::new(level, seed).unwrap();
    let mut random = Random::new(seed);
    for _ in 0..3 {
        let Some(chosen) = game.view().random_move(&mut random) else { break };
        let start = game.position();
        sandbox.set_large(&start.large);
        sandbox.set_liquid(start.liquid);
        assert_eq!(sandbox.legal_moves(&start.tiles), game.legal_moves());
        let frames = game.play_recorded(chosen.clone()).1;
        let first_wave = usize::from(frames[0].phase == Phase::Swap);
        counts[0] += u32::from(compare_wave(&mut sandbox, &start, Some(&chosen), &frames[first_wave..]));
        for index in 1..frames.len().min(100) {
            let (before, rest) = (&frames[index - 1], &frames[index..]);
            sandbox.set_large(&before.position.large);
            sandbox.set_liquid(before.position.liquid);
            match (before.phase, rest[0].phase) {
                (Phase::Fall, Phase::Match) => {
                    counts[0] += u32::from(compare_wave(&mut sandbox, &before.position, None, rest));
                }
                (Phase::Clear, Phase::Fall) if level.queues.is_empty() && level.drops.is_empty() => {
                    counts[1] += u32::from(compare_fall(&mut sandbox, &before.position, rest));
                }
                (_, Phase::Conveyor) => {
                    assert_eq!(
                        sandbox.conveyors(&before.position.tiles)[0].position.tiles,
                        rest[0].position.tiles
                    );
                    counts[2] += 1;
                }
                _ => {}
            }
        }
    }
    counts
}

#[test]
fn a_sandbox_has_the_moves_waves_falls_and_conveyor_steps_of_a_game() {
    let mut totals = [0; 3];
    for (seed, level) in all_kinds(0..250) {
        println!("seed {seed}");
        totals.iter_mut().zip(compare_game(&level, seed)).for_each(|(total, count)| *total += count);
    }
    assert!(totals.iter().all(|&total| total > 50), "{totals:?}");
}

#[test]
fn a_custom_thing_that_is_only_queued_keeps_its_name() {
    let mut level = Level::from_rows(&["r r r g"]).unwrap();
    let clam = level.add_custom(Custom::new("clam", "@".parse().unwrap())).unwrap();
    level.queues.insert("d1".parse().unwrap(), vec![clam]);
    let mut tiles = level.tiles.clone();
    tiles["d1".parse().unwrap()].thing = clam;
    let frames = Sandbox::new(&level).unwrap().wave(&tiles, &[], None, &mut Draws::default());
    assert_eq!(frames.last().unwrap().position.tiles["d1".parse().unwrap()].thing, clam);
}
