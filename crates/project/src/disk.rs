//! The one place that reads and writes a designer's files.

mod attempts;
mod bitmap;
mod calibration;
mod load;
mod puzzles;
mod replay;
mod save;
#[cfg(test)]
mod tests;

pub use attempts::load_attempts;
pub use bitmap::{Bitmap, Import, Inks, is_bitmap_file, load_bitmap};
pub use calibration::{Calibration, calibration_beside, load_calibration, save_calibration};
pub use load::{LoadError, is_rules_file, level_files, load_level};
pub(crate) use load::{folder_of, read_within};
pub(crate) use load::{kind_of, load_rules};
pub use load::{puzzle_files, ron_files};
pub(crate) use puzzles::load_any;
pub use puzzles::{is_foreign, load_puzzle, load_puzzles, nonogram_files};
pub use replay::{is_replay_file, load_replay, save_replay};
pub use save::{SaveError, save};
