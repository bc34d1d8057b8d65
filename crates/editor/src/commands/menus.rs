//! The contents of the menus. Shortcuts and the command palette find their commands here too.

use cluefall_core::Direction;
use cluefall_session::playback::Seek;
use cluefall_session::preferences::Preferences;
use cluefall_session::tools::{BrushSymmetry, Transform};
use egui::ThemePreference;

use super::boards::BoardCommand;
use super::pack::PackCommand;
use super::puzzle::{Match3Command, NonogramCommand};
use super::tools::{EditCommand, HideableLayer, Tool};
use super::{Command, FocusTarget, Mode};

/// One menu of the menu bar.
pub(crate) struct Menu {
    pub title: &'static str,
    /// The items, with a separator between groups.
    pub groups: &'static [&'static [Command]],
}

impl Menu {
    /// Returns the menu's commands, each with its parent submenu, if any.
    pub(crate) fn commands(&self) -> impl Iterator<Item = (Option<Command>, Command)> + use<> {
        self.groups.iter().copied().flatten().flat_map(|&command| match command.choices() {
            [] => vec![(None, command)],
            choices => choices.iter().map(|&choice| (Some(command), choice)).collect(),
        })
    }
}

/// Builds a slice of commands by applying one constructor to each value.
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
    use EditCommand::{AddEdge as Add, InsertLine, RemoveEdge as Remove, RemoveLine};
    use cluefall_session::tools::Line::{Column, Row};
    each![Command::Edit: InsertLine(Row), InsertLine(Column), RemoveLine(Row), RemoveLine(Column),
        Add(Up), Add(Down), Add(Left), Add(Right), Remove(Up), Remove(Down), Remove(Left), Remove(Right)]
};

const SYMMETRIES: &[Command] = {
    use cluefall_session::tools::BrushSymmetry::{BothMirrors, HalfTurn, LeftRight, QuarterTurns, TopBottom};
    const fn choose(symmetry: BrushSymmetry) -> Command {
        Command::Edit(EditCommand::Symmetry(Some(symmetry)))
    }
    each![choose: BrushSymmetry::None, LeftRight, TopBottom, BothMirrors, HalfTurn, QuarterTurns]
};

const LAYERS: &[Command] = {
    use HideableLayer::{Givens, GridLines, Match3};
    use cluefall_session::match3::VisibleLayer::*;
    const fn toggle(layer: HideableLayer) -> Command {
        Command::Edit(EditCommand::Layer(Some(layer)))
    }
    each![toggle: Match3(Pieces), Match3(Blockers), Match3(Underlays), Match3(Covers), Match3(Walls),
        Match3(Carpet), Match3(Treasures), Match3(Conveyors), Match3(Routes), Match3(Liquid), Match3(Regions),
        Match3(Supply), Givens, GridLines]
};

const BOARDS: &[Command] = {
    use BoardCommand::{Edit, Next, Previous};
    use cluefall_session::match3::BoardListEdit::*;
    each![Command::Board: Edit(Add), Edit(Duplicate), Previous, Next, Edit(MoveEarlier), Edit(MoveLater), Edit(Remove)]
};

const RECENT: &[Command; Preferences::MAX_RECENT] =
    each![Command::Recent: Some(0), Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), Some(7)];

