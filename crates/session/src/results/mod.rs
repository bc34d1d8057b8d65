//! A playtest's results in the editor.

mod bot_heat;
mod open_results;

pub use bot_heat::BotHeat;
pub use open_results::{AddedResults, LevelResults, OpenResults};
