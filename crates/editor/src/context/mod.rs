//! The context passed to every panel, and the buttons and menu items that emit commands.

pub(crate) mod request;

use std::path::PathBuf;
use std::sync::Arc;

use cluefall_session::jobs::Wake;
use cluefall_session::playback::Seek;
use cluefall_session::results::{LevelResults, OpenResults};
use cluefall_session::tools::BrushSymmetry;
use cluefall_sim::Bot;
use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{Button, PopupCloseBehavior, Response, Ui};
use lucide_icons::Icon;

use crate::commands::boards::BoardStatus;
use crate::commands::menus::TOOLS;
use crate::commands::pack::PackStatus;
use crate::commands::puzzle::Match3Command;
use crate::commands::tools::{EditCommand, HideableLayer, Tool};
use crate::commands::{Command, DockTab, FocusTarget, Mode};
use crate::style::textures::Textures;
use crate::style::theme;
use crate::widgets::{focus, icon_button};
use request::Request;

/// A summary of the editor's state, rebuilt each frame, that decides which commands are enabled.
#[derive(Default)]
pub(crate) struct EditorStatus {
    pub has_document: bool,
    /// From `PuzzleView::commands` of the current level.
    pub puzzle_commands: Vec<Command>,
    /// From `PuzzleView::command_names`.
    pub command_names: &'static [(Command, &'static str)],
    /// From `PuzzleView::tabs`.
    pub puzzle_tabs: &'static [DockTab],
    /// The name of the step that Undo would revert.
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub is_measuring: bool,
    /// Whether a drag on the board picks cells for the generator, and does not paint.
    pub is_picking: bool,
    pub has_selection: bool,
    /// From `PuzzleView::edits_rules`.
    pub edits_rules: bool,
    /// Whether an audit is open but not showing.
    pub has_hidden_audit: bool,
    /// `None` unless the current level is a match-3 level.
    pub boards: Option<BoardStatus>,
    pub pack: PackStatus,
}

/// The state that all panels share, and the queues through which they ask the window to act.
pub(crate) struct UiContext {
    pub mode: Mode,
    pub tool: Tool,
    pub symmetry: BrushSymmetry,
    /// The layers that are hidden while painting.
    pub hidden: Vec<HideableLayer>,
    /// The clipboard's text, in the frame in which it is pasted.
    pub pasted: Option<String>,
    pub recent: Vec<PathBuf>,
    /// Whether fill paths show with every brush.
    pub shows_paths: bool,
    pub status: EditorStatus,
    /// The playtest results of what is open.
    pub results: OpenResults,
    /// Those of the current level.
    pub level_results: LevelResults,
    /// The bots in the Bot files beside the open pack.
    pub own_bots: Arc<[Bot]>,
    pub textures: Textures,
    pub wake: Wake,
    /// The commands to run at the end of the frame.
    pub commands: Vec<Command>,
    pub requests: Vec<Request>,
}

impl UiContext {
    pub(crate) fn new(wake: Wake) -> Self {
        Self {
            mode: Mode::Paint,
            tool: Tool::Brush,
            symmetry: BrushSymmetry::None,
            hidden: Vec::new(),
            pasted: None,
            recent: Vec::new(),
            shows_paths: false,
            status: EditorStatus::default(),
            results: OpenResults::default(),
            level_results: LevelResults::default(),
            own_bots: Arc::default(),
            textures: Textures::default(),
            wake,
            commands: Vec::new(),
            requests: Vec::new(),
        }
    }

