//! Previews of moves: the quick ones equal the played ones, and none changes the game.

use cluefall_core::Random;
use cluefall_core::match3::{BoardFeatures, Bot, Evaluator, Game, Level, Preview};

use crate::generator::clearing_goals;
use crate::random_games::all_kinds;
use crate::random_levels::both_kinds;

/// Calls `check` with some positions of each level.
fn for_each_position(
    levels: impl Iterator<Item = (u64, Level)>,
    moves: usize,
    mut check: impl FnMut(u64, &Game),
) {
    for (seed, level) in levels {
        let mut game = Game::new(&level, seed).unwrap();
        let mut random = Random::new(seed);
        for _ in 0..moves {
            check(seed, &game);
            let Some(chosen) = game.view().random_move(&mut random) else { break };
            assert!(game.play(chosen));
        }
    }
}

#[test]
fn a_plain_swap_has_the_features_that_playing_its_wave_gives() {
    let with_more_goals = |(seed, mut level): (u64, Level)| {
        level.goals.push(clearing_goals()[seed as usize % clearing_goals().len()]);
        level.flaws().is_empty().then_some((seed, level))
    };
    let levels = both_kinds(0..1500).chain(both_kinds(1500..3000).filter_map(with_more_goals));
    let mut quick = Preview::default();
    let mut played = Preview::default();
    let mut plain_swaps = 0;
    let mut with_progress = 0;
    for_each_position(levels, 8, |seed, game| {
        let now = game.view().features();
        let mut previews = quick.all_moves(game.view(), &now, &mut Random::new(seed));
        assert_eq!(previews.count(), game.legal_moves().len(), "seed {seed}");
        for index in 0..previews.count() {
            let (candidate, features) = previews.get(index);
            let mut expected: BoardFeatures = played.after_wave(game.view(), candidate).unwrap().clone();
            expected.has_only_cleared = features.has_only_cleared;
            assert_eq!(*features, expected, "seed {seed}, {candidate}");
            plain_swaps += u32::from(features.has_only_cleared);
            with_progress += u32::from(features.has_only_cleared && features.efforts != now.efforts);
        }
    });
    assert!(plain_swaps > 10_000 && with_progress > 2000, "{plain_swaps}, {with_progress}");
}

#[test]
fn a_preview_changes_neither_the_game_nor_the_next_preview() {
    let mut previews = 0;
    let mut reused = Preview::default();
    for_each_position(all_kinds(0..200), 3, |seed, game| {
        let before = game.position();
        for candidate in game.legal_moves().into_iter().take(100) {
            let view = game.view();
            let cascade = reused.after_cascade(view, &candidate).unwrap().clone();
            assert_eq!(
                Some(&cascade),
                Preview::default().after_cascade(view, &candidate),
                "seed {seed}, {candidate}"
            );
            let wave = reused.after_wave(view, &candidate).unwrap().clone();
            assert_eq!(
                Some(&wave),
                Preview::default().after_wave(view, &candidate),
                "seed {seed}, {candidate}"
            );
            previews += 1;
        }
        assert_eq!(game.position(), before, "seed {seed}");
    });
    assert!(previews > 5000, "{previews}");
}

#[test]
fn a_known_cascade_has_the_matches_of_the_pieces_that_fall_and_none_of_new_ones() {
    // The reds go, and then the green above them lands beside two others.
    let level = Level::from_rows(&["y b g p", "b p r y", "p y b r", "g g r b"]).unwrap();
    let game = Game::new(&level, 0).unwrap();
    let mut preview = Preview::default();
    let swap = "d3-c3".parse().unwrap();
    assert_eq!(preview.after_wave(game.view(), &swap).unwrap().pieces, 3);
    assert_eq!(preview.after_cascade(game.view(), &swap).unwrap().pieces, 6);
}

#[test]
fn a_moves_score_is_its_features_times_the_weights() {
    let weights = &Bot::Expert.strategy().weights;
    let mut evaluator = Evaluator::default();
    let mut preview = Preview::default();
    for_each_position(all_kinds(0..100), 3, |seed, game| {
        evaluator.begin_turn(game.view(), weights);
        for candidate in game.legal_moves().into_iter().take(20) {
            let after = preview.after_cascade(game.view(), &candidate).unwrap();
            let sum: f32 = evaluator
                .move_features(&candidate, after)
                .iter()
                .map(|(it, value)| weights[it] * value)
                .sum();
            let score = evaluator.move_value(&candidate, after);
            assert!(
                (sum - score).abs() <= 0.01 + 1e-4 * score.abs(),
                "seed {seed}, {candidate}: {sum} and {score}"
            );
        }
    });
}
