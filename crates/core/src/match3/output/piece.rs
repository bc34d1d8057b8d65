//! Pieces with lasting ids, and the changes by which a game animates them with no knowledge of the rules.

use std::time::Duration;

use crate::match3::{Item, Motion, Name, Outcome, Phase, Slot};
use crate::{Area, Cell, Direction};

/// Where a piece lies in its cell. Draw the layers in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Carpet, whose element is [`Piece::CARPET`].
    Carpet,
    /// A treasure, whose element is [`Piece::TREASURE`].
    Treasure,
    /// An underlay.
    Under,
    /// What stands on the cell.
    Middle,
    /// A cover.
    Over,
}

impl From<Slot> for Layer {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Over => Self::Over,
            Slot::Middle => Self::Middle,
            Slot::Under => Self::Under,
        }
    }
}

/// Anything on a board that can appear, move, change or go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its number, from 1. It lasts until the piece is removed, and no other piece of the game ever has it.
    pub id: u32,
    /// Where it lies in its cells.
    pub layer: Layer,
    /// Its cells. Only a large thing and a treasure have more than one.
    pub area: Area,
    /// What it is.
    pub item: Item,
}

impl Piece {
    /// The element of a piece on [`Layer::Carpet`].
    pub const CARPET: Name = Name::new("carpet");
    /// The element of a piece on [`Layer::Treasure`].
    pub const TREASURE: Name = Name::new("treasure");

    /// Its cell, or the top left one.
    pub const fn cell(&self) -> Cell {
        self.area.first()
    }
}

/// Why a piece appeared, changed or went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The board begins with it.
    Deal,
    /// It enters from a spawner, moving this way.
    Spawner(Direction),
    /// A group earned it.
    Reward,
    /// The player swapped or tapped it.
    Move,
    /// It was in a group.
    Match,
    /// A blast reached it.
    Blast,
    /// It was next to a group or a blast.
    Splash,
    /// It left by an exit, or at the end of its route.
    Delivery,
    /// The hazard struck it.
    Hazard,
    /// Its timer counted down, ran out or was set back.
    Timer,
    /// The piece or the booster on these cells acted on it. A booster that needs no cell acts from the whole board.
    Effect(Area),
    /// Any other rule, such as the one that spreads carpet.
    Rule,
}

/// One change to what a player sees. A `piece` is as the change leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's comment names its fields")]
pub enum Change {
    /// The board with this index begins: every piece goes, and all that is on it is then stated anew.
    Board(usize),
    /// A piece appeared.
    Spawned { piece: Piece, reason: Reason },
    /// A piece went from one cell to another. A cover moves with what is under it, by a change of its own.
    Moved { piece: Piece, from: Cell, motion: Motion },
    /// A piece is in the wave's group of this number. Nothing has happened to it yet.
    Matched { piece: Piece, group: usize },
    /// A piece fires, in a combination with its `partner` if it has one.
    Fired { piece: Piece, partner: Option<Item> },
    /// The wave's blast of this number reaches a cell, from the cells of the piece or the booster that fired it.
    Blasted { cell: Cell, from: Area, blast: usize },
    /// A piece that was `before` lost layers, and is still there.
    Hit { piece: Piece, before: Item, reason: Reason },
    /// A piece that was `before` has another element, colour or timer, or more layers.
    Became { piece: Piece, before: Item, reason: Reason },
    /// A piece is gone.
    Removed { piece: Piece, reason: Reason },
    /// The hazard will strike the piece with this id, or none, after this many moves.
    Targeted { id: Option<u32>, moves: u32 },
    /// The score is now this.
    Score(u64),
    /// This much remains of the board's goal with this index.
    Goal { index: usize, remaining: u32 },
    /// This many moves are left.
    MovesLeft(u32),
    /// This much of a time limit is left.
    TimeLeft(Duration),
    /// This many rows, from the bottom, are under liquid.
    Liquid(u8),
    /// The game has ended, or goes on after extra moves.
    Outcome(Outcome),
}

/// A change, and when in its turn it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceEvent {
    /// The step of the turn, from 0. Animate the events of one tick together, and the ticks one after another.
    pub tick: u32,
    /// The number, from 1, of the turn's latest wave; 0 before its first.
    pub wave: u32,
    /// Which kind of step the tick is.
    pub phase: Phase,
    /// What changes.
    pub change: Change,
}
