//! Every command, with the name, icon and shortcut that menus, keys and tooltips use.

pub(crate) mod boards;
mod key_presses;
pub(crate) mod menus;
pub(crate) mod pack;
pub(crate) mod puzzle;
pub(crate) mod tools;

use cluefall_core::match3::Input;
use cluefall_session::document::DocumentId;
use cluefall_session::playback::Seek;
use egui::{Context, Key, KeyboardShortcut, Modifiers, ThemePreference};
use lucide_icons::Icon;

use boards::BoardCommand;
use pack::PackCommand;
use puzzle::{Match3Command, NonogramCommand};
use tools::{EditCommand, Tool};

/// What the user is doing with the current level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Paint,
    Play,
    Debug,
}

/// A tab of the dock, under the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DockTab {
    Timeline,
    Problems,
    History,
    Batch,
    Players,
    Generate,
    Review,
    Curve,
}

/// Undo or Redo, for code that handles both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UndoDirection {
    Undo,
    Redo,
}

impl UndoDirection {
    /// Returns the first value for Undo, and the second for Redo.
    pub(crate) fn pick<T>(self, [undo, redo]: [T; 2]) -> T {
        match self {
            Self::Undo => undo,
            Self::Redo => redo,
        }
    }
}

/// A part of the window that a shortcut can move the keyboard focus to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FocusTarget {
    Menus,
    Side,
    Inspector,
    Tabs,
}

/// A user action from a menu, a button or a key. `app/dispatch.rs` handles each one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    /// Asks which kind of level to make.
    New,
    NewMatch3(Input),
    NewNonogram,
    ImportPicture,
    Open,
    /// Opens the recent file with this index. `None` is the submenu.
    Recent(Option<usize>),
    OpenSample(usize),
    OpenLog,
    OpenSampleLog(usize),
    ShowAudit,
    SharePlaytest,
    OpenResults,
    Welcome,
    Select(DocumentId),
    Save,
    SaveAs,
    SaveAll,
    Pack(PackCommand),
    Board(BoardCommand),
    Match3(Match3Command),
    Nonogram(NonogramCommand),
    ChooseRules,
    SaveRules,
    SaveRulesAs,
    /// Closes this document, or else the current one.
    Close(Option<DocumentId>),
    Quit,
    Undo,
    Redo,
    History,
    Replace,
    PlaceStamp,
    SaveStamp,
    SaveTemplate,
    Edit(EditCommand),
    Tool(Tool),
    /// Focuses the board's cell cursor.
    FocusBoard,
    /// Focuses the first control of a panel.
    GoTo(FocusTarget),
    OpenCommandPalette,
    Shortcuts,
    MechanicsReference,
    About,
    /// Selects the paint palette's entry with this index or, in a match-3 game, that booster.
    Swatch(usize),
    Mode(Mode),
    ZoomIn,
    ZoomOut,
    FitBoard,
    ToggleLevels,
    ToggleInspector,
    ToggleDock,
    Theme(ThemePreference),
    Restart,
    Hint,
    /// The submenu of `TogglePause` and `Seek`.
    Transport,
    TogglePause,
    Seek(Seek),
    Measure,
    CancelMeasure,
    Problems,
    Batch,
    Players,
    Generate,
    Tune,
    Review,
    ReviewAgainstFile,
}

/// The keys that select palette entries.
pub(crate) const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// A command's name, icon and shortcut.
pub(crate) struct CommandInfo {
    pub name: &'static str,
    pub icon: Icon,
    pub shortcut: Option<KeyboardShortcut>,
}

/// The fields of a [`CommandInfo`] as a tuple, which keeps each command to one line.
type InfoFields = (&'static str, Icon, Option<KeyboardShortcut>);

const fn chord(modifiers: Modifiers, key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(modifiers, key))
}

