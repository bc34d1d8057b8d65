//! What conveyors and routes share: both are lists of cells, laid by a drag.

use std::collections::BTreeSet;

use cluefall_core::{Area, Cell};

use crate::tools::steps_between;

/// Returns the cells that a drag through `path` visits, from neighbour to neighbour.
pub(super) fn cells_along(path: &[Cell]) -> impl Iterator<Item = Cell> {
    let steps = path.windows(2).flat_map(|leg| steps_between(leg[0], leg[1]));
    path.first().copied().into_iter().chain(steps)
}

/// Reverses the track that passes through a cell.
pub(super) fn reverse_at(tracks: &mut [Vec<Cell>], cell: Cell) {
    tracks.iter_mut().filter(|track| track.contains(&cell)).for_each(|track| track.reverse());
}

/// Removes each track that passes through any of these cells.
pub(super) fn erase(tracks: &mut Vec<Vec<Cell>>, cells: &BTreeSet<Cell>) {
    tracks.retain(|track| track.iter().all(|cell| !cells.contains(cell)));
}

/// Adds a track in place of those that it touches.
pub(super) fn replace(tracks: &mut Vec<Vec<Cell>>, track: Vec<Cell>) {
    erase(tracks, &track.iter().copied().collect());
    tracks.push(track);
}

/// Returns the corners of a rectangle, as a path round it.
pub(super) fn ring(area: Area, is_clockwise: bool) -> [Cell; 5] {
    let (first, last) = (area.first(), area.last());
    let mut corners = [first, Cell::new(last.x, first.y), last, Cell::new(first.x, last.y), first];
    if !is_clockwise {
        corners.reverse();
    }
    corners
}
