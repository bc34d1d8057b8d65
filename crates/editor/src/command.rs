//! Everything that the designer can ask for. Menus, keys and tooltips all read this one table.

use cluefall_core::Direction;
use cluefall_project::match3::Layer;
use cluefall_project::tools::{Symmetry, Transform};
use cluefall_project::{DocumentId, Preferences, Seek};
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, ThemePreference};
use lucide_icons::Icon;

use crate::pack_command::PackCommand;
use crate::tool_command::{EditCommand, Hideable, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Paint,
    Play,
    Debug,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    New,
    NewNonogram,
    ImportPicture,
    /// As a file with this extension. With none, it is the menu of them.
    ExportNonogram(Option<&'static str>),
    Open,
    /// The recent file with this index. With none, it is the menu of them.
    Recent(Option<usize>),
    OpenSample(usize),
    OpenLog,
    OpenSampleLog(usize),
    ShowAudit,
    Welcome,
    Select(DocumentId),
    Save,
    SaveAs,
    SaveAll,
    Pack(PackCommand),
    ChooseRules,
    SaveRules,
    SaveRulesAs,
    /// This document, or the one in front.
    Close(Option<DocumentId>),
    Quit,
    Undo,
    Redo,
    History,
    Edit(EditCommand),
    Tool(Tool),
    /// Gives the keyboard to the board.
    Cursor,
    Palette,
    Shortcuts,
    /// The palette's entry with this index.
    Swatch(usize),
    Mode(Mode),
    ZoomIn,
    ZoomOut,
    Fit,
    ToggleDock,
    TogglePaths,
    Theme(ThemePreference),
    Restart,
    NewSeed,
    Hint,
    WatchBot,
    SaveReplay,
    ExportGif,
    LevelFromPosition,
    TogglePause,
    Seek(Seek),
    Measure,
    CancelMeasure,
    Tune,
    Review,
    ReviewAgainstFile,
}

pub(crate) struct Menu {
    pub title: &'static str,
    /// A line is drawn between groups.
    pub groups: &'static [&'static [Command]],
}

impl Menu {
    /// Its commands, each with the submenu that it is in, if any.
    pub(crate) fn commands(&self) -> impl Iterator<Item = (Option<Command>, Command)> + use<> {
        self.groups.iter().copied().flatten().flat_map(|&command| match command.choices() {
            [] => vec![(None, command)],
            choices => choices.iter().map(|&choice| (Some(command), choice)).collect(),
        })
    }
}

/// A list of commands that are all made by one function.
macro_rules! each {
    ($make:path: $($value:expr),+) => { &[$($make($value)),+] };
}

pub(crate) const TOOLS: &[Command] = {
    use Tool::*;
    each![Command::Tool: Brush, Eraser, Fill, Pick, Line, Rectangle, Frame, Select]
};

pub(crate) const TRANSFORMS: &[Command] = {
    const fn turn(transform: Transform) -> Command {
        Command::Edit(EditCommand::Transform(transform))
    }
    each![turn: Transform::FLIP_X, Transform::FLIP_Y, Transform::ANTICLOCKWISE, Transform::CLOCKWISE]
};

const EDGES: &[Command] = {
    use Direction::*;
    use EditCommand::{AddEdge as Add, RemoveEdge as Remove};
    each![Command::Edit: Add(Up), Add(Down), Add(Left), Add(Right), Remove(Up), Remove(Down), Remove(Left), Remove(Right)]
};

const SYMMETRIES: &[Command] = {
    use Symmetry::{BothMirrors, HalfTurn, LeftRight, QuarterTurns, TopBottom};
    const fn choose(symmetry: Symmetry) -> Command {
        Command::Edit(EditCommand::Symmetry(Some(symmetry)))
    }
    each![choose: Symmetry::None, LeftRight, TopBottom, BothMirrors, HalfTurn, QuarterTurns]
};

const LAYERS: &[Command] = {
    use Hideable::{Givens, GridLines, Match3};
    use Layer::*;
    const fn toggle(layer: Hideable) -> Command {
        Command::Edit(EditCommand::Layer(Some(layer)))
    }
    each![toggle: Match3(Pieces), Match3(Blockers), Match3(Jelly), Match3(Locks), Match3(Walls), Match3(Carpet),
        Match3(Treasures), Match3(Supply), Givens, GridLines]
};

