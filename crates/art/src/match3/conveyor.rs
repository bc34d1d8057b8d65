//! Conveyors: the belt under a cell, and the arrow over its edge.

use cluefall_core::{Cell, Direction};

use crate::color::{GOLD, SHADOW, STEEL, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, MIDDLE, Point, circle, line, polygon, rect, toward};

/// Each cell of a conveyor, with the ways that things travel as they enter it and as they leave it. Where the track
/// jumps between cells that are not neighbours, they keep their way.
pub fn conveyor_steps(track: &[Cell]) -> impl Iterator<Item = (Cell, Direction, Direction)> {
    track.iter().enumerate().map(|(index, &cell)| {
        let entering = track[(index + track.len() - 1) % track.len()].direction_to(cell);
        let leaving = cell.direction_to(track[(index + 1) % track.len()]);
        let enters = entering.or(leaving).unwrap_or(Direction::Right);
        (cell, enters, leaving.unwrap_or(enters))
    })
}

/// The point that is `ahead` of the middle of a cell in one direction, and `aside` to the right of that.
fn at(way: Direction, ahead: f32, aside: f32) -> Point {
    let (dx, dy) = (way.offset().0 as f32, way.offset().1 as f32);
    (MIDDLE.0 + dx * ahead - dy * aside, MIDDLE.1 + dy * ahead + dx * aside)
}

pub(super) fn belt(enters: Direction, leaves: Direction) -> Drawing {
    let open_sides = [enters.opposite(), leaves];
    let mut belt = Drawing::cell();
    belt.fill(&rect(0.0, 0.0, CELL, CELL, 0.0), hex(0x474b5e));
    for side in open_sides {
        let slats =
            [10.0, 30.0].map(|ahead| line(&[at(side, ahead + 8.0, -42.0), at(side, ahead + 8.0, 42.0)]));
        belt.stroke(&slats.into_iter().collect(), 3.0, hex(0x2b2d3c));
    }
    for side in Direction::ALL.into_iter().filter(|side| !open_sides.contains(side)) {
        let strip = |from, to| {
            polygon(&[at(side, from, -50.0), at(side, to, -50.0), at(side, to, 50.0), at(side, from, 50.0)])
        };
        belt.fill(&strip(41.0, 50.0), STEEL.edge()).fill(&strip(43.0, 48.5), STEEL.base);
        for share in [0.125, 0.375, 0.625, 0.875] {
            let rivet = toward(at(side, 45.7, -50.0), at(side, 45.7, 50.0), share);
            belt.fill(&circle(rivet, 1.8), STEEL.edge());
        }
    }
    belt
}

/// Draws two arrowheads in the leading corners of a cell, where no piece is.
pub(super) fn arrow(way: Direction) -> Drawing {
    let head = |aside: f32| {
        polygon(&[at(way, 33.0, aside - 10.0), at(way, 46.5, aside), at(way, 33.0, aside + 10.0)])
    };
    let mut arrow = Drawing::cell();
    arrow.outlined_fill(&[head(-36.0), head(36.0)].into_iter().collect(), GOLD.lit(0.3), SHADOW);
    arrow
}
