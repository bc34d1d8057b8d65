//! The view of a match-3 level.

mod batch;
mod color_weights;
mod debug;
mod form;
mod generate;
mod input_settings;
mod inspector;
pub(crate) mod item_options;
mod mechanic_editor;
pub(crate) mod mechanics;
mod paint;
mod play;
pub(crate) mod render;
pub(crate) mod thing_choice;

pub(crate) use mechanic_editor::kind_words;

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use cluefall_core::Cell;
use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use cluefall_session::match3::{
    Bookmark, Brush, LiveMeasurement, VisibleLayer, level_from_position, set_breakpoints,
};
use cluefall_session::open_pack::LevelSummary;
use cluefall_session::playback::Seek;
use cluefall_sim::{Batch, BatchReport};
use egui::{Context, ScrollArea, Ui};

use crate::canvas::{Canvas, GridView};
use crate::commands::puzzle::Match3Command;
use crate::commands::tools::{EditCommand, HideableLayer, Tool};
use crate::commands::{Command, DockTab, Mode, UndoDirection};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::document_view::problems::ProblemsPanel;
use crate::document_view::puzzle_view::PuzzleView;
use crate::document_view::timeline::{PlaybackCommand, TimelinePanel};
use crate::players;
use crate::widgets::empty_ui;
use crate::workspace::Workspace;
use batch::{BatchPanel, live_readout};
use debug::Debugger;
use debug::breakpoints::Breakpoints;
use generate::GeneratePanel;
use inspector::cells::{self, ChosenCells};
use mechanic_editor::MechanicEditor;
use paint::PaintState;
pub(crate) use paint::palette::BrushPalette;
use play::watch_bar::WatchBar;
use play::{PlayMode, export};
use render::board::{self, BoardPainter};
use render::paths;

/// The view state of one open match-3 level.
#[derive(Default)]
pub(crate) struct Match3View {
    palette: Rc<RefCell<BrushPalette>>,
    paint_state: PaintState,
    cells: ChosenCells,
    /// Whether the palette's entry for cell properties is selected.
    chooses_cells: bool,
    play_mode: PlayMode,
    measurement: LiveMeasurement,
    batch: BatchPanel,
    generate: GeneratePanel,
    timeline: TimelinePanel,
    debugger: Debugger,
    breakpoints: Breakpoints,
    watch: WatchBar,
    mechanic_editor: MechanicEditor,
}

impl Match3View {
    pub(crate) fn new(palette: Rc<RefCell<BrushPalette>>) -> Self {
        Self { palette, ..Self::default() }
    }

    pub(crate) fn debug(&mut self, game: &Bookmark) {
        self.play_mode.open(game);
    }

    pub(crate) fn tune(&mut self, document: &Document, cx: &UiContext) {
        self.generate.tune(document, &self.measurement.settings, &cx.wake);
    }

