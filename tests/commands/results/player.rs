//! A player of a playtest, who plays through the runtime as the page does.

use cluefall_core::match3::Outcome;
use cluefall_core::nonogram::Feedback;
use cluefall_files::json::{ExportedLevel, write_level};
use cluefall_files::match3::{Replay, read_level, write_replay};
use cluefall_files::results::{
    AttemptOutcome, AttemptRecord, Opinion, PlayedLevel, ResultsFile, write_results,
};
use cluefall_files::{AnyLevel, nonogram};
use cluefall_runtime::Level;

pub(crate) struct Player(pub ResultsFile);

impl Player {
    pub(crate) fn named(name: &str) -> Self {
        Self(ResultsFile { pack: "Orchard".into(), player: name.into(), ..ResultsFile::default() })
    }

    /// Plays the moves on the level that has this text, at a second each. The attempt's id is the player's and a number.
    pub(crate) fn play(&mut self, id: &str, text: &str, seed: u64, moves: &[&str]) -> &mut AttemptRecord {
        let (level, text) = match read_level(text.as_bytes(), |_| Err("no file".into())) {
            Ok(level) => {
                let text = write_replay(&Replay::record(&level, 0, []).unwrap());
                (AnyLevel::Match3(level), text)
            }
            Err(_) => (AnyLevel::Nonogram(nonogram::read_level(text.as_bytes()).unwrap()), text.into()),
        };
        let feedback = matches!(level, AnyLevel::Nonogram(_)).then_some(Feedback::Clues);
        let level = Level::read(&write_level(&ExportedLevel::new(level, id))).unwrap();
        let mut game = level.start(seed).unwrap();
        moves.iter().for_each(|text| assert_eq!(game.play(text), Ok(true), "{text}"));
        let played = PlayedLevel { id: id.into(), version: level.hash(), text };
        if !self.0.levels.contains(&played) {
            self.0.levels.push(played);
        }
        let number = self.0.attempts.len() as u64 + 1;
        let outcome = game.outcome();
        self.0.attempts.push(AttemptRecord {
            id: format!("{}{number}", self.0.player),
            level: id.into(),
            version: level.hash(),
            started: 1_798_715_400_000 + number,
            last_played: 1_798_715_400_000 + number,
            seed,
            feedback,
            moves: moves.iter().map(|&text| text.into()).collect(),
            times: (1..=moves.len() as u64).map(|count| count * 1000).collect(),
            milliseconds: moves.len() as u64 * 1000,
            hints: 0,
            outcome: if outcome == Outcome::Playing {
                AttemptOutcome::GaveUp
            } else {
                AttemptOutcome::Game(outcome)
            },
            score: game.score(),
            problems: Vec::new(),
        });
        self.0.attempts.last_mut().unwrap()
    }

    /// Rates the level of the last attempt.
    pub(crate) fn rate(&mut self, rating: u8, comment: &str) {
        let last = self.0.attempts.last().unwrap();
        self.0.opinions.push(Opinion {
            level: last.level.clone(),
            version: last.version,
            given: last.started + self.0.opinions.len() as u64,
            rating: Some(rating),
            comment: comment.into(),
        });
    }

    pub(crate) fn text(&self) -> String {
        write_results(&self.0)
    }
}
