//! Exports a pack for a game to load, as an HTML report, or as a page to play.
//!
//! The same pack always gives the same bytes, and they are written whole or not at all.
//! [`Pack::open`] reads `ron` and `json` exports again.

mod contents;
mod convert;
mod destination;
pub mod format;
mod generated;
pub mod playtest;
mod portable;
mod report;
mod same_pack;
mod thumbnail;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_files::json;

use crate::measure::LevelMeasurer;
use crate::pack::{LevelCheck, MeasureScope, Pack};
use crate::storage::{SaveCounts, SaveError};
pub use convert::Conversion;
use format::ExportFormat;
pub use generated::{generated_id, save_generated};
use portable::PortablePack;

/// What to export, and where. Keep it to repeat the export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The format to write.
    pub format: ExportFormat,
    /// The file, or with `split` the folder.
    pub out: PathBuf,
    /// Whether each level gets a file of its own: see [`ExportFormat::can_split`].
    pub split: bool,
    /// Whether a pack with errors is exported too, without the levels that do not load.
    pub force: bool,
    /// Whether the user has asked to write over a level, another pack's files, or a file that is no export.
    pub replace: bool,
}

/// What an export did.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportSummary {
    /// The check of each level of the pack.
    pub checks: Vec<LevelCheck>,
    /// How many files were written, unchanged and removed.
    pub files: SaveCounts,
}

/// Why nothing was exported.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The pack has errors. This holds the check of each level.
    #[error("nothing was exported, since the pack has errors")]
    Errors(Vec<LevelCheck>),
    /// The format is always one file.
    #[error("a {0} export is always one file: only json and ron can be split")]
    CannotSplit(ExportFormat),
    /// A playtest would have nothing to play.
    #[error("nothing was exported, since there is no level that can be played")]
    NothingToPlay,
    /// It was cancelled.
    #[error("the export was cancelled")]
    Cancelled,
    /// A file could not be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl Export {
    /// An export to one file, which refuses a pack with errors.
    pub fn new(format: ExportFormat, out: impl Into<PathBuf>) -> Self {
        Self { format, out: out.into(), split: false, force: false, replace: false }
    }

    /// Checks the pack as [`Pack::check_levels`] does, and then writes it. It works on the current rayon pool.
    ///
    /// For a playtest nothing is measured, and the only errors are those that keep a level from being played or won.
    pub fn run(
        &self,
        pack: &Pack,
        measurer: &LevelMeasurer,
        cancel: &AtomicBool,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<ExportSummary, ExportError> {
        if self.split && !self.format.can_split() {
            return Err(ExportError::CannotSplit(self.format));
        }
        if !self.split {
            destination::require_replaceable(self, pack)?;
        }
        let require_not_cancelled =
            || if cancel.load(Ordering::Relaxed) { Err(ExportError::Cancelled) } else { Ok(()) };
        let checks = match self.format {
            ExportFormat::Playtest => playtest::check_levels(pack, cancel, progress),
            ExportFormat::Html => pack.check_levels(measurer, MeasureScope::Every, cancel, progress),
            ExportFormat::Json | ExportFormat::Ron | ExportFormat::Zip => {
                pack.check_levels(measurer, MeasureScope::Banded, cancel, progress)
            }
        };
        require_not_cancelled()?;
        if !self.force && checks.iter().any(|check| check.errors() > 0) {
            return Err(ExportError::Errors(checks));
        }
        if self.format == ExportFormat::Playtest && playtest::playable_levels(pack).next().is_none() {
            return Err(ExportError::NothingToPlay);
        }
        let portable = PortablePack::of(pack, &checks);
        let files = match self.format {
            ExportFormat::Ron if self.split => {
                let mut named = pack.clone();
                named.name = pack.exported_name();
                named.write_ron_folder(&self.out, self.replace)?
            }
            _ if self.split => {
                let files = json::write_split(&portable.contents, &contents::exported_levels(&portable));
                destination::write_folder(self, pack, files)?
            }
            format => {
                let bytes = contents::bytes(format, &portable, cancel);
                require_not_cancelled()?;
                destination::write_file(self, bytes)?
            }
        };
        Ok(ExportSummary { checks, files })
    }
}
