//! Turns the results of a calibration's bots into the players' win rate.

use std::collections::BTreeSet;
use std::sync::Arc;

use cluefall_core::match3::{BotTerm, Calibration, Goal, Level};

use super::estimate::{Estimate, Unfamiliar};
use super::{Histogram, Run};
use crate::PairedChange;
use crate::statistics::{Z_95, logistic, logit};

/// A bot's best runs are one in this many.
const BEST_RUNS: u64 = 20;
/// A win rate this far beyond those of the fitted levels is unfamiliar.
const RANGE_MARGIN: f64 = 0.05;
/// The error on an unfamiliar level is taken to be this many times that on the others.
const UNFAMILIAR_ERROR: f64 = 2.0;

/// The mechanics by which a calibration tells levels apart: elements by their names, parts of the board, and kinds of goal.
pub fn mechanics_of(level: &Level) -> BTreeSet<String> {
    let mut names: BTreeSet<String> = level.overall_mechanics().map(Into::into).collect();
    for board in level.boards() {
        // A painted special is no news to a player who earns them.
        let earned: Vec<_> = board.rules.earned_elements().collect();
        let met = board.elements_met().into_iter().filter(|name| !earned.contains(name));
        names.extend(
            met.filter(|&name| name != cluefall_core::match3::built_in::PIECE).map(|name| name.to_string()),
        );
        names.extend(board.board_mechanics().map(|(name, _)| name.into()));
        // Every other kind of goal comes with an element or a part of the board.
        names.extend(board.goals.iter().filter_map(|goal| match goal {
            Goal::Collect(..) => Some("collect goal".into()),
            Goal::Score(_) => Some("score goal".into()),
            Goal::Fire(..) => Some("fire goal".into()),
            _ => None,
        }));
    }
    names
}

/// What a regression takes from one bot's runs. Neither figure depends on play beyond the limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::match3) struct BotFigures {
    pub win_rate: f64,
    /// The share of the limit that its best runs leave unused. A loss leaves none.
    pub unused: f64,
    /// The standard errors of the win rate's logit, and of `unused`.
    errors: [f64; 2],
}

impl BotFigures {
    /// `needed` has the moves that each of the `runs` needed, if it won.
    pub(in crate::match3) fn new(needed: &Histogram, runs: u64, limit: u32) -> Self {
        let limit = u64::from(limit);
        let count = runs.max(1) as f64;
        let wins = needed.count_up_to(limit) as f64;
        let best = runs.div_ceil(BEST_RUNS).max(1);
        let slowest = needed.nth_smallest(best).unwrap_or(limit).min(limit);
        let quicker = || needed.iter().take_while(|&(moves, _)| moves < slowest);
        let [saved, saved_squared] = [1, 2].map(|power| {
            quicker().map(|(moves, times)| (slowest - moves).pow(power) as f64 * times as f64).sum::<f64>()
        });
        let per_move = 1.0 / limit.max(1) as f64;
        // Two more wins and losses keep a bot that never won from looking certain.
        let padded = (wins + 2.0) / (count + 4.0);
        Self {
            win_rate: wins / count,
            unused: ((limit - slowest) as f64 + saved / best as f64) * per_move,
            errors: [
                logit_slope(padded) * (padded * (1.0 - padded) / count).sqrt(),
                (saved_squared - saved * saved / count).max(0.0).sqrt() / best as f64 * per_move,
            ],
        }
    }
}

fn logit_slope(rate: f64) -> f64 {
    const STEP: f64 = 1e-6;
    (logit(rate + STEP) - logit(rate - STEP)) / (2.0 * STEP)
}

/// A calibration, ready for one level.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Predictor {
    calibration: Arc<Calibration>,
    /// The intercept, plus the weights of the level's mechanics.
    constant: f64,
    pub(super) new_mechanics: Vec<String>,
}

impl Predictor {
    pub(super) fn new(calibration: &Arc<Calibration>, level: &Level) -> Self {
        let mut predictor = Self {
            calibration: Arc::clone(calibration),
            constant: calibration.regression.intercept,
            new_mechanics: Vec::new(),
        };
        if let Some(known) = &calibration.regression.mechanics {
            for name in mechanics_of(level) {
                match known.get(&name) {
                    Some(weight) => predictor.constant += weight,
                    None => predictor.new_mechanics.push(name),
                }
            }
        }
        predictor
    }

    pub(super) fn terms(&self) -> &[BotTerm] {
        &self.calibration.regression.bots
    }

