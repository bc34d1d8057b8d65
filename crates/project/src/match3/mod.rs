//! Editing, playing and measuring match-3 levels.

mod bookmark;
mod brush;
mod edit;
mod figures;
mod film;
mod generated;
mod hunt;
mod level_search;
mod log;
mod measure;
mod offshoot;
mod outside;
mod play;
mod run_list;
mod studies;
mod tuning;
mod why;
mod words;

pub use bookmark::Bookmark;
pub use brush::{Brush, paint_custom};
pub(crate) use edit::keep_rules_file;
pub use edit::{resize, starter};
pub use film::{MAX_GIF_FRAMES, to_gif};
pub use generated::{generated_document, save_generated};
pub use hunt::{find_game, set_breakpoints, watch_bot};
pub use level_search::{LevelSearch, Offer};
pub use log::{Log, is_log_file};
pub use measure::Measurement;
pub use offshoot::level_from_position;
pub use outside::OutsideBot;
pub use play::start;
pub use run_list::{RunList, RunOrder};
pub use studies::{Studies, Study};
pub use tuning::{Proposal, Tuning};
pub use why::{Reason, why};
