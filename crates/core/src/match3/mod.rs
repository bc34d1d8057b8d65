//! Match-3: levels, rules, and the engine that plays them.

mod arrange;
mod check;
mod custom;
mod engine;
mod flaw;
mod frame;
mod game;
mod goal;
mod level;
mod log;
mod mask;
mod moves;
mod outlook;
mod paths;
mod rules;
mod sandbox;
mod thing;
mod totals;

pub use custom::Custom;
pub use flaw::Flaw;
pub use frame::{
    Blast, BlastKind, Cause, Event, Frame, Group, Motion, Outcome, Phase, Position, Prize, Threat,
};
pub use game::{Game, View};
pub use goal::{Goal, Obstacle, SpecialKind};
pub use level::{Chest, Costs, Drop, Hazard, Level, Limit, MAX_SIDE, Tile, Wall, Weights};
pub use log::{LogEntry, LoggedBoard, Record, Spot};
pub use moves::Move;
pub use outlook::Outlook;
pub use paths::{Link, Paths};
pub use rules::{BombShape, Reward, Rules, Scoring, Shape};
pub use sandbox::{Fall, Origin, Sandbox};
pub use thing::{Color, Hue, MAX_LAYERS, Special, Thing};
pub use totals::Totals;
