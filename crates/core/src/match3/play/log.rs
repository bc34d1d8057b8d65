//! The model of a play log from another game's engine, which the audit checks.

use crate::match3::built_in::{JELLY, LOCK};
use crate::match3::{Level, Move, Name, Slot, Thing, Tile};
use crate::{Cell, Grid};

/// One statement of a log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LogEntry {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The statement.
    pub statement: LogStatement,
}

impl LogEntry {
    /// A statement on a line.
    pub fn new(line: usize, statement: LogStatement) -> Self {
        Self { line, statement }
    }
}

/// What a statement of a log says.
#[derive(Clone, Debug, PartialEq)]
pub enum LogStatement {
    /// The rules from here on. If the level has the logged boards' size, its walls, flow and so on apply too. The
    /// next board is accepted unchecked.
    Level(Box<Level>),
    /// The position at rest, before a move or a wave.
    Board(LoggedBoard),
    /// The player's move or booster, whether or not the game accepted it.
    Move(Move),
    /// Every cell whose piece a wave removed, a new special's cell included.
    Clear(Vec<LogPlace>),
    /// The next board is a shuffle of the last.
    Shuffle,
    /// The next board is accepted unchecked.
    Reset,
    /// A board that is cut short by the end of the log, with [`Thing::Random`] for each missing cell.
    PartialBoard(LoggedBoard),
    /// The statement on this line is cut short by the end of the log.
    CutOff,
}

/// A board as a log shows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoggedBoard {
    /// What stands on it, up to 16 x 16. An item with no timer does not show it, and each cell of a large thing has
    /// as much of that thing's state as the log gave.
    pub tiles: Grid<Tile>,
    /// Which of the level's boards it is, from 0, if the log says.
    pub index: Option<usize>,
    /// How many of its rows are under liquid, if the log says.
    pub liquid: Option<u8>,
    /// The hidden rows above it, the nearest last.
    pub queued: Vec<Vec<Thing>>,
    /// Whether the log gave its jelly.
    pub has_jelly: bool,
    /// Whether the log gave its locks.
    pub has_locks: bool,
    /// Whether the log gave all its underlays.
    pub has_underlays: bool,
    /// Whether the log gave all its covers.
    pub has_covers: bool,
    /// If the log ends at the last cell's token, the things whose longer tokens start with it, as `r*` does with `r`.
    pub last_cell_alternatives: Vec<Thing>,
}

impl LoggedBoard {
    /// A board with no hidden rows, underlays or covers given.
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self {
            tiles,
            index: None,
            liquid: None,
            queued: Vec::new(),
            has_jelly: false,
            has_locks: false,
            has_underlays: false,
            has_covers: false,
            last_cell_alternatives: Vec::new(),
        }
    }

    /// Whether the log would show a thing of this element, which lies in `slot`.
    pub fn shows(&self, slot: Slot, element: Name) -> bool {
        match slot {
            Slot::Over => self.has_covers || (self.has_locks && element == LOCK),
            Slot::Middle => true,
            Slot::Under => self.has_underlays || (self.has_jelly && element == JELLY),
        }
    }
}

/// A place that a log can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogPlace {
    /// A cell of the board.
    Board(Cell),
    /// A place in the hidden rows.
    Hidden {
        /// Its column, from 0.
        x: u8,
        /// How far above the top row it is, from 1.
        above: u8,
    },
}
