//! The kinds of RON file, and how to tell them apart.

use super::outline;
use crate::text;

/// What a RON file holds, as its first word says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    /// A match-3 level.
    Match3,
    /// A match-3 rule set.
    Rules,
    /// How a bot chooses its moves.
    Bot,
    /// How players' win rate follows from bots'.
    Calibration,
    /// A whole match-3 game.
    Replay,
    /// A nonogram.
    Nonogram,
    /// Levels in order, with their bands.
    Pack,
    /// A studio's own names, ids, pictures, things and properties.
    Game,
    /// Where a studio's own level files hold each part of a level.
    Mapping,
}

impl FileKind {
    const ALL: &[Self] = &[
        Self::Match3,
        Self::Rules,
        Self::Bot,
        Self::Calibration,
        Self::Replay,
        Self::Nonogram,
        Self::Pack,
        Self::Game,
        Self::Mapping,
    ];

    /// The kind that a file claims to be. The rest of the file may still be wrong.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = text::beginning(bytes).replace('\r', "\n");
        let (word, has_bracket) = outline::first_word(&text)?;
        // With no bracket after it, `rules` or `game` is more likely the start of a log or a table.
        let in_any_case = Self::ALL.iter().copied().find(|kind| kind.word().eq_ignore_ascii_case(word));
        if has_bracket { in_any_case } else { Self::named(word) }
    }

    pub(super) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.word() == word)
    }

    /// The word that opens a file of this kind.
    pub(super) const fn word(self) -> &'static str {
        match self {
            Self::Match3 => "Match3",
            Self::Rules => "Rules",
            Self::Bot => "Bot",
            Self::Calibration => "Calibration",
            Self::Replay => "Replay",
            Self::Nonogram => "Nonogram",
            Self::Pack => "Pack",
            Self::Game => "Game",
            Self::Mapping => "Mapping",
        }
    }

    /// The newest `format` that this release reads.
    pub(super) const fn format(self) -> u64 {
        match self {
            Self::Match3 | Self::Rules | Self::Calibration | Self::Replay | Self::Pack | Self::Game => 2,
            Self::Bot | Self::Nonogram | Self::Mapping => 1,
        }
    }
}
