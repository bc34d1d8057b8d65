//! Runs the engine one step at a time, on any position.

use std::collections::BTreeSet;
use std::fmt;

use crate::match3::engine::{Boosters, Engine, dispatch};
use crate::match3::{Draws, Fall, Flaw, Frame, Input, Item, Large, Level, Move, Name, SpawnerDrop, Tile};
use crate::{Cell, Grid};

/// Plays a single step of a turn on a given position, with no deal or limit. The caller's [`Draws`] stand in for the seed.
///
/// The positions have the size and the holes of the level that it was made for, and no random pieces.
///
/// ```
/// use cluefall_core::match3::{Draws, Level, Origin, Sandbox};
///
/// let level = Level::from_rows(&["g b y", "r r r"]).unwrap();
/// let mut sandbox = Sandbox::new(&level).unwrap();
/// let cleared = sandbox.wave(&level.tiles, &[], None, &mut Draws::default()).pop().unwrap();
/// assert_eq!(cleared.groups.len(), 1);
/// let origins = sandbox.fall(&cleared.position.tiles).origins;
/// assert_eq!(origins["a2".parse().unwrap()], Some(Origin::Cell("a1".parse().unwrap())));
/// ```
#[derive(Clone)]
pub struct Sandbox {
    engine: Engine,
    large: Vec<Large>,
    liquid: u8,
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sandbox").field(dispatch!(&self.engine, level())).finish()
    }
}

impl Sandbox {
    /// A sandbox with the rules of a level, and its first board's holes, walls and paths. Every new piece in it is a plain one.
    pub fn new(level: &Level) -> Result<Self, Flaw> {
        // A drop with no spawner gives nothing, and keeps a custom thing in play under its own name.
        let spawned = level.queues.values().flatten().chain(level.drops.iter().map(|drop| &drop.thing));
        let customs: BTreeSet<_> = spawned.filter(|&&thing| level.custom_of(thing).is_some()).collect();
        let drops = customs.into_iter().map(|&thing| SpawnerDrop::new([], thing, 0.0)).collect();
        let level = Level { queues: Default::default(), drops, ..level.board(0) };
        Ok(Self {
            engine: Engine::checked(&level, 0, Boosters::With)?,
            large: level.large,
            liquid: level.liquid,
        })
    }

    /// Replaces the large things of the positions that follow. At first they are the level's.
    pub fn set_large(&mut self, large: &[Large]) {
        self.large = large.to_vec();
    }

    /// Sets the rows that are under liquid in the positions that follow. At first they are the level's.
    pub fn set_liquid(&mut self, rows: u8) {
        self.liquid = rows.min(dispatch!(&self.engine, level()).tiles.height());
    }

    /// Whether a move is legal in a position that has no match.
    pub fn is_legal(&mut self, tiles: &Grid<Tile>, player_move: &Move) -> bool {
        dispatch!(&mut self.engine, set_position(tiles, &self.large, self.liquid, &[]));
        dispatch!(&self.engine, is_legal(player_move))
    }

    /// The legal moves of a position that has no match, as [`Game::legal_moves`](super::Game::legal_moves) lists them.
    pub fn legal_moves(&mut self, tiles: &Grid<Tile>) -> Vec<Move> {
        let mut moves = Vec::new();
        dispatch!(&mut self.engine, set_position(tiles, &self.large, self.liquid, &[]));
        dispatch!(&self.engine, list_moves(&mut moves));
        moves
    }

    /// The frames of one wave, ending with `Clear` or, if things act or walk after it, `Effect` or `Walk`; none if the
    /// wave would do nothing.
    ///
    /// `moved` has the cells whose pieces have just moved. The wave starts with `player_move` if that is legal or, where
    /// the input is `Swap`, any tap or swap of neighbours on the board.
    pub fn wave(
        &mut self,
        tiles: &Grid<Tile>,
        moved: &[Cell],
        player_move: Option<&Move>,
        draws: &mut Draws,
    ) -> Vec<Frame> {
        let level = dispatch!(&self.engine, level());
        let is_movable = |item: Item| level.element(item.element).is_some_and(|element| element.is_movable());
        let can_move = |tile: &Tile| tile.thing.item().is_some_and(is_movable);
        let is_possible = |player_move: &&Move| match **player_move {
            Move::Swap(a, b) if level.rules.input == Input::Swap => {
                a.direction_to(b).is_some()
                    && [a, b].iter().all(|&cell| tiles.get(cell).is_some_and(can_move))
            }
            _ => true,
        };
        let player_move = player_move.filter(is_possible);
        dispatch!(&mut self.engine, set_position(tiles, &self.large, self.liquid, moved));
        dispatch!(&mut self.engine, single_wave(player_move, draws))
    }

    /// The frame in which the conveyors move.
    pub fn conveyors(&mut self, tiles: &Grid<Tile>) -> Vec<Frame> {
        dispatch!(&mut self.engine, set_position(tiles, &self.large, self.liquid, &[]));
        dispatch!(&mut self.engine, single_conveyor_step())
    }

    /// The frames in which an element's things act on their timers, ending with `Idle`; none if it is not in play.
    ///
    /// A thing acts if its timer is 0, and things that share a timer always do. If `is_reset`, they are set back instead.
    pub fn timer(
        &mut self,
        tiles: &Grid<Tile>,
        element: Name,
        is_reset: bool,
        draws: &mut Draws,
    ) -> Vec<Frame> {
        dispatch!(&mut self.engine, set_position(tiles, &self.large, self.liquid, &[]));
        dispatch!(&mut self.engine, single_timer(element, is_reset, draws))
    }

    /// Lets a position fall and fill until it is at rest.
    pub fn fall(&mut self, tiles: &Grid<Tile>) -> Fall {
        dispatch!(&mut self.engine, set_position(tiles, &self.large, self.liquid, &[]));
        dispatch!(&mut self.engine, single_fall())
    }
}
