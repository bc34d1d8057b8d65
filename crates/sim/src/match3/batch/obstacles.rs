//! The parts of a level that what-if takes away, one at a time.

use std::fmt;

use cluefall_core::match3::{Item, Level, Role, Slot, Thing, Wall};
use cluefall_core::{Area, Cell};

/// Where a [`PlacedObstacle`] is in its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstaclePlace {
    /// One slot of a cell.
    Cell(Cell, Slot),
    /// The rectangle of a large thing.
    Large(Area, Slot),
    /// A wall.
    Wall(Wall),
    /// An index into [`Level::conveyors`].
    Conveyor(usize),
    /// An index into [`Level::regions`].
    Region(usize),
    /// An index into [`Level::drops`].
    Drop(usize),
}

/// One part of a level that may change its difficulty. It prints as, for example, "crate at c4", or in a level of
/// several boards as "crate at c4 on board 2".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedObstacle {
    /// Its board, from 0.
    pub board: usize,
    /// Where it is on that board.
    pub place: ObstaclePlace,
    description: String,
}

impl PlacedObstacle {
    /// Returns a level's obstacles and its pieces that are neither plain nor special: those on one cell in reading
    /// order, and then the large ones. Its walls, conveyors, regions and drops follow, and then those of each later board.
    pub fn all_in(level: &Level) -> Vec<Self> {
        let boards = level.boards().enumerate();
        let mut all: Vec<Self> = boards.flat_map(|(index, board)| Self::all_on(index, &board)).collect();
        if level.board_count() > 1 {
            for obstacle in &mut all {
                obstacle.description += &format!(" on board {}", obstacle.board + 1);
            }
        }
        all
    }

    fn all_on(board: usize, level: &Level) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |place, description| all.push(Self { board, place, description });
        for (cell, tile) in level.tiles.iter() {
            for slot in [Slot::Middle, Slot::Over, Slot::Under] {
                let element = tile.item(slot).and_then(|item| level.element_of(level.complete(item.into())));
                if let Some(element) = element
                    && !element.large
                    && matches!(element.role, Role::Obstacle | Role::Piece)
                {
                    add(ObstaclePlace::Cell(cell, slot), format!("{} at {cell}", element.shown_title()));
                }
            }
        }
        for large in &level.large {
            if let Some(element) = level.element(large.item.element) {
                let description = format!("{} at {}", element.shown_title(), large.area);
                add(ObstaclePlace::Large(large.area, element.slot), description);
            }
        }
        for &wall in &level.walls {
            add(ObstaclePlace::Wall(wall), format!("wall at {wall}"));
        }
        let at = |cell: Option<&Cell>| cell.map_or(String::new(), |cell| format!(" at {cell}"));
        for (index, track) in level.conveyors.iter().enumerate() {
            add(ObstaclePlace::Conveyor(index), format!("conveyor{}", at(track.first())));
        }
        for (index, region) in level.regions.iter().enumerate() {
            add(ObstaclePlace::Region(index), format!("region{}", at(region.cells.first())));
        }
        for (index, drop) in level.drops.iter().enumerate() {
            add(
                ObstaclePlace::Drop(index),
                format!("{} drop{}", level.describe(drop.thing), at(drop.at.first())),
            );
        }
        all
    }

    /// Returns the level without it. The goals stay as they are.
    pub(super) fn removed_from(&self, level: &Level) -> Level {
        let mut changed = level.clone();
        changed.edit_board(self.board, |board| self.remove_from(board));
        changed
    }

    fn remove_from(&self, changed: &mut Level) {
        let level = &changed.clone();
        let mut clear = |cell: Cell, slot: Slot| {
            let tile = &mut changed.tiles[cell];
            let left = if slot == Slot::Middle { replacement(level, tile.thing) } else { None };
            tile.set_item(slot, left);
        };
        match self.place {
            ObstaclePlace::Cell(cell, slot) => clear(cell, slot),
            ObstaclePlace::Large(area, slot) => {
                area.cells().for_each(|cell| clear(cell, slot));
                let is_in_slot = |item: Item| level.element(item.element).is_some_and(|it| it.slot == slot);
                changed.large.retain(|large| large.area != area || !is_in_slot(large.item));
            }
            ObstaclePlace::Wall(wall) => _ = changed.walls.remove(&wall),
            ObstaclePlace::Conveyor(index) => _ = changed.conveyors.remove(index),
            ObstaclePlace::Region(index) => _ = changed.regions.remove(index),
            ObstaclePlace::Drop(index) => _ = changed.drops.remove(index),
        }
    }
}

/// The plain piece that takes a thing's place: of the colour that it matches by, or else random.
fn replacement(level: &Level, thing: Thing) -> Option<Item> {
    let matches = level.element_of(thing).is_some_and(|element| element.matches);
    level.complete(thing).color().filter(|_| matches).map_or(Thing::Random, Thing::Piece).item()
}

impl fmt::Display for PlacedObstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.description)
    }
}
