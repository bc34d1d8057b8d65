//! Bots and batches for match-3 levels.

mod appraisal;
mod batch;
mod bot;
mod player;
mod report;

pub use batch::Batch;
pub use bot::{Bot, UnknownBot};
pub use player::Player;
pub use report::Report;
