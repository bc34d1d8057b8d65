//! The ways that a logged game can depart from the rules.

use std::fmt;
use std::str::FromStr;

use cluefall_core::Cell;
use cluefall_core::match3::{Group, Input, Level, Name, Thing};

/// Declares [`Departure`] and its table of names from one list, so that the two always agree.
macro_rules! departures {
    ($($cause:ident $name:literal: $meaning:literal,)+) => {
        /// The likely cause of a departure. It reads and prints as its name, such as `hidden-match`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Departure {
            $(#[doc = concat!("`", $name, "`: ", $meaning, ".")] $cause,)+
        }

        const TABLE: &[(Departure, &str, &str)] = &[$((Departure::$cause, $name, $meaning),)+];
    };
}

departures! {
    HiddenMatch "hidden-match": "pieces were cleared together with a hidden piece",
    CrossAsRun "cross-as-run": "an L, a T or a plus was cleared as a single run",
    PartialMatch "partial-match": "only part of a match, a group or a path was cleared",
    MatchLeft "match-left": "a match was left standing",
    ExtraCascade "extra-cascade": "pieces matched by themselves, where only a move removes them",
    LoopLeft "loop-left": "a loop left pieces of its colour on the board",
    LoopRefill "loop-refill": "the refill after a loop has the loop's colour",
    LoopInside "loop-inside": "the pieces inside a loop did not become what the rules say",
    IllegalMove "illegal-move": "an illegal move was accepted",
    MoveRefused "move-refused": "a legal move did nothing",
    SpecialKind "special-kind": "a match made the wrong special, or one that it does not earn",
    SpecialCell "special-cell": "a new special stands in the wrong cell",
    SpecialMissing "special-missing": "a match did not make its special",
    NoBlast "no-blast": "a special was hit and did not fire",
    WrongBlast "wrong-blast": "a blast hit too much or too little",
    WrongDamage "wrong-damage": "a cover, a blocker or an underlay has the wrong layers",
    WrongEffect "wrong-effect": "an element or a conveyor did not act, or did what it cannot",
    WrongTimer "wrong-timer": "a timer shows the wrong number of moves",
    WrongWalk "wrong-walk": "a walker is not where its route takes it",
    WrongLiquid "wrong-liquid": "the liquid has the wrong height",
    WrongFlow "wrong-flow": "things fell the wrong way for the liquid",
    PieceLost "piece-lost": "a piece vanished with no cause",
    PieceDoubled "piece-doubled": "a piece is on the board twice",
    PieceChanged "piece-changed": "a piece became another, or pieces changed places",
    Floating "floating": "a piece is left floating, or a cell unfilled",
    BadShuffle "bad-shuffle": "a shuffle was not needed, changed the pieces, or left a match or no move",
    BadBoard "bad-board": "a board cannot follow the one before, as when its size or holes differ",
}

impl Departure {
    /// Every cause.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|&(cause, ..)| cause)
    }

    /// Its name in reports and for `--ignore`.
    pub const fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// What it means, in a few words.
    pub const fn meaning(self) -> &'static str {
        TABLE[self as usize].2
    }
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The error for a name that no cause has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no cause `{0}`: the causes are {names}", names = Vec::from_iter(Departure::all().map(Departure::name)).join(", "))]
pub struct UnknownDeparture(String);

impl FromStr for Departure {
    type Err = UnknownDeparture;

    fn from_str(name: &str) -> Result<Self, UnknownDeparture> {
        Self::all()
            .find(|cause| cause.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| UnknownDeparture(name.into()))
    }
}

/// One place where a log departs from the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The line of the move, the `clear` or the `board` at fault.
    pub line: usize,
    /// The likely cause.
    pub cause: Departure,
    /// What happened, in plain words.
    pub message: String,
    /// The cells concerned.
    pub cells: Vec<Cell>,
    /// Where a shape is at fault, the match mask of its key cell.
    pub mask: Option<u16>,
    /// The index of the [`AuditStep`](super::AuditStep) that shows it. A `bad-board` has no step of its own, and names
    /// the one before it, or 0 if there is none.
    pub step: usize,
}

impl Fault {
    pub(super) fn new(line: usize, cause: Departure, cells: Vec<Cell>, message: String) -> Self {
        Self { line, cause, message, cells, mask: None, step: 0 }
    }

    /// A fault in how a group was treated. `what` continues "the red match at a1:c1", or "the red path at a1 b1".
    pub(super) fn of_group(level: &Level, line: usize, cause: Departure, group: &Group, what: &str) -> Self {
        let color = group.color.map(|color| format!("{} ", color.name())).unwrap_or_default();
        if level.rules.input != Input::Swap {
            let name = match level.rules.input {
                _ if group.is_loop => format!("{color}loop"),
                Input::Link => format!("{color}path at {}", cell_list(&group.cells)),
                _ => format!("{color}group at {}", cell_list(&group.cells)),
            };
            return Self::new(line, cause, group.cells.clone(), format!("the {name} {what}"));
        }
        let areas: Vec<String> = group.runs.iter().chain(&group.squares).map(ToString::to_string).collect();
        let place = if areas.is_empty() { cell_list(&group.cells) } else { areas.join(" and ") };
        let key = group.key_cell();
        let mask = group.mask(key);
        let message = format!("the {color}match at {place} {what} (match mask {mask} at {key})");
        Self { mask: Some(mask), ..Self::new(line, cause, group.cells.clone(), message) }
    }
}

/// Returns a thing's name with its article: "a red piece", or "an egg".
pub(super) fn with_article(level: &Level, thing: Thing) -> String {
    let name = level.describe(thing);
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Returns "the hammer booster".
pub(super) fn booster_in_words(level: &Level, name: Name) -> String {
    let title = level.rules.booster(name).map_or_else(|| name.to_string(), |it| level.booster_title(it));
    format!("the {title} booster")
}

pub(super) fn rows_in_words(rows: u8) -> String {
    format!("{rows} row{}", if rows == 1 { "" } else { "s" })
}

/// Lists cells by name, the first eight at most.
pub(super) fn cell_list(cells: &[Cell]) -> String {
    let shown: Vec<String> = cells.iter().take(8).map(Cell::to_string).collect();
    match cells.len() - shown.len() {
        0 => shown.join(" "),
        more => format!("{} and {more} more", shown.join(" ")),
    }
}
