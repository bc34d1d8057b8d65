//! What the debugger shows of a game, and what it saves from one.

mod bookmark;
mod breakpoints;
mod explain;
mod gif;
mod level_from_position;
mod phases;

pub use bookmark::Bookmark;
pub use breakpoints::{find_game, set_breakpoints, watch_bot};
pub use explain::{Reason, explain_cell};
pub use gif::{GifError, MAX_GIF_FRAMES, to_gif};
pub use level_from_position::level_from_position;
pub use phases::phase_diagram;
