//! Where on a match-3 level's boards the moves are made.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_core::Cell;
use cluefall_core::match3::{Flaw, Game, Level, Move};
use cluefall_sim::Batch;

/// The most games of a bot that its map is made from.
const BOT_RUNS: u64 = 300;

/// How many moves took in each cell. Boosters and cascades are not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveHeat {
    /// The moves on each board, by its index.
    moves: BTreeMap<usize, u64>,
    cells: BTreeMap<(usize, Cell), u64>,
}

impl MoveHeat {
    /// Counts the moves of a batch's first games, until `cancel` is set.
    pub fn of_bot(batch: &Batch, level: &Level, cancel: &AtomicBool) -> Result<Self, Flaw> {
        let mut heat = Self::default();
        let mut game = Game::with_horizon(level, 0, level.limit.amount())?;
        for run in (0..batch.runs.min(BOT_RUNS)).take_while(|_| !cancel.load(Ordering::Relaxed)) {
            let (seed, moves) = batch.replay(level, run)?;
            game.restart(seed);
            for chosen in moves {
                heat.add_move(&game, &chosen);
                game.play(chosen);
            }
        }
        Ok(heat)
    }

    /// Counts a legal move that is about to be played. A tap counts for its whole group, whichever cell was tapped.
    pub(super) fn add_move(&mut self, game: &Game, chosen: &Move) {
        let mut cells = match chosen {
            Move::Booster(..) => return,
            Move::Tap(cell) => game.group_of(chosen).map_or_else(|| vec![*cell], |group| group.cells),
            Move::Swap(..) | Move::Path(_) => chosen.cells(),
        };
        // A loop names a cell twice.
        cells.truncate(cells.len() - usize::from(chosen.is_loop()));
        let board = game.board_index();
        *self.moves.entry(board).or_default() += 1;
        cells.into_iter().for_each(|cell| *self.cells.entry((board, cell)).or_default() += 1);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.moves.iter().for_each(|(&board, count)| *self.moves.entry(board).or_default() += count);
        other.cells.iter().for_each(|(&place, count)| *self.cells.entry(place).or_default() += count);
    }

    /// The moves that were made on a board.
    pub fn moves_on(&self, board: usize) -> u64 {
        self.moves.get(&board).copied().unwrap_or(0)
    }

    /// Each cell of a board that a move took in, with the share of the board's moves that did.
    pub fn shares(&self, board: usize) -> BTreeMap<Cell, f64> {
        let moves = self.moves_on(board) as f64;
        let on_board = self.cells.iter().filter(|((index, _), _)| *index == board);
        on_board.map(|(&(_, cell), &count)| (cell, count as f64 / moves)).collect()
    }
}
