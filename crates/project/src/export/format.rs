//! The export formats and their names.

use std::fmt;
use std::path::Path;

/// An export format. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExportFormat {
    /// JSON for a game to load, with plain objects in place of Cluefall's tokens.
    Json,
    /// A Pack file with its levels and rules inside it.
    Ron,
    /// The JSON levels, their pictures, the schemas, and a manifest with checksums.
    Zip,
    /// A report in one file, with the boards, the curve and each level's figures.
    Html,
    /// A web page in one file, on which anyone can play the levels.
    Playtest,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Json, Self::Ron, Self::Zip, Self::Html, Self::Playtest];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Ron => "ron",
            Self::Zip => "zip",
            Self::Html => "html",
            Self::Playtest => "playtest",
        }
    }

    /// Its file's extension.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Playtest => "html",
            Self::Json | Self::Ron | Self::Zip | Self::Html => self.name(),
        }
    }

    /// The format of this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The format that a path's extension names. For `.html` that is the report.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether it can be a folder with a file for each level.
    pub const fn can_split(self) -> bool {
        matches!(self, Self::Json | Self::Ron)
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
