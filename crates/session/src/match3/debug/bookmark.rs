//! A reference to one frame of a game, as the level, seed and moves that reproduce it.

use std::path::Path;

use cluefall_core::match3::{Game, Level, Move};
use cluefall_project::storage::{self, LoadError};

use crate::match3::play::{StartError, start_game};
use crate::playback::{Playback, Seek};

/// A game to open in the debugger, and where in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    /// The level, with its rules.
    pub level: Level,
    /// The seed of the deal.
    pub seed: u64,
    /// The moves, legal or not.
    moves: Vec<Move>,
    /// Where the cursor goes from the first frame: `Seek::Frame(7)`, or `Seek::End`.
    position: Seek,
}

impl Bookmark {
    /// Creates a bookmark in the game that this level, seed and moves produce.
    pub fn new(level: Level, seed: u64, moves: Vec<Move>, position: Seek) -> Self {
        Self { level, seed, moves, position }
    }

    /// Creates a bookmark where the first `count` of these legal moves have been played.
    pub fn after_moves(level: Level, seed: u64, moves: Vec<Move>, count: usize) -> Self {
        let frames = Game::new_recorded(&level, seed).map_or(0, |(mut game, start)| {
            let turns = moves.iter().take(count).map(|chosen| game.play_recorded(chosen.clone()).1.len());
            start.len() + turns.sum::<usize>()
        });
        Self::new(level, seed, moves, Seek::Frame(frames.saturating_sub(1)))
    }

    /// Loads a replay as a bookmark at its start. If a move no longer has its recorded result, the game and
    /// the bookmark stop at that move, and the mismatch is returned too.
    pub fn from_replay(path: &Path) -> Result<(Self, Option<String>), LoadError> {
        let replay = storage::load_replay(path)?;
        let mut moves = replay.moves();
        let mismatch = replay.mismatch();
        moves.truncate(mismatch.as_ref().map_or(usize::MAX, |mismatch| mismatch.turn));
        let position = if mismatch.is_some() { Seek::End } else { Seek::Start };
        Ok((Self::new(replay.level, replay.seed, moves, position), mismatch.map(|it| it.message)))
    }

    /// Plays the whole game, and pauses at the bookmarked frame. Fails if the level cannot be played.
    pub fn open(&self) -> Result<Playback<Game>, StartError> {
        let mut playback = start_game(&self.level, self.seed)?;
        for action in &self.moves {
            playback.seek(Seek::End);
            playback.submit(action.clone());
        }
        playback.seek(Seek::Start);
        playback.seek(self.position);
        Ok(playback)
    }
}
