//! Eggs, crates, stones, vines and chests. A blocker looks tougher the more layers it has.

use cluefall_core::match3::Color;

use super::gems::{LEAF, faceted, gem, gloss, ramp};
use crate::color::{GOLD, PaintStyle, Ramp, Rgba, SHADOW, STEEL, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, MIDDLE, VectorPath, circle, inset, line, oval, path, rect};

pub(in crate::match3) const BADGE: Rgba = hex(0x221c3a);
pub(super) const WOOD: Ramp = Ramp::new(0xf7d59c, 0xd29a55, 0x7d4a22);

/// Maps 1 to 5 layers onto 0 to 1.
pub(super) fn toughness(layers: u8) -> f32 {
    f32::from(layers.clamp(1, 5) - 1) / 4.0
}

/// Shrinks a blocker to leave the beads of any underlay in view.
pub(super) fn shrunk(body: &Drawing) -> Drawing {
    let mut blocker = Drawing::cell();
    blocker.place_scaled(body, (50.5, 49.5), 0.94);
    blocker
}

pub(super) fn egg(layers: u8) -> Drawing {
    let shell = Ramp::new(0xffffff, 0xfbeed2, 0xbf9560).dimmed(toughness(layers) * 0.6);
    let outline = path("M50 9 C68 9 82 39 82 59 82 78 68 89 50 89 32 89 18 78 18 59 18 39 32 9 50 9 Z");
    let mut egg = Drawing::cell();
    egg.shadow(&outline).outlined_fill(&outline, shell.ball((50.0, 52.0), 40.0), shell.edge());
    let spots =
        [(36., 69., 6.), (64., 38., 5.), (30., 48., 4.5), (52., 55., 6.), (49., 79., 4.), (70., 54., 4.)];
    for &(x, y, radius) in spots.iter().take(usize::from(layers) + 1) {
        egg.fill(&oval((x, y), radius, radius * 0.85), hex(0x9a6236).alpha(0.6));
    }
    if layers == 1 {
        egg.stroke(&path("M19 54 31 47 41 57 52 46 62 58 71 49 81 55"), 3.0, shell.edge());
    }
    gloss(&mut egg, (51.0, 41.0), 28.0);
    shrunk(&egg)
}

pub(super) fn crate_(layers: u8, color: Option<Color>) -> Drawing {
    let wood = color.map_or(WOOD, ramp).dimmed(toughness(layers) * if color.is_some() { 0.2 } else { 0.45 });
    let mut planks = Drawing::cell();
    planks
        .shadow(&inset(10.0, 7.0))
        .outlined_fill(
            &inset(10.0, 7.0),
            PaintStyle::fade(10.0, 90.0, wood.lit(-0.6), wood.lit(-0.25)),
            wood.edge(),
        )
        .stroke(&path("M14 40 86 40 M14 60 86 60"), 2.2, wood.edge().alpha(0.7));
    for brace in ["M20 80 80 20", "M20 20 80 80"].into_iter().take(usize::from(layers.saturating_sub(1))) {
        planks.outlined_stroke(&path(brace), 10.0, wood.down(0.0, 110.0), wood.edge().alpha(0.7));
    }
    let frame = if layers >= 5 { STEEL } else { wood };
    planks.outlined_stroke(&inset(15.5, 2.0), 11.0, frame.down(5.0, 110.0), frame.edge());
    if layers == 4 {
        let corners = path("M15 31 15 15 31 15 M69 15 85 15 85 31 M85 69 85 85 69 85 M31 85 15 85 15 69");
        planks.outlined_stroke(&corners, 10.0, STEEL.down(5.0, 110.0), STEEL.edge());
    }
    let nails = [(16.0, 16.0), (84.0, 16.0), (16.0, 84.0), (84.0, 84.0)].map(|at| circle(at, 2.2));
    planks.fill(&VectorPath::from_iter(nails), frame.edge());
    if let Some(color) = color {
        planks.fill(&circle(MIDDLE, 25.0), wood.edge()).place_scaled(&gem(color), (50.0, 49.0), 0.52);
    }
    shrunk(&planks)
}

