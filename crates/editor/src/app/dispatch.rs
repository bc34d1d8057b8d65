//! Reads keyboard input, and runs commands and requests.

// A command with no handler must not compile, so no match here may have a catch-all arm.
#![deny(clippy::wildcard_enum_match_arm)]

use cluefall_core::match3::Input;
use cluefall_project::game_config::is_picture_folder;
use cluefall_project::level::Puzzle;
use cluefall_project::storage::is_results_file;
use cluefall_session::document::Document;
use cluefall_session::open_pack::OpenPack;
use egui::{Context, Event, Ui, Vec2, ViewportCommand};

use super::{Editor, exporter};
use crate::audit::AuditView;
use crate::commands::boards::BoardCommand;
use crate::commands::pack::PackCommand;
use crate::commands::puzzle::Match3Command;
use crate::commands::tools::{EditCommand, Tool};
use crate::commands::{Command, DockTab, FocusTarget, Mode, UndoDirection};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::document_view::DocumentView;
use crate::document_view::timeline::PlaybackCommand;
use crate::match3::Match3View;
use crate::nonogram::{NonogramView, PictureImportDialog};
use crate::pack::{ImportWizard, ask_to_add_pictures, ask_to_share};
use crate::panels::{CommandPalette, NewLevelDialog, ShortcutList, help, presets};

/// Whether a command's result is in the level's own panels, which the mechanic editor hides.
fn shows_level(command: Command) -> bool {
    use Command::*;
    matches!(
        command,
        Mode(_)
            | History
            | Problems
            | Batch
            | Players
            | Generate
            | Tune
            | Review
            | ReviewAgainstFile
            | Pack(
                PackCommand::Curve
                    | PackCommand::SetCurve
                    | PackCommand::Find
                    | PackCommand::Rename(_)
                    | PackCommand::StartEpisode(_)
            )
    )
}

fn apply_to_boards(command: BoardCommand, document: &mut Document) {
    let shown = document.board_index();
    match command {
        BoardCommand::Show(index) => document.show_board(index),
        BoardCommand::Previous => document.show_board(shown.saturating_sub(1)),
        BoardCommand::Next => document.show_board(shown + 1),
        BoardCommand::Edit(edit) => edit.apply(document),
        // This only opens a submenu.
        BoardCommand::Menu => {}
    }
}

impl Editor {
    /// Handles shortcuts, pastes and dropped files, unless a dialog is open.
    pub(super) fn handle_input(&mut self, ui: &Ui) {
        self.dropped.ui(ui);
        if let Some(wizard) = self.workspace.dialogs.find::<ImportWizard>() {
            self.dropped
                .next(ui.ctx())
                .into_iter()
                .for_each(|path| wizard.take_dropped(&path, &self.cx.wake));
        }
        if self.workspace.dialogs.has_open_dialog() {
            return;
        }
        while let Some(file) = self.dropped.next(ui.ctx()) {
            if is_picture_folder(&file) {
                return ask_to_add_pictures(&mut self.workspace, &file);
            }
            self.open(&file);
            // Results show no dialog of their own, so they are added together.
            if !is_results_file(&file) {
                self.refresh();
                break;
            }
        }
        let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        self.cx.pasted = ui.input(|input| input.events.iter().find_map(text));
        let pressed = Command::take_pressed(ui.ctx(), |command| self.cx.allows(command));
        self.cx.commands.extend(pressed);
    }

    /// Returns the command palette's entries that no menu lists: paint swatches, mechanics, boards and levels.
    fn named_commands(&self) -> Vec<(String, Command)> {
        let mut named =
            self.current_view().map(|it| it.puzzle.named_commands(self.cx.mode)).unwrap_or_default();
        if let Some(level) = self.documents().current().and_then(|it| it.puzzle().match3()) {
            named.extend(level.rules.elements.iter().map(|it| {
                (
                    format!("Edit mechanic: {}", it.shown_title()),
                    Command::Match3(Match3Command::EditMechanic(it.name)),
                )
            }));
        }
        let board_count = self.cx.status.boards.map(|boards| boards.count).filter(|&count| count > 1);
        let boards = (0..board_count.unwrap_or(0))
            .map(|index| (format!("Show board {}", index + 1), Command::Board(BoardCommand::Show(index))));
        named.extend(boards.filter(|&(_, command)| self.cx.allows(command)));
        named.extend(Input::ALL.map(Command::NewMatch3).map(|command| (command.info().name.into(), command)));
        let members = self
            .pack()
            .into_iter()
            .flat_map(OpenPack::rows)
            .map(|row| (row.entry.title().to_owned(), Command::Pack(PackCommand::Show(row.key))));
        let others = self.pack().map_or_else(
            || Vec::from_iter(self.documents().all()),
            |pack| pack.documents_not_in_pack(self.documents()),
        );
        let levels = members.chain(others.into_iter().map(|it| (it.title(), Command::Select(it.id()))));
        named.extend(levels.map(|(title, command)| (format!("Show level: {title}"), command)));
        named
    }

