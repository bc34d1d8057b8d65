//! The built-in players.

use std::fmt;
use std::str::FromStr;

use cluefall_core::Random;
use cluefall_core::match3::{Move, View};

/// A way to choose moves. It gets a [`View`], so it sees only what a player sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Any legal move, each as likely as the next.
    Random,
    /// A move that removes a piece that a goal wants; failing that, one that damages an obstacle; failing
    /// that, any.
    #[default]
    Priority,
}

impl Bot {
    /// Every bot, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Priority];

    /// Its name on the command line and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Priority => "priority",
        }
    }

    /// The bot's move, with ties settled by `random`; none once the game is over.
    #[inline]
    pub fn choose(self, view: View<'_>, random: &mut Random) -> Option<Move> {
        match self {
            Self::Random => view.random_move(random),
            Self::Priority => by_priority(view, random),
        }
    }
}

fn by_priority(view: View<'_>, random: &mut Random) -> Option<Move> {
    let mut moves = view.legal_moves();
    // The first of the best in a random order is a fair choice among them, and spares looking at the rest.
    random.shuffle(&mut moves);
    let mut fallback: Option<(Move, bool)> = None;
    for listed in moves {
        let candidate = if random.below(2) == 0 { listed } else { listed.reversed() };
        let preview = view.preview(candidate)?;
        if preview.wanted > 0 {
            return Some(candidate);
        }
        let damages = preview.layers > 0;
        if fallback.is_none_or(|(_, best_damages)| damages && !best_damages) {
            fallback = Some((candidate, damages));
        }
    }
    fallback.map(|(chosen, _)| chosen)
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no bot has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no bot `{0}`: the bots are {names}", names = Bot::ALL.iter().map(|bot| bot.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownBot(String);

impl FromStr for Bot {
    type Err = UnknownBot;

    fn from_str(name: &str) -> Result<Self, UnknownBot> {
        let found = Self::ALL.iter().find(|bot| bot.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| UnknownBot(name.into()))
    }
}
