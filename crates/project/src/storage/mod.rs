//! The one place that reads and writes a designer's files.

mod archive;
mod bitmap;
mod bot;
mod bytes;
mod calibration;
mod context;
mod error;
mod exported;
mod game_config;
mod interruption;
mod listing;
mod load;
mod lock;
mod log;
mod overwrite;
mod own_output;
mod pack;
mod pack_index;
mod puzzle_file;
mod puzzles;
mod replay;
mod results;
mod rules_chain;
mod rules_file;
mod save;
mod save_all;
mod save_fit;
#[cfg(test)]
mod tests;
mod tracked;

pub(crate) use archive::{extract_archive, is_zip_file};
pub use bitmap::{import_bitmap, is_bitmap_file, load_bitmap};
pub use bot::load_bot;
pub(crate) use bot::{bot_of_pack, bots_beside};
pub use bytes::{RESERVED_STEMS, is_results_file, read_within, standard_file};
pub(crate) use bytes::{kind_of, open_file};
pub use calibration::CalibrationFile;
pub(crate) use calibration::{CALIBRATION_FILE, calibration_folder, calibration_path, level_folders};
pub use context::LevelContext;
pub(crate) use error::invalid;
pub use error::{LoadError, SaveError, refused, unusable};
pub use exported::{PACK_FILE, is_pack_file};
pub(crate) use exported::{is_exported, path_in_export, stem_of};
pub use game_config::GAME_FILE;
pub(crate) use game_config::{is_game_file, load_game, load_picture};
pub use interruption::{after_saves, before_first_save};
pub use listing::level_files;
pub(crate) use listing::ron_files;
pub use load::{is_rules_file, load_level};
pub use log::{GameLog, UnusableRules, is_log_file, save_proposed_rules};
pub use overwrite::{LEVEL_KINDS, OutputKind, require_kind_at, require_replaceable, save_output};
pub(crate) use own_output::LevelIdentity;
pub(crate) use pack::load_stored;
pub use pack::{load_pack, pack_file_for};
pub use puzzle_file::PuzzleFile;
pub(crate) use puzzles::load_any;
pub use puzzles::{is_foreign, load_puzzle, load_puzzle_file, load_puzzles, load_version, nonogram_files};
pub(crate) use replay::replay_files;
pub use replay::{is_replay_file, load_replay, save_replay};
pub use results::{RESULTS_FOLDER, keep_results, load_results, results_files, results_folder};
pub use rules_chain::{
    RulesError, load_rules, load_rules_after_saving, load_rules_version, load_rules_with, rules_chain,
    save_rules,
};
pub use rules_file::{KnownRulesFiles, point_at_rules, relocate_rules, rules_file_of};
pub(crate) use rules_file::{RulesCopyError, relocate_copy};
pub(crate) use save::{has_contents, needs_writing, with_comments};
pub use save::{save, save_ron};
pub use save_all::SaveCounts;
pub(crate) use save_all::save_all;
pub use save_fit::{save_bot, save_calibration};
pub use tracked::{OnDisk, TrackedFile};
