//! A grid on screen, of any kind of puzzle: fit, zoom, pan, rulers and the pointer.

use cluefall_core::{Area, Cell};
use egui::emath::GuiRounding;
use egui::{
    Align2, Event, FontId, Painter, PointerButton, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::theme::colors;

/// Room round a fitted grid, in points and then in cells, for its rulers and whatever marks its edge.
const MARGIN: (f32, f32) = (26.0, 0.3);
const LARGEST_FITTED_CELL: f32 = 96.0;

/// How a grid is looked at.
pub(crate) struct Canvas {
    /// 1 fits the grid.
    zoom: f32,
    pan: Vec2,
    held: Option<PointerButton>,
    shown: Option<GridView>,
}

/// What the pointer did. A place is in cells: (0.5, 0.5) is the middle of `a1`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Touch {
    Press { at: Pos2, is_secondary: bool, is_alt: bool },
    Drag(Pos2),
    Release,
}

/// Where a grid is in this frame.
#[derive(Clone)]
pub(crate) struct GridView {
    pub painter: Painter,
    pub rect: Rect,
    /// A cell's side, in points.
    pub cell: f32,
    pub touches: Vec<Touch>,
    /// Where the pointer is, in cells.
    pub pointer: Option<Pos2>,
    size: (u8, u8),
}

impl Default for Canvas {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO, held: None, shown: None }
    }
}

impl Canvas {
    /// Zooms about a point, given from the middle of the canvas.
    pub(crate) fn zoom_by(&mut self, factor: f32, about: Vec2) {
        let zoom = (self.zoom * factor).clamp(0.3, 12.0);
        self.pan = about + (self.pan - about) * (zoom / self.zoom);
        self.zoom = zoom;
    }

    /// Takes all the room that is left. `describe` says what a cell holds, for a screen reader.
    pub(crate) fn ui(&mut self, ui: &mut Ui, size: (u8, u8), describe: impl Fn(Cell) -> String) -> GridView {
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let is_free = ui.memory(|memory| memory.top_modal_layer().is_none()) && !ui.ctx().any_popup_open();
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| is_free && response.contains_pointer());
        if let Some(pointer) = pointer {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 500.0).exp());
            self.zoom_by(factor, pointer - room.center());
        }
        if response.dragged_by(PointerButton::Middle) {
            self.pan += response.drag_delta();
        }

        let cells = vec2(size.0.into(), size.1.into());
        let fitted = (room.size() - Vec2::splat(2.0 * MARGIN.0)) / (cells + Vec2::splat(2.0 * MARGIN.1));
        let scale = ui.pixels_per_point();
        // Whole pixels keep the sprites crisp.
        let cell = (fitted.min_elem().min(LARGEST_FITTED_CELL) * self.zoom * scale).floor().max(1.0) / scale;
        let reach = (cells * cell + room.size()) / 2.0 - Vec2::splat(cell.min(40.0));
        self.pan = self.pan.min(reach).max(-reach);
        let corner = (room.center() + self.pan - cells * cell / 2.0).round_to_pixels(scale);
        let rect = Rect::from_min_size(corner, cells * cell);

        let mut view =
            GridView { painter: ui.painter_at(room), rect, cell, touches: Vec::new(), pointer: None, size };
        view.pointer = pointer.map(|pointer| view.cells_from_screen(pointer));
        view.touches = self.touches(ui, &view, is_free);
        for cell in view.visible_cells() {
            ui.interact(view.cell_rect(cell), response.id.with(cell), Sense::hover()).widget_info(|| {
                WidgetInfo::labeled(Role::GridCell, true, format!("{cell}: {}", describe(cell)))
            });
        }
        self.shown = Some(view.clone());
        view
    }

    /// Where the grid was last drawn.
    pub(crate) fn shown(&self) -> Option<&GridView> {
        self.shown.as_ref()
    }

    /// Pans, and zooms out if it must, so that these cells are all in view.
    pub(crate) fn reveal(&mut self, cells: &[Cell]) {
        let Some(view) = &self.shown else { return };
        let Some(bounds) = cells.iter().map(|&cell| view.cell_rect(cell)).reduce(|a, b| a.union(b)) else {
            return;
        };
        let room = view.painter.clip_rect();
        if !room.contains_rect(bounds) {
            self.pan += room.center() - bounds.center();
            self.zoom_by((0.9 * room.size() / bounds.size()).min_elem().min(1.0), Vec2::ZERO);
        }
    }

    /// Reads the raw events, so that no part of a quick stroke is lost between two frames.
    fn touches(&mut self, ui: &Ui, view: &GridView, is_free: bool) -> Vec<Touch> {
        let is_on_top = |pos| ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
        let takes = |pos| is_free && view.painter.clip_rect().shrink(4.0).contains(pos) && is_on_top(pos);
        let (events, is_down) = ui.input(|input| (input.events.clone(), input.pointer.any_down()));
        let mut touches = Vec::new();
        for event in events {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers, .. }
                    if matches!(button, PointerButton::Primary | PointerButton::Secondary) && takes(pos) =>
                {
                    self.held = Some(button);
                    let (at, is_secondary) =
                        (view.cells_from_screen(pos), button == PointerButton::Secondary);
                    touches.push(Touch::Press { at, is_secondary, is_alt: modifiers.alt });
                }
                Event::PointerButton { button, pressed: false, .. } if self.held == Some(button) => {
                    self.held = None;
                    touches.push(Touch::Release);
                }
                Event::PointerMoved(pos) if self.held.is_some() => {
                    touches.push(Touch::Drag(view.cells_from_screen(pos)));
                }
                _ => {}
            }
        }
        if !is_down && self.held.take().is_some() {
            touches.push(Touch::Release);
        }
        touches
    }
}

