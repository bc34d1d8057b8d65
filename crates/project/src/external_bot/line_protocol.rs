//! Sends a program one line and waits, within a time limit, for one line back.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::error::BotError;
use super::process_tree::ProcessTree;

/// The most bytes read of an answer, so that endless output cannot fill memory. A path through every cell of the
/// largest board fits, with spaces and in UTF-16.
const LONGEST_ANSWER: u64 = 4096;
/// How long a program has to exit by itself, once it has closed its output or its input has been closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// A running program that answers each line of its input with one line of output.
pub(super) struct LineProtocol {
    requests: Sender<String>,
    answers: Receiver<String>,
    process: ProcessTree,
}

impl LineProtocol {
    pub(super) fn start(command: &str) -> io::Result<Self> {
        let mut process = ProcessTree::start(command)?;
        let (mut input, output) = process.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        let (requests, to_send) = channel::<String>();
        let (answer, answers) = channel();
        // Writing can block as well as reading, so both are on a thread that nobody waits for.
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            for request in to_send {
                // A write error is ignored, because a program that has exited may still have printed an answer.
                let _ = input.write_all(request.as_bytes());
                if next_answer(&mut output).is_none_or(|line| answer.send(line).is_err()) {
                    return;
                }
            }
            drop(input);
            let _ = io::copy(&mut output, &mut io::sink());
        })?;
        Ok(Self { requests, answers, process })
    }

    /// Sends a line, and returns the answer.
    pub(super) fn ask(&mut self, request: String, timeout: Duration) -> Result<String, BotError> {
        let _ = self.requests.send(request + "\n");
        let error = match self.answers.recv_timeout(timeout) {
            Ok(line) => return Ok(line),
            Err(error) => error,
        };
        let is_late = error == RecvTimeoutError::Timeout;
        Err(match exit_within(&mut self.process, if is_late { Duration::ZERO } else { EXIT_TIMEOUT }) {
            Some(status) => BotError::Exited(status),
            None if is_late => BotError::TimedOut(timeout),
            None => BotError::ClosedOutput,
        })
    }

    /// Closes the program's input, and gives it a moment to finish, for example to save what it has learned.
    pub(super) fn finish(self) {
        let Self { requests, mut process, .. } = self;
        drop(requests);
        exit_within(&mut process, EXIT_TIMEOUT);
    }
}

/// The next line that is not blank, without the white space around it.
fn next_answer(output: &mut impl BufRead) -> Option<String> {
    loop {
        let mut line = Vec::new();
        output
            .by_ref()
            .take(LONGEST_ANSWER)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&length| length > 0)?;
        // .NET may write UTF-16, or a byte order mark. A move is ASCII, so dropping these bytes decodes it.
        line.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            return Some(line.into());
        }
    }
}

fn exit_within(process: &mut ProcessTree, timeout: Duration) -> Option<ExitStatus> {
    let began = Instant::now();
    loop {
        let status = process.try_wait().ok()?;
        if status.is_some() || began.elapsed() >= timeout {
            return status;
        }
        thread::sleep(Duration::from_millis(2));
    }
}
