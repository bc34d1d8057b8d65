//! Levels that are built into the program.

use crate::Puzzle;

/// A level file that is built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    file_name: &'static str,
    text: &'static str,
}

impl Sample {
    /// The sample with this file name and contents.
    pub const fn new(file_name: &'static str, text: &'static str) -> Self {
        Self { file_name, text }
    }

    /// Its file's name, with no folder.
    pub const fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// Its file's contents.
    pub const fn text(&self) -> &'static str {
        self.text
    }

    /// The level in it, or why there is none.
    pub fn puzzle(&self) -> Result<Puzzle, String> {
        let no_files = |name: &str| Err(format!("a sample has built-in rules, and not `{name}`"));
        cluefall_files::match3::read_level(self.text.as_bytes(), no_files)
            .map(Puzzle::Match3)
            .map_err(|error| format!("{}: {error}", self.file_name))
    }
}
