//! The calls that turn a pointer's input into moves.

use std::ffi::c_char;
use std::ptr;

use cluefall_runtime::Game;

use crate::boundary::{Failure, call, give_pointer, handle, word};
use crate::game::require_match3;
use crate::{CluefallCode, CluefallGame, CluefallMove, CluefallPointer};

/// Reports a `CluefallPointer` action at a point in cells, where (0.5, 0.5) is the middle of the top left one. Gives the
/// move that this makes, or null. The move is not yet played, and need not be legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_pointer(
    game: *mut CluefallGame,
    action: i32,
    x: f32,
    y: f32,
    result: *mut *const CluefallMove,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_pointer((game, "game"), result, |game| Ok(game.point(read_action(action)?, (x, y)))) }
}

/// Chooses a booster by its name. Gives its move if it needs no cell; otherwise null, and the next gesture uses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_choose_booster(
    game: *mut CluefallGame,
    name: *const c_char,
    result: *mut *const CluefallMove,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_pointer((game, "game"), result, |game| game.choose_booster(word(name, "name")?)) }
}

/// Chooses the mark that a nonogram's strokes make: a colour's `key`, `x` for a cross, or `?` for "not sure".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_game_choose_mark(
    game: *mut CluefallGame,
    key: *const c_char,
) -> CluefallCode {
    call(|| {
        // SAFETY: the crate's rule for pointers.
        let (game, key) = unsafe { (handle(game, "game")?, word(key, "key")?) };
        let Game::Nonogram(game) = &mut game.game else {
            return Err(Failure::new(CluefallCode::OtherPuzzle, "only a nonogram has marks"));
        };
        let unknown = || Failure::bad_argument(format!("`{key}` is not a mark of this puzzle"));
        game.choose_mark(game.read_mark(key).ok_or_else(unknown)?);
        Ok(())
    })
}

fn read_action(number: i32) -> Result<CluefallPointer, Failure> {
    use CluefallPointer::{Cancel, Drag, Press, Release};
    let action = [Press, Drag, Release, Cancel].into_iter().find(|&action| action as i32 == number);
    action.ok_or_else(|| Failure::bad_argument(format!("{number} is no action of a pointer")))
}

impl CluefallGame {
    fn point(&mut self, action: CluefallPointer, at: (f32, f32)) -> *const CluefallMove {
        match (&mut self.game, action) {
            (Game::Match3(game), CluefallPointer::Press) => game.press(at),
            (Game::Match3(game), CluefallPointer::Cancel) => game.cancel(),
            (Game::Match3(game), CluefallPointer::Drag) => {
                let chosen = game.drag(at);
                return self.gestured.of_move(game, chosen);
            }
            (Game::Match3(game), CluefallPointer::Release) => {
                let chosen = game.drag(at).or_else(|| game.release());
                return self.gestured.of_move(game, chosen);
            }
            (Game::Nonogram(game), CluefallPointer::Press) => game.press(at),
            (Game::Nonogram(game), CluefallPointer::Cancel) => game.cancel(),
            (Game::Nonogram(game), CluefallPointer::Drag) => game.drag(at),
            (Game::Nonogram(game), CluefallPointer::Release) => {
                game.drag(at);
                let marks = game.release();
                return self.gestured.of_marks(game, &marks);
            }
        }
        ptr::null()
    }

    fn choose_booster(&mut self, text: &str) -> Result<*const CluefallMove, Failure> {
        let game = require_match3(&mut self.game, "boosters")?;
        let name = text.parse().ok().filter(|&name| game.state().level().rules.booster(name).is_some());
        let name = name.ok_or_else(|| Failure::bad_argument(format!("the level has no booster `{text}`")))?;
        let chosen = game.choose_booster(name);
        Ok(self.chosen.of_move(game, chosen))
    }
}
