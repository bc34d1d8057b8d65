//! Results to standard output, messages to standard error, and the exit status.

pub(crate) mod columns;
pub(crate) mod findings;
pub(crate) mod format;
pub(crate) mod progress;

use std::fmt::Display;
use std::io;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use cluefall_project::format::printable;
use cluefall_project::results::Playtest;
use serde::Serialize;

/// Why a command did not do all that was asked.
pub(crate) enum Failure {
    /// An argument or an input could not be used, for this reason.
    Unusable(String),
    /// An input could not be used, and the reasons have been printed.
    Reported,
    /// A check found an error, and has printed it.
    ProblemFound,
    /// The results could not be written.
    Output(io::Error),
}

impl Failure {
    pub(crate) fn unusable(reason: impl Display) -> Self {
        Self::Unusable(reason.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Prints a result and a line end.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints a result as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        // JSON lets DEL and the controls above it stand in a string, but a terminal obeys some of them.
        if c.is_control() {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    print(line)
}

/// Names each results file that could not be used, and each attempt that was set aside.
pub(crate) fn print_unusable_results(playtest: &Playtest) {
    // A player may have chosen the file's name too.
    for error in &playtest.unusable {
        error.to_string().lines().map(printable).for_each(print_message);
    }
    playtest.set_aside.iter().for_each(|entry| print_message(format_args!("set aside: {entry}")));
}

/// Prints a message to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn print_message(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Ignores a closed pipe, so that a reader that stops early cannot turn a failed check into a pass.
pub(crate) fn ignore_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Prints any remaining error, and returns the exit status.
pub(crate) fn finish(result: Result<(), Failure>) -> ExitCode {
    match result {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => {
            print_message(format_args!("the results could not be written: {error}"))
        }
        Err(Failure::Unusable(reason)) => print_message(reason),
        Err(Failure::ProblemFound) => return ExitCode::from(1),
        Err(Failure::Reported) => {}
    }
    ExitCode::from(2)
}
