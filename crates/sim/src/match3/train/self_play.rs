//! Tunes a bot's weights by simultaneous perturbation.
//!
//! Each game is played twice on one seed, with every weight moved up or down at random, and then the other way. Over
//! many such pairs, each weight moves toward the side that finished sooner.

use cluefall_core::Random;
use cluefall_core::match3::{Bot, Feature, FeatureValues, Game, Level, Outcome, Preview, Search, Strategy};
use rayon::prelude::*;

use super::choices::features_of;
use super::split::{ONE_IN, TrainError, rounded, split};
use crate::PairedChange;
use crate::match3::bots::choose_move;
use crate::match3::{Batch, Player, Run};

/// The pairs of games in a round, and how many of them a thread takes at once.
const PAIRS: u64 = 4096;
const PAIRS_PER_CHUNK: u64 = 32;
/// A weight is moved by this share of its size plus its typical weight.
const PERTURBATION: f32 = 0.25;
/// In a round a weight moves by this many perturbations for each standard error of its effect, up to `MOST_ERRORS`.
/// The rate falls in a straight line to 0.
const FIRST_RATE: f32 = 0.25;
const MOST_ERRORS: f64 = 3.0;
/// The games on each level that show which features it has a use for.
const SURVEY_GAMES: u64 = 3;

type Directions = [f64; Feature::ALL.len()];

/// How to tune a bot. The same settings and levels always give the same bot.
#[derive(Clone, Debug, PartialEq)]
pub struct SelfPlay {
    /// The bot to start from. Only its weights change.
    pub start: Bot,
    /// The number of rounds, each of about 8,000 games.
    pub rounds: u32,
    /// Decides which levels are left out, and which games are played.
    pub seed: u64,
    /// The games on each level that is left out, for each bot that is compared.
    pub test_runs: u64,
}

/// A tuned bot, and its mean win rate on the levels that were left out.
#[derive(Clone, Debug, PartialEq)]
pub struct TunedBot {
    /// The bot.
    pub strategy: Strategy,
    /// The indexes of the levels that were left out, in order.
    pub left_out: Vec<usize>,
    /// Its win rate.
    pub win_rate: f64,
    /// Its gain over the bot that it started from, on the same seeds.
    pub gain: PairedChange,
    /// Its gain over `greedy`.
    pub gain_over_greedy: PairedChange,
}

impl Default for SelfPlay {
    fn default() -> Self {
        Self { start: Bot::Expert, rounds: 60, seed: 0, test_runs: 1000 }
    }
}

impl SelfPlay {
    /// Tunes the bot on three quarters of the levels, on the current rayon pool. `progress` is called after each round.
    pub fn run(&self, levels: &[Level], mut progress: impl FnMut()) -> Result<TunedBot, TrainError> {
        if !self.start.strategy().search.uses_weights() {
            return Err(TrainError::NoWeights(self.start.clone()));
        }
        if levels.len() < ONE_IN {
            return Err(TrainError::TooFewLevels(levels.len()));
        }
        let (trained, mut left_out) = split(levels.len(), self.seed);
        left_out.sort_unstable();
        let game = |&index: &usize| Game::with_horizon(&levels[index], 0, levels[index].limit.amount());
        let games = trained.iter().map(game).collect::<Result<Vec<_>, _>>()?;
        let mut strategy = self.start.strategy().clone();
        let tuned = self.features_in_use(&games);
        for round in 0..self.rounds {
            let mut sizes = FeatureValues::ZERO;
            for &feature in &tuned {
                sizes[feature] = PERTURBATION * (strategy.weights[feature].abs() + feature.typical_weight());
            }
            let effects =
                effects(&strategy, &sizes, &games, Random::new(self.seed).stream(1).stream(round.into()));
            let rate = FIRST_RATE * (1.0 - round as f32 / self.rounds as f32);
            for ((weight, size), effect) in strategy.weights.0.iter_mut().zip(sizes.0).zip(effects) {
                *weight =
                    rounded((*weight + rate * size * effect.clamp(-MOST_ERRORS, MOST_ERRORS) as f32).into());
            }
            progress();
        }
        let wins = |bot: Bot| -> Result<Vec<bool>, TrainError> {
            let mut wins = Vec::new();
            for &index in &left_out {
                let seed = Random::new(self.seed).stream(2).at(index as u64);
                let batch = Batch { runs: self.test_runs, seed, ..Batch::new(bot.clone()) };
                wins.extend(
                    batch.for_comparing(&levels[index]).run(&levels[index])?.each_run().map(Run::is_won),
                );
            }
            Ok(wins)
        };
        let after = wins(Bot::own("", strategy.clone()))?;
        let gain_over =
            |bot| wins(bot).map(|it| PairedChange::of_pairs(it.into_iter().zip(after.iter().copied())));
        Ok(TunedBot {
            win_rate: after.iter().filter(|&&is_won| is_won).count() as f64 / after.len().max(1) as f64,
            gain: gain_over(self.start.clone())?,
            gain_over_greedy: gain_over(Bot::Greedy)?,
            strategy,
            left_out,
        })
    }

