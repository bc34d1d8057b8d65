//! The calls that list what a game has to show.

use cluefall_runtime::Game;
use cluefall_runtime::match3::Level;

use crate::boundary::{Failure, List, give_list};
use crate::{
    CluefallBooster, CluefallCell, CluefallClue, CluefallCode, CluefallColor, CluefallElement, CluefallEvent,
    CluefallGame, CluefallGoal, CluefallPiece, CluefallPoint, description, events,
};

/// What each call last gave.
#[derive(Default)]
pub(crate) struct Lists {
    events: List<CluefallEvent>,
    pieces: List<CluefallPiece>,
    selection: List<CluefallPoint>,
    cells: List<CluefallCell>,
    goals: List<CluefallGoal>,
    elements: List<CluefallElement>,
    colors: List<CluefallColor>,
    boosters: List<CluefallBooster>,
    clues: List<CluefallClue>,
}

/// Lists the events of the start, or of the latest move. They alone are enough to draw every position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_events(
    game: *mut CluefallGame,
    items: *mut *const CluefallEvent,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_list((game, "game"), items, count, |game| {
            Ok(game.lists.events.refill(|items, _| events::events(&game.game, &game.elements, items)))
        })
    }
}

/// Lists the pieces as they are after all the events, in the order of drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_pieces(
    game: *mut CluefallGame,
    items: *mut *const CluefallPiece,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_list((game, "game"), items, count, |game| {
            Ok(game.lists.pieces.refill(|items, _| events::pieces(&game.game, &game.elements, items)))
        })
    }
}

/// Lists the cells of the gesture so far: a path, a stroke, or the cell that waits for a second click.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_selection(
    game: *mut CluefallGame,
    items: *mut *const CluefallPoint,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_list((game, "game"), items, count, |game| Ok(game.selection())) }
}

/// Lists the cells of a board, from 0, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_cells(
    game: *mut CluefallGame,
    board: usize,
    items: *mut *const CluefallCell,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_list((game, "game"), items, count, |game| game.cells(board)) }
}

/// Lists the goals of a board, from 0. Events say what remains of each. A nonogram has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_goals(
    game: *mut CluefallGame,
    board: usize,
    items: *mut *const CluefallGoal,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_list((game, "game"), items, count, |game| game.goals(board)) }
}

/// Lists all that a piece of this game can be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_elements(
    game: *mut CluefallGame,
    items: *mut *const CluefallElement,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_list((game, "game"), items, count, |game| {
            Ok(game.lists.elements.refill(|items, texts| game.elements.describe(items, texts)))
        })
    }
}

/// Lists the colours of this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_colors(
    game: *mut CluefallGame,
    items: *mut *const CluefallColor,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_list((game, "game"), items, count, |game| {
            Ok(game.lists.colors.refill(|items, texts| description::colors(&game.game, items, texts)))
        })
    }
}

/// Lists the boosters. A nonogram has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_boosters(
    game: *mut CluefallGame,
    items: *mut *const CluefallBooster,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_list((game, "game"), items, count, |game| {
            Ok(game.lists.boosters.refill(|items, texts| description::boosters(&game.game, items, texts)))
        })
    }
}

/// Lists a nonogram's clues. Match-3 has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_clues(
    game: *mut CluefallGame,
    items: *mut *const CluefallClue,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_list((game, "game"), items, count, |game| {
            Ok(game.lists.clues.refill(|items, _| description::clues(&game.game, items)))
        })
    }
}

/// One board of a match-3 level, with the liquid as it stands if the board is in play. A nonogram has only board 0.
fn board(game: &Game, index: usize) -> Result<Option<Level>, Failure> {
    let state = if let Game::Match3(game) = game { Some(game.state()) } else { None };
    let count = state.map_or(1, |state| state.level().board_count());
    if index >= count {
        return Err(Failure::bad_argument(format!(
            "there is no board {index}: the level has {count}, counted from 0"
        )));
    }
    Ok(state.map(|state| {
        let mut board = state.level().board(index);
        if index == state.board_index() {
            board.liquid = state.position().liquid;
        }
        board
    }))
}

impl CluefallGame {
    fn selection(&mut self) -> &[CluefallPoint] {
        self.lists.selection.refill(|items, _| match &self.game {
            Game::Match3(game) => items.extend(game.selection().iter().copied().map(CluefallPoint::from)),
            Game::Nonogram(game) => items.extend(game.selection().map(CluefallPoint::from)),
        })
    }

    fn cells(&mut self, index: usize) -> Result<&[CluefallCell], Failure> {
        let board = board(&self.game, index)?;
        Ok(self.lists.cells.refill(|items, _| match &self.game {
            Game::Match3(_) => items.extend(board.iter().flat_map(description::match3_cells)),
            Game::Nonogram(game) => items.extend(description::nonogram_cells(game)),
        }))
    }

    fn goals(&mut self, index: usize) -> Result<&[CluefallGoal], Failure> {
        let board = board(&self.game, index)?;
        Ok(self.lists.goals.refill(|items, texts| {
            if let Some(board) = board {
                items.extend(
                    board.goals.iter().map(|&goal| description::goal(&board, goal, &self.elements, texts)),
                );
            }
        }))
    }
}
