//! The kinds of level that a document can hold.

use cluefall_core::match3::Level;
use cluefall_core::{Meta, Problem};
use cluefall_files::match3::{read_level, write_level};

/// A level of any kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Puzzle {
    /// A match-3 level.
    Match3(Level),
}

impl Puzzle {
    /// Its id, name and notes.
    pub fn meta(&self) -> &Meta {
        match self {
            Self::Match3(level) => &level.meta,
        }
    }

    /// Its id, name and notes, to change.
    pub fn meta_mut(&mut self) -> &mut Meta {
        match self {
            Self::Match3(level) => &mut level.meta,
        }
    }

    /// The match-3 level, if it is one.
    pub fn match3(&self) -> Option<&Level> {
        match self {
            Self::Match3(level) => Some(level),
        }
    }

    /// The match-3 level to change, if it is one.
    pub fn match3_mut(&mut self) -> Option<&mut Level> {
        match self {
            Self::Match3(level) => Some(level),
        }
    }

    /// What is wrong with its design, errors first.
    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Match3(level) => level.problems(),
        }
    }

    /// The first reason why it could not be played.
    pub(crate) fn flaw(&self) -> Option<String> {
        match self {
            Self::Match3(level) => level.flaws().into_iter().next().map(|flaw| flaw.message),
        }
    }

    /// The text of its file, or why that would not load again.
    pub(crate) fn to_text(&self) -> Result<String, String> {
        match self {
            Self::Match3(level) => {
                let text = write_level(level);
                let Err(mistake) = read_level(text.as_bytes(), |_| Ok(level.rules.clone())) else {
                    return Ok(text);
                };
                let line = text.lines().nth(mistake.line.saturating_sub(1)).unwrap_or_default();
                let start: String = line.trim().chars().take(24).collect();
                Err(format!("it would not load again. At `{start}`, {} ({})", mistake.cause, mistake.cure))
            }
        }
    }
}
