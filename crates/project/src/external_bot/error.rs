//! The ways in which an external bot can fail.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use cluefall_core::match3::Move;

use crate::level::IllegalMove;

/// Why a program gave no usable move.
#[derive(Debug, thiserror::Error)]
pub(super) enum BotError {
    #[error("it was asked for a move before a game had begun")]
    NoGame,
    #[error("it could not be started: {0}. A script may need its interpreter, as in \"python3 bot.py\"")]
    NotStarted(io::Error),
    #[error("it ended without answering ({0})")]
    Exited(ExitStatus),
    #[error("it gave no answer within {} s. Does it end each answer with a newline, and flush it?", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("it closed its output without answering")]
    ClosedOutput,
    #[error(
        "it answered {0:?}, which is not a move such as c4-d4, c4 or c4-d4-d5. Anything else belongs on standard error"
    )]
    NotAMove(String),
    #[error("it played {chosen}, which is not legal: {reason}. The legal moves were {legal}")]
    IllegalMove { chosen: Move, reason: IllegalMove, legal: String },
    #[error("it played {0}, and a bot may not use boosters")]
    Booster(Move),
}
