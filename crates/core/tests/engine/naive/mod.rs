//! A simple cell-by-cell engine, written from `docs/rules.md`. It takes only the random choices from the real engine's
//! frames, asserts that the rules permit each, and computes everything else itself.

pub(crate) mod board;
mod boosters;
mod damage;
mod fall;
mod flights;
pub(crate) mod groups;
mod hit_effects;
mod hits;
mod joined;
mod later_effects;
pub(crate) mod moves;
mod played;
mod put;
mod rewards;
pub(crate) mod routes;
mod spawn;
mod state;
mod timers;
mod turn;
mod walkers;
mod wave;
mod zones;

pub(crate) use state::{MechanicCounts, Naive, variant};
