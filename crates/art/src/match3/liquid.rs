//! Liquid: its tint under a cell's things, and its surface.

use crate::color::{Rgba, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, circle, path, rect};

const WATER: Rgba = hex(0x28afeb);

pub(super) fn cell() -> Drawing {
    let bubbles = [((11.0, 22.0), 4.0), ((17.0, 10.0), 2.5), ((89.0, 80.0), 3.5)];
    let mut cell = Drawing::cell();
    cell.fill(&rect(0.0, 0.0, CELL, CELL, 0.0), WATER.alpha(0.45)).stroke(
        &bubbles.map(|(at, radius)| circle(at, radius)).into_iter().collect(),
        1.5,
        WHITE.alpha(0.55),
    );
    cell
}

/// Draws a wave along the top of a cell. Those of cells side by side join.
pub(super) fn surface() -> Drawing {
    let water = path("M0 2 C16 -3 34 -3 50 2 66 7 84 7 100 2 L100 10 C84 15 66 15 50 10 34 5 16 5 0 10 Z");
    let foam = path(
        "M0 4.5 C16 -0.5 34 -0.5 50 4.5 66 9.5 84 9.5 100 4.5 L100 7.5 C84 12.5 66 12.5 50 7.5 34 2.5 16 2.5 0 7.5 Z",
    );
    let mut wave = Drawing::cell();
    wave.fill(&water, WATER).fill(&foam, WHITE);
    let mut surface = Drawing::cell();
    surface.place(&wave, 0.0, 0.02);
    surface
}
