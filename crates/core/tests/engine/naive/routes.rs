//! The naive engine's spawners, exits, falls and slides.

use std::collections::BTreeMap;

use cluefall_core::match3::Level;
use cluefall_core::{Cell, Direction, Grid};

use super::board::Cells;

/// The naive counterpart of `Paths`.
pub(crate) struct Routes {
    pub spawners: Cells,
    pub exits: Cells,
    pub falls: BTreeMap<Cell, Cell>,
    /// The cells that fall into each cell, in reading order.
    pub feeders: Grid<Vec<Cell>>,
    pub slides: Vec<(Cell, Cell)>,
    pub has_loop: bool,
}

fn is_under(level: &Level, liquid: u8, cell: Cell) -> bool {
    cell.y + liquid >= level.tiles.height()
}

pub(crate) fn flow(level: &Level, liquid: u8, cell: Cell) -> Direction {
    if is_under(level, liquid, cell) { Direction::Up } else { level.tiles[cell].flow }
}

/// The cell that `from` flows into, and whether the way is free of walls.
fn outflow(level: &Level, liquid: u8, from: Cell) -> Option<(Cell, bool)> {
    if let Some(&to) = level.portals.get(&from) {
        return Some((to, true));
    }
    let mut at = from;
    let mut open = true;
    loop {
        let next = at.step(flow(level, liquid, from)).filter(|&next| level.tiles.contains(next))?;
        if is_under(level, liquid, next) != is_under(level, liquid, from) {
            return None;
        }
        open &= !level.has_wall(at, next);
        if level.has_cell(next) {
            return Some((next, open));
        }
        if !level.rules.fall_across_holes {
            return None;
        }
        at = next;
    }
}

fn leads(links: &Grid<Vec<Cell>>, from: Cell, goal: Cell) -> bool {
    let mut visited = links.map(|_| false);
    let mut pending = vec![from];
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut visited[cell], true) {
            pending.extend(&links[cell]);
        }
    }
    visited[goal]
}

impl Routes {
    pub(crate) fn of(level: &Level, liquid: u8) -> Self {
        let cells: Cells = level.cells().collect();
        let flows: BTreeMap<_, _> =
            cells.iter().filter_map(|&cell| Some((cell, outflow(level, liquid, cell)?))).collect();
        let is_spawner = |cell: &Cell| match &level.spawners {
            Some(listed) if !is_under(level, liquid, *cell) => listed.contains(cell),
            _ => flows.values().all(|flow| flow.0 != *cell),
        };
        let spawners: Cells = cells.iter().copied().filter(is_spawner).collect();
        let exits = level.exits.clone().unwrap_or_else(|| &cells - &flows.keys().copied().collect());
        let mut links = level.tiles.map(|_| Vec::new());
        for (&from, &(to, open)) in &flows {
            if open && !spawners.contains(&to) {
                links[from].push(to);
            }
        }
        let mut falls = BTreeMap::new();
        let mut feeders = links.map(|_| Vec::new());
        let mut has_loop = false;
        for &from in &cells {
            let Some(&to) = links[from].first() else { continue };
            if leads(&links, to, from) {
                links[from].clear();
                has_loop = true;
            } else {
                falls.insert(from, to);
                feeders[to].push(from);
            }
        }
        let mut slides = Vec::new();
        for &from in cells.iter().filter(|_| level.rules.slide) {
            let flow = flow(level, liquid, from);
            for side in [flow.clockwise(), flow.clockwise().opposite()] {
                let (Some(ahead), Some(beside)) = (from.step(flow), from.step(side)) else { continue };
                let Some(to) = ahead.step(side) else { continue };
                let free = |corner| !level.has_wall(from, corner) && !level.has_wall(corner, to);
                let crosses = is_under(level, liquid, from) != is_under(level, liquid, to);
                if level.has_cell(to) && !crosses && !spawners.contains(&to) && (free(ahead) || free(beside))
                {
                    slides.push((from, to));
                    links[from].push(to);
                }
            }
        }
        slides.retain(|&(from, to)| !leads(&links, to, from));
        Self { spawners, exits, falls, feeders, slides, has_loop }
    }

    pub(crate) fn downstream(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |at| self.falls.get(at).copied()).skip(1)
    }
}
