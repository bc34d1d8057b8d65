//! The frames of a recorded turn, each with a position and the events that led to it.

use std::fmt;

use crate::match3::{Color, Item, Motion, Name, Position, Shape, Slot, Thing, Trigger, Zone};
use crate::{Area, Cell, Direction};

/// One step of a turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Which kind of step this is.
    pub phase: Phase,
    /// The number, from 1, of the turn's latest wave; 0 before its first.
    pub wave: u32,
    /// The booster that the turn began with, if it began with one.
    pub booster: Option<Name>,
    /// The game after this frame's events.
    pub position: Position,
    /// The wave's groups, in its `Match`, `Blast` and `Clear` frames.
    pub groups: Vec<Group>,
    /// The wave's blasts in the order that they fired, in its `Blast` and `Clear` frames.
    pub blasts: Vec<Blast>,
    /// What changed since the frame before.
    pub events: Vec<Event>,
}

/// The kinds of step in a turn. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The board as it was dealt, when a cascade or a shuffle follows before the first move.
    Deal,
    /// The next board as it was dealt, once the goals of the one before are met. It has no events.
    Board,
    /// The player's two pieces have changed places.
    Swap,
    /// The swap was illegal, and they have gone back.
    SwapBack,
    /// A wave has found its groups. Nothing has changed yet.
    Match,
    /// Specials fire. Nothing is damaged yet.
    Blast,
    /// The wave's damage is done, and its new specials are placed.
    Clear,
    /// One tick of the fall.
    Fall,
    /// Elements have acted, after a wave's damage or on their timers.
    Effect,
    /// Walkers have taken one step.
    Walk,
    /// The conveyors have moved.
    Conveyor,
    /// The hazard has struck.
    Hazard,
    /// The pieces have been shuffled.
    Shuffle,
    /// The turn is over: the last frame of every turn.
    Idle,
}

impl Phase {
    /// How long the editor usually takes to animate such a step.
    pub const fn milliseconds(self) -> u16 {
        match self {
            Self::Idle => 0,
            Self::Fall => 65,
            Self::Match => 120,
            Self::Swap | Self::SwapBack => 160,
            Self::Walk => 200,
            Self::Clear => 240,
            Self::Blast => 280,
            Self::Deal | Self::Conveyor => 350,
            Self::Effect => 450,
            Self::Hazard => 550,
            Self::Shuffle => 600,
            Self::Board => 1200,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "deal",
            "board",
            "swap",
            "swap back",
            "match",
            "blast",
            "clear",
            "fall",
            "effect",
            "walk",
            "conveyor",
            "hazard",
            "shuffle",
            "idle",
        ];
        f.pad(names[*self as usize])
    }
}

/// Runs, squares and drawn shapes of one colour that share cells, or the cells that a tap or a path takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// Its colour; none if its pieces are all wild, or match only themselves.
    pub color: Option<Color>,
    /// Its cells, in reading order.
    pub cells: Vec<Cell>,
    /// Its straight lines of three or more.
    pub runs: Vec<Area>,
    /// Its squares of two by two.
    pub squares: Vec<Area>,
    /// The rules' shapes that it has, best first. The first decides its special.
    pub shapes: Vec<Shape>,
    /// The special that it earns.
    pub earned: Option<EarnedSpecial>,
    /// Whether a loop made it. It then has every piece of its colour, and its shapes are those of the path.
    pub is_loop: bool,
}

/// The special that a group earns, and why it stands where it does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EarnedSpecial {
    /// The special.
    pub thing: Thing,
    /// Where it stands.
    pub cell: Cell,
    /// The cells where it was allowed to stand.
    pub candidates: Vec<Cell>,
    /// Whether its cell was chosen because the piece there had just moved. Otherwise it is the topmost, then
    /// rightmost, candidate.
    pub just_moved: bool,
}

/// The thing whose effect something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Actor {
    /// Where it acts from: its cell, or the top left one of a large thing.
    pub cell: Cell,
    /// What it is. In a combination, the first special.
    pub item: Item,
    /// In a combination, the second special.
    pub partner: Option<Item>,
    /// What made it act.
    pub trigger: Trigger,
    /// The booster, if it is one and not a thing. `item` then has only this name, and `trigger` means nothing.
    pub booster: Option<Name>,
}

/// The cells that one effect of one thing, or of one combination, hits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blast {
    /// What fired.
    pub actor: Actor,
    /// How it found its cells.
    pub kind: BlastKind,
    /// The cells that it hits, in reading order.
    pub cells: Vec<Cell>,
    /// Whether the pieces that it hits splash their neighbours.
    pub splashes: bool,
    /// What set it off.
    pub cause: Cause,
}

