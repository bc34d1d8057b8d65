//! Goals.

use super::{Color, Name};

/// One thing that must be done to win. [`Level::describe_goal`](crate::match3::Level::describe_goal) puts it in words.
///
/// A name means the element that has it, and every element that counts as it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Remove this many pieces of a colour.
    Collect(Color, u32),
    /// Leave none of an element on the board.
    Clear(Name),
    /// Collect every treasure.
    Treasures,
    /// Bring this many of a deliverable to an exit.
    Deliver(Name, u32),
    /// Reach this score.
    Score(u32),
    /// Remove this many of an element that is not a special.
    Break(Name, u32),
    /// Carpet this many more cells.
    Cover(u32),
    /// Fire this many of a special, alone or in combinations.
    Fire(Name, u32),
}

impl Goal {
    /// The element or the group that it names.
    pub const fn target(self) -> Option<Name> {
        match self {
            Self::Clear(name) | Self::Deliver(name, _) | Self::Break(name, _) | Self::Fire(name, _) => {
                Some(name)
            }
            Self::Collect(..) | Self::Treasures | Self::Score(_) | Self::Cover(_) => None,
        }
    }

    /// The number that it asks for, unless it asks for all.
    pub const fn count(self) -> Option<u32> {
        match self {
            Self::Collect(_, count)
            | Self::Deliver(_, count)
            | Self::Score(count)
            | Self::Break(_, count)
            | Self::Cover(count)
            | Self::Fire(_, count) => Some(count),
            Self::Clear(_) | Self::Treasures => None,
        }
    }

    /// The same goal with another number. One that asks for all stays as it is.
    #[must_use]
    pub const fn with_count(self, count: u32) -> Self {
        match self {
            Self::Collect(color, _) => Self::Collect(color, count),
            Self::Deliver(name, _) => Self::Deliver(name, count),
            Self::Score(_) => Self::Score(count),
            Self::Break(name, _) => Self::Break(name, count),
            Self::Cover(_) => Self::Cover(count),
            Self::Fire(name, _) => Self::Fire(name, count),
            Self::Clear(_) | Self::Treasures => self,
        }
    }
}
