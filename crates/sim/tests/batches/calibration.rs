//! Calibrated batches, the sequential test, and the spread of players' skill.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use cluefall_core::Random;
use cluefall_core::match3::{Bot, Calibration, Level, Limit, SkillSpread};
use cluefall_sim::match3::generate::{DifficultyTarget, GeneratorSettings, tune};
use cluefall_sim::match3::{
    CalibrationFit, FitError, LevelSample, ModelKind, PlayerOnLevel, PlayerTier, Progression, Stall,
    Unfamiliar, fit_spread,
};
use cluefall_sim::{Batch, Estimate};

use crate::populations::Population;
use crate::{batch, collecting, medium_level};

static NEVER: AtomicBool = AtomicBool::new(false);

fn level_with(reds: u32) -> Level {
    collecting(6, reds, 8)
}

/// A fit to a mix of bots, on ten levels.
static FIT: LazyLock<CalibrationFit> = LazyLock::new(|| {
    let [mixed, ..] = Population::all();
    let sample = |level: Level| {
        LevelSample::measure(&batch(Bot::Greedy, 400), &level, (mixed.wins(&level, 2000), 2000), &NEVER)
            .unwrap()
    };
    CalibrationFit::new(&Bot::Greedy, &Vec::from_iter((6..26).step_by(2).map(level_with).map(sample)))
        .unwrap()
});

fn calibrated(runs: u64) -> Batch {
    let mut batch = batch(Bot::Random, runs);
    batch.calibrate(Arc::new(FIT.calibration.clone()));
    batch
}

#[test]
fn ten_levels_are_enough_to_predict_others_within_the_interval() {
    assert!(FIT.model != ModelKind::Skill && FIT.calibration.error < FIT.model_errors[0].1, "{:?}", *FIT);
    let [mixed, ..] = Population::all();
    for level in [9, 13, 17, 21].map(level_with) {
        let players = mixed.wins(&level, 2000) as f64 / 2000.0;
        let estimate = calibrated(1000).run(&level).unwrap().estimate();
        let (low, high) = estimate.interval();
        assert!(
            (estimate.rate - players).abs() < 0.045 && (low..=high).contains(&players),
            "{estimate:?}, {players}"
        );
        assert!(estimate.unfamiliar.is_none() && low < estimate.sampling_interval().0);
    }
}

/// Twelve levels, from those that are always won to those that never are, with these wins in these attempts.
fn fit_to(players: impl Fn(&Level) -> (u64, u64)) -> Result<CalibrationFit, FitError> {
    let sample =
        |level| LevelSample::measure(&batch(Bot::Greedy, 100), &level, players(&level), &NEVER).unwrap();
    CalibrationFit::new(&Bot::Greedy, &Vec::from_iter((3..39).step_by(3).map(level_with).map(sample)))
}

#[test]
fn a_level_that_a_few_players_always_or_never_won_is_no_outlier_for_that() {
    let fit =
        fit_to(|level| (Batch { seed: 7, ..batch(Bot::Greedy, 10) }.run(level).unwrap().wins, 10)).unwrap();
    assert!(fit.levels.iter().any(|level| level.players == 1.0) && fit.coverage() > 0.9, "{fit:?}");
}

#[test]
fn players_who_follow_no_bot_give_no_calibration() {
    assert_eq!(fit_to(|_| (500, 1000)), Err(FitError::FollowsNoBot));
}

#[test]
fn the_calibrated_curve_never_falls_and_is_what_each_limit_measures() {
    let mut level = level_with(14);
    let report = calibrated(100).run(&level).unwrap();
    let curve = report.win_rate_by_limit();
    assert!(curve[0] == 0.0 && curve.is_sorted(), "{curve:?}");
    for limit in [3, 8, 13] {
        level.limit = Limit::Moves(limit);
        let exact = Batch { horizon: Some(limit), ..calibrated(100) }.run(&level).unwrap();
        assert_eq!(exact.estimate(), report.estimate_at(limit));
    }
    let on_one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(on_one_thread.install(|| calibrated(100).run(&level_with(14))), Ok(report));
}

#[test]
fn an_edits_change_is_that_of_the_players_win_rate() {
    let [before, after] = [12, 16].map(|reds| calibrated(400).run(&level_with(reds)).unwrap());
    let change = after.change_since(&before);
    assert!(
        change.difference == after.win_rate() - before.win_rate() && change.interval.1 < 0.0,
        "{change:?}"
    );
    assert!(!before.change_since(&before).is_significant());
}

#[test]
fn tuning_aims_at_the_players_win_rate() {
    let level = level_with(6);
    let batch = calibrated(3000);
    let mut settings = GeneratorSettings::for_tuning(&level, DifficultyTarget::WinRate(0.3));
    (settings.skill, settings.calibration, settings.confirming_runs) =
        (batch.skill, batch.calibration.clone(), 1000);
    let tuned = tune(&level, &settings, &NEVER, |_| {}).unwrap();
    let estimate = batch.run(&tuned.level).unwrap().estimate();
    assert!(tuned.estimate.deviation.is_some() && (estimate.rate - 0.3).abs() < 0.06, "{estimate:?}");
}

#[test]
fn a_level_unlike_the_fitted_ones_says_so_and_has_a_wider_interval() {
    let report = calibrated(50).run(&medium_level()).unwrap();
    assert_eq!(
        (report.estimate().unfamiliar, report.new_mechanics()),
        (Some(Unfamiliar::Mechanic), &["crate", "egg"].map(String::from)[..])
    );
    assert!(report.estimate().deviation > Some(FIT.calibration.regression.deviation));

    let mut narrow = FIT.calibration.clone();
    narrow.regression.range = (0.3, 0.5);
    let batch = Batch { calibration: Some(Arc::new(narrow)), ..calibrated(100) };
    let [easy, hard] = [4, 40].map(|reds| batch.run(&level_with(reds)).unwrap().estimate().unfamiliar);
    assert_eq!((easy, hard), (Some(Unfamiliar::Easier), Some(Unfamiliar::Harder)));
}