const RECENT: &[Command; Preferences::MOST_RECENT] =
    each![Command::Recent: Some(0), Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), Some(7)];

const EDIT: &[&[Command]] = {
    use EditCommand::{Copy, Cut, Delete, Deselect, Edges, Paste, SelectAll};
    &[
        &[Command::Undo, Command::Redo, Command::History],
        each![Command::Edit: Cut, Copy, Paste, Delete, SelectAll, Deselect],
        TRANSFORMS,
        &[Command::Edit(Edges)],
    ]
};

pub(crate) const MODES: &[Command] =
    &[Command::Mode(Mode::Paint), Command::Mode(Mode::Play), Command::Mode(Mode::Debug)];

pub(crate) const TRANSPORT: &[Command] = &[
    Command::Seek(Seek::Start),
    Command::Seek(Seek::PreviousTurn),
    Command::Seek(Seek::PreviousWave),
    Command::Seek(Seek::Previous),
    Command::TogglePause,
    Command::Seek(Seek::Next),
    Command::Seek(Seek::NextWave),
    Command::Seek(Seek::NextTurn),
    Command::Seek(Seek::End),
];

const PACK: &[&[Command]] = {
    use Command::Pack;
    use PackCommand::*;
    &[
        &[Pack(Previous), Pack(Next), Pack(Find)],
        &[Pack(AddFile), Pack(AddOpen(None)), Pack(Duplicate(None)), Pack(Rename(None))],
        &[Pack(MoveUp(None)), Pack(MoveDown(None)), Pack(Remove(None))],
        &[Pack(Table), Pack(Curve), Pack(FitLimits)],
        &[Pack(Settings), Pack(Game)],
        &[Pack(Export), Pack(ExportAgain)],
        &[Pack(Close)],
    ]
};

pub(crate) const MENUS: &[Menu] = &[
    Menu {
        title: "File",
        groups: &[
            &[
                Command::New,
                Command::NewNonogram,
                Command::Open,
                Command::Recent(None),
                Command::ImportPicture,
                Command::Welcome,
            ],
            &[
                Command::Pack(PackCommand::New),
                Command::Pack(PackCommand::OpenFolder),
                Command::Pack(PackCommand::Import),
            ],
            &[Command::OpenLog, Command::ShowAudit],
            &[Command::Save, Command::SaveAs, Command::SaveAll],
            &[Command::SaveReplay, Command::ExportGif, Command::ExportNonogram(None)],
            &[Command::Close(None), Command::Quit],
        ],
    },
    Menu { title: "Edit", groups: EDIT },
    Menu {
        title: "Tools",
        groups: &[
            TOOLS,
            each![Command::Edit: EditCommand::Symmetry(None), EditCommand::StepSwatch(-1), EditCommand::StepSwatch(1)],
            &[Command::Cursor],
        ],
    },
    Menu {
        title: "View",
        groups: &[
            MODES,
            &[Command::ZoomIn, Command::ZoomOut, Command::Fit],
            &[Command::Edit(EditCommand::Layer(None)), Command::TogglePaths, Command::ToggleDock],
            &[
                Command::Theme(ThemePreference::Dark),
                Command::Theme(ThemePreference::Light),
                Command::Theme(ThemePreference::System),
            ],
        ],
    },
    Menu {
        title: "Level",
        groups: &[
            &[Command::Measure, Command::CancelMeasure, Command::Tune],
            &[Command::Review, Command::ReviewAgainstFile],
            &[
                Command::Restart,
                Command::Hint,
                Command::NewSeed,
                Command::WatchBot,
                Command::LevelFromPosition,
            ],
            TRANSPORT,
        ],
    },
    Menu { title: "Pack", groups: PACK },
    Menu { title: "Help", groups: &[&[Command::Palette, Command::Shortcuts]] },
];

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// How a command is shown and called.
pub(crate) struct Face {
    pub name: &'static str,
    pub icon: Icon,
    pub shortcut: Option<KeyboardShortcut>,
}

