//! What a results file holds.

use std::fmt;

use cluefall_core::match3::Outcome;
use cluefall_core::nonogram::Feedback;

use crate::match3::read_replay;
use crate::{AnyLevel, FileKind, LevelHash, ReadError, nonogram};

/// One player's results. Nothing in it has been replayed yet, and all its text is the player's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResultsFile {
    /// The name of the pack that was played.
    pub pack: String,
    /// A random id, which the player's browser keeps.
    pub player: String,
    /// Each version of a level that an attempt or an opinion names.
    pub levels: Vec<PlayedLevel>,
    /// The attempts whose fields and checksum are sound.
    pub attempts: Vec<AttemptRecord>,
    /// The ratings and comments.
    pub opinions: Vec<Opinion>,
    /// The attempts and opinions that could not be read.
    pub damaged: Vec<DamagedEntry>,
}

/// A level as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedLevel {
    /// Its id.
    pub id: String,
    /// The hash that it claims to have.
    pub version: LevelHash,
    /// A replay with no moves for a match-3 level, or a nonogram's level file.
    pub text: String,
}

impl PlayedLevel {
    /// Reads the level from its text.
    pub fn read(&self) -> Result<AnyLevel, ReadError> {
        let bytes = self.text.as_bytes();
        Ok(match FileKind::of(bytes) {
            Some(FileKind::Nonogram) => AnyLevel::Nonogram(nonogram::read_level(bytes)?),
            _ => AnyLevel::Match3(read_replay(bytes)?.level),
        })
    }
}

/// One game, as the page recorded it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttemptRecord {
    /// A random id, which stays the same as the game goes on.
    pub id: String,
    /// The level's id.
    pub level: String,
    /// The level's hash.
    pub version: LevelHash,
    /// When it began, in milliseconds since 1970.
    pub started: u64,
    /// When its last move or report was made, in milliseconds since 1970.
    pub last_played: u64,
    /// The seed of the deal.
    pub seed: u64,
    /// How much a nonogram told its player; `None` for a match-3 level.
    pub feedback: Option<Feedback>,
    /// The text of each move. A nonogram's is a stroke, with spaces between its marks.
    pub moves: Vec<String>,
    /// The active milliseconds from the start to each move.
    pub times: Vec<u64>,
    /// Its whole active time.
    pub milliseconds: u64,
    /// How many hints were asked for.
    pub hints: u64,
    /// How it ended.
    pub outcome: AttemptOutcome,
    /// The score at the end.
    pub score: u64,
    /// What the player reported during it.
    pub problems: Vec<ReportedProblem>,
}

/// How an attempt ended. It prints as words, such as "gave up".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptOutcome {
    /// The game's own outcome. It is `Playing` if the game was still in hand when the file was saved.
    Game(Outcome),
    /// The player left or restarted a game that was not over.
    GaveUp,
}

impl AttemptOutcome {
    pub(super) const ALL: [Self; 6] = [
        Self::Game(Outcome::Won),
        Self::Game(Outcome::Lost),
        Self::Game(Outcome::Stuck),
        Self::Game(Outcome::Runaway),
        Self::Game(Outcome::Playing),
        Self::GaveUp,
    ];

    /// Its name in JSON.
    pub fn name(self) -> String {
        match self {
            Self::Game(outcome) => outcome.to_string(),
            Self::GaveUp => "gave_up".into(),
        }
    }

    /// The outcome that the game has after the attempt's moves.
    pub const fn of_game(self) -> Outcome {
        match self {
            Self::Game(outcome) => outcome,
            Self::GaveUp => Outcome::Playing,
        }
    }
}

impl fmt::Display for AttemptOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(Outcome::Playing) => f.pad("unfinished"),
            Self::Game(outcome) => outcome.fmt(f),
            Self::GaveUp => f.pad("gave up"),
        }
    }
}

/// A place in a game that its player marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportedProblem {
    /// How many moves had been made.
    pub after_moves: usize,
    /// What the player wrote; may be empty.
    pub comment: String,
}

/// What a player thought of one version of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// The level's id.
    pub level: String,
    /// The level's hash.
    pub version: LevelHash,
    /// When it was given, in milliseconds since 1970.
    pub given: u64,
    /// From 1 to 5.
    pub rating: Option<u8>,
    /// What the player wrote; may be empty.
    pub comment: String,
}

/// An attempt or an opinion that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamagedEntry {
    /// Which it is: "attempt 3fa9c2d417b08e55" or, if it has no id, "attempt 3" or "opinion 2".
    pub name: String,
    /// The id of its level, or nothing if that cannot be read.
    pub level: String,
    /// What is wrong with it.
    pub cause: String,
}
