//! The calls on a level.

use std::ffi::c_char;

use cluefall_runtime::nonogram::Feedback;
use cluefall_runtime::{Level, Property};

use crate::boundary::{Failure, List, file_text, free, give_handle, give_list, give_pointer, handle};
use crate::{CluefallCode, CluefallFeedback, CluefallGame, CluefallLevelInfo, CluefallProperty};

/// A level of either kind. It serves for any number of games.
pub struct CluefallLevel {
    level: Level,
    info: List<CluefallLevelInfo>,
    properties: List<CluefallProperty>,
}

/// Gives a level's id, name and hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_level_info(
    level: *mut CluefallLevel,
    result: *mut *const CluefallLevelInfo,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_pointer((level, "level"), result, |level| Ok(level.info().as_ptr())) }
}

/// Lists the studio's own properties of a level, in order of name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_level_properties(
    level: *mut CluefallLevel,
    items: *mut *const CluefallProperty,
    count: *mut usize,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe { give_list((level, "level"), items, count, |level| Ok(level.properties())) }
}

/// Starts a game, whose events are then its deal. Match-3 uses only the seed. A nonogram uses only the
/// `CluefallFeedback` and, with `CLUEFALL_FEEDBACK_MISTAKES`, from 1 to 255 lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_level_start(
    level: *mut CluefallLevel,
    seed: u64,
    feedback: i32,
    lives: i32,
    game: *mut *mut CluefallGame,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_handle(game, "game", || {
            let level = &handle(level, "level")?.level;
            Ok(CluefallGame::new(level.start_with(seed, read_feedback(feedback, lives)?)?))
        })
    }
}

/// Restores a game from the text of `cluefall_game_save`. Its events then state it as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_level_restore(
    level: *mut CluefallLevel,
    text: *const c_char,
    length: usize,
    game: *mut *mut CluefallGame,
) -> CluefallCode {
    // SAFETY: the crate's rule for pointers.
    unsafe {
        give_handle(game, "game", || {
            Ok(CluefallGame::new(handle(level, "level")?.level.restore(file_text(text, length)?)?))
        })
    }
}

/// Frees a level, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cluefall_level_free(level: *mut CluefallLevel) {
    // SAFETY: the crate's rule for pointers.
    unsafe { free(level) }
}

fn read_feedback(number: i32, lives: i32) -> Result<Feedback, Failure> {
    let is = |feedback: CluefallFeedback| number == feedback as i32;
    match u8::try_from(lives) {
        _ if is(CluefallFeedback::Clues) => Ok(Feedback::Clues),
        _ if is(CluefallFeedback::None) => Ok(Feedback::None),
        _ if is(CluefallFeedback::CrossOut) => Ok(Feedback::CrossOut),
        _ if !is(CluefallFeedback::Mistakes) => {
            Err(Failure::bad_argument(format!("{number} is no kind of feedback")))
        }
        Ok(lives @ 1..) => Ok(Feedback::Mistakes { lives }),
        _ => Err(Failure::bad_argument(format!("`lives` is {lives}, and may be from 1 to 255"))),
    }
}

impl CluefallLevel {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, info: List::default(), properties: List::default() }
    }

    fn info(&mut self) -> &[CluefallLevelInfo] {
        self.info.refill(|items, texts| {
            items.push(CluefallLevelInfo {
                id: texts.keep(self.level.id()),
                name: texts.keep(&self.level.meta().name),
                hash: texts.keep(&self.level.hash().to_string()),
            });
        })
    }

    fn properties(&mut self) -> &[CluefallProperty] {
        self.properties.refill(|items, texts| {
            for (name, property) in &self.level.meta().properties {
                let value = match property {
                    Property::Text(text) => text.clone(),
                    Property::Integer(number) => number.to_string(),
                    Property::Number(number) => number.to_string(),
                    Property::Switch(is_on) => is_on.to_string(),
                };
                items.push(CluefallProperty { name: texts.keep(name), value: texts.keep(&value) });
            }
        })
    }
}