impl Command {
    pub(crate) fn face(self) -> Face {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let key = |key| with(Modifiers::NONE, key);
        let shift = |key| with(Modifiers::SHIFT, key);
        let ctrl = |key| with(Modifiers::COMMAND, key);
        let ctrl_shift = |key| with(Modifiers::COMMAND | Modifiers::SHIFT, key);
        let (name, icon, shortcut) = match self {
            Self::New => ("New level", Icon::FilePlus, ctrl(Key::N)),
            Self::NewNonogram => ("New nonogram", Icon::Grid3x3, ctrl_shift(Key::N)),
            Self::ImportPicture => ("Import a picture…", Icon::ImagePlus, None),
            Self::ExportNonogram(None) => ("Export the nonogram", Icon::FileOutput, None),
            Self::ExportNonogram(Some("non")) => ("As .non…", Icon::File, None),
            Self::ExportNonogram(Some("xml")) => ("As webpbn XML…", Icon::File, None),
            Self::ExportNonogram(Some("g")) => ("As Olsak .g…", Icon::File, None),
            Self::ExportNonogram(Some("png")) => ("As a PNG picture…", Icon::Image, None),
            Self::ExportNonogram(Some(_)) => ("As an SVG to print…", Icon::Printer, None),
            Self::Hint => ("Hint", Icon::Lightbulb, key(Key::H)),
            Self::Open => ("Open…", Icon::FolderOpen, ctrl(Key::O)),
            Self::OpenSample(_) => ("Open sample", Icon::File, None),
            Self::OpenLog => ("Audit a log…", Icon::FileSearch, None),
            Self::OpenSampleLog(_) => ("Audit this sample log", Icon::FileSearch, None),
            Self::ShowAudit => ("Back to the audit", Icon::SearchCheck, key(Key::F4)),
            Self::Welcome => ("Samples", Icon::House, None),
            Self::Select(_) => ("Show level", Icon::File, None),
            Self::Save => ("Save", Icon::Save, ctrl(Key::S)),
            Self::SaveAs => ("Save as…", Icon::SaveAll, ctrl_shift(Key::S)),
            Self::SaveAll => ("Save all", Icon::SaveAll, with(Modifiers::COMMAND | Modifiers::ALT, Key::S)),
            Self::Pack(command) => command.face(),
            Self::ChooseRules => ("Choose a Rules file…", Icon::File, None),
            Self::SaveRules => ("Save rules", Icon::Save, None),
            Self::SaveRulesAs => ("Save rules as…", Icon::SaveAll, None),
            Self::Close(_) => ("Close level", Icon::X, ctrl(Key::W)),
            Self::Quit => ("Quit", Icon::LogOut, ctrl(Key::Q)),
            Self::Undo => ("Undo", Icon::Undo2, ctrl(Key::Z)),
            Self::Redo => ("Redo", Icon::Redo2, ctrl_shift(Key::Z)),
            Self::History => ("Undo history", Icon::History, ctrl_shift(Key::H)),
            Self::Edit(command) => command.face(),
            Self::Tool(tool) => tool.face(),
            Self::Cursor => ("Cell cursor", Icon::Crosshair, key(Key::F6)),
            Self::Palette => ("Find a command…", Icon::Command, ctrl_shift(Key::P)),
            Self::Shortcuts => ("Keys and gestures", Icon::Keyboard, ctrl(Key::K)),
            Self::Recent(None) => ("Open recent", Icon::Clock, None),
            Self::Recent(_) => ("Open this recent file", Icon::File, None),
            Self::Swatch(index) => ("Palette entry", Icon::Pipette, DIGITS.get(index).copied().and_then(key)),
            Self::Mode(Mode::Paint) => ("Paint", Icon::Paintbrush, key(Key::F1)),
            Self::Mode(Mode::Play) => ("Play", Icon::Gamepad2, key(Key::F2)),
            Self::Mode(Mode::Debug) => ("Debug", Icon::Bug, key(Key::F3)),
            Self::ZoomIn => ("Zoom in", Icon::ZoomIn, ctrl(Key::Equals)),
            Self::ZoomOut => ("Zoom out", Icon::ZoomOut, ctrl(Key::Minus)),
            Self::Fit => ("Fit the board", Icon::Maximize, ctrl(Key::Num0)),
            Self::TogglePaths => ("Fill paths", Icon::Route, key(Key::P)),
            Self::ToggleDock => ("Bottom panel", Icon::PanelBottom, ctrl(Key::J)),
            Self::Theme(ThemePreference::Dark) => ("Dark theme", Icon::Moon, None),
            Self::Theme(ThemePreference::Light) => ("Light theme", Icon::Sun, None),
            Self::Theme(ThemePreference::System) => ("System theme", Icon::SunMoon, None),
            Self::Restart => ("Restart", Icon::RotateCcw, key(Key::R)),
            Self::NewSeed => ("New seed", Icon::Dices, shift(Key::R)),
            Self::WatchBot => ("Watch a bot", Icon::Bot, key(Key::W)),
            Self::SaveReplay => ("Save the replay…", Icon::FileDown, None),
            Self::ExportGif => ("Export a GIF…", Icon::Film, None),
            Self::LevelFromPosition => ("New level from this position", Icon::CopyPlus, None),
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
            Self::Tune => ("Tune this level", Icon::SlidersHorizontal, None),
            Self::CancelMeasure => ("Stop measuring", Icon::X, None),
        };
        Face { name, icon, shortcut }
    }

