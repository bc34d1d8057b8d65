//! A playtest's results: each attempt replayed, counted once, and summed up for the version of the level that it was on.

mod attempt;
mod figures;
mod heat;
mod playtest;
mod rate;
mod replay;
mod version;

pub use attempt::{Attempt, Counted, PlayedMoves, PlayerOpinion, SetAside};
pub use figures::{PlayerFigures, bot_limit_left};
pub use heat::MoveHeat;
pub use playtest::{Playtest, VersionResults};
pub use rate::PlayerRate;
pub use version::version_of;
