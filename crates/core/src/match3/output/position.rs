//! A snapshot of a game as plain data.

use std::fmt;

use crate::match3::{Large, Thing, Tile};
use crate::{Area, Cell, Grid};

/// Whether a game is still being played, or how it ended. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// It is the player's turn.
    Playing,
    /// Every goal is met.
    Won,
    /// The moves or the time ran out, or an element's effect lost the level.
    Lost,
    /// There is no legal move, and no shuffle gives one.
    Stuck,
    /// One turn passed 1000 waves or 100,000 effects, or effects gave over 1000 extra moves or seconds.
    Runaway,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["playing", "won", "lost", "stuck", "runaway"][*self as usize])
    }
}

/// A game at one moment, as plain data. Walls, portals and the like never change, and are in the level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// Which of the level's boards is in play, from 0. All the rest is about that one.
    pub board: usize,
    /// Its cells, each with the flow that was painted.
    pub tiles: Grid<Tile>,
    /// How many rows, from the bottom, are under liquid.
    pub liquid: u8,
    /// The large things, with the layers that they have left.
    pub large: Vec<Large>,
    /// The treasures that are left.
    pub treasures: Vec<Area>,
    /// The cells whose things were swapped, fell or spawned since the last wave.
    pub moved: Vec<Cell>,
    /// Each spawner with its next three things, the soonest first. A cap or a goal may yet change a drop.
    pub queued: Vec<(Cell, [Thing; 3])>,
    /// The hazard's next strike.
    pub hazard: Option<HazardWarning>,
    /// The score.
    pub score: u64,
    /// What remains of each of the board's goals.
    pub goals: Vec<u32>,
    /// The moves that are left, under a move limit.
    pub moves_left: Option<u32>,
    /// The seconds that are left, under a time limit.
    pub seconds_left: Option<f64>,
    /// Whether the game is still being played, or how it ended.
    pub outcome: Outcome,
}

/// The hazard's next strike, as it is announced to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HazardWarning {
    /// The marked piece, if there is one just now.
    pub target: Option<Cell>,
    /// The moves until the strike: 1 if it follows the next move, 0 if it comes in this turn.
    pub moves: u32,
}