    /// The features by which moves differ in these levels. The weight of any other would only drift.
    fn features_in_use(&self, games: &[Game]) -> Vec<Feature> {
        let with_cascade = matches!(self.start.strategy().search, Search::Cascade { .. });
        let player = Player::from(self.start.clone());
        let mut is_used = [false; Feature::ALL.len()];
        let mut preview = Preview::default();
        for (mut game, seed) in
            games.iter().flat_map(|game| (0..SURVEY_GAMES).map(|seed| (game.clone(), seed)))
        {
            game.restart(seed);
            let mut random = Random::new(seed);
            while let Some(chosen) = player.choose(game.view(), &mut random) {
                let mut moves = features_of(game.view(), &game.legal_moves(), with_cascade, &mut preview);
                moves.retain(|features| features[Feature::Wins] == 0.0);
                for (index, is_used) in is_used.iter_mut().enumerate() {
                    *is_used |= moves.iter().any(|features| features.0[index] != moves[0].0[index]);
                }
                game.play(chosen);
            }
        }
        // Losing must go on outweighing all else.
        Feature::ALL
            .into_iter()
            .filter(|&feature| is_used[feature as usize] && feature != Feature::Loses)
            .collect()
    }
}

/// Plays one round. Returns, for each weight, by how many standard errors raising it was better than lowering it.
fn effects(strategy: &Strategy, sizes: &FeatureValues, games: &[Game], chance: Random) -> Directions {
    let play_chunk = |chunk: u64| {
        let mut random = chance.stream(chunk);
        let mut game = games[(chance.at(u64::MAX).wrapping_add(chunk) % games.len() as u64) as usize].clone();
        let mut moved = strategy.clone();
        let play_pair = |_| {
            let signs: Directions = std::array::from_fn(|_| if random.below(2) == 0 { -1.0 } else { 1.0 });
            let seed = random.next_u64();
            let [up, down] = [1.0, -1.0].map(|way| {
                moved.weights.0 =
                    std::array::from_fn(|at| strategy.weights.0[at] + way * signs[at] as f32 * sizes.0[at]);
                cost(&mut game, &moved, seed)
            });
            (signs, down - up)
        };
        Vec::from_iter((0..PAIRS_PER_CHUNK).map(play_pair))
    };
    let pairs: Vec<_> = (0..PAIRS / PAIRS_PER_CHUNK).into_par_iter().flat_map_iter(play_chunk).collect();
    let error = pairs.iter().map(|(_, gain)| gain * gain).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
    std::array::from_fn(|at| pairs.iter().map(|(signs, gain)| signs[at] * gain).sum::<f64>() / error)
}

/// Plays a game. A win costs the share of the limit that it used, and a loss 1 plus the share of the work left. That has
/// far less noise than winning or losing.
fn cost(game: &mut Game, strategy: &Strategy, seed: u64) -> f64 {
    let work_left = |game: &Game| f64::from(game.view().features().efforts.iter().sum::<f32>());
    game.restart(seed);
    let at_start = work_left(game).max(1.0);
    let mut random = Random::new(seed).stream(0);
    while let Some(chosen) = choose_move(strategy, 1.0, game.view(), &mut random) {
        game.play(chosen);
    }
    if game.outcome() == Outcome::Won {
        return f64::from(game.limit_needed()) / f64::from(game.level().limit.amount().max(1));
    }
    let boards = game.level().board_count();
    let unreached = boards - game.board_index() - 1;
    1.0 + (unreached as f64 + (work_left(game) / at_start).min(1.0)) / boards as f64
}
