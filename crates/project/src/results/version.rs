//! Which edits of a level keep its results.

use cluefall_files::{LevelHash, level_hash};

use crate::level::Puzzle;

/// The version of a level, which changes with any edit that changes its play. It is the level's hash without the move
/// bonus, which is set with the stars and changes only a winning score.
pub fn version_of(puzzle: &Puzzle) -> LevelHash {
    let mut puzzle = puzzle.clone();
    if let Some(level) = puzzle.match3_mut() {
        level.move_bonus = 0;
    }
    level_hash(&puzzle.into())
}
