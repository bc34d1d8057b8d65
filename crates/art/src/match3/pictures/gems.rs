//! Plain pieces, the random piece and the ingredient.

use cluefall_core::match3::Color;

use crate::color::{PaintStyle, Ramp, WHITE, hex};
use crate::drawing::Drawing;
use crate::shape::{MIDDLE, Point, VectorPath, circle, oval, path, polar, polygon, sparkle, star, toward};

/// The shades of a piece whose colour is random.
pub(in crate::match3) const SLATE: Ramp = Ramp::new(0xc3cbe4, 0x8590b4, 0x565f86);
pub(super) const LEAF: Ramp = Ramp::new(0xc6f57a, 0x5cb83a, 0x1f6b2a);

/// The red, green and blue that stand for a colour of piece.
pub fn color_rgb(color: Color) -> [u8; 3] {
    ramp(color).base.rgb
}

pub(in crate::match3) fn ramp(color: Color) -> Ramp {
    match color {
        Color::Red => Ramp::new(0xffa3a8, 0xf22544, 0x930b30),
        Color::Green => Ramp::new(0xc4ffae, 0x27c445, 0x08712f),
        Color::Blue => Ramp::new(0xa6d2ff, 0x2570f5, 0x142fa0),
        Color::Yellow => Ramp::new(0xfffbd0, 0xffd921, 0xd68a00),
        Color::Purple => Ramp::new(0xedb5ff, 0xab3df0, 0x5a14a3),
        Color::Orange => Ramp::new(0xffdca0, 0xff8714, 0xbd4205),
        Color::Cyan => Ramp::new(0xdcffff, 0x2ee0ee, 0x078aac),
        Color::White => Ramp::new(0xffffff, 0xeef0fa, 0x939bbf),
    }
}

/// A symmetric outline from its right half, which begins and ends on the axis.
fn mirrored(half: &[Point]) -> Vec<Point> {
    let left = half[1..half.len() - 1].iter().rev().map(|&(x, y)| (100.0 - x, y));
    half.iter().copied().chain(left).collect()
}

/// A gem's corners, clockwise, and the point that its flat top surrounds.
fn cut(color: Color) -> (Vec<Point>, Point) {
    let (corners, y) = match color {
        Color::Red => {
            (mirrored(&[(50., 27.), (62., 15.), (78., 15.), (89., 28.), (87., 49.), (50., 87.)]), 47.)
        }
        Color::Green => (
            vec![
                (27., 13.),
                (73., 13.),
                (81., 21.),
                (81., 78.),
                (73., 86.),
                (27., 86.),
                (19., 78.),
                (19., 21.),
            ],
            49.5,
        ),
        Color::Blue => {
            (mirrored(&[(50., 8.), (73., 36.), (82., 57.), (79., 73.), (67., 85.), (50., 89.)]), 57.)
        }
        Color::Yellow => (star((50., 53.), 5, 44., 24.), 53.),
        Color::Purple => (vec![(45., 13.), (55., 13.), (90., 74.), (85., 83.), (15., 83.), (10., 74.)], 58.),
        Color::Orange => {
            ((0..6u8).map(|side| polar(MIDDLE, 40., 30. + 60. * f32::from(side))).collect(), 50.)
        }
        Color::Cyan => (mirrored(&[(50., 8.), (86., 49.), (50., 90.)]), 49.),
        Color::White => {
            let arm = [(-17., -29.), (-8., -40.), (8., -40.), (17., -29.), (11.5, -11.5)];
            let turns: [fn(Point) -> Point; 4] =
                [|p| p, |(x, y)| (-y, x), |(x, y)| (-x, -y), |(x, y)| (y, -x)];
            (turns.into_iter().flat_map(|turn| arm.map(turn)).map(|(x, y)| (50. + x, 50. + y)).collect(), 50.)
        }
    };
    (corners, (50.0, y))
}

pub(super) fn silhouette(color: Color) -> VectorPath {
    polygon(&cut(color).0)
}

