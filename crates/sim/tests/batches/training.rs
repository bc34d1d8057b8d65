//! Bots as data: temperature and attention, self-play, and the fit to people's moves.

use std::sync::Arc;

use cluefall_core::Random;
use cluefall_core::match3::{Bot, Feature, FeatureValues, Game, Level, Search, Strategy};
use cluefall_sim::Batch;
use cluefall_sim::match3::{MoveFit, Player, RecordedGame, SelfPlay, TrainError};

use crate::populations::biased;
use crate::{batch, collecting, medium_level, medium_under};

/// Games of a player, on the seeds from 0.
fn recorded(level: &Level, player: &Player, count: u64) -> Vec<RecordedGame> {
    let shared = Arc::new(level.clone());
    let play = |seed| {
        let mut game = Game::new(level, seed).unwrap();
        let mut random = Random::new(seed);
        let next = || player.choose(game.view(), &mut random).filter(|chosen| game.play_borrowed(chosen));
        RecordedGame { level: Arc::clone(&shared), seed, moves: std::iter::from_fn(next).collect() }
    };
    (0..count).map(play).collect()
}

#[test]
fn a_copy_of_a_built_in_bot_plays_as_it_does_and_attention_acts_as_skill() {
    for bot in Bot::ALL {
        let built_in = Batch { skill: 0.5, ..batch(bot.clone(), 5) };
        let copy = Bot::own("copy.ron", Strategy { attention: 0.5, ..bot.strategy().clone() });
        assert_eq!(batch(copy, 5).run(&medium_level()), built_in.run(&medium_level()), "{bot}");
    }
}

#[test]
fn a_moves_chance_goes_with_the_exponential_of_its_score_over_the_temperature() {
    // Its only moves are one vertical swap and one horizontal.
    let game =
        Game::new(&Level::from_rows(&["r r g y", "b y r p", "o w b g", "p p y p"]).unwrap(), 0).unwrap();
    assert_eq!(game.legal_moves().len(), 2);
    let weights = FeatureValues::of(&[(Feature::Vertical, 2.0)]);
    let player =
        Player::from(Bot::own("", Strategy { temperature: 2.0, ..Strategy::new(Search::Wave, weights) }));
    let mut random = Random::new(0);
    let is_vertical =
        |_: &u32| player.choose(game.view(), &mut random).unwrap().ends().is_some_and(|(a, b)| a.x == b.x);
    let share = (0..4000).filter(is_vertical).count() as f64 / 4000.0;
    assert!((share - 1.0 / (1.0 + (-1.0_f64).exp())).abs() < 0.025, "{share}");
}

#[test]
fn self_play_teaches_a_bot_that_knows_nothing_and_gives_the_same_bot_on_any_threads() {
    let levels = [6, 7, 8, 9].map(|reds| collecting(5, reds, 4));
    let blank =
        Bot::own("blank.ron", Strategy::new(Search::Wave, FeatureValues::of(&[(Feature::Wins, 1000.0)])));
    let self_play = SelfPlay { start: blank, rounds: 2, seed: 0, test_runs: 500 };
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| self_play.run(&levels, || {})).unwrap()
    };
    let tuned = on_threads(2);
    assert!(tuned.gain.interval.0 > 0.0 && tuned.left_out.len() == 1, "{tuned:?}");
    assert!(tuned.strategy.weights[Feature::CollectGoal] > 0.0);
    assert_eq!(tuned.strategy.weights[Feature::DeliverGoal], 0.0);
    assert_eq!(on_threads(3), tuned);

    assert_eq!(self_play.run(&levels[..3], || {}), Err(TrainError::TooFewLevels(3)));
    let from_priority = SelfPlay { start: Bot::Priority, ..self_play };
    assert_eq!(from_priority.run(&levels, || {}), Err(TrainError::NoWeights(Bot::Priority)));
}

#[test]
fn a_fit_to_moves_finds_the_players_weights_and_names_more_moves_than_greedy() {
    let player =
        Player::from(Bot::own("", biased(&[(Feature::Row, 12.0), (Feature::Distance, -8.0)], 2.0, 1.0)));
    let fit = MoveFit::new(&recorded(&medium_level(), &player, 300), 0, || {}).unwrap();
    let weights = fit.strategy.weights;
    assert!(
        (weights[Feature::Row] - 6.0).abs() < 0.8 && (weights[Feature::Distance] + 4.0).abs() < 0.8,
        "{weights:?}"
    );
    assert!(weights[Feature::Side].abs() < 0.4, "{weights:?}");
    assert!(
        fit.accuracy > fit.greedy_accuracy + 0.05 && fit.greedy_accuracy > fit.chance_accuracy,
        "{fit:?}"
    );
    assert_eq!((fit.fitted.0, fit.left_out.0), (225, 75));
}

#[test]
fn a_fit_knows_a_group_tapped_anywhere_and_a_path_drawn_from_either_end() {
    for rules in ["collapse", "link"] {
        let fit = MoveFit::new(&recorded(&medium_under(rules), &Bot::Greedy.into(), 12), 0, || {}).unwrap();
        assert!(fit.greedy_accuracy > 0.6 && fit.chance_accuracy < 0.2, "{rules}: {fit:?}");
    }
    let games = recorded(&medium_level(), &Bot::Random.into(), 3);
    assert_eq!(MoveFit::new(&games, 0, || {}), Err(TrainError::TooFewGames(3)));
}

#[test]
fn a_fit_to_random_moves_names_them_no_more_often_than_chance() {
    let fit = MoveFit::new(&recorded(&medium_level(), &Bot::Random.into(), 300), 0, || {}).unwrap();
    assert!((fit.accuracy - fit.chance_accuracy).abs() < 0.04, "{fit:?}");
}
