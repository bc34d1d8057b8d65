//! Cell properties: choosing cells on the board, and editing their properties in the inspector.

use std::collections::BTreeMap;

use cluefall_core::match3::Level;
use cluefall_core::{Area, Cell};
use cluefall_session::document::Document;
use egui::{Stroke, Ui, vec2};

use crate::canvas::{GridInput, GridView};
use crate::document_view::properties;
use crate::match3::form::edit;
use crate::match3::render::marks::Pen;
use crate::style::game_config::ActiveGameConfig;
use crate::style::theme::colors;
use crate::widgets::form::collapsing_ui;

/// The corners of the cells whose properties the inspector shows.
#[derive(Default)]
pub(crate) struct ChosenCells(Option<(Cell, Cell)>);

impl ChosenCells {
    pub(crate) fn handle_touches(&mut self, ui: &Ui, view: &GridView) {
        for &input in &view.inputs {
            match (input, &mut self.0) {
                (GridInput::Press { at, .. }, corners) => {
                    *corners = view.cell_at(at).map(|cell| (cell, cell))
                }
                (GridInput::Drag(at), Some((_, end))) => *end = view.nearest_cell(at),
                _ => {}
            }
            // The inspector was drawn before the board, so it needs another frame to catch up.
            ui.ctx().request_repaint();
        }
    }

    fn cells(&self, level: &Level) -> Vec<Cell> {
        let cells = self.0.into_iter().flat_map(|(start, end)| Area::new(start, end).cells());
        cells.filter(|&cell| level.tiles.contains(cell)).collect()
    }

    pub(crate) fn marks_ui(&self, ui: &Ui, view: &GridView, level: &Level) {
        view.hovered().into_iter().for_each(|cell| view.frame_cell(cell, Stroke::new(2.0, colors(ui).weak)));
        Pen::new(&view.painter, view.cell, colors(ui).accent).outline(view, &self.cells(level));
    }

    pub(crate) fn inspector_ui(&self, ui: &mut Ui, document: &mut Document, config: &ActiveGameConfig) {
        let Some(level) = document.board().match3().cloned() else { return };
        let cells = self.cells(&level);
        let none = BTreeMap::new();
        let place = match cells[..] {
            [] => "none chosen".into(),
            [only] => only.to_string(),
            [first, .., last] => Area::new(first, last).to_string(),
        };
        collapsing_ui(ui, "Cells", &place, true, |ui| {
            if cells.is_empty() {
                ui.weak("Click a cell, or drag over several, to set their properties.");
                return;
            }
            let owners: Vec<_> =
                cells.iter().map(|cell| level.cell_properties.get(cell).unwrap_or(&none)).collect();
            if let Some(change) = properties::rows_ui(ui, "Cell", &config.game().cell_properties, &owners) {
                edit(document, "set cell property", |level| {
                    cells
                        .iter()
                        .for_each(|&cell| change.apply_to(level.cell_properties.entry(cell).or_default()));
                    level.cell_properties.retain(|_, properties| !properties.is_empty());
                });
            }
        });
        ui.separator();
    }
}

/// Marks the corner of each cell that has properties.
pub(crate) fn tags_ui(ui: &Ui, view: &GridView, level: &Level) {
    let pen = Pen::new(&view.painter, view.cell * 0.75, colors(ui).accent);
    level.cell_properties.keys().for_each(|&cell| pen.corner(view.cell_rect(cell), vec2(1.0, -1.0)));
}
