//! Turns a drag of the pointer into marks.

use std::fmt;

use super::{Game, Mark};
use crate::{Area, Cell};

/// One drag by the player. It displays as its cells: `c4` or `c4:f4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    from: Cell,
    to: Cell,
    mark: Mark,
    /// What the first cell held. Other decided cells are left alone.
    replaces: Mark,
}

impl Stroke {
    /// Starts a stroke on a cell. If the cell already has the mark, the stroke erases that mark instead.
    pub fn new(game: &Game, cell: Cell, mark: Mark) -> Self {
        let replaces = game.marks().get(cell).copied().filter(|_| !game.is_fixed(cell)).unwrap_or_default();
        Self { from: cell, to: cell, mark: if replaces == mark { Mark::Undecided } else { mark }, replaces }
    }

    /// Extends the stroke toward a cell, along the row or the column of its first cell, whichever is nearer.
    pub fn extend_to(&mut self, cell: Cell) {
        let is_horizontal = cell.x.abs_diff(self.from.x) >= cell.y.abs_diff(self.from.y);
        self.to = if is_horizontal { Cell::new(cell.x, self.from.y) } else { Cell::new(self.from.x, cell.y) };
    }

    /// The cells that it passes over.
    pub fn area(self) -> Area {
        Area::new(self.from, self.to)
    }

    /// The mark that it makes, which is [`Mark::Undecided`] if it erases.
    pub fn mark(self) -> Mark {
        self.mark
    }

    /// Returns the mark that the stroke would put in a cell, or `None` if it leaves the cell alone.
    pub fn mark_at(self, game: &Game, cell: Cell) -> Option<Mark> {
        let held = *game.marks().get(cell).filter(|_| self.area().contains(cell))?;
        let is_open = held == self.replaces || (held.ink().is_none() && self.mark != Mark::Undecided);
        (is_open && held != self.mark && !game.is_fixed(cell)).then_some(self.mark)
    }

    /// Returns the marks to pass to [`Game::mark`], in order from the first cell. They end with the game or at the first
    /// mistake, so that a stroke costs one life at most.
    pub fn marks(self, game: &Game) -> Vec<(Cell, Mark)> {
        let mut cells: Vec<Cell> = self.area().cells().collect();
        if self.from != self.area().first() {
            cells.reverse();
        }
        let mut after = game.clone();
        let mut marks = Vec::new();
        for cell in cells {
            if self.mark_at(game, cell).is_some_and(|mark| after.mark(cell, mark)) {
                marks.push((cell, self.mark));
            }
            if after.mistakes().len() > game.mistakes().len() {
                break;
            }
        }
        marks
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.from == self.to { self.from.fmt(f) } else { self.area().fmt(f) }
    }
}
