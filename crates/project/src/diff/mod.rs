//! What changed between two versions of a level or of a rule set.

mod level;
mod rules;
mod win_rate;
mod words;

pub use level::{FieldChange, LevelDiff};
pub use win_rate::RateChange;
