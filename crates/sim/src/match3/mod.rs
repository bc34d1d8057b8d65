//! Bots and batches for match-3 levels.
//!
//! | To | Begin with |
//! |---|---|
//! | measure how hard a level is | [`Batch`], which gives a [`BatchReport`] |
//! | have a bot choose one move | [`Player`] |
//! | measure with a bot of your own | [`Policy`] |
//! | find the obstacles that matter | [`Batch::what_if`] |
//! | find what each booster is worth | [`Batch::booster_worth`] |
//! | predict real players' win rate | [`CalibrationFit`], and [`Batch::calibration`] |
//! | tune a bot, or fit one to people's moves | [`SelfPlay`], [`MoveFit`] |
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
mod train;

pub use audit::{
    Audit, AuditStep, Departure, Fault, RuleProposal, Setting, Unchecked, UncheckedReason, UnknownDeparture,
};
pub use batch::{
    Batch, BatchError, BatchReport, BoardReport, BoosterWorth, Estimate, HeatMaps, Histogram, ObstacleEffect,
    ObstaclePlace, PlacedObstacle, Run, StarSuggestion, Unfamiliar, mechanics_of,
};
pub use bots::{BoosterTiming, Player, Policy};
pub use calibrate::{
    CalibrationFit, FitError, LevelPrediction, LevelSample, ModelKind, PlayerOnLevel, PlayerTier,
    Progression, Stall, fit_spread,
};
pub use cluefall_core::match3::Bot;
pub use search::{Breakpoint, BreakpointHit, SeedSearch};
pub use train::{MoveFit, RecordedGame, SelfPlay, TrainError, TunedBot};
