//! The What if page: how the win rate changes without each obstacle.

use cluefall_core::Cell;
use cluefall_core::match3::Level;
use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::{Analysis, LiveMeasurement, OnDemandAnalyses};
use cluefall_sim::match3::{ObstacleEffect, ObstaclePlace, PlacedObstacle};
use egui::{Color32, Rect, Ui, vec2};

use super::format;
use crate::canvas::overlay::{BoardOverlay, Patch, cell_rect};
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::page::{columns, figure_ui, legend_ui, scroll_ui};
use crate::widgets::{empty_ui, note_ui};

const EASIER: Color32 = Color32::from_rgb(0xff, 0xb3, 0x47);
const HARDER: Color32 = Color32::from_rgb(0x1f, 0x5f, 0xd6);
const NOISE: Color32 = Color32::from_rgb(0x55, 0x58, 0x62);

/// Shows the page for the board with this index, and returns its overlay.
pub(super) fn ui(
    ui: &mut Ui,
    level: &Level,
    board: usize,
    measurement: &LiveMeasurement,
    analyses: &OnDemandAnalyses,
) -> Option<BoardOverlay> {
    const METHOD: &str = "The level is played again without each obstacle in turn, on the same seeds. An effect is \
                          clear when its 95% interval leaves out zero; by chance alone, about one in twenty does.";
    let mut all = PlacedObstacle::all_in(level);
    let progress = format!("{} of {}", analyses.effects().len(), all.len());
    all.retain(|obstacle| obstacle.board == board);
    let mut effects = analyses.effects().to_vec();
    effects.retain(|effect| effect.without.board == board);
    if all.is_empty() {
        empty_ui(ui, "Paint an obstacle, and this page shows how much it matters.");
        return None;
    }
    let weight =
        |effect: &ObstacleEffect| effect.change.difference.abs() + f64::from(effect.change.is_significant());
    effects.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let (mut main, mut side) = columns(ui, "How the win rate moves without each obstacle", METHOD);
    let mut highlighted = None;
    scroll_ui(&mut main, |ui| {
        // In a wider row it is hard to match a name with its figure.
        ui.set_max_width(ui.available_width().min(480.0));
        for ObstacleEffect { without, change, .. } in &effects {
            let value =
                if change.is_significant() { format::change(*change) } else { "no clear change".into() };
            let explanation = format!("Without the {without}: {}.\n\n{METHOD}", format::change(*change));
            if figure_ui(ui, &capitalized(&without.to_string()), &value, &explanation).contains_pointer() {
                highlighted = Some(without.place);
            }
        }
    });
    scroll_ui(&mut side, |ui| {
        figure_ui(ui, "Obstacles measured", &progress, METHOD);
        figure_ui(
            ui,
            "Games for each",
            &thousands(measurement.batch().runs),
            "More games show smaller effects.",
        );
        ui.separator();
        note_ui(ui, "On the board, in percentage points:");
        ui.spacing_mut().interact_size.y = 16.0;
        for entry in
            [(EASIER, "Easier without it"), (HARDER, "Harder without it"), (NOISE, "Within the noise")]
        {
            legend_ui(ui, &[entry]);
        }
        note_ui(ui, "A shared cell shows its blocker, its cover and its underlay, from the top down.");
        match analyses.status(Analysis::WhatIf) {
            Some(JobStatus::Failed(cause)) => note_ui(ui, format!("It failed: {cause}")),
            Some(JobStatus::Running | JobStatus::Done) => {}
            None if measurement.is_running() => note_ui(ui, "It starts when the batch is done."),
            _ => note_ui(ui, "Stopped. Measure again to see the rest."),
        }
    });
    // Walls lie across the cells' edges, so they are drawn last.
    effects.sort_by_key(|effect| matches!(effect.without.place, ObstaclePlace::Wall(_)));
    let shown = level.board(board);
    let patch = |ObstacleEffect { without, change, .. }: ObstacleEffect| {
        let color = if !change.is_significant() {
            NOISE
        } else if change.difference > 0.0 {
            EASIER
        } else {
            HARDER
        };
        let points = change.difference * 100.0;
        let text = if points.abs() < 9.95 { format!("{points:+.1}") } else { format!("{points:+.0}") };
        Some(Patch {
            rect: place_of(&shown, without.place, &all)?,
            color,
            text,
            is_faint: !change.is_significant(),
            is_highlighted: highlighted == Some(without.place),
        })
    };
    Some(BoardOverlay(effects.into_iter().filter_map(patch).collect()))
}

/// A band whose middle is this far below the top of a cell.
fn top_band(cell: Cell, depth: f32) -> Rect {
    Rect::from_center_size(cell_rect(cell).center_top() + vec2(0.0, depth), vec2(1.0, 0.46))
}

/// Returns the rectangle for an obstacle's figure, in cells: a band that leaves the obstacle in view.
fn place_of(level: &Level, obstacle: ObstaclePlace, all: &[PlacedObstacle]) -> Option<Rect> {
    match obstacle {
        ObstaclePlace::Cell(cell, _) => {
            let shared: Vec<_> = all
                .iter()
                .filter(|other| matches!(other.place, ObstaclePlace::Cell(at, _) if at == cell))
                .collect();
            let below = shared.iter().rev().position(|other| other.place == obstacle)? as f32;
            let rect = cell_rect(cell);
            let height = (1.0 / shared.len() as f32).min(0.46);
            let bottom = rect.bottom() - below * height;
            Some(rect.with_min_y(bottom - height).with_max_y(bottom))
        }
        ObstaclePlace::Large(area, _) => {
            let top = cell_rect(area.first()).union(cell_rect(area.last())).center_top();
            Some(Rect::from_center_size(top + vec2(0.0, 0.27), vec2(1.0, 0.46)))
        }
        ObstaclePlace::Conveyor(index) => Some(top_band(*level.conveyors.get(index)?.first()?, 0.27)),
        ObstaclePlace::Region(index) => Some(top_band(*level.regions.get(index)?.cells.last()?, 0.27)),
        ObstaclePlace::Drop(index) => {
            let at = &level.drops.get(index)?.at;
            Some(top_band(*at.iter().nth(index % at.len().max(1))?, 0.0))
        }
        ObstaclePlace::Wall(wall) => {
            let (a, b) = wall.cells();
            let lift = if a.y == b.y { -0.2 } else { 0.16 };
            Some(Rect::from_center_size(
                cell_rect(a).union(cell_rect(b)).center() + vec2(0.0, lift),
                vec2(0.84, 0.42),
            ))
        }
    }
}
