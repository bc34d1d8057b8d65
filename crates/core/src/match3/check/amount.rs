//! A count that may have no end.

use std::iter::Sum;
use std::ops::{Add, Mul};

/// How many of something a level can bring into play, or how often something can happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Amount {
    Only(u32),
    Endless,
}

impl Amount {
    pub(super) const NONE: Self = Self::Only(0);

    /// `Endless` if something is possible, and else none.
    pub(super) const fn endless_if(is_possible: bool) -> Self {
        if is_possible { Self::Endless } else { Self::NONE }
    }

    pub(super) fn any(self) -> bool {
        self != Self::NONE
    }

    /// Returns the count if it is below `needed`.
    pub(super) fn short_of(self, needed: u32) -> Option<u32> {
        match self {
            Self::Only(count) if count < needed => Some(count),
            _ => None,
        }
    }

    /// How many whole groups of this size it makes.
    pub(super) const fn groups_of(self, size: u32) -> Self {
        match self {
            Self::Only(count) => Self::Only(count / size),
            Self::Endless => self,
        }
    }
}

impl Default for Amount {
    fn default() -> Self {
        Self::NONE
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Only(one), Self::Only(other)) => one.checked_add(other).map_or(Self::Endless, Self::Only),
            _ => Self::Endless,
        }
    }
}

impl Mul<u32> for Amount {
    type Output = Self;

    fn mul(self, factor: u32) -> Self {
        match self {
            Self::Only(count) => count.checked_mul(factor).map_or(Self::Endless, Self::Only),
            Self::Endless => Self::endless_if(factor > 0),
        }
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::NONE, Add::add)
    }
}
