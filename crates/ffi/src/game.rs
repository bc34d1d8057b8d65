//! The calls that play a game, and that ask how it stands.

use std::ffi::{CString, c_char};
use std::ptr;

use cluefall_runtime::match3::{Input, Move, Outcome};
use cluefall_runtime::{Game, Match3Game};

use crate::boundary::{Failure, c_string, call, free, give_list, give_pointer, handle, output, word};
use crate::description::Elements;
use crate::game_lists::Lists;
use crate::moves::{MoveList, booster_index};
use crate::{CluefallCode, CluefallMove, CluefallOutcome, CluefallPuzzle, CluefallStatus};

/// A game of either kind.
pub struct CluefallGame {
    pub(crate) game: Game,
    pub(crate) elements: Elements,
    pub(crate) lists: Lists,
    /// The move that the latest gesture made, and likewise the latest choice of a booster.
    pub(crate) gestured: MoveList,
    pub(crate) chosen: MoveList,
    legal_moves: MoveList,
    hint: MoveList,
    save: CString,
    replay: CString,
}

/// Plays a move or a booster by its text, such as `c4-d4`, `+hammer:c4` or, in a nonogram, `c4=x d4=x`. Its events replace
/// the earlier ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_play(game: *mut CluefallGame, text: *const c_char) -> CluefallCode {
    call(|| {
        // SAFETY: the crate's rule for pointers.
        let (game, text) = unsafe { (handle(game, "game")?, word(text, "text")?) };
        if game.game.play(text)? {
            return Ok(());
        }
        let why = if game.game.outcome() == Outcome::Playing { "" } else { ", since the game is over" };
        Err(Failure::new(CluefallCode::IllegalMove, format!("`{text}` is not a legal move{why}")))
    })
}

/// Fills in how a game stands after all its events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_status(
    game: *mut CluefallGame,
    status: *mut CluefallStatus,
) -> CluefallCode {
    call(|| {
        // SAFETY: the crate's rule for pointers.
        let (status, game) =
            unsafe { (output(status, CluefallStatus::default(), "status")?, handle(game, "game")?) };
        *status = CluefallStatus::of(&game.game);
        Ok(())
    })
}

/// Lists the legal moves of match-3, without the boosters. Each swap and each group comes once. Paths are too many to
/// list, so a large group has a choice of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_legal_moves(
    game: *mut CluefallGame,
    items: *mut *const CluefallMove,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_list((game, "game"), items, count, CluefallGame::legal_moves) }
}

/// Gives a good move, or null if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_hint(
    game: *mut CluefallGame,
    result: *mut *const CluefallMove,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_pointer((game, "game"), result, |game| Ok(game.hint())) }
}

/// Gives the text from which `cluefall_level_restore` makes this game again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_save(
    game: *mut CluefallGame,
    result: *mut *const c_char,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_pointer((game, "game"), result, |game| Ok(game.save())) }
}

/// Gives the text of a replay file of match-3, which holds the level and opens in the editor's debugger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_replay(
    game: *mut CluefallGame,
    result: *mut *const c_char,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_pointer((game, "game"), result, CluefallGame::replay) }
}

/// Frees a game, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_free(game: *mut CluefallGame) {
    // SAFETY: the crate's rule for pointers.
    unsafe { free(game) }
}

/// The game, if it is of match-3. `what` is what only such a game has.
pub(crate) fn require_match3<'a>(game: &'a mut Game, what: &str) -> Result<&'a mut Match3Game, Failure> {
    match game {
        Game::Match3(game) => Ok(game),
        Game::Nonogram(_) => {
            Err(Failure::new(CluefallCode::OtherPuzzle, format!("a nonogram has no {what}")))
        }
    }
}

impl CluefallGame {
    pub(crate) fn new(game: Game) -> Self {
        Self {
            elements: Elements::of(&game),
            game,
            lists: Lists::default(),
            gestured: MoveList::default(),
            chosen: MoveList::default(),
            legal_moves: MoveList::default(),
            hint: MoveList::default(),
            save: CString::default(),
            replay: CString::default(),
        }
    }

    fn legal_moves(&mut self) -> Result<&[CluefallMove], Failure> {
        let game = require_match3(&mut self.game, "list of moves")?;
        Ok(self.legal_moves.of_moves(game, &game.state().legal_moves()))
    }

    fn hint(&mut self) -> *const CluefallMove {
        match &self.game {
            Game::Match3(game) => self.hint.of_move(game, game.hint()),
            Game::Nonogram(game) => {
                game.hint().map_or(ptr::null(), |next| self.hint.of_marks(game, &[(next.cell, next.mark)]))
            }
        }
    }

    fn save(&mut self) -> *const c_char {
        self.save = c_string(&self.game.save());
        self.save.as_ptr()
    }

    fn replay(&mut self) -> Result<*const c_char, Failure> {
        self.replay = c_string(&require_match3(&mut self.game, "replay file")?.replay()?);
        Ok(self.replay.as_ptr())
    }
}

impl From<Outcome> for CluefallOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Playing => Self::Playing,
            Outcome::Won => Self::Won,
            Outcome::Lost => Self::Lost,
            Outcome::Stuck => Self::Stuck,
            Outcome::Runaway => Self::Runaway,
        }
    }
}

impl CluefallStatus {
    fn of(game: &Game) -> Self {
        let common = Self {
            score: game.score(),
            outcome: game.outcome().into(),
            seconds_left: -1.0,
            board_count: 1,
            moves_left: -1,
            lives: -1,
            chosen_booster: -1,
            extra_moves: -1,
            ..Self::default()
        };
        match game {
            Game::Match3(game) => common.with_match3(game),
            Game::Nonogram(game) => Self {
                puzzle: CluefallPuzzle::Nonogram,
                width: game.state().marks().width().into(),
                height: game.state().marks().height().into(),
                moves_made: game.moves_made().len() as i32,
                lives: game.state().lives_left().map_or(-1, |lives| lives as i32),
                ..common
            },
        }
    }

    fn with_match3(self, game: &Match3Game) -> Self {
        let level = game.state().level();
        let position = game.state().position();
        let extra_moves =
            if let Some(Move::Booster(name, _)) = game.extra_moves() { Some(name) } else { None };
        Self {
            puzzle: match level.rules.input {
                Input::Swap => CluefallPuzzle::Swap,
                Input::Collapse => CluefallPuzzle::Collapse,
                Input::Link => CluefallPuzzle::Link,
            },
            width: position.tiles.width().into(),
            height: position.tiles.height().into(),
            board: position.board as i32,
            board_count: level.board_count() as i32,
            seconds_left: position.seconds_left.unwrap_or(-1.0),
            moves_left: position.moves_left.map_or(-1, |moves| moves.try_into().unwrap_or(i32::MAX)),
            moves_made: game.moves_made().len() as i32,
            stars: level.stars_for(position.score) as i32,
            most_stars: level.stars.len() as i32,
            liquid: position.liquid.into(),
            chosen_booster: booster_index(game, game.chosen_booster()),
            extra_moves: booster_index(game, extra_moves),
            ..self
        }
    }
}
