//! The models that a calibration chooses among, and the regularised logistic regression that fits each.

use std::collections::BTreeSet;
use std::fmt;

use cluefall_core::match3::{Bot, BotTerm, Regression};

use super::sample::{FITTED_STEPS, LevelSample, OTHER_BOTS};
use crate::linear::Quadratic;
use crate::statistics::{logistic, logit, sigmoid};

const MAX_NEWTON_STEPS: usize = 25;
/// No weight moves further than this in one step, which keeps a first step from overshooting.
const LONGEST_STEP: f64 = 1.0;
const SETTLED_STEP: f64 = 1e-4;
/// The deviation of the intercept's prior, which is wide enough to leave it free.
const INTERCEPT_PRIOR: f64 = 10.0;
/// A share of the limit varies about a fifth as much as a logit, so its weight may be this many times as large.
const BEST_RUNS_SCALE: f64 = 5.0;
/// A bot with less weight than this is not worth playing.
const LEAST_WEIGHT: f64 = 0.02;

// The places of the weights. The other bots follow the own, and the mechanics come last.
const OWN_BOT: usize = 1;
const BEST_RUNS: usize = OWN_BOT + 1 + OTHER_BOTS.len();
const MECHANICS: usize = BEST_RUNS + 1;

/// What a model predicts from, simplest first. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelKind {
    /// One bot's win rate at the best skill, as it is.
    Skill,
    /// That win rate, shifted and scaled.
    OneBot,
    /// Several bots' win rates, and the best runs.
    SeveralBots,
    /// Those, and the mechanics.
    BotsAndMechanics,
}

impl ModelKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Skill, Self::OneBot, Self::SeveralBots, Self::BotsAndMechanics];

    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::OneBot => "one_bot",
            Self::SeveralBots => "several_bots",
            Self::BotsAndMechanics => "bots_and_mechanics",
        }
    }
}

impl fmt::Display for ModelKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Skill => "one bot at the fitted skill",
            Self::OneBot => "a regression on that bot",
            Self::SeveralBots => "a regression on several bots",
            Self::BotsAndMechanics => "a regression on several bots and the mechanics",
        })
    }
}

/// A kind of model, with the deviations of the normal priors of its weights. A weight with none stays at the centre:
/// 1 for the own bot, and 0 for all else.
#[derive(Clone, Copy, Debug)]
pub(super) struct Model {
    pub kind: ModelKind,
    own_bot: f64,
    other_bots: f64,
    mechanics: f64,
}

impl Model {
    pub(super) const ALL: [Self; 6] = [
        Self { kind: ModelKind::Skill, own_bot: 0.0, other_bots: 0.0, mechanics: 0.0 },
        Self { kind: ModelKind::OneBot, own_bot: 0.3, other_bots: 0.0, mechanics: 0.0 },
        Self { kind: ModelKind::SeveralBots, own_bot: 0.15, other_bots: 0.1, mechanics: 0.0 },
        Self { kind: ModelKind::SeveralBots, own_bot: 0.6, other_bots: 0.4, mechanics: 0.0 },
        Self { kind: ModelKind::BotsAndMechanics, own_bot: 0.6, other_bots: 0.4, mechanics: 0.1 },
        Self { kind: ModelKind::BotsAndMechanics, own_bot: 0.6, other_bots: 0.4, mechanics: 0.3 },
    ];

    fn prior_deviation(&self, weight: usize) -> f64 {
        match weight {
            0 if self.kind == ModelKind::Skill => 0.0,
            0 => INTERCEPT_PRIOR,
            OWN_BOT => self.own_bot,
            BEST_RUNS => self.other_bots * BEST_RUNS_SCALE,
            MECHANICS.. => self.mechanics,
            _ => self.other_bots,
        }
    }

    /// Fits it by Newton's method, with the own bot at one step of skill.
    ///
    /// No bot's weight may be below 0, so that the players' win rate never falls as the limit rises.
    pub(super) fn fit(&self, samples: &[&LevelSample], skill_step: usize) -> FittedModel {
        let names = samples.iter().flat_map(|sample| &sample.mechanics).filter(|_| self.mechanics > 0.0);
        let mechanics = Vec::from_iter(names.collect::<BTreeSet<_>>().into_iter().cloned());
        let mut centre = vec![0.0; MECHANICS + mechanics.len()];
        centre[OWN_BOT] = 1.0;
        let mut fitted = FittedModel { kind: self.kind, skill_step, mechanics, weights: centre.clone() };
        let rows: Vec<_> =
            samples.iter().map(|it| (fitted.inputs(it), sigmoid(logit(it.players())), it.weight())).collect();
        for _ in 0..MAX_NEWTON_STEPS {
            let mut loss = Quadratic::zero(centre.len());
            for (inputs, players, weight) in &rows {
                let predicted = sigmoid(fitted.sum(inputs));
                loss.add(inputs, weight * (predicted - players), weight * predicted * (1.0 - predicted));
            }
            let mut fixed = vec![None; centre.len()];
            for (index, (weight, centre)) in fitted.weights.iter().zip(&centre).enumerate() {
                match self.prior_deviation(index) {
                    0.0 => fixed[index] = Some(0.0),
                    deviation => loss.add_prior(index, weight - centre, deviation),
                }
            }
            let step = fitted.step_within_bounds(&loss, fixed);
            let length = step.iter().fold(0.0, |length, part| part.abs().max(length));
            let share = (LONGEST_STEP / length).min(1.0);
            fitted.weights.iter_mut().zip(step).for_each(|(weight, part)| *weight += share * part);
            if length < SETTLED_STEP {
                break;
            }
        }
        fitted
    }
}

