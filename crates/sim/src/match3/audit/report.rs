//! The results of an audit, step by step.

use cluefall_core::match3::{Large, Level, Limit, Move, Thing, Tile};
use cluefall_core::{Cell, Grid};

use super::fault::{Departure, Fault};
use super::moves::swapped_cells;
use super::unchecked::Unchecked;

/// Another game's log, checked against the rules. `cluefall-files` reads a log from text.
///
/// ```
/// use cluefall_core::match3::{Level, LogEntry, LoggedBoard, LogStatement};
/// use cluefall_sim::match3::{Audit, Departure};
///
/// // The game shows the same board after a swap that makes three reds.
/// let board = LogStatement::Board(LoggedBoard::new(Level::from_rows(&["r r g", "b y r"])?.tiles));
/// let swap = LogStatement::Move("c1-c2".parse()?);
/// let audit = Audit::of(&[LogEntry::new(1, board.clone()), LogEntry::new(4, swap), LogEntry::new(5, board)]);
/// assert_eq!((audit.faults[0].line, audit.faults[0].cause), (4, Departure::MoveRefused));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audit {
    /// The departures, in the order of their lines.
    pub faults: Vec<Fault>,
    /// Every step from one logged board to the next, or to where the log ends.
    pub steps: Vec<AuditStep>,
    /// The places that were not judged, or only in part, in the order of their lines.
    pub unchecked: Vec<Unchecked>,
    /// The levels that the steps were checked against, one for each board of each game in the log.
    pub(super) levels: Vec<Level>,
}

/// One step from a logged board to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct AuditStep {
    /// The line of the later board, or of the last statement if no board follows.
    pub line: usize,
    /// The earlier board.
    pub before: Grid<Tile>,
    /// How many of its rows are under liquid.
    pub liquid: u8,
    /// Its large things. Where the log does not show their layers, they have the most that they can.
    pub large: Vec<Large>,
    /// The hidden rows above the earlier board, the nearest last.
    pub queued: Vec<Vec<Thing>>,
    /// The move that was made on it.
    pub played: Option<Move>,
    /// The cells whose pieces the rules remove.
    pub cleared_by_rules: Vec<Cell>,
    /// The cells whose pieces the game removed, as it says or as its board suggests.
    pub cleared_by_game: Vec<Cell>,
    /// The board that the rules give, with [`Thing::Random`] for each new piece.
    pub expected: Grid<Tile>,
    /// The later board, with [`Thing::Random`] wherever the log does not show it.
    pub logged: Grid<Tile>,
    /// The liquid's height on the board that the rules give, and on the later board.
    pub later_liquid: [u8; 2],
    /// Whether it went unjudged. [`Audit::unchecked`] says why.
    pub is_undecided: bool,
    /// Whether the later board is a shuffle.
    pub(super) is_shuffle: bool,
    /// The new things of the later board with their spawners, each spawner's in the order that they came.
    pub(super) spawned: Vec<(Cell, Thing)>,
    /// The index of its level in the audit's `levels`.
    pub(super) level_index: usize,
}

impl Audit {
    /// How many steps were judged.
    pub fn checked(&self) -> usize {
        self.steps.iter().filter(|step| !step.is_undecided).count()
    }

    /// Whether the log passes: it has no fault, and at least one step was judged.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.checked() > 0
    }

    /// The faults by cause, the rarest first, so that the odd bug stands out from a common difference.
    pub fn by_cause(&self) -> Vec<(Departure, Vec<&Fault>)> {
        let faults_of =
            |cause| (cause, self.faults.iter().filter(|fault| fault.cause == cause).collect::<Vec<_>>());
        let mut causes: Vec<_> =
            Departure::all().map(faults_of).filter(|(_, faults)| !faults.is_empty()).collect();
        causes.sort_by_key(|(_, faults)| faults.len());
        causes
    }

    /// Returns the level, with its rules, walls and paths, that a step was checked against.
    pub fn level_of_step(&self, step: usize) -> Option<&Level> {
        self.levels.get(self.steps.get(step)?.level_index)
    }

    /// The two cells whose things a step's move exchanges, if it is a swap.
    pub fn swapped_in(&self, step: usize) -> Option<(Cell, Cell)> {
        swapped_cells(self.level_of_step(step)?, self.steps[step].played.as_ref()?)
    }

    /// Returns what is needed to replay the turn that a step is in: a level with the logged board and the log's
    /// new pieces in its queues, and the turn's move if it has one.
    pub fn turn(&self, step: usize) -> Option<(Level, Option<Move>)> {
        let mut level = self.level_of_step(step)?.clone();
        let follows = |index: usize| {
            let before = &self.steps[index - 1];
            let this = &self.steps[index];
            this.played.is_none()
                && this.level_index == before.level_index
                && this.before == before.logged
                && (!before.cleared_by_game.is_empty() || before.before != before.logged)
        };
        let first = (1..=step).rfind(|&index| !follows(index)).unwrap_or(0);
        let end = (step + 1..self.steps.len()).find(|&index| !follows(index)).unwrap_or(self.steps.len());
        level.tiles = self.steps[first].before.clone();
        level.large = self.steps[first].large.clone();
        level.liquid = self.steps[first].liquid;
        level.limit = Limit::Moves(99);
        level.queues = Default::default();
        level.hazard = None;
        level.goals.clear();
        for &(spawner, thing) in self.steps[first..end].iter().flat_map(|step| &step.spawned) {
            level.queues.entry(spawner).or_default().push(thing);
        }
        Some((level, self.steps[first].played.clone()))
    }
}