impl GridView {
    fn cells_from_screen(&self, pos: Pos2) -> Pos2 {
        ((pos - self.rect.min) / self.cell).to_pos2()
    }

    /// The cell at a place that is given in cells.
    pub(crate) fn cell_at(&self, at: Pos2) -> Option<Cell> {
        let within = |value: f32, size: u8| (0.0..f32::from(size)).contains(&value).then_some(value as u8);
        Some(Cell::new(within(at.x, self.size.0)?, within(at.y, self.size.1)?))
    }

    pub(crate) fn hovered(&self) -> Option<Cell> {
        self.cell_at(self.pointer?)
    }

    pub(crate) fn cell_rect(&self, cell: Cell) -> Rect {
        Rect::from_min_size(
            self.rect.min + vec2(cell.x.into(), cell.y.into()) * self.cell,
            Vec2::splat(self.cell),
        )
    }

    pub(crate) fn center(&self, cell: Cell) -> Pos2 {
        self.cell_rect(cell).center()
    }

    pub(crate) fn area_rect(&self, area: Area) -> Rect {
        self.cell_rect(area.first()).union(self.cell_rect(area.last()))
    }

    fn visible_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let corner = |pos: Pos2| {
            let at = self.cells_from_screen(pos);
            Cell::new((at.x as u8).min(self.size.0 - 1), (at.y as u8).min(self.size.1 - 1))
        };
        let room = self.painter.clip_rect();
        Area::new(corner(room.min), corner(room.max)).cells()
    }

    pub(crate) fn frame_cell(&self, cell: Cell, stroke: Stroke) {
        self.painter.rect_stroke(self.cell_rect(cell), self.cell * 0.14, stroke, StrokeKind::Inside);
    }

    /// Draws one line round a set of cells.
    pub(crate) fn outline(&self, cells: &[Cell], stroke: Stroke) {
        for &cell in cells {
            let (rect, half) = (self.cell_rect(cell), stroke.width / 2.0);
            let is_edge = |dx, dy| !cell.offset(dx, dy).is_some_and(|next| cells.contains(&next));
            for (side, x, y) in [(-1, rect.left(), rect.top()), (1, rect.right(), rect.bottom())] {
                if is_edge(side, 0) {
                    self.painter.vline(x, rect.y_range().expand(half), stroke);
                }
                if is_edge(0, side) {
                    self.painter.hline(rect.x_range().expand(half), y, stroke);
                }
            }
        }
    }

    /// Column letters and row numbers. They stay in view when the grid's edge does not.
    pub(crate) fn rulers_ui(&self, ui: &Ui) {
        let (colors, hovered, room) = (colors(ui), self.hovered(), self.painter.clip_rect());
        let wanted = self.rect.min - Vec2::splat(self.cell * MARGIN.1 + 10.0);
        let at = wanted.max(room.min + Vec2::splat(10.0));
        if at.y > wanted.y {
            self.painter.rect_filled(room.with_max_y(at.y + 10.0), 0, colors.stage);
        }
        if at.x > wanted.x {
            self.painter.rect_filled(room.with_max_x(at.x + 10.0), 0, colors.stage);
        }
        let write = |pos: Pos2, text: String, is_lit: bool| {
            let color = if is_lit { colors.accent } else { colors.weak };
            self.painter.text(pos, Align2::CENTER_CENTER, text, FontId::proportional(13.0), color);
        };
        let every = (18.0 / self.cell).ceil() as usize;
        for x in (0..self.size.0).step_by(every) {
            let is_lit = hovered.is_some_and(|cell| cell.x == x);
            write(pos2(self.center(Cell::new(x, 0)).x, at.y), Cell::column_name(x), is_lit);
        }
        for y in (0..self.size.1).step_by(every) {
            let is_lit = hovered.is_some_and(|cell| cell.y == y);
            write(pos2(at.x, self.center(Cell::new(0, y)).y), (u32::from(y) + 1).to_string(), is_lit);
        }
    }
}
