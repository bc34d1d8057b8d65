//! Writing a file so that a crash at any moment leaves the old one or the new one, whole.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use cluefall_files::{Kind, MAX_FILE_BYTES, json, keep_comments, newer_format};

use super::bytes::read;
use super::error::{SaveError, refused};
use super::interruption::begin_save;

/// The longest chain of symbolic links that is followed.
const MAX_LINKS: usize = 40;

/// The steps of a save, in order. Only the last touches the file itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Create,
    Write,
    Sync,
    Rename,
}

/// Replaces a file's bytes in one step, or makes the file.
///
/// A symbolic link stays one, permissions are kept, and a file that already holds these bytes is not
/// touched. A read-only file is refused, and so is one of a newer format.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    save_in_steps(path, bytes, |_| Ok(()))
}

/// As [`save`], for the text of a RON file, which takes over the comments of the file that it replaces.
pub(crate) fn save_ron(path: &Path, text: &str) -> Result<(), SaveError> {
    save(path, commented(path, &read(path).unwrap_or_default(), text)?.as_bytes())
}

/// The text for `path`, with the comments of `old`.
pub(super) fn commented(path: &Path, old: &[u8], text: &str) -> Result<String, SaveError> {
    let commented = keep_comments(old, text);
    let is_too_large = commented.len() > MAX_FILE_BYTES.max(text.len());
    if is_too_large && Kind::of(text.as_bytes()) != Some(Kind::Pack) {
        return Err(refused(path, "with its comments it would be too large to load again"));
    }
    Ok(commented)
}

/// As [`save`], but `before` is asked before each step, and may call it off.
pub(super) fn save_in_steps(
    path: &Path,
    bytes: &[u8],
    before: impl FnMut(Step) -> io::Result<()>,
) -> Result<(), SaveError> {
    follow_links(path)
        .and_then(|target| replace(&target, bytes, before))
        .map_err(|reason| SaveError { path: path.into(), reason })
}

fn replace(path: &Path, bytes: &[u8], mut before: impl FnMut(Step) -> io::Result<()>) -> io::Result<()> {
    if !needs_writing(path, bytes)? {
        return Ok(());
    }
    let _saving = begin_save();
    before(Step::Create)?;
    let mut file = AtomicWriteFile::open(path)?;
    before(Step::Write)?;
    file.write_all(bytes)?;
    before(Step::Sync)?;
    file.sync_all()?;
    let written = file.metadata()?;
    before(Step::Rename)?;
    file.commit().inspect_err(|_| _ = remove_temporary(path, &written))
}

/// A commit that fails leaves its temporary file, and does not tell that file's name.
fn remove_temporary(path: &Path, written: &fs::Metadata) -> Option<()> {
    let start = format!(".{}.", path.file_name()?.to_string_lossy());
    let mark = |file: &fs::Metadata| (file.len(), file.modified().ok());
    let is_ours = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(&start)
            && entry.metadata().is_ok_and(|file| mark(&file) == mark(written))
    };
    let mut entries = fs::read_dir(std::path::absolute(path).ok()?.parent()?).ok()?.flatten();
    fs::remove_file(entries.find(is_ours)?.path()).ok()
}

/// Whether a file does not hold these bytes yet. It is an error if it must not be replaced.
pub(crate) fn needs_writing(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) => {
            Ok(false)
        }
        // A rename would go through, but version control marks files so to say "not checked out".
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(_) => refuse_newer_format(&read(path).unwrap_or_default()).map(|()| true),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        Err(_) => Ok(true),
    }
}

fn refuse_newer_format(old: &[u8]) -> io::Result<()> {
    let Some(format) = newer_format(old).or_else(|| json::newer_format(old)) else { return Ok(()) };
    Err(io::Error::other(format!(
        "it has format {format}, from a newer Cluefall: update Cluefall, or choose another name"
    )))
}

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
