//! How each bot chooses its move.

use std::cell::RefCell;

use cluefall_core::Random;
use cluefall_core::match3::{BoardFeatures, Bot, Evaluator, Goal, Input, Move, Search, Strategy, View};

use super::rollouts::Rollouts;
use super::trials::Trials;

/// How the cell for a special is chosen. The first wave does not show where it will fall, nor what it can hit there.
const PLACING: Rollouts<'_> = Rollouts { shortlist: 8, by_round: &[1], follow_up_weight: 0.6 };
/// The most paths through any one cell that a shortlist has.
const PATHS_THROUGH_A_CELL: usize = 2;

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
#[derive(Clone, Debug, PartialEq)]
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
    pub fn choose(&self, view: View<'_>, random: &mut Random) -> Option<Move> {
        match self.bot {
            Bot::Random => view.random_move(random),
            _ => choose_move(self.bot.strategy(), self.skill, view, random),
        }
    }
}

impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        Self::new(bot, 1.0)
    }
}

/// Returns the move of a strategy at some skill, or `None` once the game is over.
pub(in crate::match3) fn choose_move(
    strategy: &Strategy,
    skill: f64,
    view: View<'_>,
    random: &mut Random,
) -> Option<Move> {
    let chosen = BUFFERS.with_borrow_mut(|(evaluator, trials)| {
        trials.overlook_chance = 1.0 - (skill * strategy.attention).powi(2);
        trials.temperature = strategy.temperature;
        evaluator.begin_turn(view, &strategy.weights);
        let chosen = match strategy.search {
            Search::Random => return None,
            Search::Priority => return choose_by_priority(view, evaluator.now(), trials, random),
            Search::Wave => trials.best_move(view, evaluator, random)?.0,
            Search::Cascade { shortlist } => {
                let moves = best_moves(view, shortlist.into(), evaluator, trials, random);
                trials.best_after_cascade(view, evaluator, moves, random)?
            }
            Search::Rollouts { shortlist, ref rounds, follow_up } => {
                let rollouts =
                    Rollouts { shortlist: shortlist.into(), by_round: rounds, follow_up_weight: follow_up };
                let moves = best_moves(view, rollouts.shortlist, evaluator, trials, random);
                rollouts.best_of(view, moves, evaluator, trials, random)?
            }
        };
        Some(place_special(view, chosen, evaluator, trials, random))
    });
    chosen.or_else(|| view.random_move(random))
}

fn choose_by_priority(
    view: View<'_>,
    now: &BoardFeatures,
    trials: &mut Trials,
    random: &mut Random,
) -> Option<Move> {
    const SERVES_GOAL: u8 = 3;
    let has_paths = view.input() == Input::Link;
    let mut best: Option<(Move, u8, u64)> = None;
    trials.for_each_noticed_move(view, now, true, random, |_, candidate, after, _| {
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
        // Most listed paths take only a part of their group, and nobody stops a drag there.
        let goes_further =
            |path: &Move, pieces| has_paths && after.pieces > pieces && share_a_cell(path, candidate);
        let is_better = |(other, other_rank, pieces): &(Move, u8, u64)| {
            rank > *other_rank || (rank == *other_rank && goes_further(other, *pieces))
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some((candidate.clone(), rank, after.pieces));
        }
        // The order is random, so the first swap or tap that serves a goal is a fair choice, and the rest can be skipped.
        has_paths || rank != SERVES_GOAL
    });
    best.map(|(chosen, ..)| chosen)
}

fn share_a_cell(a: &Move, b: &Move) -> bool {
    let cells = a.cells();
    b.cells().iter().any(|cell| cells.contains(cell))
}

/// Returns the noticed moves whose first waves are worth most, best first.
fn best_moves(
    view: View<'_>,
    count: usize,
    evaluator: &Evaluator,
    trials: &mut Trials,
    random: &mut Random,
) -> Vec<(Move, f32)> {
    match view.input() {
        Input::Link => varied_paths(trials.best_moves(view, evaluator, usize::MAX, random), count),
        Input::Swap | Input::Collapse => trials.best_moves(view, evaluator, count, random),
    }
}

/// Returns the best paths, but only a few through any one cell. The very best mostly differ only in a cell or two.
fn varied_paths(paths: Vec<(Move, f32)>, count: usize) -> Vec<(Move, f32)> {
    let mut crossed = Vec::new();
    let is_different = |(path, _): &(Move, f32)| {
        let cells = path.cells();
        let has_room =
            cells.iter().all(|cell| crossed.iter().filter(|&it| it == cell).count() < PATHS_THROUGH_A_CELL);
        if has_room {
            crossed.extend(cells);
        }
        has_room
    };
    paths.into_iter().filter(is_different).take(count).collect()
}

/// If a tapped group or a path earns a special, returns the best way to take it: the special stands on the tapped cell,
/// or on the path's last.
#[inline]
fn place_special(
    view: View<'_>,
    chosen: Move,
    evaluator: &Evaluator,
    trials: &mut Trials,
    random: &mut Random,
) -> Move {
    if view.input() == Input::Swap {
        return chosen;
    }
    let Some(group) = view.group_of(&chosen).filter(|group| group.earned.is_some()) else { return chosen };
    let mut ways: Vec<Move> = match chosen {
        Move::Tap(_) => group.cells.into_iter().map(Move::Tap).collect(),
        _ => vec![chosen.clone(), chosen.reversed()],
    };
    ways.dedup();
    if random.fraction() < trials.overlook_chance {
        return ways.swap_remove(random.below(ways.len()));
    }
    let ways = trials.valued(view, evaluator, ways, random);
    PLACING.best_of(view, ways, evaluator, trials, random).unwrap_or(chosen)
}
