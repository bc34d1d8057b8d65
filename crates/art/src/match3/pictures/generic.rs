//! Pictures that belong to no mechanic, for a studio's own elements.

use super::Style;
use super::blockers::{shrunk, toughness};
use super::gems::faceted;
use crate::color::{GOLD, PaintStyle, Ramp, SHADOW, STEEL, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{MIDDLE, Point, circle, path, polar, rounded, star};

pub(super) fn block(style: Style) -> Drawing {
    let clay = Ramp::new(0xd5dcff, 0x8894d6, 0x454e94).dimmed(toughness(style.layers) * 0.6);
    let corners =
        [(16., 10.), (84., 10.), (90., 16.), (90., 84.), (84., 90.), (16., 90.), (10., 84.), (10., 16.)];
    let mut block = faceted(&corners, MIDDLE, 0.7, clay);
    for stud in [(33.0, 33.0), (67.0, 33.0), (33.0, 67.0), (67.0, 67.0)] {
        block.fill(&circle((stud.0, stud.1 + 1.5), 4.5), clay.dark).fill(&circle(stud, 4.0), clay.light);
    }
    shrunk(&block)
}

pub(super) fn medal(_: Style) -> Drawing {
    let disc = circle(MIDDLE, 37.0);
    let mut medal = Drawing::cell();
    medal.shadow(&disc).ball(&disc, GOLD).stroke(&circle(MIDDLE, 29.0), 2.5, GOLD.dark).outlined_fill(
        &rounded(&star((50.0, 51.0), 5, 21.0, 9.5), 2.0),
        GOLD.light,
        GOLD.dark,
    );
    medal
}

pub(super) fn mystery(_: Style) -> Drawing {
    let velvet = Ramp::new(0xb9a0ff, 0x6a3fd0, 0x2e1678);
    let disc = circle(MIDDLE, 39.0);
    let mut mystery = Drawing::cell();
    mystery.shadow(&disc).ball(&disc, velvet).outlined_stroke(
        &path("M36 37 C36 19 66 20 65 37 64 48 50 47 50 58 M50 74 50 74.1"),
        10.0,
        WHITE,
        velvet.edge(),
    );
    mystery
}

pub(super) fn bolt(_: Style) -> Drawing {
    let flash = path("M44 7 76 7 60 37 81 37 32 94 43 55 20 55 Z");
    let mut bolt = Drawing::cell();
    bolt.shadow(&flash).solid(&flash, GOLD).stroke(&path("M48 14 31 48"), 3.0, WHITE.alpha(0.85));
    bolt
}

pub(super) fn sack(_: Style) -> Drawing {
    let cloth = Ramp::new(0xf5e2b8, 0xcfa86c, 0x80592e);
    let bag = path("M40 32 60 32 C78 44 88 62 85 77 82 94 18 94 15 77 12 62 22 44 40 32 Z");
    let mut sack = Drawing::cell();
    sack.solid(&path("M41 32 29 11 43 15 50 8 57 15 71 11 59 32 Z"), cloth)
        .shadow(&bag)
        .ball(&bag, cloth)
        .outlined_stroke(&path("M38 32 62 32"), 5.0, hex(0xc0392b), cloth.edge())
        .fill(&path("M44 48 56 48 56 62 66 62 50 79 34 62 44 62 Z"), cloth.edge().alpha(0.8));
    sack
}

pub(super) fn flame(_: Style) -> Drawing {
    let fire = Ramp::new(0xffc24a, 0xff7a1c, 0xc4260e);
    let mut flame = Drawing::cell();
    flame
        .solid(&path("M48 6 C66 18 70 32 68 44 73 41 76 36 77 31 94 60 82 92 50 92 18 92 8 62 27 38 28 45 31 48 34 50 34 34 50 26 48 6 Z"), fire)
        .fill(&path("M51 46 C70 64 70 86 50 86 30 86 32 66 51 46 Z"), PaintStyle::fade(46.0, 86.0, GOLD.base, GOLD.light));
    flame
}

pub(super) fn bell(_: Style) -> Drawing {
    let body = path(
        "M50 17 C70 17 73 34 74 50 75 62 80 68 87 73 L87 78 13 78 13 73 C20 68 25 62 26 50 27 34 30 17 50 17 Z",
    );
    let mut bell = Drawing::cell();
    bell.outlined_stroke(&circle((50.0, 14.0), 6.0), 4.0, GOLD.base, GOLD.edge())
        .ball(&circle((50.0, 82.0), 9.0), GOLD.dimmed(0.6))
        .ball(&body, GOLD)
        .stroke(&path("M23 66 77 66"), 2.5, GOLD.dark)
        .stroke(&path("M35 48 C35 38 36 31 42 27"), 4.0, WHITE.alpha(0.8));
    bell
}

pub(super) fn cog(_: Style) -> Drawing {
    let tooth = |index: u8| {
        [(31.0, -15.0), (43.0, -9.0), (43.0, 9.0), (31.0, 15.0)]
            .map(|(radius, degrees)| polar(MIDDLE, radius, degrees + 45.0 * f32::from(index)))
    };
    let corners: Vec<Point> = (0..8).flat_map(tooth).collect();
    let wheel = rounded(&corners, 2.5);
    let mut cog = Drawing::cell();
    cog.shadow(&wheel)
        .ball(&wheel, STEEL)
        .stroke(&circle(MIDDLE, 21.0), 2.5, STEEL.dark)
        .fill(&circle(MIDDLE, 11.0), SHADOW);
    cog
}
