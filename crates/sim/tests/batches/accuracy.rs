//! How well a calibration predicts synthetic players on levels that it has not seen.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_core::Random;
use cluefall_core::match3::{Bot, Level};
use cluefall_sim::Batch;
use cluefall_sim::match3::{CalibrationFit, LevelSample};
use rayon::prelude::*;

use crate::populations::Population;
use crate::samples::named_levels_in;

/// The players' attempts on each level.
const ATTEMPTS: u64 = 3000;
/// How many times the levels are divided into those to fit and those to predict.
const SPLITS: u64 = 4;
/// How many of the other levels are predicted after each fit.
const PREDICTED: usize = 20;

/// The predictions for one population from one number of levels.
#[derive(Debug, Default)]
#[allow(dead_code, reason = "the manual quotes the printed fields")]
struct Accuracy {
    population: &'static str,
    fitted_levels: usize,
    /// The mean error on the levels that were not fitted, and the one that the fits reported of themselves.
    error: f64,
    reported_error: f64,
    /// The error of one bot at the best skill, as the fits reported it.
    skill_error: f64,
    coverage: f64,
    interval_width: f64,
    unfamiliar: f64,
}

fn levels_in(folder: &str) -> Vec<Level> {
    named_levels_in(folder).into_iter().map(|(_, level)| level).collect()
}

/// Fits each population on random choices of these many levels, and measures the others as any command would.
fn accuracies(levels: &[Level], counts: &[usize]) -> Vec<Accuracy> {
    let batch = Batch::new(Bot::Greedy);
    let measure =
        |level| LevelSample::measure(&batch, level, (0, ATTEMPTS), &AtomicBool::new(false)).unwrap();
    let mut samples: Vec<_> = levels.iter().map(measure).collect();
    let mut accuracies = Vec::new();
    for population in Population::all() {
        samples
            .par_iter_mut()
            .zip(levels)
            .for_each(|(sample, level)| sample.wins = population.wins(level, ATTEMPTS));
        for &fitted_levels in counts {
            let mut accuracy = Accuracy { population: population.name, fitted_levels, ..Accuracy::default() };
            for split in 0..SPLITS {
                let mut order = Vec::from_iter(0..levels.len());
                Random::new(split).shuffle(&mut order);
                let (fitted, others) = order.split_at(fitted_levels);
                let fit = CalibrationFit::new(
                    &batch.bot,
                    &Vec::from_iter(fitted.iter().map(|&at| samples[at].clone())),
                );
                let fit = fit.unwrap();
                accuracy.reported_error += fit.calibration.error / SPLITS as f64;
                accuracy.skill_error += fit.model_errors[0].1 / SPLITS as f64;
                let mut batch = Batch { seed: 1 + split, ..batch.clone() };
                batch.calibrate(Arc::new(fit.calibration));
                for &at in &others[..PREDICTED] {
                    batch.horizon = Some(levels[at].limit.amount());
                    let estimate = batch.run(&levels[at]).unwrap().estimate();
                    let players = samples[at].wins as f64 / ATTEMPTS as f64;
                    let (low, high) = estimate.interval();
                    let share = 1.0 / (SPLITS as f64 * PREDICTED as f64);
                    accuracy.error += share * (estimate.rate - players).abs();
                    accuracy.coverage += share * f64::from((low..=high).contains(&players));
                    accuracy.interval_width += share * (high - low);
                    accuracy.unfamiliar += share * f64::from(estimate.unfamiliar.is_some());
                }
            }
            println!("{accuracy:.3?}");
            accuracies.push(accuracy);
        }
    }
    accuracies
}

mod slow {
    use super::*;

    /// Most of the samples have a mechanic of their own, which no fitted level can tell of.
    #[test]
    #[ignore = "plays millions of moves"]
    fn on_the_samples_the_intervals_cover_the_players() {
        let levels = [levels_in("levels"), levels_in("levels/mechanics")].concat();
        for accuracy in accuracies(&levels, &[40]) {
            assert!(accuracy.coverage >= 0.9 && accuracy.error < 0.06, "{accuracy:?}");
        }
    }

    mod shared {
        use super::*;

        #[test]
        #[ignore = "needs ../shared, and plays millions of moves"]
        fn forty_published_levels_predict_the_others_within_three_points() {
            for accuracy in accuracies(&levels_in("../shared/levels"), &[10, 40]) {
                let most = if accuracy.fitted_levels == 40 { 0.03 } else { 0.05 };
                assert!(accuracy.coverage >= 0.9 && accuracy.error <= most, "{accuracy:?}");
            }
        }
    }
}

mod shared {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn the_expert_wins_85_percent_of_published_levels_that_it_was_not_tuned_on() {
        let levels = levels_in("../shared/levels");
        let win_rate = |level: &Level| {
            let batch = Batch { runs: 100, horizon: Some(level.limit.amount()), ..Batch::new(Bot::Expert) };
            batch.run(level).unwrap().win_rate()
        };
        let mean = levels.iter().map(win_rate).sum::<f64>() / levels.len() as f64;
        assert!(levels.len() == 60 && mean >= 0.85, "{mean}");
    }
}
