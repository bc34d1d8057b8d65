//! When and where a sensible player uses a booster.

use std::fmt;

use cluefall_core::Random;
use cluefall_core::match3::{Booster, BoosterUse, Bot, Evaluator, Feature, Game, Move, Name, Outcome};

use super::rollouts::Rollouts;
use super::trials::Trials;

/// A tool is kept until this many moves are left. Any sooner, a blast is less often what a goal lacks; any later, a swap
/// or a shuffle has too few moves in which to pay.
const LAST_MOVES: u64 = 3;
/// How the place for a tool is chosen. It costs no move, so the move after it counts in full.
const AIMING: Rollouts<'_> = Rollouts { shortlist: 16, by_round: &[1, 1, 1], follow_up_weight: 1.0 };
/// The rollouts that decide whether the best use of a tool helps.
const TRIAL_ROLLOUTS: u16 = 4;

/// When a booster is used in the games that measure its [worth](crate::match3::BoosterWorth). It prints as, for
/// example, "when the limit runs out".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoosterTiming {
    /// Before the first move.
    AtStart,
    /// When the limit runs out.
    AtLimit,
    /// At once if it wins. Otherwise in the last moves, or when every move would lose the level, as soon as it helps.
    AsTool,
}

impl BoosterTiming {
    /// The timing that follows from a booster's definition.
    pub fn of(booster: &Booster) -> Self {
        if booster.used == BoosterUse::AtStart {
            Self::AtStart
        } else if booster.extra_moves().is_some() {
            Self::AtLimit
        } else {
            Self::AsTool
        }
    }
}

impl fmt::Display for BoosterTiming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtStart => f.write_str("before the first move"),
            Self::AtLimit => f.write_str("when the limit runs out"),
            Self::AsTool => {
                write!(f, "at once if it wins, or else where it helps most in the last {LAST_MOVES} moves")
            }
        }
    }
}

/// Uses one booster, once in a game. Unlike a bot, it sees how much of the limit is left.
pub(in crate::match3) struct Spender {
    booster: Name,
    timing: BoosterTiming,
    evaluator: Evaluator,
    trials: Trials,
}

impl Spender {
    pub(in crate::match3) fn new(booster: &Booster) -> Self {
        Self {
            booster: booster.name,
            timing: BoosterTiming::of(booster),
            evaluator: Evaluator::default(),
            trials: Trials::default(),
        }
    }

    /// Uses the booster if its moment has come.
    pub(in crate::match3) fn spend_if_due(&mut self, game: &mut Game, random: &mut Random) {
        let chosen = match self.timing {
            _ if game.totals().boosters > 0 => None,
            BoosterTiming::AtLimit if !game.has_used_limit() => None,
            BoosterTiming::AtStart | BoosterTiming::AtLimit => game.booster_moves(self.booster).pop(),
            BoosterTiming::AsTool => self.choose_use_of_tool(game, random),
        };
        if let Some(chosen) = chosen {
            game.play(chosen);
        }
    }

    fn choose_use_of_tool(&mut self, game: &Game, random: &mut Random) -> Option<Move> {
        if game.outcome() != Outcome::Playing {
            return None;
        }
        let Self { evaluator, trials, .. } = self;
        let view = game.view();
        let weights = &Bot::Greedy.strategy().weights;
        let is_win = |value: f32| value >= weights[Feature::Wins];
        let is_loss = |value: f32| value < weights[Feature::Loses] / 2.0;
        evaluator.begin_turn(view, weights);
        let uses = trials.valued(view, evaluator, game.booster_moves(self.booster), random);
        let is_last_board = game.board_index() + 1 == game.level().board_count();
        if let Some((winning, _)) = uses.iter().find(|&&(_, value)| is_last_board && is_win(value)) {
            return Some(winning.clone());
        }
        let (_, without) = trials.best_move(view, evaluator, random)?;
        if (is_last_board && is_win(without)) || (game.spare_moves() > LAST_MOVES && !is_loss(without)) {
            return None;
        }
        let best = AIMING.best_of(view, uses, evaluator, trials, random)?;
        let mut next = evaluator.clone();
        let value = |_| AIMING.value_of(view, &best, random.next_u64(), evaluator, &mut next, trials);
        let with = (0..TRIAL_ROLLOUTS).map(value).sum::<f32>() / f32::from(TRIAL_ROLLOUTS);
        (with > without).then_some(best)
    }
}
