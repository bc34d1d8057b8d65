//! The Heat maps page: where matches happen, and what is left when a game is lost.

use cluefall_core::Cell;
use cluefall_sim::BatchReport;
use egui::Ui;

use super::format::percent;
use crate::canvas::overlay::{BoardOverlay, Patch, cell_rect};
use crate::style::theme::heat_color;
use crate::widgets::page::{columns, figure_ui, scroll_ui};
use crate::widgets::{heat_legend_ui, note_ui};

/// The map that the Heat maps page shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum HeatMap {
    #[default]
    Matches,
    LeftStanding,
}

impl HeatMap {
    /// Shows the page for the board with this index, and returns its overlay.
    pub(super) fn ui(&mut self, ui: &mut Ui, report: &BatchReport, index: usize) -> Option<BoardOverlay> {
        let board = report.boards.get(index)?;
        let heat = board.heat.as_ref()?;
        let title = match report.boards.len() {
            1 => "Drawn on the board".into(),
            _ => format!("Drawn on board {}, from the moves and losses there", index + 1),
        };
        let (mut main, mut side) =
            columns(ui, &title, "The map follows your edits, and you can paint through it.");
        main.horizontal(|ui| {
            ui.selectable_value(self, Self::Matches, "Where matches happen");
            ui.selectable_value(self, Self::LeftStanding, "Left standing in a loss");
        });
        let (counts, total, meaning) = match self {
            Self::Matches => (
                &heat.matches,
                board.moves,
                "The share of moves in which a cell was part of a match. Dark cells are hard to reach.",
            ),
            Self::LeftStanding => (
                &heat.obstacles_left,
                board.losses,
                "The share of losses that ended with an obstacle or an ingredient on a cell, or without the \
                 carpet that a goal wanted there. Bright cells are the last to be cleared.",
            ),
        };
        let mut cells: Vec<_> = counts
            .iter()
            .filter(|(_, count)| **count > 0)
            .map(|(cell, &count)| (cell, count as f64 / total.max(1) as f64))
            .collect();
        cells.sort_by(|a, b| b.1.total_cmp(&a.1));
        main.label(meaning);
        let Some(&(_, most)) = cells.first() else {
            main.weak(match self {
                _ if total > 0 => "There is no such cell.",
                Self::Matches => "No move was made on this board.",
                Self::LeftStanding if report.wins == report.runs => "The bot won every game.",
                Self::LeftStanding => "No game was lost on this board.",
            });
            return None;
        };
        scale_ui(&mut main, most);
        let mut highlighted = None;
        scroll_ui(&mut side, |ui| {
            note_ui(ui, "Highest cells");
            for &(cell, share) in cells.iter().take(8) {
                if figure_ui(ui, &format!("Cell {cell}"), &percent(share), meaning).contains_pointer() {
                    highlighted = Some(cell);
                }
            }
        });
        let patch = |(cell, share): (Cell, f64)| Patch {
            rect: cell_rect(cell),
            color: heat_color((share / most) as f32),
            text: if share < 0.005 { "<1%".into() } else { format!("{:.0}%", share * 100.0) },
            is_faint: false,
            is_highlighted: highlighted == Some(cell),
        };
        Some(BoardOverlay(cells.into_iter().rev().map(patch).collect()))
    }
}

fn scale_ui(ui: &mut Ui, most: f64) {
    ui.horizontal(|ui| {
        note_ui(ui, "0%");
        heat_legend_ui(ui, 192.0);
        note_ui(ui, percent(most));
    });
}
