//! Statistical tests of the engine's randomness.

use cluefall_core::Random;
use cluefall_core::match3::{Color, Game, Hazard, Level, Limit, Rules, SpawnerDrop, Thing, Weights};

use crate::mechanics::level_with;

#[test]
fn random_play_removes_as_much_as_in_independent_engines() {
    for (colors, pieces, waves) in [(5, 6.26, 1.74), (6, 4.82, 1.45), (7, 4.17, 1.30)] {
        let mut level = Level::new(8, 8);
        level.rules = Rules::built_in("plain").unwrap();
        level.colors = Weights::even(colors);
        level.limit = Limit::Moves(30);
        let mut game = Game::new(&level, 0).unwrap();
        let mut random = Random::new(1);
        let mut sums = [0; 3];
        for seed in 0..3000 {
            game.restart(seed);
            while let Some(chosen) = game.view().random_move(&mut random) {
                game.play(chosen);
            }
            let totals = game.totals();
            sums = [sums[0] + totals.moves, sums[1] + totals.pieces, sums[2] + totals.waves];
        }
        for (sum, expected) in [(sums[1], pieces), (sums[2], waves)] {
            let mean = sum as f64 / sums[0] as f64;
            assert!((mean / expected - 1.0).abs() < 0.01, "{colors} colours give {mean}, and not {expected}");
        }
    }
}

#[test]
fn the_hazard_strikes_once_a_window_with_its_mean_and_deviation() {
    let mut level = Level::new(7, 7);
    level.hazard = Some(Hazard::default());
    level.limit = Limit::Moves(2001);
    let mut random = Random::new(1);
    let mut strikes = Vec::new();
    for seed in 0..100 {
        let mut game = Game::new(&level, seed).unwrap();
        for _ in 0..100 {
            let mut due = Vec::new();
            for number in 1..=20 {
                due.extend((game.position().hazard.unwrap().moves == 1).then_some(f64::from(number)));
                assert!(game.play(game.view().random_move(&mut random).unwrap()));
            }
            assert_eq!(due.len(), 1);
            strikes.extend(due);
        }
    }
    let mean = strikes.iter().sum::<f64>() / 10_000.0;
    let deviation = (strikes.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / 10_000.0).sqrt();
    assert!((mean - 10.0).abs() < 0.1 && (deviation - 3.0).abs() < 0.1, "{mean} and {deviation}");
}

#[test]
fn spawners_follow_the_weights_and_the_chances_of_drops() {
    let mut level = Level::new(1, 1);
    level.colors = Weights::even(2);
    level.colors[Color::Red] = 3.0;
    level.drops = [("e1", 0.1), ("e2", 0.3)]
        .map(|(token, chance)| SpawnerDrop::new(level.tiles.cells(), token.parse().unwrap(), chance))
        .into();
    let mut game = Game::new(&level, 0).unwrap();
    let mut things = Vec::new();
    for seed in 0..10_000 {
        game.restart(seed);
        things.extend(game.position().queued[0].1);
    }
    for (token, expected) in [("e1", 0.1), ("e2", 0.3), ("r", 0.45), ("g", 0.15)] {
        let wanted: Thing = token.parse().unwrap();
        let share = things.iter().filter(|&&thing| thing == wanted).count() as f64 / things.len() as f64;
        assert!((share - expected).abs() < 0.01, "{token} has a share of {share}");
    }
}

#[test]
fn put_follows_its_weights_and_draws_its_cells_evenly() {
    let seed_pod = r#""pod": (hurt_by: [NextWave], on_removed: [
        Put(things: ["s1", "x1", "e1"], weights: [3, 0, 1], area: Row, count: 1),
    ])"#;
    let mut game = Game::new(&level_with(seed_pod, "_ pod _ _"), 0).unwrap();
    let mut cells = [0.0; 4];
    let mut stones = 0.0;
    for seed in 0..10_000 {
        game.restart(seed);
        let position = game.position();
        let (cell, tile) = position.tiles.iter().find(|(_, tile)| tile.thing != Thing::Empty).unwrap();
        assert_ne!(tile.thing.to_string(), "x1");
        cells[usize::from(cell.x)] += 1e-4;
        stones += if tile.thing.to_string() == "s1" { 1e-4 } else { 0.0 };
    }
    assert!(cells.iter().all(|share: &f64| (share - 0.25).abs() < 0.015), "{cells:?}");
    assert!(f64::abs(stones - 0.75) < 0.015, "{stones}");
}
