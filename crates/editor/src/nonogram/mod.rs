//! The view of a nonogram.

mod clues;
mod debugger;
mod grid;
mod import;
mod ink_colors;
mod inspector;
mod overlay;
mod paint;
mod play;
mod reading;
mod verdict;

use std::path::Path;

use cluefall_core::Cell;
use cluefall_core::nonogram::{Feedback, Ink, Level, Mark};
use cluefall_files::nonogram::NonogramFormat;
use cluefall_project::export::Conversion;
use cluefall_project::format::ink_name;
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use cluefall_session::nonogram::{Brush, LiveSolver, NonogramPlay};
use cluefall_session::playback::Seek;
use egui::{Context, ScrollArea, Ui};

use crate::canvas::Canvas;
use crate::commands::puzzle::NonogramCommand;
use crate::commands::tools::{EditCommand, HideableLayer};
use crate::commands::{Command, Mode, UndoDirection};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::dialogs::exports::FileExport;
use crate::document_view::problems::ProblemsPanel;
use crate::document_view::puzzle_view::PuzzleView;
use crate::document_view::timeline::{PlaybackCommand, TimelinePanel};
use crate::players;
use crate::widgets::empty_ui;
use clues::ClueRenderer;
use debugger::Debugger;
use grid::GridRenderer;
pub(crate) use import::PictureImportDialog;
use ink_colors::InkColors;
use overlay::lines_through;
use paint::PaintState;
use play::PlayMode;
use verdict::VerdictPanel;

/// The view state of one open nonogram.
#[derive(Default)]
pub(crate) struct NonogramView {
    solver: LiveSolver,
    renderer: GridRenderer,
    paint_state: PaintState,
    verdict_panel: VerdictPanel,
    play_mode: PlayMode,
    debugger: Debugger,
    timeline: TimelinePanel,
    /// The cells of the hint or the step that were last brought into view.
    revealed: Vec<Cell>,
}

impl NonogramView {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn apply(&mut self, command: NonogramCommand, document: &Document, cx: &mut UiContext) {
        match command {
            NonogramCommand::Export(extension) => {
                if let Some((level, extension)) = self.solver.level().zip(extension) {
                    cx.requests.push(Request::Export(export(level.clone(), document, extension)));
                }
            }
        }
    }

    /// Replaces the game in Play with a recorded one, and shows it after the first `count` strokes.
    pub(crate) fn open_game(
        &mut self,
        level: &Level,
        feedback: Feedback,
        strokes: &[Vec<(Cell, Mark)>],
        count: usize,
    ) {
        self.play_mode.open(feedback, NonogramPlay::of_strokes(level, feedback, strokes, count));
    }

    fn picture_ui(&mut self, ui: &mut Ui, canvas: &mut Canvas, document: &mut Document, cx: &mut UiContext) {
        let Self { solver, renderer, paint_state, verdict_panel, .. } = self;
        // The inspector may have changed the level already.
        solver.update(document, &cx.wake);
        let Some(level) = solver.level() else { return };
        let shown = verdict_panel.second(solver).or(level.picture());
        let view = renderer.place(ui, canvas, solver.clues(), |cell| {
            let ink = shown.map_or("unknown".into(), |picture| ink_name(&level.palette, picture[cell]));
            if level.givens.contains(&cell) { ink + ", given" } else { ink }
        });
        paint_state.handle_touches(&view, document, solver, cx);
        // Update again, so that a stroke and its clues show in the frame that made it.
        solver.update(document, &cx.wake);
        let Some(level) = solver.level() else { return };
        let ink_colors = InkColors::of(&level.palette);
        let shown = verdict_panel.second(solver).or(level.picture());
        let color_of =
            |cell| shown.map_or_else(|| ink_colors.mark(Mark::Undecided), |it| ink_colors.ink(it[cell]));
        if cx.hidden.contains(&HideableLayer::GridLines) {
            renderer.paint_cells(&view, color_of);
        } else {
            renderer.paint(&view, color_of);
        }
        verdict_panel.marks_ui(&view, solver, &ink_colors);
        if !cx.hidden.contains(&HideableLayer::Givens) {
            overlay::paint_givens(&view, level, color_of);
        }
        paint_state.preview(&view, level, cx);
        ClueRenderer::plain(solver.clues(), &level.palette).gutters_ui(
            ui,
            &view,
            &lines_through(view.hovered()),
        );
    }
}

