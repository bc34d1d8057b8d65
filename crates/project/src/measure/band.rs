//! A level's target difficulty, and how a measurement compares with it.

use std::fmt;

use cluefall_core::Problem;
use cluefall_sim::nonogram::{Grade, Reasoning, Verdict};

use super::difficulty::{Difficulty, Solvability, WinRate, reasoning_name};
use crate::format::short_percent;
use crate::level::Puzzle;

/// A level's target difficulty. The default requires only that a nonogram be solvable by line logic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    /// The lowest and highest win rate of a match-3 level.
    pub win_rate: Option<(f64, f64)>,
    /// The lowest and highest grade of a nonogram.
    pub grade: Option<(Grade, Grade)>,
    /// The deepest reasoning that a nonogram may need.
    pub reasoning: Reasoning,
}

impl Default for Band {
    fn default() -> Self {
        Self { win_rate: None, grade: None, reasoning: Reasoning::Lines }
    }
}

/// Where a level lies against its band. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BandStatus {
    /// It is a match-3 level with no band.
    Unbanded,
    /// It is in its band.
    Inside,
    /// Its win rate is outside the band, but its interval reaches in, so it passes.
    Borderline,
    /// Its whole interval is above the band, or its grade below.
    TooEasy,
    /// Its whole interval is below the band, or its grade or its reasoning above.
    TooHard,
    /// It is a nonogram that was not shown to have exactly one solution.
    NotUnique,
    /// It is a nonogram with no filled cell.
    Blank,
}

impl BandStatus {
    /// Whether `check` fails for it.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::TooEasy | Self::TooHard | Self::NotUnique | Self::Blank)
    }
}

impl fmt::Display for BandStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unbanded => "no band",
            Self::Inside => "in band",
            Self::Borderline => "borderline",
            Self::TooEasy => "too easy",
            Self::TooHard => "too hard",
            Self::NotUnique => "not unique",
            Self::Blank => "blank",
        })
    }
}

impl Band {
    /// Returns where a measured difficulty lies against this band.
    pub fn status(&self, difficulty: Difficulty) -> BandStatus {
        match difficulty {
            Difficulty::Match3(rate) => {
                self.win_rate.map_or(BandStatus::Unbanded, |band| win_rate_status(band, rate))
            }
            Difficulty::Nonogram(Solvability { grade: None, verdict: Verdict::Unique, .. }) => {
                BandStatus::Blank
            }
            Difficulty::Nonogram(Solvability { grade: None, .. }) => BandStatus::NotUnique,
            Difficulty::Nonogram(Solvability { grade: Some(grade), needs, .. }) => match self.grade {
                _ if needs > self.reasoning => BandStatus::TooHard,
                Some((_, high)) if grade > high => BandStatus::TooHard,
                Some((low, _)) if grade < low => BandStatus::TooEasy,
                _ => BandStatus::Inside,
            },
        }
    }

    /// Returns the error for a difficulty that fails this band.
    pub fn problem(&self, difficulty: Difficulty) -> Option<Problem> {
        let status = Some(self.status(difficulty)).filter(|status| status.is_failure())?;
        let is_easy = status == BandStatus::TooEasy;
        let (cause, help) = match difficulty {
            Difficulty::Match3(rate) => {
                // The interval keeps its tenths, or it could seem to touch the band.
                let [low, high] = <[_; 2]>::from(rate.estimate.sampling_interval()).map(short_percent);
                let [least, most] = <[_; 2]>::from(self.win_rate?).map(short_percent);
                let won = rate.rate();
                let figure = match rate.estimate.deviation {
                    Some(_) => format!("players win an estimated {won}"),
                    None => format!("the bot wins {won} ({low} to {high})"),
                };
                let cause = format!("{figure}, and the band is {least} to {most}");
                (cause, format!("{} the limit, or move the band", if is_easy { "lower" } else { "raise" }))
            }
            Difficulty::Nonogram(Solvability { grade: None, verdict, .. }) => return Some(ungraded(verdict)),
            Difficulty::Nonogram(Solvability { needs, .. }) if needs > self.reasoning => (
                format!(
                    "it needs {}, and the band allows {}",
                    reasoning_name(needs),
                    reasoning_name(self.reasoning)
                ),
                format!("give some cells, or allow it in the pack with `reasoning: {needs:?}`"),
            ),
            Difficulty::Nonogram(Solvability { grade: Some(grade), .. }) => {
                let (low, high) = self.grade?;
                let help = if is_easy { "add detail, give fewer cells" } else { "give some cells" };
                (
                    format!("its grade is {grade}, and the band is {low} to {high}"),
                    format!("{help}, or move the band"),
                )
            }
        };
        Some(Problem::error(
            if is_easy { "too-easy" } else { "too-hard" },
            format!("{status}: {cause}"),
            help,
        ))
    }

    /// Returns a warning if the band has a field for the other kind of level, which would have no effect.
    pub(crate) fn wrong_kind_warning(&self, puzzle: &Puzzle) -> Option<Problem> {
        let (field, kind, instead) = match puzzle.match3() {
            Some(_) if self.grade.is_some() => ("grade", "a match-3 level", "win_rate: (0.4, 0.6)"),
            Some(_) if self.reasoning != Reasoning::Lines => {
                ("reasoning", "a match-3 level", "win_rate: (0.4, 0.6)")
            }
            None if self.win_rate.is_some() => ("win_rate", "a nonogram", "grade: (Easy, Medium)"),
            _ => return None,
        };
        let message = format!("the pack gives it a `{field}`, which means nothing for {kind}");
        Some(Problem::warning("wrong-band", message, format!("write its band like `{instead}`")))
    }
}

/// How a win rate stands to a band.
pub fn win_rate_status((least, most): (f64, f64), rate: WinRate) -> BandStatus {
    // A calibration's error is left out, or the rougher the calibration, the less a band would hold a level to.
    match rate.estimate.sampling_interval() {
        (low, _) if low > most => BandStatus::TooEasy,
        (_, high) if high < least => BandStatus::TooHard,
        _ if (least..=most).contains(&rate.share()) => BandStatus::Inside,
        _ => BandStatus::Borderline,
    }
}

fn ungraded(verdict: Verdict) -> Problem {
    let (code, message, help) = match verdict {
        Verdict::Multiple => {
            ("not-unique", "it has a second solution", "change the picture, or give some cells")
        }
        Verdict::None => ("no-solution", "it has no solution", "compare the clues with their source"),
        Verdict::Unique => ("blank-picture", "the picture is blank", "paint some cells"),
        Verdict::Unknown => {
            ("unproved", "the solver ran out of time", "give some cells, or allow a longer --timeout")
        }
    };
    Problem::error(code, message, help)
}
