//! What every panel is handed: the editor's state in brief, its textures, and a place for commands.

use cluefall_project::match3::Bookmark;
use cluefall_project::{Document, Wake};
use egui::{Button, Response, Ui};

use crate::command::{Command, Mode, Tool};
use crate::exports::Export;
use crate::textures::Textures;
use crate::theme;
use crate::widgets::icon_button;

/// What decides which commands can be given.
#[derive(Default)]
pub(crate) struct Status {
    pub has_document: bool,
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub is_measuring: bool,
    /// Whether a log is open behind what is shown.
    pub has_hidden_audit: bool,
}

pub(crate) struct Scene {
    pub mode: Mode,
    pub tool: Tool,
    /// Whether fill paths show with every brush.
    pub shows_paths: bool,
    pub status: Status,
    pub textures: Textures,
    pub wake: Wake,
    /// Carried out at the end of the frame.
    pub commands: Vec<Command>,
    /// A game to open in the debugger at the end of the frame.
    pub to_debug: Option<Bookmark>,
    /// A level to open, likewise.
    pub to_add: Option<Document>,
    /// A file to ask a name for and write, likewise.
    pub to_export: Option<Export>,
}

impl Scene {
    pub(crate) fn new(wake: Wake) -> Self {
        let (status, textures) = Default::default();
        Self {
            mode: Mode::Paint,
            tool: Tool::Brush,
            shows_paths: false,
            status,
            textures,
            wake,
            commands: Vec::new(),
            to_debug: None,
            to_add: None,
            to_export: None,
        }
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        match command {
            New | Open | OpenSample(_) | Welcome | Select(_) | Close(Some(_)) | Quit | Theme(_) => true,
            OpenLog | OpenSampleLog(_) => true,
            ShowAudit => self.status.has_hidden_audit,
            Undo => self.status.undo.is_some(),
            Redo => self.status.redo.is_some(),
            CancelMeasure => self.status.is_measuring,
            Restart | NewSeed | WatchBot | SaveReplay | ExportGif | LevelFromPosition | TogglePause
            | Seek(_) => self.status.has_document && self.mode != self::Mode::Paint,
            _ => self.status.has_document,
        }
    }

    fn is_chosen(&self, command: Command) -> bool {
        command == Command::Mode(self.mode)
            || command == Command::Tool(self.tool)
            || (command == Command::TogglePaths && self.shows_paths)
    }

    /// The command's name, with the step that it would undo or redo.
    fn title(&self, command: Command) -> String {
        match (command, &self.status.undo, &self.status.redo) {
            (Command::Undo, Some(step), _) | (Command::Redo, _, Some(step)) => {
                format!("{} {step}", command.face().name)
            }
            _ => command.face().name.into(),
        }
    }

    /// Gives the command when the widget that `add` makes is clicked.
    pub(crate) fn control_ui(
        &mut self,
        ui: &mut Ui,
        command: Command,
        add: impl FnOnce(&mut Ui) -> Response,
    ) {
        let response = ui.add_enabled_ui(self.allows(command), add).inner;
        if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
            self.commands.push(command);
        }
    }

    pub(crate) fn icon_button_ui(&mut self, ui: &mut Ui, command: Command) {
        let (face, is_chosen) = (command.face(), self.is_chosen(command));
        self.control_ui(ui, command, |ui| icon_button(ui, face.icon, face.name, is_chosen));
    }

    pub(crate) fn button_ui(&mut self, ui: &mut Ui, command: Command) {
        let face = command.face();
        let button = Button::new((theme::icon(face.icon), face.name)).selected(self.is_chosen(command));
        self.control_ui(ui, command, |ui| ui.add(button).accessible_name(face.name));
    }

    pub(crate) fn menu_item_ui(&mut self, ui: &mut Ui, command: Command) {
        let (face, title) = (command.face(), self.title(command));
        let keys = face.shortcut.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
        let button = Button::new((theme::icon(face.icon), title.as_str())).shortcut_text(keys).gap(8.0);
        let button = if command == Command::TogglePaths { button.selected(self.shows_paths) } else { button };
        if ui.add_enabled(self.allows(command), button).accessible_name(title).clicked() {
            self.commands.push(command);
        }
    }
}
