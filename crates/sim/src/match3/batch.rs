//! Many games of one level, played in parallel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cluefall_core::Random;
use cluefall_core::match3::{Flaw, Game, Level, Limit};
use rayon::prelude::*;

use super::{Bot, Player, Report};

/// A batch reports its progress about this often.
const REPORT_EVERY: Duration = Duration::from_millis(50);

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
#[non_exhaustive]
pub struct Batch {
    /// Who plays.
    pub bot: Bot,
    /// From 0 to 1: see [`Player::new`].
    pub skill: f64,
    /// How many games.
    pub runs: u64,
    /// Names the games: batches with different seeds share none.
    pub seed: u64,
    /// The move, or second, at which a run stops; by default twice the level's limit.
    pub horizon: Option<u32>,
}

impl Batch {
    /// A thousand runs from seed 0, at full skill.
    pub fn new(bot: Bot) -> Self {
        Self { bot, skill: 1.0, runs: 1000, seed: 0, horizon: None }
    }

    /// The seed of the game that a run plays. It is below 2^53, so that any JSON reader keeps it exact.
    pub fn game_seed(&self, run: u64) -> u64 {
        Random::new(self.seed).stream(0).at(run) >> 11
    }

    /// Plays the batch on the current rayon pool.
    pub fn run(&self, level: &Level) -> Result<Report, Flaw> {
        self.run_with(level, &AtomicBool::new(false), |_| {})
    }

    /// As [`Batch::run`], calling `progress` as runs arrive. Once `cancel` is set it stops within a move,
    /// and returns what it last reported.
    pub fn run_with(
        &self,
        level: &Level,
        cancel: &AtomicBool,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, Flaw> {
        let limit = level.limit.amount();
        let horizon = self.horizon.unwrap_or(limit.saturating_mul(2)).min(2 * Limit::MAX);
        let game = Game::with_horizon(level, 0, horizon)?;
        let mut report = Report::new(limit, horizon);
        let mut round_size = 8 * rayon::current_num_threads() as u64;
        while report.runs < self.runs {
            let (began, count) = (Instant::now(), round_size.min(self.runs - report.runs));
            let first = report.runs;
            let parts: Vec<(Game, Report)> = (0..count as usize)
                .into_par_iter()
                .fold(
                    || (game.clone(), Report::new(limit, horizon)),
                    |(mut game, mut part), run| {
                        self.play(&mut game, first + run as u64, cancel);
                        part.add_game(&game);
                        (game, part)
                    },
                )
                .collect();
            if cancel.load(Ordering::Relaxed) {
                break;
            }
            parts.iter().for_each(|(_, part)| report.merge(part));
            progress(&report);
            if began.elapsed() < REPORT_EVERY / 2 {
                round_size *= 2;
            }
        }
        Ok(report)
    }

    fn play(&self, game: &mut Game, run: u64, cancel: &AtomicBool) {
        if cancel.load(Ordering::Relaxed) {
            return;
        }
        game.restart(self.game_seed(run));
        let player = Player::new(self.bot, self.skill);
        let mut random = Random::new(self.seed).stream(1).stream(run);
        while let Some(chosen) = player.choose(game.view(), &mut random) {
            if !game.play(chosen) || cancel.load(Ordering::Relaxed) {
                break;
            }
        }
    }
}