    /// Draws the mechanic editor in all that is left of the window.
    pub(crate) fn mechanic_editor_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace, cx: &mut UiContext) {
        self.mechanic_editor.ui(ui, workspace, &self.measurement, cx);
    }

    pub(crate) fn close_mechanic_editor(&mut self) {
        self.mechanic_editor.close();
    }

    pub(crate) fn undo_unapplied_step(&mut self) {
        self.mechanic_editor.draft.undo();
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn apply(&mut self, command: Match3Command, document: &Document, cx: &mut UiContext) {
        match command {
            Match3Command::NewMechanic => self.mechanic_editor.open(None),
            Match3Command::EditMechanic(name) => self.mechanic_editor.open(Some(name)),
            Match3Command::Boosters => self.mechanic_editor.open_boosters(),
            Match3Command::Mechanics => {
                document.puzzle().match3().into_iter().for_each(|level| self.mechanic_editor.reopen(level));
            }
            Match3Command::TogglePaths => cx.shows_paths ^= true,
            Match3Command::NewSeed => self.play_mode.choose_new_seed(),
            Match3Command::WatchBot => self.watch.toggle(&mut self.play_mode, cx),
            Match3Command::SaveReplay => {
                cx.requests.extend(export::replay(document, &self.play_mode).map(Request::Export));
            }
            Match3Command::ExportGif => {
                let gif = export::gif(document, &self.play_mode, cx.textures.config.clone());
                cx.requests.extend(gif.map(Request::Export));
            }
            Match3Command::LevelFromPosition => {
                let level = self.play_mode.playback().map(|it| level_from_position(it, &document.title()));
                let copy = level.map(|level| Box::new(document.new_derived(Puzzle::Match3(level))));
                cx.requests.extend(copy.map(Request::Add));
            }
        }
    }

    fn played_board_ui(&mut self, ui: &mut Ui, canvas: &mut Canvas, document: &Document, cx: &mut UiContext) {
        let Some(level) = document.puzzle().match3() else { return };
        if let Some(playback) = self.play_mode.playback() {
            self.watch.ui(ui, playback, cx);
        }
        self.play_mode.board_ui(ui, canvas, &mut self.debugger, self.timeline.preview, cx);
        if let Some(view) = canvas.shown().filter(|_| cx.mode == Mode::Debug) {
            self.breakpoints.marks_ui(view, level);
        }
    }

    fn painted_board_ui(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        document: &mut Document,
        cx: &mut UiContext,
    ) {
        let Some(level) = document.board().match3() else { return };
        let palette = &mut *self.palette.borrow_mut();
        let config = cx.textures.config.clone();
        palette.follow(level, &config);
        let view = board::canvas_in_game_ui(ui, canvas, level, &level.tiles, config.game());
        if std::mem::replace(&mut self.chooses_cells, palette.chooses_cells()) != self.chooses_cells {
            ui.ctx().request_repaint();
        }
        let is_picking = self.generate.pick(&view);
        let chooses_cells = self.chooses_cells && !matches!(cx.tool, Tool::Pick | Tool::Select);
        if !is_picking && chooses_cells {
            self.cells.handle_touches(ui, &view);
        } else if !is_picking {
            self.paint_state.handle_touches(&view, document, palette, cx);
        }
        if let Some(level) = document.board().match3() {
            let mut shown = Cow::Borrowed(level);
            for hidden in &cx.hidden {
                if let HideableLayer::Match3(layer) = hidden {
                    layer.hide(shown.to_mut());
                }
            }
            BoardPainter::new(ui, &view, &shown, &mut cx.textures).paint_level();
            let mut board = BoardPainter::new(ui, &view, level, &mut cx.textures);
            let brush = palette.brush();
            let shows_supply = !cx.hidden.contains(&HideableLayer::Match3(VisibleLayer::Supply));
            if cx.shows_paths || (shows_supply && paths::are_shown_with(brush)) {
                paths::paint(ui, &mut board);
            }
            if !is_picking {
                if config.0.is_some() {
                    cells::tags_ui(ui, &view, level);
                }
                if self.chooses_cells {
                    self.cells.marks_ui(ui, &view, level);
                } else {
                    paint::preview(ui, &mut board, palette, cx.tool, cx.symmetry);
                }
            }
            view.rulers_ui(ui);
        }
        self.paint_state.popover_ui(ui, &view, document, &mut cx.textures);
    }
}