impl Command {
    pub(crate) fn info(self) -> CommandInfo {
        let key = |key| chord(Modifiers::NONE, key);
        let shift = |key| chord(Modifiers::SHIFT, key);
        let ctrl = |key| chord(Modifiers::COMMAND, key);
        let ctrl_shift = |key| chord(Modifiers::COMMAND | Modifiers::SHIFT, key);
        let (name, icon, shortcut) = match self {
            Self::New => ("New level", Icon::FilePlus, ctrl(Key::N)),
            Self::NewMatch3(Input::Swap) => ("New swap level", Icon::FilePlus, None),
            Self::NewMatch3(Input::Collapse) => ("New collapse level", Icon::FilePlus, None),
            Self::NewMatch3(Input::Link) => ("New link level", Icon::FilePlus, None),
            Self::NewNonogram => ("New nonogram", Icon::Grid3x3, ctrl_shift(Key::N)),
            Self::ImportPicture => ("Import a picture…", Icon::ImagePlus, None),
            Self::Open => ("Open…", Icon::FolderOpen, ctrl(Key::O)),
            Self::OpenSample(_) => ("Open sample", Icon::File, None),
            Self::OpenLog => ("Audit a log…", Icon::FileSearch, None),
            Self::OpenSampleLog(_) => ("Audit this sample log", Icon::FileSearch, None),
            Self::ShowAudit => ("Back to the audit", Icon::SearchCheck, key(Key::F4)),
            Self::SharePlaytest => ("Share a playtest…", Icon::Share2, None),
            Self::OpenResults => ("Open playtest results…", Icon::Inbox, None),
            Self::Welcome => ("Samples", Icon::House, None),
            Self::Select(_) => ("Show level", Icon::File, None),
            Self::Save => ("Save", Icon::Save, ctrl(Key::S)),
            Self::SaveAs => ("Save as…", Icon::SaveAll, ctrl_shift(Key::S)),
            Self::SaveAll => ("Save all", Icon::SaveAll, chord(Modifiers::COMMAND | Modifiers::ALT, Key::S)),
            Self::Pack(command) => command.info_fields(),
            Self::Board(command) => command.info_fields(),
            Self::Match3(command) => command.info_fields(),
            Self::Nonogram(command) => command.info_fields(),
            Self::ChooseRules => ("Choose a Rules file…", Icon::File, None),
            Self::SaveRules => ("Save rules", Icon::Save, None),
            Self::SaveRulesAs => ("Save rules as…", Icon::SaveAll, None),
            Self::Close(_) => ("Close level", Icon::X, ctrl(Key::W)),
            Self::Quit => ("Quit", Icon::LogOut, ctrl(Key::Q)),
            Self::Undo => ("Undo", Icon::Undo2, ctrl(Key::Z)),
            Self::Redo => ("Redo", Icon::Redo2, ctrl_shift(Key::Z)),
            Self::History => ("Undo history", Icon::History, ctrl_shift(Key::H)),
            Self::Edit(command) => command.info_fields(),
            Self::Tool(tool) => tool.info_fields(),
            Self::FocusBoard => ("Cell cursor", Icon::Crosshair, key(Key::F6)),
            Self::GoTo(FocusTarget::Side) => ("Go to the palette", Icon::PanelLeft, key(Key::F5)),
            Self::GoTo(FocusTarget::Inspector) => ("Go to the inspector", Icon::PanelRight, key(Key::F7)),
            Self::GoTo(FocusTarget::Tabs) => ("Go to the tabs", Icon::PanelBottom, key(Key::F8)),
            Self::GoTo(FocusTarget::Menus) => ("Go to the menus", Icon::Menu, key(Key::F10)),
            Self::OpenCommandPalette => ("Find a command…", Icon::Command, ctrl_shift(Key::P)),
            Self::MechanicsReference => ("The mechanics of this game", Icon::BookOpen, None),
            Self::About => ("About Cluefall", Icon::Info, None),
            Self::Replace => ("Find and replace…", Icon::Replace, ctrl(Key::H)),
            Self::PlaceStamp => ("Place a stamp…", Icon::Stamp, chord(Modifiers::ALT, Key::S)),
            Self::SaveStamp => ("Save as a stamp…", Icon::SquarePlus, None),
            Self::SaveTemplate => ("Save as a template…", Icon::LayoutTemplate, None),
            Self::Shortcuts => ("Shortcuts and gestures", Icon::Keyboard, ctrl(Key::K)),
            Self::Recent(None) => ("Open recent", Icon::Clock, None),
            Self::Recent(_) => ("Open this recent file", Icon::File, None),
            Self::Swatch(index) => ("Palette entry", Icon::Pipette, DIGITS.get(index).copied().and_then(key)),
            Self::Mode(Mode::Paint) => ("Paint", Icon::Paintbrush, key(Key::F1)),
            Self::Mode(Mode::Play) => ("Play", Icon::Gamepad2, key(Key::F2)),
            Self::Mode(Mode::Debug) => ("Debug", Icon::Bug, key(Key::F3)),
            Self::ZoomIn => ("Zoom in", Icon::ZoomIn, ctrl(Key::Equals)),
            Self::ZoomOut => ("Zoom out", Icon::ZoomOut, ctrl(Key::Minus)),
            Self::FitBoard => ("Fit the board", Icon::Maximize, ctrl(Key::Num0)),
            Self::ToggleLevels => ("List of levels", Icon::PanelLeft, ctrl(Key::L)),
            Self::ToggleInspector => ("Inspector panel", Icon::PanelRight, ctrl(Key::I)),
            Self::ToggleDock => ("Bottom panel", Icon::PanelBottom, ctrl(Key::J)),
            Self::Theme(ThemePreference::Dark) => ("Dark theme", Icon::Moon, None),
            Self::Theme(ThemePreference::Light) => ("Light theme", Icon::Sun, None),
            Self::Theme(ThemePreference::System) => ("System theme", Icon::SunMoon, None),
            Self::Restart => ("Restart", Icon::RotateCcw, key(Key::R)),
            Self::Hint => ("Hint", Icon::Lightbulb, key(Key::H)),
            Self::Transport => ("Timeline", Icon::StepForward, None),
            Self::TogglePause => ("Pause or resume", Icon::Pause, key(Key::Space)),
            Self::Seek(Seek::Start) => ("First frame", Icon::SkipBack, key(Key::Home)),
            Self::Seek(Seek::PreviousTurn) => ("Previous move", Icon::ArrowLeftToLine, shift(Key::ArrowLeft)),
            Self::Seek(Seek::PreviousWave) => ("Previous wave", Icon::ChevronsLeft, key(Key::ArrowUp)),
            Self::Seek(Seek::Previous) => ("Previous frame", Icon::ChevronLeft, key(Key::ArrowLeft)),
            Self::Seek(Seek::Next) => ("Next frame", Icon::ChevronRight, key(Key::ArrowRight)),
            Self::Seek(Seek::NextTurn) => ("Next move", Icon::ArrowRightToLine, shift(Key::ArrowRight)),
            Self::Seek(Seek::NextWave) => ("Next wave", Icon::ChevronsRight, key(Key::ArrowDown)),
            Self::Seek(Seek::End) => ("Last frame", Icon::SkipForward, key(Key::End)),
            Self::Seek(_) => ("Go to frame", Icon::ChevronRight, None),
            Self::Measure => ("Measure again", Icon::Gauge, ctrl(Key::M)),
            Self::Review => ("Review the changes", Icon::GitCompare, None),
            Self::ReviewAgainstFile => ("Compare with a file…", Icon::FileDiff, None),
            Self::Problems => ("Show the problems", Icon::TriangleAlert, ctrl_shift(Key::M)),
            Self::Batch => ("Show the batch", Icon::ChartColumn, ctrl(Key::B)),
            Self::Players => ("Show players' results", Icon::Users, None),
            Self::Generate => ("Generate levels like this", Icon::Sparkles, ctrl(Key::G)),
            Self::Tune => ("Tune this level", Icon::SlidersHorizontal, None),
            Self::CancelMeasure => ("Stop measuring", Icon::X, None),
        };
        CommandInfo { name, icon, shortcut }
    }

    /// Returns `name`, followed by the shortcut if there is one.
    pub(crate) fn tooltip(self, ctx: &Context, name: &str) -> String {
        match self.info().shortcut {
            Some(_) => format!("{name} ({})", self.shortcut_text(ctx)),
            None => name.into(),
        }
    }

    /// Returns the shortcut as text, or an empty string.
    pub(crate) fn shortcut_text(self, ctx: &Context) -> String {
        let Some(keys) = self.info().shortcut else { return String::new() };
        let text = ctx.format_shortcut(&keys);
        let key = keys.logical_key;
        match key {
            Key::OpenBracket => "[".into(),
            Key::CloseBracket => "]".into(),
            Key::Equals => text.replace(key.name(), "Plus"),
            _ => text,
        }
    }
}
