//! The C interface of [`cluefall_runtime`], which is also its WebAssembly module. `include/cluefall.h` is made from it.
//!
//! This is the only crate with `unsafe` code. No call unwinds into its host: each returns a [`CluefallCode`].
//!
//! # Safety
//!
//! In every function, a pointer is either null or valid for what its type and any length say. A handle has not been
//! freed, and no other thread is using it.

#![expect(clippy::missing_safety_doc, reason = "the crate's comment has the one rule for all its functions")]

mod boundary;
mod description;
mod events;
mod game;
mod game_lists;
mod gesture;
mod level;
#[cfg(target_arch = "wasm32")]
mod memory;
mod moves;
mod pack;
mod types;

pub use boundary::{CluefallCode, cluefall_error};
pub use game::*;
pub use game_lists::*;
pub use gesture::*;
pub use level::*;
pub use pack::*;
pub use types::*;

/// The version of the header's types and functions.
pub const CLUEFALL_INTERFACE: u32 = 1;

/// Returns the library's `CLUEFALL_INTERFACE`. A program that was built with another header must not use the library.
#[unsafe(no_mangle)]
pub extern "C" fn cluefall_interface() -> u32 {
    CLUEFALL_INTERFACE
}
