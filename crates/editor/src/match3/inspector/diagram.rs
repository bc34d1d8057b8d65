//! Small pictures of the shapes that match and of the blasts that specials make.

use cluefall_core::match3::{BombShape, Effect, Reward, Rules, Shape, Zone};
use egui::{Color32, Rect, Response, Sense, Ui, Vec2, vec2};

use crate::style::theme::colors;

const BLAST: Color32 = Color32::from_rgb(235, 150, 30);

/// Draws a grid that reaches `radius` cells from its middle, and colours the cells that `is_lit` accepts.
fn grid_ui(ui: &mut Ui, side: f32, radius: i32, lit: Color32, is_lit: impl Fn(i32, i32) -> bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let step = (side / (2 * radius + 1) as f32).floor();
    for (x, y) in (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y))) {
        let corner = (rect.center() + vec2(x as f32 - 0.5, y as f32 - 0.5) * step).round();
        let color = if is_lit(x, y) { lit } else { colors(ui).line };
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat((step - 1.0).max(1.0))), 0, color);
    }
    response
}

pub(super) fn shape_ui(ui: &mut Ui, shape: Shape) -> Response {
    grid_ui(ui, 25.0, 2, colors(ui).accent, |x, y| match shape {
        Shape::Five => y == 0,
        Shape::Four => y == 0 && x < 2,
        Shape::Cross => x.abs().max(y.abs()) <= 1 && (x == 0 || y == -1),
        Shape::Square => (-1..=0).contains(&x) && (-1..=0).contains(&y),
        Shape::Size(cells) => (y + 2) * 5 + x + 2 < cells.into(),
        Shape::Drawn(pattern) => pattern.offsets().any(|offset| offset == (x, y)),
    })
}

/// Draws the blast of a special that a horizontal run has made.
pub(super) fn blast_ui(ui: &mut Ui, rules: &Rules, reward: Reward) -> Response {
    let effects = rules.element(reward.gives).map_or(&[][..], |element| &element.on_removed);
    grid_ui(ui, 25.0, 2, BLAST, |x, y| {
        let reaches = |effect: &Effect| match effect.area() {
            Some(zone) => is_in_zone(zone, rules.bomb, x, y),
            None => matches!(effect, Effect::Fly { .. }) && (x, y) == (2, -2),
        };
        (x, y) == (0, 0) || effects.iter().any(reaches)
    })
}

/// Whether a zone has the cell at this offset. One that depends on the board is shown as scattered cells.
fn is_in_zone(zone: Zone, bomb: BombShape, x: i32, y: i32) -> bool {
    match zone {
        Zone::Here => (x, y) == (0, 0),
        Zone::Neighbors | Zone::Joined => x.abs() + y.abs() == 1,
        Zone::Step(way) => way.offset() == (x, y),
        Zone::Row => y == 0,
        Zone::Column => x == 0,
        Zone::Cross(radius) => x.abs().min(y.abs()) <= radius.into(),
        Zone::Diagonals => x.abs() == y.abs(),
        Zone::Square(radius) => BombShape::Square(radius).reaches(x, y),
        Zone::Diamond(radius) => BombShape::Diamond(radius).reaches(x, y),
        Zone::Bomb(extra) => bomb.widened(extra).reaches(x, y),
        Zone::Drawn(pattern) => pattern.offsets().any(|offset| offset == (x, y)),
        Zone::Board => true,
        Zone::Ahead => y == 0 && x >= 0,
        Zone::OwnColor | Zone::PartnerColor | Zone::Element(_) => (x + 2 * y) % 5 == 0,
    }
}

pub(super) fn bomb_ui(ui: &mut Ui, bomb: BombShape) {
    let reach = (1..8).take_while(|&x| bomb.reaches(x, 0)).count() as i32;
    grid_ui(ui, 45.0, (reach + 1).max(3), BLAST, |x, y| bomb.reaches(x, y));
}
