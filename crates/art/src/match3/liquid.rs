//! Liquid: its tint under a cell's things, and its surface.

use crate::color::{Rgba, WHITE};
use crate::drawing::Drawing;
use crate::shape::{CELL, circle, path, rect};

/// The tint of a cell that is under liquid.
pub const LIQUID_RGBA: ([u8; 3], f32) = ([40, 175, 235], 0.45);

pub(super) fn cell() -> Drawing {
    let (rgb, alpha) = LIQUID_RGBA;
    let bubbles = [((11.0, 22.0), 4.0), ((17.0, 10.0), 2.5), ((89.0, 80.0), 3.5)];
    let mut cell = Drawing::cell();
    cell.fill(&rect(0.0, 0.0, CELL, CELL, 0.0), Rgba { rgb, alpha }).stroke(
        &bubbles.map(|(at, radius)| circle(at, radius)).into_iter().collect(),
        1.5,
        WHITE.alpha(0.55),
    );
    cell
}

/// Draws a wave along the top of a cell. Those of cells side by side join.
pub(super) fn surface() -> Drawing {
    let wave = path("M0 6 C16 1 34 1 50 6 66 11 84 11 100 6");
    let mut surface = Drawing::cell();
    surface.stroke(&wave, 7.0, Rgba { rgb: LIQUID_RGBA.0, alpha: 1.0 }).stroke(&wave, 3.0, WHITE);
    surface
}
