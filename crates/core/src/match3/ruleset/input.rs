//! The kinds of game, by how the player makes a move.

use serde::{Deserialize, Serialize};

/// How the player makes a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Input {
    /// By exchanging two neighbours. Runs of three match by themselves.
    #[default]
    Swap,
    /// By tapping a joined group of one colour. Nothing matches by itself.
    Collapse,
    /// By drawing a path through neighbours of one colour. Nothing matches by itself.
    Link,
}

impl Input {
    /// Every input.
    pub const ALL: [Self; 3] = [Self::Swap, Self::Collapse, Self::Link];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ["swap", "collapse", "link"][self as usize]
    }

    /// The built-in rule set that a new level of this kind starts with.
    pub const fn default_rules(self) -> &'static str {
        ["classic", "collapse", "link"][self as usize]
    }
}
