//! The commands that act on a pack.

use cluefall_session::document::DocumentId;
use cluefall_session::open_pack::LevelKey;
use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{InfoFields, chord};

/// A command for the pack. Where it takes an optional level, `None` means the current one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PackCommand {
    New,
    OpenFolder,
    Settings,
    Close,
    AddFile,
    AddOpen(Option<DocumentId>),
    Show(LevelKey),
    Previous,
    Next,
    Find,
    Duplicate(Option<LevelKey>),
    Rename(Option<LevelKey>),
    Remove(Option<LevelKey>),
    MoveUp(Option<LevelKey>),
    MoveDown(Option<LevelKey>),
    /// Makes an episode of the selection, or of this level and the rest of its own.
    StartEpisode(Option<LevelKey>),
    RenameEpisode(LevelKey),
    UngroupEpisode(LevelKey),
    Table,
    Game,
    Pictures,
    Import,
    Curve,
    MechanicsChart,
    SetCurve,
    FitLimits,
    SetStars,
    GenerateSeries,
    Calibration,
    Export,
    ExportAgain,
    DeliverySettings,
    Launch,
    ExportCsv,
    ImportCsv,
}

/// The state that decides which pack commands are enabled.
#[derive(Default)]
pub(crate) struct PackStatus {
    pub is_open: bool,
    pub has_levels: bool,
    pub has_folder: bool,
    /// Whether the current level is in the pack, or `None` if there is no current level.
    pub contains_current: Option<bool>,
    /// The current level's band of win rates.
    pub band: Option<(f64, f64)>,
    /// Whether a level follows the current one.
    pub has_next: bool,
}

impl PackCommand {
    pub(super) fn info_fields(self) -> InfoFields {
        let ctrl = |key| chord(Modifiers::COMMAND, key);
        let ctrl_shift = |key| chord(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::New => ("New pack…", Icon::PackagePlus, None),
            Self::OpenFolder => ("Open a folder…", Icon::FolderInput, None),
            Self::Settings => ("Pack settings…", Icon::Settings2, None),
            Self::Close => ("Close the pack", Icon::PackageX, None),
            Self::AddFile => ("Add a level file…", Icon::FileInput, None),
            Self::AddOpen(_) => ("Add to the pack", Icon::ListPlus, None),
            Self::Show(_) => ("Show level", Icon::File, None),
            Self::Previous => ("Previous level", Icon::ChevronUp, chord(Modifiers::NONE, Key::PageUp)),
            Self::Next => ("Next level", Icon::ChevronDown, chord(Modifiers::NONE, Key::PageDown)),
            Self::Find => ("Find a level", Icon::Search, ctrl(Key::F)),
            Self::Duplicate(_) => ("Duplicate", Icon::Copy, ctrl(Key::D)),
            Self::Rename(_) => ("Rename", Icon::Pencil, ctrl(Key::R)),
            Self::Remove(_) => ("Remove from the pack", Icon::ListMinus, None),
            Self::MoveUp(_) => ("Move up", Icon::ArrowUp, chord(Modifiers::ALT, Key::ArrowUp)),
            Self::MoveDown(_) => ("Move down", Icon::ArrowDown, chord(Modifiers::ALT, Key::ArrowDown)),
            Self::StartEpisode(_) => ("Start an episode here", Icon::Flag, chord(Modifiers::ALT, Key::E)),
            Self::RenameEpisode(_) => ("Rename the episode", Icon::Pencil, None),
            Self::UngroupEpisode(_) => ("Ungroup the episode", Icon::Ungroup, None),
            Self::GenerateSeries => ("Generate along a curve…", Icon::Sparkles, None),
            Self::SetStars => ("Set stars…", Icon::Star, None),
            Self::Table => ("Show the table", Icon::Table2, ctrl(Key::T)),
            Self::Game => ("Game file…", Icon::Joystick, None),
            Self::Pictures => ("Add a folder of pictures…", Icon::Images, None),
            Self::DeliverySettings => ("Export and launch settings…", Icon::Cable, None),
            Self::Launch => ("Play in your game", Icon::Rocket, ctrl_shift(Key::L)),
            Self::Import => ("Import a game's levels…", Icon::Import, None),
            Self::MechanicsChart => ("Show the mechanics", Icon::ChartGantt, None),
            Self::Curve => ("Show the curve", Icon::ChartLine, None),
            Self::SetCurve => ("Set a curve…", Icon::TrendingDown, None),
            Self::FitLimits => ("Fit limits to bands…", Icon::Target, None),
            Self::Calibration => ("Show the calibration", Icon::ChartScatter, None),
            Self::Export => ("Export the pack…", Icon::FileOutput, ctrl_shift(Key::E)),
            Self::ExportCsv => ("Export CSV…", Icon::Upload, None),
            Self::ImportCsv => ("Import CSV…", Icon::Download, None),
            Self::ExportAgain => ("Export again", Icon::Repeat, ctrl(Key::E)),
        }
    }

    pub(crate) fn is_allowed(self, status: &PackStatus) -> bool {
        use PackCommand::*;
        match self {
            New | OpenFolder | Import => true,
            AddOpen(None) => status.contains_current == Some(false),
            Launch | GenerateSeries | StartEpisode(None) | Duplicate(None) | Rename(None) | Remove(None)
            | MoveUp(None) | MoveDown(None) => status.contains_current == Some(true),
            Previous | Next | Table | Curve | MechanicsChart | SetCurve | FitLimits | SetStars
            | Calibration => status.has_levels,
            _ => status.is_open,
        }
    }
}
