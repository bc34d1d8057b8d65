//! Turns the pointer into edits of the board.

use std::collections::BTreeSet;

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{Level, Thing, Wall};
use cluefall_project::match3::Brush;
use cluefall_project::{Document, tools};
use egui::{Pos2, Ui, pos2};

use super::board::{Board, supply_at, unit};
use super::palette::{Palette, sprite_of};
use super::supply::Popover;
use crate::canvas::{GridView, Touch};
use crate::command::Tool;
use crate::textures::Textures;
use crate::theme::colors;

/// The stroke under way, or the open popover of a spawner.
#[derive(Default)]
pub(super) struct Stroke {
    trail: Option<Trail>,
    popover: Option<Popover>,
}

struct Trail {
    brush: Brush,
    name: String,
    start: Pos2,
    last: Pos2,
    erases: bool,
}

impl Stroke {
    pub(super) fn popover_ui(
        &mut self,
        ui: &Ui,
        view: &GridView,
        document: &mut Document,
        textures: &mut Textures,
    ) {
        self.popover.take_if(|popover| !popover.ui(ui, view, document, textures));
    }

    pub(super) fn follow(
        &mut self,
        view: &GridView,
        document: &mut Document,
        palette: &mut Palette,
        tool: Tool,
    ) {
        for &touch in &view.touches {
            let Some(level) = document.puzzle().match3() else { return };
            match touch {
                Touch::Press { at, is_alt: true, .. } => {
                    if let Some(cell) = view.cell_at(at) {
                        palette.pick(level, cell);
                    }
                }
                Touch::Press { at, is_secondary, .. } => {
                    let erases = is_secondary || tool == Tool::Eraser;
                    let was_open = self.popover.take().is_some();
                    if !erases && let Some(cell) = spawner_at(level, view, at, palette.brush()) {
                        self.popover = Some(Popover::new(cell));
                        continue;
                    }
                    if was_open {
                        continue;
                    }
                    let is_among =
                        |cells: BTreeSet<Cell>| view.cell_at(at).is_some_and(|cell| cells.contains(&cell));
                    let brush = match palette.brush() {
                        brush if erases => brush.eraser(),
                        Brush::Spawner(_) => Brush::Spawner(!is_among(level.paths().spawners)),
                        Brush::Exit(_) => Brush::Exit(!is_among(level.paths().exits)),
                        brush => brush,
                    };
                    let name = match (erases, tool) {
                        (true, _) => "erase".into(),
                        (_, Tool::Fill) => format!("fill with {}", brush.name()),
                        _ => format!("paint {}", brush.name()),
                    };
                    document.finish_step();
                    if tool != Tool::Fill || brush == Brush::Portal(true) {
                        if let (Brush::Flow(_), Some(cell)) = (brush, view.cell_at(at)) {
                            edit(document, &name, |level| brush.paint(level, [cell]));
                        }
                        self.trail
                            .insert(Trail { brush, name, start: at, last: at, erases })
                            .extend(view, document, at);
                    } else if let Some(cell) = view.cell_at(at) {
                        edit(document, &name, |level| brush.paint(level, brush.region(level, cell)));
                    }
                }
                Touch::Drag(at) => self.trail.iter_mut().for_each(|trail| trail.extend(view, document, at)),
                Touch::Release => self.trail = None,
            }
        }
    }
}

/// The cell whose queue a click opens: any brush does so off the board, beside a spawner.
fn spawner_at(level: &Level, view: &GridView, at: Pos2, brush: Brush) -> Option<Cell> {
    let spawners = level.paths().spawners;
    let supplies = |cell: &Cell| spawners.contains(cell) || !supply_at(level, *cell).is_empty();
    let is_beside = |cell: &Cell| {
        let middle = pos2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5);
        (at - (middle - unit(level.tiles[*cell].flow) * 0.65)).length() < 0.35
    };
    match (view.cell_at(at), brush) {
        (None, Brush::Wall(_)) => None,
        (None, _) => level.tiles.cells().filter(supplies).find(is_beside),
        (cell, Brush::Supply(_)) => cell.filter(supplies),
        _ => None,
    }
}

