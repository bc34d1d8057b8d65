//! Bots and batches for match-3 levels.
//!
//! | To | Begin with |
//! |---|---|
//! | measure how hard a level is | [`Batch`], which gives a [`BatchReport`] |
//! | have a bot choose one move | [`Player`] |
//! | measure with a bot of your own | [`Policy`] |
//! | find the obstacles that matter | [`Batch::what_if`] |
//! | find what each booster is worth | [`Batch::booster_worth`] |
//! | match a bot's skill to real players | [`SkillFit`] |
//! | find a game in which something happens | [`SeedSearch`] |
//! | make or tune levels | [`generate`] |
//! | check another game's log against the rules | [`Audit`] |
//!
//! Long work runs on the current [rayon](https://docs.rs/rayon) pool. Where it takes a `cancel` flag, another
//! thread may set that to stop it.

mod audit;
mod batch;
mod bots;
mod calibrate;
pub mod generate;
mod search;

pub use audit::{Audit, AuditStep, Departure, Fault, Unchecked, UncheckedReason, UnknownDeparture};
pub use batch::{
    Batch, BatchError, BatchReport, BoardReport, BoosterWorth, HeatMaps, Histogram, ObstacleEffect,
    ObstaclePlace, PlacedObstacle, Run, StarSuggestion,
};
pub use bots::{BoosterTiming, Bot, Player, Policy, UnknownBot};
pub use calibrate::{FitError, LevelPrediction, LevelRates, SkillFit};
pub use search::{Breakpoint, BreakpointHit, SeedSearch};
