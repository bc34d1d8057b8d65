//! The kinds of level that a document can hold.

use cluefall_core::Meta;
use cluefall_core::match3::Level;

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

    /// Whether its file would load again.
    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Match3(level) => level.flaws().is_empty(),
        }
    }

    pub(crate) fn to_text(&self) -> String {
        match self {
            Self::Match3(level) => cluefall_files::match3::write_level(level),
        }
    }
}
