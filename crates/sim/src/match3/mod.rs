//! Bots and batches for match-3 levels.

mod batch;
mod bot;
mod report;

pub use batch::Batch;
pub use bot::{Bot, UnknownBot};
pub use report::Report;
