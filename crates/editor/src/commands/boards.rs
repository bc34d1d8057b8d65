//! The commands that show and arrange the boards of a level.

use cluefall_session::match3::BoardListEdit;
use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{InfoFields, chord};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoardCommand {
    /// The submenu of the others.
    Menu,
    /// Shows the board with this index.
    Show(usize),
    Previous,
    Next,
    Edit(BoardListEdit),
}

/// Which board of the current level is shown, and how many it has.
#[derive(Clone, Copy)]
pub(crate) struct BoardStatus {
    pub index: usize,
    pub count: usize,
}

impl BoardCommand {
    pub(super) fn info_fields(self) -> InfoFields {
        use BoardListEdit::*;
        let ctrl = |key| chord(Modifiers::COMMAND, key);
        let ctrl_shift = |key| chord(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::Menu => ("Boards", Icon::GalleryHorizontalEnd, None),
            Self::Show(_) => ("Show board", Icon::Grid2x2, None),
            Self::Previous => ("Previous board", Icon::ChevronLeft, ctrl(Key::PageUp)),
            Self::Next => ("Next board", Icon::ChevronRight, ctrl(Key::PageDown)),
            Self::Edit(Add) => ("Add a board", Icon::Plus, ctrl_shift(Key::B)),
            Self::Edit(Duplicate) => ("Duplicate the board", Icon::Copy, ctrl_shift(Key::D)),
            Self::Edit(MoveEarlier) => ("Move the board earlier", Icon::ArrowLeft, ctrl_shift(Key::PageUp)),
            Self::Edit(MoveLater) => ("Move the board later", Icon::ArrowRight, ctrl_shift(Key::PageDown)),
            Self::Edit(Remove) => ("Remove the board", Icon::Trash2, ctrl_shift(Key::Backspace)),
        }
    }

    pub(crate) const fn is_allowed(self, BoardStatus { index, count }: BoardStatus) -> bool {
        match self {
            Self::Menu => true,
            Self::Show(wanted) => wanted < count,
            Self::Previous => index > 0,
            Self::Next => index + 1 < count,
            Self::Edit(edit) => edit.is_possible(index, count),
        }
    }
}
