//! Debug mode's side panel: the phase, the answer to "why?", and the overlays' toggles.

pub(crate) mod breakpoints;
mod legal_moves;
mod overlays;
mod phases;

use std::collections::BTreeSet;

use cluefall_core::Cell;
use cluefall_core::match3::{Frame, Gesture, Input, Level};
use cluefall_session::match3::{Reason, explain_cell};
use cluefall_session::playback::{Seek, ShownFrame};
use egui::{
    Align, Color32, Label, Layout, Pos2, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo,
};
use lucide_icons::Icon;

use super::render::board::BoardPainter;
use super::render::marks::Pen;
use crate::canvas::GridInput;
use crate::commands::Command;
use crate::context::UiContext;
use crate::document_view::timeline::TimelinePanel;
use crate::style::theme::colors;
use crate::widgets::{icon_button, note_ui, section_ui};
use overlays::{Overlay, QUEUED_SIDE};

/// The colours that link a reason in the panel with its marks on the board.
const REASON_COLORS: [Color32; 4] = [
    Color32::from_rgb(255, 196, 84),
    Color32::from_rgb(120, 225, 255),
    Color32::from_rgb(255, 150, 225),
    Color32::from_rgb(170, 255, 140),
];

/// The tabs of the side panel in Debug mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SideTab {
    Debugger,
    Breakpoints,
    Inspector,
}

/// The state of Debug mode: the overlays that are on, and the cell being explained.
pub(super) struct Debugger {
    pub tab: SideTab,
    overlays: BTreeSet<Overlay>,
    explained: Option<Cell>,
    reasons: Vec<Reason>,
    /// Where a press began, until it has gone far enough to be a swap.
    pressed: Option<Pos2>,
    /// The reason under the pointer. Its frame and its marks are previewed.
    hovered: Option<usize>,
}

impl Default for Debugger {
    fn default() -> Self {
        let overlays = [Overlay::Groups, Overlay::Shapes, Overlay::Blasts, Overlay::Effects].into();
        Self {
            tab: SideTab::Debugger,
            overlays,
            explained: None,
            reasons: Vec::new(),
            pressed: None,
            hovered: None,
        }
    }
}

impl Debugger {
    /// Returns the height that the overlays need above the board.
    pub(super) fn headroom(&self) -> f32 {
        if self.overlays.contains(&Overlay::Queued) { QUEUED_SIDE * 3.0 - 4.0 } else { 0.0 }
    }

