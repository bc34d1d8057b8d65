//! Paint mode: turns pointer input into edits of the board.

pub(crate) mod palette;
mod spawner_popover;
mod thing_popover;

use cluefall_core::Cell;
use cluefall_core::match3::{Custom, Item, Level, Name, Thing, Wall};
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::match3::{Brush, VisibleLayer};
use cluefall_session::tools::{self, BrushSymmetry, Paint, StrokeShape, StrokeTarget, Transform};
use egui::{Pos2, Ui, pos2};

use super::render::board::{BoardPainter, supply_at, unit_vector};
use crate::canvas::{GridInput, GridView};
use crate::commands::tools::{HideableLayer, Tool};
use crate::context::UiContext;
use crate::style::textures::Textures;
use crate::style::theme::colors;
use palette::{BrushPalette, sprite_of};
use spawner_popover::SpawnerPopover;

/// The state of Paint mode: the stroke in progress, or an open popover.
#[derive(Default)]
pub(super) struct PaintState {
    active: Option<ActiveStroke>,
    popover: Option<SpawnerPopover>,
    /// The cell whose things are being edited.
    edited: Option<Cell>,
    /// A press on a placed thing, which edits it unless it goes on to another cell.
    press: Option<Pos2>,
}

/// A stroke in progress, with the pointer's first and latest positions, in cells.
struct ActiveStroke {
    stroke: tools::Stroke<StrokeBrush>,
    start: Pos2,
    last: Pos2,
}

/// A brush, with the definition of what it paints if the level may lack that.
#[derive(Clone)]
struct StrokeBrush {
    brush: Brush,
    custom: Option<Custom>,
    /// The element to take from the library.
    from_library: Option<Name>,
    /// Whether a drag lays a portal in each column, or each row, that it spans.
    lays_portals: bool,
}

impl Paint for StrokeBrush {
    fn apply(self, puzzle: &mut Puzzle, target: &StrokeTarget, transform: Transform) {
        if let Some(level) = puzzle.match3_mut() {
            self.custom.into_iter().for_each(|custom| _ = level.add_custom(custom));
            self.from_library.into_iter().for_each(|name| level.rules.add_from_library(&[name]));
        }
        match (target, puzzle.match3().filter(|_| self.lays_portals)) {
            (StrokeTarget::Path(cells), Some(level)) if let [from, .., to] = cells[..] => {
                for ends in portals_between(level, from, to) {
                    self.brush.apply(puzzle, &StrokeTarget::Path(ends.into()), transform);
                }
            }
            _ => self.brush.apply(puzzle, target, transform),
        }
    }

    fn loss(&self, before: &Puzzle, after: &Puzzle) -> Option<String> {
        self.brush.loss(before, after)
    }
}

/// The ends of the portals that lie side by side, across the flow, from one corner of a rectangle to the other.
fn portals_between(level: &Level, from: Cell, to: Cell) -> Vec<[Cell; 2]> {
    let is_upright = level.tiles[from].flow.offset().0 == 0;
    let ends =
        |cell: Cell| [cell, if is_upright { Cell::new(cell.x, to.y) } else { Cell::new(to.x, cell.y) }];
    let last = if is_upright { Cell::new(to.x, from.y) } else { Cell::new(from.x, to.y) };
    tools::line(from, last).map(ends).collect()
}

/// Whether a click on a cell edits what stands there: with the Select tool, or with the brush of that same large thing.
fn edits_in_place(level: &Level, cell: Cell, brush: Brush, tool: Tool) -> bool {
    let is_own = |item: &Item| {
        tool == Tool::Select
            || matches!(brush, Brush::Large(_, Some(own)) if own.element == item.element && tool == Tool::Brush)
    };
    thing_popover::editable_items(level, cell).iter().any(|(_, item)| is_own(item))
}

impl PaintState {
    pub(super) fn popover_ui(
        &mut self,
        ui: &Ui,
        view: &GridView,
        document: &mut Document,
        textures: &mut Textures,
    ) {
        self.popover.take_if(|popover| !popover.ui(ui, view, document, textures));
        self.edited.take_if(|cell| !thing_popover::ui(ui, view, *cell, document, textures));
    }