impl PuzzleView for Match3View {
    fn tabs(&self, mode: Mode) -> &'static [DockTab] {
        if mode == Mode::Paint { &[DockTab::Batch, DockTab::Generate] } else { &[DockTab::Batch] }
    }

    fn commands(&self, mode: Mode) -> Vec<Command> {
        use Match3Command::*;
        let mut commands =
            vec![Command::Batch, Command::Generate, Command::Tune, Command::Match3(TogglePaths)];
        commands.extend([NewMechanic, Mechanics, Match3Command::Boosters].map(Command::Match3));
        if mode == Mode::Paint {
            let layers = Command::Edit(EditCommand::Layer(None)).choices().iter();
            commands.extend(layers.filter(|it| {
                matches!(it, Command::Edit(EditCommand::Layer(Some(HideableLayer::Match3(_)))))
            }));
        } else {
            commands
                .extend([NewSeed, WatchBot, SaveReplay, ExportGif, LevelFromPosition].map(Command::Match3));
            commands.extend([Seek::PreviousWave, Seek::NextWave].map(Command::Seek));
            commands.push(Command::Hint);
        }
        commands
    }

    fn named_commands(&self, mode: Mode) -> Vec<(String, Command)> {
        if mode != Mode::Paint {
            let titles = self.play_mode.booster_titles().enumerate();
            return titles
                .map(|(index, title)| (format!("Use booster: {title}"), Command::Swatch(index)))
                .collect();
        }
        let palette = self.palette.borrow();
        let entries = palette.entries();
        entries.map(|(index, name)| (format!("Paint with: {name}"), Command::Swatch(index))).collect()
    }

    fn edits_rules(&self) -> bool {
        self.mechanic_editor.is_open
    }

    fn unapplied_step(&self, document: &Document) -> Option<String> {
        self.mechanic_editor.draft.undo_name(document).filter(|_| self.edits_rules()).map(Into::into)
    }

    fn follow_pack(&mut self, row: Option<&LevelSummary<'_>>) {
        self.measurement.settings.update_from_pack(row);
    }

    fn poll(&mut self, document: &Document, is_in_front: bool, problems: &mut ProblemsPanel, wake: &Wake) {
        if let Some(level) = document.puzzle().match3()
            && let Some(found) = self.breakpoints.poll(level, document.revision())
        {
            self.play_mode.open(&found);
        }
        self.generate.poll(document);
        if is_in_front {
            self.measurement.update(document, wake);
        } else {
            self.measurement.suspend(document);
            self.batch.suspend(&self.measurement, wake);
        }
        problems.update(document, wake);
    }

    fn advance(&mut self, ctx: &Context, document: &Document, cx: &UiContext) {
        let mode = cx.mode;
        if let Some(level) = document.puzzle().match3() {
            if let Some(playback) = self.play_mode.playback_mut() {
                let breakpoints = (mode == Mode::Debug).then(|| self.breakpoints.list(level));
                set_breakpoints(playback, breakpoints.unwrap_or_default());
            }
            self.play_mode.advance(ctx, level, mode, self.timeline.speed);
            self.timeline
                .begin_frame(ctx, self.play_mode.playback().map(|playback| playback.timeline().cursor()));
        }
    }

    fn is_measuring(&self) -> bool {
        self.measurement.is_running() || self.batch.is_running()
    }

    fn measure_again(&mut self, mode: Mode) {
        if mode == Mode::Debug {
            self.debugger.tab = debug::SideTab::Inspector;
        }
        self.measurement.start_over();
    }

    fn stop_measuring(&mut self) {
        self.measurement.cancel();
        self.batch.cancel();
    }

    fn is_picking(&self) -> bool {
        self.generate.is_picking()
    }

    fn batch(&self) -> Option<Batch> {
        Some(self.measurement.batch().clone())
    }

    fn bot_report(&self) -> Option<&BatchReport> {
        self.measurement.report()
    }

    fn verdict(&self) -> Option<String> {
        live_readout::verdict(&self.measurement)
    }

    fn played_board(&self) -> usize {
        let shown =
            self.play_mode.playback().map(|playback| playback.timeline().shown(self.timeline.preview));
        shown.map_or(0, |shown| shown.current().position.board)
    }

    fn leave_board(&mut self) {
        self.paint_state = PaintState::default();
        self.cells = ChosenCells::default();
    }

    fn choose_swatch(&mut self, index: usize, mode: Mode) {
        match mode {
            Mode::Paint => self.palette.borrow_mut().choose(index),
            Mode::Play | Mode::Debug => self.play_mode.choose_booster(index),
        }
    }

    fn step_swatch(&mut self, by: isize) {
        self.palette.borrow_mut().step(by);
    }

    fn control_playback(&mut self, command: PlaybackCommand, _mode: Mode) {
        self.play_mode.apply(command);
    }

    fn show_hint(&mut self, _wake: &Wake) {
        self.play_mode.show_hint();
    }

    fn move_name(&self, direction: UndoDirection, _mode: Mode) -> Option<String> {
        Some(format!("move {}", direction.pick(self.play_mode.playback()?.undo_and_redo_moves())?))
    }

    fn undo_or_redo_move(&mut self, direction: UndoDirection) {
        let Some(playback) = self.play_mode.playback_mut() else { return };
        match direction {
            UndoDirection::Undo => playback.undo(),
            UndoDirection::Redo => playback.redo(),
        }
    }

    fn side_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
        if let Some(board) = document.board().match3().filter(|_| cx.mode == Mode::Paint) {
            let mut palette = self.palette.borrow_mut();
            palette.follow(board, &cx.textures.config);
            return palette.ui(ui, document, cx);
        }
        self.play_mode.side_ui(ui, self.timeline.preview, cx);
    }

    fn board_ui(&mut self, ui: &mut Ui, canvas: &mut Canvas, document: &mut Document, cx: &mut UiContext) {
        if cx.mode == Mode::Paint {
            self.painted_board_ui(ui, canvas, document, cx);
        } else {
            self.played_board_ui(ui, canvas, document, cx);
        }
        if let Some(view) = canvas.shown() {
            self.batch.marks_ui(ui, view, &self.measurement, cx);
            self.generate.marks_ui(ui, view);
        }
    }

    fn earlier_cells_ui(
        &self,
        ui: &Ui,
        grid: &GridView,
        earlier: &Puzzle,
        cells: &[Cell],
        cx: &mut UiContext,
    ) {
        if let Some(earlier) = earlier.match3() {
            BoardPainter::new(ui, grid, earlier, &mut cx.textures).paint_insets(cells);
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, document: &mut Document, cx: &mut UiContext) {
        let Some(level) = document.puzzle().match3() else { return };
        if let Some(playback) = self.play_mode.playback().filter(|_| cx.mode == Mode::Debug) {
            self.debugger.tabs_ui(ui);
            match self.debugger.tab {
                debug::SideTab::Debugger => {
                    let shown = playback.timeline().shown(self.timeline.preview);
                    return self.debugger.ui(ui, level, &shown, &mut self.timeline, cx);
                }
                debug::SideTab::Breakpoints => {
                    return self.breakpoints.ui(ui, level, document.revision(), cx);
                }
                debug::SideTab::Inspector => {}
            }
        }
        if let Some(limit) = live_readout::ui(ui, &mut self.measurement, level, cx) {
            form::edit_as_own_step(document, "set limit", |level| level.limit = limit);
        }
        players::readout::ui(ui, cx);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if self.chooses_cells && cx.mode == Mode::Paint {
                self.cells.inspector_ui(ui, document, &cx.textures.config);
            }
            inspector::ui(ui, document, cx);
        });
    }

    fn tab_ui(&mut self, ui: &mut Ui, tab: DockTab, document: &mut Document, cx: &mut UiContext) {
        if tab == DockTab::Batch {
            let board = if cx.mode == Mode::Paint { document.board_index() } else { self.played_board() };
            self.batch.ui(ui, document, board, &mut self.measurement, cx);
        } else {
            self.generate.ui(ui, document, &self.measurement.settings, cx);
        }
    }

    fn transport_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let palette = self.palette.borrow();
        match self.play_mode.playback().filter(|_| cx.mode != Mode::Paint) {
            Some(playback) => self.timeline.transport_ui(ui, playback, cx),
            None if self.generate.is_picking() => {
                _ = ui.weak("Drag to pick cells to keep, again to let them go, Escape to paint.")
            }
            None => {
                // These brushes work the same with every painting tool.
                let ignores_tool = matches!(
                    palette.brush(),
                    Brush::Portal(_) | Brush::Supply(_) | Brush::Conveyor(_) | Brush::Route(_)
                ) && cx.tool.paints();
                ui.weak(palette.hint().filter(|_| ignores_tool).unwrap_or(cx.tool.hint()));
            }
        }
    }

    fn timeline_ui(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        match self.play_mode.playback().filter(|_| cx.mode != Mode::Paint) {
            Some(playback) => self.timeline.ui(ui, playback, cx),
            None => empty_ui(ui, "In Play and Debug, every frame of the game is listed here."),
        }
    }
}