    /// The commands of its submenu, if it stands for one.
    pub(crate) fn choices(self) -> &'static [Self] {
        match self {
            Self::ExportNonogram(None) => &[
                Self::ExportNonogram(Some("non")),
                Self::ExportNonogram(Some("xml")),
                Self::ExportNonogram(Some("g")),
                Self::ExportNonogram(Some("png")),
                Self::ExportNonogram(Some("svg")),
            ],
            Self::Recent(None) => RECENT,
            Self::Edit(EditCommand::Edges) => EDGES,
            Self::Edit(EditCommand::Symmetry(None)) => SYMMETRIES,
            Self::Edit(EditCommand::Layer(None)) => LAYERS,
            _ => &[],
        }
    }

    /// Its name, and its key if it has one.
    pub(crate) fn tooltip(self, ctx: &Context) -> String {
        match self.face() {
            Face { name, shortcut: Some(keys), .. } => format!("{name} ({})", ctx.format_shortcut(&keys)),
            Face { name, .. } => name.into(),
        }
    }

    /// Every command in the menus, with the submenu that it is in, if any.
    pub(crate) fn listed() -> impl Iterator<Item = (Option<Self>, Self)> {
        MENUS.iter().flat_map(Menu::commands)
    }

    /// Takes from the input the commands whose keys were pressed. The arrows and the editing keys are left for
    /// other uses unless `allows` says that their command can be given.
    pub(crate) fn take_pressed(ctx: &Context, allows: impl Fn(Self) -> bool) -> Vec<Self> {
        let listed = Self::listed().map(|(_, command)| command);
        let mut keyed: Vec<_> = (listed.chain((0..DIGITS.len()).map(Self::Swatch)))
            .filter_map(|command| Some((command, command.face().shortcut?)))
            .chain([(
                Self::Edit(EditCommand::Delete),
                KeyboardShortcut::new(Modifiers::NONE, Key::Backspace),
            )])
            .chain([(Self::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y))])
            .collect();
        // egui lets Ctrl+Z match Ctrl+Shift+Z too, so the longer chord goes first.
        keyed.sort_by_key(|(_, keys)| !keys.modifiers.shift && !keys.modifiers.alt);
        let (is_typing, has_focus) =
            (ctx.text_edit_focused(), ctx.memory(|memory| memory.focused().is_some()));
        keyed.retain(|&(command, keys)| match command {
            Self::TogglePause | Self::Seek(_) => allows(command) && !has_focus,
            Self::Edit(_) => allows(command) && !is_typing,
            Self::Undo | Self::Redo => !is_typing,
            Self::Mode(_) | Self::Cursor => true,
            _ => keys.modifiers.command || !is_typing,
        });
        ctx.input_mut(|input| {
            let presses = |(command, keys): (Self, KeyboardShortcut)| {
                // The system turns the clipboard's keys into events of their own.
                let is_it = |event: &&Event| match command {
                    Self::Edit(EditCommand::Cut) => matches!(event, Event::Cut),
                    Self::Edit(EditCommand::Copy) => matches!(event, Event::Copy),
                    Self::Edit(EditCommand::Paste) => matches!(event, Event::Paste(_)),
                    _ => false,
                };
                let events = input.events.iter().filter(is_it).count();
                let presses = match keys.logical_key {
                    // Whatever else is open closes too.
                    Key::Escape => input.num_presses(Key::Escape),
                    key => input.count_and_consume_key(keys.modifiers, key),
                };
                std::iter::repeat_n(command, events + presses)
            };
            keyed.into_iter().flat_map(presses).collect()
        })
    }
}
