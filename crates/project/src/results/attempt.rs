//! An attempt that has been replayed, and one that could not be.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::Cell;
use cluefall_core::match3::{Move, Outcome};
use cluefall_core::nonogram::Mark;
use cluefall_files::LevelHash;
use cluefall_files::results::{AttemptOutcome, AttemptRecord, DamagedEntry, Opinion};

use super::heat::MoveHeat;
use crate::format::printable;
use crate::level::Puzzle;
use crate::storage::{self, SaveError, refused};

/// One player's game, whose moves give the outcome and the score that it recorded.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The player's id.
    pub player: String,
    /// What the page recorded. An unfinished match-3 game that its player left for another has the outcome `GaveUp`.
    pub record: AttemptRecord,
    /// The [version](super::version_of) of its level.
    pub version: LevelHash,
    /// The level as it was played.
    pub puzzle: Arc<Puzzle>,
    /// Its moves.
    pub moves: PlayedMoves,
    /// How it counts in the win rate.
    pub counted: Counted,
    /// The boosters that were used, extra moves included.
    pub boosters: u64,
    /// The moves or seconds that a win with no booster had to spare.
    pub limit_left: Option<u32>,
    /// Whether it went on after it was lost.
    pub(super) ran_out: bool,
    pub(super) heat: MoveHeat,
}

/// The moves of a game of either kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayedMoves {
    /// Moves and boosters.
    Match3(Vec<Move>),
    /// The marks of each stroke.
    Nonogram(Vec<Vec<(Cell, Mark)>>),
}

/// How an attempt counts in the win rate, which stands beside that of a bot that has no boosters and never gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// It was won with no booster.
    Win,
    /// It was lost, or given up after a move. What extra moves made of it later does not count.
    Loss,
    /// A booster was used in mid-game. People do that when they are losing, so it counts as a loss, though it
    /// `might_have_won` without the booster if it went on to win.
    Boosted {
        /// Whether it was won, and without first running out of moves.
        might_have_won: bool,
    },
    /// It says nothing of how the bot's game would go: it has no move, began with a booster, or is not over yet.
    LeftOut,
}

impl Counted {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss | Self::Boosted { .. } => "loss",
            Self::LeftOut => "left_out",
        }
    }

    /// How a game with no booster counts.
    pub(super) fn of_plain(record: &AttemptRecord) -> Self {
        match record.outcome {
            AttemptOutcome::Game(Outcome::Won) => Self::Win,
            AttemptOutcome::Game(Outcome::Playing) => Self::LeftOut,
            AttemptOutcome::GaveUp if record.moves.is_empty() => Self::LeftOut,
            AttemptOutcome::GaveUp | AttemptOutcome::Game(_) => Self::Loss,
        }
    }
}

impl Attempt {
    /// Whether it was won, with or without boosters.
    pub fn is_won(&self) -> bool {
        self.record.outcome == AttemptOutcome::Game(Outcome::Won)
    }

    /// How many moves or strokes were made. A booster is not one.
    pub fn moves_made(&self) -> u64 {
        match &self.moves {
            PlayedMoves::Match3(moves) => {
                moves.iter().filter(|it| !matches!(it, Move::Booster(..))).count() as u64
            }
            PlayedMoves::Nonogram(strokes) => strokes.len() as u64,
        }
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.record.outcome == AttemptOutcome::Game(Outcome::Playing)
    }

    /// Notes that its player went on to another game. People walk away from a match-3 game that they are losing, but
    /// may well put a long nonogram aside.
    pub(super) fn mark_left(&mut self) {
        if self.is_unfinished() && matches!(&self.moves, PlayedMoves::Match3(moves) if !moves.is_empty()) {
            self.record.outcome = AttemptOutcome::GaveUp;
            if self.boosters == 0 {
                self.counted = Counted::of_plain(&self.record);
            }
        }
    }

    /// Orders the copies of one attempt that several files hold: the greatest has got furthest.
    pub(super) fn progress(&self) -> impl Ord + use<> {
        let record = &self.record;
        (record.moves.len(), !self.is_unfinished(), record.problems.len(), record.milliseconds, record.hints)
    }

    /// Saves it as a replay file. Unless asked to `replace`, it writes over nothing but a replay.
    pub fn save_replay(&self, path: &Path, replace: bool) -> Result<(), SaveError> {
        match (&*self.puzzle, &self.moves) {
            (Puzzle::Match3(level), PlayedMoves::Match3(moves)) => {
                storage::save_replay(path, level, self.record.seed, moves, replace)
            }
            _ => Err(refused(path, "a nonogram has no replay file: open the attempt in the editor")),
        }
    }
}

/// A player's latest rating and comment on one version of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerOpinion {
    /// The player's id.
    pub player: String,
    /// The [version](super::version_of) of the level.
    pub version: LevelHash,
    /// What they said.
    pub opinion: Opinion,
}

/// An attempt or an opinion that does not count. It prints on one line, with no control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetAside {
    /// The file that holds it.
    pub file: PathBuf,
    /// The name of its level or, if no attempt on that counts, the id.
    pub level_title: String,
    /// Which it is, and why.
    pub entry: DamagedEntry,
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DamagedEntry { name, cause, .. } = &self.entry;
        let level = &self.level_title;
        let level = if level.is_empty() { String::new() } else { format!("level {level}, ") };
        f.write_str(&printable(&format!("{}: {level}{name}: {cause}", self.file.display())))
    }
}
