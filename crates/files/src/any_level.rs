//! A level of either kind, for the formats that hold both.

use cluefall_core::{Meta, match3, nonogram};

/// A level of either kind.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would be in every match")]
pub enum AnyLevel {
    /// A match-3 level, with its rules.
    Match3(match3::Level),
    /// A nonogram.
    Nonogram(nonogram::Level),
}

impl AnyLevel {
    /// Its id, name, notes, tags and custom properties.
    pub fn meta(&self) -> &Meta {
        match self {
            Self::Match3(level) => &level.meta,
            Self::Nonogram(level) => &level.meta,
        }
    }

    pub(crate) fn meta_mut(&mut self) -> &mut Meta {
        match self {
            Self::Match3(level) => &mut level.meta,
            Self::Nonogram(level) => &mut level.meta,
        }
    }
}