/// How a blast found its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlastKind {
    /// By a zone other than those below.
    Area(Zone),
    /// By this colour, if any was left.
    Color(Option<Color>),
    /// By rolling on in the direction of a swap.
    Roll(Direction),
    /// By flying to this cell. Any other cells are those of the special that it carried.
    Flight(Cell),
    /// By the things of this name, which alone are damaged.
    Damage(Name),
}

/// Why a cell was hit. An index is into the frame's `groups` or `blasts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The player swapped or tapped the special there.
    Move,
    /// It is in this group.
    Group(usize),
    /// It is in this blast.
    Blast(usize),
    /// It is next to this group.
    GroupSplash(usize),
    /// It is next to a piece that this blast hit.
    BlastSplash(usize),
    /// Pieces were removed elsewhere.
    Collected,
    /// A wave began, which is all that it waited for.
    NextWave,
    /// Its timer ran out.
    Timer,
    /// It reached an exit.
    Delivery,
    /// The player used a booster.
    Booster,
}

/// One change to a position. All the `Moved` events of a frame happen at once, except in an `Effect`
/// frame, where they come in pairs that change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A thing went from one cell to another, with its cover.
    Moved {
        /// The cell that it left.
        from: Cell,
        /// The cell that it reached.
        to: Cell,
        /// How it went.
        motion: Motion,
    },
    /// A spawner received a thing.
    Spawned {
        /// Where it happened.
        cell: Cell,
        /// What entered.
        thing: Thing,
    },
    /// An effect or a loop turned a plain piece into another element.
    Converted {
        /// Where it happened.
        cell: Cell,
        /// What it became.
        thing: Thing,
    },
    /// A piece or special was removed.
    Removed {
        /// Where it happened.
        cell: Cell,
        /// What was removed.
        thing: Thing,
        /// What hit it.
        cause: Cause,
    },
    /// Something lost layers, other than a piece or a special that was removed. A large thing reports once, at a
    /// cell that was hit.
    Damaged {
        /// Where it happened.
        cell: Cell,
        /// Where in the cell it lies.
        slot: Slot,
        /// What lost the layers.
        before: Item,
        /// What is left of it.
        after: Option<Item>,
        /// What hit it.
        cause: Cause,
    },
    /// A deliverable left by an exit, or at the end of its route.
    Delivered {
        /// Where it happened.
        cell: Cell,
        /// What was delivered.
        item: Item,
    },
    /// A group earned a special.
    Made {
        /// Where it happened.
        cell: Cell,
        /// The special.
        thing: Thing,
        /// The group's index in the frame's `groups`.
        group: usize,
    },
    /// Carpet spread to a cell.
    Carpeted {
        /// Where it happened.
        cell: Cell,
    },
    /// A treasure was collected.
    Unearthed {
        /// The cells that it lay under.
        area: Area,
    },
    /// An effect put, replaced, recoloured or healed something. A large thing reports at each of its cells, and
    /// `Put` and a random `Recolor` report even where nothing differs.
    Changed {
        /// Where it happened.
        cell: Cell,
        /// Where in the cell.
        slot: Slot,
        /// What was there.
        before: Option<Item>,
        /// What is there now.
        after: Option<Item>,
        /// All the cells of what is there now.
        area: Area,
        /// Whose effect it is.
        actor: Actor,
    },
    /// A spawner's piece came with a cover or an underlay.
    Layered {
        /// Where it happened.
        cell: Cell,
        /// Where in the cell.
        slot: Slot,
        /// The cover or the underlay.
        item: Item,
    },
    /// A timer that is shown counted down or was set back. A large thing reports at each of its cells.
    Timer {
        /// Where it happened.
        cell: Cell,
        /// Where in the cell.
        slot: Slot,
        /// The item's new timer.
        timer: Option<u8>,
    },
    /// An effect counted toward the goals.
    Credited {
        /// The element that was counted.
        target: Name,
        /// How many.
        count: u8,
        /// Whose effect it is.
        actor: Actor,
    },
    /// An effect gave moves or seconds.
    MovesAdded {
        /// How many.
        amount: i8,
        /// Whose effect it is.
        actor: Actor,
    },
    /// An effect raised or lowered the liquid, as far as the board allows. The position has its new height.
    LiquidRaised {
        /// By how many rows it asked.
        rows: i8,
        /// Whose effect it is.
        actor: Actor,
    },
    /// An effect lost the level.
    Lost {
        /// Whose effect it is.
        actor: Actor,
    },
    /// The hazard removed a piece.
    Struck {
        /// Where it happened.
        cell: Cell,
        /// The piece that is gone.
        thing: Thing,
        /// What it left in its place.
        left: Option<Item>,
    },
}
