//! A grid on screen, of any kind of puzzle: fit, zoom, pan, the pointer and the cell cursor.

mod axes;
mod cursor;
mod input;
pub(crate) mod overlay;
mod pin;
mod view;

use cluefall_core::{Area, Cell};
use egui::emath::GuiRounding;
use egui::{
    Color32, Event, Key, LayerId, Order, PointerButton, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};

pub(crate) use axes::axes_ui;
use cursor::CellCursor;
pub(crate) use input::GridInput;
use pin::ViewportPin;
pub(crate) use view::GridView;
use view::{MARGIN_CELLS, MARGIN_POINTS};

const LARGEST_FITTED_CELL: f32 = 96.0;
/// The largest share of the canvas that the gutters may take.
const GUTTER_SHARE: f32 = 0.45;
/// The side of the largest square of cells exposed to a screen reader. It is centred on the pointer.
const MAX_ACCESSIBLE_SIDE: u8 = 32;
/// The longest side for which cells are rounded down to whole pixels. A larger grid would lose too much space.
const LONGEST_CRISP_SIDE: f32 = 32.0;

/// The zoom, pan and input state of a grid on screen.
pub(crate) struct Canvas {
    /// The zoom factor, where 1 fits the grid to the canvas.
    zoom: f32,
    pan: Vec2,
    /// The button that is held for the current stroke.
    held: Option<PointerButton>,
    cursor: CellCursor,
    pin: ViewportPin,
    shown: Option<GridView>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            pan: Vec2::ZERO,
            held: None,
            cursor: CellCursor::default(),
            pin: ViewportPin::default(),
            shown: None,
        }
    }
}

impl Canvas {
    pub(crate) fn fit(&mut self) {
        self.zoom = 1.0;
        self.pan = Vec2::ZERO;
    }

    /// Focuses the cell cursor.
    pub(crate) fn focus(&mut self) {
        self.cursor.wants_focus = true;
    }

    /// Focuses the cell cursor if an arrow is pressed while nothing else has focus.
    pub(crate) fn focus_on_arrows(&mut self, ui: &Ui) {
        let accepts_input =
            ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if accepts_input
            && !ui.ctx().any_popup_open()
            && ui.input(|input| cursor::ARROWS.iter().any(|&key| input.key_pressed(key)))
        {
            self.focus();
        }
    }

    /// Zooms about a point, given from the middle of the canvas.
    pub(crate) fn zoom_by(&mut self, factor: f32, about: Vec2) {
        let fitted = self.shown.as_ref().map_or(LARGEST_FITTED_CELL, |view| view.cell / self.zoom);
        let zoom = (self.zoom * factor).clamp(0.3, (48.0 / fitted).max(12.0));
        self.pan = about + (self.pan - about) * (zoom / self.zoom);
        self.zoom = zoom;
    }

    /// Lays out a grid in all the available space. `describe` gives a cell's contents for a screen reader.
    pub(crate) fn ui(&mut self, ui: &mut Ui, size: (u8, u8), describe: impl Fn(Cell) -> String) -> GridView {
        self.ui_with_gutters(ui, size, |_| Vec2::ZERO, describe)
    }

