//! Chooses among a few moves by playing each, and the move after it, in simulated games.

use cluefall_core::Random;
use cluefall_core::match3::{Evaluator, Move, View};

use super::trials::Trials;

/// How much effort goes into a choice.
pub(super) struct Rollouts<'a> {
    /// How many of the most promising moves are simulated.
    pub(super) shortlist: usize,
    /// The rollouts that each remaining move gets in each round. After a round the worse half is dropped.
    pub(super) by_round: &'a [u8],
    /// The weight of the move that follows.
    pub(super) follow_up_weight: f32,
}

impl Rollouts<'_> {
    /// Returns the best of some moves, each of which comes with the value of its first wave.
    pub(super) fn best_of(
        &self,
        view: View<'_>,
        mut moves: Vec<(Move, f32)>,
        evaluator: &Evaluator,
        trials: &mut Trials,
        random: &mut Random,
    ) -> Option<Move> {
        let mut next = evaluator.clone();
        keep_best(&mut moves, self.shortlist);
        for &rollouts in self.by_round {
            if moves.len() < 2 {
                break;
            }
            for _ in 0..rollouts {
                // All the moves get the same refills, so that luck favours none.
                let seed = random.next_u64();
                for (candidate, total) in &mut moves {
                    *total += self.value_of(view, candidate, seed, evaluator, &mut next, trials);
                }
            }
            let half = moves.len().div_ceil(2);
            keep_best(&mut moves, half);
        }
        moves.into_iter().next().map(|(chosen, _)| chosen)
    }

    /// Returns the value of a move's whole turn in one simulated game, plus part of the value of the best next move.
    /// `next` has the weights of `evaluator`.
    pub(super) fn value_of(
        &self,
        view: View<'_>,
        candidate: &Move,
        seed: u64,
        evaluator: &Evaluator,
        next: &mut Evaluator,
        trials: &mut Trials,
    ) -> f32 {
        let mut future = view.lookahead_game(seed);
        future.play_borrowed(candidate);
        next.continue_from(future.view());
        let follow_up = trials.best_move(future.view(), next, &mut Random::new(seed));
        evaluator.move_value(candidate, next.now())
            + follow_up.map_or(0.0, |(_, value)| value * self.follow_up_weight)
    }
}

/// Sorts the moves, best first, and keeps `count` of them.
fn keep_best(moves: &mut Vec<(Move, f32)>, count: usize) {
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    moves.truncate(count);
}
