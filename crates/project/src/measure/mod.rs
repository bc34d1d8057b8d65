//! Measures how hard a level is, and compares that with its band.

mod balance;
mod band;
mod cache;
mod curve;
mod difficulty;
mod limit;
mod measurer;
mod play_only;
mod settings;

pub use balance::Balance;
pub use band::{Band, BandStatus, win_rate_status};
pub use cache::DifficultyCache;
pub use curve::{Curve, CurveShape};
pub use difficulty::{Difficulty, Solvability, WinRate, grade_height};
pub(crate) use difficulty::{REASONINGS, grade_numbered, reasoning_name};
pub use limit::{LimitFit, fit_limit, limit_for_win_rate};
pub use measurer::LevelMeasurer;
pub(crate) use settings::PackSettings;
pub use settings::{CalibrationChoice, MeasureOverrides, MeasureSettings, MeasureSources};
