//! What lies under a cell's thing, or over it.

use cluefall_core::match3::{Color, MAX_LAYERS};

use super::blockers::toughness;
use super::gems::gem;
use crate::drawing::Drawing;
use crate::ink::{GOLD, Ink, Ramp, STEEL, WHITE, hex};
use crate::shape::{CELL, Shape, circle, inset, line, path, polygon, rect, sparkle};

/// Jelly deepens with its layers, and counts them in beads up its left edge, where no piece reaches.
pub(super) fn jelly(layers: u8) -> Drawing {
    let depth = toughness(layers);
    let tint = hex(0xff9ad5).mix(hex(0xe0148c), depth).alpha(0.5 + 0.25 * depth);
    let mut jelly = Drawing::cell();
    jelly
        .fill(&inset(2.0, 14.0), Ink::fade(2.0, 98.0, tint.mix(WHITE, 0.2), tint))
        .stroke(&inset(3.0, 13.0), 2.5, Ink::fade(2.0, 98.0, hex(0xffc4e8), tint.alpha(0.95)))
        .stroke(&path("M72 9 82 9 C88 9 91 12 91 18"), 3.0, WHITE.alpha(0.7));
    for bead in 0..layers.min(MAX_LAYERS) {
        let centre = (7.5, 84.0 - 17.0 * f32::from(bead));
        jelly.fill(&circle(centre, 7.0), hex(0x8f0f5c)).fill(&circle(centre, 5.2), WHITE);
    }
    jelly
}

pub(super) fn carpet() -> Drawing {
    let mut corner = Drawing::cell();
    corner.fill(&path("M7 7 27 7 7 27 Z"), GOLD.base).stroke(
        &path("M35 8 40 8 M47.5 8 52.5 8 M60 8 65 8"),
        3.0,
        GOLD.light,
    );
    let mut carpet = Drawing::cell();
    carpet.fill(&inset(1.0, 7.0), Ink::fade(0.0, 100.0, hex(0x14968f), hex(0x0b6f78))).stroke(
        &path("M50 18 82 50 50 82 18 50 Z M50 36 64 50 50 64 36 50 Z"),
        4.0,
        hex(0x5fd6c0).alpha(0.6),
    );
    for turn in [0.0, 90.0, 180.0, 270.0] {
        carpet.place(&corner.turned(turn), 0.0, 0.0);
    }
    carpet
}

/// A gold plaque with a jewel.
pub(super) fn treasure(columns: u8, rows: u8) -> Drawing {
    let mut gold = Drawing::new(columns.max(1).into(), rows.max(1).into());
    let (width, height) = (gold.width() * CELL, gold.height() * CELL);
    let plaque = |margin: f32| rect(margin, margin, width - margin, height - margin, 24.0 - margin * 0.7);
    let (centre, scale) = ((width / 2.0, height / 2.0), gold.width().min(gold.height()));
    let lozenge = [(centre.0, 19.0), (width - 19.0, centre.1), (centre.0, height - 19.0), (19.0, centre.1)];
    gold.solid(&plaque(8.0), GOLD.down(8.0, height), GOLD.edge())
        .fill(&plaque(17.0), Ink::fade(17.0, height, GOLD.lit(-0.6), GOLD.lit(0.1)))
        .stroke(&plaque(17.0), 2.0, GOLD.light)
        .fill(&polygon(&lozenge), GOLD.lit(0.55))
        .stamp(&gem(Color::Cyan), centre, 0.45 * scale)
        .fill(&sparkle((width - 20.0, 20.0), 14.0), WHITE);
    gold
}

fn chain() -> Drawing {
    let mut chain = Drawing::cell();
    let rings = [2.0, 28.0, 54.0, 80.0].map(|x| rect(x, 45.0, x + 18.0, 55.0, 5.0));
    let links = [18.0, 44.0, 70.0].map(|x| line(&[(x, 50.0), (x + 12.0, 50.0)]));
    chain.cord(&Shape::from_iter(rings), 2.8, STEEL.lit(0.4), STEEL.edge());
    chain.cord(&Shape::from_iter(links), 3.2, STEEL.light, STEEL.edge());
    chain
}

pub(super) fn padlock(layers: Option<u8>) -> Drawing {
    let brass =
        if layers.is_some_and(|layers| layers < 3) { Ramp { base: STEEL.lit(0.4), ..STEEL } } else { GOLD };
    let mut padlock = Drawing::cell();
    padlock
        .cord(&path("M31 40 31 29 C31 4 69 4 69 29 L69 40"), 11.0, STEEL.base, STEEL.edge())
        .stroke(&rect(13.0, 32.0, 87.0, 94.0, 15.0), 8.0, brass.edge())
        .fill(&rect(13.0, 32.0, 87.0, 94.0, 15.0), brass.down(32.0, 120.0));
    let dark = hex(0x221c3a);
    match layers {
        Some(layers) => padlock.number(layers, (50.0, 63.0), if layers < 10 { 40.0 } else { 24.0 }, dark),
        None => padlock.fill(&circle((50.0, 56.0), 10.0), dark).stroke(&path("M50 60 50 76"), 9.0, dark),
    };
    padlock
}

pub(super) fn lock(layers: u8) -> Drawing {
    let mut lock = Drawing::cell();
    for &turn in if layers > 1 { &[-45.0, 45.0][..] } else { &[45.0] } {
        lock.stamp(&chain().turned(turn), (50.0, 50.0), 1.08);
    }
    lock.stamp(&padlock(Some(layers)), (78.0, 74.0), 0.5);
    lock
}

/// Jelly with a body of its own, for where there is no cell under it.
pub(super) fn jelly_icon() -> Drawing {
    let pink = Ramp::new(0xffd0ec, 0xff74c3, 0xc01d80);
    let mut jelly = Drawing::cell();
    jelly
        .solid(&inset(12.0, 22.0), pink.down(12.0, 88.0), pink.edge())
        .fill(&inset(21.0, 15.0), Ink::fade(21.0, 79.0, pink.base, pink.lit(0.4)))
        .stroke(&path("M22 44 22 36 C22 27 27 22 36 22 L50 22"), 5.0, WHITE.alpha(0.85));
    jelly
}
