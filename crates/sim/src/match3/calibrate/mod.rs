//! Fits a [`Calibration`](cluefall_core::match3::Calibration) to players' results, and says what it means for a pack.

mod fit;
mod model;
mod progression;
mod sample;
mod spread;

pub use fit::{CalibrationFit, FitError, LevelPrediction};
pub use model::ModelKind;
pub use progression::{PlayerTier, Progression, Stall};
pub use sample::LevelSample;
pub use spread::{PlayerOnLevel, fit_spread};
