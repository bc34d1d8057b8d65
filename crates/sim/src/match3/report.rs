//! What a batch found.

use cluefall_core::match3::{Game, Outcome};

use crate::wilson_interval;

/// The results of a batch's runs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The runs that were played.
    pub runs: u64,
    /// The runs that were won within the limit.
    pub wins: u64,
    /// The runs that got stuck within the limit.
    pub stuck: u64,
    /// The runs that ran away within the limit.
    pub runaway: u64,
    /// The shuffles in everything played, up to the horizon.
    pub shuffles: u64,
    /// The moves, likewise.
    pub moves: u64,
    /// The waves, likewise.
    pub waves: u64,
    /// The pieces removed, likewise.
    pub pieces: u64,
    limit: u32,
    horizon: u32,
    /// The runs that were won, by the limit that each needed. It ends at the last that any needed.
    wins_by_need: Vec<u64>,
}

impl Report {
    pub(super) fn new(limit: u32, horizon: u32) -> Self {
        Self { limit, horizon, ..Self::default() }
    }

    pub(super) fn add_game(&mut self, game: &Game) {
        let (totals, needed) = (game.totals(), game.limit_needed());
        self.runs += 1;
        self.shuffles += totals.shuffles;
        self.moves += totals.moves;
        self.waves += totals.waves;
        self.pieces += totals.pieces;
        let within_limit = u64::from(needed <= self.limit);
        match game.outcome() {
            Outcome::Won => {
                self.wins += within_limit;
                self.add_wins(needed as usize, 1);
            }
            Outcome::Stuck => self.stuck += within_limit,
            Outcome::Runaway => self.runaway += within_limit,
            _ => {}
        }
    }

    fn add_wins(&mut self, needed: usize, count: u64) {
        if self.wins_by_need.len() <= needed {
            self.wins_by_need.resize(needed + 1, 0);
        }
        self.wins_by_need[needed] += count;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.wins += other.wins;
        self.stuck += other.stuck;
        self.runaway += other.runaway;
        self.shuffles += other.shuffles;
        self.moves += other.moves;
        self.waves += other.waves;
        self.pieces += other.pieces;
        for (needed, &count) in other.wins_by_need.iter().enumerate() {
            self.add_wins(needed, count);
        }
    }

    /// The share of the runs that were won within the limit; 0 with no runs.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.runs.max(1) as f64
    }

    /// Wilson's 95% interval for the win rate.
    pub fn interval(&self) -> (f64, f64) {
        wilson_interval(self.wins, self.runs)
    }

    /// The share of the runs that were won within each limit, from 0 to the horizon.
    pub fn win_rate_by_limit(&self) -> Vec<f64> {
        let mut wins = 0;
        let rate_at = |limit| {
            wins += self.wins_by_need.get(limit).unwrap_or(&0);
            wins as f64 / self.runs.max(1) as f64
        };
        (0..=self.horizon as usize).map(rate_at).collect()
    }
}
