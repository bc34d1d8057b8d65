//! Moves as the interface gives them.

use std::ptr;

use cluefall_runtime::match3::{Move, Name};
use cluefall_runtime::nonogram::Mark;
use cluefall_runtime::{Cell, Match3Game, NonogramGame};

use crate::boundary::List;
use crate::{CluefallMove, CluefallPoint};

impl From<Cell> for CluefallPoint {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x.into(), y: cell.y.into() }
    }
}

/// A booster's index among its rules' boosters, or -1.
pub(crate) fn booster_index(game: &Match3Game, name: Option<Name>) -> i32 {
    let boosters = &game.state().level().rules.boosters;
    boosters.iter().position(|booster| Some(booster.name) == name).map_or(-1, |index| index as i32)
}

/// Moves for C, with the cells that they point to.
#[derive(Default)]
pub(crate) struct MoveList {
    moves: List<CluefallMove>,
    cells: Vec<Vec<CluefallPoint>>,
}

impl MoveList {
    pub(crate) fn of_moves(&mut self, game: &Match3Game, moves: &[Move]) -> &[CluefallMove] {
        self.refill(moves.iter().map(|chosen| {
            let booster = if let Move::Booster(name, _) = *chosen { Some(name) } else { None };
            (chosen.to_string(), chosen.cells(), booster_index(game, booster))
        }))
    }

    /// One move, or null.
    pub(crate) fn of_move(&mut self, game: &Match3Game, chosen: Option<Move>) -> *const CluefallMove {
        chosen.map_or(ptr::null(), |chosen| self.of_moves(game, &[chosen]).as_ptr())
    }

    /// One move that makes these marks, or null if there are none.
    pub(crate) fn of_marks(&mut self, game: &NonogramGame, marks: &[(Cell, Mark)]) -> *const CluefallMove {
        if marks.is_empty() {
            return ptr::null();
        }
        let words: Vec<String> = marks.iter().map(|&(cell, mark)| game.move_text(cell, mark)).collect();
        self.refill([(words.join(" "), marks.iter().map(|&(cell, _)| cell).collect(), -1)].into_iter())
            .as_ptr()
    }

    /// Replaces the moves with some that are each a text, its cells and its booster.
    fn refill(&mut self, moves: impl Iterator<Item = (String, Vec<Cell>, i32)>) -> &[CluefallMove] {
        self.cells.clear();
        self.moves.refill(|items, texts| {
            for (text, cells, booster) in moves {
                let cells = self.cells.push_mut(cells.into_iter().map(Into::into).collect());
                items.push(CluefallMove {
                    text: texts.keep(&text),
                    cells: if cells.is_empty() { ptr::null() } else { cells.as_ptr() },
                    cell_count: cells.len() as i32,
                    booster,
                });
            }
        })
    }
}
