//! The layers of a level that can be hidden while it is painted.

use cluefall_core::Direction;
use cluefall_core::match3::{Level, Role, Slot, Thing};

use super::brush::Brush;

/// A part of what a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisibleLayer {
    /// Pieces, specials and deliverables.
    Pieces,
    /// Blockers.
    Blockers,
    /// Underlays.
    Underlays,
    /// Covers.
    Covers,
    /// Walls.
    Walls,
    /// Carpet.
    Carpet,
    /// Treasures.
    Treasures,
    /// Conveyors.
    Conveyors,
    /// Routes.
    Routes,
    /// Liquid.
    Liquid,
    /// Regions.
    Regions,
    /// Flow, portals, spawners, exits, queues and drops.
    Supply,
}

impl VisibleLayer {
    /// The layer that a brush paints on.
    pub fn of(level: &Level, brush: Brush) -> Self {
        match brush {
            Brush::Layer(Slot::Under, _) | Brush::Large(Slot::Under, _) => Self::Underlays,
            Brush::Layer(Slot::Over, _) | Brush::Large(Slot::Over, _) => Self::Covers,
            Brush::Thing(thing) => Self::of_thing(level, thing),
            Brush::Layer(Slot::Middle, item) | Brush::Large(Slot::Middle, item) => {
                item.map_or(Self::Blockers, |item| Self::of_thing(level, item.into()))
            }
            Brush::Wall(_) => Self::Walls,
            Brush::Carpet(_) => Self::Carpet,
            Brush::Treasure(_) => Self::Treasures,
            Brush::Conveyor(_) => Self::Conveyors,
            Brush::Route(_) => Self::Routes,
            Brush::Region(_) => Self::Regions,
            Brush::Flow(_) | Brush::Portal(_) | Brush::Spawner(_) | Brush::Exit(_) | Brush::Supply(_) => {
                Self::Supply
            }
        }
    }

    fn of_thing(level: &Level, thing: Thing) -> Self {
        let is_blocker = level.element_of(thing).is_some_and(|element| element.role == Role::Obstacle);
        if is_blocker { Self::Blockers } else { Self::Pieces }
    }

    /// Removes this layer from a copy of a level. The copy is then fit only for drawing.
    pub fn hide(self, level: &mut Level) {
        for cell in level.tiles.cells() {
            let is_on_layer = level.has_cell(cell) && Self::of_thing(level, level.tiles[cell].thing) == self;
            let tile = &mut level.tiles[cell];
            match self {
                Self::Underlays => tile.under = None,
                Self::Covers => tile.over = None,
                Self::Carpet => tile.carpet = false,
                Self::Supply => tile.flow = Direction::Down,
                _ if is_on_layer => tile.thing = Thing::Empty,
                _ => {}
            }
        }
        let mut large = std::mem::take(&mut level.large);
        large.retain(|large| Self::of(level, Brush::of(level, large.item.into())) != self);
        level.large = large;
        match self {
            Self::Walls => level.walls.clear(),
            Self::Treasures => level.treasures.clear(),
            Self::Conveyors => level.conveyors.clear(),
            Self::Routes => level.routes.clear(),
            Self::Liquid => level.liquid = 0,
            Self::Regions => level.regions.clear(),
            Self::Supply => {
                level.portals.clear();
                level.queues.clear();
                level.drops.clear();
                level.spawners = Some([].into());
                level.exits = Some([].into());
            }
            _ => {}
        }
    }
}