    pub(super) fn apply_commands(&mut self, ctx: &Context) {
        for command in std::mem::take(&mut self.cx.commands) {
            if self.cx.allows(command) {
                self.pack_controller.show_or_hide_page(command);
                if shows_level(command) {
                    self.with_match3(|view, _, _| view.close_mechanic_editor());
                }
                self.apply(ctx, command);
                self.refresh();
                // A command may open or close a panel, and then the board is meant to move.
                self.views.values_mut().for_each(|view| view.canvas.unpin());
                ctx.request_repaint();
            } else if command == Command::Undo {
                self.explain_refused_undo();
            }
        }
    }

    pub(super) fn apply_requests(&mut self, ctx: &Context) {
        let requests = std::mem::take(&mut self.workspace.requests);
        for request in requests.into_iter().chain(std::mem::take(&mut self.cx.requests)) {
            let workspace = &mut self.workspace;
            match request {
                Request::Add(document) => match workspace.documents.find_same_level_id(&document) {
                    Some(twin) => workspace.documents.select(Some(twin)),
                    None => self.add(*document),
                },
                Request::AddBehind { document, after } => workspace.add_behind(*document, &after),
                Request::Debug(game) => self.debug(&game),
                Request::AddResults(path) => self.add_results(path),
                Request::OpenAttempt(attempt, problem) => self.open_attempt(&attempt, problem.as_ref()),
                Request::Audit(log) => self.audit(AuditView::from_file(&log, &self.cx.wake)),
                Request::ImportPicture(path) => PictureImportDialog::open(&path, workspace),
                Request::Compare(path) => {
                    self.with_current(|view, document, _| view.review.compare_with(path, document))
                }
                Request::Export(export) => exporter::ask(export, workspace),
                Request::StartExport(export, path) => self.exports.start(export, path, &self.cx.wake),
                Request::ExportPack(task) => self.pack_controller.start_export(task, workspace),
                Request::CloseWindow => match self.pack_controller.finish_exports(workspace) {
                    true => ctx.send_viewport_cmd(ViewportCommand::Close),
                    false => workspace.cancel_quit(),
                },
            }
            ctx.request_repaint();
        }
    }

