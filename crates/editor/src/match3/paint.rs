//! Turns the pointer into edits of the board.

use cluefall_art::match3::Sprite;
use cluefall_core::Cell;
use cluefall_core::match3::{Level, Thing, Wall};
use cluefall_project::match3::Brush;
use cluefall_project::{Document, tools};
use egui::{Pos2, Ui, pos2};

use super::board::Board;
use super::palette::{Palette, sprite_of};
use crate::canvas::{GridView, Touch};
use crate::command::Tool;
use crate::theme::colors;

/// The stroke under way, if there is one.
#[derive(Default)]
pub(super) struct Stroke(Option<Trail>);

struct Trail {
    brush: Brush,
    name: String,
    start: Pos2,
    last: Pos2,
}

impl Stroke {
    pub(super) fn follow(
        &mut self,
        view: &GridView,
        document: &mut Document,
        palette: &mut Palette,
        tool: Tool,
    ) {
        for &touch in &view.touches {
            match touch {
                Touch::Press { at, is_alt: true, .. } => {
                    let tiles = document.puzzle().match3().map(|level| &level.tiles);
                    if let Some(&tile) = view.cell_at(at).and_then(|cell| tiles?.get(cell)) {
                        palette.pick(tile);
                    }
                }
                Touch::Press { at, is_secondary, .. } => {
                    let erases = is_secondary || tool == Tool::Eraser;
                    let brush = if erases { palette.brush().eraser() } else { palette.brush() };
                    let name = match (erases, tool) {
                        (true, _) => "erase".into(),
                        (_, Tool::Fill) => format!("fill with {}", brush.name()),
                        _ => format!("paint {}", brush.name()),
                    };
                    document.finish_step();
                    if tool != Tool::Fill {
                        self.0.insert(Trail { brush, name, start: at, last: at }).extend(view, document, at);
                    } else if let Some(cell) = view.cell_at(at) {
                        edit(document, &name, |level| brush.paint(level, brush.region(level, cell)));
                    }
                }
                Touch::Drag(at) => self.0.iter_mut().for_each(|trail| trail.extend(view, document, at)),
                Touch::Release => self.0 = None,
            }
        }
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
        if let Some(cell) = view.cell_at(to) {
            let cells = tools::line(view.cell_at(from).unwrap_or(cell), cell);
            edit(document, &self.name, |level| self.brush.paint(level, cells));
        }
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
