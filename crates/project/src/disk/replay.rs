//! Replay files.

use std::path::Path;

use cluefall_core::match3::{Level, Move};
use cluefall_files::Kind;
use cluefall_files::match3::{Replay, read_replay, write_replay};

use super::load::{LoadError, kind_of, read};
use super::save::{SaveError, save_ron};

/// Whether a file claims to hold a replay.
pub fn is_replay_file(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Replay)
}

/// Loads a replay, without playing it.
pub fn load_replay(path: &Path) -> Result<Replay, LoadError> {
    read_replay(&read(path)?).map_err(|mistake| LoadError::Invalid { path: path.into(), mistake })
}

/// Plays a game and saves its replay. The only thing that it replaces is another replay.
pub fn save_replay(path: &Path, level: &Level, seed: u64, moves: &[Move]) -> Result<(), SaveError> {
    let refused = |reason: String| SaveError { path: path.into(), reason: std::io::Error::other(reason) };
    if path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) && !is_replay_file(path) {
        return Err(refused("it holds something that is no replay: choose another name".into()));
    }
    let replay =
        Replay::record(level, seed, moves.iter().copied()).map_err(|flaw| refused(flaw.to_string()))?;
    let text = write_replay(&replay);
    read_replay(text.as_bytes())
        .map_err(|mistake| refused(format!("it would not load again: {}", mistake.cause)))?;
    save_ron(path, &text)
}
