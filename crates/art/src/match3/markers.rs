//! Markers for spawners, exits, flow, portals, walls and the hazard, and icons for what has no picture of its own.

use cluefall_core::Direction;

use super::pictures::SLATE;
use crate::color::{GOLD, PaintStyle, Ramp, Rgba, SHADOW, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{MIDDLE, VectorPath, circle, inset, oval, path, rect, rounded, sparkle, star};

/// A bright tab with a dark rim, which stands out from a piece of any colour.
fn tab(outline: &VectorPath, sign: &VectorPath, color: Rgba) -> Drawing {
    let mut tab = Drawing::cell();
    tab.stroke(outline, 6.0, SHADOW).fill(outline, color).fill(sign, SHADOW);
    tab
}

pub(super) fn spawner() -> Drawing {
    let funnel = rounded(&[(25.0, 3.0), (75.0, 3.0), (64.0, 19.0), (36.0, 19.0)], 4.0);
    tab(&funnel, &path("M42 6.5 58 6.5 50 15 Z"), hex(0x9dffd8))
}

pub(super) fn exit() -> Drawing {
    tab(
        &rect(32.0, 80.0, 68.0, 97.0, 7.0),
        &path("M47 82 53 82 53 87 59 87 50 95 41 87 47 87 Z"),
        GOLD.lit(0.6),
    )
}

pub(super) fn flow(direction: Direction) -> Drawing {
    let mut arrow = Drawing::cell();
    arrow.outlined_stroke(
        &path("M36 37 50 49 64 37 M36 53 50 65 64 53"),
        5.0,
        WHITE.alpha(0.95),
        SHADOW.alpha(0.85),
    );
    facing(&arrow, direction)
}

/// Rotates a drawing that was made for a downward flow to face `flow`.
fn facing(drawing: &Drawing, flow: Direction) -> Drawing {
    let (dx, dy) = flow.offset();
    drawing.rotated((-dx as f32).atan2(dy as f32).to_degrees())
}

/// A ring at the edge where things leave the cell, or one at the edge where they enter it.
pub(super) fn portal(pair: u8, flow: Direction, is_entrance: bool) -> Drawing {
    const RAMPS: [Ramp; 4] = [
        Ramp::new(0xffd9b0, 0xff8a3c, 0xa8400c),
        Ramp::new(0xe6ccff, 0xa868ff, 0x5722b0),
        Ramp::new(0xc4f4ff, 0x2cc0f5, 0x0c5f9e),
        Ramp::new(0xe4ffb8, 0x8fd42c, 0x3c7410),
    ];
    let ramp = RAMPS[usize::from(pair) % RAMPS.len()];
    let (y, far, ahead) = if is_entrance { (88.0, 55.0, 37.0) } else { (12.0, 45.0, -37.0) };
    // The number follows the ring's end, but is not rotated.
    let (dx, dy) = (flow.offset().0 as f32, flow.offset().1 as f32);
    let badge = (MIDDLE.0 + dx * ahead - dy * 37.0, MIDDLE.1 + dy * ahead + dx * 37.0);
    let ring = oval((55.0, y), 38.0, 7.0);
    let mut portal = Drawing::cell();
    portal
        .fill(
            &rect(17.0, far, 93.0, y, 0.0),
            PaintStyle::fade(far, y, ramp.base.alpha(0.0), ramp.base.alpha(0.55)),
        )
        .fill(&ring, if is_entrance { SHADOW } else { ramp.light })
        .outlined_stroke(&ring, 4.5, ramp.base, ramp.edge());
    let mut portal = facing(&portal, flow);
    portal.badge(pair, badge, 12.0, ramp.dark);
    portal
}

pub(super) fn wall(upright: bool) -> Drawing {
    let brick = Ramp::new(0xffe2c4, 0xe39a6b, 0x8f4a30);
    let mut wall = Drawing::cell();
    wall.outlined_fill(&rect(3.0, 43.5, 97.0, 56.5, 4.0), brick.down(44.0, 56.0), brick.edge()).stroke(
        &path("M26 45 26 55 M50 45 50 55 M74 45 74 55"),
        2.0,
        brick.dark,
    );
    wall.rotated(if upright { -90.0 } else { 0.0 })
}

pub(super) fn hazard() -> Drawing {
    let mut mark = Drawing::cell();
    let sights = path("M50 6 50 21 M94 50 79 50 M50 94 50 79 M6 50 21 50");
    mark.outlined_stroke(&[circle(MIDDLE, 39.0), sights].into_iter().collect(), 6.5, hex(0xf01e2c), WHITE)
        .outlined_fill(&rounded(&[(78.0, 1.0), (99.0, 37.0), (57.0, 37.0)], 6.0), GOLD.base, SHADOW)
        .stroke(&path("M78 14 78 24"), 4.5, SHADOW)
        .fill(&circle((78.0, 31.0), 2.6), SHADOW);
    mark
}

pub(super) fn hole() -> Drawing {
    let dashes = path("M14 32 14 24 C14 18 18 14 24 14 L32 14 M44 14 56 14");
    let mut corner = Drawing::cell();
    corner.stroke(&dashes, 5.0, SLATE.base);
    let mut hole = Drawing::cell();
    for turn in [0.0, 90.0, 180.0, 270.0] {
        hole.place(&corner.rotated(turn), 0.0, 0.0);
    }
    hole.stroke(&path("M38 38 62 62 M62 38 38 62"), 6.0, SLATE.base);
    hole
}

pub(super) fn empty() -> Drawing {
    let mut empty = Drawing::cell();
    empty.fill(&inset(14.0, 12.0), SLATE.base.alpha(0.25)).stroke(&inset(14.0, 12.0), 4.0, SLATE.base);
    empty
}

/// Marks the picture of a built-in thing as standing in for a custom thing.
pub(super) fn as_stand_in(mut drawing: Drawing) -> Drawing {
    drawing.outlined_fill(&sparkle((22.0, 22.0), 19.0), GOLD.light, SHADOW);
    drawing
}

/// Draws the icon of a score goal. It is a cup, since a star is one of the pieces.
pub(super) fn trophy() -> Drawing {
    let cup = path(
        "M27 13 73 13 C74 42 67 56 55 61 L55 73 68 79 68 88 32 88 32 79 45 73 45 61 C33 56 26 42 27 13 Z",
    );
    let mut trophy = Drawing::cell();
    trophy
        .outlined_stroke(
            &path("M28 22 13 22 C12 38 20 47 35 49 M72 22 87 22 C88 38 80 47 65 49"),
            5.0,
            GOLD.base,
            GOLD.edge(),
        )
        .shadow(&cup)
        .outlined_fill(&cup, GOLD.ball((50.0, 40.0), 42.0), GOLD.edge())
        .fill(&rounded(&star((50.0, 35.0), 5, 14.0, 6.5), 1.5), GOLD.dark);
    trophy
}
