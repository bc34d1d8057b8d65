//! Lays, reverses and cuts conveyors.

use cluefall_core::Cell;
use cluefall_core::match3::{Large, Level, Slot};

use super::tracks;

/// Lays a conveyor through these cells, in place of the conveyors and the large things in its way. It skips holes.
/// A single cell reverses the conveyor that it is on.
pub(super) fn lay(level: &mut Level, path: &[Cell]) {
    let mut track = Vec::new();
    for cell in tracks::cells_along(path) {
        if level.has_cell(cell) && !track.contains(&cell) {
            track.push(cell);
        }
    }
    match track[..] {
        [] => {}
        [only] => tracks::reverse_at(&mut level.conveyors, only),
        _ => {
            let mut large = std::mem::take(&mut level.large);
            large.retain(|large| track.iter().all(|&cell| !blocks(level, large, cell)));
            level.large = large;
            tracks::replace(&mut level.conveyors, track);
        }
    }
}

/// Returns the cell that a conveyor takes things to from this one.
pub fn next_on_conveyor(level: &Level, cell: Cell) -> Option<Cell> {
    let next =
        |track: &Vec<Cell>| Some(track[(track.iter().position(|&other| other == cell)? + 1) % track.len()]);
    level.conveyors.iter().find_map(next)
}

/// Takes the cells that can no longer carry anything out of each conveyor, and removes those that are too short.
pub(super) fn remove_invalid(level: &mut Level) {
    let mut conveyors = std::mem::take(&mut level.conveyors);
    conveyors.retain_mut(|track| {
        track.retain(|&cell| level.has_cell(cell) && level.large.iter().all(|it| !blocks(level, it, cell)));
        track.len() >= 2
    });
    level.conveyors = conveyors;
}

/// Whether a large thing keeps a conveyor off a cell. A conveyor runs over an underlay.
fn blocks(level: &Level, large: &Large, cell: Cell) -> bool {
    large.area.contains(cell) && level.element(large.item.element).is_some_and(|it| it.slot != Slot::Under)
}