impl PuzzleView for NonogramView {
    fn commands(&self, mode: Mode) -> Vec<Command> {
        let export = Command::Nonogram(NonogramCommand::Export(None));
        let mut commands = [&[export], export.choices()].concat();
        match mode {
            Mode::Paint => commands.extend(
                [HideableLayer::Givens, HideableLayer::GridLines]
                    .map(|layer| Command::Edit(EditCommand::Layer(Some(layer)))),
            ),
            Mode::Play => commands.push(Command::Hint),
            Mode::Debug => commands.extend([Seek::PreviousWave, Seek::NextWave].map(Command::Seek)),
        }
        commands
    }

    /// Renames the seek commands, since a nonogram has no waves and no moves.
    fn command_names(&self, mode: Mode) -> &'static [(Command, &'static str)] {
        const PREVIOUS_PASS: (Command, &str) = (Command::Seek(Seek::PreviousWave), "Previous pass");
        const NEXT_PASS: (Command, &str) = (Command::Seek(Seek::NextWave), "Next pass");
        const PREVIOUS_TURN: Command = Command::Seek(Seek::PreviousTurn);
        const NEXT_TURN: Command = Command::Seek(Seek::NextTurn);
        if mode == Mode::Play {
            &[PREVIOUS_PASS, NEXT_PASS, (PREVIOUS_TURN, "Previous stroke"), (NEXT_TURN, "Next stroke")]
        } else {
            &[PREVIOUS_PASS, NEXT_PASS, (PREVIOUS_TURN, "Previous hard step"), (NEXT_TURN, "Next hard step")]
        }
    }

    fn poll(&mut self, document: &Document, is_in_front: bool, problems: &mut ProblemsPanel, wake: &Wake) {
        if is_in_front {
            self.solver.update(document, wake);
            problems.update_from_solver(&self.solver);
        } else {
            self.solver.suspend(document);
            problems.update(document, wake);
        }
    }

    fn advance(&mut self, ctx: &Context, _document: &Document, cx: &UiContext) {
        let Some(level) = self.solver.level() else { return };
        // An undo can remove the selected colour from the palette.
        let is_gone = |ink| level.palette.swatch(ink).is_none();
        if matches!(self.paint_state.brush, Brush::Ink(ink) if is_gone(ink)) {
            self.paint_state.brush = Brush::Ink(Ink::BLACK);
        }
        if self.play_mode.mark.ink().is_some_and(is_gone) {
            self.play_mode.mark = Mark::Filled(Ink::BLACK);
        }
        let cursor = match cx.mode {
            Mode::Paint => None,
            Mode::Play => {
                self.play_mode.advance(ctx, level, self.solver.revision(), self.timeline.speed);
                self.play_mode.playback().map(|playback| playback.timeline().cursor())
            }
            Mode::Debug => {
                self.debugger.advance(ctx, &self.solver, self.timeline.speed, &cx.wake);
                self.debugger.playback().map(|playback| playback.timeline().cursor())
            }
        };
        self.timeline.begin_frame(ctx, cursor);
    }

    fn verdict(&self) -> Option<String> {
        self.solver.verdict().map(verdict::summary)
    }

    fn is_measuring(&self) -> bool {
        self.solver.is_running()
    }

    fn measure_again(&mut self, _mode: Mode) {
        self.solver.start_over();
    }

    fn stop_measuring(&mut self) {
        self.solver.cancel();
    }

    fn add_shown_cells(&self, puzzle: &mut Puzzle) {
        if let Some(level) = puzzle.nonogram_mut() {
            self.solver.fill_in_picture(level);
        }
    }

    fn choose_swatch(&mut self, index: usize, mode: Mode) {
        let Some(ink) = self.solver.level().and_then(|level| level.palette.inks().nth(index + 1)) else {
            return;
        };
        if mode == Mode::Play {
            self.play_mode.mark = Mark::Filled(ink);
        } else {
            self.paint_state.brush = Brush::Ink(ink);
        }
    }

    fn step_swatch(&mut self, by: isize) {
        if let Some(level) = self.solver.level() {
            self.paint_state.step(&level.palette, by);
        }
    }

    fn control_playback(&mut self, command: PlaybackCommand, mode: Mode) {
        match mode {
            Mode::Paint => {}
            Mode::Play => self.play_mode.apply(command),
            Mode::Debug => self.debugger.apply(command),
        }
    }

    /// Only Play has moves to undo. Debug shows the solver's steps.
    fn show_hint(&mut self, wake: &Wake) {
        if let Some(session) = self.play_mode.session_mut() {
            session.ask_for_hint(wake);
        }
    }

    fn move_name(&self, direction: UndoDirection, mode: Mode) -> Option<String> {
        direction.pick(self.play_mode.session().filter(|_| mode == Mode::Play)?.undo_and_redo_names())
    }

    fn undo_or_redo_move(&mut self, direction: UndoDirection) {
        self.play_mode.apply(PlaybackCommand::Seek(direction.pick([Seek::PreviousTurn, Seek::NextTurn])));
    }

    fn side_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
        let Some(level) = self.solver.level() else { return };
        match cx.mode {
            Mode::Paint => self.paint_state.palette_ui(ui, document, &self.solver, cx),
            Mode::Play => {
                return self.play_mode.side_ui(ui, level, &self.renderer, self.timeline.preview, cx);
            }
            Mode::Debug => self.debugger.side_ui(ui, &self.renderer),
        }
        ClueRenderer::plain(self.solver.clues(), &level.palette)
            .lines_ui(ui, &lines_through(self.renderer.pointed));
    }

    fn board_ui(&mut self, ui: &mut Ui, canvas: &mut Canvas, document: &mut Document, cx: &mut UiContext) {
        let Some(level) = self.solver.level() else { return };
        let preview = self.timeline.preview;
        let cells = match cx.mode {
            Mode::Paint => return self.picture_ui(ui, canvas, document, cx),
            Mode::Play => {
                self.play_mode.board_ui(ui, canvas, &mut self.renderer, level, preview);
                self.play_mode.hinted_cells()
            }
            Mode::Debug => {
                self.debugger.board_ui(ui, canvas, &mut self.renderer, &self.solver, preview, cx);
                self.debugger.decided_cells()
            }
        };
        if cells != self.revealed {
            canvas.reveal(&cells[..cells.len().min(1)]);
            self.revealed = cells;
            ui.ctx().request_repaint();
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
        let Self { solver, timeline, .. } = self;
        let Some(level) = solver.level() else { return };
        verdict::headline_ui(ui, solver, cx);
        players::readout::ui(ui, cx);
        ui.separator();
        ScrollArea::vertical().id_salt(cx.mode as u8).auto_shrink(false).show(ui, |ui| match cx.mode {
            Mode::Paint => {
                self.verdict_panel.ui(ui, document, solver);
                ui.separator();
                inspector::ui(ui, document, solver, &cx.textures.config);
            }
            Mode::Play => self.play_mode.inspector_ui(ui, &self.renderer, timeline.preview),
            Mode::Debug => self.debugger.inspector_ui(ui, level, solver.clues(), timeline.preview),
        });
    }

    fn transport_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        match (cx.mode, self.play_mode.playback(), self.debugger.playback()) {
            (Mode::Paint, ..) => _ = ui.weak(cx.tool.hint()),
            (Mode::Play, Some(playback), _) => self.timeline.transport_ui(ui, playback, cx),
            (Mode::Debug, _, Some(playback)) => self.timeline.transport_ui(ui, playback, cx),
            _ => {}
        }
    }

    fn timeline_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        match (cx.mode, self.play_mode.playback(), self.debugger.playback()) {
            (Mode::Play, Some(playback), _) => self.timeline.ui(ui, playback, cx),
            (Mode::Debug, _, Some(playback)) => self.timeline.ui(ui, playback, cx),
            _ => {
                let note = "Your strokes are listed here in Play, and the solver's deductions in Debug.";
                empty_ui(ui, note);
            }
        }
    }
}

fn export(level: Level, document: &Document, extension: &str) -> FileExport {
    let omitted =
        NonogramFormat::of_extension(extension).map(|format| format.omits(&level)).unwrap_or_default();
    let mut notes = Vec::new();
    if !omitted.is_empty() {
        notes.push(format!("It has no place for the level's {}.", omitted.join(", ")));
    }
    if !level.givens.is_empty() && extension != "svg" {
        notes.push("Other programs will not see the given cells, and may find several solutions.".into());
    }
    let puzzle = Puzzle::Nonogram(level);
    let from = document.path().map(Path::to_owned);
    FileExport {
        heading: "Export the nonogram as",
        file_name: Path::new(&document.file_name()).with_extension(extension).display().to_string(),
        frames: None,
        note: (!notes.is_empty()).then(|| notes.join(" ")),
        write: Box::new(move |to, _, _| {
            // The dialog has asked about replacing the file.
            let conversion = Conversion { replace: true, ..Conversion::default() };
            conversion.write(&puzzle, from.as_deref(), to).map(drop).map_err(Into::into)
        }),
    }
}
