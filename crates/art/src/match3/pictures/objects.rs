//! The library's blockers and generators that are made things: anvils, kegs, pots and so on.

use cluefall_core::match3::{Color, ItemColor};

use super::Style;
use super::blockers::{WOOD, shrunk, toughness};
use super::gems::{LEAF, SLATE, gem, gloss, ramp, random_piece};
use super::generic::flame;
use super::specials::{IRON, spark};
use crate::color::{GOLD, PaintStyle, Ramp, SHADOW, STEEL, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{CELL, VectorPath, circle, line, oval, path, polar, polygon, rect};

pub(super) const INK: Ramp = Ramp::new(0xa9a0ff, 0x5445d8, 0x261a80);
pub(super) const AMBER: Ramp = Ramp::new(0xffeaa0, 0xf9ae1c, 0xb35c06);

pub(super) fn balloon(style: Style) -> Drawing {
    let (rubber, mark) = match style.color {
        ItemColor::Of(color) => (ramp(color), Some(gem(color))),
        ItemColor::Random => (SLATE, Some(random_piece())),
        ItemColor::None | ItemColor::Each(_) => (Ramp::new(0xffd0ec, 0xff74c3, 0xc01d80), None),
    };
    let skin = path("M50 7 C71 7 84 22 84 40 84 59 66 76 50 77 34 76 16 59 16 40 16 22 29 7 50 7 Z");
    let mut balloon = Drawing::cell();
    balloon
        .outlined_stroke(&path("M50 84 C48 96 62 86 70 94"), 2.0, WHITE, SHADOW)
        .solid(&path("M50 74 58 85 42 85 Z"), rubber)
        .ball(&skin, rubber);
    if let Some(mark) = mark {
        balloon.fill(&circle((51.0, 44.0), 21.0), WHITE.alpha(0.92)).place_scaled(&mark, (51.0, 43.0), 0.42);
    }
    balloon.stroke(&path("M25 34 C26 25 31 19 39 16"), 5.0, WHITE.alpha(0.8));
    balloon
}

pub(super) fn anvil(style: Style) -> Drawing {
    let iron = Ramp::new(0xd3dbee, 0x7d88a6, 0x3b425c).dimmed(toughness(style.layers) * 0.6);
    let body = path(
        "M5 26 30 26 30 20 93 20 93 38 C78 40 68 45 68 55 68 64 75 69 85 73 L85 85 65 85 C60 78 47 78 42 85 \
         L22 85 22 73 C33 69 40 64 40 56 40 51 36 48 30 47 18 45 9 38 5 26 Z",
    );
    let mut anvil = Drawing::cell();
    anvil
        .shadow(&body)
        .solid(&body, iron)
        .fill(&rect(31.0, 21.0, 92.0, 29.0, 1.0), iron.lit(0.9))
        .stroke(&path("M31 31 91 31 M27 74 80 74"), 2.0, iron.dark)
        .stroke(&path("M47 44 C49 52 48 60 44 66"), 3.0, WHITE.alpha(0.4));
    shrunk(&anvil)
}

pub(super) fn sponge(_: Style) -> Drawing {
    let foam = Ramp::new(0xfff6c0, 0xefd36a, 0xb08a2a);
    let body =
        path("M20 34 80 34 C93 34 90 48 88 56 91 70 93 84 78 84 L22 84 C7 84 9 70 12 56 10 48 7 34 20 34 Z");
    let holes =
        [(26., 53., 6.), (47., 65., 7.5), (70., 52., 5.), (27., 73., 4.), (74., 71., 6.), (50., 48., 3.5)];
    let mut sponge = Drawing::cell();
    sponge
        .shadow(&body)
        .solid(&body, foam)
        .solid(&rect(10.0, 17.0, 90.0, 38.0, 10.0), Ramp::new(0x8fe8c0, 0x24a074, 0x0f5c48));
    for (x, y, radius) in holes {
        sponge
            .fill(&oval((x, y + 1.5), radius, radius * 0.8), foam.light)
            .fill(&oval((x, y), radius, radius * 0.8), foam.dark);
    }
    sponge.stroke(&path("M20 25 32 25 M42 29 52 29 M62 24 78 24"), 2.5, WHITE.alpha(0.45));
    sponge
}

/// Draws shelves with a gem for each colour that is left.
pub(super) fn rack(style: Style) -> Drawing {
    let mut rack = Drawing::new(style.columns.into(), style.rows.into());
    let (width, height) = (rack.width() * CELL, rack.height() * CELL);
    let colors: Vec<Color> = style.color.colors().iter().collect();
    let places = colors.len().max(4);
    let side_with = |shelves: usize| {
        ((width - 26.0) / places.div_ceil(shelves) as f32).min((height - 24.0) / shelves as f32)
    };
    let shelves = (1..=places).max_by(|&a, &b| side_with(a).total_cmp(&side_with(b))).unwrap_or(1);
    let across = places.div_ceil(shelves);
    let shelves = places.div_ceil(across);
    let pitch = ((width - 26.0) / across as f32, (height - 24.0) / shelves as f32);
    let frame = rect(11.0, 11.0, width - 11.0, height - 11.0, 5.0);
    rack.fill(&frame, PaintStyle::fade(0.0, height, hex(0x2e1a14), hex(0x59331e)));
    for shelf in 1..shelves {
        let y = 12.0 + pitch.1 * shelf as f32;
        rack.outlined_stroke(&line(&[(12.0, y), (width - 12.0, y)]), 4.0, WOOD.base, WOOD.edge());
    }
    rack.outlined_stroke(&frame, 8.0, WOOD.down(0.0, height * 1.2), WOOD.edge());
    for (index, color) in colors.into_iter().enumerate() {
        let x = 13.0 + pitch.0 * ((index % across) as f32 + 0.5);
        let y = 12.0 + pitch.1 * ((index / across) as f32 + 0.5);
        rack.place_scaled(&gem(color), (x, y), side_with(shelves) / CELL * 0.92);
    }
    rack
}

pub(super) fn barrel(_: Style) -> Drawing {
    let body = path("M26 16 74 16 C88 38 88 68 74 90 L26 90 C12 68 12 38 26 16 Z");
    let mut barrel = Drawing::cell();
    barrel
        .shadow(&body)
        .ball(&body, WOOD)
        .stroke(&path("M38 18 C31 40 31 68 38 89 M62 18 C69 40 69 68 62 89 M50 18 50 89"), 1.8, WOOD.dark)
        .outlined_stroke(
            &path("M20 31 C38 37 62 37 80 31 M20 74 C38 80 62 80 80 74"),
            4.5,
            STEEL.base,
            STEEL.edge(),
        )
        .outlined_fill(&oval((50.0, 16.0), 24.0, 6.0), WOOD.lit(-0.4), WOOD.edge());
    barrel
}

pub(super) fn powder_keg(style: Style) -> Drawing {
    let mut keg = barrel(style).tinted(Ramp::new(0xff9d88, 0xd03a2c, 0x701418));
    keg.outlined_stroke(&path("M50 15 C52 4 66 14 76 12"), 3.0, hex(0xf0d9a8), SHADOW)
        .outlined_fill(&circle((50.0, 56.0), 13.0), GOLD.light, SHADOW)
        .place_scaled(&flame(style), (50.0, 55.5), 0.25)
        .place_scaled(&spark(), (80.0, 13.0), 0.9);
    keg
}

pub(super) fn gift(_: Style) -> Drawing {
    let paper = Ramp::new(0xb5fff0, 0x26bfb0, 0x0b6a72);
    let base = rect(17.0, 44.0, 83.0, 90.0, 5.0);
    let mut gift = Drawing::cell();
    gift.shadow(&base)
        .solid(&base, paper.dimmed(0.3))
        .solid(
            &path(
                "M50 31 C36 2 16 10 22 24 25 31 38 32 50 31 Z M50 31 C64 2 84 10 78 24 75 31 62 32 50 31 Z",
            ),
            GOLD,
        )
        .solid(&rect(11.0, 32.0, 89.0, 50.0, 5.0), paper)
        .fill(&rect(42.0, 32.0, 58.0, 90.0, 0.0), GOLD.down(20.0, 110.0))
        .fill(&rect(17.0, 50.0, 83.0, 55.0, 0.0), SHADOW.alpha(0.3))
        .ball(&oval((50.0, 29.0), 8.0, 6.5), GOLD);
    shrunk(&gift)
}

pub(super) fn inkwell(_: Style) -> Drawing {
    let glass = Ramp::new(0xffffff, 0xc7d6f5, 0x6577b0);
    let bottle = path(
        "M34 36 62 36 62 46 C78 48 84 56 84 68 L84 80 C84 86 80 90 74 90 L22 90 C16 90 12 86 12 80 L12 68 C12 56 18 48 34 46 Z",
    );
    let mut well = Drawing::cell();
    well.solid(&path("M50 36 C50 16 70 4 91 6 88 22 74 34 50 36 Z"), Ramp::new(0xffffff, 0xf3e9f5, 0xa590b8))
        .stroke(&path("M48 40 C58 26 68 18 82 11"), 2.0, hex(0x6b5680))
        .shadow(&bottle)
        .solid(&bottle, glass)
        .fill(
            &path("M17 62 C32 56 58 66 79 60 L79 79 C79 83 77 85 73 85 L23 85 C19 85 17 83 17 79 Z"),
            INK.down(52.0, 88.0),
        )
        .solid(&rect(29.0, 32.0, 67.0, 42.0, 4.0), GOLD)
        .stroke(&path("M23 66 23 77"), 3.5, WHITE.alpha(0.7));
    shrunk(&well)
}

pub(super) fn chain(style: Style) -> Drawing {
    let iron = STEEL.dimmed(toughness(style.layers) * 0.7);
    let mut links = Drawing::cell();
    links
        .outlined_stroke(&rect(22.0, 31.0, 78.0, 69.0, 19.0), 12.0, iron.down(20.0, 85.0), iron.edge())
        .outlined_stroke(&path("M7 50 33 50 M67 50 93 50"), 12.0, iron.down(42.0, 60.0), iron.edge())
        .stroke(&path("M38 29 60 29"), 3.0, WHITE.alpha(0.8));
    let mut chain = Drawing::cell();
    chain.solid(&rect(10.0, 10.0, 90.0, 90.0, 14.0), IRON).place(&links.rotated(-45.0), 0.0, 0.0);
    shrunk(&chain)
}

pub(super) fn honey(_: Style) -> Drawing {
    let jar = path("M30 30 70 30 C86 42 88 74 72 88 L28 88 C12 74 14 42 30 30 Z");
    let comb: Vec<_> = (0..6u8).map(|side| polar((50.0, 62.0), 13.0, 60.0 * f32::from(side))).collect();
    let mut honey = Drawing::cell();
    honey
        .shadow(&jar)
        .ball(&jar, AMBER)
        .outlined_fill(&polygon(&comb), AMBER.light, AMBER.dark)
        .solid(
            &path("M27 13 73 13 81 36 68 32 59 38 50 32 41 38 32 32 19 36 Z"),
            Ramp::new(0xffffff, 0xfbeed2, 0xbf9560),
        )
        .stroke(&path("M25 23 75 23"), 3.5, hex(0xc0392b))
        .stroke(&path("M27 50 C24 57 24 64 26 70"), 4.0, WHITE.alpha(0.7));
    honey
}

pub(super) fn hive(_: Style) -> Drawing {
    let straw = Ramp::new(0xffeeb0, 0xe5b04a, 0x94601c);
    let mut hive = Drawing::cell();
    hive.solid(&rect(7.0, 83.0, 93.0, 92.0, 3.0), WOOD.dimmed(0.6));
    for (top, half) in [(66.0, 37.0), (50.0, 38.0), (35.0, 34.0), (21.0, 26.0), (10.0, 14.0)] {
        hive.solid(&rect(50.0 - half, top, 50.0 + half, top + 17.0, 9.0), straw);
    }
    hive.fill(&path("M38 84 38 73 C38 58 62 58 62 73 L62 84 Z"), hex(0x3a1e0c))
        .outlined_fill(&oval((81.0, 13.0), 5.0, 6.0), WHITE, SHADOW)
        .outlined_fill(&oval((82.0, 23.0), 10.0, 6.5), GOLD.base, SHADOW)
        .stroke(&path("M80 18 80 28 M86 18.5 86 27.5"), 2.8, SHADOW);
    hive
}

/// Draws a flowerpot, whose plant grows as its layers go.
pub(super) fn pot(style: Style) -> Drawing {
    let clay = Ramp::new(0xffc09a, 0xd9703f, 0x86361c);
    let body = path("M22 56 78 56 70 91 30 91 Z");
    let mut plant = Drawing::cell();
    plant.outlined_stroke(&path("M50 52 50 26"), 4.0, LEAF.base, LEAF.edge()).solid(
        &path("M50 38 C34 42 20 34 17 18 34 15 47 22 50 38 Z M50 32 C52 14 66 7 84 9 82 26 68 35 50 32 Z"),
        LEAF,
    );
    let mut pot = Drawing::cell();
    pot.place_scaled(&plant, (50.0, 50.0), [1.05, 0.85, 0.68][usize::from(style.layers.clamp(1, 3) - 1)])
        .shadow(&body)
        .solid(&body, clay)
        .solid(&rect(15.0, 45.0, 85.0, 60.0, 4.0), clay)
        .stroke(&path("M30 76 37 70 44 77 51 70 58 77 65 70 70 75"), 2.5, clay.light);
    shrunk(&pot)
}

pub(super) fn catapult(_: Style) -> Drawing {
    let mut catapult = Drawing::cell();
    catapult
        .outlined_stroke(&path("M22 70 72 32"), 7.0, WOOD.lit(0.4), WOOD.edge())
        .ball(&circle((75.0, 19.0), 11.0), Ramp::new(0xdcdde0, 0xa3a5ad, 0x55575f))
        .solid(&path("M58 23 92 23 C90 42 60 42 58 23 Z"), WOOD.dimmed(0.4))
        .outlined_stroke(&path("M28 74 44 40 62 74"), 7.0, WOOD.base, WOOD.edge())
        .solid(&rect(8.0, 66.0, 90.0, 78.0, 4.0), WOOD)
        .ball(&circle((44.0, 42.0), 4.5), STEEL);
    for x in [26.0, 70.0] {
        catapult.ball(&circle((x, 80.0), 11.0), WOOD.dimmed(0.7)).ball(&circle((x, 80.0), 3.0), STEEL);
    }
    shrunk(&catapult)
}

pub(super) fn key(_: Style) -> Drawing {
    let stem: VectorPath = path("M50 40 50 94 M50 72 66 72 M50 90 68 90");
    let mut key = Drawing::cell();
    key.outlined_stroke(
        &[circle((50.0, 22.0), 17.0), stem].into_iter().collect(),
        11.0,
        GOLD.down(0.0, 120.0),
        GOLD.edge(),
    )
    .stroke(&path("M35 16 C38 9 44 6 50 6"), 3.0, WHITE.alpha(0.85));
    key.rotated(-45.0)
}

pub(super) fn fuse(_: Style) -> Drawing {
    let powder = Ramp::new(0xffa58f, 0xe03a2a, 0x7d1512);
    let mut bundle = Drawing::cell();
    bundle.outlined_stroke(&path("M50 30 C48 18 56 14 64 14"), 3.5, hex(0xf0d9a8), SHADOW);
    for (left, top) in [(20.0, 34.0), (60.0, 34.0), (40.0, 29.0)] {
        bundle.ball(&rect(left, top, left + 20.0, top + 56.0, 5.0), powder);
    }
    bundle.solid(&rect(18.0, 54.0, 82.0, 67.0, 2.0), IRON).place_scaled(&spark(), (70.0, 15.0), 1.1);
    bundle
}

pub(super) fn hourglass(_: Style) -> Drawing {
    let glass = Ramp::new(0xffffff, 0xcdeeff, 0x5f93c0);
    let mut hourglass = Drawing::cell();
    hourglass
        .solid(&path("M26 16 74 16 C76 36 62 44 56 50 62 56 76 64 74 84 L26 84 C24 64 38 56 44 50 38 44 24 36 26 16 Z"), glass)
        .fill(&path("M32 29 68 29 C64 40 55 44 51.5 50 L51.5 65 C60 68 69 74 70 83 L30 83 C31 74 40 68 48.5 65 L48.5 50 C45 44 36 40 32 29 Z"), AMBER.down(20.0, 95.0))
        .solid(&rect(18.0, 8.0, 82.0, 19.0, 5.0), WOOD.dimmed(0.4))
        .solid(&rect(18.0, 81.0, 82.0, 92.0, 5.0), WOOD.dimmed(0.4));
    hourglass
}

pub(super) fn joker(_: Style) -> Drawing {
    let mut hat = Drawing::cell();
    hat.solid(&path("M36 72 C34 46 40 26 50 16 60 26 66 46 64 72 Z"), ramp(Color::Green))
        .solid(&path("M24 74 C26 58 22 48 12 50 16 24 48 30 50 74 Z"), ramp(Color::Red))
        .solid(&path("M76 74 C74 58 78 48 88 50 84 24 52 30 50 74 Z"), ramp(Color::Blue))
        .solid(&path("M21 72 C40 66 60 66 79 72 L79 87 C60 81 40 81 21 87 Z"), ramp(Color::Purple));
    for bell in [(11.0, 56.0), (50.0, 13.0), (89.0, 56.0)] {
        hat.ball(&circle(bell, 7.0), GOLD);
    }
    hat.fill(
        &[(34.0, 77.0), (50.0, 75.0), (66.0, 77.0)].map(|at| circle(at, 3.0)).into_iter().collect(),
        GOLD.light,
    );
    hat
}

pub(super) fn dye(_: Style) -> Drawing {
    let paint = Ramp::new(0xffc9ec, 0xf765bb, 0xa61f7c);
    let bucket = path("M19 36 81 36 74 86 C62 93 38 93 26 86 Z");
    let mut dye = Drawing::cell();
    dye.outlined_stroke(&path("M20 36 C20 0 80 0 80 36"), 3.5, STEEL.light, STEEL.edge())
        .shadow(&bucket)
        .ball(&bucket, STEEL)
        .solid(&path("M19 36 C19 23 81 23 81 36 L79 50 C76 58 68 56 67 49 64 45 58 46 57 52 L57 68 C56 77 44 77 44 68 L43 55 C41 47 36 49 34 55 30 61 22 58 21 50 Z"), paint);
    gloss(&mut dye, (48.0, 44.0), 20.0);
    dye
}

pub(super) fn popper(_: Style) -> Drawing {
    let cone = path("M9 91 30 34 C46 36 64 54 66 70 Z");
    let mut popper = Drawing::cell();
    popper
        .shadow(&cone)
        .ball(&cone, GOLD)
        .stroke(&path("M25 54 C32 63 38 69 46 75 M18 72 28 82"), 5.0, hex(0xf2409a))
        .outlined_fill(&path("M30 34 C42 24 76 58 66 70 52 72 28 48 30 34 Z"), GOLD.edge(), GOLD.edge());
    for (streamer, color) in [
        ("M44 46 C38 30 58 28 48 9", Color::Blue),
        ("M50 50 C68 44 60 24 82 18", Color::Red),
        ("M55 57 C70 64 72 42 91 50", Color::Green),
    ] {
        popper.outlined_stroke(&path(streamer), 4.5, ramp(color).lit(0.2), ramp(color).edge());
    }
    for (at, color) in
        [((66.0, 11.0), Color::Yellow), ((89.0, 33.0), Color::Purple), ((83.0, 71.0), Color::Cyan)]
    {
        popper.ball(&circle(at, 4.0), ramp(color));
    }
    popper
}

pub(super) fn bottle(_: Style) -> Drawing {
    let water = Ramp::new(0xc4f4ff, 0x28afeb, 0x0c5f9e);
    let glass = path(
        "M41 18 59 18 59 34 C70 40 75 48 75 58 L75 84 C75 90 71 93 66 93 L34 93 C29 93 25 90 25 84 L25 58 C25 48 30 40 41 34 Z",
    );
    let mut bottle = Drawing::cell();
    bottle
        .shadow(&glass)
        .solid(&glass, Ramp::new(0xffffff, 0xdff3ff, 0x5f93c0))
        .fill(
            &path("M29 54 C42 47 58 59 71 52 L71 84 C71 87 69 89 66 89 L34 89 C31 89 29 87 29 84 Z"),
            water.down(44.0, 92.0),
        )
        .solid(&rect(38.0, 7.0, 62.0, 20.0, 4.0), WOOD)
        .fill(
            &[circle((44.0, 76.0), 4.0), circle((57.0, 66.0), 3.0)].into_iter().collect(),
            WHITE.alpha(0.85),
        );
    bottle
}
