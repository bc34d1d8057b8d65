//! The public ways to play: a whole game, or single steps in a sandbox. Also the log of another engine's play.

mod evaluator;
mod game;
mod gesture;
mod hint;
mod log;
mod previews;
mod sandbox;
mod tracked_game;

pub use evaluator::Evaluator;
pub use game::{Game, View};
pub use gesture::Gesture;
pub use hint::hint;
pub use log::{LogEntry, LogPlace, LogStatement, LoggedBoard};
pub use previews::{MovePreviews, Preview};
pub use sandbox::Sandbox;
pub use tracked_game::TrackedGame;
