//! Computes where things spawn, fall, slide and exit on a level's board.

use std::collections::BTreeSet;

use crate::match3::Level;
use crate::{Cell, Direction, Grid};

/// Where things enter, fall, slide and leave. It depends on the board's shape, and not on what stands on it.
///
/// No chain of falls and slides comes back to where it began, so every fall ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paths {
    /// The cells where new pieces enter.
    pub spawners: BTreeSet<Cell>,
    /// The cells where deliverables leave.
    pub exits: BTreeSet<Cell>,
    /// Each cell's fall, if it has one, in reading order.
    pub falls: Vec<Link>,
    /// The slides that are made when no fall comes.
    pub slides: Vec<Link>,
    /// The level's flow loops. Each is cut after its first cell, so that the level still plays.
    pub loops: Vec<Vec<Cell>>,
}

/// One step that a thing can take from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// A fall, a slide or a portal.
    pub motion: Motion,
}

/// How a thing got from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// By the player's swap, or back from it.
    Swap,
    /// One cell with the flow, across any holes.
    Fall,
    /// One cell diagonally.
    Slide,
    /// Through a portal.
    Portal,
    /// By a shuffle.
    Shuffle,
    /// One cell along a conveyor.
    Conveyor,
    /// By an element's `Move`, or out of its way.
    Effect,
    /// One cell along a route.
    Walk,
}

impl Level {
    /// Computes where things spawn, fall, slide and exit on this board, as it starts.
    pub fn paths(&self) -> Paths {
        self.paths_with_liquid(self.liquid)
    }

    /// Whether a cell is under the liquid when that fills `rows`.
    pub const fn is_submerged(&self, cell: Cell, rows: u8) -> bool {
        cell.y.saturating_add(rows) >= self.tiles.height()
    }

    /// The way that things fall from a cell of the board when the liquid fills `rows`.
    pub fn flow_at(&self, cell: Cell, rows: u8) -> Direction {
        if self.is_submerged(cell, rows) { Direction::Up } else { self.tiles[cell].flow }
    }

    /// As [`Level::paths`], when the liquid fills `rows`. Only a portal crosses its surface.
    pub fn paths_with_liquid(&self, rows: u8) -> Paths {
        // A wall stops a fall, but does not make a spawner below it or an exit above.
        let flows: Vec<(Link, bool)> = self.cells().filter_map(|cell| self.flow_from(cell, rows)).collect();
        let cells_but = |end: fn(&Link) -> Cell| -> BTreeSet<Cell> {
            let mut is_end = self.tiles.map(|_| false);
            flows.iter().for_each(|(link, _)| is_end[end(link)] = true);
            self.cells().filter(|&cell| !is_end[cell]).collect()
        };
        let mut spawners = cells_but(|link| link.to);
        if let Some(listed) = &self.spawners {
            let submerged = spawners.iter().filter(|&&cell| self.is_submerged(cell, rows));
            spawners = submerged
                .chain(listed.iter().filter(|&&cell| !self.is_submerged(cell, rows)))
                .copied()
                .collect();
        }
        let exits = self.exits.clone().unwrap_or_else(|| cells_but(|link| link.from));

        let is_open =
            |&(link, walled): &(Link, bool)| (!walled && !spawners.contains(&link.to)).then_some(link);
        let mut falls: Vec<Link> = flows.iter().filter_map(is_open).collect();
        let loops = self.loops(&falls);
        falls.retain(|link| loops.iter().all(|cells| cells[0] != link.from));

        let mut slides = Vec::new();
        if self.rules.slide {
            slides.extend(
                self.cells()
                    .flat_map(|cell| self.slides_from(cell, rows))
                    .filter(|link| !spawners.contains(&link.to)),
            );
            self.drop_returning_slides(&falls, &mut slides, rows);
        }
        Paths { spawners, exits, falls, slides, loops }
    }

    /// The cell that `from` flows into, and whether a wall is in the way.
    fn flow_from(&self, from: Cell, rows: u8) -> Option<(Link, bool)> {
        if let Some(&to) = self.portals.get(&from).filter(|&&to| self.has_cell(to)) {
            return Some((Link { from, to, motion: Motion::Portal }, false));
        }
        let mut at = from;
        let mut walled = false;
        loop {
            let to = at
                .step(self.flow_at(from, rows))
                .filter(|&to| self.tiles.contains(to) && self.is_on_one_side(from, to, rows))?;
            walled |= self.has_wall(at, to);
            if self.has_cell(to) {
                return Some((Link { from, to, motion: Motion::Fall }, walled));
            }
            if !self.rules.fall_across_holes {
                return None;
            }
            at = to;
        }
    }

