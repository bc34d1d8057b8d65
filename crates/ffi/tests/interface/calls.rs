//! Safe wrappers around the calls, for the tests.

use std::ffi::{CStr, CString, c_char};
use std::{ptr, slice};

use cluefall_ffi::*;

/// The code and the message of a call that failed.
pub(crate) type Failure = (CluefallCode, String);

pub(crate) fn text(pointer: *const c_char) -> String {
    // SAFETY: the interface gave the pointer, and it is still valid.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().into()
}

fn checked(code: CluefallCode) -> Result<(), Failure> {
    if code == CluefallCode::Ok { Ok(()) } else { Err((code, text(cluefall_error()))) }
}

/// The result of a call that gives one.
fn given<T>(mut blank: T, call: impl FnOnce(*mut T) -> CluefallCode) -> Result<T, Failure> {
    checked(call(&raw mut blank)).map(|()| blank)
}

fn copied<T: Copy>(items: *const T, count: usize) -> Vec<T> {
    // SAFETY: the interface gave the pointer and the count.
    if count == 0 { Vec::new() } else { unsafe { slice::from_raw_parts(items, count) }.to_vec() }
}

fn listed<T: Copy>(call: impl FnOnce(*mut *const T, *mut usize) -> CluefallCode) -> Result<Vec<T>, Failure> {
    let mut count = 0;
    given(ptr::null(), |items| call(items, &raw mut count)).map(|items| copied(items, count))
}

/// A move's text, its cells and its booster.
pub(crate) type Move = (String, Vec<CluefallPoint>, i32);

fn owned(chosen: &CluefallMove) -> Move {
    (text(chosen.text), copied(chosen.cells, chosen.cell_count as usize), chosen.booster)
}

fn optional_move(call: impl FnOnce(*mut *const CluefallMove) -> CluefallCode) -> Option<Move> {
    // SAFETY: the interface gave the pointer.
    unsafe { given(ptr::null(), call).unwrap().as_ref() }.map(owned)
}

type ListCall<H, T> = unsafe extern "C" fn(*mut H, *mut *const T, *mut usize) -> CluefallCode;
type BoardCall<T> = unsafe extern "C" fn(*mut CluefallGame, usize, *mut *const T, *mut usize) -> CluefallCode;

pub(crate) struct Level(*mut CluefallLevel);

pub(crate) struct Game(*mut CluefallGame);

#[expect(clippy::undocumented_unsafe_blocks, reason = "every call gets a live handle and valid places")]
impl Level {
    pub(crate) fn read(json: &str) -> Self {
        let pack = given(ptr::null_mut(), |pack| unsafe {
            cluefall_pack_read(json.as_ptr().cast(), json.len(), pack)
        });
        let pack = pack.unwrap();
        let level =
            given(ptr::null_mut(), |level| unsafe { cluefall_pack_level(pack, 0, ptr::null(), 0, level) });
        unsafe { cluefall_pack_free(pack) };
        Self(level.unwrap())
    }

    pub(crate) fn info(&self) -> CluefallLevelInfo {
        unsafe { *given(ptr::null(), |info| cluefall_level_info(self.0, info)).unwrap() }
    }

    pub(crate) fn properties(&self) -> Vec<CluefallProperty> {
        listed(|items, count| unsafe { cluefall_level_properties(self.0, items, count) }).unwrap()
    }

    pub(crate) fn start(&self, seed: u64, feedback: i32, lives: i32) -> Game {
        let game = given(ptr::null_mut(), |game| unsafe {
            cluefall_level_start(self.0, seed, feedback, lives, game)
        });
        Game(game.unwrap())
    }

    pub(crate) fn restore(&self, save: &str) -> Result<Game, Failure> {
        let restore =
            |game| unsafe { cluefall_level_restore(self.0, save.as_ptr().cast(), save.len(), game) };
        given(ptr::null_mut(), restore).map(Game)
    }
}

#[expect(clippy::undocumented_unsafe_blocks, reason = "every call gets a live handle and valid places")]
impl Game {
    pub(crate) fn list<T: Copy>(&self, call: ListCall<CluefallGame, T>) -> Vec<T> {
        listed(|items, count| unsafe { call(self.0, items, count) }).unwrap()
    }

    pub(crate) fn on_board<T: Copy>(&self, call: BoardCall<T>, board: usize) -> Result<Vec<T>, Failure> {
        listed(|items, count| unsafe { call(self.0, board, items, count) })
    }

    pub(crate) fn status(&self) -> CluefallStatus {
        given(CluefallStatus::default(), |status| unsafe { cluefall_game_status(self.0, status) }).unwrap()
    }

    pub(crate) fn play(&self, chosen: &str) -> bool {
        match checked(unsafe { cluefall_game_play(self.0, CString::new(chosen).unwrap().as_ptr()) }) {
            Err((CluefallCode::IllegalMove, _)) => false,
            other => other.map(|()| true).unwrap(),
        }
    }

    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        self.list(cluefall_game_legal_moves).iter().map(owned).collect()
    }

    pub(crate) fn hint(&self) -> Option<Move> {
        optional_move(|result| unsafe { cluefall_game_hint(self.0, result) })
    }

    /// Reports an action of the pointer in the middle of a cell.
    pub(crate) fn point(&self, action: CluefallPointer, cell: CluefallPoint) -> Option<Move> {
        let [x, y] = [cell.x, cell.y].map(|it| it as f32 + 0.5);
        optional_move(|result| unsafe { cluefall_game_pointer(self.0, action as i32, x, y, result) })
    }

    pub(crate) fn choose_booster(&self, name: &str) -> Option<Move> {
        let name = CString::new(name).unwrap();
        optional_move(|result| unsafe { cluefall_game_choose_booster(self.0, name.as_ptr(), result) })
    }

    pub(crate) fn choose_mark(&self, key: &str) {
        checked(unsafe { cluefall_game_choose_mark(self.0, CString::new(key).unwrap().as_ptr()) }).unwrap();
    }

    pub(crate) fn save(&self) -> String {
        text(given(ptr::null(), |result| unsafe { cluefall_game_save(self.0, result) }).unwrap())
    }

    pub(crate) fn replay(&self) -> Result<String, Failure> {
        given(ptr::null(), |result| unsafe { cluefall_game_replay(self.0, result) }).map(text)
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { cluefall_level_free(self.0) }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { cluefall_game_free(self.0) }
    }
}
