//! What can go wrong in the runtime.

use cluefall_files::json::LevelError;
use cluefall_files::{LevelHash, ReadError};

/// Why a pack, a level or a save cannot be used, or a move cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A pack, a level or a save is damaged.
    #[error(transparent)]
    Damaged(#[from] ReadError),
    /// The level needs something from a later release. The pack's other levels may still load.
    #[error("the level `{level}` needs `{needs}`, which this release of the Cluefall runtime lacks")]
    Unsupported {
        /// The level's id.
        level: String,
        /// The name of what it needs.
        needs: String,
    },
    /// The pack has no level at this index.
    #[error("there is no level at index {index}: the pack has {count}, counted from 0")]
    NoSuchLevel {
        /// The index that was asked for.
        index: usize,
        /// How many levels the pack has.
        count: usize,
    },
    /// The pack is split, and the level is in this file.
    #[error("the pack is split, and this level is in its own file, `{0}`")]
    InOwnFile(String),
    /// The file of a split pack holds another level than its entry says.
    #[error("the pack lists the level `{listed}` here, and the file holds `{found}`: export the pack again")]
    OtherLevel {
        /// The id in the pack's entry.
        listed: String,
        /// The id in the file.
        found: String,
    },
    /// The save is of another level, or of another version of this one.
    #[error(
        "the save is of another level or version: its level's hash is {saved}, and this one's is {level}"
    )]
    OtherVersion {
        /// The hash in the save.
        saved: LevelHash,
        /// The hash of the level.
        level: LevelHash,
    },
    /// A save has a move that its game does not allow.
    #[error("move {number} of the save, `{text}`, cannot be played")]
    UnplayableSave {
        /// The number of the move, from 1.
        number: usize,
        /// The move.
        text: String,
    },
    /// The level cannot be played in the way that was asked for.
    #[error("{0}")]
    CannotStart(String),
    /// A text is not a move.
    #[error("{0}")]
    NotAMove(String),
}

impl From<LevelError> for Error {
    fn from(error: LevelError) -> Self {
        match error {
            LevelError::Damaged(error) => Self::Damaged(error),
            LevelError::Unsupported { level, needs } => Self::Unsupported { level, needs },
        }
    }
}
