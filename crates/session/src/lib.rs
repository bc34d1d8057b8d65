//! The editor's state, with no UI library: open documents and packs, undo, tools, playback and background jobs.
//!
//! Only [`match3`] and [`nonogram`] know what a cell holds.

pub mod analysis;
pub mod document;
pub mod jobs;
pub mod match3;
pub mod nonogram;
pub mod open_pack;
pub mod playback;
pub mod preferences;
pub mod recovery;
pub mod results;
pub mod tools;
pub mod watch;
