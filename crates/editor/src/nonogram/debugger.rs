//! Debug mode: the solve, one deduction at a time, and a heat map of when each cell is decided.

use cluefall_core::Cell;
use cluefall_core::nonogram::{Clues, Level, Line, Mark};
use cluefall_session::jobs::{JobStatus, Wake};
use cluefall_session::nonogram::{LiveSolver, Solution, SolveFrame, Walkthrough};
use cluefall_session::playback::{Playback, Seek, TimelineFrame};
use cluefall_sim::nonogram::{Deduction, Technique};
use egui::{Align2, Color32, Context, FontId, Rect, RichText, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use lucide_icons::Icon;

use super::clues::ClueRenderer;
use super::grid::{GridRenderer, mark_name};
use super::ink_colors::InkColors;
use super::overlay::{self, FOCUS, MISTAKE, UNCERTAIN, line_rect, paint_frame};
use crate::canvas::{Canvas, GridInput, GridView};
use crate::commands::Command;
use crate::context::UiContext;
use crate::document_view::timeline::{self, PlaybackCommand};
use crate::style::theme::{colors, contrasting_color, heat_color};
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::{described_label, heat_legend_ui, note_ui, section_ui};

/// The state of a nonogram's Debug mode.
#[derive(Default)]
pub(super) struct Debugger {
    steps: Walkthrough,
    shows_heat: bool,
}

impl Debugger {
    pub(super) fn playback(&self) -> Option<&Playback<SolveFrame>> {
        self.steps.solution.as_ref().map(|solution| &solution.playback)
    }

    /// Recomputes the steps if the level has changed, and advances the playback.
    pub(super) fn advance(&mut self, ctx: &Context, solver: &LiveSolver, speed: f32, wake: &Wake) {
        self.steps.update(solver, wake);
        if let Some(solution) = &mut self.steps.solution {
            timeline::advance(ctx, &mut solution.playback, speed);
        }
    }

    pub(super) fn apply(&mut self, command: PlaybackCommand) {
        let Some(solution) = &mut self.steps.solution else { return };
        timeline::apply(command, &mut solution.playback);
    }

    /// Returns the cells that the step at the cursor decides.
    pub(super) fn decided_cells(&self) -> Vec<Cell> {
        let step = self.playback().and_then(|playback| playback.timeline().current().deduction());
        step.iter().flat_map(|step| &step.decided).map(|&(cell, _)| cell).collect()
    }

    pub(super) fn side_ui(&mut self, ui: &mut Ui, renderer: &GridRenderer) {
        ui.spacing_mut().item_spacing.y = 2.0;
        section_ui(ui, "Overlay");
        ui.checkbox(&mut self.shows_heat, "Heat map")
            .on_hover_text("When each cell is decided, from first to last");
        let Some(solution) = &self.steps.solution else { return };
        if self.shows_heat {
            ui.horizontal(|ui| {
                note_ui(ui, "first");
                heat_legend_ui(ui, 100.0);
                note_ui(ui, "last");
            });
        }
        let note = match renderer.pointed.map(|cell| (cell, solution.frame_of(cell))) {
            None => "Click a cell to go to the step that decides it.".into(),
            Some((cell, None)) => format!("No step decides {cell}."),
            Some((cell, Some(0))) => format!("{cell} is given."),
            Some((cell, Some(frame))) => {
                format!("{cell} is decided in frame {}. Click it to go there.", frame + 1)
            }
        };
        ui.add_space(4.0);
        note_ui(ui, note);
    }

    pub(super) fn inspector_ui(&self, ui: &mut Ui, level: &Level, clues: &Clues, preview: Option<usize>) {
        let Some(solution) = &self.steps.solution else {
            match self.steps.status() {
                Some(JobStatus::Failed(cause)) => ui.colored_label(colors(ui).bad, cause),
                Some(_) => ui.weak("Working out the steps…"),
                None => ui.weak("The steps follow the verdict."),
            };
            return;
        };
        let shown = solution.playback.timeline().shown(preview);
        let step = shown.current();
        let steps = shown.frames.len() - 1;
        ui.spacing_mut().item_spacing.y = 4.0;
        section_ui(ui, &format!("Frame {} of {}", shown.index + 1, steps + 1));
        let title = capitalized(&step.label());
        described_label(ui, RichText::new(&title).size(19.0), format!("Technique: {title}"));
        ui.label(step.reason());
        if let Some((deduction, line)) = step.deduction().and_then(|it| Some((it, it.line?))) {
            ClueRenderer::plain(clues, &level.palette).line_ui(ui, line);
            line_ui(ui, level, clues, solution, (shown.index, deduction, line));
        }
        if shown.index == steps
            && let open @ 1.. = solution.open_cells()
        {
            ui.add_space(6.0);
            let note = format!("No reasoning goes further. Cells left open: {}.", thousands(open as u64));
            ui.colored_label(ui.visuals().warn_fg_color, note);
        }
    }

    pub(super) fn board_ui(
        &self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        renderer: &mut GridRenderer,
        solver: &LiveSolver,
        preview: Option<usize>,
        cx: &mut UiContext,
    ) {
        let Some(level) = solver.level() else { return };
        let shown = self.playback().map(|playback| playback.timeline().shown(preview));
        let (index, last) = shown.as_ref().map_or((0, 0), |shown| (shown.index, shown.frames.len() - 1));
        let mark_at = |cell| self.steps.solution.as_ref().map(|it| it.mark(cell, index)).unwrap_or_default();
        let frame_of = |cell| self.steps.solution.as_ref()?.frame_of(cell);
        let view = renderer.place(ui, canvas, solver.clues(), |cell| {
            let heat =
                frame_of(cell).filter(|_| self.shows_heat).map(|frame| format!(", frame {}", frame + 1));
            mark_name(&level.palette, mark_at(cell)) + &heat.unwrap_or_default()
        });
        let ink_colors = InkColors::of(&level.palette);
        if self.shows_heat {
            let heat = |cell| frame_of(cell).map(|frame| heat_color(frame as f32 / last.max(1) as f32));
            renderer.paint(&view, |cell| heat(cell).unwrap_or(Color32::GRAY));
            // The picture stays in sight, as a dot in each cell that is filled so far.
            overlay::paint_icons(&view, Icon::Dot, 1.6, |cell| {
                heat(cell).filter(|_| matches!(mark_at(cell), Mark::Filled(_))).map(contrasting_color)
            });
        } else {
            renderer.paint(&view, |cell| ink_colors.mark(mark_at(cell)));
            overlay::paint_marks(&view, &ink_colors, mark_at);
        }
        let deduction = shown.and_then(|shown| shown.current().deduction());
        deduction.into_iter().for_each(|deduction| paint_deduction(&view, deduction));
        let lit = deduction.and_then(|deduction| deduction.line);
        ClueRenderer::plain(solver.clues(), &level.palette).gutters_ui(ui, &view, lit.as_slice());
        for input in &view.inputs {
            if let GridInput::Press { at, .. } = *input
                && let Some(frame) = view.cell_at(at).and_then(frame_of)
            {
                cx.commands.push(Command::Seek(Seek::Frame(frame)));
            }
        }
    }
}

/// Marks a deduction's line, the cells that it decided, and the cell that it assumed.
pub(super) fn paint_deduction(view: &GridView, deduction: &Deduction) {
    if let Some(line) = deduction.line {
        let color = if deduction.technique == Technique::Contradiction { MISTAKE } else { FOCUS };
        view.painter.rect_stroke(line_rect(view, line), 0, Stroke::new(1.5, color), StrokeKind::Outside);
    }
    let decided: Vec<_> = deduction.decided.iter().map(|&(cell, _)| cell).collect();
    overlay::hatch(view, &deduction.narrowed, FOCUS.gamma_multiply(0.35));
    let width = (view.cell / 8.0).clamp(1.0, 3.0);
    view.outline(&decided, Stroke::new(width + 2.0, Color32::WHITE));
    view.outline(&decided, Stroke::new(width, FOCUS));
    if let Some(cell) = deduction.supposed {
        paint_frame(view, view.cell_rect(cell), UNCERTAIN);
    }
}

/// Shows a line before a step, the range that each of its blocks can reach, and the line after.
fn line_ui(ui: &mut Ui, level: &Level, clues: &Clues, solution: &Solution, step: (usize, &Deduction, Line)) {
    const HEIGHT: f32 = 14.0;
    let (frame, deduction, line) = step;
    let cells = line.cells(level.width(), level.height());
    let ink_colors = InkColors::of(&level.palette);
    let width = ui.available_width();
    let side = (width / cells.clone().count() as f32).min(26.0);
    let span = |row: Rect, from: usize, to: usize| {
        let gap = if side >= 5.0 { 1.0 } else { 0.0 };
        Rect::from_x_y_ranges(
            row.left() + from as f32 * side..=row.left() + to as f32 * side - gap,
            row.y_range(),
        )
    };
    let row_ui = |ui: &mut Ui, title: &str, rows: usize| {
        note_ui(ui, title);
        ui.allocate_exact_size(vec2(width, (HEIGHT + 2.0) * rows as f32 - 2.0), Sense::hover()).0
    };
    let cells_ui = |ui: &mut Ui, title: &str, frame: usize| {
        let row = row_ui(ui, title, 1);
        for (place, cell) in cells.clone().enumerate() {
            let rect = span(row, place, place + 1);
            let mark = solution.mark(cell, frame);
            let edge = if side >= 5.0 { Stroke::new(1.0, Color32::GRAY) } else { Stroke::NONE };
            ui.painter().rect(rect, 0, ink_colors.mark(mark), edge, StrokeKind::Inside);
            if mark == Mark::Crossed && side >= 7.0 {
                let font = FontId::proportional(12.0);
                ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    "×",
                    font,
                    contrasting_color(ink_colors.mark(mark)),
                );
            }
        }
    };
    cells_ui(ui, "Before", frame - 1);
    if !deduction.block_ranges.is_empty() {
        // Each reach goes in the first lane that has room for it.
        let mut lane_ends: Vec<u8> = Vec::new();
        let lane_of = |reach: &std::ops::Range<u8>| {
            let lane = lane_ends.iter().position(|&end| end <= reach.start).unwrap_or(lane_ends.len());
            lane_ends.resize(lane_ends.len().max(lane + 1), 0);
            lane_ends[lane] = reach.end;
            lane
        };
        let lanes: Vec<_> = deduction.block_ranges.iter().map(lane_of).collect();
        let room = row_ui(ui, "Where each block can reach", lane_ends.len());
        for ((reach, lane), clue) in deduction.block_ranges.iter().zip(lanes).zip(clues.line(line)) {
            let row = Rect::from_min_size(
                pos2(room.left(), room.top() + lane as f32 * (HEIGHT + 2.0)),
                vec2(width, HEIGHT),
            );
            let start = usize::from(reach.start);
            let end = usize::from(reach.end);
            let length = usize::from(clue.length);
            let bar = span(row, start, end);
            let color = colors(ui).accent;
            ui.painter().rect_filled(bar, 3, color.gamma_multiply(0.3));
            if end - length < start + length {
                ui.painter().rect_filled(
                    span(row, end - length, start + length),
                    3,
                    color.gamma_multiply(0.55),
                );
            }
            if bar.width() >= 8.0 {
                ui.painter().text(
                    bar.center(),
                    Align2::CENTER_CENTER,
                    length,
                    FontId::proportional(11.0),
                    colors(ui).text,
                );
            }
        }
    }
    cells_ui(ui, "After", frame);
}
