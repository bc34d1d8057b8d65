//! Runs the generator and the tuner in the background.

mod changes;
mod document;
mod level_search;
mod series;
mod tuning;

pub use document::generated_document;
pub use level_search::{GeneratedLevel, LevelSearch};
pub use series::{SeriesLevel, generate_series};
pub use tuning::{TunedLevel, Tuning};
