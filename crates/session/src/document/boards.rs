//! The board that is shown, of a level that has several.

use cluefall_core::match3::{Board, Level};
use cluefall_project::level::Puzzle;

use super::Document;

/// Which board of a level is shown.
#[derive(Debug, Default)]
pub(super) struct ShownBoard {
    index: usize,
    /// That board as a level of its own; `None` if the level has no other.
    alone: Option<Puzzle>,
}

impl ShownBoard {
    /// The board with this index, or else the last.
    pub(super) fn new(puzzle: &Puzzle, index: usize) -> Self {
        let Some(level) = puzzle.match3().filter(|level| level.board_count() > 1) else {
            return Self::default();
        };
        let index = index.min(level.board_count() - 1);
        Self { index, alone: Some(Puzzle::Match3(level.board(index))) }
    }
}

impl Document {
    /// Returns the shown board as a level with that board alone. Painting and the tools see only this.
    pub fn board(&self) -> &Puzzle {
        self.shown.alone.as_ref().unwrap_or(self.puzzle())
    }

    /// Which board is shown, from 0.
    pub fn board_index(&self) -> usize {
        self.shown.index
    }

    /// How many boards the level has.
    pub fn board_count(&self) -> usize {
        self.puzzle().match3().map_or(1, Level::board_count)
    }

    /// Shows the board with this index, or else the last. The level and its revision stay as they are.
    pub fn show_board(&mut self, index: usize) {
        if index != self.shown.index {
            self.finish_step();
        }
        self.shown = ShownBoard::new(self.puzzle(), index);
    }

    /// Like [`Document::edit`], but `change` sees [`Document::board`]. It may also change what all boards share.
    pub fn edit_board(&mut self, name: &str, change: impl FnOnce(&mut Puzzle)) -> bool {
        let index = self.shown.index;
        self.edit(name, |puzzle| change_board(puzzle, index, change))
    }

    /// Like [`Document::edit_board`], but starts from the level as it was before the open step, so that dragging a
    /// size down and up again crops nothing.
    pub(crate) fn edit_board_from_step_start(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Puzzle),
    ) -> bool {
        let index = self.shown.index;
        let start = self.history.start_of(name).unwrap_or(self.puzzle()).clone();
        self.commit(name, start, |puzzle| change_board(puzzle, index, change))
    }

    /// Shows the board that differs from those of `before`, if any does.
    pub(super) fn show_changed_board(&mut self, before: &Puzzle) {
        if let Some((before, after)) = before.match3().zip(self.puzzle().match3()) {
            self.show_board(changed_board(&boards_of(before), &boards_of(after), self.shown.index));
        }
    }
}

fn change_board(puzzle: &mut Puzzle, index: usize, change: impl FnOnce(&mut Puzzle)) {
    let level = match puzzle {
        Puzzle::Match3(level) if level.board_count() > 1 => level,
        _ => return change(puzzle),
    };
    let customs = level.customs.clone();
    level.edit_board(index, |board| {
        let mut alone = Puzzle::Match3(board.clone());
        change(&mut alone);
        if let Puzzle::Match3(changed) = alone {
            *board = changed;
        }
    });
    // An edit removes the custom things that its own board does not use, and another board may.
    let used = level.named_elements();
    for (name, custom) in customs.into_iter().filter(|(name, _)| used.contains(name)) {
        level.customs.entry(name).or_insert(custom);
    }
}

fn boards_of(level: &Level) -> Vec<Board> {
    [Board::of(level)].into_iter().chain(level.later_boards.iter().cloned()).collect()
}

/// Returns the board to show after the boards have changed from `old` to `new`.
fn changed_board(old: &[Board], new: &[Board], shown: usize) -> usize {
    let differs = |&index: &usize| old.get(index) != new.get(index);
    let changed: Vec<usize> = (0..old.len().max(new.len())).filter(differs).collect();
    let Some(&first) = changed.first() else { return shown };
    if new.len() < old.len() {
        first.saturating_sub(1)
    } else if new.len() == old.len() && changed.contains(&shown) {
        // A board that was moved is followed to its new place.
        changed.into_iter().find(|&index| new[index] == old[shown]).unwrap_or(shown)
    } else {
        first
    }
}
