//! Replay files.

use std::path::{Path, PathBuf};

use cluefall_core::match3::{Level, Move};
use cluefall_files::match3::{Replay, read_replay, write_replay};
use cluefall_files::{FileKind, MAX_REPLAY_BYTES};

use super::bytes::{kind_of, read_within};
use super::error::{LoadError, SaveError, invalid, refused};
use super::listing::{files_where, is_listed};
use super::overwrite::{OutputKind, require_replaceable};
use super::save::save_ron;
use crate::paths::hide_rules_path;

/// Whether a file claims to hold a replay.
pub fn is_replay_file(path: &Path) -> bool {
    kind_of(path) == Some(FileKind::Replay)
}

/// A file itself, or the replays in a folder.
pub(crate) fn replay_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    files_where(path, |file| is_listed(file) && is_replay_file(file), "replays")
}

/// Loads a replay, without playing it.
pub fn load_replay(path: &Path) -> Result<Replay, LoadError> {
    read_replay(&read_within(path, MAX_REPLAY_BYTES)?).map_err(invalid(path))
}

/// Plays a game and saves its replay. Unless asked to `replace`, it writes over nothing but a replay.
pub fn save_replay(
    path: &Path,
    level: &Level,
    seed: u64,
    moves: &[Move],
    replace: bool,
) -> Result<(), SaveError> {
    require_replaceable(path, OutputKind::Replay, replace)?;
    let mut level = level.clone();
    hide_rules_path(&mut level);
    let replay = Replay::record(&level, seed, moves.iter().cloned())
        .map_err(|flaw| refused(path, &flaw.to_string()))?;
    let text = write_replay(&replay);
    read_replay(text.as_bytes())
        .map_err(|mistake| refused(path, &format!("it would not load again: {}", mistake.cause)))?;
    save_ron(path, &text)
}
