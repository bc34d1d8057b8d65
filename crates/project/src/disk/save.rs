//! Writing a file so that a crash at any moment leaves the old one or the new one, whole.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The longest chain of symbolic links that is followed.
const MAX_LINKS: usize = 40;

/// Why a file was not saved.
#[derive(Debug, thiserror::Error)]
#[error("{} was not saved: {reason}", path.display())]
#[non_exhaustive]
pub struct SaveError {
    /// The file.
    pub path: PathBuf,
    /// What the system said.
    pub reason: io::Error,
}

/// Replaces a file's bytes in one step, or makes the file.
///
/// A symbolic link stays one, permissions are kept, and a file that already holds these bytes is not
/// touched. A read-only file is refused.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    follow_links(path)
        .and_then(|target| replace(&target, bytes))
        .map_err(|reason| SaveError { path: path.into(), reason })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !needs_writing(path, bytes)? {
        return Ok(());
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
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
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(true),
    }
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
