//! People's match-3 games, from a playtest's results and from replays.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_sim::match3::RecordedGame;

use crate::paths::canonical;
use crate::results::{PlayedMoves, Playtest};
use crate::storage::{self, LoadError, unusable};

/// The games in some files.
#[derive(Debug)]
pub struct RecordedGames {
    /// The games.
    pub games: Vec<RecordedGame>,
    /// The results files among them, with what could not be used.
    pub playtest: Playtest,
}

/// Whether a path is a results file or a replay, or a folder that has some and no levels.
pub fn has_recorded_games(path: &Path) -> bool {
    if !path.is_dir() {
        return storage::is_results_file(path) || storage::is_replay_file(path);
    }
    let has_games = storage::results_files(path).is_ok() || storage::replay_files(path).is_ok();
    has_games && storage::level_files(path).is_err() && !storage::pack_file_for(path).exists()
}

impl RecordedGames {
    /// Loads results files, replays, and folders of either. A replay that does not play as it was recorded is an error.
    pub fn load(paths: &[PathBuf]) -> Result<Self, LoadError> {
        let mut results = Vec::new();
        let mut replays = Vec::new();
        for path in paths {
            if path.is_dir() {
                results.extend(storage::results_files(path).unwrap_or_default());
                replays.extend(storage::replay_files(path).unwrap_or_default());
            } else if storage::is_replay_file(path) {
                replays.push(path.clone());
            } else {
                results.push(path.clone());
            }
        }
        replays.sort_by_cached_key(|file| canonical(file));
        replays.dedup_by_key(|file| canonical(file));
        let mut games = Vec::new();
        for file in replays {
            let replay = storage::load_replay(&file)?;
            if let Some(mismatch) = replay.mismatch() {
                return Err(unusable(
                    &file,
                    format!("it does not play as it was recorded: {}", mismatch.message),
                ));
            }
            games.push(RecordedGame {
                seed: replay.seed,
                moves: replay.moves(),
                level: Arc::new(replay.level),
            });
        }
        let playtest = Playtest::load(&results, &AtomicBool::new(false));
        let mut levels = HashMap::new();
        for attempt in playtest.attempts() {
            if let (Some(level), PlayedMoves::Match3(moves)) = (attempt.puzzle.match3(), &attempt.moves) {
                let level =
                    levels.entry(Arc::as_ptr(&attempt.puzzle)).or_insert_with(|| Arc::new(level.clone()));
                games.push(RecordedGame {
                    level: Arc::clone(level),
                    seed: attempt.record.seed,
                    moves: moves.clone(),
                });
            }
        }
        Ok(Self { games, playtest })
    }
}
