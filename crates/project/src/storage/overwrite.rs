//! The one guard against writing over a file that Cluefall did not make.

use std::path::Path;

use cluefall_files::FileKind;

use super::bytes::{is_results_file, kind_of};
use super::error::{SaveError, refused};
use super::exported::is_pack_file;
use super::own_output;
use super::puzzles::load_puzzles;
use super::save::{SaveStep, save_in_steps};

/// The kinds of file that a level may replace.
pub const LEVEL_KINDS: &[FileKind] = &[FileKind::Match3, FileKind::Nonogram];

/// What is about to be written. That decides which files count as an earlier version of it.
#[derive(Clone, Copy, Debug)]
pub enum OutputKind<'a> {
    /// A level in RON, JSON or another program's format. No file counts: a level is a designer's work.
    Level,
    /// Any other file of a pack, of this kind if it is RON. No file counts.
    PackPart(Option<FileKind>),
    /// A pack in one file, as JSON, RON, zip or HTML. Any such export counts.
    Export,
    /// A PNG or an SVG. One that Cluefall wrote counts.
    Picture,
    /// A replay. Any replay counts.
    Replay,
    /// A calibration. Any calibration counts.
    Calibration,
    /// A Bot file. No file counts: it may have been edited by hand, and a pack's bands may rest on it.
    Bot,
    /// A CSV file that starts with this text. Any that starts so counts.
    Csv(&'a str),
    /// A pack's table. Only the caller can tell whether a file there has edits left to apply, so none counts.
    Table,
}

impl OutputKind<'_> {
    fn kinds(&self) -> &[FileKind] {
        match self {
            Self::Level | Self::PackPart(Some(FileKind::Match3 | FileKind::Nonogram)) => LEVEL_KINDS,
            Self::PackPart(kind) => kind.as_slice(),
            Self::Export => &[FileKind::Pack],
            Self::Replay => &[FileKind::Replay],
            Self::Calibration => &[FileKind::Calibration],
            Self::Bot => &[FileKind::Bot],
            Self::Picture | Self::Csv(_) | Self::Table => &[],
        }
    }

    fn has_earlier_version_at(self, path: &Path) -> bool {
        match self {
            Self::Level | Self::PackPart(_) | Self::Bot | Self::Table => false,
            Self::Export => own_output::is_export(path),
            Self::Picture => own_output::is_picture(path),
            Self::Replay | Self::Calibration => {
                kind_of(path).is_some_and(|kind| self.kinds().contains(&kind))
            }
            Self::Csv(start) => own_output::is_csv_starting_with(path, start),
        }
    }
}

/// Refuses a path that holds anything but an earlier version of `output`, unless the user has asked to `replace`
/// it. One of Cluefall's files of another kind, such as a Rules file, is refused even then.
pub fn require_replaceable(path: &Path, output: OutputKind<'_>, replace: bool) -> Result<(), SaveError> {
    if !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Ok(());
    }
    require_kind_at(path, output.kinds())?;
    if replace || output.has_earlier_version_at(path) {
        return Ok(());
    }
    let is_picture = matches!(output, OutputKind::Picture | OutputKind::PackPart(None));
    let held = match own_kind(path) {
        Some(kind) => name_of(kind),
        None if matches!(output, OutputKind::Table) => {
            "not a table that Cluefall wrote, or it has edits that are not in the levels"
        }
        None if !is_picture && load_puzzles(path).is_ok() => "a level",
        None => "not a file of this kind that Cluefall wrote",
    };
    Err(SaveError::occupied(path, format!("it is {held}")))
}

/// Saves a file if [`require_replaceable`] allows it. One that holds these bytes already is never refused.
///
/// The check runs under the folder's lock, so if two commands want the same free name, the second is refused.
pub fn save_output(
    path: &Path,
    bytes: &[u8],
    output: OutputKind<'_>,
    replace: bool,
) -> Result<(), SaveError> {
    save_in_steps(path, bytes, |step| match step {
        SaveStep::Create => require_replaceable(path, output, replace).map_err(|error| error.reason),
        _ => Ok(()),
    })
}

/// Refuses a path that holds one of Cluefall's files, unless it is of one of these kinds.
pub fn require_kind_at(path: &Path, kinds: &[FileKind]) -> Result<(), SaveError> {
    match own_kind(path) {
        Some(kind) if !kinds.contains(&kind) => {
            Err(refused(path, &format!("it is {}: choose another name", name_of(kind))))
        }
        None if is_results_file(path) => Err(refused(path, "it is a player's results: choose another name")),
        _ => Ok(()),
    }
}

fn own_kind(path: &Path) -> Option<FileKind> {
    kind_of(path).or_else(|| is_pack_file(path).then_some(FileKind::Pack))
}

fn name_of(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Match3 | FileKind::Nonogram => "a level",
        FileKind::Rules => "a Rules file, which levels may need",
        FileKind::Replay => "a replay",
        FileKind::Pack => "a pack",
        FileKind::Game => "a Game file",
        FileKind::Mapping => "a Mapping file",
        FileKind::Bot => "a Bot file",
        FileKind::Calibration => "a calibration",
    }
}
