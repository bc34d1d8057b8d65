//! How each bot chooses its move.

use std::cell::RefCell;

use cluefall_core::Random;
use cluefall_core::match3::{BoardFeatures, Game, Goal, Move, Preview, View};

use super::Bot;
use super::evaluator::Evaluator;

/// The lookahead bot simulates this many of the most promising moves.
const SHORTLIST: usize = 8;
/// The rollouts that each remaining move gets in each round. After a round the worse half is dropped.
const ROLLOUTS_BY_ROUND: [usize; 3] = [2, 3, 5];
/// The weight of the follow-up move. It is less certain, and would be available after most other moves too.
const FOLLOW_UP_WEIGHT: f32 = 0.6;

/// What a bot tries its moves with.
#[derive(Default)]
struct Trials {
    moves: Vec<Move>,
    preview: Preview,
    after: BoardFeatures,
}

thread_local! {
    /// Kept from turn to turn, only to save allocating.
    static BUFFERS: RefCell<(Evaluator, Trials)> = RefCell::default();
}

/// A bot at some level of skill.
///
/// ```
/// use cluefall_core::Random;
/// use cluefall_core::match3::{Game, Level};
/// use cluefall_sim::match3::{Bot, Player};
///
/// let mut game = Game::new(&Level::new(8, 8), 7)?;
/// let chosen = Player::new(Bot::Greedy, 0.8).choose(game.view(), &mut Random::new(1)).unwrap();
/// assert!(game.play(chosen));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    bot: Bot,
    skill: f64,
}

impl Player {
    /// Returns a player. At skill 1 the bot sees every move. Below that it overlooks some, as people do, and
    /// small matches more often than large ones. At 0 it sees none, and plays at random.
    pub fn new(bot: Bot, skill: f64) -> Self {
        Self { bot, skill: if skill.is_nan() { 1.0 } else { skill.clamp(0.0, 1.0) } }
    }

    /// Returns the player's move, or `None` once the game is over. `random` decides ties and oversights.
    #[inline]
    pub fn choose(self, view: View<'_>, random: &mut Random) -> Option<Move> {
        let chosen = match self.bot {
            Bot::Random => None,
            Bot::Priority => BUFFERS.with_borrow_mut(|(evaluator, trials)| {
                evaluator.continue_from(view);
                self.choose_by_priority(view, evaluator.now(), trials, random)
            }),
            Bot::Greedy => BUFFERS.with_borrow_mut(|(evaluator, trials)| {
                evaluator.begin_turn(view);
                self.choose_greedily(view, evaluator, trials, random).map(|(chosen, _)| chosen)
            }),
            Bot::Lookahead => BUFFERS.with_borrow_mut(|(evaluator, trials)| {
                evaluator.begin_turn(view);
                self.choose_by_lookahead(view, evaluator, trials, random)
            }),
        };
        chosen.or_else(|| view.random_move(random))
    }

    /// Calls `consider` with each move that the player notices, in a random order, until it returns false.
    fn for_each_noticed_move(
        self,
        view: View<'_>,
        now: &BoardFeatures,
        trials: &mut Trials,
        random: &mut Random,
        mut consider: impl FnMut(&Move, &BoardFeatures) -> bool,
    ) {
        let Trials { moves, preview, after } = trials;
        view.list_moves(moves);
        random.shuffle(moves);
        let overlook_chance = 1.0 - self.skill * self.skill;
        for candidate in moves {
            if random.below(2) != 0 {
                candidate.reverse();
            }
            view.features_after(candidate, preview, after);
            if overlook_chance > 0.0 {
                let chances_to_notice = (after.pieces - now.pieces).clamp(3, 5) - 2;
                if (0..chances_to_notice).all(|_| random.fraction() < overlook_chance) {
                    continue;
                }
            }
            if !consider(candidate, after) {
                return;
            }
        }
    }

    fn choose_by_priority(
        self,
        view: View<'_>,
        now: &BoardFeatures,
        trials: &mut Trials,
        random: &mut Random,
    ) -> Option<Move> {
        const SERVES_GOAL: u8 = 3;
        let mut best: Option<(Move, u8)> = None;
        // The order is random, so the first move that serves a goal is a fair choice, and the rest can be
        // skipped.
        self.for_each_noticed_move(view, now, trials, random, |candidate, after| {
            // Every move scores, so a score goal says nothing about which to take.
            let mut efforts = view.goals().iter().zip(now.efforts.iter().zip(&after.efforts));
            let serves_goal =
                efforts.any(|(goal, (before, after))| after < before && !matches!(goal, Goal::Score(_)));
            let rank = if after.is_lost && after.efforts.iter().any(|&effort| effort > 0.0) {
                0
            } else if serves_goal || after.threats < now.threats || after.moves_gained > now.moves_gained {
                SERVES_GOAL
            } else {
                1 + u8::from(after.layers > now.layers)
            };
            if best.as_ref().is_none_or(|&(_, best)| rank > best) {
                best = Some((candidate.clone(), rank));
            }
            rank != SERVES_GOAL
        });
        best.map(|(chosen, _)| chosen)
    }

    fn choose_greedily(
        self,
        view: View<'_>,
        evaluator: &Evaluator,
        trials: &mut Trials,
        random: &mut Random,
    ) -> Option<(Move, f32)> {
        let mut best: Option<(Move, f32)> = None;
        self.for_each_noticed_move(view, evaluator.now(), trials, random, |candidate, after| {
            let value = evaluator.value(after);
            if best.as_ref().is_none_or(|&(_, best)| value > best) {
                best = Some((candidate.clone(), value));
            }
            true
        });
        best
    }

    fn choose_by_lookahead(
        self,
        view: View<'_>,
        evaluator: &Evaluator,
        trials: &mut Trials,
        random: &mut Random,
    ) -> Option<Move> {
        let mut next = evaluator.clone();
        let mut shortlist = Vec::new();
        self.for_each_noticed_move(view, evaluator.now(), trials, random, |candidate, after| {
            shortlist.push((candidate.clone(), evaluator.value(after)));
            true
        });
        let keep_best = |moves: &mut Vec<(Move, f32)>, count| {
            moves.sort_by(|a, b| b.1.total_cmp(&a.1));
            moves.truncate(count);
        };
        keep_best(&mut shortlist, SHORTLIST);
        for rollouts in ROLLOUTS_BY_ROUND {
            if shortlist.len() < 2 {
                break;
            }
            for _ in 0..rollouts {
                // All the moves get the same refills, so that luck favours none.
                let seed = random.next_u64();
                for (candidate, total) in &mut shortlist {
                    let mut future = view.lookahead_game(seed);
                    future.play(candidate.clone());
                    *total += self.rollout(&future, seed, evaluator, &mut next, trials);
                }
            }
            let half = shortlist.len().div_ceil(2);
            keep_best(&mut shortlist, half);
        }
        shortlist.into_iter().next().map(|(chosen, _)| chosen)
    }

    /// Returns the value of a move's whole turn in `future`, plus part of the value of the best next move. `next` has
    /// the weights of `evaluator`.
    fn rollout(
        self,
        future: &Game,
        seed: u64,
        evaluator: &Evaluator,
        next: &mut Evaluator,
        trials: &mut Trials,
    ) -> f32 {
        next.continue_from(future.view());
        let follow_up = self.choose_greedily(future.view(), next, trials, &mut Random::new(seed));
        evaluator.value(next.now()) + follow_up.map_or(0.0, |(_, value)| value * FOLLOW_UP_WEIGHT)
    }
}

impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        Self::new(bot, 1.0)
    }
}
