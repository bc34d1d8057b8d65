//! Figures that a page draws on the board, as coloured patches.

use cluefall_core::Cell;
use egui::{Align2, Color32, FontId, Rect, StrokeKind, Ui, vec2};

use crate::canvas::GridView;
use crate::style::theme::{colors, contrasting_color};

/// A coloured patch with a figure on it.
pub(crate) struct Patch {
    /// The patch's position and size, in cells.
    pub rect: Rect,
    pub color: Color32,
    pub text: String,
    pub is_faint: bool,
    pub is_highlighted: bool,
}

/// The figures that a page draws over the board.
pub(crate) struct BoardOverlay(pub Vec<Patch>);

/// Returns a cell's rectangle, in cells.
pub(crate) fn cell_rect(cell: Cell) -> Rect {
    Rect::from_min_size(egui::pos2(cell.x.into(), cell.y.into()), vec2(1.0, 1.0))
}

impl BoardOverlay {
    pub(crate) fn paint(&self, ui: &Ui, view: &GridView) {
        for patch in &self.0 {
            let rect = (patch.rect * view.cell).translate(view.rect.min.to_vec2()).shrink(1.0);
            // A patch that covers a whole cell is more transparent, so that the piece shows through.
            let opacity = if patch.rect.height() < 1.0 { 0.94 } else { 0.76 };
            view.painter.rect_filled(rect, view.cell * 0.12, patch.color.gamma_multiply(opacity));
            if patch.is_highlighted {
                view.painter.rect_stroke(rect, view.cell * 0.12, (2.5, colors(ui).text), StrokeKind::Outside);
            }
            let ink = contrasting_color(patch.color);
            let size = (view.cell * 0.34).min(rect.height() * 0.9).min(18.0).round();
            if size >= 8.0 {
                let ink = if patch.is_faint { ink.gamma_multiply(0.8) } else { ink };
                view.painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    &patch.text,
                    FontId::proportional(size),
                    ink,
                );
            }
        }
    }
}
