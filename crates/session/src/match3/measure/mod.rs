//! Keeps a level's difficulty up to date as it is edited.

mod live_measurement;
mod live_settings;
mod live_stats;
mod on_demand;
mod run_list;

pub use live_measurement::{LiveMeasurement, MAX_LIVE_RUNS, board_without_goal};
pub use live_settings::{BrokenSettings, LiveSettings};
pub use on_demand::{Analysis, OnDemandAnalyses};
pub use run_list::{RunList, RunOrder};
