//! The layers under and over a cell's thing: jelly, carpet, treasure and locks.

use cluefall_core::match3::Color;

use super::blockers::{BADGE, toughness};
use super::gems::gem;
use crate::color::{GOLD, PaintStyle, Ramp, Rgba, STEEL, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, MIDDLE, circle, inset, line, path, polygon, rect, sparkle};

/// Draws jelly. It darkens with its layers, and shows their count as beads up its left edge, where no piece covers
/// them.
pub(super) fn jelly(layers: u8) -> Drawing {
    // Most jelly has one layer or two, so the largest step is between those.
    let depth = toughness(layers).powf(0.3);
    let color = hex(0xff9ad8).mix(hex(0xd9087e), depth);
    // The middle is the clearest part, so that what lies below shows through.
    let stops = vec![(0.35, color.alpha(0.2 + 0.65 * depth)), (1.0, color.alpha(0.55 + 0.45 * depth))];
    let mut jelly = Drawing::cell();
    jelly
        .fill(&inset(2.0, 14.0), PaintStyle::Radial { center: MIDDLE, radius: 64.0, stops })
        .stroke(&inset(3.0, 13.0), 2.5, PaintStyle::fade(2.0, 98.0, hex(0xffb8e4), color))
        .stroke(&path("M72 9 82 9 C88 9 91 12 91 18"), 3.0, WHITE.alpha(0.7));
    jelly.place(&beads(layers, hex(0x800a52)), 0.0, 0.0);
    jelly
}

/// Draws a bead for each of an underlay's layers, up to 5.
pub(in crate::match3) fn beads(layers: u8, rim: Rgba) -> Drawing {
    let mut beads = Drawing::cell();
    for bead in 0..layers.min(5) {
        let bottom = 89.0 - 16.5 * f32::from(bead);
        beads
            .fill(&rect(0.5, bottom - 14.0, 12.0, bottom + 2.0, 5.0), rim)
            .fill(&rect(2.0, bottom - 11.5, 10.2, bottom - 0.5, 3.5), WHITE);
    }
    beads
}

pub(in crate::match3) fn carpet() -> Drawing {
    let mut corner = Drawing::cell();
    corner.fill(&path("M13 6 20 13 13 20 6 13 Z"), GOLD.lit(0.3)).stroke(
        &path("M28 7 34 7 M41 7 47 7 M53 7 59 7 M66 7 72 7"),
        3.0,
        GOLD.light,
    );
    let mut carpet = Drawing::cell();
    carpet.fill(&inset(1.0, 7.0), PaintStyle::fade(0.0, 100.0, hex(0x14968f), hex(0x0b6f78))).stroke(
        &path("M50 18 82 50 50 82 18 50 Z M50 36 64 50 50 64 36 50 Z"),
        4.0,
        hex(0x5fd6c0).alpha(0.6),
    );
    for turn in [0.0, 90.0, 180.0, 270.0] {
        carpet.place(&corner.rotated(turn), 0.0, 0.0);
    }
    carpet
}

/// A gold plaque with a jewel.
pub(in crate::match3) fn treasure(columns: u8, rows: u8) -> Drawing {
    let mut gold = Drawing::new(columns.max(1).into(), rows.max(1).into());
    let (width, height) = (gold.width() * CELL, gold.height() * CELL);
    let plaque = |margin: f32| rect(margin, margin, width - margin, height - margin, 24.0 - margin * 0.7);
    let center = (width / 2.0, height / 2.0);
    let scale = gold.width().min(gold.height());
    let lozenge = [(center.0, 19.0), (width - 19.0, center.1), (center.0, height - 19.0), (19.0, center.1)];
    gold.outlined_fill(&plaque(8.0), GOLD.down(8.0, height), GOLD.edge())
        .fill(&plaque(17.0), PaintStyle::fade(17.0, height, GOLD.edge(), GOLD.dark))
        .stroke(&plaque(17.0), 2.0, GOLD.light)
        .outlined_fill(&polygon(&lozenge), GOLD.down(19.0, height), GOLD.edge())
        .place_scaled(&gem(Color::Cyan), center, 0.45 * scale)
        .fill(&sparkle((width - 20.0, 20.0), 14.0), WHITE);
    gold
}

/// Draws a treasure's edge, clear of the beads that count the jelly's layers.
pub(in crate::match3) fn treasure_rim(columns: u8, rows: u8) -> Drawing {
    let mut rim = Drawing::new(columns.max(1).into(), rows.max(1).into());
    let edge = rect(16.0, 7.0, rim.width() * CELL - 7.0, rim.height() * CELL - 7.0, 16.0);
    rim.fill(&edge, GOLD.base.alpha(0.4)).outlined_stroke(&edge, 6.0, GOLD.lit(0.3), GOLD.edge());
    rim
}

fn chain() -> Drawing {
    let rings = [2.0, 28.0, 54.0].map(|x| rect(x, 45.0, x + 18.0, 55.0, 5.0)).into_iter().collect();
    let links = [18.0, 44.0, 70.0].map(|x| line(&[(x, 50.0), (x + 12.0, 50.0)])).into_iter().collect();
    let mut chain = Drawing::cell();
    chain.outlined_stroke(&rings, 3.0, STEEL.lit(0.4), STEEL.edge()).outlined_stroke(
        &links,
        3.4,
        STEEL.light,
        STEEL.edge(),
    );
    chain
}

pub(super) fn padlock(layers: Option<u8>) -> Drawing {
    let is_light = layers.is_some_and(|layers| layers < 3);
    let metal = if is_light { Ramp { base: STEEL.lit(0.4), ..STEEL } } else { GOLD };
    let mut padlock = Drawing::cell();
    padlock
        .outlined_stroke(&path("M31 40 31 29 C31 4 69 4 69 29 L69 40"), 11.0, STEEL.base, STEEL.edge())
        .stroke(&rect(13.0, 32.0, 87.0, 94.0, 15.0), 8.0, metal.edge())
        .fill(&rect(13.0, 32.0, 87.0, 94.0, 15.0), metal.down(32.0, 120.0));
    match layers {
        Some(layers) => padlock.number(layers, (50.0, 63.0), if layers < 10 { 40.0 } else { 24.0 }, BADGE),
        None => padlock.fill(&circle((50.0, 56.0), 10.0), BADGE).stroke(&path("M50 60 50 76"), 9.0, BADGE),
    };
    padlock
}

/// Draws a padlock on a single chain, which leaves the piece's shape and colour visible.
pub(super) fn lock(layers: u8) -> Drawing {
    let mut lock = Drawing::cell();
    lock.place_scaled(&chain().rotated(45.0), (51.0, 49.0), 1.15)
        .outlined_fill(&circle((13.0, 11.0), 5.0), STEEL.ball((13.0, 11.0), 5.0), STEEL.edge())
        .place_scaled(&padlock(Some(layers)), (76.0, 72.0), 0.55);
    lock
}

/// Draws jelly as an opaque icon, for use off the board.
pub(super) fn jelly_icon() -> Drawing {
    let pink = Ramp::new(0xffd0ec, 0xff74c3, 0xc01d80);
    let mut jelly = Drawing::cell();
    jelly
        .outlined_fill(&inset(12.0, 22.0), pink.down(12.0, 88.0), pink.edge())
        .fill(&inset(21.0, 15.0), PaintStyle::fade(21.0, 79.0, pink.base, pink.lit(0.4)))
        .stroke(&path("M22 44 22 36 C22 27 27 22 36 22 L50 22"), 5.0, WHITE.alpha(0.85));
    jelly
}
