//! Draws moves: paths, taps, boosters, the specials that they would earn, and the sign that one is refused.

use std::f32::consts::{PI, TAU};

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{Booster, Game, Group, Input, Move, Phase, Position, Thing};
use cluefall_session::match3::lead_in_share;
use cluefall_session::playback::ShownTurn;
use egui::emath::easing::{back_in, back_out, cubic_out};
use egui::{Color32, Pos2, Stroke, StrokeKind, Vec2, lerp, vec2};
use lucide_icons::Icon;

use super::board::{BoardPainter, color32};
use super::effects::ALARM;
use super::marks::{Pen, RIM};
use crate::canvas::GridView;

/// The colour of the pieces on a path, or white if they have none.
pub(crate) fn path_color(position: &Position, path: &[Cell]) -> Color32 {
    path.iter().find_map(|&cell| position.tiles.get(cell)?.thing.color()).map_or(Color32::WHITE, color32)
}

pub(crate) fn centers(view: &GridView, cells: &[Cell]) -> Vec<Pos2> {
    cells.iter().map(|&cell| view.center(cell)).collect()
}

/// Paints a line with round joints. Its rim sets it off from pieces of the same colour.
pub(crate) fn paint_path(view: &GridView, points: &[Pos2], color: Color32, scale: f32) {
    for (width, color) in [(0.27, RIM), (0.22, Color32::WHITE), (0.15, color)] {
        let width = view.cell * width * scale;
        for leg in points.windows(2) {
            view.painter.line_segment([leg[0], leg[1]], Stroke::new(width, color));
        }
        for &point in points {
            view.painter.circle_filled(point, width / 2.0 + view.cell * 0.035 * scale, color);
        }
    }
}

/// Lights the cells that a move would take.
pub(crate) fn light_cells(view: &GridView, cells: &[Cell], color: Color32) {
    let stroke = Stroke::new((view.cell * 0.05).max(1.5), color.lerp_to_gamma(Color32::WHITE, 0.35));
    for &cell in cells {
        let rect = view.cell_rect(cell).shrink(1.5);
        view.painter.rect(rect, view.cell * 0.16, Color32::from_white_alpha(46), stroke, StrokeKind::Inside);
    }
}

/// Paints a small picture of a special over the piece that would earn it.
pub(crate) fn paint_earned(board: &mut BoardPainter, special: Thing, cell: Cell, scale: f32) {
    let view = board.view;
    view.painter.circle(view.center(cell), view.cell * scale * 0.54, Color32::WHITE, Stroke::new(1.0, RIM));
    board.sprite(Sprite::thing(board.level, special), view.center(cell), scale, 1.0);
}

/// Paints a path that is not yet played, with all that it would take and earn.
pub(crate) fn paint_planned_path(
    board: &mut BoardPainter,
    path: &[Cell],
    group: Option<&Group>,
    color: Color32,
) {
    let view = board.view;
    light_cells(view, group.map_or(path, |group| &group.cells), color);
    paint_path(view, &centers(view, path), color, 1.0);
    if let Some(earned) = group.and_then(|group| group.earned.as_ref()) {
        paint_earned(board, earned.thing, earned.cell, 0.75);
    }
}

/// Paints a ring that closes on a cell that is about to be tapped.
pub(crate) fn paint_aim(view: &GridView, cell: Cell, color: Color32, t: f32) {
    Pen::new(&view.painter, view.cell, color)
        .ring(view.center(cell), view.cell * lerp(0.8..=0.3, cubic_out(t)));
}

/// Paints a frame that shakes round each cell of a refused move, and a cross on the last.
pub(crate) fn paint_refusal(view: &GridView, cells: &[Cell], t: f32) {
    let shake = Vec2::X * view.cell * 0.09 * (t * 3.0 * TAU).sin() * (1.0 - t);
    let mut painter = view.painter.clone();
    painter.multiply_opacity((3.0 * (1.0 - t)).min(1.0));
    for &cell in cells {
        Pen::new(&painter, view.cell, ALARM).frame(view.cell_rect(cell).shrink(3.0).translate(shake));
    }
    if let Some(&last) = cells.last() {
        Pen::new(&painter, view.cell, Color32::WHITE).badge(
            view.center(last) + shake,
            Icon::X,
            view.cell * 0.3,
        );
    }
}

/// Paints the move of a turn over its first frames: a path or a tap until it has cleared, and a booster as it is used.
pub(crate) fn paint_played(board: &mut BoardPainter, turn: &ShownTurn<Game>, t: f32) {
    let view = board.view;
    let (Some(action), Some(frame)) = (turn.action, turn.remaining.first()) else { return };
    let first = turn.earlier.first().unwrap_or(frame);
    let size = match frame.phase {
        _ if turn.earlier.iter().any(|it| it.phase == Phase::Clear) => 0.0,
        Phase::Match | Phase::Blast => 1.0,
        Phase::Clear => 1.0 - t * t * t,
        _ => 0.0,
    };
    let cells = action.cells();
    match *action {
        Move::Booster(name, _) if turn.earlier.is_empty() && t < 1.0 => {
            if let Some(booster) = board.level.rules.booster(name) {
                paint_booster(board, booster, &cells, t, lead_in_share(frame));
            }
        }
        Move::Swap(..) | Move::Path(_) if size > 0.0 && board.level.rules.input == Input::Link => {
            paint_path(view, &centers(view, &cells), path_color(&first.position, &cells), size);
        }
        Move::Tap(cell) if frame.phase == Phase::Match => paint_aim(view, cell, Color32::WHITE, 1.0),
        _ => {}
    }
}

/// Paints a booster over its cells, or else the middle of the board. With a lead-in, it comes down and strikes.
fn paint_booster(board: &mut BoardPainter, booster: &Booster, cells: &[Cell], t: f32, lead_in: f32) {
    let view = board.view;
    let (center, size) = match (cells.first(), cells.last()) {
        (Some(&first), Some(&last)) => (view.center(first).lerp(view.center(last), 0.5), 1.0),
        _ => (view.rect.center(), 2.0),
    };
    let picture = board.large_picture(Sprite::booster(booster));
    let (offset, scale, opacity) = match t {
        _ if t < lead_in => {
            let height = 1.0 - back_in(t / lead_in);
            (vec2(0.45, -0.6) * view.cell * height, 1.0 + 0.4 * height, 1.0)
        }
        _ if lead_in > 0.0 => (Vec2::ZERO, 1.0, (1.0 - t) / (1.0 - lead_in)),
        _ => (Vec2::ZERO, back_out((t * 2.5).min(1.0)), 2.0 * (t * PI).sin()),
    };
    picture.paint(&view.painter, center + offset, size * scale / 2.0, opacity);
}
