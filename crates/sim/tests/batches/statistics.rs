//! The confidence intervals and the skill fit.

use std::sync::atomic::AtomicBool;

use cluefall_core::Random;
use cluefall_sim::match3::{CalibrationFit, LevelSample};
use cluefall_sim::{Bot, PairedChange};

use crate::{batch, medium_level};

#[test]
fn the_interval_covers_a_levels_true_rate_about_95_times_in_100() {
    let mut level = medium_level();
    level.limit = level.limit.with_amount(14);
    let measure = |seed, runs| {
        let mut batch = batch(Bot::Random, runs);
        batch.seed = seed;
        batch.horizon = Some(14);
        batch.detailed = false;
        batch.run(&level).unwrap()
    };
    let truth = measure(u64::MAX, 40_000).win_rate();
    let covers = |&seed: &u64| {
        let (low, high) = measure(seed, 60).interval();
        (low..=high).contains(&truth)
    };
    let covered = (0..800).filter(covers).count();
    assert!((0.1..0.9).contains(&truth) && (740..=782).contains(&covered), "{covered} of 800 cover {truth}");
}

#[test]
fn the_paired_interval_covers_the_true_change_about_95_times_in_100() {
    let mut random = Random::new(5);
    for (gained, lost) in [(0.1, 0.1), (0.15, 0.05), (0.02, 0.3)] {
        let mut covers = || {
            let pair =
                |roll: f64| (roll < lost || roll > 0.7, (lost..lost + gained).contains(&roll) || roll > 0.7);
            let (low, high) = PairedChange::of_pairs((0..200).map(|_| pair(random.fraction()))).interval;
            (low..=high).contains(&(gained - lost))
        };
        let covered = (0..2000).filter(|_| covers()).count();
        assert!((1870..=1940).contains(&covered), "{covered} of 2000");
    }
}

#[test]
fn no_pairs_and_equal_results_show_no_clear_change() {
    assert!(!PairedChange::of_pairs([]).is_significant());
    assert!(!PairedChange::of_pairs([(true, true); 5000]).is_significant());
}

#[test]
fn a_fit_refuses_counts_that_make_no_win_rate() {
    let rates = |wins, attempts| {
        LevelSample::measure(
            &batch(Bot::Greedy, 20),
            &medium_level(),
            (wins, attempts),
            &AtomicBool::new(false),
        )
        .unwrap()
    };
    let fit = |last| {
        CalibrationFit::new(&Bot::Greedy, &[rates(0, 9), rates(9, 9), last])
            .map_err(|error| error.to_string())
    };
    assert!(fit(rates(1, 1)).is_ok());
    assert_eq!(fit(rates(0, 0)).unwrap_err(), "level 3 has 0 wins in 0 attempts, which is no win rate");
    assert_eq!(fit(rates(5, 4)).unwrap_err(), "level 3 has 5 wins in 4 attempts, which is no win rate");
}

#[test]
fn about_one_list_of_harmless_changes_in_twenty_has_a_clear_one() {
    let mut random = Random::new(9);
    let mut has_clear_change = || {
        (0..40).any(|_| {
            let pairs = (0..300).map(|_| (random.below(2) == 0, random.below(2) == 0));
            PairedChange::in_list(pairs, 40).is_significant()
        })
    };
    let lists = (0..300).filter(|_| has_clear_change()).count();
    assert!((4..=24).contains(&lists), "{lists} of 300");
}
