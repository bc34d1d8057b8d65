//! Plays Cluefall's exported packs in a game, by the very rules that were measured. The game only draws and animates.
//!
//! Read a [`Pack`], load a [`Level`] and start a [`Game`]. Each move gives events about pieces with lasting ids. This
//! crate does no I/O and reads no clock, so it runs on any platform, WebAssembly included.
//!
//! ```
//! use cluefall_runtime::match3::Change;
//! use cluefall_runtime::{Game, Pack};
//!
//! # let level = cluefall_files::AnyLevel::Match3(cluefall_runtime::match3::Level::new(8, 8));
//! # let text = cluefall_files::json::write_level(&cluefall_files::json::ExportedLevel::new(level, "gate"));
//! let level = Pack::read(&text)?.level(0)?;
//! let Game::Match3(mut game) = level.start(7)? else { return Ok(()) };
//! let chosen = game.hint().unwrap();
//! assert!(game.play(&chosen));
//! assert!(game.events().iter().any(|event| matches!(event.change, Change::Removed { .. })));
//!
//! let restored = level.restore(&game.save())?;
//! assert_eq!(restored.score(), game.state().score());
//! # Ok::<(), cluefall_runtime::Error>(())
//! ```

#![warn(missing_debug_implementations)]

mod error;
mod game;
mod level;
mod match3_game;
mod nonogram_game;
mod pack;

pub use cluefall_core::{Area, Cell, Direction, Meta, Property, match3, nonogram};
pub use cluefall_files::json::{ShippedEntry as Entry, ThingId};
pub use cluefall_files::{AnyLevel, LevelHash, ReadError};
pub use error::Error;
pub use game::Game;
pub use level::Level;
pub use match3_game::Match3Game;
pub use nonogram_game::{MarkCause, NonogramEvent, NonogramGame};
pub use pack::Pack;
