//! How bots choose their moves, and the trait for a bot of your own.

mod player;
mod policy;
mod rollouts;
mod spender;
mod trials;

pub use player::Player;
pub(super) use player::choose_move;
pub use policy::Policy;
pub use spender::BoosterTiming;
pub(super) use spender::Spender;