    /// As [`Canvas::ui`], with gutters at the left and the top. `gutter` returns their size for a cell size.
    pub(crate) fn ui_with_gutters(
        &mut self,
        ui: &mut Ui,
        size: (u8, u8),
        gutter: impl Fn(f32) -> Vec2,
        describe: impl Fn(Cell) -> String,
    ) -> GridView {
        let (visible, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG | Sense::FOCUSABLE);
        let viewport =
            self.pin.viewport(ui, visible, self.shown.as_ref().map(|view| view.rect), self.is_stroking());
        let gutter = |cell| gutter(cell).min(viewport.size() * GUTTER_SHARE).ceil();
        let cells = vec2(size.0.into(), size.1.into());
        let fit = |gutter| {
            ((viewport.size() - gutter - Vec2::splat(2.0 * MARGIN_POINTS))
                / (cells + Vec2::splat(2.0 * MARGIN_CELLS)))
            .min_elem()
        };
        let mut fitted = fit(Vec2::ZERO).min(LARGEST_FITTED_CELL);
        while fitted > 1.0 && fitted > fit(gutter(fitted)) {
            fitted *= 0.99;
        }
        let middle = viewport.center() + gutter(fitted) / 2.0;
        let accepts_input =
            ui.memory(|memory| memory.top_modal_layer().is_none()) && !ui.ctx().any_popup_open();
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| accepts_input && response.contains_pointer());
        if let Some(pointer) = pointer {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 500.0).exp());
            self.zoom_by(factor, pointer - middle);
        }
        let is_panning =
            !self.is_stroking() && !response.has_focus() && ui.input(|input| input.key_down(Key::Space));
        if response.dragged_by(PointerButton::Middle) || (is_panning && response.dragged()) {
            self.pan += response.drag_delta();
        }

        let scale = ui.pixels_per_point();
        let pixels = (fitted * self.zoom * scale).max(1.0);
        // Whole pixels keep the sprites crisp.
        let cell = if cells.max_elem() > LONGEST_CRISP_SIDE { pixels } else { pixels.floor() } / scale;
        let gutter = gutter(cell);
        let open = Rect::from_min_max(viewport.min + gutter, viewport.max);
        let reach = (cells * cell + open.size()) / 2.0 - Vec2::splat(cell.clamp(24.0, 40.0));
        let rest = open.center() - middle;
        self.pan = self.pan.min(rest + reach).max(rest - reach);
        let corner = (middle + self.pan - cells * cell / 2.0).round_to_pixels(scale);
        let rect = Rect::from_min_size(corner, cells * cell);

        let painter = ui.painter_at(open.intersect(visible));
        let mut view = GridView {
            painter,
            rect,
            cell,
            gutter,
            inputs: Vec::new(),
            pointer: None,
            is_keyboard: false,
            size,
        };
        view.pointer = pointer.filter(|&at| open.contains(at)).map(|at| view.cells_from_screen(at));
        view.inputs = self.read_pointer(ui, &view, accepts_input && !is_panning);
        if !view.inputs.is_empty() {
            response.surrender_focus();
        } else if accepts_input {
            self.cursor_ui(ui, &response, &mut view);
        }
        response.widget_info(|| {
            let at = self
                .cursor
                .shown()
                .filter(|_| view.is_keyboard)
                .map(|cell| format!(", at {cell}: {}", describe(cell)));
            WidgetInfo::labeled(Role::Grid, true, format!("Board{}", at.unwrap_or_default()))
        });
        if ui.ctx().has_accesskit_node(response.id) {
            for cell in accessible_area(&view).cells() {
                ui.interact(view.cell_rect(cell), response.id.with(cell), Sense::hover()).widget_info(|| {
                    WidgetInfo::labeled(Role::GridCell, true, format!("{cell}: {}", describe(cell)))
                });
            }
        }
        self.shown = Some(view.clone());
        view
    }

    fn cursor_ui(&mut self, ui: &Ui, board: &Response, view: &mut GridView) {
        let before = self.cursor.shown();
        view.inputs = self.cursor.read_keys(ui, board, view.size, view.hovered());
        let Some(cell) = self.cursor.shown() else { return };
        view.pointer = Some(cursor::middle(cell));
        view.is_keyboard = true;
        let rect = view.cell_rect(cell);
        let viewport = view.painter.clip_rect();
        if before != Some(cell) {
            // Pan to keep the cursor clear of the rulers, unless the whole grid is in view.
            let inner = viewport.shrink(if viewport.contains_rect(view.rect) { 0.0 } else { 28.0 });
            self.pan += (inner.min - rect.min).max(Vec2::ZERO) + (inner.max - rect.max).min(Vec2::ZERO);
            ui.ctx().request_repaint();
        }
        // The cells are painted later, so the cursor needs a layer above them.
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Middle, board.id)).with_clip_rect(viewport);
        for (width, color) in [(5.0, Color32::BLACK), (3.0, Color32::WHITE)] {
            painter.rect_stroke(rect, view.cell * 0.1, Stroke::new(width, color), StrokeKind::Middle);
        }
    }

    /// Returns whether a stroke is under way.
    pub(crate) fn is_stroking(&self) -> bool {
        self.held.is_some() || self.cursor.is_held()
    }

    /// Returns whether the grid must not move, because of a stroke or of the pointer over it.
    pub(crate) fn is_pinned(&self) -> bool {
        self.is_stroking() || self.pin.is_pinned()
    }

    /// Lets the grid refit to the canvas, unless a stroke is under way.
    pub(crate) fn unpin(&mut self) {
        if !self.is_stroking() {
            self.pin.release();
        }
    }

    /// Returns where the grid was last drawn.
    pub(crate) fn shown(&self) -> Option<&GridView> {
        self.shown.as_ref()
    }

    /// Pans, and zooms out if it must, so that these cells are all in view.
    pub(crate) fn reveal(&mut self, cells: &[Cell]) {
        let Some(view) = self.shown.as_ref().filter(|_| !self.is_stroking()) else { return };
        let Some(bounds) = cells.iter().map(|&cell| view.cell_rect(cell)).reduce(|a, b| a.union(b)) else {
            return;
        };
        let viewport = view.painter.clip_rect();
        if !viewport.contains_rect(bounds) {
            self.pan += viewport.center() - bounds.center();
            self.zoom_by((0.9 * viewport.size() / bounds.size()).min_elem().min(1.0), Vec2::ZERO);
        }
    }

    /// Reads the raw events, so that no part of a quick stroke is lost between two frames.
    fn read_pointer(&mut self, ui: &Ui, view: &GridView, accepts_input: bool) -> Vec<GridInput> {
        let is_on_top = |pos| ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
        let takes =
            |pos| accepts_input && view.painter.clip_rect().shrink(4.0).contains(pos) && is_on_top(pos);
        let (events, is_down) = ui.input(|input| (input.events.clone(), input.pointer.any_down()));
        let mut touches = Vec::new();
        for event in events {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers, .. }
                    if matches!(button, PointerButton::Primary | PointerButton::Secondary) && takes(pos) =>
                {
                    self.held = Some(button);
                    let at = view.cells_from_screen(pos);
                    let is_secondary = button == PointerButton::Secondary;
                    touches.push(GridInput::Press { at, is_secondary, is_alt: modifiers.alt });
                }
                Event::PointerButton { button, pressed: false, .. } if self.held == Some(button) => {
                    self.held = None;
                    touches.push(GridInput::Release);
                }
                Event::PointerMoved(pos) if self.held.is_some() => {
                    touches.push(GridInput::Drag(view.cells_from_screen(pos)));
                }
                _ => {}
            }
        }
        if !is_down && self.held.take().is_some() {
            touches.push(GridInput::Release);
        }
        touches
    }
}

/// Returns the cells to expose to a screen reader.
fn accessible_area(view: &GridView) -> Area {
    let visible = view.visible_area();
    if visible.width() * visible.height() <= usize::from(MAX_ACCESSIBLE_SIDE).pow(2) {
        return visible;
    }
    let first = visible.first();
    let last = visible.last();
    let middle = view.hovered().unwrap_or(first);
    let start = |middle: u8, first: u8, last: u8| {
        middle
            .saturating_sub(MAX_ACCESSIBLE_SIDE / 2)
            .min(last.saturating_sub(MAX_ACCESSIBLE_SIDE - 1))
            .max(first)
    };
    let (x, y) = (start(middle.x, first.x, last.x), start(middle.y, first.y, last.y));
    Area::new(
        Cell::new(x, y),
        Cell::new(last.x.min(x + MAX_ACCESSIBLE_SIDE - 1), last.y.min(y + MAX_ACCESSIBLE_SIDE - 1)),
    )
}