const EDIT: &[&[Command]] = {
    use EditCommand::{Copy, Cut, Delete, Deselect, Edges, Paste, SelectAll};
    &[
        &[Command::Undo, Command::Redo, Command::History],
        each![Command::Edit: Cut, Copy, Paste, Delete, SelectAll, Deselect],
        TRANSFORMS,
        &[Command::Edit(Edges)],
        &[Command::Replace, Command::PlaceStamp, Command::SaveStamp],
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
        &[Pack(AddFile), Pack(AddOpen(None)), Pack(Duplicate(None)), Pack(Rename(None))],
        &[Pack(MoveUp(None)), Pack(MoveDown(None)), Pack(Remove(None)), Pack(StartEpisode(None))],
        &[Pack(Table), Pack(Curve), Pack(MechanicsChart), Pack(Calibration)],
        &[Pack(SetCurve), Pack(FitLimits), Pack(SetStars)],
        &[Pack(Settings), Pack(Game), Pack(Pictures)],
        &[Pack(Export), Pack(ExportAgain), Pack(Launch), Pack(DeliverySettings)],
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
            &[Command::SharePlaytest, Command::OpenResults],
            &[Command::OpenLog, Command::ShowAudit],
            &[Command::Save, Command::SaveAs, Command::SaveAll],
            &[
                Command::Match3(Match3Command::SaveReplay),
                Command::Match3(Match3Command::ExportGif),
                Command::Nonogram(NonogramCommand::Export(None)),
            ],
            &[Command::Close(None), Command::Quit],
        ],
    },
    Menu { title: "Edit", groups: EDIT },
    Menu {
        title: "Tools",
        groups: &[
            TOOLS,
            each![Command::Edit: EditCommand::Symmetry(None), EditCommand::StepSwatch(-1), EditCommand::StepSwatch(1)],
            &[
                Command::GoTo(FocusTarget::Side),
                Command::FocusBoard,
                Command::GoTo(FocusTarget::Inspector),
                Command::GoTo(FocusTarget::Tabs),
                Command::GoTo(FocusTarget::Menus),
            ],
        ],
    },
    Menu {
        title: "View",
        groups: &[
            MODES,
            each![Command::Pack: PackCommand::Previous, PackCommand::Next, PackCommand::Find],
            &[Command::ZoomIn, Command::ZoomOut, Command::FitBoard],
            &[Command::Edit(EditCommand::Layer(None)), Command::Match3(Match3Command::TogglePaths)],
            &[Command::ToggleLevels, Command::ToggleInspector, Command::ToggleDock],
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
            &[Command::Problems, Command::Batch, Command::Players, Command::Measure, Command::CancelMeasure],
            &[Command::Board(BoardCommand::Menu)],
            &[
                Command::SaveTemplate,
                Command::Generate,
                Command::Pack(PackCommand::GenerateSeries),
                Command::Tune,
            ],
            each![Command::Match3: Match3Command::NewMechanic, Match3Command::Mechanics, Match3Command::Boosters],
            &[Command::Review, Command::ReviewAgainstFile],
            &[
                Command::Restart,
                Command::Hint,
                Command::Match3(Match3Command::NewSeed),
                Command::Match3(Match3Command::WatchBot),
                Command::Match3(Match3Command::LevelFromPosition),
                Command::Transport,
            ],
        ],
    },
    Menu { title: "Pack", groups: PACK },
    Menu {
        title: "Help",
        groups: &[
            &[Command::OpenCommandPalette, Command::Shortcuts],
            &[Command::MechanicsReference, Command::About],
        ],
    },
];

impl Command {
    /// Returns the items of the submenu that this command opens, or an empty slice.
    pub(crate) fn choices(self) -> &'static [Self] {
        match self {
            Self::Nonogram(NonogramCommand::Export(None)) => &[
                Self::Nonogram(NonogramCommand::Export(Some("non"))),
                Self::Nonogram(NonogramCommand::Export(Some("xml"))),
                Self::Nonogram(NonogramCommand::Export(Some("g"))),
                Self::Nonogram(NonogramCommand::Export(Some("png"))),
                Self::Nonogram(NonogramCommand::Export(Some("svg"))),
            ],
            Self::Recent(None) => RECENT,
            Self::Transport => TRANSPORT,
            Self::Board(BoardCommand::Menu) => BOARDS,
            Self::Edit(EditCommand::Edges) => EDGES,
            Self::Edit(EditCommand::Symmetry(None)) => SYMMETRIES,
            Self::Edit(EditCommand::Layer(None)) => LAYERS,
            _ => &[],
        }
    }

    /// Returns the commands of all menus, each with its parent submenu, if any.
    pub(crate) fn listed() -> impl Iterator<Item = (Option<Self>, Self)> {
        MENUS.iter().flat_map(Menu::commands)
    }
}
