//! The built-in bots, and the trait for a bot of your own.

mod bot;
mod player;
mod policy;
mod rollouts;
mod spender;
mod trials;

pub use bot::{Bot, UnknownBot};
pub use player::Player;
pub use policy::Policy;
pub use spender::BoosterTiming;
pub(super) use spender::Spender;
