//! The engine one step at a time, on any position.

use std::fmt;

use super::engine::{Engine, on_machine};
use super::{Flaw, Frame, Level, Move, Tile};
use crate::{Cell, Grid};

/// Answers what one wave or one fall would make of a position, with no deal, limit or end of turn.
///
/// The positions have the size and the holes of the level that it was made for, and no random pieces.
///
/// ```
/// use cluefall_core::match3::{Level, Origin, Sandbox};
///
/// let level = Level::from_rows(&["g b y", "r r r"]).unwrap();
/// let mut sandbox = Sandbox::new(&level).unwrap();
/// let cleared = sandbox.wave(&level.tiles, &[], None, &[]).pop().unwrap();
/// assert_eq!(cleared.groups.len(), 1);
/// let origins = sandbox.fall(&cleared.position.tiles).origins;
/// assert_eq!(origins["a2".parse().unwrap()], Some(Origin::Cell("a1".parse().unwrap())));
/// ```
#[derive(Clone)]
pub struct Sandbox(Engine);

impl fmt::Debug for Sandbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sandbox").field(on_machine!(&self.0, level())).finish()
    }
}

/// Where everything came from, once a fall has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fall {
    /// For each cell that holds something movable, where that was before.
    pub origins: Grid<Option<Origin>>,
    /// The cells that something slid out of or into.
    pub slid: Vec<Cell>,
}

/// Where something was before a fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// On the board.
    Cell(Cell),
    /// In this spawner's queue, after this many others.
    Queue(Cell, u32),
}

impl Sandbox {
    /// A sandbox with a level's rules, holes, walls and paths. Every new piece in it is a plain one.
    pub fn new(level: &Level) -> Result<Self, Flaw> {
        let level = Level { queues: Default::default(), drops: Vec::new(), ..level.clone() };
        let mut engine = Engine::checked(&level, 0)?;
        on_machine!(&mut engine, expect_anything());
        Ok(Self(engine))
    }

    /// The legal moves of a position that has no match.
    pub fn legal_moves(&mut self, tiles: &Grid<Tile>) -> Vec<Move> {
        let mut moves = Vec::new();
        on_machine!(&mut self.0, set_position(tiles, &[]));
        on_machine!(&self.0, list_moves(&mut moves));
        moves
    }

    /// The frames of one wave, ending with `Clear`; none if the wave would do nothing.
    ///
    /// `moved` has the cells whose pieces have just moved. The wave opens with `opening`, legal or not, if that
    /// is a tap or a swap of neighbours on the board. Flyers go to `targets`, in order, as far as those last.
    pub fn wave(
        &mut self,
        tiles: &Grid<Tile>,
        moved: &[Cell],
        opening: Option<Move>,
        targets: &[Cell],
    ) -> Vec<Frame> {
        let is_possible = |opening: &Move| match *opening {
            Move::Swap(a, b) => {
                a.direction_to(b).is_some()
                    && [a, b].iter().all(|&cell| tiles.get(cell).is_some_and(|tile| tile.thing.is_movable()))
            }
            Move::Tap(cell) => tiles.contains(cell),
        };
        on_machine!(&mut self.0, set_position(tiles, moved));
        on_machine!(&mut self.0, one_wave(opening.filter(is_possible), targets))
    }

    /// Lets a position fall and fill until it is at rest.
    pub fn fall(&mut self, tiles: &Grid<Tile>) -> Fall {
        on_machine!(&mut self.0, set_position(tiles, &[]));
        on_machine!(&mut self.0, one_fall())
    }
}
