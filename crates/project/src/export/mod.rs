//! Exports a pack for a game to load, in Cluefall's formats or its own, as an HTML report, or as a page to play.
//!
//! The same pack always gives the same bytes, and they are written whole or not at all.
//! [`Pack::open`] reads `ron` and `json` exports again.

mod contents;
mod convert;
mod destination;
pub mod format;
mod generated;
mod launch;
mod mapped;
pub mod playtest;
mod portable;
mod report;
mod same_pack;
mod thumbnail;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_files::json;
use cluefall_files::pack::Delivery;

use crate::measure::LevelMeasurer;
use crate::pack::{LevelCheck, MeasureScope, Pack};
use crate::paths::named_in;
use crate::storage::{SaveCounts, SaveError};
pub use convert::Conversion;
use format::ExportFormat;
pub use generated::{generated_id, save_generated};
pub use launch::{Launch, LaunchError};
pub use mapped::MappedError;
use mapped::MappedFiles;
use portable::PortablePack;

/// What to export, and where. Keep it to repeat the export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The format to write.
    pub format: ExportFormat,
    /// A Mapping file, to write the game's own format in place of that one.
    pub mapping: Option<PathBuf>,
    /// The file, or with `split` or `mapping` the folder.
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
    /// With a mapping, the game's file for each level.
    pub level_files: Vec<PathBuf>,
    /// What the user should know about it.
    pub notes: Vec<String>,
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
    /// The game's own format could not be written.
    #[error(transparent)]
    Mapped(#[from] MappedError),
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
        Self { format, mapping: None, out: out.into(), split: false, force: false, replace: false }
    }

    /// The export that a pack names as its usual one, if it does.
    pub fn usual(pack: &Pack) -> Option<Self> {
        let usual = pack.delivery.export.as_ref()?;
        let format = ExportFormat::named(&usual.format);
        let mut export = Self::new(format.unwrap_or(ExportFormat::Json), named_in(pack.path(), &usual.out));
        export.mapping = format.is_none().then(|| named_in(pack.path(), &usual.format));
        export.split = usual.split;
        Some(export)
    }

    /// Writes the game's own format. Nothing is measured, and only an edited level's errors stop it, so that a game's
    /// levels can always go back as they came.
    fn run_mapped(
        &self,
        pack: &Pack,
        mapping: &Path,
        cancel: &AtomicBool,
    ) -> Result<ExportSummary, ExportError> {
        let mut files = MappedFiles::of(pack, mapping, &self.out, self.replace)?;
        let mut checks = vec![LevelCheck { difficulty: None, problems: Vec::new() }; pack.entries.len()];
        files
            .edited
            .iter()
            .for_each(|&index| checks[index].problems = playtest::errors_of(&pack.entries[index]));
        if cancel.load(Ordering::Relaxed) {
            return Err(ExportError::Cancelled);
        } else if !self.force && checks.iter().any(|check| check.errors() > 0) {
            return Err(ExportError::Errors(checks));
        }
        let (level_files, notes) = (std::mem::take(&mut files.paths), std::mem::take(&mut files.notes));
        Ok(ExportSummary { checks, files: files.save()?, level_files, notes })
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
        if let Some(mapping) = &self.mapping {
            return self.run_mapped(pack, mapping, cancel);
        }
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
                named.delivery = Delivery::default();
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
        Ok(ExportSummary { checks, files, level_files: Vec::new(), notes: Vec::new() })
    }
}
