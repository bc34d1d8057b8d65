//! Commands specific to one kind of puzzle, which its `PuzzleView` lists and handles.

use cluefall_core::match3::Name;
use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{InfoFields, chord};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Match3Command {
    NewMechanic,
    Mechanics,
    Boosters,
    /// Edits the definition of this element.
    EditMechanic(Name),
    TogglePaths,
    NewSeed,
    WatchBot,
    SaveReplay,
    ExportGif,
    LevelFromPosition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NonogramCommand {
    /// Exports a file with this extension. `None` is the submenu.
    Export(Option<&'static str>),
}

impl Match3Command {
    pub(super) fn info_fields(self) -> InfoFields {
        match self {
            Self::NewMechanic => ("New mechanic…", Icon::Plus, None),
            Self::Mechanics => ("Edit the mechanics…", Icon::Shapes, None),
            Self::Boosters => ("Edit the boosters…", Icon::Hammer, None),
            Self::EditMechanic(_) => ("Edit…", Icon::Pencil, None),
            Self::TogglePaths => ("Fill paths", Icon::Route, chord(Modifiers::NONE, Key::P)),
            Self::NewSeed => ("New seed", Icon::Dices, chord(Modifiers::SHIFT, Key::R)),
            Self::WatchBot => ("Watch a bot", Icon::Bot, chord(Modifiers::NONE, Key::W)),
            Self::SaveReplay => ("Save the replay…", Icon::FileDown, None),
            Self::ExportGif => ("Export a GIF…", Icon::Film, None),
            Self::LevelFromPosition => ("New level from this position", Icon::CopyPlus, None),
        }
    }
}

impl NonogramCommand {
    pub(super) fn info_fields(self) -> InfoFields {
        match self {
            Self::Export(None) => ("Export the nonogram", Icon::FileOutput, None),
            Self::Export(Some("non")) => ("As .non…", Icon::File, None),
            Self::Export(Some("xml")) => ("As webpbn XML…", Icon::File, None),
            Self::Export(Some("g")) => ("As Olsak .g…", Icon::File, None),
            Self::Export(Some("png")) => ("As a PNG picture…", Icon::Image, None),
            Self::Export(Some(_)) => ("As an SVG to print…", Icon::Printer, None),
        }
    }
}
