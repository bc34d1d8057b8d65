//! The measured difficulty of a level.

use cluefall_sim::nonogram::{Grade, Reasoning, Verdict};
use cluefall_sim::{BatchReport, Estimate};

use crate::format::Rate;

/// How hard one level was measured to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difficulty {
    /// How a bot did on a match-3 level.
    Match3(WinRate),
    /// The solver's result for a nonogram.
    Nonogram(Solvability),
}

/// How a bot did within a level's limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    /// The games that were played.
    pub runs: u64,
    /// The games that were won.
    pub wins: u64,
    /// The moves or seconds within which half of all the games were won, if half were.
    pub median_needed: Option<u64>,
    /// The win rate. With a calibration it is the players', and the rest is its bot's.
    pub estimate: Estimate,
}

impl WinRate {
    /// What a batch says of one limit, up to its horizon.
    pub fn at_limit(report: &BatchReport, limit: u32) -> Self {
        Self {
            runs: report.runs,
            wins: report.needed.count_up_to(limit.into()),
            median_needed: report.median_needed().filter(|&median| median <= limit.into()),
            estimate: report.estimate_at(limit),
        }
    }

    /// The win rate, from 0 to 1.
    pub fn share(self) -> f64 {
        self.estimate.rate
    }

    /// Returns the win rate, for display.
    pub fn rate(self) -> Rate {
        self.estimate.into()
    }

    /// Returns its 95% interval.
    pub fn interval(self) -> (f64, f64) {
        self.estimate.interval()
    }
}

/// Whether a nonogram has one solution, and what it takes to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solvability {
    /// How many solutions it has.
    pub verdict: Verdict,
    /// The deepest reasoning that the verdict took.
    pub needs: Reasoning,
    /// Its grade, if it has exactly one solution and that is not blank.
    pub grade: Option<Grade>,
}

/// The depths of reasoning, from the shallowest.
pub(crate) const REASONINGS: [Reasoning; 3] = [Reasoning::Lines, Reasoning::Probing, Reasoning::Search];

/// The grade that has a number from 1 to 5.
pub(crate) fn grade_numbered(number: u8) -> Option<Grade> {
    Grade::ALL.into_iter().find(|grade| grade.number() == number)
}

/// Where a grade lies on a curve whose heights run from 0, the hardest, to 1: the middle of its stripe, or with a
/// `shift` of 0.5 or -0.5 its upper or lower edge.
pub fn grade_height(grade: Grade, shift: f64) -> f64 {
    1.0 - (f64::from(grade.number()) - 0.5 - shift) / Grade::ALL.len() as f64
}

/// A depth of reasoning as a noun.
pub(crate) fn reasoning_name(reasoning: Reasoning) -> &'static str {
    match reasoning {
        Reasoning::Lines => "line logic",
        Reasoning::Probing => "probing",
        Reasoning::Search => "search",
    }
}
