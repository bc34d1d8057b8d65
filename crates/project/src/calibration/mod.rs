//! Fits a calibration to the files in which players' results come, and gathers their games for training a bot.

mod data;
mod fit;
mod games;
mod level_names;
mod totals;

pub use data::{CalibrationData, DataError, DataOptions};
pub use fit::{CalibrateError, Calibrated};
pub use games::{RecordedGames, has_recorded_games};
pub use totals::LevelAttempts;
