//! Bots and batches for match-3 levels.

mod appraisal;
mod audit;
mod batch;
mod bot;
mod breakpoint;
mod chooser;
mod fit;
pub mod generate;
mod histogram;
mod player;
mod report;
mod run;
mod search;
mod what_if;
mod worker;

pub use audit::{Audit, Departure, Fault, Step, UnknownDeparture};
pub use batch::{Batch, BatchError};
pub use bot::{Bot, UnknownBot};
pub use breakpoint::Breakpoint;
pub use chooser::Chooser;
pub use fit::{Evidence, Fit, FitError, Prediction};
pub use histogram::Histogram;
pub use player::Player;
pub use report::{Heat, Report};
pub use run::Run;
pub use search::{Search, Sighting};
pub use what_if::{Effect, Hindrance};
