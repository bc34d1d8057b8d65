//! Finds the problems in one file.

use std::path::Path;

use cluefall_core::Problem;

use crate::game_config::{self, LoadedGameConfig};
use crate::level::{DEFAULT_TIMEOUT, element_problems};
use crate::storage::{self, LevelContext, LoadError};

/// Returns the problems in a file of any kind, errors first. A replay that still matches has none.
pub fn check_file(path: &Path) -> Result<Vec<Problem>, LoadError> {
    if storage::is_replay_file(path) {
        let help = "if the change is meant, save the replay again";
        let mismatch = storage::load_replay(path)?.mismatch();
        return Ok(Vec::from_iter(mismatch.map(|it| Problem::error("replay-differs", it.message, help))));
    }
    if storage::is_game_file(path) {
        return Ok(LoadedGameConfig::open(path)?.problems().into());
    }
    if storage::is_rules_file(path) {
        return Ok(element_problems(&storage::load_rules(path)?.elements));
    }
    let Some(storage::PuzzleFile { puzzles, notes }) = storage::load_any(path)? else {
        return Ok(Vec::new());
    };
    let mut problems: Vec<_> =
        puzzles.iter().flat_map(|puzzle| puzzle.problems_within(DEFAULT_TIMEOUT)).collect();
    let help = "to be rid of this warning, save each puzzle as a level with `cluefall convert`";
    problems.extend(notes.into_iter().map(|note| Problem::warning("import-note", note, help)));
    if let Some(game) = LevelContext::find(path)?.load_game()? {
        problems.extend(puzzles.iter().flat_map(|puzzle| game_config::problems_in(&game, puzzle)));
        problems.sort_by_key(|problem| problem.severity);
    }
    Ok(problems)
}