    pub(super) fn tabs_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.tab, SideTab::Debugger, "Debugger");
            ui.selectable_value(&mut self.tab, SideTab::Breakpoints, "Breakpoints");
            ui.selectable_value(&mut self.tab, SideTab::Inspector, "Inspector");
        });
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        shown: &ShownFrame<Frame>,
        timeline: &mut TimelinePanel,
        cx: &mut UiContext,
    ) {
        phases::ui(ui, level, shown.current());
        ScrollArea::vertical().id_salt("debugger").auto_shrink(false).show(ui, |ui| {
            self.why_ui(ui, level, shown, timeline, cx);
            section_ui(ui, "Overlays");
            ui.spacing_mut().item_spacing.y = 1.0;
            for overlay in Overlay::ALL.into_iter().filter(|overlay| overlay.applies_to(&level.rules)) {
                self.toggle_ui(ui, overlay, level.rules.input);
            }
        });
    }

    fn why_ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        shown: &ShownFrame<Frame>,
        timeline: &mut TimelinePanel,
        cx: &mut UiContext,
    ) {
        let Some(cell) = self.explained else {
            section_ui(ui, "Why");
            ui.weak(match level.rules.input {
                Input::Swap => "Click a cell to ask why. Drag to swap.",
                Input::Collapse => "Click a cell to ask why. Double-click to tap it.",
                Input::Link => "Click a cell to ask why. Drag to draw a path.",
            });
            return;
        };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("Why {cell}?")).size(16.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, Icon::X, "Close the answer", false).clicked() {
                    self.explained = None;
                }
            });
        });
        // The answer is not recomputed while one of its own frames is previewed.
        if self.hovered.take().is_none() || timeline.preview.is_none() {
            self.reasons = explain_cell(level, shown.frames, shown.index, cell);
        }
        for (index, reason) in self.reasons.iter().enumerate() {
            ui.horizontal_top(|ui| {
                let (badge, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
                Pen::new(ui.painter(), 40.0, REASON_COLORS[index % REASON_COLORS.len()]).label(
                    badge.center(),
                    letter(index),
                    0.3,
                );
                let text = Label::new(RichText::new(&reason.text).size(13.0)).wrap().sense(Sense::click());
                let response =
                    ui.add(text).on_hover_text(format!("Click to go to frame {}", reason.frame + 1));
                if response.hovered() && timeline.hover_row(ui.ctx(), reason.frame) {
                    self.hovered = Some(index);
                }
                if response.clicked() {
                    cx.commands.push(Command::Seek(Seek::Frame(reason.frame)));
                }
            });
        }
    }

    fn toggle_ui(&mut self, ui: &mut Ui, overlay: Overlay, input: Input) {
        let (name, legend) = overlay.name_and_legend(input);
        let mut is_on = self.overlays.contains(&overlay);
        ui.horizontal(|ui| {
            let (key, _) = ui.allocate_exact_size(Vec2::splat(21.0), Sense::hover());
            overlay.paint_key(ui.painter(), key);
            let toggle = ui.checkbox(&mut is_on, name).on_hover_text(legend);
            if toggle.clicked() {
                // A focused checkbox would take the arrow keys, which step through frames.
                toggle.surrender_focus();
            }
        });
        if is_on {
            self.overlays.insert(overlay);
            note_ui(ui, legend);
            ui.add_space(3.0);
        } else {
            self.overlays.remove(&overlay);
        }
    }

    /// Handles clicks that ask "why?", and paints the overlays and the answer.
    pub(super) fn board_ui(&mut self, ui: &Ui, board: &mut BoardPainter, shown: &ShownFrame<Frame>) {
        let view = board.view;
        for &input in &view.inputs {
            match input {
                GridInput::Press { at, .. } => self.pressed = Some(at),
                GridInput::Drag(at)
                    if self.pressed.is_some_and(|start| start.distance(at) >= Gesture::SWAP_DISTANCE) =>
                {
                    self.pressed = None;
                    self.explained = None;
                }
                GridInput::Drag(_) => {}
                GridInput::Release => {
                    let Some(at) = self.pressed.take() else { continue };
                    self.explained = view.cell_at(at).filter(|&cell| self.explained != Some(cell));
                    self.reasons = Vec::new();
                    self.hovered = None;
                    self.tab = self.explained.map_or(self.tab, |_| SideTab::Debugger);
                    ui.ctx().request_repaint();
                }
            }
        }
        // An answer marks its own matches and blasts, so the overlays for those would only hide it.
        let has_marks = self.explained.is_some()
            && self.tab == SideTab::Debugger
            && self.reasons.iter().any(|reason| !reason.cells.is_empty());
        let is_superseded = |overlay| {
            matches!(overlay, Overlay::Groups | Overlay::Shapes | Overlay::Blasts | Overlay::Effects)
        };
        let rules = &board.level.rules;
        let is_shown =
            |&&overlay: &&Overlay| overlay.applies_to(rules) && !(has_marks && is_superseded(overlay));
        for &overlay in self.overlays.iter().filter(is_shown) {
            let name = overlay.name_and_legend(rules.input).0;
            let marked = overlay.paint(ui, board, shown);
            let spot = Rect::from_min_size(view.rect.min, Vec2::ZERO);
            ui.interact(spot, ui.scope_id().with(name), Sense::hover()).widget_info(|| {
                WidgetInfo::labeled(Role::Label, true, format!("{name} on the board: {}.", marked.join(", ")))
            });
        }
        if let Some(cell) =
            self.explained.filter(|&cell| board.level.tiles.contains(cell) && self.tab == SideTab::Debugger)
        {
            let marked = (self.reasons.iter().enumerate())
                .filter(|&(index, reason)| self.hovered.map_or(!reason.is_earlier, |only| only == index));
            paint_answer(ui, board, cell, &marked.collect::<Vec<_>>());
        }
    }
}

/// Returns a reason's label. It is a letter because blasts are numbered.
fn letter(index: usize) -> String {
    Cell::column_name(index as u8).to_uppercase()
}

/// Dims the cells that are not part of the answer, and marks each reason in its colour.
fn paint_answer(ui: &Ui, board: &BoardPainter, explained: Cell, reasons: &[(usize, &Reason)]) {
    let view = board.view;
    let named = reasons.iter().flat_map(|(_, reason)| reason.cells.iter().chain(&reason.path));
    let named: BTreeSet<&Cell> = named.chain([&explained]).collect();
    for cell in board.level.cells().filter(|cell| !named.contains(cell)) {
        view.painter.rect_filled(view.cell_rect(cell), 0, colors(ui).canvas.gamma_multiply(0.52));
    }
    let pen = |index: usize| Pen::new(&view.painter, view.cell, REASON_COLORS[index % REASON_COLORS.len()]);
    reasons.iter().rev().for_each(|&(index, reason)| pen(index).outline(view, &reason.cells));
    Pen::new(&view.painter, view.cell * 1.4, Color32::WHITE).frame(view.cell_rect(explained).shrink(2.0));
    for &(index, reason) in reasons {
        pen(index).arrow(&reason.path.iter().map(|&cell| view.center(cell)).collect::<Vec<_>>());
    }
    for &(index, reason) in reasons {
        if let Some(&cell) = reason.path.first().filter(|_| reason.path.len() > 1).or(reason.cells.first()) {
            let corner = Vec2::new(0.3, if index % 2 == 0 { -0.3 } else { 0.3 });
            pen(index).label(view.center(cell) + corner * view.cell, letter(index), 0.3);
        }
    }
}
