//! Reads a file's bytes within a size limit, and finds files by their standard names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cluefall_files::results::is_results;
use cluefall_files::{FileKind, MAX_FILE_BYTES};

use super::error::{LoadError, unusable};

/// The stems of the files that a folder of levels is searched for, which no level should take.
pub const RESERVED_STEMS: &[&str] = &["pack", "game", "calibration"];

pub(crate) fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of(&read(path).ok()?)
}

/// The file in a folder that has a usual name, such as `pack.ron`, also if it is spelt `Pack.ron` or `PACK.RON`.
pub fn standard_file(folder: &Path, name: &str) -> PathBuf {
    // Listing the folder would find any spelling, but this is asked once for each of its levels.
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let stems = [stem.into(), stem[..1].to_uppercase() + &stem[1..], stem.to_uppercase()];
    let spellings = stems
        .iter()
        .flat_map(|stem| [format!("{stem}.{extension}"), format!("{stem}.{}", extension.to_uppercase())]);
    spellings.map(|name| folder.join(name)).find(|file| file.exists()).unwrap_or_else(|| folder.join(name))
}

/// The file of a usual name in a folder, unless there is none or it claims to be of another kind. A broken one
/// counts, so that it is reported.
pub(super) fn usual_file_of_kind(folder: &Path, name: &str, kind: FileKind) -> Option<PathBuf> {
    let file = standard_file(folder, name);
    (file.is_file() && kind_of(&file).is_none_or(|claimed| claimed == kind)).then_some(file)
}

/// Reads a whole level file, or enough of a larger file to tell its kind or to refuse it.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    read_unless_results(path, MAX_FILE_BYTES + 1)
}

/// Whether a file claims to hold a playtest's results.
pub fn is_results_file(path: &Path) -> bool {
    read_start(path, MAX_FILE_BYTES).is_ok_and(|bytes| is_results(&bytes))
}

/// A results file is refused here for every other reader, each of which would call it a broken file of its own kind.
fn read_unless_results(path: &Path, most: usize) -> Result<Vec<u8>, LoadError> {
    let bytes = read_start(path, most)?;
    if is_results(&bytes) {
        let help = "read it with `cluefall results PACK FILE`, or drop it on its pack in the editor";
        return Err(unusable(path, format!("this is a file of playtest results: {help}")));
    }
    Ok(bytes)
}

/// A file's bytes. One that is over the limit is refused unread.
pub fn read_within(path: &Path, limit: usize) -> Result<Vec<u8>, LoadError> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > limit as u64) {
        let help = "check that this is the right file";
        return Err(unusable(
            path,
            format!("the file is larger than the limit of {} MiB: {help}", limit >> 20),
        ));
    }
    read_unless_results(path, limit + 1)
}

/// Reads at most `most` bytes from the start of a file.
pub(crate) fn read_start(path: &Path, most: usize) -> Result<Vec<u8>, LoadError> {
    let file = open_file(path)?;
    let mut bytes =
        Vec::with_capacity(file.metadata().map_or(0, |file| file.len()).min(most as u64) as usize);
    let read = file.take(most as u64).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|reason| LoadError::Unreadable { path: path.into(), reason })
}

/// Opens an ordinary file for reading.
pub(crate) fn open_file(path: &Path) -> Result<File, LoadError> {
    let open = || {
        // Checked before opening, because opening a named pipe blocks.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            let what = if metadata.is_dir() { "a folder" } else { "a device or a pipe" };
            return Err(io::Error::other(format!("this is {what}, and not a file")));
        }
        File::open(path)
    };
    open().map_err(|reason| LoadError::Unreadable { path: path.into(), reason })
}
