//! The match-3 formats: levels, rules, replays, bots, calibrations, audit logs and the external bot protocol.
//!
//! ```
//! use cluefall_files::match3::{read_level, write_level};
//!
//! let text = r#"Match3(rules: "plain", colors: {Red: 1, Blue: 2}, limit: Moves(5), board: ["R . x"])"#;
//! let level = read_level(text.as_bytes(), |name| Err(format!("there is no {name}").into()))?;
//! assert!(write_level(&level).contains(r#""r  .  x1","#));
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

#[cfg(feature = "tools")]
mod attempts;
mod bot;
mod calibration;
mod cell_lists;
mod enums;
mod flaws;
mod log;
mod names;
mod protocol;
mod read;
mod read_board;
mod replay;
mod rows;
mod rules;
mod schema;
mod tokens;
mod write;

#[cfg(feature = "tools")]
pub use attempts::{AttemptNotes, AttemptRow, ColumnMapping, MappingError, read_attempts};
pub(crate) use bot::{bot_file, format_naming};
pub use bot::{read_bot, write_bot};
pub(crate) use calibration::calibration_file;
pub use calibration::{read_calibration, write_calibration};
pub use cell_lists::{ConveyorError, conveyor_text, parse_conveyor, rectangles};
pub use log::{MAX_LOG_BYTES, read_log, read_log_in_game};
pub use protocol::write_request;
pub use read::{read_level, read_level_in_game, read_level_with_rules};
pub use replay::{Replay, ReplayMismatch, read_replay, write_replay, write_replay_with_json};
pub use rows::{RowLayer, played_rows, rows};
pub(crate) use rules::whole_rules_file;
pub use rules::{
    extends_of, read_rules, read_rules_extending, traits_text, write_rules, write_rules_extending,
};
pub(crate) use write::level_file;
pub use write::write_level;

pub use crate::format_1::chest_layers;
