//! The parts of a level that a pack can set, on many levels in one step.

use cluefall_core::match3::Limit;

use crate::Puzzle;

/// A value for one part of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// Its title.
    Name(String),
    /// A match-3 level's moves or seconds.
    Limit(Limit),
}

impl Setting {
    /// What a level has for the same part, if it has that part.
    pub(super) fn counterpart_in(&self, puzzle: &Puzzle) -> Option<Self> {
        match self {
            Self::Name(_) => Some(Self::Name(puzzle.meta().name.clone())),
            Self::Limit(_) => puzzle.match3().map(|level| Self::Limit(level.limit)),
        }
    }

    pub(super) fn apply_to(&self, puzzle: &mut Puzzle) {
        match self {
            Self::Name(name) => puzzle.meta_mut().name.clone_from(name),
            Self::Limit(limit) => puzzle.match3_mut().into_iter().for_each(|level| level.limit = *limit),
        }
    }
}
