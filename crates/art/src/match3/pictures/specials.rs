//! The specials: lines, bombs, rainbows, munchkins, flyers and their kin.

use cluefall_core::match3::{Color, ItemColor};

use super::gems::{SLATE, gem, gloss, ramp, random_piece, random_piece_outline, silhouette};
use crate::color::{GOLD, PaintStyle, Ramp, SHADOW, STEEL, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{
    MIDDLE, PathCommand, Point, VectorPath, circle, path, polar, polygon, rect, rounded, sparkle, star,
};

pub(super) const IRON: Ramp = Ramp::new(0x8d93b3, 0x3a3d58, 0x17172b);

/// The plain piece inside a special, with its outline and material.
fn inner_piece(color: ItemColor) -> Option<(Drawing, VectorPath, Ramp)> {
    match color {
        ItemColor::None | ItemColor::Each(_) => None,
        ItemColor::Random => Some((random_piece(), random_piece_outline(), SLATE)),
        ItemColor::Of(color) => Some((gem(color), silhouette(color), ramp(color))),
    }
}

pub(super) fn line(color: ItemColor, vertical: bool) -> Drawing {
    let angle = if vertical { -90.0 } else { 0.0 };
    let Some((mut piece, outline, ramp)) = inner_piece(color) else { return rocket().rotated(angle) };
    let stripe =
        if color == ItemColor::Of(Color::White) { ramp.edge().alpha(0.75) } else { WHITE.alpha(0.92) };
    let clear = stripe.alpha(0.0);
    let band = |at: f32| [(at - 0.05, clear), (at - 0.035, stripe), (at + 0.035, stripe), (at + 0.05, clear)];
    let stops = [0.42, 0.62].into_iter().flat_map(band).collect();
    let to = if vertical { (100.0, 0.0) } else { (0.0, 100.0) };
    piece.fill(&outline, PaintStyle::Linear { from: (0.0, 0.0), to, stops });

    let mut arrows = Drawing::cell();
    let heads = path("M3.5 50 15 35 15 65 Z M96.5 50 85 65 85 35 Z");
    arrows.outlined_fill(&heads, WHITE, ramp.edge());
    let mut line = Drawing::cell();
    line.fill(&circle(MIDDLE, 49.0), PaintStyle::glow(MIDDLE, 49.0, 0.5, ramp.base.alpha(0.55)));
    line.place_scaled(&piece, MIDDLE, 0.9).place(&arrows.rotated(angle), 0.0, 0.0);
    line
}

fn rocket() -> Drawing {
    let paint = Ramp::new(0xffb3dd, 0xf2409a, 0x99135f);
    let hull = rect(26.0, 38.0, 74.0, 62.0, 3.0);
    let heads = path("M32 26 4.5 50 32 74 29 50 Z M68 26 71 50 68 74 95.5 50 Z");
    let mut rocket = Drawing::cell();
    rocket
        .shadow(&hull)
        .outlined_fill(&hull, STEEL.down(44.0, 68.0), STEEL.edge())
        .outlined_fill(&rect(45.0, 35.0, 55.0, 65.0, 3.0), GOLD.down(35.0, 65.0), GOLD.edge())
        .outlined_fill(&heads, paint.down(26.0, 80.0), paint.edge())
        .stroke(&path("M13 47 25 37 M75 37 87 47"), 2.5, WHITE.alpha(0.75));
    rocket
}

pub(super) fn bomb(color: ItemColor) -> Drawing {
    const CENTER: Point = (48.0, 55.0);
    let inner_piece = inner_piece(color);
    let ball = circle(CENTER, 36.0);
    let rim = inner_piece.as_ref().map_or(IRON.light, |(.., ramp)| ramp.lit(0.15));
    let mut bomb = Drawing::cell();
    bomb.shadow(&ball)
        .outlined_stroke(&path("M72 27 84 15"), 3.5, hex(0xf0d9a8), SHADOW)
        .outlined_fill(&path("M61 24 69 16 84 31 76 39 Z"), STEEL.down(16.0, 39.0), SHADOW)
        .outlined_fill(&ball, IRON.ball(CENTER, 36.0), SHADOW);
    if let Some((piece, ..)) = inner_piece {
        bomb.fill(&ball, PaintStyle::glow(CENTER, 40.0, 0.3, rim.alpha(0.3)))
            .stroke(&circle(CENTER, 34.0), 4.5, rim)
            .place_scaled(&piece, CENTER, 0.72);
    } else {
        bomb.stroke(&circle(CENTER, 35.0), 2.0, rim)
            .fill(&polygon(&star(CENTER, 8, 19.0, 10.0)), GOLD.down(36.0, 74.0));
        gloss(&mut bomb, CENTER, 36.0);
    }
    bomb.place_scaled(&spark(), (86.0, 14.0), 1.0);
    bomb
}

pub(super) fn rainbow() -> Drawing {
    const RADIUS: f32 = 39.0;
    let ball = circle(MIDDLE, RADIUS);
    let mut orb = Drawing::cell();
    orb.shadow(&ball).outlined_fill(&ball, WHITE, hex(0x2a1655));
    let colors = [Color::Red, Color::Orange, Color::Yellow, Color::Green, Color::Blue, Color::Purple];
    for (index, color) in colors.into_iter().enumerate() {
        let at = |radius: f32, degrees: f32| polar(MIDDLE, radius, degrees + 60.0 * index as f32);
        let swirl = VectorPath(vec![
            PathCommand::Move(MIDDLE),
            PathCommand::Curve(at(16.0, -60.0), at(30.0, -30.0), at(RADIUS, 0.0)),
            PathCommand::Curve(at(41.4, 19.7), at(41.4, 40.3), at(RADIUS, 60.0)),
            PathCommand::Curve(at(30.0, 30.0), at(16.0, 0.0), MIDDLE),
            PathCommand::Close,
        ]);
        orb.fill(&swirl, ramp(color).base).stroke(&swirl, 1.6, WHITE.alpha(0.9));
    }
    let stops = vec![(0.0, SHADOW.alpha(0.0)), (0.65, SHADOW.alpha(0.0)), (1.0, SHADOW.alpha(0.5))];
    orb.fill(&ball, PaintStyle::Radial { center: (44.0, 42.0), radius: 50.0, stops })
        .fill(&ball, PaintStyle::glow(MIDDLE, 16.0, 0.15, WHITE.alpha(0.8)))
        .fill(&sparkle(MIDDLE, 21.0), WHITE);
    gloss(&mut orb, (48.0, 46.0), RADIUS * 0.85);
    orb.stroke(&circle(MIDDLE, RADIUS - 1.0), 3.5, GOLD.down(10.0, 100.0));
    orb
}

pub(super) fn munchkin() -> Drawing {
    let fur = Ramp::new(0xffc9ec, 0xf765bb, 0xa61f7c);
    let body = rounded(&star(MIDDLE, 12, 44.0, 34.0), 5.0);
    let mut munchkin = Drawing::cell();
    munchkin
        .shadow(&body)
        .outlined_fill(&body, fur.ball(MIDDLE, 42.0), fur.edge())
        .fill(&path("M26 54 C40 58 60 58 74 54 72 86 28 86 26 54 Z"), hex(0x420a38))
        .fill(&path("M38 74 C43 66 57 66 62 74 55 79 45 79 38 74 Z"), hex(0xff6478))
        .fill(&path("M32 55 38 66 44 57 Z M56 57 62 66 68 55 Z"), WHITE);
    for x in [37.0, 63.0] {
        munchkin
            .fill(&circle((x, 38.0), 12.5), fur.edge())
            .fill(&circle((x, 38.0), 11.0), WHITE)
            .fill(&circle((x + 2.0, 39.0), 6.0), SHADOW)
            .fill(&circle((x, 36.5), 2.0), WHITE);
    }
    munchkin
}

pub(super) fn flyer() -> Drawing {
    let paper = Ramp::new(0xeafff8, 0x58e6c0, 0x128a80);
    let outline = path("M90 12 72 82 52 68 39 84 33 58 9 46 Z");
    let mut plane = Drawing::cell();
    plane
        .shadow(&outline)
        .outlined_fill(&outline, paper.dark, paper.edge())
        .fill(&path("M90 12 33 58 39 84 43 63 Z"), paper.lit(-0.35))
        .fill(&path("M90 12 9 46 33 58 Z"), PaintStyle::fade(12.0, 58.0, WHITE, paper.lit(0.5)))
        .fill(&path("M90 12 72 82 43 63 Z"), PaintStyle::fade(12.0, 82.0, paper.light, paper.base))
        .stroke(&path("M9 79 21 68 M18 90 27 82"), 4.0, paper.lit(-0.4));
    plane
}

/// Draws a special that fires in `rays` directions: its piece, or else a hub, with an arrowhead for each.
pub(super) fn burst(color: ItemColor, rays: u8) -> Drawing {
    let hub = Ramp::new(0xffb3dd, 0xf2409a, 0x99135f);
    let inner_piece = inner_piece(color);
    let ramp = inner_piece.as_ref().map_or(hub, |&(.., ramp)| ramp);
    let mut ray = Drawing::cell();
    ray.outlined_fill(&path("M50 3.5 62 18 55 18 55 45 45 45 45 18 38 18 Z"), WHITE, ramp.edge());
    let mut burst = Drawing::cell();
    burst.fill(&circle(MIDDLE, 49.0), PaintStyle::glow(MIDDLE, 49.0, 0.5, ramp.base.alpha(0.55)));
    for index in 0..rays {
        burst.place(&ray.rotated(360.0 * f32::from(index) / f32::from(rays)), 0.0, 0.0);
    }
    match inner_piece {
        Some((piece, ..)) => burst.place_scaled(&piece, MIDDLE, 0.72),
        None => burst.ball(&circle(MIDDLE, 20.0), hub).fill(&sparkle(MIDDLE, 13.0), WHITE),
    };
    burst
}

/// Draws a bomb in front of a second one.
pub(super) fn double_bomb(color: ItemColor) -> Drawing {
    let mut bombs = Drawing::cell();
    bombs.place_scaled(&bomb(ItemColor::None).rotated(-45.0), (33.0, 40.0), 0.62).place_scaled(
        &bomb(color),
        (58.0, 56.0),
        0.84,
    );
    bombs
}

/// Draws a bomb that is red-hot and cracking.
pub(super) fn lit_bomb() -> Drawing {
    let ember = Ramp::new(0xffb060, 0xe0401c, 0x6e1010);
    let ball = circle(MIDDLE, 32.0);
    let mut bomb = Drawing::cell();
    bomb.outlined_fill(&polygon(&star(MIDDLE, 10, 46.0, 33.0)), GOLD.base, ember.dark)
        .ball(&ball, ember)
        .stroke(
            &path("M50 50 44 36 49 22 M50 50 64 46 77 52 M50 50 47 64 55 78 M50 50 36 54 24 48"),
            3.5,
            GOLD.light,
        )
        .fill(&sparkle(MIDDLE, 17.0), WHITE);
    bomb
}

/// Draws the spark on a fuse, in the middle of a cell.
pub(super) fn spark() -> Drawing {
    let mut spark = Drawing::cell();
    spark.fill(&polygon(&star(MIDDLE, 6, 13.0, 6.0)), hex(0xff8a1e)).fill(&sparkle(MIDDLE, 9.0), GOLD.light);
    spark
}
