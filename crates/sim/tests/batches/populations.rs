//! Synthetic players who are none of a calibration's bots.

use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Bot, Feature, Level, Move, Search, Strategy, View};
use cluefall_core::{BoxError, Random};
use cluefall_sim::Batch;
use cluefall_sim::match3::{Player, Policy};

/// Players of several kinds. Each game is played by the next kind in turn.
#[derive(Clone)]
pub(crate) struct Population {
    pub name: &'static str,
    kinds: Vec<Player>,
    games: usize,
}

impl Policy for Population {
    fn begin_game(&mut self, _: &Level) -> Result<(), BoxError> {
        self.games += 1;
        Ok(())
    }

    fn choose_move(&mut self, view: View<'_>, random: &mut Random) -> Result<Move, BoxError> {
        let kind = self.games % self.kinds.len();
        self.kinds[kind].choose_move(view, random)
    }
}

/// `greedy` with some weights changed, and less sure of its moves.
pub(crate) fn biased(changes: &[(Feature, f32)], temperature: f32, attention: f64) -> Strategy {
    let mut weights = Bot::Greedy.strategy().weights;
    changes.iter().for_each(|&(feature, weight)| weights[feature] = weight);
    Strategy { search: Search::Wave, weights, temperature, attention }
}

impl Population {
    pub(crate) fn all() -> [Self; 3] {
        let mixed = [
            (Bot::Random, 1.0),
            (Bot::Priority, 0.7),
            (Bot::Greedy, 0.3),
            (Bot::Greedy, 0.9),
            (Bot::Expert, 0.8),
        ];
        let goals = [Feature::CollectGoal, Feature::DeliverGoal, Feature::CoverGoal, Feature::ObstacleGoal];
        let mut chasing = Vec::from(goals.map(|goal| (goal, 0.3)));
        chasing.extend([
            (Feature::LargeGoal, 2.0),
            (Feature::Layers, 0.2),
            (Feature::SpecialMade, 6.0),
            (Feature::SpecialUsed, 2.0),
        ]);
        let at_three_skills = |changes: &[(Feature, f32)], temperature| {
            [0.55, 0.75, 0.95]
                .map(|attention| Bot::own("", biased(changes, temperature, attention)).into())
                .into()
        };
        [
            ("mixed bots", mixed.map(|(bot, skill)| Player::new(bot, skill)).into()),
            ("bottom rows", at_three_skills(&[(Feature::Row, 12.0)], 2.0)),
            ("chasing specials", at_three_skills(&chasing, 0.5)),
        ]
        .map(|(name, kinds)| Self { name, kinds, games: 0 })
    }

    /// Its wins in some attempts, on seeds that no fit uses.
    pub(crate) fn wins(&self, level: &Level, attempts: u64) -> u64 {
        let batch = Batch {
            runs: attempts,
            seed: 999,
            horizon: Some(level.limit.amount()),
            ..Batch::new(Bot::Random)
        };
        batch.run_by(&mut [self.clone()], level, &AtomicBool::new(false), |_| {}).unwrap().wins
    }
}
