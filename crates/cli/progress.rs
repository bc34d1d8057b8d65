//! A line of progress on standard error, for a person who is watching.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(200);

/// Draws only on a terminal, and wipes its line when it is dropped.
pub(crate) struct Progress {
    last_drawn: Instant,
    width: usize,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { last_drawn: Instant::now(), width: 0 }
    }

    pub(crate) fn show(&mut self, line: impl FnOnce() -> String) {
        if self.last_drawn.elapsed() >= PAUSE && io::stderr().is_terminal() {
            let line = line();
            self.width = self.width.max(line.len());
            self.last_drawn = Instant::now();
            self.draw(&line);
        }
    }

    fn draw(&self, line: &str) {
        let _ = write!(io::stderr(), "{line:0$}\r", self.width);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            self.draw("");
        }
    }
}

/// A bar that is filled to this share.
pub(crate) fn bar(share: f64) -> String {
    format!("[{:20}]", "#".repeat((20.0 * share.clamp(0.0, 1.0)) as usize))
}
