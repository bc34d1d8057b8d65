//! What a log says about one step.

use std::cell::OnceCell;

use cluefall_core::Cell;
use cluefall_core::match3::{Level, LogPlace, LoggedBoard, Move, Paths};

use super::turn_end::TurnEnd;

/// The boards before and after a step, and the statements between them.
#[derive(Clone, Copy)]
pub(super) struct StepEvidence<'a> {
    pub(super) level: &'a Level,
    /// The level's paths for each height of the liquid, as far as they have been needed.
    pub(super) paths: &'a [OnceCell<Paths>],
    /// The liquid's height as the step's wave begins.
    pub(super) liquid: u8,
    pub(super) turn: &'a TurnEnd,
    pub(super) before: &'a LoggedBoard,
    pub(super) moved: Option<&'a [Cell]>,
    pub(super) played: Option<&'a Move>,
    /// The `clear` statement, with its line.
    pub(super) clear: Option<(usize, &'a [LogPlace])>,
    /// The later board, with `Thing::Random` wherever the log was cut off before it.
    pub(super) after: &'a LoggedBoard,
    /// Whether the level's next board follows, so that the turn is over though `after` shows nothing.
    pub(super) ends_board: bool,
    pub(super) line: usize,
}

impl<'a> StepEvidence<'a> {
    pub(super) fn paths_at(&self, liquid: u8) -> &'a Paths {
        self.paths[usize::from(liquid)].get_or_init(|| self.level.paths_with_liquid(liquid))
    }

    /// Whether it is known which pieces have just moved, which decides where a new special stands.
    pub(super) fn knows_moved(&self) -> bool {
        self.moved.is_some() || self.played.is_some()
    }

    /// The indexes of the stages of the turn's end that the step could hold.
    pub(super) fn pending_stages(&self) -> Vec<usize> {
        self.turn.pending([&self.before.tiles, &self.after.tiles])
    }
}
