//! Reading levels, and finding them in folders.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cluefall_core::match3::{Level, Rules};
use cluefall_files::match3::{read_calibration, read_level, read_rules};
use cluefall_files::nonogram::Format;
use cluefall_files::{Kind, MAX_FILE_BYTES, ReadError};
use cluefall_sim::Bot;

/// Why a file or a folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The system would not give its bytes.
    #[error("{}: {reason}", path.display())]
    Unreadable {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        reason: io::Error,
    },
    /// There is a mistake in it. This prints as `file:line:column: cause`, then the line and the cure.
    #[error("{}:{mistake}", path.display())]
    Invalid {
        /// The file.
        path: PathBuf,
        /// The mistake and its place.
        mistake: ReadError,
    },
}

/// Loads a match-3 level, and the Rules file that it names relative to itself.
pub fn load_level(path: &Path) -> Result<Level, LoadError> {
    // A level that was typed on Windows loads everywhere.
    let rules = |name: &str| load_rules(&folder_of(path).join(name.replace('\\', "/")));
    let bytes = read(path)?;
    read_level(&bytes, rules).map_err(|mistake| {
        if format_named_by(path).is_some_and(|format| format.read(&bytes).is_ok()) {
            let reason = io::Error::other("this is a nonogram, where a match-3 level is needed");
            return LoadError::Unreadable { path: path.into(), reason };
        }
        LoadError::Invalid { path: path.into(), mistake }
    })
}

/// Loads a file that holds something other than levels, and says whether it is one.
pub(super) fn load_if_no_level(path: &Path) -> Result<bool, LoadError> {
    let loaded = match kind_of(path) {
        Some(Kind::Rules) => read_rules(&read(path)?).map(drop),
        Some(Kind::Calibration) => read_calibration::<Bot>(&read(path)?).map(drop),
        _ => return Ok(false),
    };
    loaded.map(|()| true).map_err(|mistake| LoadError::Invalid { path: path.into(), mistake })
}

/// The level files that a path stands for: a file itself, or a folder's `.ron` files in order of name,
/// without other kinds of file, hidden files and subfolders. A folder with no level is an error.
pub fn puzzle_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    files_where(path, may_be_level, "level files (*.ron)")
}

/// As [`puzzle_files`], but a folder's nonograms are passed over.
pub fn level_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let mut files = puzzle_files(path)?;
    files.retain(|file| file == path || kind_of(file) != Some(Kind::Nonogram));
    if files.is_empty() {
        let reason = io::Error::other("this folder has only nonograms, and match-3 levels are needed");
        return Err(LoadError::Unreadable { path: path.into(), reason });
    }
    Ok(files)
}

/// As [`puzzle_files`], but with the Rules files, Calibration files and replays too.
pub fn ron_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    files_where(path, is_ron_file, "level files (*.ron)")
}

pub(super) fn files_where(
    path: &Path,
    keep: fn(&Path) -> bool,
    wanted: &str,
) -> Result<Vec<PathBuf>, LoadError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let unreadable = |reason| LoadError::Unreadable { path: path.into(), reason };
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(unreadable)?;
    files.retain(|file| keep(file));
    files.sort();
    if files.is_empty() {
        return Err(unreadable(io::Error::other(format!("this folder has no {wanted}"))));
    }
    Ok(files)
}

/// A broken file counts, so that it is reported rather than passed over.
pub(super) fn may_be_level(path: &Path) -> bool {
    is_ron_file(path) && !matches!(kind_of(path), Some(Kind::Rules | Kind::Calibration | Kind::Replay))
}

fn is_ron_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) && is_listed(path)
}

/// Whether an entry of a folder is neither hidden nor a folder itself.
pub(super) fn is_listed(path: &Path) -> bool {
    !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) && !path.is_dir()
}

/// The format of another program's that a file's extension names.
pub(super) fn format_named_by(path: &Path) -> Option<Format> {
    Format::of_extension(path.extension()?.to_str()?)
}

/// Whether a file claims to hold a rule set.
pub fn is_rules_file(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Rules)
}

pub(crate) fn kind_of(path: &Path) -> Option<Kind> {
    Kind::of(&read(path).ok()?)
}

/// The folder where a file really is, so that a link to a level finds that level's rules.
pub(crate) fn folder_of(path: &Path) -> PathBuf {
    let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
    target.as_deref().unwrap_or(path).parent().map(PathBuf::from).unwrap_or_default()
}

pub(crate) fn load_rules(path: &Path) -> Result<Rules, String> {
    let bytes = read(path).map_err(|error| error.to_string())?;
    read_rules(&bytes).map_err(|ReadError { line, column, cause, cure, .. }| {
        format!("{}:{line}:{column}: {cause} ({cure})", path.display())
    })
}

/// A file's bytes, up to one past the limit: enough for the reader to refuse it.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    read_within(path, MAX_FILE_BYTES)
}

pub(crate) fn read_within(path: &Path, limit: usize) -> Result<Vec<u8>, LoadError> {
    let read = || {
        // Asked before opening, because opening a named pipe waits for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            let what = if metadata.is_dir() { "a folder" } else { "a device or a pipe" };
            return Err(io::Error::other(format!("this is {what}, and not a file")));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|reason| LoadError::Unreadable { path: path.into(), reason })
}
