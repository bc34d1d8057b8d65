//! Fits a bot to people's moves, by the likelihood of a softmax over the moves' scores.

use cluefall_core::match3::{Bot, Feature, FeatureValues, Search, Strategy};

use super::choices::{Choice, RecordedGame};
use super::split::{ONE_IN, TrainError, rounded, split};
use crate::linear::Quadratic;

/// Games are read until they hold this many moves to choose from, which take about 130 MB.
const MAX_CANDIDATES: usize = 1_000_000;
const MAX_NEWTON_STEPS: usize = 30;
/// A step that gains less than this much log-likelihood is the last.
const SETTLED_GAIN: f64 = 1e-3;
/// The prior is `greedy` at this temperature, so that a feature which the games seldom show keeps a sensible weight.
const PRIOR_TEMPERATURE: f64 = 4.0;
/// The deviation of each weight's prior, in typical weights.
const PRIOR_DEVIATION: f64 = 0.5;
/// No weight of the prior is larger than this many typical ones. People do overlook a move that wins.
const LARGEST_PRIOR: f64 = 2.0;

type Weights = Vec<f64>;

/// A bot that plays like some people, and how often it names their move in games that were left out of the fit.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveFit {
    /// The bot.
    pub strategy: Strategy,
    /// The games that it was fitted to, and the choices in them.
    pub fitted: (usize, usize),
    /// The games that were left out, and the choices in them.
    pub left_out: (usize, usize),
    /// The share of those choices in which the played move has its best score. A tie counts in part.
    pub accuracy: f64,
    /// The same for `greedy`.
    pub greedy_accuracy: f64,
    /// The same for a guess.
    pub chance_accuracy: f64,
}

impl MoveFit {
    /// Fits three quarters of the games, which `seed` chooses. `progress` is called after each game that is read.
    pub fn new(games: &[RecordedGame], seed: u64, mut progress: impl FnMut()) -> Result<Self, TrainError> {
        let (first, rest) = split(games.len(), seed);
        let mut read = Vec::new();
        let mut candidates = 0;
        for index in first.into_iter().chain(rest) {
            let choices = games[index].choices()?;
            candidates += choices.iter().map(|choice| choice.moves.len()).sum::<usize>();
            read.extend(Some(choices).filter(|choices| !choices.is_empty()));
            progress();
            if candidates > MAX_CANDIDATES && read.len() >= ONE_IN {
                break;
            }
        }
        if read.len() < ONE_IN {
            return Err(TrainError::TooFewGames(read.len()));
        }
        let (left_out, fitted) = read.split_at(read.len() / ONE_IN);
        let [trained, judging] = [fitted, left_out].map(|games| Vec::from_iter(games.iter().flatten()));
        let mut weights = FeatureValues::ZERO;
        weights.0.iter_mut().zip(most_likely(&trained)).for_each(|(weight, found)| *weight = rounded(found));
        Ok(Self {
            strategy: Strategy { temperature: 1.0, ..Strategy::new(Search::Wave, weights) },
            fitted: (fitted.len(), trained.len()),
            left_out: (left_out.len(), judging.len()),
            accuracy: accuracy(&judging, &weights),
            greedy_accuracy: accuracy(&judging, &Bot::Greedy.strategy().weights),
            chance_accuracy: accuracy(&judging, &FeatureValues::ZERO),
        })
    }
}

fn score(features: &FeatureValues, weights: &[f64]) -> f64 {
    features.0.iter().zip(weights).map(|(&feature, weight)| f64::from(feature) * weight).sum()
}

fn accuracy(choices: &[&Choice], weights: &FeatureValues) -> f64 {
    let weights = weights.0.map(f64::from);
    let credit = |choice: &&Choice| {
        let scores: Vec<f64> = choice.moves.iter().map(|features| score(features, &weights)).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        f64::from(scores[0] == best) / scores.iter().filter(|&&score| score == best).count() as f64
    };
    choices.iter().map(credit).sum::<f64>() / choices.len() as f64
}

/// The centre and the deviation of a weight's prior.
fn prior(feature: Feature) -> (f64, f64) {
    let typical = f64::from(feature.typical_weight());
    let centre = f64::from(Bot::Greedy.strategy().weights[feature]) / PRIOR_TEMPERATURE;
    (centre.clamp(-LARGEST_PRIOR * typical, LARGEST_PRIOR * typical), PRIOR_DEVIATION * typical)
}

/// Returns each move's chance, and the log of the played one's.
fn chances(choice: &Choice, weights: &[f64]) -> (Vec<f64>, f64) {
    let scores: Vec<f64> = choice.moves.iter().map(|features| score(features, weights)).collect();
    let best = scores.iter().copied().fold(f64::MIN, f64::max);
    let mut chances: Vec<f64> = scores.iter().map(|score| libm::exp(score - best)).collect();
    let sum: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
    (chances, scores[0] - best - libm::log(sum))
}

/// The negative log of the likelihood and the prior.
fn loss(choices: &[&Choice], weights: &[f64]) -> f64 {
    let priors = Feature::ALL.map(prior).into_iter().zip(weights);
    let penalty: f64 =
        priors.map(|((centre, deviation), weight)| ((weight - centre) / deviation).powi(2) / 2.0).sum();
    penalty - choices.iter().map(|choice| chances(choice, weights).1).sum::<f64>()
}

/// Minimises the loss by Newton's method, and halves a step until it gains.
fn most_likely(choices: &[&Choice]) -> Weights {
    let mut weights: Weights = vec![0.0; Feature::ALL.len()];
    let mut least = loss(choices, &weights);
    for _ in 0..MAX_NEWTON_STEPS {
        let step = derivatives(choices, &weights).step(&[None; Feature::ALL.len()]);
        let moved = |halvings| {
            let moved =
                Vec::from_iter(weights.iter().zip(&step).map(|(at, by)| at + by * 0.5_f64.powi(halvings)));
            (loss(choices, &moved), moved)
        };
        let Some((lower, moved)) = (0..20).map(moved).find(|&(loss, _)| loss < least) else { break };
        weights = moved;
        if std::mem::replace(&mut least, lower) - lower < SETTLED_GAIN {
            break;
        }
    }
    weights
}

fn derivatives(choices: &[&Choice], weights: &[f64]) -> Quadratic {
    let mut loss = Quadratic::zero(weights.len());
    for (index, (centre, deviation)) in Feature::ALL.map(prior).into_iter().enumerate() {
        loss.add_prior(index, weights[index] - centre, deviation);
    }
    for choice in choices {
        let mut mean = [0.0; Feature::ALL.len()];
        for (features, chance) in choice.moves.iter().zip(chances(choice, weights).0) {
            // Against the played move most features are 0, which saves most of the work.
            let gaps: [f64; Feature::ALL.len()] =
                std::array::from_fn(|at| f64::from(features.0[at] - choice.moves[0].0[at]));
            loss.add(&gaps, chance, chance);
            mean.iter_mut().zip(gaps).for_each(|(mean, gap)| *mean += chance * gap);
        }
        loss.add(&mean, 0.0, -1.0);
    }
    loss
}
