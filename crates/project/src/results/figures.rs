//! Sums up people's attempts on one version of a level.

use std::collections::BTreeMap;
use std::sync::Arc;

use cluefall_files::results::AttemptOutcome;
use cluefall_sim::BatchReport;

use super::attempt::{Attempt, Counted, PlayerOpinion};
use super::rate::{PlayerRate, Tally};

/// How people did on one version of a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerFigures {
    /// The players who made an attempt.
    pub players: usize,
    /// Those who won at least once, with or without boosters.
    pub passed: usize,
    /// The win rate, if any attempt counts.
    pub rate: Option<PlayerRate>,
    /// The attempts up to each player's first win, and all those of players who never won, for each who passed.
    pub attempts_to_pass: Option<f64>,
    /// The median moves or seconds that a win with no booster had to spare.
    pub limit_left: Option<u64>,
    /// The median active milliseconds of an attempt that is over.
    pub attempt_time: Option<u64>,
    /// For each player who passed, the active milliseconds of all their attempts until then, shortest first.
    pub times_to_pass: Vec<u64>,
    /// How many moves had been made in each attempt that was given up before it was lost, fewest first.
    pub gave_up_after: Vec<u64>,
    /// The attempts that were not over when they were sent.
    pub unfinished: usize,
    /// The attempts that used a booster or extra moves.
    pub boosted: usize,
    /// Those of them that were won.
    pub boosted_wins: usize,
    /// The attempts that used a hint.
    pub hinted: usize,
    /// The players who played this level last of all.
    pub stopped: usize,
    /// Those of them who had not passed it.
    pub stopped_unpassed: usize,
    /// How many players gave each rating, from 1 to 5.
    pub ratings: [usize; 5],
}

impl PlayerFigures {
    /// `attempts` are in order of time, and `is_last` says whether its player played one last of all.
    pub(super) fn of(
        attempts: &[Arc<Attempt>],
        opinions: &[PlayerOpinion],
        is_last: impl Fn(&Attempt) -> bool,
    ) -> Self {
        let mut by_player = BTreeMap::<&str, Vec<&Attempt>>::new();
        attempts.iter().for_each(|attempt| by_player.entry(&attempt.player).or_default().push(attempt));
        let count = |test: fn(&Attempt) -> bool| attempts.iter().filter(|attempt| test(attempt)).count();
        let over = attempts.iter().filter(|it| !it.is_unfinished() && !it.record.moves.is_empty());
        let given_up =
            attempts.iter().filter(|it| it.record.outcome == AttemptOutcome::GaveUp && !it.ran_out);
        let mut figures = Self {
            players: by_player.len(),
            rate: PlayerRate::of(&by_player.values().map(|own| tally(own)).collect::<Vec<_>>()),
            limit_left: median(&sorted(attempts.iter().filter_map(|it| it.limit_left.map(u64::from)))),
            attempt_time: median(&sorted(over.map(|it| it.record.milliseconds))),
            gave_up_after: sorted(given_up.map(|it| it.moves_made())),
            unfinished: count(Attempt::is_unfinished),
            boosted: count(|it| it.boosters > 0),
            boosted_wins: count(|it| it.boosters > 0 && it.is_won()),
            hinted: count(|it| it.record.hints > 0),
            ..Self::default()
        };
        let mut tries = 0;
        for own in by_player.values() {
            let first_win = own.iter().position(|attempt| attempt.is_won());
            let until_passed = &own[..first_win.map_or(own.len(), |index| index + 1)];
            let is_try = |it: &&&Attempt| it.is_won() || !(it.is_unfinished() || it.record.moves.is_empty());
            tries += until_passed.iter().filter(is_try).count();
            let time = until_passed.iter().map(|it| it.record.milliseconds).fold(0, u64::saturating_add);
            figures.times_to_pass.extend(first_win.map(|_| time));
            let has_stopped = own.iter().any(|attempt| is_last(attempt));
            figures.stopped += usize::from(has_stopped);
            figures.stopped_unpassed += usize::from(has_stopped && first_win.is_none());
        }
        figures.times_to_pass.sort_unstable();
        figures.passed = figures.times_to_pass.len();
        figures.attempts_to_pass = (figures.passed > 0).then(|| tries as f64 / figures.passed as f64);
        for rating in opinions.iter().filter_map(|it| it.opinion.rating) {
            figures.ratings[usize::from(rating) - 1] += 1;
        }
        figures
    }

    /// The median of [`Self::times_to_pass`], which for a nonogram is its solving time.
    pub fn time_to_pass(&self) -> Option<u64> {
        median(&self.times_to_pass)
    }

    /// The median of [`Self::gave_up_after`].
    pub fn usual_give_up(&self) -> Option<u64> {
        median(&self.gave_up_after)
    }

    /// How many players gave a rating.
    pub fn rating_count(&self) -> usize {
        self.ratings.iter().sum()
    }

    /// The mean rating, from 1 to 5.
    pub fn rating(&self) -> Option<f64> {
        let total: usize = (1..).zip(self.ratings).map(|(rating, count)| rating * count).sum();
        (total > 0).then(|| total as f64 / self.rating_count() as f64)
    }
}

/// The bot's figure for [`PlayerFigures::limit_left`].
pub fn bot_limit_left(report: &BatchReport) -> Option<u64> {
    let limit = u64::from(report.limit.amount());
    let mut seen = 0;
    let wins = report.needed.iter().rev().filter(|&(needed, _)| needed <= limit);
    let mut with_ranks = wins.map(|(needed, count)| {
        seen += count;
        (limit - needed, seen)
    });
    with_ranks.find(|&(_, rank)| rank >= report.wins.div_ceil(2)).map(|(left, _)| left)
}

fn tally(attempts: &[&Attempt]) -> Tally {
    let count = |test: fn(Counted) -> bool| attempts.iter().filter(|it| test(it.counted)).count() as u64;
    let is_open = |it: &&&Attempt| it.is_unfinished() && it.boosters == 0 && it.moves_made() > 0;
    Tally {
        unfinished: attempts.iter().filter(is_open).count() as u64,
        attempts: count(|counted| counted != Counted::LeftOut),
        wins: count(|counted| counted == Counted::Win),
        doubtful_wins: count(|counted| counted == Counted::Boosted { might_have_won: true }),
    }
}

fn sorted(values: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values
}

/// Of two middle values it is the lower, so that it is always one that occurred.
fn median(sorted: &[u64]) -> Option<u64> {
    sorted.get(sorted.len().checked_sub(1)? / 2).copied()
}
