//! Another program as a bot, over its standard input and output.

mod error;
mod line_protocol;
mod process_tree;

use std::time::Duration;

use cluefall_core::match3::{Level, Move, View};
use cluefall_core::{BoxError, Random};
use cluefall_files::match3::write_request;
use cluefall_sim::match3::Policy;

use crate::level::IllegalMove;
use error::BotError;
use line_protocol::LineProtocol;

/// The most characters of a bad answer that an error quotes.
const LONGEST_QUOTE: usize = 60;
/// The most legal moves that an error lists.
const MOST_MOVES_LISTED: usize = 40;

/// One copy of a program that chooses moves. It starts when it is first asked for one, and ends, with any
/// children, when it fails or is dropped.
pub struct ExternalBot {
    command: String,
    timeout: Duration,
    protocol: Option<LineProtocol>,
    /// The level that is being played.
    level: Option<Level>,
    /// The board of this game that the last request was about. The first on each board describes it.
    described_board: Option<usize>,
}

impl ExternalBot {
    /// Makes a bot of `command`, a program's file or a line for the system's shell. `timeout` limits each answer.
    pub fn new(command: &str, timeout: Duration) -> Self {
        Self { command: command.into(), timeout, protocol: None, level: None, described_board: None }
    }

    fn ask(&mut self, view: View<'_>, random: &mut Random) -> Result<Move, BotError> {
        let level = self.level.as_ref().ok_or(BotError::NoGame)?;
        // The process is put back only after a legal answer, so any failure ends it at once.
        let mut protocol = match self.protocol.take() {
            Some(running) => running,
            None => LineProtocol::start(&self.command).map_err(BotError::NotStarted)?,
        };
        let board = view.board_index();
        let is_new_board = self.described_board.replace(board) != Some(board);
        let request = write_request(view, level, is_new_board, random.next_u64() as u32);
        let chosen = legal_move(&protocol.ask(request, self.timeout)?, view)?;
        self.protocol = Some(protocol);
        Ok(chosen)
    }
}

impl Policy for ExternalBot {
    fn begin_game(&mut self, level: &Level) -> Result<(), BoxError> {
        self.level = Some(level.clone());
        self.described_board = None;
        Ok(())
    }

    fn choose_move(&mut self, view: View<'_>, random: &mut Random) -> Result<Move, BoxError> {
        Ok(self.ask(view, random)?)
    }
}

impl Drop for ExternalBot {
    fn drop(&mut self) {
        if let Some(protocol) = self.protocol.take() {
            protocol.finish();
        }
    }
}

fn legal_move(answer: &str, view: View<'_>) -> Result<Move, BotError> {
    let chosen: Move =
        answer.parse().map_err(|_| BotError::NotAMove(answer.chars().take(LONGEST_QUOTE).collect()))?;
    if matches!(chosen, Move::Booster(..)) {
        return Err(BotError::Booster(chosen));
    }
    if view.is_legal(&chosen) {
        return Ok(chosen);
    }
    let reason = IllegalMove::of(&view.lookahead_game(0), &chosen).unwrap_or(IllegalMove::GameOver);
    let mut moves = view.legal_moves();
    moves.sort();
    let mut legal: Vec<_> = moves.iter().take(MOST_MOVES_LISTED).map(Move::to_string).collect();
    legal.extend((moves.len() > MOST_MOVES_LISTED).then(|| "and others".into()));
    Err(BotError::IllegalMove { chosen, reason, legal: legal.join(" ") })
}