#[test]
fn a_calibration_of_one_skill_gives_that_bots_win_rate_and_is_ignored_by_another_bot() {
    let plain = Batch { skill: 0.6, ..batch(Bot::Greedy, 200) };
    let mut batch = plain.clone();
    batch.calibrate(Arc::new(Calibration::of_skill(Bot::Greedy, 0.6, 40, 0.05)));
    let [own, players] = [&plain, &batch].map(|batch| batch.run(&medium_level()).unwrap().estimate());
    assert!(
        own.rate == players.rate
            && own.interval() == players.sampling_interval()
            && players.interval().0 < own.interval().0 - 0.05
    );
    assert_eq!(Batch { skill: 0.7, ..batch }.run(&medium_level()).unwrap().estimate().deviation, None);
}

#[test]
fn a_batch_is_looked_at_after_fixed_numbers_of_runs() {
    let mut looks = Vec::new();
    let report = batch(Bot::Random, 5000).run_until(&medium_level(), &NEVER, |report| {
        looks.push(report.runs);
        report.runs > 200
    });
    assert_eq!(looks, [32, 64, 128, 256]);
    assert_eq!(report, batch(Bot::Random, 256).run(&medium_level()));
}

/// The exact chance that any look, up to 4,096 runs, finds a win rate clearly below itself.
fn chance_of_a_wrong_stop(rate: f64) -> f64 {
    let mut going = vec![1.0];
    let mut stopped = 0.0;
    for runs in 1..=4096_u64 {
        let after_loss = going.iter().map(|chance| chance * (1.0 - rate)).chain([0.0]);
        going =
            after_loss.zip([0.0].iter().chain(&going)).map(|(lost, before)| lost + before * rate).collect();
        for (wins, chance) in (0..).zip(&mut going).filter(|_| runs >= 32 && runs.is_power_of_two()) {
            if Estimate::of_games(wins, runs).is_clearly_outside((rate, 1.0)) {
                stopped += std::mem::take(chance);
            }
        }
    }
    stopped
}

#[test]
fn the_sequential_test_seldom_errs_even_at_a_bands_very_edge() {
    for rate in [0.02, 0.4, 0.995] {
        let chance = chance_of_a_wrong_stop(rate);
        assert!(0.0 < chance && chance < 0.005, "{rate}: {chance}");
    }
    assert!(Estimate::of_games(0, 32).is_clearly_outside((0.4, 0.6)));
    assert!(Estimate::of_games(64, 64).is_clearly_within((0.85, 1.0)));
    assert!(!Estimate::of_games(32, 64).is_clearly_within((0.4, 0.6)));
}

/// Players who try each of 30 levels until they win, and give up for good after 25 losses on one.
fn players_with(deviation: f64) -> Vec<Vec<PlayerOnLevel>> {
    let mut random = Random::new(5);
    let mut player = || {
        let skill = deviation * ((0..12).map(|_| random.fraction()).sum::<f64>() - 6.0);
        let mut played: Vec<PlayerOnLevel> = Vec::new();
        while played.len() < 30 && played.last().is_none_or(|last| last.wins > 0) {
            let chance = 1.0 / (1.0 + (played.len() as f64 / 10.0 - 1.5 - skill).exp());
            let won_at = (1..=25).find(|_| random.fraction() < chance);
            played.push(PlayerOnLevel {
                level: played.len(),
                attempts: won_at.unwrap_or(25),
                wins: won_at.is_some().into(),
            });
        }
        played
    };
    (0..1500).map(|_| player()).collect()
}

#[test]
fn the_spread_of_skill_is_found_though_weak_players_try_more_and_leave() {
    for deviation in [0.0, 0.5, 1.0] {
        let players = players_with(deviation);
        let spread = fit_spread(&players).unwrap();
        assert!((spread.deviation - deviation).abs() < 0.1, "{deviation}: {spread:?}");
        // Level 15 has a logit of 0, so a middling player needs two attempts.
        let on_level = || players.iter().filter_map(|levels| levels.get(15));
        let pooled = on_level().map(|it| it.wins).sum::<u64>() as f64
            / on_level().map(|it| it.attempts).sum::<u64>() as f64;
        let attempts = PlayerTier::Middling.attempts(spread, pooled);
        assert!((attempts - 2.0).abs() < 0.2, "{deviation}: {attempts}");
    }
    assert_eq!(fit_spread(&players_with(1.0)[..9]), None);
}

#[test]
fn hard_levels_in_a_row_stall_the_weak_first() {
    let spread = SkillSpread { players: 100, deviation: 1.0, mean: 0.0 };
    let rates = [Some(0.9), Some(0.3), Some(0.3), Some(0.3), None, Some(0.3), Some(0.8), Some(0.0)];
    let progression = Progression::new(spread, &rates, 20);
    let [weak, middling, strong] = progression.attempts[1].unwrap();
    assert!((middling - 1.0 / 0.3).abs() < 1e-9 && (weak - 9.4).abs() < 0.05 && (strong - 1.65).abs() < 0.05);
    let stalls = progression.stalls.iter().map(|Stall { tier, levels, .. }| (*tier, levels.clone()));
    let expected = [(PlayerTier::Weak, 1..4), (PlayerTier::Strong, 7..8)];
    assert_eq!(Vec::from_iter(stalls), expected);
}
