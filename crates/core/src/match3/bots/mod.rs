//! Bots and calibrations as plain data. `cluefall-sim` plays and fits them.

mod bot;
mod calibration;
mod feature;
mod strategy;
mod weights;

pub use bot::{Bot, OwnBot, UnknownBot};
pub use calibration::{BotTerm, Calibration, FittedLevel, Regression, SkillSpread};
pub use feature::{Feature, FeatureValues};
pub use strategy::{Search, Strategy};
pub(super) use weights::GREEDY;
