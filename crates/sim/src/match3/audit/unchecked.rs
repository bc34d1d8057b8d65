//! The parts of a log that could not be judged.

/// A place in a log that was not judged, or only in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unchecked {
    /// Its line, which is also that of its [`AuditStep`](super::AuditStep) if it has one.
    pub line: usize,
    /// What the log lacks there.
    pub reason: UncheckedReason,
}

/// Why a place in a log was not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UncheckedReason {
    /// The log does not settle where flyers landed.
    Flyers,
    /// The log does not settle what elements' effects did.
    Effects,
    /// A cover or an underlay may have changed where the log does not show it.
    Locks,
    /// The liquid may have risen or fallen where the log does not show it.
    Liquid,
    /// Several waves may lie between two boards.
    Cascade,
    /// A move, a `clear` or a shuffle has no usable board before it.
    NoBoardBefore,
    /// A move, a `clear` or a shuffle has no board after it.
    NoBoardAfter,
    /// The log ends within a statement.
    CutOff,
}

impl UncheckedReason {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flyers => "flyers",
            Self::Effects => "effects",
            Self::Locks => "locks",
            Self::Liquid => "liquid",
            Self::Cascade => "cascade",
            Self::NoBoardBefore => "no-board-before",
            Self::NoBoardAfter => "no-board-after",
            Self::CutOff => "cut-off",
        }
    }

    /// What was not checked, and why.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Flyers => "the log does not settle where flyers landed",
            Self::Effects => "the log does not settle what elements' effects did",
            Self::Locks => {
                "a cover or an underlay may have changed unseen; log `over` and `under` after each board"
            }
            Self::Liquid => "the liquid's height is not known; log it, as in `board liquid 3`",
            Self::Cascade => {
                "the log does not show all that happened in the turn; log a board after each wave"
            }
            Self::NoBoardBefore => "there is no board to start from",
            Self::NoBoardAfter => "no board follows, so the result is unknown",
            Self::CutOff => "the log ends within this statement, so the rest of it is unknown",
        }
    }
}