/// A cut stone, whose facets are shaded by the way that they face.
pub(super) fn faceted(corners: &[Point], center: Point, table_share: f32, ramp: Ramp) -> Drawing {
    let outline = polygon(corners);
    let table: Vec<Point> = corners.iter().map(|&corner| toward(center, corner, table_share)).collect();
    let mut stone = Drawing::cell();
    stone.shadow(&outline).outlined_fill(&outline, ramp.base, ramp.edge());
    for (index, &from) in corners.iter().enumerate() {
        let next = (index + 1) % corners.len();
        let to = corners[next];
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let light = (0.88 * dx - 0.47 * dy) / dx.hypot(dy) * 0.8;
        let stops = vec![(0.0, ramp.lit(light + 0.2)), (1.0, ramp.lit(light - 0.15))];
        stone.fill(
            &polygon(&[from, to, table[next], table[index]]),
            PaintStyle::Linear { from, to: table[next], stops },
        );
    }
    let table = polygon(&table);
    let stops = vec![(0.0, ramp.lit(-0.25)), (0.5, ramp.lit(0.05)), (1.0, ramp.lit(0.6))];
    stone.fill(&table, PaintStyle::Linear { from: (38.0, 28.0), to: (62.0, 76.0), stops });
    stone.stroke(&table, 1.4, PaintStyle::fade(25.0, 75.0, WHITE.alpha(0.75), WHITE.alpha(0.2)));
    stone
}

pub(in crate::match3) fn gem(color: Color) -> Drawing {
    let (corners, center) = cut(color);
    let mut gem = faceted(&corners, center, 0.58, ramp(color));
    let nearness = |point: &&Point| (point.0 * 0.8 + point.1) as i32;
    let glint = toward(center, *corners.iter().min_by_key(nearness).unwrap_or(&center), 0.58);
    gem.fill(&silhouette(color), PaintStyle::glow(glint, 26.0, 0.05, WHITE.alpha(0.45)))
        .fill(&sparkle(glint, 10.0), WHITE);
    gem.with_fixed_colors()
}

fn random_piece_corners() -> Vec<Point> {
    (0..12u8).map(|corner| polar(MIDDLE, 32.0, 15.0 + 30.0 * f32::from(corner))).collect()
}

pub(super) fn random_piece_outline() -> VectorPath {
    polygon(&random_piece_corners())
}

/// Draws a plain random piece, small and faint, since most cells have one and the layout is in the others.
pub(super) fn random_dot() -> Drawing {
    let mut dot = Drawing::cell();
    dot.fill(&circle(MIDDLE, 15.0), SLATE.base.alpha(0.55));
    dot
}

/// Draws the gem of a special or another thing whose colour is yet to be picked.
pub(in crate::match3) fn random_piece() -> Drawing {
    let mut random_piece = faceted(&random_piece_corners(), MIDDLE, 0.66, SLATE);
    let sheen =
        [(0.0, 0xff9ad5), (0.5, 0x9aa8ff), (1.0, 0x6ff0e0)].map(|(at, rgb)| (at, hex(rgb).alpha(0.22)));
    random_piece
        .fill(
            &random_piece_outline(),
            PaintStyle::Linear { from: (70.0, 26.0), to: (30.0, 74.0), stops: sheen.into() },
        )
        .fill(&sparkle(MIDDLE, 14.0), WHITE.alpha(0.7));
    random_piece
}

/// Draws the highlight on a ball.
pub(super) fn gloss(drawing: &mut Drawing, center: Point, radius: f32) {
    let mut gloss = Drawing::cell();
    gloss.fill(
        &oval((50.0, 21.0), 24.0, 13.0),
        PaintStyle::fade(8.0, 36.0, WHITE.alpha(0.85), WHITE.alpha(0.05)),
    );
    drawing.place_scaled(&gloss.rotated(-32.0), center, radius / 50.0);
}

pub(super) fn cherries() -> Drawing {
    let cherry = Ramp::new(0xff7d8e, 0xd0123e, 0x6b0628);
    let mut fruit = Drawing::cell();
    fruit
        .outlined_stroke(
            &path("M30 52 C36 36 46 24 56 13 M68 56 C68 40 63 26 56 13"),
            4.0,
            LEAF.lit(0.4),
            LEAF.edge(),
        )
        .outlined_fill(
            &path("M56 14 C66 4 82 10 89 25 74 32 61 27 56 14 Z"),
            LEAF.down(8.0, 30.0),
            LEAF.edge(),
        );
    for center in [(30.0, 64.0), (69.0, 70.0)] {
        let ball = circle(center, 19.0);
        fruit.shadow(&ball).outlined_fill(&ball, cherry.ball(center, 19.0), hex(0x420620));
        gloss(&mut fruit, center, 19.0);
    }
    fruit
}
