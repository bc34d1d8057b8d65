//! Measures a level by playing it many times.

mod board_report;
mod error;
mod estimate;
mod histogram;
mod made;
mod obstacles;
mod prediction;
mod report;
mod rounds;
mod run;
mod runner;
mod seeds;
mod stars;
mod what_if;
mod worker;
mod worth;

pub use board_report::{BoardReport, HeatMaps};
pub use error::BatchError;
pub use estimate::{Estimate, Unfamiliar};
pub use histogram::Histogram;
pub use obstacles::{ObstaclePlace, PlacedObstacle};
pub(super) use prediction::BotFigures;
pub use prediction::mechanics_of;
pub use report::BatchReport;
pub use run::Run;
pub use runner::Batch;
pub use stars::StarSuggestion;
pub use what_if::ObstacleEffect;
pub use worth::BoosterWorth;
