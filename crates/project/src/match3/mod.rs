//! Editing, playing and measuring match-3 levels.

mod edit;
mod measure;
mod play;

pub(crate) use edit::keep_rules_file;
pub use edit::{Brush, resize, starter};
pub use measure::Measurement;
pub use play::start;
