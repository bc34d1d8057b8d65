//! A match-3 game as a player has it: gestures, moves with their events, boosters, and its save and replay.

use cluefall_core::match3::{
    self, Aim, Game, Gesture, Level, Move, Name, Outcome, Piece, PieceEvent, TrackedGame,
};
use cluefall_files::match3::{Replay, write_replay_with_json};
use cluefall_files::{Save, write_save};

use crate::{Cell, Error, LevelHash};

/// A game of a match-3 level. Points are in cells: (0.5, 0.5) is the middle of the top left one.
#[derive(Clone, Debug)]
pub struct Match3Game {
    tracked: TrackedGame,
    gesture: Gesture,
    hash: LevelHash,
    seed: u64,
    moves: Vec<Move>,
}

impl Match3Game {
    pub(crate) fn new(level: &Level, hash: LevelHash, seed: u64) -> Result<Self, Error> {
        let tracked = TrackedGame::new(level, seed).map_err(|flaw| Error::CannotStart(flaw.message))?;
        Ok(Self { tracked, gesture: Gesture::default(), hash, seed, moves: Vec::new() })
    }

    /// The game as it stands, with its level, score, goals and legal moves.
    pub const fn state(&self) -> &Game {
        self.tracked.game()
    }

    /// The pieces on the board, in the order of drawing.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.tracked.pieces()
    }

    /// The events of the start, or of the latest move.
    pub fn events(&self) -> &[PieceEvent] {
        self.tracked.events()
    }

    /// As [`Game::restate`](crate::Game::restate).
    pub fn restate(&mut self) {
        self.tracked.restate();
    }

    /// Plays a move or a booster, and returns whether it was legal. An illegal one changes nothing, though a swap has the
    /// events of going there and back. A booster that was badly aimed stays chosen.
    pub fn play(&mut self, chosen: &Move) -> bool {
        let is_legal = self.tracked.play(chosen);
        if is_legal {
            self.moves.push(chosen.clone());
            self.gesture.cancel();
        } else if let Move::Booster(name, _) = *chosen {
            self.choose_booster(name);
        }
        is_legal
    }

    pub(crate) fn play_text(&mut self, text: &str) -> Result<bool, Error> {
        self.tracked.clear_events();
        Ok(self.play(&text.parse::<Move>().map_err(|error| Error::NotAMove(error.to_string()))?))
    }

    /// The legal moves and boosters that were played, in order.
    pub fn moves_made(&self) -> &[Move] {
        &self.moves
    }

    /// A good move, which is the same each time that it is asked for.
    pub fn hint(&self) -> Option<Move> {
        match3::hint(self.state())
    }

    /// The booster that lets a game go on after its moves or time have run out, if that is how it was lost.
    pub fn extra_moves(&self) -> Option<Move> {
        let game = self.state();
        let mut boosters = game.level().rules.boosters.iter().map(|it| Move::Booster(it.name, Aim::None));
        boosters.find(|booster| game.outcome() == Outcome::Lost && game.is_legal(booster))
    }

    /// Puts the pointer down.
    pub fn press(&mut self, at: (f32, f32)) {
        self.gesture.press(self.tracked.game(), at);
    }

    /// Moves the pointer while it is down. Returns the swap that this makes, for the caller to play.
    pub fn drag(&mut self, to: (f32, f32)) -> Option<Move> {
        self.gesture.drag(self.tracked.game(), to)
    }

    /// Lifts the pointer. Returns the move that this makes, for the caller to play.
    pub fn release(&mut self) -> Option<Move> {
        self.gesture.release(self.tracked.game())
    }

    /// Drops the gesture and the chosen booster.
    pub fn cancel(&mut self) {
        self.gesture.cancel();
    }

    /// Chooses a booster. Returns its move if it needs no cell; otherwise the next gesture uses it.
    pub fn choose_booster(&mut self, name: Name) -> Option<Move> {
        self.gesture.choose_booster(self.tracked.game(), name)
    }

    /// The booster that the next gesture uses.
    pub const fn chosen_booster(&self) -> Option<Name> {
        self.gesture.booster()
    }

    /// The path so far, or the cell that waits for a second click.
    pub fn selection(&self) -> &[Cell] {
        self.gesture.cells()
    }

    /// As [`Game::save`](crate::Game::save).
    pub fn save(&self) -> String {
        let moves = self.moves.iter().map(Move::to_string).collect();
        write_save(&Save { level: self.hash, seed: self.seed, feedback: None, moves })
    }

    /// The text of a replay file, which holds the level and opens in the editor's debugger.
    pub fn replay(&self) -> Result<String, Error> {
        let replay = Replay::record(self.state().level(), self.seed, self.moves.iter().cloned());
        Ok(write_replay_with_json(&replay.map_err(|flaw| Error::CannotStart(flaw.message))?))
    }
}