/// A model with its weights.
#[derive(Clone, Debug)]
pub(super) struct FittedModel {
    pub kind: ModelKind,
    skill_step: usize,
    mechanics: Vec<String>,
    weights: Vec<f64>,
}

impl FittedModel {
    fn inputs(&self, sample: &LevelSample) -> Vec<f64> {
        let mut inputs = vec![1.0, logit(sample.rate_at(self.skill_step))];
        inputs.extend(sample.others.iter().map(|figures| logit(figures.win_rate)));
        inputs.extend(sample.others.last().map(|figures| figures.unused));
        inputs.extend(self.mechanics.iter().map(|name| f64::from(sample.mechanics.contains(name))));
        inputs
    }

    fn sum(&self, inputs: &[f64]) -> f64 {
        self.weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
    }

    /// Takes each bot's weight that would end up too small to 0, the smallest first, and solves again for the rest.
    fn step_within_bounds(&self, loss: &Quadratic, mut fixed: Vec<Option<f64>>) -> Vec<f64> {
        loop {
            let step = loss.step(&fixed);
            let ends = (OWN_BOT..MECHANICS)
                .filter(|&at| fixed[at].is_none())
                .map(|at| (at, self.weights[at] + step[at]));
            match ends.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((at, end)) if end < LEAST_WEIGHT => fixed[at] = Some(-self.weights[at]),
                _ => return step,
            }
        }
    }

    pub(super) fn predict(&self, sample: &LevelSample) -> f64 {
        // As in a batch's estimate, a level that no bot with a weight wins is taken to be impossible.
        let rates =
            [sample.rate_at(self.skill_step)].into_iter().chain(sample.others.iter().map(|it| it.win_rate));
        let is_won = (OWN_BOT..).zip(rates).any(|(at, rate)| rate > 0.0 && self.has_weight(at));
        let has_bots = (OWN_BOT..BEST_RUNS).any(|at| self.has_weight(at));
        if is_won || !has_bots { logistic(self.sum(&self.inputs(sample))) } else { 0.0 }
    }

    fn has_weight(&self, bot: usize) -> bool {
        self.weights[bot] > 0.0 || (bot + 1 == BEST_RUNS && self.weights[BEST_RUNS] > 0.0)
    }

    pub(super) fn skill(&self) -> f64 {
        self.skill_step as f64 / FITTED_STEPS as f64
    }

    /// The regression as a calibration keeps it. `samples` are those that it was fitted to.
    pub(super) fn regression(&self, own_bot: &Bot, samples: &[&LevelSample], deviation: f64) -> Regression {
        let rounded = |number: f64| (number * 1e4).round() / 1e4 + 0.0;
        let players = [(own_bot.clone(), self.skill())].into_iter().chain(OTHER_BOTS.map(|bot| (bot, 1.0)));
        let term = |(at, (bot, skill)): (usize, (Bot, f64))| BotTerm {
            bot,
            skill,
            win_rate: rounded(self.weights[at]),
            best_runs: if at + 1 == BEST_RUNS { rounded(self.weights[BEST_RUNS]) } else { 0.0 },
        };
        let weight_of =
            |name: &String| self.mechanics.binary_search(name).map_or(0.0, |at| self.weights[MECHANICS + at]);
        let names = samples.iter().flat_map(|sample| &sample.mechanics);
        let rates = || samples.iter().map(|sample| rounded(self.predict(sample)));
        let mut bots: Vec<BotTerm> = Vec::new();
        for new in (OWN_BOT..).zip(players).map(term).filter(|it| it.win_rate + it.best_runs > 0.0) {
            // The own bot may be one of the others, and then plays once.
            match bots.iter_mut().find(|it| it.bot == new.bot && it.skill == new.skill) {
                Some(same) => {
                    same.win_rate = rounded(same.win_rate + new.win_rate);
                    same.best_runs = new.best_runs;
                }
                None => bots.push(new),
            }
        }
        Regression {
            intercept: rounded(self.weights[0]),
            bots,
            mechanics: Some(names.map(|name| (name.clone(), rounded(weight_of(name)))).collect()),
            range: (rates().fold(1.0, f64::min), rates().fold(0.0, f64::max)),
            deviation: rounded(deviation),
        }
    }
}
