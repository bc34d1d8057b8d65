//! Regions, which are marked by a tint under their cells.

use crate::color::Rgba;
use crate::drawing::Drawing;
use crate::shape::{CELL, rect};

/// The colour that marks a level's region with this index.
pub const fn region_rgb(index: usize) -> [u8; 3] {
    const TINTS: [[u8; 3]; 6] =
        [[255, 150, 60], [60, 205, 190], [235, 110, 220], [160, 215, 60], [110, 165, 255], [245, 215, 70]];
    TINTS[index % TINTS.len()]
}

/// Draws one cell of the region with this index.
pub(super) fn cell(index: usize) -> Drawing {
    let mut cell = Drawing::cell();
    cell.fill(&rect(0.0, 0.0, CELL, CELL, 0.0), Rgba { rgb: region_rgb(index), alpha: 0.3 });
    cell
}
