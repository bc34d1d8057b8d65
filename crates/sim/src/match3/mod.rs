//! Bots and batches for match-3 levels.

mod appraisal;
mod audit;
mod batch;
mod bot;
mod player;
mod report;

pub use audit::{Audit, Departure, Fault, Step, UnknownDeparture};
pub use batch::Batch;
pub use bot::{Bot, UnknownBot};
pub use player::Player;
pub use report::Report;
