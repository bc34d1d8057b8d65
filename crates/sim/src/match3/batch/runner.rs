//! Many games of one level, played in parallel.

use std::iter::repeat_n;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cluefall_core::match3::{Booster, Bot, Calibration, Flaw, Game, Level, Limit, Move};

use super::BatchReport;
use super::error::BatchError;
use super::prediction::Predictor;
use super::rounds::Workers;
use super::seeds::Seeds;
use crate::match3::bots::{Player, Policy};

/// A batch reports its progress about this often.
const REPORT_EVERY: Duration = Duration::from_millis(50);
/// The most runs between two reports, which bounds the memory that a round needs.
const MAX_ROUND: u64 = 1 << 14;
/// [`Batch::run_until`] looks at the results after this many runs, and then whenever the runs have doubled.
const FIRST_LOOK: u64 = 32;
/// The same with a calibration, whose error of chance is only known roughly from fewer runs.
const FIRST_CALIBRATED_LOOK: u64 = 128;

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
    /// With a calibration, its other bots play as many runs, and the report's win rate is the players'. It is ignored
    /// unless `bot` and `skill` are its own.
    pub calibration: Option<Arc<Calibration>>,
}

impl Batch {
    /// Returns a batch of a thousand runs from seed 0, at full skill.
    pub fn new(bot: Bot) -> Self {
        Self { bot, skill: 1.0, runs: 1000, seed: 0, horizon: None, detailed: false, calibration: None }
    }

    /// Returns the seed of a run's game. It is below 2^53, so that any JSON reader keeps it exact.
    pub fn game_seed(&self, run: u64) -> u64 {
        Seeds::new(self.seed).of_game(run)
    }

    /// Makes the win rate the players', by a calibration, whose bot and skill then play.
    pub fn calibrate(&mut self, calibration: Arc<Calibration>) {
        self.bot = calibration.bot.clone();
        self.skill = calibration.skill;
        self.calibration = Some(calibration);
    }

    /// The calibration, if it is not ignored.
    pub fn calibration_in_use(&self) -> Option<&Arc<Calibration>> {
        self.calibration.as_ref().filter(|it| it.bot == self.bot && it.skill == self.skill)
    }

    /// Returns the batch's bot at its skill.
    pub fn player(&self) -> Player {
        Player::new(self.bot.clone(), self.skill)
    }

    /// Returns the batch's bot, once for each thread.
    pub fn players(&self) -> Vec<Player> {
        vec![self.player(); rayon::current_num_threads()]
    }

    /// Returns the batch that tells which of the bot's runs are won: it keeps each run, and stops at the level's limit.
    pub(in crate::match3) fn for_comparing(&self, level: &Level) -> Self {
        Self { horizon: Some(level.limit.amount()), detailed: true, calibration: None, ..self.clone() }
    }

    /// Returns the seed and the moves of one run's game, within the level's limit.
    pub fn replay(&self, level: &Level, run: u64) -> Result<(u64, Vec<Move>), Flaw> {
        let seed = self.game_seed(run);
        let mut random = Seeds::new(self.seed).of_bot(run);
        // The bot must see the game that it saw in the batch, which has none of the elements that boosters bring.
        let mut game = Game::with_horizon(level, seed, level.limit.amount())?;
        let player = self.player();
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

    /// As [`Batch::run_with`], but it stops as soon as `is_clear` says so. That is asked after fixed numbers of runs,
    /// so the result is the same on any machine, and [`Estimate`](super::Estimate) has tests that allow for the asking.
    pub fn run_until(
        &self,
        level: &Level,
        cancel: &AtomicBool,
        mut is_clear: impl FnMut(&BatchReport) -> bool,
    ) -> Result<BatchReport, BatchError> {
        let first = if self.calibration_in_use().is_some() { FIRST_CALIBRATED_LOOK } else { FIRST_LOOK };
        let is_enough =
            |report: &BatchReport| report.runs >= first && report.runs.is_power_of_two() && is_clear(report);
        self.run_rounds(&mut self.players(), level, None, cancel, is_enough)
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
        self.run_rounds(policies, level, booster, cancel, |report| {
            progress(report);
            false
        })
    }

    /// Plays rounds of runs until there are enough, or `after_round` returns true. A round ends at each power of two.
    fn run_rounds<P: Policy>(
        &self,
        policies: &mut [P],
        level: &Level,
        booster: Option<&Booster>,
        cancel: &AtomicBool,
        mut after_round: impl FnMut(&BatchReport) -> bool,
    ) -> Result<BatchReport, BatchError> {
        let threads = policies.len();
        if threads == 0 {
            // With no policy there is no worker to validate the level, so do it here.
            Game::new(level, 0)?;
        }
        let horizon = self.horizon.unwrap_or(level.limit.amount().saturating_mul(2)).min(2 * Limit::MAX);
        let empty = |has_heat| BatchReport::new(level, horizon, has_heat);
        let seeds = Seeds::new(self.seed);
        let mut own =
            Workers::new(policies.iter_mut(), level, booster, (seeds, self.detailed), empty(self.detailed))?;
        let mut report = own.empty_report();
        report.predictor =
            self.calibration_in_use().map(|calibration| Arc::new(Predictor::new(calibration, level)));
        let mut others = Vec::new();
        for term in report.predictor.iter().flat_map(|it| it.terms().iter().filter(|term| !it.is_main(term)))
        {
            let players = repeat_n(Player::new(term.bot.clone(), term.skill), threads);
            others.push(Workers::new(
                players,
                level,
                None,
                (seeds.for_other_bot(others.len()), self.detailed),
                empty(false),
            )?);
        }
        report.other_bots = others.iter().map(Workers::empty_report).collect();
        let mut round_size = 8 * threads as u64;
        while report.runs < self.runs && round_size > 0 {
            let began = Instant::now();
            let next_look = (report.runs + 1).next_power_of_two().max(FIRST_LOOK);
            let runs = report.runs..self.runs.min(report.runs + round_size).min(next_look);
            let round = own.play(runs.clone(), cancel).and_then(|mut round| {
                round.other_bots =
                    others.iter_mut().map(|it| it.play(runs.clone(), cancel)).collect::<Result<_, _>>()?;
                Ok(round)
            });
            if cancel.load(Ordering::Relaxed) {
                break;
            }
            report.merge(&round?);
            if after_round(&report) {
                break;
            }
            if began.elapsed() < REPORT_EVERY / 2 {
                round_size = MAX_ROUND.min(round_size * 2);
            }
        }
        Ok(report)
    }
}