    /// Whether a term's bot is the calibration's own, which the batch plays anyway.
    pub(super) fn is_main(&self, term: &BotTerm) -> bool {
        term.bot == self.calibration.bot && term.skill == self.calibration.skill
    }

    /// Returns the players' win rate. `figures` has an entry for each term.
    pub(super) fn estimate(&self, figures: &[BotFigures], runs: u64) -> Estimate {
        let regression = &self.calibration.regression;
        let terms = || self.terms().iter().zip(figures);
        let sum: f64 =
            terms().map(|(term, it)| term.win_rate * logit(it.win_rate) + term.best_runs * it.unused).sum();
        let mut trials = runs as f64;
        let rate = match (self.terms(), figures) {
            // The regression cannot know that a level is impossible.
            _ if figures.iter().all(|it| it.win_rate == 0.0) => 0.0,
            ([BotTerm { win_rate: 1.0, best_runs: 0.0, .. }], [only]) if self.constant == 0.0 => {
                only.win_rate
            }
            _ => {
                let rate = logistic(self.constant + sum);
                // Each bot has its own seeds, so their errors are independent. One bot's two errors are not.
                let errors =
                    terms().map(|(term, it)| term.win_rate * it.errors[0] + term.best_runs * it.errors[1]);
                let variance = errors.map(|error| error * error).sum::<f64>() / logit_slope(rate).powi(2);
                let as_uncertain = rate * (1.0 - rate) / variance;
                trials = if as_uncertain > 0.0 { trials.min(as_uncertain) } else { trials };
                rate
            }
        };
        let unfamiliar = match regression.range {
            _ if !self.new_mechanics.is_empty() => Some(Unfamiliar::Mechanic),
            (_, highest) if rate > highest + RANGE_MARGIN => Some(Unfamiliar::Easier),
            (lowest, _) if rate < lowest - RANGE_MARGIN => Some(Unfamiliar::Harder),
            _ => None,
        };
        let deviation = regression.deviation * if unfamiliar.is_some() { UNFAMILIAR_ERROR } else { 1.0 };
        Estimate { rate, trials, deviation: Some(deviation), unfamiliar }
    }

    /// The change in the players' win rate between two versions of a level. Its interval is that of chance alone.
    pub(super) fn change(before: &PlayedVersion<'_>, after: &PlayedVersion<'_>, pairs: u64) -> PairedChange {
        let [(old_rate, old), (new_rate, new)] = [before, after].map(|version| version.figures(pairs));
        let count = pairs.max(1) as f64;
        let mut variance = 0.0;
        for (index, term) in after.predictor.terms().iter().enumerate() {
            let runs = before.runs[index].iter().zip(&after.runs[index]).take(pairs as usize);
            let wins = PairedChange::of_pairs(runs.map(|(old, new)| (old.is_won(), new.is_won())));
            let rate = ((old[index].win_rate + new[index].win_rate) / 2.0 * count + 2.0) / (count + 4.0);
            let of_wins = logit_slope(rate) * (wins.interval.1 - wins.interval.0) / (2.0 * Z_95);
            let of_best = libm::hypot(old[index].errors[1], new[index].errors[1]);
            variance += (term.win_rate * of_wins + term.best_runs * of_best).powi(2);
        }
        let margin = Z_95 * variance.sqrt() / logit_slope(old_rate.midpoint(new_rate));
        let difference = new_rate - old_rate;
        let interval = ((difference - margin).max(-1.0), (difference + margin).min(1.0));
        PairedChange { difference, interval, pairs }
    }
}

/// One version of a level, with the runs of each term's bot.
pub(super) struct PlayedVersion<'a> {
    pub predictor: &'a Predictor,
    pub limit: u32,
    pub runs: Vec<Vec<&'a Run>>,
}

impl PlayedVersion<'_> {
    /// The players' win rate by the first `count` runs, and each bot's figures.
    fn figures(&self, count: u64) -> (f64, Vec<BotFigures>) {
        let of_bot = |runs: &Vec<&Run>| {
            let mut needed = Histogram::default();
            runs.iter()
                .take(count as usize)
                .filter_map(|run| run.needed)
                .for_each(|it| needed.add(it.into(), 1));
            BotFigures::new(&needed, count, self.limit)
        };
        let figures: Vec<_> = self.runs.iter().map(of_bot).collect();
        (self.predictor.estimate(&figures, count).rate, figures)
    }
}
