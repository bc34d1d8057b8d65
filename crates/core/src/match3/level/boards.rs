//! Levels that are a series of boards.

use std::collections::BTreeSet;

use super::{Board, Level};
use crate::match3::{Goal, Name};

impl Level {
    /// The most boards in a level.
    pub const MAX_BOARDS: usize = 16;

    /// How many boards it has.
    pub fn board_count(&self) -> usize {
        1 + self.later_boards.len()
    }

    /// One of its boards, from 0, as a level with that board alone. An index past the end means the last.
    ///
    /// ```
    /// use cluefall_core::match3::{Board, Level};
    ///
    /// let mut level = Level::new(8, 8);
    /// level.later_boards.push(Board::of(&Level::new(5, 5)));
    /// level.edit_board(1, |board| board.liquid = 2);
    /// assert_eq!((level.liquid, level.board(1).liquid, level.board(1).tiles.width()), (0, 2, 5));
    /// ```
    #[must_use]
    pub fn board(&self, index: usize) -> Self {
        let mut level = self.clone();
        let mut later = std::mem::take(&mut level.later_boards);
        later.truncate(index);
        if let Some(board) = later.last_mut() {
            board.exchange_with_first(&mut level);
        }
        level
    }

    /// Each of its boards in order, as a level with that board alone.
    pub fn boards(&self) -> impl Iterator<Item = Self> {
        (0..self.board_count()).map(|index| self.board(index))
    }

    /// The goals of each of its boards, in order.
    pub fn goals_by_board(&self) -> impl Iterator<Item = &[Goal]> {
        [&self.goals].into_iter().chain(self.later_boards.iter().map(|board| &board.goals)).map(Vec::as_slice)
    }

    /// The elements that any of its boards gives, or has a goal for.
    pub fn named_elements(&self) -> BTreeSet<Name> {
        let targets = self.goals_by_board().flatten().filter_map(|goal| goal.target());
        self.given_items().map(|item| item.element).chain(targets).collect()
    }

    /// Calls `edit` with what [`Level::board`] gives, and keeps its changes to that board and to what all share.
    pub fn edit_board<T>(&mut self, index: usize, edit: impl FnOnce(&mut Self) -> T) -> T {
        let mut later = std::mem::take(&mut self.later_boards);
        let position = index.min(later.len()).checked_sub(1);
        let mut exchange = |level: &mut Self| position.map(|at| later[at].exchange_with_first(level));
        exchange(self);
        let result = edit(self);
        exchange(self);
        self.later_boards = later;
        result
    }

    /// Calls `edit` with each board in turn, as [`Level::edit_board`] does.
    pub fn edit_each_board(&mut self, mut edit: impl FnMut(&mut Self)) {
        for index in 0..self.board_count() {
            self.edit_board(index, &mut edit);
        }
    }

    /// Lets `edit` add, remove and reorder the boards. If it leaves none, the first stays.
    pub fn edit_boards(&mut self, edit: impl FnOnce(&mut Vec<Board>)) {
        let mut boards = std::mem::take(&mut self.later_boards);
        boards.insert(0, Board::of(self));
        edit(&mut boards);
        if !boards.is_empty() {
            boards.remove(0).exchange_with_first(self);
        }
        self.later_boards = boards;
    }

    /// Returns a message about one board, with that board named if there are several.
    pub fn about_board(&self, index: usize, message: &str) -> String {
        if self.later_boards.is_empty() { message.into() } else { format!("board {}: {message}", index + 1) }
    }
}
