//! The Select tool, and the commands that act on the selection or on the whole board.

use cluefall_core::{Area, Cell};
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::tools::{Selection, add_edge, insert_line, remove_edge, remove_line};
use egui::{Color32, Context, CursorIcon, Pos2, RichText, Shape, Stroke, StrokeKind, Ui, ViewportCommand};

use crate::canvas::{GridInput, GridView};
use crate::commands::tools::{EditCommand, Tool};
use crate::context::UiContext;
use crate::style::theme::colors;
use crate::widgets::board_caption_ui;

/// `PuzzleView::add_shown_cells` as a callback. It gives a nonogram that has only clues the picture on screen.
type AddShownCells<'a> = &'a dyn Fn(&mut Puzzle);

/// The selection, and the drag that is changing it.
#[derive(Default)]
pub(crate) struct SelectTool {
    pub(super) selection: Selection,
    drag: Option<SelectionDrag>,
}

#[derive(Clone, Copy)]
enum SelectionDrag {
    /// Selecting a rectangle, from this corner.
    Select(Cell),
    /// Moving the selection. Holds the pointer's last position, in whole cells.
    Move(Pos2),
}

/// Stores the displayed picture in a nonogram that has only clues, so that it can be edited.
fn keep_picture(document: &mut Document, add_shown_cells: AddShownCells) {
    if document.board().nonogram().is_some_and(|level| level.picture().is_none()) {
        document.edit_board("keep the picture", add_shown_cells);
    }
}

impl SelectTool {
    pub(crate) fn selection(&self) -> Option<Area> {
        self.selection.area()
    }

    /// Runs an edit command. `hovered` is the cell under the pointer or the cursor, where a paste goes.
    pub(crate) fn apply(
        &mut self,
        ctx: &Context,
        command: EditCommand,
        document: &mut Document,
        add_shown_cells: AddShownCells,
        hovered: Option<Cell>,
        cx: &mut UiContext,
    ) {
        use EditCommand::*;
        let selection = &mut self.selection;
        selection.clear_if_stale(document.board());
        self.drag.take_if(|drag| matches!(drag, SelectionDrag::Select(_)));
        let mut shown = document.board().clone();
        add_shown_cells(&mut shown);
        if matches!(command, Cut | Copy) {
            selection.copy(&shown).into_iter().for_each(|text| ctx.copy_text(text));
        }
        if matches!(
            command,
            Cut | Paste | Delete | Transform(_) | AddEdge(_) | RemoveEdge(_) | InsertLine(_) | RemoveLine(_)
        ) {
            keep_picture(document, add_shown_cells);
        }
        match command {
            Cut => selection.clear(document, "cut"),
            Delete => selection.clear(document, "delete"),
            Paste => match cx.pasted.take() {
                Some(text) => {
                    let at = hovered.or(selection.area().map(Area::first)).unwrap_or(Cell::new(0, 0));
                    selection.paste(document, &text, at);
                }
                // The text comes in the next frame, as if the keys had been pressed.
                None => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            },
            SelectAll => selection.select_all(&shown),
            Deselect => selection.select(None),
            Transform(transform) => selection.transform(document, transform),
            AddEdge(edge) | RemoveEdge(edge) => {
                selection.select(None);
                (if command == AddEdge(edge) { add_edge } else { remove_edge })(document, edge);
            }
            InsertLine(line) | RemoveLine(line) => {
                let cell = hovered.or(selection.area().map(Area::first));
                selection.select(None);
                (if command == InsertLine(line) { insert_line } else { remove_line })(document, line, cell);
            }
            // Copy is done above, and the window handles the others itself.
            Copy | Edges | Symmetry(_) | Layer(_) | StepSwatch(_) | GoToStep(_) => {}
        }
        if selection.area().is_some() {
            cx.tool = Tool::Select;
        }
    }

    /// Handles the Select tool's input, and draws the selection. Choosing another tool clears it.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &GridView,
        document: &mut Document,
        add_shown_cells: AddShownCells,
        tool: Tool,
    ) {
        if tool != Tool::Select {
            return *self = Self::default();
        }
        self.selection.clear_if_stale(document.board());
        for &input in &view.inputs {
            self.handle_input(input, view, document, add_shown_cells);
            ui.ctx().request_repaint();
        }
        let Some(area) = self.selection.area() else { return };
        if view.hovered().is_some_and(|cell| area.contains(cell))
            && !matches!(self.drag, Some(SelectionDrag::Select(_)))
        {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        // Black and white dashes show on any cell.
        let rect = view.area_rect(area);
        let colors = colors(ui);
        view.painter.rect(
            rect,
            0,
            colors.accent.gamma_multiply(0.2),
            Stroke::new(2.0, Color32::BLACK),
            StrokeKind::Middle,
        );
        let corners =
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        view.painter.extend(Shape::dashed_line(&corners, Stroke::new(2.0, Color32::WHITE), 6.0, 5.0));

        let mut label = format!("Selected {area}, {} × {}", area.width(), area.height());
        let mut edge = colors.line;
        if let Some((width, height)) = self.selection.uncropped_size() {
            label += &format!(" of {width} × {height}: the rest is off the board");
            edge = ui.visuals().warn_fg_color;
        }
        board_caption_ui(ui, &view.painter, RichText::new(label).small(), edge);
    }

    fn handle_input(
        &mut self,
        input: GridInput,
        view: &GridView,
        document: &mut Document,
        add_shown_cells: AddShownCells,
    ) {
        match (input, self.drag) {
            (GridInput::Press { is_alt: true, .. } | GridInput::Release, _) => self.drag = None,
            (GridInput::Press { is_secondary: true, .. }, _) => *self = Self::default(),
            (GridInput::Press { at, .. }, _) => {
                let cell = view.cell_at(at);
                document.finish_step();
                self.drag = Some(SelectionDrag::Move(at.floor()));
                if !self.selection.area().zip(cell).is_some_and(|(area, cell)| area.contains(cell)) {
                    self.selection.select(cell.map(|cell| Area::new(cell, cell)));
                    self.drag = Some(SelectionDrag::Select(view.nearest_cell(at)));
                }
            }
            (GridInput::Drag(at), Some(SelectionDrag::Select(corner)))
                if self.selection().is_some() || view.cell_at(at).is_some() =>
            {
                self.selection.select(Some(Area::new(corner, view.nearest_cell(at))));
            }
            (GridInput::Drag(at), Some(SelectionDrag::Move(last))) => {
                let cell = view.nearest_cell(at);
                let to = Pos2::new(cell.x.into(), cell.y.into());
                if to != last {
                    keep_picture(document, add_shown_cells);
                    self.selection.shift(document, (to.x - last.x) as i32, (to.y - last.y) as i32);
                    self.drag = Some(SelectionDrag::Move(to));
                }
            }
            (GridInput::Drag(_), _) => {}
        }
    }
}
