//! Many games of one level, played in parallel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use cluefall_core::Random;
use cluefall_core::match3::{Booster, Flaw, Game, Level, Limit, Move};
use rayon::prelude::*;

use super::worker::Worker;
use super::{BatchReport, Run};
use crate::match3::bots::{Bot, Player, Policy, Spender};

/// A batch reports its progress about this often.
const REPORT_EVERY: Duration = Duration::from_millis(50);
/// The most runs between two reports, which bounds the memory that a round needs.
const MAX_ROUND: u64 = 1 << 14;

/// How to measure a level. The same batch of the same level always gives the same report.
///
/// ```
/// use cluefall_core::match3::{Color, Goal, Level};
/// use cluefall_sim::{Batch, Bot};
///
/// let mut level = Level::new(8, 8);
/// level.goals.push(Goal::Collect(Color::Red, 40));
/// let win_rate = |bot| Batch::new(bot).run(&level).unwrap().win_rate();
/// assert!(win_rate(Bot::Priority) > win_rate(Bot::Random));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// The bot that plays.
    pub bot: Bot,
    /// The bot's skill, from 0 to 1: see [`Player::new`].
    pub skill: f64,
    /// The number of games.
    pub runs: u64,
    /// Decides which games are played: batches with different seeds share none.
    pub seed: u64,
    /// The move, or second, at which a run stops; by default twice the level's limit, and at most twice
    /// [`Limit::MAX`]. Playing on past the limit shows what a longer one would do.
    pub horizon: Option<u32>,
    /// Whether the report has heat maps and each run, which takes 24 bytes a run.
    pub detailed: bool,
}

impl Batch {
    /// Returns a batch of a thousand runs from seed 0, at full skill.
    pub fn new(bot: Bot) -> Self {
        Self { bot, skill: 1.0, runs: 1000, seed: 0, horizon: None, detailed: false }
    }

    /// Returns the seed of a run's game. It is below 2^53, so that any JSON reader keeps it exact.
    pub fn game_seed(&self, run: u64) -> u64 {
        Random::new(self.seed).stream(0).at(run) >> 11
    }

    /// Returns the random stream for the bot in a run.
    fn bot_random(&self, run: u64) -> Random {
        Random::new(self.seed).stream(1).stream(run)
    }

    /// Returns the batch's bot, once for each thread.
    pub(super) fn players(&self) -> Vec<Player> {
        vec![Player::new(self.bot, self.skill); rayon::current_num_threads()]
    }

    /// Returns the batch that tells which runs are won: it keeps each run, and stops at the level's limit.
    pub(super) fn for_comparing(&self, level: &Level) -> Self {
        Self { horizon: Some(level.limit.amount()), detailed: true, ..self.clone() }
    }

    /// Returns the seed and the moves of one run's game, within the level's limit.
    pub fn replay(&self, level: &Level, run: u64) -> Result<(u64, Vec<Move>), Flaw> {
        let seed = self.game_seed(run);
        let mut random = self.bot_random(run);
        // The bot must see the game that it saw in the batch, which has none of the elements that boosters bring.
        let mut game = Game::with_horizon(level, seed, level.limit.amount())?;
        let player = Player::new(self.bot, self.skill);
        let next_move =
            || player.choose(game.view(), &mut random).filter(|chosen| game.play_borrowed(chosen));
        Ok((seed, std::iter::from_fn(next_move).collect()))
    }

    /// Plays the batch on the current rayon pool.
    pub fn run(&self, level: &Level) -> Result<BatchReport, BatchError> {
        self.run_with(level, &AtomicBool::new(false), |_| {})
    }

    /// As [`Batch::run`], calling `progress` as runs arrive. Once `cancel` is set it stops within a move,
    /// and returns what it last reported.
    pub fn run_with(
        &self,
        level: &Level,
        cancel: &AtomicBool,
        progress: impl FnMut(&BatchReport),
    ) -> Result<BatchReport, BatchError> {
        self.run_by(&mut self.players(), level, cancel, progress)
    }

    /// As [`Batch::run_with`], with the moves chosen by `policies` and not by the batch's bot. Each of them
    /// plays one game at a time; with none, no game is played.
    pub fn run_by<P: Policy>(
        &self,
        policies: &mut [P],
        level: &Level,
        cancel: &AtomicBool,
        progress: impl FnMut(&BatchReport),
    ) -> Result<BatchReport, BatchError> {
        self.run_with_booster(policies, level, None, cancel, progress)
    }

