//! The vocabulary of the game, whatever the level: elements and their effects, things, moves, goals and rule sets.

mod booster;
pub mod built_in;
mod classic;
mod color;
mod custom;
mod effect;
mod element;
mod file;
mod flaw;
mod goal;
mod input;
mod moves;
mod name;
mod pattern;
mod reward;
mod rules;
pub(super) mod sentence;
mod thing;
mod token;

pub use booster::{Booster, BoosterUse};
pub use color::{Color, ColorSet};
pub use custom::Custom;
pub use effect::{Effect, NewColor, Onto, Place, Zone};
pub use element::{ColorRule, Element, ElementPatch, Hit, Reset, Role, Slot, Trigger};
pub use file::RulesFile;
pub use flaw::RuleFlaw;
pub use goal::Goal;
pub use input::Input;
pub use moves::{Aim, Move};
pub use name::Name;
pub use pattern::Pattern;
pub use reward::{Reward, RewardName, RewardWave, Shape};
pub use rules::{BombShape, Combination, Rules, Scoring};
pub use thing::{Item, ItemColor, Thing};