/// The way back from spawners or exits that were set by hand.
pub(super) fn automatic_ui(ui: &mut Ui, document: &mut Document, brush: Brush) {
    let Some(level) = document.puzzle().match3() else { return };
    let (name, is_set, reset): (_, _, fn(&mut Level)) = match brush {
        Brush::Spawner(_) => ("Automatic spawners", level.spawners.is_some(), |level| level.spawners = None),
        Brush::Exit(_) => ("Automatic exits", level.exits.is_some(), |level| level.exits = None),
        _ => return,
    };
    ui.add_space(4.0);
    let mut is_automatic = !is_set;
    if ui.add_enabled(is_set, egui::Checkbox::new(&mut is_automatic, name)).changed() {
        edit(document, &name.to_lowercase(), reset);
    }
}

pub(super) fn edit(document: &mut Document, name: &str, change: impl FnOnce(&mut Level)) {
    document.edit(name, |puzzle| _ = puzzle.match3_mut().map(change));
}

impl Trail {
    fn extend(&mut self, view: &GridView, document: &mut Document, to: Pos2) {
        let from = std::mem::replace(&mut self.last, to);
        if let Brush::Wall(stands) = self.brush {
            return edit(document, &self.name, |level| {
                for wall in walls_along(view, self.start, from, to) {
                    _ = if stands { level.walls.insert(wall) } else { level.walls.remove(&wall) };
                }
            });
        }
        let Some(cell) = view.cell_at(to) else { return };
        if self.brush.spans() {
            if view.cell_at(self.start).is_none() {
                self.start = to;
            }
            let start = view.cell_at(self.start).unwrap_or(cell);
            document.revise(&self.name, |puzzle| {
                _ = puzzle.match3_mut().map(|level| self.brush.drag(level, start, cell))
            });
            return;
        }
        let from = view.cell_at(from).unwrap_or(cell);
        edit(document, &self.name, |level| {
            if self.erases {
                self.brush.paint(level, tools::line(from, cell));
            } else {
                self.brush.drag(level, from, cell);
            }
        });
    }
}

/// The walls beside a drag. It keeps to the grid line that is nearest to where the stroke started.
fn walls_along(view: &GridView, start: Pos2, from: Pos2, to: Pos2) -> impl Iterator<Item = Wall> {
    let line = start.round();
    let is_upright = (start.x - line.x).abs() < (start.y - line.y).abs();
    let beside = move |at: Pos2, side: f32| {
        view.cell_at(if is_upright { pos2(line.x + side, at.y) } else { pos2(at.x, line.y + side) })
    };
    let last = beside(to, 0.5);
    let cells = last.map(|last| tools::line(beside(from, 0.5).unwrap_or(last), last));
    let (dx, dy) = if is_upright { (-1, 0) } else { (0, -1) };
    cells.into_iter().flatten().filter_map(move |cell: Cell| Wall::between(cell.offset(dx, dy)?, cell))
}

/// Shows under the pointer what a click would do.
pub(super) fn preview(ui: &Ui, board: &mut Board, brush: Brush, tool: Tool) {
    let view = board.view;
    let (Some(at), Some(cell)) = (view.pointer, view.hovered()) else { return };
    let stroke = egui::Stroke::new(2.0, colors(ui).accent);
    match (tool, brush) {
        (_, Brush::Supply(_) | Brush::Portal(_)) => view.frame_cell(cell, stroke),
        (Tool::Fill, _) => view.outline(&brush.region(board.level, cell), stroke),
        (_, Brush::Wall(_)) => walls_along(view, at, at, at).for_each(|wall| board.wall(wall, 0.6)),
        _ => {
            let sprite = sprite_of(brush);
            if tool == Tool::Brush && sprite != Sprite::Thing(Thing::Hole) {
                board.sprite(sprite, view.center(cell), 1.0, 0.55);
            }
            view.frame_cell(cell, stroke);
        }
    }
}