    /// Returns whether a command is enabled.
    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        match command {
            New | Open | OpenSample(_) | Welcome | Select(_) | Close(Some(_)) | Quit | Theme(_) => true,
            OpenLog | OpenSampleLog(_) | NewNonogram | ImportPicture | OpenCommandPalette | Shortcuts => true,
            NewMatch3(_) | About | GoTo(FocusTarget::Menus) => true,
            Replace => self.status.boards.is_some() && self.mode == self::Mode::Paint,
            SaveTemplate => self.status.has_document && self.status.pack.has_folder,
            PlaceStamp => self.status.pack.has_folder && self.allows(Edit(EditCommand::Paste)),
            SaveStamp => self.status.pack.has_folder && self.allows(Edit(EditCommand::Cut)),
            MechanicsReference => self.status.boards.is_some(),
            // The board that these act on is not showing.
            Edit(_)
            | Board(_)
            | Tool(_)
            | Swatch(_)
            | FocusBoard
            | GoTo(_)
            | ZoomIn
            | ZoomOut
            | FitBoard
            | ToggleLevels
            | ToggleInspector
            | ToggleDock
            | Match3(Match3Command::TogglePaths)
                if self.status.edits_rules =>
            {
                false
            }
            Recent(index) => index.unwrap_or(0) < self.recent.len(),
            Match3(Match3Command::EditMechanic(_)) => self.allows(Match3(Match3Command::NewMechanic)),
            Match3(_) | Nonogram(_) | Batch | Generate | Tune | Hint => {
                self.status.puzzle_commands.contains(&command)
            }
            Seek(self::Seek::PreviousWave | self::Seek::NextWave) | Edit(EditCommand::Layer(Some(_))) => {
                self.status.puzzle_commands.contains(&command)
            }
            Edit(command) => {
                self.status.has_document
                    && self.mode == self::Mode::Paint
                    && (self.status.has_selection || !command.needs_selection())
            }
            Board(command) => {
                self.mode == self::Mode::Paint && self.status.boards.is_some_and(|it| command.is_allowed(it))
            }
            Pack(crate::commands::pack::PackCommand::GenerateSeries) if self.status.boards.is_none() => false,
            Pack(command) => command.is_allowed(&self.status.pack),
            Save | SaveAll => self.status.has_document || self.status.pack.is_open,
            SharePlaytest | OpenResults => self.status.has_document || self.status.pack.has_levels,
            Players => self.status.has_document && !self.results.is_empty(),
            ShowAudit => self.status.has_hidden_audit,
            Undo => self.status.undo.is_some(),
            Redo => self.status.redo.is_some(),
            CancelMeasure => self.status.is_measuring,
            Restart | Transport | TogglePause | Seek(_) => {
                self.status.has_document && self.mode != self::Mode::Paint
            }
            _ => self.status.has_document,
        }
    }

    fn is_selected(&self, command: Command) -> bool {
        command == Command::Mode(self.mode)
            || command == Command::Tool(self.tool)
            || command == Command::Edit(EditCommand::Symmetry(Some(self.symmetry)))
            || (command == Command::Match3(Match3Command::TogglePaths) && self.shows_paths)
    }

    /// Returns the command's name for the current kind of puzzle. A nonogram has no waves and no moves.
    fn name(&self, command: Command) -> &'static str {
        let own = self.status.command_names.iter().find(|(named, _)| *named == command);
        own.map_or_else(|| command.info().name, |(_, name)| name)
    }

    /// Returns the command's menu text, which names the step for Undo and Redo, and the file for Recent.
    pub(crate) fn title(&self, command: Command) -> String {
        match (command, &self.status.undo, &self.status.redo) {
            (Command::Undo, Some(step), _) | (Command::Redo, _, Some(step)) => {
                format!("{} {step}", command.info().name)
            }
            (Command::Recent(Some(index)), ..) if index < self.recent.len() => {
                let path = &self.recent[index];
                let [file, folder] = [Some(&**path), path.parent()]
                    .map(|it| it.and_then(|it| it.file_name()).unwrap_or_default());
                format!("{} in {}", file.display(), folder.display())
            }
            _ => self.name(command).into(),
        }
    }

    /// Adds a widget that emits `command` when clicked, and is disabled when the command is.
    pub(crate) fn control_ui(
        &mut self,
        ui: &mut Ui,
        command: Command,
        add: impl FnOnce(&mut Ui) -> Response,
    ) {
        let response = ui.add_enabled_ui(self.allows(command), add).inner;
        if response.on_hover_text(command.tooltip(ui.ctx(), self.name(command))).clicked() {
            self.commands.push(command);
        }
    }

    pub(crate) fn icon_button_ui(&mut self, ui: &mut Ui, command: Command) {
        let icon = command.info().icon;
        let name = self.name(command);
        let is_selected = self.is_selected(command);
        self.control_ui(ui, command, |ui| icon_button(ui, icon, name, is_selected));
    }

    pub(crate) fn button_ui(&mut self, ui: &mut Ui, command: Command) {
        let info = command.info();
        let button = Button::new((theme::icon(info.icon), info.name)).selected(self.is_selected(command));
        self.control_ui(ui, command, |ui| ui.add(button).accessible_name(info.name));
    }

    pub(crate) fn tools_ui(&mut self, ui: &mut Ui) {
        for row in TOOLS.chunks(4) {
            ui.horizontal(|ui| {
                for &command in row {
                    let info = command.info();
                    let is_selected = command == Command::Tool(self.tool);
                    let button = Button::new(theme::icon(info.icon).size(17.0)).selected(is_selected);
                    self.control_ui(ui, command, |ui| {
                        ui.add_sized([43.0, 28.0], button).accessible_name(info.name)
                    });
                }
            });
        }
    }

    /// Draws the enabled items of a command's submenu.
    pub(crate) fn choices_ui(&mut self, ui: &mut Ui, menu: Command) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
        for &choice in menu.choices() {
            if self.allows(choice) {
                self.menu_item_ui(ui, choice);
            }
        }
    }

    /// Switches from the Pick tool to the brush, once something has been picked.
    pub(crate) fn finish_picking(&mut self) {
        if self.tool == Tool::Pick {
            self.commands.push(Command::Tool(Tool::Brush));
        }
    }

    /// Unhides a layer, so that painting on it is visible.
    pub(crate) fn unhide(&mut self, layer: HideableLayer) {
        self.hidden.retain(|&other| other != layer);
    }

    pub(crate) fn menu_item_ui(&mut self, ui: &mut Ui, command: Command) {
        focus::leave_popup_open(ui);
        if !command.choices().is_empty() {
            let info = command.info();
            ui.add_enabled_ui(self.allows(command), |ui| {
                let items = |ui: &mut Ui| self.choices_ui(ui, command);
                let button = Button::new((theme::icon(info.icon), info.name)).gap(8.0);
                let button = button.right_text(theme::icon(Icon::ChevronRight));
                SubMenuButton::from_button(button).ui(ui, items).0.accessible_name(info.name);
            });
            return;
        }
        let info = command.info();
        let title = self.title(command);
        if let Command::Edit(EditCommand::Layer(Some(layer))) = command {
            let mut is_shown = !self.hidden.contains(&layer);
            if ui
                .checkbox(&mut is_shown, &title)
                .accessible_name(format!("Show {}", title.to_lowercase()))
                .changed()
            {
                self.commands.push(command);
            }
            return;
        }
        let keys = command.shortcut_text(ui.ctx());
        let button = Button::new((theme::icon(info.icon), title.as_str())).shortcut_text(keys).gap(8.0);
        let is_toggle = matches!(command, Command::Match3(Match3Command::TogglePaths) | Command::Edit(_));
        let button = if is_toggle && self.is_selected(command) { button.selected(true) } else { button };
        if ui.add_enabled(self.allows(command), button).accessible_name(title).clicked() {
            self.commands.push(command);
            if MenuConfig::find(ui).close_behavior == PopupCloseBehavior::CloseOnClick {
                ui.close();
            }
        }
    }
}