pub(super) fn stone(layers: u8) -> Drawing {
    let rock = Ramp::new(0xdcdde0, 0xa3a5ad, 0x55575f).dimmed(toughness(layers) * 0.75);
    let corners = [
        (22., 10.),
        (58., 8.),
        (82., 12.),
        (91., 30.),
        (90., 76.),
        (79., 90.),
        (24., 90.),
        (10., 78.),
        (9., 28.),
    ];
    let mut stone = faceted(&corners, (50.0, 44.0), 0.72, rock);
    let cracks =
        ["M58 9 53 26 61 36 55 46", "M10 62 27 56 35 63", "M55 46 45 53 50 68 42 89", "M61 36 76 40 90 34"];
    for crack in cracks.into_iter().take(5usize.saturating_sub(layers.into())) {
        stone.stroke(&path(crack), 2.8, rock.edge());
    }
    let pits = [oval((33.0, 36.0), 5.0, 3.5), oval((41.0, 44.0), 2.5, 2.0), oval((67.0, 54.0), 3.5, 2.5)];
    stone.fill(&VectorPath::from_iter(pits), rock.dark.alpha(0.55));
    shrunk(&stone)
}

pub(super) fn vine() -> Drawing {
    let stem = Ramp::new(0x9ccf5a, 0x4c8f33, 0x1c4a22);
    let mut sprig = Drawing::cell();
    sprig
        .outlined_fill(&path("M33 33 C14 37 7 24 8 8 24 7 37 14 33 33 Z"), LEAF.down(5.0, 42.0), stem.edge())
        .stroke(&path("M31 31 15 15"), 1.8, stem.dark);
    let coil = path(
        "M18 78 C4 46 24 17 52 18 76 19 86 42 80 60 73 80 44 82 35 64 27 47 42 34 55 39 65 44 63 58 52 57",
    );
    let mut vine = Drawing::cell();
    vine.outlined_fill(
        &inset(10.0, 20.0),
        PaintStyle::fade(10.0, 90.0, hex(0x21512c), hex(0x12301f)),
        stem.edge(),
    );
    for turn in [0.0, 90.0, 180.0, 270.0] {
        vine.place(&sprig.rotated(turn), 0.0, 0.0);
    }
    vine.outlined_fill(
        &path("M42 18 50 5 57 18 Z M81 42 95 50 80 57 Z M48 76 54 93 63 75 Z"),
        hex(0xe8e0a0),
        stem.edge(),
    )
    .outlined_stroke(&coil, 9.0, stem.down(10.0, 110.0), stem.edge())
    .stroke(&coil, 2.0, stem.light.alpha(0.7));
    vine
}

/// A chest over a rectangle of cells.
pub(super) fn chest(columns: u8, rows: u8) -> Drawing {
    let wood = Ramp::new(0xd9825c, 0xa1452f, 0x571e1e);
    let mut chest = Drawing::new(columns.max(1).into(), rows.max(1).into());
    let (width, height) = (chest.width() * CELL, chest.height() * CELL);
    let scale = chest.width().min(chest.height()).sqrt();
    let right = width - 9.0;
    let bottom = height - 10.0;
    let seam = height * 0.44;
    let lid = rect(9.0, 12.0, right, seam + 20.0, 20.0 * scale);
    let body = rect(9.0, seam, right, bottom, 6.0);
    chest.shadow(&body).outlined_fill(&lid, wood.down(12.0, seam + 20.0), wood.edge()).outlined_fill(
        &body,
        PaintStyle::fade(seam, bottom, wood.base, wood.lit(-0.7)),
        wood.edge(),
    );
    let planks = (1..u16::from(rows.max(1)) * 3).map(|plank| f32::from(plank) * CELL / 3.0);
    chest.stroke(&planks.map(|y| line(&[(14.0, y), (width - 14.0, y)])).collect(), 2.0, SHADOW.alpha(0.3));
    for x in [25.0 * scale, width - 25.0 * scale] {
        let strap = rect(x - 4.5 * scale, 11.0, x + 4.5 * scale, bottom, 2.0);
        chest.outlined_fill(&strap, GOLD.down(12.0, bottom), GOLD.edge());
    }
    chest.outlined_fill(
        &rect(8.0, seam - 3.0 * scale, right + 1.0, seam + 3.0 * scale, 2.0),
        GOLD.base,
        GOLD.edge(),
    );
    let mut clasp = Drawing::cell();
    clasp
        .outlined_fill(&rect(38.0, 37.0, 62.0, 66.0, 7.0), GOLD.down(37.0, 66.0), GOLD.edge())
        .fill(&circle((50.0, 48.0), 4.5), SHADOW)
        .stroke(&path("M50 50 50 58"), 4.0, SHADOW)
        .stroke(&path("M44 40 56 40"), 1.5, WHITE.alpha(0.8));
    chest.place_scaled(&clasp, (width / 2.0, seam + 2.0), scale);
    chest
}