    pub(super) fn handle_touches(
        &mut self,
        view: &GridView,
        document: &mut Document,
        palette: &mut BrushPalette,
        cx: &mut UiContext,
    ) {
        for &input in &view.inputs {
            let Some(level) = document.board().match3() else { return };
            match input {
                GridInput::Press { at, is_alt, .. } if is_alt || cx.tool == Tool::Pick => {
                    self.active = None;
                    if let Some(cell) = view.cell_at(at) {
                        palette.pick(level, cell);
                        cx.finish_picking();
                    }
                }
                GridInput::Press { at, is_secondary: false, .. }
                    if view
                        .cell_at(at)
                        .is_some_and(|cell| edits_in_place(level, cell, palette.brush(), cx.tool)) =>
                {
                    *self = Self { press: Some(at), ..Self::default() };
                }
                GridInput::Press { at, is_secondary, .. } if cx.tool != Tool::Select => {
                    let erases = is_secondary || cx.tool == Tool::Eraser;
                    let was_open = self.popover.take().is_some() | self.edited.take().is_some();
                    if !erases && let Some(cell) = spawner_at(level, view, at, palette.brush()) {
                        self.popover = Some(SpawnerPopover::new(cell));
                    } else if !was_open {
                        self.active = ActiveStroke::begin(view, document, at, palette, erases, cx);
                    }
                }
                GridInput::Drag(at) => {
                    let left = self.press.take_if(|start| view.cell_at(*start) != view.cell_at(at));
                    if let Some(start) = left.filter(|_| cx.tool != Tool::Select) {
                        self.active = ActiveStroke::begin(view, document, start, palette, false, cx);
                    }
                    self.active.iter_mut().for_each(|active| active.extend(view, document, at))
                }
                GridInput::Press { .. } | GridInput::Release => {
                    self.active = None;
                    self.edited = self.press.take().and_then(|at| view.cell_at(at));
                }
            }
        }
    }
}

/// Returns the spawner whose popover a click opens. Beside a spawner and off the board, any brush but the
/// wall opens it.
fn spawner_at(level: &Level, view: &GridView, at: Pos2, brush: Brush) -> Option<Cell> {
    let spawners = level.paths().spawners;
    let supplies = |cell: &Cell| spawners.contains(cell) || !supply_at(level, *cell).is_empty();
    let is_beside = |cell: &Cell| {
        let middle = pos2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5);
        (at - (middle - unit_vector(level.tiles[*cell].flow) * 0.65)).length() < 0.35
    };
    match (view.cell_at(at), brush) {
        (None, Brush::Wall(_)) => None,
        (None, _) => level.tiles.cells().filter(supplies).find(is_beside),
        (cell, Brush::Supply(_)) => cell.filter(supplies),
        _ => None,
    }
}

impl ActiveStroke {
    /// Paints where a drag begins. Returns the stroke, unless the press completes it, as with a fill.
    fn begin(
        view: &GridView,
        document: &mut Document,
        at: Pos2,
        palette: &BrushPalette,
        erases: bool,
        cx: &mut UiContext,
    ) -> Option<Self> {
        let level = document.board().match3()?;
        let tool = cx.tool;
        let brush = palette.brush();
        let brush = if erases { brush.eraser() } else { brush };
        let name = match tool.verb() {
            _ if erases => "erase".into(),
            "paint" => format!("paint {}", palette.name_of(brush)),
            "fill" => format!("fill with {}", palette.name_of(brush)),
            shape => format!("{shape} of {}", palette.name_of(brush)),
        };
        let shape = match (brush, tool.shape()) {
            (Brush::Portal(true), _) => StrokeShape::Line,
            (_, StrokeShape::Freehand) if brush.lays_track() => StrokeShape::Track,
            (_, StrokeShape::Freehand) if brush.spans() => StrokeShape::Line,
            (Brush::Wall(true), StrokeShape::Outline) => StrokeShape::Rectangle,
            (Brush::Wall(_), StrokeShape::Line) if view.is_keyboard => StrokeShape::Freehand,
            (_, shape) => shape,
        };
        cx.unhide(HideableLayer::Match3(VisibleLayer::of(palette.level(), palette.brush())));
        let stroke_brush = StrokeBrush {
            brush,
            custom: palette.custom().filter(|_| !erases).cloned(),
            from_library: palette.missing_element().filter(|_| !erases),
            lays_portals: brush == Brush::Portal(true) && tool.shape() == StrokeShape::Rectangle,
        };
        let mut stroke = tools::Stroke::new(name, stroke_brush, shape, cx.symmetry, document.board().clone());
        stroke.erases = erases;
        if tool == Tool::Fill && brush != Brush::Portal(true) && !brush.lays_track() {
            let region = brush.fill_region(level, view.cell_at(at)?);
            stroke.paint(document, &StrokeTarget::Patch(region));
            return None;
        }
        let mut active = Self { stroke, start: at, last: at };
        active.extend(view, document, at);
        Some(active)
    }

