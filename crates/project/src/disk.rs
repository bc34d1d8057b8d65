//! The one place that reads and writes a designer's files.

mod attempts;
mod calibration;
mod load;
mod replay;
mod save;
#[cfg(test)]
mod tests;

pub use attempts::load_attempts;
pub use calibration::{Calibration, calibration_beside, load_calibration, save_calibration};
pub(crate) use load::load_any;
pub use load::ron_files;
pub use load::{LoadError, is_rules_file, level_files, load_level};
pub(crate) use load::{folder_of, read_within};
pub(crate) use load::{kind_of, load_rules};
pub use replay::{is_replay_file, load_replay, save_replay};
pub use save::{SaveError, save};
