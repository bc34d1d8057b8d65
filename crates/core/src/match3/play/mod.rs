//! The public ways to play: a whole game, or single steps in a sandbox. Also the log of another engine's play.

mod game;
mod gesture;
mod log;
mod sandbox;

pub use game::{Game, Preview, View};
pub use gesture::Gesture;
pub use log::{LogEntry, LogPlace, LogStatement, LoggedBoard};
pub use sandbox::Sandbox;
