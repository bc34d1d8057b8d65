//! Adds, copies, reorders and removes the boards of a level.

use cluefall_core::match3::{Board, Level};

use super::new_level::first_goal;
use super::paint::remove_unused_customs;
use crate::document::Document;

/// A change to a level's list of boards, at the one that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardListEdit {
    /// Adds a plain board of the same size and colours after it.
    Add,
    /// Adds a copy after it.
    Duplicate,
    /// Exchanges it with the board before.
    MoveEarlier,
    /// Exchanges it with the board after.
    MoveLater,
    /// Removes it.
    Remove,
}

impl BoardListEdit {
    /// Whether it can be done at the board with this index, in a level of `count` boards.
    pub const fn is_possible(self, index: usize, count: usize) -> bool {
        match self {
            Self::Add | Self::Duplicate => count < Level::MAX_BOARDS,
            Self::MoveEarlier => index > 0,
            Self::MoveLater => index + 1 < count,
            Self::Remove => count > 1,
        }
    }

    /// Makes the change as one undo step, if it is possible, and shows the board that was added or moved.
    pub fn apply(self, document: &mut Document) {
        let index = document.board_index();
        let is_possible = self.is_possible(index, document.board_count());
        let Some(shown) = document.board().match3().filter(|_| is_possible) else { return };
        let added = Board::of(&if self == Self::Add { plain_like(shown) } else { shown.clone() });
        let (step, to) = match self {
            Self::Add => ("add a board".into(), index + 1),
            Self::Duplicate => (format!("duplicate board {}", index + 1), index + 1),
            Self::MoveEarlier => (format!("move board {} earlier", index + 1), index - 1),
            Self::MoveLater => (format!("move board {} later", index + 1), index + 1),
            Self::Remove => (format!("remove board {}", index + 1), index.saturating_sub(1)),
        };
        document.finish_step();
        let is_changed = document.edit(&step, |puzzle| {
            let Some(level) = puzzle.match3_mut() else { return };
            level.edit_boards(|boards| match self {
                Self::Add | Self::Duplicate => boards.insert(to, added),
                Self::MoveEarlier | Self::MoveLater => boards.swap(index, to),
                Self::Remove => _ = boards.remove(index),
            });
            remove_unused_customs(level);
        });
        document.finish_step();
        // Exchanging two equal boards changes nothing, and yet the shown one should seem to move.
        if is_changed || matches!(self, Self::MoveEarlier | Self::MoveLater) {
            document.show_board(to);
        }
    }
}

/// Returns a level of random pieces with the size and the colours of another, and a goal that they can meet.
fn plain_like(other: &Level) -> Level {
    let mut level = Level::new(other.tiles.width(), other.tiles.height());
    level.colors = other.colors;
    level.goals.extend(first_goal(&other.colors, other.rules.input));
    level
}
