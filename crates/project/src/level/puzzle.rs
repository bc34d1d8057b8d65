//! The kinds of level that a document can hold.

use std::time::Duration;

use cluefall_core::match3::Level;
use cluefall_core::{Meta, Problem, nonogram};
use cluefall_files::AnyLevel;
use cluefall_files::match3::{read_level_with_rules, write_level};

use super::element_checks::element_problems;
use super::solve;

/// How long [`Puzzle::problems`] waits for a nonogram's verdict.
const QUICK_CHECK: Duration = Duration::from_secs(2);

/// A level of any kind.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "puzzles are few, and a box would be in every match")]
pub enum Puzzle {
    /// A match-3 level.
    Match3(Level),
    /// A nonogram.
    Nonogram(nonogram::Level),
}

impl Puzzle {
    /// Its id, name and notes.
    pub fn meta(&self) -> &Meta {
        match self {
            Self::Match3(level) => &level.meta,
            Self::Nonogram(level) => &level.meta,
        }
    }

    /// Its id, name and notes, to change.
    pub fn meta_mut(&mut self) -> &mut Meta {
        match self {
            Self::Match3(level) => &mut level.meta,
            Self::Nonogram(level) => &mut level.meta,
        }
    }

    /// The match-3 level, if it is one.
    pub fn match3(&self) -> Option<&Level> {
        match self {
            Self::Match3(level) => Some(level),
            Self::Nonogram(_) => None,
        }
    }

    /// The match-3 level to change, if it is one.
    pub fn match3_mut(&mut self) -> Option<&mut Level> {
        match self {
            Self::Match3(level) => Some(level),
            Self::Nonogram(_) => None,
        }
    }

    /// The nonogram, if it is one.
    pub fn nonogram(&self) -> Option<&nonogram::Level> {
        match self {
            Self::Nonogram(level) => Some(level),
            Self::Match3(_) => None,
        }
    }

    /// The nonogram to change, if it is one.
    pub fn nonogram_mut(&mut self) -> Option<&mut nonogram::Level> {
        match self {
            Self::Nonogram(level) => Some(level),
            Self::Match3(_) => None,
        }
    }

    /// Returns whether both are match-3 levels, or both nonograms.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// What is wrong with its design, errors first. A nonogram's solver gets two seconds.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems_within(QUICK_CHECK)
    }

    pub(crate) fn problems_within(&self, timeout: Duration) -> Vec<Problem> {
        match self {
            Self::Match3(level) => [level.problems(), element_problems(&level.elements_in_play())].concat(),
            Self::Nonogram(level) => solve::problems(level, &solve::solve_within(level, timeout)),
        }
    }

    /// The first reason why it could not be played.
    pub fn flaw(&self) -> Option<String> {
        match self {
            Self::Match3(level) => level.flaws().into_iter().next().map(|flaw| flaw.message),
            Self::Nonogram(level) => level.flaw().map(|flaw| flaw.message),
        }
    }

    /// The text of its file, whether or not that would load.
    pub fn to_text_unchecked(&self) -> String {
        match self {
            Self::Match3(level) => write_level(level),
            Self::Nonogram(level) => cluefall_files::nonogram::write_level(level),
        }
    }

    /// The text of its file, or why that would not load again.
    pub fn to_text(&self) -> Result<String, WouldNotLoad> {
        let text = self.to_text_unchecked();
        let mistake = match self {
            Self::Match3(level) => read_level_with_rules(text.as_bytes(), &level.rules).err(),
            Self::Nonogram(_) => cluefall_files::nonogram::read_level(text.as_bytes()).err(),
        };
        let Some(mistake) = mistake else { return Ok(text) };
        let line = text.lines().nth(mistake.line.saturating_sub(1)).unwrap_or_default();
        let start: String = line.trim().chars().take(24).collect();
        Err(WouldNotLoad { start, cause: mistake.cause, help: mistake.help })
    }
}

/// Why the text of a level would not load again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it would not load again. At `{start}`, {cause} ({help})")]
pub struct WouldNotLoad {
    /// The start of the line at fault.
    start: String,
    cause: String,
    help: String,
}

impl From<AnyLevel> for Puzzle {
    fn from(level: AnyLevel) -> Self {
        match level {
            AnyLevel::Match3(level) => Self::Match3(level),
            AnyLevel::Nonogram(level) => Self::Nonogram(level),
        }
    }
}

impl From<Puzzle> for AnyLevel {
    fn from(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Match3(level) => Self::Match3(level),
            Puzzle::Nonogram(level) => Self::Nonogram(level),
        }
    }
}
