//! Changes to a level that leave it without flaws: whatever loses its footing goes too.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use cluefall_core::match3::{Color, Goal, Level, MAX_LAYERS, MAX_SIDE, Rules, Thing, Tile, Wall};
use cluefall_core::{Area, Cell, Direction, Grid};

use crate::tools;

/// What a new level starts as: a plain board that can be won.
pub fn starter() -> Level {
    let mut level = Level::new(8, 8);
    level.goals.push(Goal::Collect(Color::Red, 30));
    level
}

/// What a stroke puts on the board. Each brush works on one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brush {
    /// What stands in the cell.
    Thing(Thing),
    /// This many layers of jelly.
    Jelly(u8),
    /// This many layers of lock. It takes only on pieces and specials.
    Lock(u8),
    /// Walls round the cells, or none.
    Wall(bool),
}

impl Brush {
    /// The brush that clears this one's layer.
    #[must_use]
    pub const fn eraser(self) -> Self {
        match self {
            Self::Thing(_) => Self::Thing(Thing::Random),
            Self::Jelly(_) => Self::Jelly(0),
            Self::Lock(_) => Self::Lock(0),
            Self::Wall(_) => Self::Wall(false),
        }
    }

    /// Its name in plain words, with no layers.
    pub fn name(self) -> String {
        match self {
            Self::Thing(thing) => thing.name(),
            Self::Jelly(_) => "jelly".into(),
            Self::Lock(_) => "lock".into(),
            Self::Wall(_) => "wall".into(),
        }
    }

    /// The cells that a fill from `start` covers: those joined to it that are the same on this layer.
    pub fn region(self, level: &Level, start: Cell) -> Vec<Cell> {
        let likeness = level.tiles.map(|tile| match self {
            Self::Thing(_) | Self::Wall(_) => (Some(tile.thing), None),
            Self::Jelly(_) => (None, (tile.thing != Thing::Hole).then_some(tile.jelly)),
            Self::Lock(_) => (None, tile.thing.is_piece().then_some(tile.lock)),
        });
        tools::flood(&likeness, start)
    }

    /// Paints the cells that are on the board.
    pub fn paint(self, level: &mut Level, cells: impl IntoIterator<Item = Cell>) {
        let cells: BTreeSet<Cell> = cells.into_iter().filter(|&cell| level.tiles.contains(cell)).collect();
        for &cell in &cells {
            match self {
                Self::Thing(thing) => level.tiles[cell].thing = thing,
                Self::Jelly(layers) => level.tiles[cell].jelly = layers.min(MAX_LAYERS),
                Self::Lock(layers) => level.tiles[cell].lock = layers.min(MAX_LAYERS),
                Self::Wall(stands) => {
                    for next in Direction::ALL.into_iter().filter_map(|way| cell.step(way)) {
                        match Wall::between(cell, next) {
                            Some(wall) if !stands => _ = level.walls.remove(&wall),
                            Some(wall) if !cells.contains(&next) && level.has_cell(next) => {
                                level.walls.insert(wall);
                            }
                            _ => {}
                        }
                    }
                }
            }
        }
        tidy(level);
    }
}

/// Crops or extends the board at its right and bottom edges. New cells hold random pieces.
pub fn resize(level: &mut Level, width: u8, height: u8) {
    let (width, height) = (width.clamp(1, MAX_SIDE), height.clamp(1, MAX_SIDE));
    let tiles = Grid::from_fn(width, height, |cell| level.tiles.get(cell).copied().unwrap_or_default());
    let crop = |area: &mut Area| {
        let last = Cell::new(area.last().x.min(width - 1), area.last().y.min(height - 1));
        let stays = tiles.contains(area.first());
        *area = Area::new(area.first(), last);
        stays
    };
    level.chests.retain_mut(|chest| crop(&mut chest.area));
    level.treasures.retain_mut(crop);
    level.tiles = tiles;
    tidy(level);
}

fn tidy(level: &mut Level) {
    let things = level.tiles.map(|tile| tile.thing);
    let exists = |cell: &Cell| things.get(*cell).is_some_and(|&thing| thing != Thing::Hole);
    level.chests.retain(|chest| chest.area.cells().all(|cell| things.get(cell) == Some(&Thing::Chest)));
    for cell in things.cells() {
        let tile = &mut level.tiles[cell];
        if tile.thing == Thing::Chest && !level.chests.iter().any(|chest| chest.area.contains(cell)) {
            tile.thing = Thing::Random;
        }
        if !tile.thing.is_piece() {
            tile.lock = 0;
        }
        if tile.thing == Thing::Hole {
            let Tile { jelly, carpet, .. } = tile;
            (*jelly, *carpet) = (0, false);
        }
    }
    level.treasures.retain(|area| area.cells().all(|cell| exists(&cell)));
    level.walls.retain(|wall| things.contains(wall.cells().1));
    level.spawners.iter_mut().chain(&mut level.exits).for_each(|cells| cells.retain(exists));
    level.queues.retain(|cell, _| exists(cell));
    level.portals.retain(|from, to| exists(from) && exists(to));
    level.drops.retain_mut(|drop| {
        let had_none = drop.at.is_empty();
        drop.at.retain(exists);
        had_none || !drop.at.is_empty()
    });
}

/// Renames a level's Rules file, so that it is still found when the level moves from one file to another.
pub(crate) fn keep_rules_file(level: &mut Level, from: &Path, to: &Path) {
    let name = Path::new(&level.rules_name);
    if from.parent() == to.parent() || name.is_absolute() || Rules::built_in(&level.rules_name).is_some() {
        return;
    }
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let (rules, folder) = (real(&from.with_file_name(name)), real(to.parent().unwrap_or(to)));
    let shared = rules.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    // On another drive, only the whole path will do.
    level.rules_name = if shared == 0 {
        rules.to_string_lossy().into()
    } else {
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        let parts = up.chain(rules.components().skip(shared));
        parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
    };
}
