//! The shapes of conveyors and routes, and where they have room.

use std::collections::BTreeSet;

use cluefall_core::match3::Level;
use cluefall_core::{Area, Cell};

use super::settings::LayoutSymmetry;

pub(super) fn row(area: Area, y: u8) -> impl DoubleEndedIterator<Item = Cell> {
    (area.first().x..=area.last().x).map(move |x| Cell::new(x, y))
}

/// The rim of a rectangle that is at least 2 x 2, clockwise.
pub(super) fn ring(area: Area) -> Vec<Cell> {
    let (first, last) = (area.first(), area.last());
    let column = |x| (first.y + 1..last.y).map(move |y| Cell::new(x, y));
    row(area, first.y)
        .chain(column(last.x))
        .chain(row(area, last.y).rev())
        .chain(column(first.x).rev())
        .collect()
}

/// A track from the top left of a rectangle, to and fro along every other row.
pub(super) fn winding(area: Area) -> Vec<Cell> {
    let (first, last) = (area.first(), area.last());
    let part = |y: u8| match (y - first.y) % 4 {
        0 => row(area, y).collect(),
        1 => vec![Cell::new(last.x, y)],
        2 => row(area, y).rev().collect(),
        _ => vec![Cell::new(first.x, y)],
    };
    (first.y..=last.y).flat_map(part).collect()
}

/// A track and its mirror images, but for those that would cross a hole, a kept cell or another track.
pub(super) fn images_with_room(
    level: &Level,
    track: &[Cell],
    symmetry: LayoutSymmetry,
    kept: &BTreeSet<Cell>,
) -> Vec<Vec<Cell>> {
    let mut taken = kept.clone();
    taken.extend(level.conveyors.iter().chain(&level.routes).flatten());
    let mut images = Vec::new();
    for index in 0..symmetry.flips().len() {
        let image: Vec<Cell> =
            track.iter().filter_map(|&cell| symmetry.images(level, cell).nth(index)).collect();
        if image.iter().all(|cell| level.has_cell(*cell) && !taken.contains(cell)) {
            taken.extend(&image);
            images.push(image);
        }
    }
    images
}
