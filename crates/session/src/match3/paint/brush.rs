//! The brushes that paint a match-3 level.

use std::collections::BTreeSet;

use cluefall_core::match3::{Item, Level, Slot, Thing, Wall};
use cluefall_core::{Area, Cell, Direction, Grid};
use cluefall_files::match3::rectangles;
use cluefall_project::level::Puzzle;

use super::edit::remove_invalid;
use super::items::{burying_underlay, turned};
use super::regions::RegionBrush;
use super::{conveyors, regions, routes, tracks};
use crate::tools::{self, Paint, StrokeTarget, Transform};

/// What a stroke puts on the board. Each brush works on one layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// What stands in the cell.
    Thing(Thing),
    /// A cover or an underlay in this slot, or none.
    Layer(Slot, Option<Item>),
    /// A large thing in this slot on each rectangle of the cells, or none.
    Large(Slot, Option<Item>),
    /// Walls round the cells, or none.
    Wall(bool),
    /// A treasure under each rectangle of the cells, with an underlay where there was none; or no treasure.
    Treasure(bool),
    /// Carpet, or none.
    Carpet(bool),
    /// The way that things fall.
    Flow(Direction),
    /// A portal, which only a drag can lay; or none at either end.
    Portal(bool),
    /// A spawner, or none.
    Spawner(bool),
    /// An exit, or none.
    Exit(bool),
    /// A spawner's queue and drops: left as they are, or removed.
    Supply(bool),
    /// A conveyor along a drag or round a rectangle, or none through the cells. A click reverses one.
    Conveyor(bool),
    /// A route along a drag or round a rectangle, or none through the cells. A click reverses one.
    Route(bool),
    /// A region, or none.
    Region(Option<RegionBrush>),
}

impl Brush {
    /// The brush that paints a thing where its element belongs.
    pub fn of(level: &Level, thing: Thing) -> Self {
        match level.element_of(thing) {
            Some(element) if element.large => Self::Large(element.slot, thing.item()),
            Some(element) if element.slot != Slot::Middle => Self::Layer(element.slot, thing.item()),
            _ => Self::Thing(thing),
        }
    }

    /// The thing that it paints, if it paints one.
    pub fn thing(self) -> Option<Thing> {
        match self {
            Self::Thing(thing) => Some(thing),
            Self::Layer(_, item) | Self::Large(_, item) => item.map(Thing::from),
            _ => None,
        }
    }

    /// The brush that clears this one's layer.
    #[must_use]
    pub const fn eraser(self) -> Self {
        match self {
            Self::Thing(_) => Self::Thing(Thing::Random),
            Self::Layer(slot, _) => Self::Layer(slot, None),
            Self::Large(slot, _) => Self::Large(slot, None),
            Self::Wall(_) => Self::Wall(false),
            Self::Treasure(_) => Self::Treasure(false),
            Self::Carpet(_) => Self::Carpet(false),
            Self::Flow(_) => Self::Flow(Direction::Down),
            Self::Portal(_) => Self::Portal(false),
            Self::Spawner(_) => Self::Spawner(false),
            Self::Exit(_) => Self::Exit(false),
            Self::Supply(_) => Self::Supply(false),
            Self::Conveyor(_) => Self::Conveyor(false),
            Self::Route(_) => Self::Route(false),
            Self::Region(_) => Self::Region(None),
        }
    }

    /// Returns the brush to use in a flipped or rotated copy of a stroke.
    #[must_use]
    pub fn transformed(self, level: &Level, transform: Transform) -> Self {
        match self {
            Self::Thing(thing) => Self::Thing(turned(level, thing, transform)),
            Self::Flow(direction) => Self::Flow(transform.direction(direction)),
            _ => self,
        }
    }

    /// The brush's display name, without its number of layers.
    pub fn name(self, level: &Level) -> String {
        match self {
            Self::Thing(thing) => level.describe(thing),
            Self::Layer(_, item) | Self::Large(_, item) => level.describe(item.into()),
            Self::Wall(_) => "wall".into(),
            Self::Treasure(_) => "treasure".into(),
            Self::Carpet(_) => "carpet".into(),
            Self::Flow(_) => "flow".into(),
            Self::Portal(_) => "portal".into(),
            Self::Spawner(_) => "spawner".into(),
            Self::Exit(_) => "exit".into(),
            Self::Supply(_) => "queue and drops".into(),
            Self::Conveyor(_) => "conveyor".into(),
            Self::Route(_) => "route".into(),
            Self::Region(_) => "region".into(),
        }
    }

