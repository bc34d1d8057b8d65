//! Covers, which leave what they cover in view, and underlays. Each has a solid form too, for use off the board.

use super::Style;
use super::blockers::toughness;
use super::gems::{LEAF, gloss};
use super::living::EARTH;
use super::objects::INK;
use crate::color::{GOLD, PaintStyle, Ramp, Rgba, SHADOW, STEEL, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{
    CELL, MIDDLE, PathCommand, VectorPath, circle, inset, line, oval, path, polar, polygon, rect, sparkle,
};

const FROST: Ramp = Ramp::new(0xffffff, 0xdcefff, 0x7fa8d6);
const ICE: Ramp = Ramp::new(0xeaffff, 0x93dcf5, 0x3585bd);
const VELVET: Ramp = Ramp::new(0xf09ab8, 0xb8306a, 0x661238);
const TILE: Ramp = Ramp::new(0xbfeaff, 0x3f9fd8, 0x1c5a94);

/// A paint that is clear in the middle of a cell, and thickens toward its edge.
fn clear_in_middle(color: Rgba, middle: f32, edge: f32) -> PaintStyle {
    PaintStyle::Radial {
        center: MIDDLE,
        radius: 58.0,
        stops: vec![(0.45, color.alpha(middle)), (1.0, color.alpha(edge))],
    }
}

/// Returns a cover or an underlay on a plate of its colour.
fn on_plate(flat: &Drawing, plate: Ramp) -> Drawing {
    let mut icon = Drawing::cell();
    icon.solid(&inset(10.0, 14.0), plate).place_scaled(flat, MIDDLE, 0.84);
    icon
}

pub(super) fn snowflake(_: Style) -> Drawing {
    let arm = |index: u8| {
        let at = |radius, degrees: f32| polar(MIDDLE, radius, degrees + 60.0 * f32::from(index));
        [line(&[MIDDLE, at(40.0, 0.0)]), line(&[at(35.0, -17.0), at(23.0, 0.0), at(35.0, 17.0)])]
    };
    let mut flake = Drawing::cell();
    flake.outlined_stroke(&(0..6).flat_map(arm).collect(), 6.5, FROST.down(10.0, 130.0), FROST.edge());
    flake
}

pub(super) fn snow(style: Style) -> Drawing {
    let depth = toughness(style.layers);
    let cap = path(
        "M14 3.5 86 3.5 C97 3.5 98 20 94 25 88 31 82 18 74 20 66 28 58 24 52 18 44 14 40 26 30 22 22 17 18 32 8 27 1 22 2 3.5 14 3.5 Z",
    );
    let drift = path(
        "M4 84 C14 72 26 80 36 83 50 87 56 77 70 77 82 77 90 80 96 84 97 92 94 96.5 86 96.5 L14 96.5 C6 96.5 3 92 4 84 Z",
    );
    let flakes = [(12.0, 44.0), (88.0, 42.0), (17.0, 64.0), (85.0, 62.0)].map(|at| circle(at, 3.0));
    let mut snow = Drawing::cell();
    snow.fill(&inset(3.0, 14.0), clear_in_middle(FROST.base, 0.18 + 0.2 * depth, 0.75 + 0.2 * depth))
        .solid(&cap, FROST)
        .solid(&drift, FROST)
        .fill(&flakes.into_iter().collect(), WHITE);
    snow
}

pub(super) fn bubble(_: Style) -> Drawing {
    let film = circle(MIDDLE, 45.5);
    let sheen = vec![(0.0, hex(0x9ff3ff)), (0.5, hex(0xd6b8ff)), (1.0, hex(0xffb8e4))];
    let mut bubble = Drawing::cell();
    bubble
        .fill(&film, clear_in_middle(ICE.base, 0.12, 0.85))
        .stroke(&film, 5.5, ICE.edge().alpha(0.7))
        .stroke(&film, 3.0, PaintStyle::Linear { from: (10.0, 10.0), to: (90.0, 90.0), stops: sheen })
        .stroke(&path("M15 38 C18 28 26 19 36 15 M82 68 C79 74 75 78 70 81"), 5.0, WHITE.alpha(0.9));
    bubble
}

pub(super) fn mud(_: Style) -> Drawing {
    let splat = path(
        "M16 5 84 5 C94 5 96 14 95 24 L94 48 C92 57 83 56 83 47 L82 32 C79 22 70 24 68 31 65 38 57 36 56 29 53 20 44 20 41 27 38 33 28 24 24 34 L22 56 C20 66 9 65 8 56 L5 22 C4 12 7 5 16 5 Z",
    );
    let puddle = path("M8 88 C8 76 24 76 32 81 44 87 52 74 66 77 76 80 92 72 93 86 93 98 8 99 8 88 Z");
    let mut mud = Drawing::cell();
    mud.fill(&inset(6.0, 14.0), clear_in_middle(EARTH.base, 0.15, 0.6))
        .solid(&splat, EARTH)
        .solid(&puddle, EARTH)
        .fill(&[circle((64.0, 58.0), 4.5), circle((38.0, 66.0), 3.0)].into_iter().collect(), EARTH.dark)
        .stroke(&path("M14 20 C14 14 17 12 24 12 M20 85 27 86"), 3.0, WHITE.alpha(0.45));
    mud
}

pub(super) fn mud_icon(style: Style) -> Drawing {
    on_plate(&mud(style), EARTH.dimmed(0.8))
}

pub(super) fn gate(_: Style) -> Drawing {
    let iron = STEEL.dimmed(0.5);
    let mut gate = Drawing::cell();
    gate.fill(&inset(6.0, 8.0), SHADOW.alpha(0.18))
        .outlined_stroke(&path("M34 8 34 92 M66 8 66 92"), 3.0, iron.light, iron.edge())
        .outlined_stroke(&inset(7.0, 8.0), 6.0, iron.down(0.0, 120.0), iron.edge())
        .solid(&rect(39.0, 4.0, 61.0, 27.0, 6.0), GOLD)
        .fill(&circle((50.0, 12.5), 4.0), SHADOW)
        .stroke(&path("M50 14 50 21"), 3.5, SHADOW);
    gate
}

pub(super) fn gate_icon(style: Style) -> Drawing {
    on_plate(&gate(style), STEEL.dimmed(1.0))
}

/// Draws a sheer curtain, with drapes that are drawn back to its sides.
pub(super) fn curtain(style: Style) -> Drawing {
    let mut curtain = Drawing::new(style.columns.into(), style.rows.into());
    let (width, height) = (curtain.width() * CELL, curtain.height() * CELL);
    let folds = (1..u16::from(style.columns) * 5).map(|fold| f32::from(fold) * CELL / 5.0);
    curtain
        .fill(&rect(4.0, 6.0, width - 4.0, height - 4.0, 4.0), VELVET.base.alpha(0.16))
        .stroke(
            &folds.map(|x| line(&[(x, 10.0), (x, height - 8.0)])).collect(),
            5.0,
            VELVET.light.alpha(0.18),
        )
        .outlined_stroke(
            &line(&[(6.0, height - 6.0), (width - 6.0, height - 6.0)]),
            3.0,
            VELVET.base,
            VELVET.edge(),
        );
    let tie = height * 0.6;
    for (edge, inward) in [(4.0, 1.0), (width - 4.0, -1.0)] {
        let at = |across: f32, y: f32| (edge + inward * across, y);
        let drape = VectorPath(vec![
            PathCommand::Move(at(0.0, 8.0)),
            PathCommand::Line(at(24.0, 8.0)),
            PathCommand::Curve(at(24.0, tie * 0.5), at(14.0, tie * 0.85), at(7.0, tie)),
            PathCommand::Line(at(14.0, height - 4.0)),
            PathCommand::Line(at(0.0, height - 4.0)),
            PathCommand::Close,
        ]);
        curtain.solid(&drape, VELVET).stroke(&line(&[at(0.0, tie), at(8.0, tie)]), 5.0, GOLD.light);
    }
    for swag in 0..u16::from(style.columns) * 2 {
        let left = 4.0 + f32::from(swag) * (width - 8.0) / (f32::from(style.columns) * 2.0);
        let half = (width - 8.0) / (f32::from(style.columns) * 4.0);
        curtain.solid(&oval((left + half, 12.0), half, 8.0), VELVET);
    }
    curtain.solid(&rect(3.0, 3.0, width - 3.0, 9.0, 3.0), GOLD);
    curtain
}

pub(super) fn curtain_icon(style: Style) -> Drawing {
    let mut icon = Drawing::new(style.columns.into(), style.rows.into());
    let cloth = rect(6.0, 6.0, icon.width() * CELL - 6.0, icon.height() * CELL - 6.0, 4.0);
    icon.solid(&cloth, VELVET.dimmed(0.6)).place(&curtain(style), 0.0, 0.0);
    icon
}

pub(super) fn ice(style: Style) -> Drawing {
    let depth = toughness(style.layers);
    let mut ice = Drawing::cell();
    ice.fill(&inset(4.0, 10.0), clear_in_middle(ICE.base, 0.22 + 0.2 * depth, 0.8))
        .outlined_stroke(&inset(5.0, 10.0), 3.0, ICE.light, ICE.dark)
        .fill(&path("M10 40 40 10 54 10 10 54 Z M62 90 90 62 90 68 68 90 Z"), WHITE.alpha(0.45))
        .fill(&sparkle((82.0, 18.0), 11.0), WHITE);
    ice
}

pub(super) fn ice_icon(style: Style) -> Drawing {
    on_plate(&ice(style), ICE)
}

pub(super) fn web(_: Style) -> Drawing {
    let at = |index: u8, radius: f32| polar(MIDDLE, radius, 45.0 * f32::from(index));
    let spokes =
        (0..8u8).map(|index| line(&[at(index, 20.0), at(index, if index % 2 == 0 { 46.0 } else { 63.0 })]));
    let ring = |radius: f32| {
        let sag = |index: u8| polar(MIDDLE, radius * 0.8, 45.0 * f32::from(index) + 22.5);
        let threads = (0..8).map(|index| PathCommand::Curve(sag(index), sag(index), at(index + 1, radius)));
        VectorPath([PathCommand::Move(at(0, radius))].into_iter().chain(threads).collect())
    };
    let threads: VectorPath = spokes.chain([ring(26.0), ring(44.0)]).collect();
    let mut web = Drawing::cell();
    web.stroke(&threads, 4.5, SHADOW.alpha(0.55)).stroke(&threads, 2.2, FROST.base);
    web
}

pub(super) fn web_icon(style: Style) -> Drawing {
    on_plate(&web(style), STEEL.dimmed(1.0))
}

pub(super) fn ink(style: Style) -> Drawing {
    let ink = INK.dimmed(toughness(style.layers) * 0.7);
    let blot = path(
        "M16 3 C28 1 34 8 48 5 62 2 70 4 84 3 98 3 98 16 96 28 93 42 98 54 97 68 96 80 100 97 84 97 70 97 64 93 50 95 36 98 28 97 16 97 1 97 3 84 4 72 6 58 2 46 3 32 4 20 0 4 16 3 Z",
    );
    let mut flat = Drawing::cell();
    flat.fill(&blot, clear_in_middle(ink.base, 0.65, 0.95))
        .stroke(&blot, 2.2, ink.light.alpha(0.8))
        .stroke(&path("M74 11 83 10 C88 10 90 13 90 19"), 3.0, WHITE.alpha(0.65))
        .fill(
            &[circle((86.0, 86.0), 4.0), circle((76.0, 90.0), 2.2)].into_iter().collect(),
            ink.light.alpha(0.7),
        );
    flat
}

pub(super) fn ink_icon(_: Style) -> Drawing {
    let blot = path(
        "M50 22 C58 4 74 10 69 28 88 20 98 38 79 48 96 60 86 78 69 69 70 92 50 96 45 76 30 92 12 80 25 63 2 60 6 38 26 41 14 20 36 10 50 22 Z",
    );
    let mut icon = Drawing::cell();
    icon.shadow(&blot).ball(&blot, INK).ball(&circle((86.0, 86.0), 5.0), INK);
    gloss(&mut icon, MIDDLE, 28.0);
    icon
}

pub(super) fn tile(style: Style) -> Drawing {
    let glaze = TILE.dimmed(toughness(style.layers) * 0.7);
    let mut tile = Drawing::cell();
    tile.fill(&inset(2.0, 8.0), clear_in_middle(glaze.base, 0.55, 0.95))
        .stroke(&inset(3.5, 7.0), 2.5, glaze.light)
        .stroke(
            &polygon(&[(50.0, 6.0), (94.0, 50.0), (50.0, 94.0), (6.0, 50.0)]),
            2.5,
            glaze.light.alpha(0.6),
        )
        .fill(
            &[(15.0, 15.0), (85.0, 15.0), (85.0, 85.0)].map(|at| sparkle(at, 8.0)).into_iter().collect(),
            glaze.light,
        );
    tile
}

pub(super) fn tile_icon(style: Style) -> Drawing {
    on_plate(&tile(style), TILE)
}

pub(super) fn grass(style: Style) -> Drawing {
    let turf = LEAF.dimmed(0.4 + toughness(style.layers) * 0.6);
    let tuft =
        |(x, y): (f32, f32)| [-6.0, 0.0, 6.0].map(|lean| line(&[(x + lean * 0.4, y), (x + lean, y - 10.0)]));
    let tufts =
        [(20.0, 20.0), (84.0, 20.0), (50.0, 52.0), (84.0, 91.0), (25.0, 92.0)].into_iter().flat_map(tuft);
    let mut grass = Drawing::cell();
    grass
        .fill(&inset(2.0, 12.0), clear_in_middle(turf.base, 0.6, 0.95))
        .stroke(&inset(3.0, 11.0), 2.2, turf.dark)
        .stroke(&tufts.collect(), 2.6, LEAF.light);
    grass
}

pub(super) fn grass_icon(style: Style) -> Drawing {
    on_plate(&grass(style), LEAF)
}
