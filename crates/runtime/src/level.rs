//! A loaded level, from which games are started and restored.

use cluefall_core::nonogram::Feedback;
use cluefall_files::json::ShippedLevel;
use cluefall_files::{level_hash, read_save};

use crate::{AnyLevel, Error, Game, LevelHash, Match3Game, Meta, NonogramGame};

/// A level of either kind. It serves for any number of games.
#[derive(Clone, Debug)]
pub struct Level {
    shipped: ShippedLevel,
    hash: LevelHash,
}

impl Level {
    pub(crate) fn new(shipped: ShippedLevel) -> Self {
        Self { hash: level_hash(&shipped.level), shipped }
    }

    /// Reads one level's JSON file.
    pub fn read(text: &str) -> Result<Self, Error> {
        Ok(Self::new(ShippedLevel::read(text)?))
    }

    /// Its id, which never changes.
    pub fn id(&self) -> &str {
        &self.shipped.id
    }

    /// Its name, notes, tags and custom properties.
    pub fn meta(&self) -> &Meta {
        self.puzzle().meta()
    }

    /// A hash of all that decides its play. A save fits only a level with the same one.
    pub const fn hash(&self) -> LevelHash {
        self.hash
    }

    /// Its boards, goals and rules, or its clues.
    pub const fn puzzle(&self) -> &AnyLevel {
        &self.shipped.level
    }

    /// Starts a game. A nonogram has no use for the seed, and shows its clues as done.
    pub fn start(&self, seed: u64) -> Result<Game, Error> {
        self.start_with(seed, Feedback::default())
    }

    /// As [`Level::start`], with the feedback for a nonogram.
    pub fn start_with(&self, seed: u64, feedback: Feedback) -> Result<Game, Error> {
        Ok(match self.puzzle() {
            AnyLevel::Match3(level) => Game::Match3(Match3Game::new(level, self.hash, seed)?),
            AnyLevel::Nonogram(level) => Game::Nonogram(NonogramGame::new(level, self.hash, feedback)?),
        })
    }

    /// Restores a game from the text of its save. Its pieces have the ids that they had, and its events state it as it
    /// stands.
    pub fn restore(&self, save: &str) -> Result<Game, Error> {
        let save = read_save(save)?;
        if save.level != self.hash {
            return Err(Error::OtherVersion { saved: save.level, level: self.hash });
        }
        let mut game = self.start_with(save.seed, save.feedback.unwrap_or_default())?;
        for (number, text) in (1..).zip(save.moves) {
            if game.play(&text) != Ok(true) {
                return Err(Error::UnplayableSave { number, text });
            }
        }
        game.restate();
        Ok(game)
    }
}