    /// The cells that a fill from `start` covers: those joined to it that are the same on this layer.
    pub fn fill_region(self, level: &Level, start: Cell) -> Vec<Cell> {
        let paths = level.paths();
        let fill_keys = Grid::from_fn(level.tiles.width(), level.tiles.height(), |cell| {
            let tile = level.tiles[cell];
            let holding = |item: Option<Item>, value: usize| {
                (level.complete(item.into()), level.has_cell(cell).then_some(value))
            };
            let layer = |value: usize| holding(None, value);
            match self {
                Self::Thing(_) | Self::Wall(_) => (tile.thing, None),
                Self::Layer(slot, _) | Self::Large(slot, _) => holding(tile.item(slot), 0),
                Self::Treasure(_) => {
                    holding(tile.under, level.treasures.iter().any(|area| area.contains(cell)).into())
                }
                Self::Carpet(_) => layer(tile.carpet.into()),
                Self::Flow(_) => layer(tile.flow as usize),
                Self::Portal(_) | Self::Conveyor(_) | Self::Route(_) => layer(0),
                Self::Spawner(_) | Self::Supply(_) => layer(paths.spawners.contains(&cell).into()),
                Self::Exit(_) => layer(paths.exits.contains(&cell).into()),
                Self::Region(_) => {
                    layer(level.regions.iter().take_while(|region| !region.cells.contains(&cell)).count())
                }
            }
        });
        tools::flood(&fill_keys, start)
    }

    /// Whether a drag places one object between its two ends, whatever path it took.
    pub const fn spans(self) -> bool {
        matches!(self, Self::Large(_, Some(_)) | Self::Treasure(true) | Self::Portal(true))
    }

    /// Whether a drag lays one track along the path that it took.
    pub const fn lays_track(self) -> bool {
        matches!(self, Self::Conveyor(true) | Self::Route(true))
    }

    fn lay_track(self, level: &mut Level, path: &[Cell]) {
        match self {
            Self::Route(_) => routes::lay(level, path),
            _ => conveyors::lay(level, path),
        }
        remove_invalid(level);
    }

    /// Paints a straight drag: a rectangle, a portal, arrows that point along it, or else a line.
    pub(crate) fn drag(self, level: &mut Level, from: Cell, to: Cell) {
        match self {
            Self::Portal(true) => {
                if from != to && level.has_cell(from) && level.has_cell(to) {
                    level.portals.insert(from, to);
                }
            }
            _ if self.spans() => self.paint(level, Area::new(from, to).cells()),
            Self::Flow(_) => {
                let mut at = from;
                for next in tools::steps_between(from, to) {
                    if let Some(direction) = at.direction_to(next) {
                        Self::Flow(direction).paint(level, [at, next]);
                    }
                    at = next;
                }
            }
            _ if self.lays_track() => self.lay_track(level, &[from, to]),
            _ => self.paint(level, tools::line(from, to)),
        }
    }

