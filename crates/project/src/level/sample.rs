//! Levels that are built into the program.

use cluefall_core::BoxError;
use cluefall_core::match3::Rules;
use cluefall_files::{FileKind, ReadError, match3, nonogram};

use super::puzzle::Puzzle;

/// A level file that is built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    file_name: &'static str,
    text: &'static str,
    rules_files: &'static [(&'static str, &'static str)],
}

/// Why a sample holds no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file_name}: {mistake}")]
pub struct SampleError {
    file_name: &'static str,
    mistake: ReadError,
}

impl Sample {
    /// The sample with this file name and contents.
    pub const fn new(file_name: &'static str, text: &'static str) -> Self {
        Self { file_name, text, rules_files: &[] }
    }

    /// The same sample, with the Rules files that it may name: each one's path from the samples' folder, and its text.
    #[must_use]
    pub const fn with_rules_files(self, rules_files: &'static [(&'static str, &'static str)]) -> Self {
        Self { rules_files, ..self }
    }

    /// Its file's path from the samples' folder, such as `01-gate.ron` or `mechanics/07-fuse.ron`.
    pub const fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// The folder that it is in, such as `mechanics/`. It is empty for the samples' own.
    pub fn folder(&self) -> &'static str {
        folder_of(self.file_name)
    }

    /// Its file's contents.
    pub const fn text(&self) -> &'static str {
        self.text
    }

    /// Returns whether it is a Pack file, which lists other samples of its folder.
    pub fn is_pack(&self) -> bool {
        FileKind::of(self.text.as_bytes()) == Some(FileKind::Pack)
    }

    /// The level in it, or why there is none.
    pub fn puzzle(&self) -> Result<Puzzle, SampleError> {
        let rules = |name: &str| rules_named(self.rules_files, self.file_name, name);
        let bytes = self.text.as_bytes();
        let puzzle = match FileKind::of(bytes) {
            Some(FileKind::Nonogram) => nonogram::read_level(bytes).map(Puzzle::Nonogram),
            _ => match3::read_level(bytes, rules).map(Puzzle::Match3),
        };
        puzzle.map_err(|mistake| SampleError { file_name: self.file_name, mistake })
    }
}

fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|letter| letter != '/')
}

/// Reads the Rules file that the file at the path `owner` names.
fn rules_named(files: &[(&str, &str)], owner: &str, name: &str) -> Result<Rules, BoxError> {
    let wanted = format!("{}{}", folder_of(owner), name.trim_start_matches("./"));
    // A file is left out of what it may extend, so a circle ends.
    let (found, others): (Vec<_>, Vec<_>) = files.iter().copied().partition(|(path, _)| *path == wanted);
    let (path, text) = found.first().ok_or_else(|| format!("the samples have no `{wanted}`"))?;
    Ok(match3::read_rules_extending(text.as_bytes(), |name| rules_named(&others, path, name))?)
}
