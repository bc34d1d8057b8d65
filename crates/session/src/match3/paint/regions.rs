//! Paints regions, which are the cells that have colours of their own.

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Level, Region, Weights};

/// The region that a stroke adds its cells to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegionBrush {
    /// Its index when the stroke began.
    pub index: usize,
    /// Its colours. They identify it if the stroke paints over the whole of an earlier region, and so changes its index.
    colors: Weights,
}

impl RegionBrush {
    /// The brush of the level's region with this index, or else of a new region.
    pub fn new(level: &Level, index: usize) -> Self {
        let colors = level.regions.get(index).map_or_else(|| unused_colors(level), |region| region.colors);
        Self { index: index.min(level.regions.len()), colors }
    }
}

/// Returns the level's colours without one of them, in a way that no region has yet if there is one.
fn unused_colors(level: &Level) -> Weights {
    let without = |(color, _)| {
        let mut colors = level.colors;
        colors[color] = 0.0;
        colors
    };
    let is_unused = |colors: &Weights| {
        colors.iter().next().is_some() && level.regions.iter().all(|region| region.colors != *colors)
    };
    level.colors.iter().map(without).filter(is_unused).last().unwrap_or(level.colors)
}

/// Moves cells into a region, or out of any.
pub(super) fn paint(level: &mut Level, cells: &BTreeSet<Cell>, brush: Option<RegionBrush>) {
    level.regions.iter_mut().for_each(|region| region.cells.retain(|cell| !cells.contains(cell)));
    if let Some(RegionBrush { index, colors }) = brush {
        match level.regions.iter_mut().take(index + 1).rfind(|region| region.colors == colors) {
            Some(region) => region.cells.extend(cells),
            None => level.regions.push(Region::new(cells.iter().copied(), colors)),
        }
    }
    level.regions.retain(|region| !region.cells.is_empty());
}

/// Takes a cell out of its region and, if it is to have colours of its own, makes it a new one.
pub fn set_own_colors(level: &mut Level, cell: Cell, has_own: bool) {
    paint(level, &[cell].into(), None);
    level.regions.extend(has_own.then(|| Region::new([cell], level.colors)));
}