    /// Paints the cells that are on the board.
    pub(crate) fn paint(self, level: &mut Level, cells: impl IntoIterator<Item = Cell>) {
        let cells: BTreeSet<Cell> = cells.into_iter().filter(|&cell| level.tiles.contains(cell)).collect();
        let solid: BTreeSet<Cell> = cells.iter().copied().filter(|&cell| level.has_cell(cell)).collect();
        let is_touched = |area: Area| area.cells().any(|cell| cells.contains(&cell));
        match self {
            Self::Large(slot, item) => {
                let mut large = std::mem::take(&mut level.large);
                let is_in_slot = |name| level.element(name).is_none_or(|element| element.slot == slot);
                large.retain(|large| !(is_touched(large.area) && is_in_slot(large.item.element)));
                level.large = large;
                if let Some(item) = item {
                    let covered = if slot == Slot::Middle { &cells } else { &solid };
                    rectangles(covered).into_iter().for_each(|area| level.put_large(area, item));
                    level.large.sort_by_key(|large| large.area);
                }
            }
            Self::Conveyor(false) => tracks::erase(&mut level.conveyors, &cells),
            Self::Route(false) => tracks::erase(&mut level.routes, &cells),
            Self::Region(None) => regions::paint(level, &cells, None),
            Self::Region(region) => regions::paint(level, &solid, region),
            Self::Treasure(is_on) => {
                level.treasures.retain(|&area| !is_touched(area));
                if is_on {
                    level.treasures.extend(rectangles(&solid));
                    level.treasures.sort();
                }
            }
            Self::Portal(false) => {
                level.portals.retain(|from, to| !cells.contains(from) && !cells.contains(to))
            }
            Self::Spawner(is_on) => toggle_cells(
                level,
                &solid,
                is_on,
                |level| &mut level.spawners,
                // The list is of the spawners that work while no liquid is over them.
                |level| level.paths_with_liquid(0).spawners,
            ),
            Self::Exit(is_on) => {
                toggle_cells(level, &solid, is_on, |level| &mut level.exits, |level| level.paths().exits)
            }
            Self::Supply(false) => {
                level.queues.retain(|cell, _| !cells.contains(cell));
                level.drops.retain_mut(|drop| {
                    let had_none = drop.at.is_empty();
                    drop.at = &drop.at - &cells;
                    had_none || !drop.at.is_empty()
                });
            }
            _ => {}
        }
        let burying = burying_underlay(level);
        for &cell in &cells {
            match self {
                Self::Thing(thing) => level.tiles[cell].thing = thing,
                Self::Layer(slot, item) => level.tiles[cell].set_item(slot, item),
                Self::Treasure(true) => level.tiles[cell].under = level.tiles[cell].under.or(burying),
                Self::Carpet(is_on) => level.tiles[cell].carpet = is_on,
                Self::Flow(direction) if level.has_cell(cell) => level.tiles[cell].flow = direction,
                Self::Wall(is_on) => {
                    for next in Direction::ALL.into_iter().filter_map(|direction| cell.step(direction)) {
                        match Wall::between(cell, next) {
                            Some(wall) if !is_on => _ = level.walls.remove(&wall),
                            Some(wall) if !cells.contains(&next) && level.has_cell(next) => {
                                level.walls.insert(wall);
                            }
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
        }
        remove_invalid(level);
    }
}

impl Paint for Brush {
    fn apply(self, puzzle: &mut Puzzle, target: &StrokeTarget, transform: Transform) {
        let Some(level) = puzzle.match3_mut() else { return };
        let brush = self.transformed(level, transform);
        match (target, brush) {
            (StrokeTarget::Edges(pairs), Self::Wall(is_on)) => {
                for wall in pairs.iter().filter_map(|&(a, b)| Wall::between(a, b)) {
                    _ = if is_on { level.walls.insert(wall) } else { level.walls.remove(&wall) };
                }
            }
            (StrokeTarget::Edges(_), _) => {}
            (StrokeTarget::Path(cells), _) if brush.lays_track() => brush.lay_track(level, cells),
            (StrokeTarget::Patch(cells), _) if brush.lays_track() => {
                if let Some((&first, &last)) = cells.iter().min().zip(cells.iter().max()) {
                    brush.lay_track(level, &tracks::ring(Area::new(first, last), !transform.mirrors()));
                }
            }
            (StrokeTarget::Path(cells), _) if brush.spans() && !cells.is_empty() => {
                brush.drag(level, cells[0], cells[cells.len() - 1]);
            }
            (StrokeTarget::Path(cells), Self::Flow(_)) if cells.len() > 1 => {
                cells.windows(2).for_each(|step| brush.drag(level, step[0], step[1]));
            }
            (StrokeTarget::Path(cells) | StrokeTarget::Patch(cells), _) => {
                brush.paint(level, cells.iter().copied())
            }
        }
    }

    fn loss(&self, before: &Puzzle, after: &Puzzle) -> Option<String> {
        if matches!(self, Self::Route(_)) {
            return None;
        }
        routes::loss(before.match3()?, after.match3()?, Some)
    }
}

/// Turns spawners or exits on or off. A set that equals the automatic one is left automatic.
fn toggle_cells(
    level: &mut Level,
    cells: &BTreeSet<Cell>,
    is_on: bool,
    field: fn(&mut Level) -> &mut Option<BTreeSet<Cell>>,
    in_force: fn(&Level) -> BTreeSet<Cell>,
) {
    let before = in_force(level);
    let after = if is_on { &before | cells } else { &before - cells };
    if after != before {
        *field(level) = None;
        *field(level) = (after != in_force(level)).then_some(after);
    }
}
