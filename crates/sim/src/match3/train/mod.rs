//! Finds a bot's weights: by self-play for strength, or from people's moves for likeness.

mod choices;
mod likeness;
mod self_play;
mod split;

pub use choices::RecordedGame;
pub use likeness::MoveFit;
pub use self_play::{SelfPlay, TunedBot};
pub use split::TrainError;
