//! Runs the generator and the tuner in the background.

mod changes;
mod document;
mod level_search;
mod tuning;

pub use document::generated_document;
pub use level_search::{GeneratedLevel, LevelSearch};
pub use tuning::{TunedLevel, Tuning};
