//! Routes: the paving under a cell, the arrow to the next one, and the flag at the home.

use cluefall_core::{Cell, Direction};

use crate::color::{Ramp, SHADOW, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, circle, path, rect};

const SAND: Ramp = Ramp::new(0xfbe9b7, 0xd9b46c, 0x8f6a32);

/// Each cell of a route, with the sides on which it has the cell before and the cell after.
pub fn route_steps(route: &[Cell]) -> impl Iterator<Item = (Cell, Option<Direction>, Option<Direction>)> {
    route.iter().enumerate().map(|(index, &cell)| {
        let side = |other: Option<&Cell>| cell.direction_to(*other?);
        (cell, side(route[..index].last()), side(route.get(index + 1)))
    })
}

/// Draws paving that runs out of the cell on its open sides.
pub(super) fn paving(open_sides: [Option<Direction>; 2]) -> Drawing {
    const MARGIN: f32 = 3.0;
    let mut paving = Drawing::cell();
    for (inset, color) in [(MARGIN, SAND.dark), (MARGIN + 3.0, SAND.base)] {
        let (near, far) = (inset, CELL - inset);
        paving.fill(&rect(near, near, far, far, 16.0), color);
        for side in open_sides.into_iter().flatten() {
            let arm = match side {
                Direction::Right => rect(50.0, near, CELL, far, 0.0),
                Direction::Down => rect(near, 50.0, far, CELL, 0.0),
                Direction::Left => rect(0.0, near, 50.0, far, 0.0),
                Direction::Up => rect(near, 0.0, far, 50.0, 0.0),
            };
            paving.fill(&arm, color);
        }
    }
    let pebbles = [(17.0, 19.0), (82.0, 24.0), (22.0, 81.0), (79.0, 84.0), (47.0, 55.0)];
    paving.fill(&pebbles.map(|at| circle(at, 3.5)).into_iter().collect(), SAND.light);
    paving
}

/// Draws an arrowhead at the edge that the route leaves by.
pub(super) fn arrow(way: Direction) -> Drawing {
    let mut arrow = Drawing::cell();
    arrow.outlined_fill(&path("M85 40 97 50 85 60 Z"), SAND.light, SHADOW);
    arrow.rotated(90.0 * f32::from(way as u8))
}

/// Draws a flag in a corner, where it leaves the piece in view.
pub(super) fn home() -> Drawing {
    let mut flag = Drawing::cell();
    flag.outlined_stroke(&path("M64 7 64 50"), 4.0, WHITE, SHADOW)
        .outlined_fill(&path("M66 6 96 6 96 30 66 30 Z"), WHITE, SHADOW)
        .fill(
            &path("M66 6 76 6 76 18 66 18 Z M86 6 96 6 96 18 86 18 Z M76 18 86 18 86 30 76 30 Z"),
            hex(0x2b2d3c),
        );
    flag
}