    fn apply(&mut self, ctx: &Context, command: Command) {
        let workspace = &mut self.workspace;
        let current = workspace.current_id();
        let mode = self.cx.mode;
        match command {
            Command::New => workspace.dialogs.push(NewLevelDialog::new(workspace.pack.as_ref())),
            Command::NewMatch3(input) => self.add(self.workspace.new_level(input)),
            Command::NewNonogram => {
                self.add(Document::new(Puzzle::Nonogram(cluefall_session::nonogram::default_level())));
            }
            Command::Open => workspace.ask_to_open("Open a level, a pack or a replay"),
            Command::ImportPicture => workspace.ask_to_open("Choose a PNG or a JPEG"),
            Command::Recent(Some(index)) => self.open_recent(index),
            Command::OpenSample(index) => self.open_sample(index),
            Command::OpenLog => workspace.ask_for_log(),
            Command::OpenSampleLog(index) => {
                self.audit(AuditView::from_sample(self.welcome.logs[index], &self.cx.wake));
            }
            Command::Welcome | Command::ShowAudit => {
                workspace.documents.select(None);
                self.shows_audit = command == Command::ShowAudit;
            }
            Command::SharePlaytest => {
                let config = current.and_then(|id| self.views.get(&id)).map(DocumentView::game_config);
                ask_to_share(workspace, config.unwrap_or_default());
            }
            Command::OpenResults => workspace.ask_for_results(),
            Command::Select(id) => workspace.documents.select(Some(id)),
            Command::Save => workspace.save_current(),
            Command::SaveAs => current.into_iter().for_each(|id| workspace.save_as(id)),
            Command::SaveAll => workspace.save_all(),
            Command::ChooseRules => current.into_iter().for_each(|id| workspace.ask_for_rules(id)),
            Command::SaveRules => current.into_iter().for_each(|id| workspace.save_rules(id)),
            Command::SaveRulesAs => current.into_iter().for_each(|id| workspace.save_rules_as(id)),
            Command::Close(id) => id.or(current).into_iter().for_each(|id| workspace.close(id)),
            Command::Quit => workspace.quit(),
            Command::Pack(command) => self.apply_to_pack(command),

            Command::Undo => self.undo_or_redo(UndoDirection::Undo),
            Command::Redo => self.undo_or_redo(UndoDirection::Redo),
            Command::PlaceStamp => workspace.dialogs.push(presets::StampDialog::new(workspace)),
            Command::SaveTemplate => presets::ask_to_save_preset(workspace, None),
            Command::SaveStamp => {
                let cells = self
                    .current_view()
                    .zip(self.documents().current())
                    .and_then(|(view, it)| view.copied_cells(it));
                cells
                    .into_iter()
                    .for_each(|cells| presets::ask_to_save_preset(&mut self.workspace, Some(cells)));
            }
            Command::Replace => {
                let cells = self.current_view().and_then(DocumentView::selection);
                self.pack_controller.ask_to_replace(cells, &mut self.workspace);
            }
            Command::Edit(command) => self.edit(ctx, command),
            Command::Board(command) => self.with_current(|_, document, _| apply_to_boards(command, document)),
            Command::Tool(tool) => self.cx.tool = tool,
            Command::Swatch(index) => {
                self.choose_painting_tool();
                self.with_current(|view, _, _| view.puzzle.choose_swatch(index, mode));
            }

            Command::Mode(mode) => self.cx.mode = mode,
            Command::OpenCommandPalette => {
                let palette = CommandPalette::new(self.named_commands());
                self.workspace.dialogs.push(palette);
            }
            Command::Shortcuts => workspace.dialogs.push(ShortcutList),
            Command::About => help::show_about(&mut workspace.dialogs),
            Command::MechanicsReference => workspace.dialogs.push(help::MechanicsReference::default()),
            Command::FocusBoard => self.with_current(|view, _, _| view.canvas.focus()),
            Command::GoTo(place) => {
                self.focus.wanted = Some(place);
                self.ui_state.preferences.hides_inspector &= place != FocusTarget::Inspector;
            }
            Command::ZoomIn => self.with_current(|view, _, _| view.canvas.zoom_by(1.25, Vec2::ZERO)),
            Command::ZoomOut => self.with_current(|view, _, _| view.canvas.zoom_by(0.8, Vec2::ZERO)),
            Command::FitBoard => self.with_current(|view, _, _| view.canvas.fit()),
            Command::ToggleLevels => self.ui_state.preferences.hides_levels ^= true,
            Command::ToggleInspector => self.ui_state.preferences.hides_inspector ^= true,
            Command::ToggleDock => self.dock.toggle(mode),
            Command::Theme(theme) => ctx.set_theme(theme),

            Command::Problems => self.dock.show(mode, DockTab::Problems),
            Command::Batch => self.dock.show(mode, DockTab::Batch),
            Command::Players => self.dock.show(mode, DockTab::Players),
            Command::History => self.show_paint_tab(DockTab::History),
            Command::Generate => self.show_paint_tab(DockTab::Generate),
            Command::Tune => {
                self.show_paint_tab(DockTab::Generate);
                self.with_match3(|view, document, cx| view.tune(document, cx));
            }
            Command::Review => self.show_paint_tab(DockTab::Review),
            Command::ReviewAgainstFile => {
                let picker = workspace.dialogs.path_dialog(workspace.documents.current(), None);
                workspace.dialogs.ask_for_path("Compare with another version", picker, |workspace, path| {
                    workspace.requests.push(Request::Compare(path));
                });
                self.show_paint_tab(DockTab::Review);
            }

            Command::Measure => {
                workspace.pack.iter_mut().for_each(OpenPack::request_reload);
                self.with_current(|view, _, _| view.puzzle.measure_again(mode));
            }
            Command::CancelMeasure => self.with_current(|view, _, _| view.puzzle.stop_measuring()),
            Command::Restart => self.control_playback(PlaybackCommand::Restart),
            Command::Hint => self.with_current(|view, _, cx| view.puzzle.show_hint(&cx.wake)),
            Command::TogglePause => self.control_playback(PlaybackCommand::TogglePause),
            Command::Seek(seek) => self.control_playback(PlaybackCommand::Seek(seek)),
            Command::Match3(command) => {
                self.with_match3(|view, document, cx| view.apply(command, document, cx));
            }
            Command::Nonogram(command) => self.with_current(|view, document, cx| {
                if let Some(view) = view.puzzle_as::<NonogramView>() {
                    view.apply(command, document, cx);
                }
            }),

            // These only open a submenu.
            Command::Recent(None) | Command::Transport => {}
        }
    }

