//! A strategy with a name: a built-in bot, or one from a file.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::weights::{EXPERT, GREEDY};
use super::{FeatureValues, Search, Strategy};

/// Who plays in a batch. It sees only what a person would.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Bot {
    /// Any legal move, each as likely as the next.
    Random,
    /// A move that serves a goal; failing that, one that damages an obstacle; failing that, any.
    Priority,
    /// The move whose first wave does most for the goals, valuing specials and combinations too.
    #[default]
    Greedy,
    /// Follows its best moves through the cascade that the board already holds. Its weights come from self-play.
    Expert,
    /// Simulates the most promising moves, and the move after each, with several random refills.
    Lookahead,
    /// A bot from a file.
    Own(Arc<OwnBot>),
}

/// A bot that is not built in.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnBot {
    /// Its file, as it was named.
    pub name: String,
    /// How it plays.
    pub strategy: Strategy,
}

impl Bot {
    /// The built-in bots, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Priority, Self::Greedy, Self::Expert, Self::Lookahead];

    /// A bot that is not built in.
    pub fn own(name: impl Into<String>, strategy: Strategy) -> Self {
        Self::Own(Arc::new(OwnBot { name: name.into(), strategy }))
    }

    /// Whether a name stands for a Bot file, and not for a built-in bot.
    pub fn is_file_name(name: &str) -> bool {
        name.trim().to_lowercase().ends_with(".ron")
    }

    /// Its name on the command line and in files.
    pub fn name(&self) -> &str {
        match self {
            Self::Random => "random",
            Self::Priority => "priority",
            Self::Greedy => "greedy",
            Self::Expert => "expert",
            Self::Lookahead => "lookahead",
            Self::Own(own) => &own.name,
        }
    }

    /// Its strategy, unless it is built in.
    pub fn own_strategy(&self) -> Option<&Strategy> {
        matches!(self, Self::Own(_)).then(|| self.strategy())
    }

    /// The same bot with no folder in its name, for a file that others may read.
    pub fn without_folder(&self) -> Self {
        let file_name = self.name().rsplit(['/', '\\']).next().unwrap_or_default();
        self.own_strategy().map_or_else(|| self.clone(), |strategy| Self::own(file_name, strategy.clone()))
    }

    /// How it plays.
    pub fn strategy(&self) -> &Strategy {
        static RANDOM: Strategy = Strategy::new(Search::Random, FeatureValues::ZERO);
        static PRIORITY: Strategy = Strategy::new(Search::Priority, FeatureValues::ZERO);
        static BY_WAVE: Strategy = Strategy::new(Search::Wave, GREEDY);
        static BY_CASCADE: Strategy = Strategy::new(Search::Cascade { shortlist: 3 }, EXPERT);
        // The follow-up move is less certain, and would be available after most other moves too.
        static BY_ROLLOUTS: LazyLock<Strategy> = LazyLock::new(|| {
            Strategy::new(Search::Rollouts { shortlist: 8, rounds: vec![2, 3, 5], follow_up: 0.6 }, GREEDY)
        });
        match self {
            Self::Random => &RANDOM,
            Self::Priority => &PRIORITY,
            Self::Greedy => &BY_WAVE,
            Self::Expert => &BY_CASCADE,
            Self::Lookahead => &BY_ROLLOUTS,
            Self::Own(own) => &own.strategy,
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The error for a name that no built-in bot has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no bot `{0}`: the bots are {names}, or a Bot file whose name ends in .ron",
    names = Bot::ALL.iter().map(Bot::name).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownBot(String);

impl FromStr for Bot {
    type Err = UnknownBot;

    /// Finds a built-in bot.
    fn from_str(name: &str) -> Result<Self, UnknownBot> {
        let found = Self::ALL.iter().find(|bot| bot.name().eq_ignore_ascii_case(name.trim()));
        found.cloned().ok_or_else(|| UnknownBot(name.into()))
    }
}
