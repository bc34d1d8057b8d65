//! The library's animals and plants.

use super::Style;
use super::blockers::{WOOD, shrunk};
use super::gems::{LEAF, gloss};
use crate::color::{GOLD, Ramp, SHADOW, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{MIDDLE, Point, circle, oval, path};

pub(super) const EARTH: Ramp = Ramp::new(0xc79a6b, 0x8a5a34, 0x4a2c18);

pub(super) fn eye(drawing: &mut Drawing, (x, y): Point, radius: f32) {
    drawing
        .fill(&circle((x, y), radius + 1.5), SHADOW)
        .fill(&circle((x, y), radius), WHITE)
        .fill(&circle((x, y + radius * 0.1), radius * 0.55), SHADOW)
        .fill(&circle((x - radius * 0.2, y - radius * 0.15), radius * 0.2), WHITE);
}

/// Draws an oyster: shut, or open on its pearl when it has one layer left.
pub(super) fn oyster(style: Style) -> Drawing {
    let shell = Ramp::new(0xf0e4ff, 0xb096dc, 0x5e4796);
    let lower = path("M9 62 C30 55 70 55 91 62 88 80 70 88 50 88 30 88 12 80 9 62 Z");
    let mut oyster = Drawing::cell();
    if style.layers > 1 {
        let lid = "M9 62 C5 50 12 42 18 41 19 29 30 24 37 27 43 18 57 18 63 27 70 24 81 29 82 41 88 42 95 50 91 62 \
                   84 70 78 62 71 68 64 74 58 66 50 72 42 66 36 74 29 68 22 62 16 70 9 62 Z";
        let ribs = path(
            "M22 60 C20 52 19 46 19 42 M39 65 C36 50 36 38 37 28 M61 65 C64 50 64 38 63 28 M78 60 C80 52 81 46 81 42",
        );
        oyster
            .shadow(&lower)
            .solid(&lower, shell.dimmed(0.5))
            .ball(&path(lid), shell)
            .stroke(&ribs, 2.5, shell.dark);
    } else {
        let lid =
            "M22 62 C6 48 8 32 18 28 19 16 30 11 37 14 43 5 57 5 63 14 70 11 81 16 82 28 92 32 94 48 78 62 Z";
        oyster
            .solid(&path(lid), shell)
            .fill(&oval((50.0, 43.0), 30.0, 22.0), hex(0xd9608f))
            .shadow(&lower)
            .solid(&lower, shell)
            .outlined_fill(&oval((50.0, 64.0), 36.0, 8.0), hex(0xff9fc0), shell.edge())
            .ball(&circle((50.0, 52.0), 15.0), Ramp::new(0xffffff, 0xf6f2ff, 0xa9a4cc));
    }
    shrunk(&oyster)
}

pub(super) fn mole(_: Style) -> Drawing {
    let fur = Ramp::new(0xb9aec4, 0x74677f, 0x3b3247);
    let pink = Ramp::new(0xffdbe0, 0xff93a8, 0xc2506e);
    let mound = path("M6 89 C6 76 16 70 26 72 36 66 44 70 50 72 58 67 68 68 74 72 86 69 94 78 94 89 Z");
    let mut mole = Drawing::cell();
    mole.ball(&path("M22 78 22 44 C22 0 78 0 78 44 L78 78 Z"), fur)
        .fill(&oval((50.0, 53.0), 17.0, 12.0), fur.light)
        .outlined_fill(&path("M46 56 54 56 54 63 46 63 Z"), WHITE, fur.edge())
        .ball(&oval((50.0, 47.0), 8.5, 6.0), pink)
        .stroke(&path("M34 50 16 46 M34 55 16 58 M66 50 84 46 M66 55 84 58"), 1.8, WHITE.alpha(0.85))
        .shadow(&mound)
        .solid(&mound, EARTH);
    for x in [38.0, 62.0] {
        eye(&mut mole, (x, 33.0), 5.5);
        mole.ball(&oval((2.0 * x - 50.0, 71.0), 8.0, 5.5), pink);
    }
    shrunk(&mole)
}

pub(super) fn vine_root(_: Style) -> Drawing {
    let stump = path(
        "M28 34 72 34 C72 60 76 74 93 86 80 92 70 86 64 80 60 94 42 94 37 80 30 87 20 92 7 86 24 74 28 60 28 34 Z",
    );
    let mut root = Drawing::cell();
    root.shadow(&stump)
        .ball(&stump, EARTH)
        .stroke(&path("M38 46 C38 60 36 68 31 76 M52 52 51 80 M63 46 C63 58 65 66 70 74"), 2.2, EARTH.dark)
        .outlined_fill(&oval((50.0, 34.0), 22.0, 8.0), WOOD.light, EARTH.edge())
        .outlined_stroke(
            &path("M50 34 C46 12 70 4 76 16 79 24 68 27 67 20 M25 66 C42 68 62 60 74 48"),
            5.0,
            LEAF.lit(-0.2),
            LEAF.edge(),
        )
        .solid(
            &path(
                "M48 27 C32 30 20 22 19 8 34 6 46 13 48 27 Z M72 50 C72 38 82 33 93 35 92 46 84 53 72 50 Z",
            ),
            LEAF,
        );
    root
}

pub(super) fn gourd(_: Style) -> Drawing {
    let rind = Ramp::new(0xfff0b8, 0xe9b84f, 0x9c6a1c);
    let body = path(
        "M50 18 C64 18 68 30 64 42 76 47 82 56 82 67 82 84 66 91 50 91 34 91 18 84 18 67 18 56 24 47 36 42 32 30 36 18 50 18 Z",
    );
    let mut gourd = Drawing::cell();
    gourd
        .outlined_stroke(&path("M50 20 C49 12 53 8 60 7"), 5.0, LEAF.base, LEAF.edge())
        .shadow(&body)
        .ball(&body, rind)
        .stroke(
            &path("M38 52 C28 62 28 76 36 85 M50 52 50 87 M62 52 C72 62 72 76 64 85"),
            4.5,
            LEAF.lit(-0.4).alpha(0.8),
        )
        .stroke(&path("M41 32 C41 27 43 25 46 24"), 3.5, WHITE.alpha(0.8));
    gourd
}

pub(super) fn chameleon(_: Style) -> Drawing {
    let skin = Ramp::new(0xd2ffb0, 0x4fcf7a, 0x14795a);
    let tail = path("M26 46 C6 54 10 88 32 88 48 88 50 68 37 68 30 68 29 76 34 78");
    let mut lizard = Drawing::cell();
    lizard
        .outlined_stroke(&path("M48 54 54 68 62 68 M66 52 72 64 80 64"), 6.0, skin.dark, skin.edge())
        .outlined_stroke(&tail, 9.0, skin.base, skin.edge())
        .solid(
            &path(
                "M17 54 C16 20 44 12 62 24 L66 11 C82 16 94 32 94 46 84 56 72 56 64 53 50 62 34 54 17 54 Z",
            ),
            skin,
        )
        .stroke(&path("M32 32 33 47"), 5.0, hex(0xff6ec7))
        .stroke(&path("M43 26 44 49"), 5.0, GOLD.base)
        .stroke(&path("M54 28 54 48"), 5.0, hex(0x2570f5))
        .stroke(&path("M76 47 C82 49 87 48 91 45"), 2.0, skin.edge());
    eye(&mut lizard, (74.0, 33.0), 8.5);
    lizard
}

pub(super) fn flower(_: Style) -> Drawing {
    let pink = Ramp::new(0xffffff, 0xffa6d5, 0xd04a98);
    let mut petal = Drawing::cell();
    petal.solid(&path("M50 50 C24 32 32 6 50 8 68 6 76 32 50 50 Z"), pink).stroke(
        &path("M50 36 50 24"),
        2.2,
        pink.dark,
    );
    let mut flower = Drawing::cell();
    for turn in 0..5u8 {
        flower.place(&petal.rotated(72.0 * f32::from(turn)), 0.0, 0.02);
    }
    flower.ball(&circle((50.0, 52.0), 12.0), GOLD);
    flower
}

pub(super) fn sprout(_: Style) -> Drawing {
    let mut sprout = Drawing::cell();
    sprout
        .outlined_stroke(&path("M50 80 C47 66 48 54 52 42"), 6.0, LEAF.lit(0.3), LEAF.edge())
        .solid(
            &path(
                "M48 56 C26 62 10 48 9 27 32 23 47 35 48 56 Z M52 46 C50 22 68 9 91 12 90 36 74 50 52 46 Z",
            ),
            LEAF,
        )
        .stroke(&path("M45 53 22 36 M55 43 78 22"), 2.0, LEAF.dark)
        .solid(&path("M24 89 C28 70 72 70 76 89 Z"), EARTH);
    sprout
}

pub(super) fn seed(_: Style) -> Drawing {
    let husk = Ramp::new(0xe8c79a, 0xa8743f, 0x5c361a);
    let body = path("M50 12 C66 28 75 46 75 62 75 79 64 88 50 88 36 88 25 79 25 62 25 46 34 28 50 12 Z");
    let mut seed = Drawing::cell();
    seed.ball(&body, husk).stroke(
        &path("M50 24 50 82 M42 36 C34 52 34 68 39 78 M58 36 C66 52 66 68 61 78"),
        3.0,
        hex(0xfbeed2).alpha(0.8),
    );
    seed.rotated(25.0)
}

pub(super) fn moth(_: Style) -> Drawing {
    let dust = Ramp::new(0xfffaf0, 0xe6d2ae, 0x9a7b52);
    let mut moth = Drawing::cell();
    moth.solid(
        &path("M48 52 C26 48 12 62 20 80 32 92 48 76 48 52 Z M52 52 C74 48 88 62 80 80 68 92 52 76 52 52 Z"),
        dust.dimmed(0.5),
    )
    .solid(
        &path("M48 42 C36 22 14 16 6 24 4 46 22 62 48 56 Z M52 42 C64 22 86 16 94 24 96 46 78 62 52 56 Z"),
        dust,
    )
    .outlined_stroke(
        &path("M47 30 C45 20 41 14 34 11 M53 30 C55 20 59 14 66 11"),
        2.0,
        dust.light,
        dust.edge(),
    )
    .ball(&oval((50.0, 54.0), 7.0, 25.0), EARTH);
    for x in [24.0, 76.0] {
        moth.fill(&circle((x, 38.0), 8.0), EARTH.dark).fill(&circle((x, 38.0), 4.0), GOLD.base);
    }
    moth
}

pub(super) fn acorn(_: Style) -> Drawing {
    let nut = path("M24 42 76 42 C78 68 66 84 50 92 34 84 22 68 24 42 Z");
    let mut acorn = Drawing::cell();
    acorn
        .outlined_stroke(&path("M50 22 C50 14 53 10 58 8"), 5.0, EARTH.base, EARTH.edge())
        .ball(&nut, Ramp::new(0xffdc9a, 0xdd9438, 0x8c4c14))
        .solid(&path("M16 46 C14 10 86 10 84 46 66 54 34 54 16 46 Z"), EARTH)
        .stroke(
            &path("M26 32 38 48 M38 24 54 49 M52 22 68 47 M74 32 62 48 M62 24 46 49 M48 22 32 47"),
            1.6,
            EARTH.dark,
        )
        .stroke(&path("M33 58 C34 66 37 72 41 77"), 4.0, WHITE.alpha(0.6));
    acorn.rotated(14.0)
}

pub(super) fn ogre(_: Style) -> Drawing {
    let hide = Ramp::new(0xcfe69a, 0x7fa84a, 0x3d5f2a);
    let bone = Ramp::new(0xffffff, 0xfbeed2, 0xbf9560);
    let head = path("M50 17 C70 17 79 30 80 46 90 56 90 91 50 91 10 91 10 56 20 46 21 30 30 17 50 17 Z");
    let mut ogre = Drawing::cell();
    ogre.solid(
        &path("M26 32 C16 26 14 16 18 6 23 15 30 18 38 21 Z M74 32 C84 26 86 16 82 6 77 15 70 18 62 21 Z"),
        bone,
    )
    .solid(&path("M22 42 5 36 C5 48 10 56 20 57 Z M78 42 95 36 C95 48 90 56 80 57 Z"), hide)
    .shadow(&head)
    .ball(&head, hide);
    eye(&mut ogre, (37.0, 44.0), 7.0);
    eye(&mut ogre, (63.0, 44.0), 7.0);
    ogre.stroke(&path("M27 33 45 40 M73 33 55 40"), 5.5, hide.edge())
        .fill(&oval((50.0, 57.0), 10.0, 6.5), hide.dark)
        .fill(&oval((50.0, 55.5), 9.0, 5.5), hide.lit(0.4))
        .fill(&path("M27 77 C34 64 66 64 73 77 60 81 40 81 27 77 Z"), hex(0x3a1020))
        .outlined_fill(&path("M31 77 31 63 39 78 Z M69 77 69 63 61 78 Z"), bone.light, hide.edge());
    ogre
}

pub(super) fn mushroom(_: Style) -> Drawing {
    let cap = path("M8 54 C8 0 92 0 92 54 74 64 26 64 8 54 Z");
    let stalk = path("M36 56 64 56 69 84 C60 93 40 93 31 84 Z");
    let spots = [(27.0, 43.0, 7.0), (52.0, 29.0, 8.5), (74.0, 44.0, 6.5), (51.0, 51.0, 4.5)];
    let mut mushroom = Drawing::cell();
    mushroom
        .shadow(&stalk)
        .solid(&stalk, Ramp::new(0xffffff, 0xfbeed2, 0xbf9560))
        .ball(&cap, Ramp::new(0xffa58f, 0xe0452f, 0x86191a))
        .fill(&spots.map(|(x, y, radius)| circle((x, y), radius)).into_iter().collect(), WHITE.alpha(0.92));
    shrunk(&mushroom)
}

pub(super) fn ghost(_: Style) -> Drawing {
    let sheet = path("M17 46 C17 -3 83 -3 83 46 L85 88 71 79 61 91 50 80 39 91 29 79 15 88 Z");
    let mut ghost = Drawing::cell();
    ghost.ball(&sheet, Ramp::new(0xffffff, 0xdfe4fb, 0x8b92c8));
    gloss(&mut ghost, MIDDLE, 42.0);
    let face = [oval((38.0, 42.0), 6.0, 8.5), oval((62.0, 42.0), 6.0, 8.5), oval((50.0, 62.0), 6.0, 7.0)];
    ghost.fill(&face.into_iter().collect(), SHADOW);
    ghost
}

/// Draws a chick in boots, seen from the front so that it suits any route.
pub(super) fn walker(_: Style) -> Drawing {
    let down = Ramp::new(0xfffbd6, 0xffdc55, 0xc98d12);
    let beak = Ramp::new(0xffcf94, 0xff8a2a, 0xa8400c);
    let body = path("M50 16 C70 16 78 30 78 44 84 62 74 80 50 80 26 80 16 62 22 44 22 30 30 16 50 16 Z");
    let mut chick = Drawing::cell();
    chick
        .solid(
            &path(
                "M32 72 45 72 45 93 20 93 C19 84 26 83 32 82 Z M68 72 55 72 55 93 80 93 C81 84 74 83 68 82 Z",
            ),
            Ramp::new(0xff9d88, 0xd03a2c, 0x701418),
        )
        .solid(
            &path(
                "M24 46 C10 48 6 60 9 66 18 67 26 62 28 56 Z M76 46 C90 48 94 60 91 66 82 67 74 62 72 56 Z",
            ),
            down,
        )
        .solid(&path("M46 20 C38 14 38 8 42 6 47 8 49 12 50 15 52 9 57 6 62 8 61 14 58 18 54 20 Z"), down)
        .ball(&body, down)
        .solid(&path("M42 47 C46 43 54 43 58 47 L50 57 Z"), beak);
    for x in [38.0, 62.0] {
        eye(&mut chick, (x, 37.0), 6.0);
    }
    chick
}