    fn edit(&mut self, ctx: &Context, command: EditCommand) {
        use EditCommand::*;
        match command {
            Cut | Copy | Paste | Delete | SelectAll | Deselect | Transform(_) | AddEdge(_)
            | RemoveEdge(_) | InsertLine(_) | RemoveLine(_) => {
                self.with_current(|view, document, cx| view.edit(ctx, command, document, cx));
            }
            Symmetry(Some(symmetry)) => self.cx.symmetry = symmetry,
            Layer(Some(layer)) if self.cx.hidden.contains(&layer) => self.cx.unhide(layer),
            Layer(Some(layer)) => self.cx.hidden.push(layer),
            StepSwatch(by) => {
                self.choose_painting_tool();
                self.with_current(|view, _, _| view.puzzle.step_swatch(by));
            }
            GoToStep(step) => match &mut self.workspace.pack {
                Some(pack) => pack.go_to_step(&mut self.workspace.documents, step),
                None => self.with_current(|_, document, _| document.go_to_step(step)),
            },
            // These only open a submenu.
            Edges | Symmetry(None) | Layer(None) => {}
        }
    }

    fn apply_to_pack(&mut self, command: PackCommand) {
        if matches!(command, PackCommand::Curve | PackCommand::SetCurve) {
            self.show_paint_tab(DockTab::Curve);
        }
        if matches!(command, PackCommand::Find | PackCommand::Rename(_) | PackCommand::StartEpisode(_)) {
            self.ui_state.preferences.hides_levels = false;
        }
        if let Err(error) = self.pack_controller.apply(command, &mut self.workspace) {
            self.workspace.dialogs.show_error("The level could not be opened", error.to_string());
        }
    }

    /// Runs `act` on the current level, if there is one.
    pub(super) fn with_current(
        &mut self,
        act: impl FnOnce(&mut DocumentView, &mut Document, &mut UiContext),
    ) {
        if let Some(document) = self.workspace.documents.current_mut()
            && let Some(view) = self.views.get_mut(&document.id())
        {
            act(view, document, &mut self.cx);
        }
    }

    /// Runs `act` on the current level, if it is a match-3 level.
    pub(super) fn with_match3(&mut self, act: impl FnOnce(&mut Match3View, &Document, &mut UiContext)) {
        self.with_current(|view, document, cx| {
            if let Some(view) = view.puzzle_as() {
                act(view, document, cx);
            }
        });
    }

    fn control_playback(&mut self, command: PlaybackCommand) {
        self.with_current(|view, _, cx| view.puzzle.control_playback(command, cx.mode));
    }

    fn choose_painting_tool(&mut self) {
        if !self.cx.tool.paints() {
            self.cx.tool = Tool::Brush;
        }
    }

    fn show_paint_tab(&mut self, tab: DockTab) {
        self.cx.mode = Mode::Paint;
        self.dock.show(Mode::Paint, tab);
    }

    fn open_recent(&mut self, index: usize) {
        let file = self.cx.recent[index].clone();
        if !file.exists() {
            self.ui_state.preferences.remove_recent(&file);
        }
        self.open(&file);
    }

    fn add(&mut self, document: Document) {
        self.workspace.add(document);
        self.cx.mode = Mode::Paint;
    }

    /// Opens a sample in the samples' pack, or as a standalone level while another pack is open.
    fn open_sample(&mut self, index: usize) {
        self.cx.mode = Mode::Paint;
        if !self.workspace.open_sample(self.samples, self.welcome.file_name(index)) {
            match self.welcome.sample(index) {
                Ok(puzzle) => self.workspace.documents.add(Document::new(puzzle)),
                Err(cause) => {
                    self.workspace.dialogs.show_error("The sample could not be opened", cause.to_string())
                }
            }
        }
    }

    fn audit(&mut self, auditor: AuditView) {
        self.auditor = Some(auditor);
        self.shows_audit = true;
        self.workspace.documents.select(None);
        (self.cx.wake)();
    }
}
