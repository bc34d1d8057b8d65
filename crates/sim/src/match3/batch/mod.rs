//! Measures a level by playing it many times.

mod board_report;
mod histogram;
mod made;
mod obstacles;
mod report;
mod run;
mod runner;
mod stars;
mod what_if;
mod worker;
mod worth;

pub use board_report::{BoardReport, HeatMaps};
pub use histogram::Histogram;
pub use obstacles::{ObstaclePlace, PlacedObstacle};
pub use report::BatchReport;
pub use run::Run;
pub use runner::{Batch, BatchError};
pub use stars::StarSuggestion;
pub use what_if::ObstacleEffect;
pub use worth::BoosterWorth;
