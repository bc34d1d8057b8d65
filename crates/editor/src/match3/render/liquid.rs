//! Where the liquid is drawn. Its surface may lie part of the way up a row.

use cluefall_core::Cell;
use cluefall_core::match3::Level;
use egui::{Pos2, Rect, pos2};

use crate::canvas::GridView;

/// The liquid's surface on a board.
pub(super) struct Surface<'a> {
    view: &'a GridView,
    level: &'a Level,
    /// How far it is from the top of the board, in cells.
    depth: f32,
}

impl<'a> Surface<'a> {
    pub(super) fn new(view: &'a GridView, level: &'a Level, rows: f32) -> Self {
        Self { view, level, depth: (f32::from(level.tiles.height()) - rows).max(0.0) }
    }

    /// The part of the screen under it.
    pub(super) fn below(&self) -> Rect {
        Rect::everything_below(self.view.rect.top() + self.depth * self.view.cell)
    }

    /// The cells that are wholly or partly under it.
    pub(super) fn wet_cells(&self) -> impl Iterator<Item = Cell> {
        self.level.cells().filter(|cell| f32::from(cell.y) + 1.0 > self.depth)
    }

    /// The middle of each cell-sized picture that has the surface along its top.
    pub(super) fn wave_centers(&self) -> impl Iterator<Item = Pos2> {
        let y = self.view.rect.top() + (self.depth + 0.5) * self.view.cell;
        let crossed = self.level.cells().filter(|cell| f32::from(cell.y) == self.depth.floor());
        crossed.map(move |cell| pos2(self.view.center(cell).x, y))
    }
}