    fn extend(&mut self, view: &GridView, document: &mut Document, to: Pos2) {
        let from = std::mem::replace(&mut self.last, to);
        let stroke = &mut self.stroke;
        let edges = match (stroke.brush.brush, stroke.shape, view.is_keyboard) {
            // The keyboard's cursor is never near an edge, so it builds walls on the edges that it crosses.
            (Brush::Wall(true), StrokeShape::Freehand, true) => {
                vec![(view.nearest_cell(from), view.nearest_cell(to))]
            }
            (Brush::Wall(_), StrokeShape::Freehand | StrokeShape::Line, false) => {
                let from = if stroke.shape == StrokeShape::Line { self.start } else { from };
                walls_along(view, self.start, from, to).map(Wall::cells).collect()
            }
            _ => return stroke.extend_to(document, view.nearest_cell(to), view.cell_at(to).is_some()),
        };
        stroke.paint(document, &StrokeTarget::Edges(edges));
    }
}

/// Returns the walls along a drag, on the grid line that is nearest to the stroke's start.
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

/// Previews a click under the pointer and at its mirror images.
pub(super) fn preview(
    ui: &Ui,
    board: &mut BoardPainter,
    palette: &BrushPalette,
    tool: Tool,
    symmetry: BrushSymmetry,
) {
    let view = board.view;
    let (Some(at), Some(cell)) = (view.pointer, view.hovered()) else { return };
    let (level, brush) = (palette.level(), palette.brush());
    let stroke = egui::Stroke::new(2.0, colors(ui).accent);
    let images = |cell| symmetry.images(view.size, cell);
    match (tool, brush) {
        (Tool::Pick | Tool::Select, _) | (_, Brush::Supply(_)) => view.frame_cell(cell, stroke),
        (_, Brush::Portal(_) | Brush::Conveyor(_) | Brush::Route(_)) => {
            images(cell).for_each(|(cell, _)| view.frame_cell(cell, stroke))
        }
        (Tool::Fill, _) => {
            view.outline(&symmetry.spread(view.size, &brush.fill_region(board.level, cell)), stroke)
        }
        (Tool::Brush | Tool::Eraser | Tool::Line, Brush::Wall(_)) if !view.is_keyboard => {
            let pairs =
                walls_along(view, at, at, at).map(Wall::cells).flat_map(|(a, b)| images(a).zip(images(b)));
            pairs.filter_map(|(a, b)| Wall::between(a.0, b.0)).for_each(|wall| board.wall(wall, 0.6));
        }
        _ => {
            for (cell, transform) in images(cell) {
                let has_preview =
                    tool.paints() && !matches!(brush, Brush::Thing(Thing::Hole) | Brush::Wall(_));
                if let Some(sprite) =
                    sprite_of(level, brush.transformed(level, transform)).filter(|_| has_preview)
                {
                    board.sprite(sprite, view.center(cell), 1.0, 0.55);
                }
                view.frame_cell(cell, stroke);
            }
        }
    }
}
