//! Draws regions: a tint under their cells, and an edge round them.

use cluefall_art::match3::region_rgb;
use cluefall_core::Cell;
use cluefall_core::match3::{Level, Region};
use egui::{Color32, Stroke, vec2};

use super::marks::Pen;
use crate::canvas::GridView;

/// The colour that marks the region with this index.
pub(crate) fn tint(index: usize) -> Color32 {
    let [r, g, b] = region_rgb(index);
    Color32::from_rgb(r, g, b)
}

fn cells_of(level: &Level, region: &Region) -> Vec<Cell> {
    region.cells.iter().copied().filter(|&cell| level.has_cell(cell)).collect()
}

pub(super) fn paint_floor(view: &GridView, level: &Level) {
    for (index, region) in level.regions.iter().enumerate() {
        let cells = cells_of(level, region);
        for &cell in &cells {
            view.painter.rect_filled(view.cell_rect(cell), 0, tint(index).gamma_multiply(0.22));
        }
        view.outline(&cells, Stroke::new((view.cell * 0.04).max(1.5), tint(index)));
    }
}

/// Paints each region's number in its first cell.
pub(super) fn paint_numbers(view: &GridView, level: &Level) {
    for (index, region) in level.regions.iter().enumerate() {
        if let Some(&first) = cells_of(level, region).first() {
            let corner = view.center(first) + vec2(-0.32, 0.3) * view.cell;
            Pen::new(&view.painter, view.cell, tint(index)).label(corner, index + 1, 0.24);
        }
    }
}
