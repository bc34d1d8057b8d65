//! Draws the liquid, whose surface may lie part of the way up a row.

use cluefall_art::match3::Sprite;
use egui::{Rect, pos2};

use super::board::BoardPainter;

/// How far the surface is from the top of the board, in cells.
fn depth_of_surface(board: &BoardPainter) -> f32 {
    (f32::from(board.level.tiles.height()) - board.liquid).max(0.0)
}

/// Paints the liquid that lies under the things.
pub(super) fn paint_body(board: &mut BoardPainter) {
    let view = board.view;
    let level = board.level;
    let surface = depth_of_surface(board);
    let painter = view.painter.with_clip_rect(Rect::everything_below(view.rect.top() + surface * view.cell));
    for cell in level.cells().filter(|cell| f32::from(cell.y) + 1.0 > surface) {
        board.picture(Sprite::Liquid).paint(&painter, view.center(cell), 1.0, 1.0);
    }
}

pub(super) fn paint_surface(board: &mut BoardPainter) {
    let view = board.view;
    let level = board.level;
    let surface = depth_of_surface(board);
    let y = view.rect.top() + (surface + 0.5) * view.cell;
    for cell in level.cells().filter(|cell| f32::from(cell.y) == surface.floor()) {
        board.sprite(Sprite::LiquidSurface, pos2(view.center(cell).x, y), 1.0, 1.0);
    }
}