    /// Whether the liquid's surface does not lie between two cells.
    const fn is_on_one_side(&self, a: Cell, b: Cell, rows: u8) -> bool {
        self.is_submerged(a, rows) == self.is_submerged(b, rows)
    }

    fn slides_from(&self, from: Cell, rows: u8) -> impl Iterator<Item = Link> {
        let flow = self.flow_at(from, rows);
        [flow.clockwise(), flow.clockwise().opposite()].into_iter().filter_map(move |side| {
            let to = from
                .step(flow)?
                .step(side)
                .filter(|&to| self.has_cell(to) && self.is_on_one_side(from, to, rows))?;
            let is_free = |first: Direction| {
                from.step(first)
                    .is_some_and(|corner| !self.has_wall(from, corner) && !self.has_wall(corner, to))
            };
            (is_free(flow) || is_free(side)).then_some(Link { from, to, motion: Motion::Slide })
        })
    }

    fn loops(&self, falls: &[Link]) -> Vec<Vec<Cell>> {
        let mut next = self.tiles.map(|_| None);
        for link in falls {
            next[link.from] = Some(link.to);
        }
        let mut loops = Vec::new();
        for start in self.tiles.cells() {
            // Each link is removed as it is walked, so that no later walk finds the same loop.
            let mut walk = vec![start];
            let mut end = start;
            while let Some(to) = next[end].take() {
                walk.push(to);
                end = to;
            }
            walk.pop();
            if let Some(entry) = walk.iter().position(|&cell| cell == end) {
                let mut cells = walk.split_off(entry);
                let first = (0..cells.len()).min_by_key(|&index| cells[index]).unwrap_or(0);
                cells.rotate_left(first);
                loops.push(cells);
            }
        }
        loops
    }

    /// Removes the slides after which a thing could come back to where it started.
    fn drop_returning_slides(&self, falls: &[Link], slides: &mut Vec<Link>, rows: u8) {
        let nears_surface = |&Link { from, to, .. }: &Link| {
            self.is_on_one_side(from, to, rows)
                && if self.is_submerged(from, rows) { to.y < from.y } else { to.y > from.y }
        };
        if falls.iter().chain(&*slides).all(nears_surface) {
            return;
        }
        let mut onward: Grid<Vec<Cell>> = self.tiles.map(|_| Vec::new());
        for link in falls.iter().chain(&*slides) {
            onward[link.from].push(link.to);
        }
        slides.retain(|slide| {
            let mut seen = self.tiles.map(|_| false);
            let mut open = vec![slide.to];
            while let Some(cell) = open.pop() {
                if !std::mem::replace(&mut seen[cell], true) {
                    open.extend(&onward[cell]);
                }
            }
            !seen[slide.from]
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(name: &str) -> Cell {
        name.parse().unwrap()
    }

    fn names<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> String {
        cells.into_iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn columns_begin_with_a_spawner_and_end_with_an_exit_whatever_walls_they_have() {
        let mut level = Level::from_rows(&["# .", ". #", ". ."]).unwrap();
        level.walls.insert("a2-a3".parse().unwrap());
        let paths = level.paths();
        assert_eq!((names(&paths.spawners), names(&paths.exits)), ("b1 a2".into(), "a3 b3".into()));
        assert_eq!(paths.falls, [Link { from: cell("b1"), to: cell("b3"), motion: Motion::Fall }]);
    }

    #[test]
    fn a_portal_takes_the_place_of_an_exit_and_a_spawner() {
        let mut level = Level::new(2, 2);
        level.portals.insert(cell("a2"), cell("b1"));
        let paths = level.paths();
        assert_eq!((names(&paths.spawners), names(&paths.exits)), ("a1".into(), "b2".into()));
    }

    #[test]
    fn things_fall_toward_the_surface_from_both_sides() {
        let mut level = Level::new(1, 4);
        level.spawners = Some([cell("a1")].into());
        let ends = |rows| {
            let paths = level.paths_with_liquid(rows);
            (names(&paths.spawners), names(&paths.exits), names(paths.falls.iter().map(|link| &link.to)))
        };
        assert_eq!(ends(2), ("a1 a4".into(), "a2 a3".into(), "a2 a3".into()));
        assert_eq!(ends(4), ("a4".into(), "a1".into(), "a1 a2 a3".into()));
    }

    #[test]
    fn a_loop_is_named_once_and_cut() {
        let mut level = Level::new(1, 4);
        level.portals.insert(cell("a4"), cell("a2"));
        let paths = level.paths();
        assert_eq!(paths.loops.iter().map(names).collect::<Vec<_>>(), ["a2 a3 a4"]);
        assert_eq!(names(paths.falls.iter().map(|link| &link.from)), "a1 a3 a4");
    }
}
