//! Fits how players differ in skill.
//!
//! The model is Rasch's: the logit of a win is the level's ease plus the player's skill, which is normal. It is fitted
//! by expectation and maximisation over a grid of skills, so that a player with few attempts does not widen the spread.

use cluefall_core::match3::SkillSpread;

use crate::statistics::{logit, sigmoid};

/// The fewest players, each with attempts on several levels, that a spread is fitted to.
const MIN_PLAYERS: usize = 10;
/// The grid of skills reaches this many deviations either way, in this many points.
const GRID_REACH: f64 = 4.0;
const GRID_POINTS: usize = 41;
const MAX_ROUNDS: usize = 100;
const SETTLED_CHANGE: f64 = 2e-4;
/// The deviation of the prior that keeps the ease of a level which everyone won, or lost, finite.
const EASE_PRIOR: f64 = 3.0;

type Grid = [f64; GRID_POINTS];

/// One player's results on one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerOnLevel {
    /// The level's index. Any small numbers will do.
    pub level: usize,
    /// The player's attempts.
    pub attempts: u64,
    /// The player's wins.
    pub wins: u64,
}

/// Fits the spread of some players, each with an entry for every level that they tried. `None` if they are too few.
pub fn fit_spread(players: &[Vec<PlayerOnLevel>]) -> Option<SkillSpread> {
    if players.iter().filter(|levels| levels.len() > 1).count() < MIN_PLAYERS {
        return None;
    }
    let mut totals = vec![(0.0, 0.0); players.iter().flatten().map(|it| it.level + 1).max()?];
    for played in players.iter().flatten() {
        totals[played.level].0 += played.wins as f64;
        totals[played.level].1 += played.attempts as f64;
    }
    let pooled: Vec<f64> =
        totals.iter().map(|&(wins, attempts)| logit(wins / f64::max(attempts, 1.0))).collect();
    let grid: Grid =
        std::array::from_fn(|at| GRID_REACH * (2.0 * at as f64 / (GRID_POINTS - 1) as f64 - 1.0));
    let mut ease = pooled.clone();
    let mut deviation = 1.0;
    for _ in 0..MAX_ROUNDS {
        let expected = Expected::new(players, &ease, deviation, &grid);
        for (level, ease) in ease.iter_mut().enumerate() {
            let mut slope = totals[level].0 - (*ease - pooled[level]) / EASE_PRIOR.powi(2);
            let mut curvature = 1.0 / EASE_PRIOR.powi(2);
            for (attempts, skill) in expected.attempts[level].iter().zip(grid) {
                let chance = sigmoid(*ease + deviation * skill);
                slope -= attempts * chance;
                curvature += attempts * chance * (1.0 - chance);
            }
            *ease += (slope / curvature).clamp(-1.0, 1.0) + deviation * expected.mean;
        }
        let before = deviation;
        deviation *= expected.variance.sqrt();
        if (deviation - before).abs().max(expected.mean.abs()) < SETTLED_CHANGE {
            break;
        }
    }
    let weights =
        || totals.iter().map(|&(wins, attempts)| wins * (attempts - wins) / f64::max(attempts, 1.0));
    let gaps =
        ease.iter().zip(&pooled).zip(weights()).map(|((ease, pooled), weight)| (ease - pooled) * weight);
    let mean = gaps.sum::<f64>() / weights().sum::<f64>();
    let rounded = |number: f64| (number * 1e3).round() / 1e3 + 0.0;
    let spread =
        SkillSpread { players: players.len() as u32, deviation: rounded(deviation), mean: rounded(mean) };
    (spread.deviation.is_finite() && spread.mean.is_finite()).then_some(spread)
}

/// What the players' results say of their skills, under the parameters so far.
struct Expected {
    /// For each level, the attempts that were made at each skill.
    attempts: Vec<Grid>,
    /// The mean and the variance of the players' skills, in deviations.
    mean: f64,
    variance: f64,
}

impl Expected {
    fn new(players: &[Vec<PlayerOnLevel>], ease: &[f64], deviation: f64, grid: &Grid) -> Self {
        let log_chances = |sign: f64| -> Vec<Grid> {
            ease.iter()
                .map(|ease| grid.map(|skill| libm::log(sigmoid(sign * (ease + deviation * skill)))))
                .collect()
        };
        let [of_win, of_loss] = [1.0, -1.0].map(log_chances);
        let mut attempts = vec![[0.0; GRID_POINTS]; ease.len()];
        let mut mean = 0.0;
        let mut mean_square = 0.0;
        for levels in players {
            let mut logs = grid.map(|skill| -skill * skill / 2.0);
            for played in levels {
                let chances = of_win[played.level].iter().zip(&of_loss[played.level]);
                for (log, (win, loss)) in logs.iter_mut().zip(chances) {
                    *log += played.wins as f64 * win + (played.attempts - played.wins) as f64 * loss;
                }
            }
            let most = logs.into_iter().fold(f64::MIN, f64::max);
            let weights = logs.map(|log| libm::exp(log - most));
            let sum: f64 = weights.iter().sum();
            for (weight, skill) in weights.iter().zip(grid) {
                mean += weight / sum * skill / players.len() as f64;
                mean_square += weight / sum * skill * skill / players.len() as f64;
            }
            for played in levels {
                let share = played.attempts as f64 / sum;
                attempts[played.level]
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(made, weight)| *made += share * weight);
            }
        }
        Self { attempts, mean, variance: mean_square - mean * mean }
    }
}