    /// As [`Batch::run_by`]. If there is a booster, each game has one use of it, and ends at the level's limit.
    pub(super) fn run_with_booster<P: Policy>(
        &self,
        policies: &mut [P],
        level: &Level,
        booster: Option<&Booster>,
        cancel: &AtomicBool,
        mut progress: impl FnMut(&BatchReport),
    ) -> Result<BatchReport, BatchError> {
        if policies.is_empty() {
            // With no policy there is no worker to validate the level, so do it here.
            Game::new(level, 0)?;
        }
        let horizon = self.horizon.unwrap_or(level.limit.amount().saturating_mul(2)).min(2 * Limit::MAX);
        let empty = BatchReport::new(level, horizon, self.detailed);
        let empty_report = || empty.clone();
        // Each worker compiles the level for itself, so that the threads share no memory while they play.
        let game =
            || booster.map_or_else(|| Game::with_horizon(level, 0, horizon), |it| game_with(level, it));
        let worker = |policy| Ok(Worker::new(game()?, policy, booster.map(Spender::new), empty_report()));
        let mut workers = policies.iter_mut().map(worker).collect::<Result<Vec<_>, Flaw>>()?;
        let mut report = empty_report();
        let mut round_size = 8 * workers.len() as u64;
        while report.runs < self.runs && round_size > 0 {
            let began = Instant::now();
            let round = Round {
                next: AtomicU64::new(report.runs),
                end: self.runs.min(report.runs + round_size),
                chunk_size: 1 + round_size / 512,
            };
            let parts: Vec<_> = workers
                .par_iter_mut()
                .with_max_len(1)
                .map(|worker| self.work(worker, &round, cancel))
                .collect();
            if cancel.load(Ordering::Relaxed) {
                break;
            }
            let mut runs = parts.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
            workers.iter_mut().for_each(|worker| report.merge(&worker.take_report(empty_report())));
            if self.detailed {
                runs.sort_unstable_by_key(|&(index, _)| index);
                report.kept_runs.0.push(runs.into_iter().map(|(_, run)| run).collect());
            }
            progress(&report);
            if began.elapsed() < REPORT_EVERY / 2 {
                round_size = MAX_ROUND.min(round_size * 2);
            }
        }
        Ok(report)
    }

    /// Plays runs of a round until it has none left, and returns them with their indexes if they are to be kept.
    fn work<P: Policy>(
        &self,
        worker: &mut Worker<'_, P>,
        round: &Round,
        cancel: &AtomicBool,
    ) -> Result<Vec<(u64, Run)>, BatchError> {
        let mut kept = Vec::new();
        loop {
            let first = round.next.fetch_add(round.chunk_size, Ordering::Relaxed);
            if first >= round.end || cancel.load(Ordering::Relaxed) {
                return Ok(kept);
            }
            for index in first..round.end.min(first + round.chunk_size) {
                let seed = self.game_seed(index);
                let played =
                    catch_unwind(AssertUnwindSafe(|| worker.play(seed, self.bot_random(index), cancel)));
                let run = match played {
                    Ok(played) => played.map_err(|error| BatchError::Bot { seed, reason: error.to_string() }),
                    Err(panic) => {
                        let text = panic
                            .downcast_ref::<String>()
                            .map(String::as_str)
                            .or(panic.downcast_ref::<&str>().copied());
                        Err(BatchError::Bug { seed, message: text.unwrap_or("no message").into() })
                    }
                };
                let run = run.inspect_err(|_| round.next.store(round.end, Ordering::Relaxed))?;
                kept.extend(self.detailed.then_some((index, run)));
            }
        }
    }
}

/// Returns a game that has only this booster. What the others bring could change how a bot values its moves.
fn game_with(level: &Level, booster: &Booster) -> Result<Game, Flaw> {
    let mut level = level.clone();
    level.rules.boosters = [booster.clone()].into();
    Game::new(&level, 0)
}

/// The runs between two progress reports, which the workers claim a chunk at a time.
struct Round {
    next: AtomicU64,
    end: u64,
    chunk_size: u64,
}

/// Why a batch could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BatchError {
    /// The level cannot be played.
    #[error(transparent)]
    Flaw(#[from] Flaw),
    /// A [`Policy`] gave up, or chose an illegal move.
    #[error("the bot failed in the game with seed {seed}: {reason}")]
    Bot {
        /// The seed of the game.
        seed: u64,
        /// What it did.
        reason: String,
    },
    /// A game, or its [`Policy`], panicked.
    #[error("Cluefall hit a bug of its own in the game with seed {seed}: {message}")]
    Bug {
        /// The seed of the game.
        seed: u64,
        /// What the panic said.
        message: String,
    },
}
