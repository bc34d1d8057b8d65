//! Writing many files of a folder, so that an error leaves all of them as they were.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::{SaveError, refused};
use super::interruption::begin_save;
use super::save::needs_writing;
use crate::ids::random_seed;

/// What happened to the files of a folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The files that were made or replaced.
    pub written: usize,
    /// Those that already held the right bytes, and were not touched.
    pub unchanged: usize,
    /// Those that were no longer wanted.
    pub removed: usize,
}

/// Makes a folder hold `files`, and none of `unwanted`. Its other files are left alone.
///
/// Everything is written aside first. A new folder then appears in one step, and in an old one the files are
/// moved into place in order.
pub(crate) fn save_all(
    folder: &Path,
    files: &[(String, Vec<u8>)],
    unwanted: &[String],
) -> Result<Tally, SaveError> {
    let failed = |path: PathBuf| |reason| SaveError { path, reason };
    let is_new = !folder.is_dir();
    if is_new && folder.symlink_metadata().is_ok() {
        return Err(refused(folder, "it is a file, and a folder is needed"));
    }
    let mut changed = Vec::new();
    for file @ (name, bytes) in files {
        if needs_writing(&folder.join(name), bytes).map_err(failed(folder.join(name)))? {
            changed.push(file);
        }
    }
    let unwanted: Vec<_> = unwanted.iter().filter(|name| folder.join(name).is_file()).collect();
    let tally =
        Tally { written: changed.len(), unchanged: files.len() - changed.len(), removed: unwanted.len() };
    if changed.is_empty() && unwanted.is_empty() {
        return Ok(tally);
    }
    let _saving = begin_save();
    let mut stage = Stage::in_folder(folder.parent().filter(|_| is_new).unwrap_or(folder));
    for (name, bytes) in &changed {
        stage.write(name, bytes).map_err(failed(folder.join(name)))?;
    }
    if is_new {
        return fs::rename(stage.root.join("new"), folder).map(|()| tally).map_err(failed(folder.into()));
    }
    for (name, _) in changed {
        stage.put_in_place(name, folder.join(name)).map_err(failed(folder.join(name)))?;
    }
    for name in unwanted {
        stage.remove(folder.join(name)).map_err(failed(folder.join(name)))?;
    }
    stage.undo.clear();
    Ok(tally)
}

/// A hidden folder for the new files and the old. Dropping it undoes what is in `undo`, and deletes it.
struct Stage {
    root: PathBuf,
    /// Each path that was changed, and where its old file is kept if it had one.
    undo: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Stage {
    fn in_folder(folder: &Path) -> Self {
        Self { root: folder.join(format!(".cluefall-{:016x}", random_seed())), undo: Vec::new() }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.root.join("new").join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)
    }

    fn put_in_place(&mut self, name: &str, path: PathBuf) -> io::Result<()> {
        let kept = path.exists().then(|| self.keep(&path)).transpose()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(self.root.join("new").join(name), &path)?;
        self.undo.push((path, kept));
        Ok(())
    }

    fn remove(&mut self, path: PathBuf) -> io::Result<()> {
        let kept = self.keep(&path)?;
        fs::remove_file(&path)?;
        self.undo.push((path, Some(kept)));
        Ok(())
    }

    fn keep(&self, path: &Path) -> io::Result<PathBuf> {
        let kept = self.root.join(self.undo.len().to_string());
        fs::create_dir_all(&self.root)?;
        fs::hard_link(path, &kept).or_else(|_| fs::copy(path, &kept).map(drop))?;
        Ok(kept)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        for (path, kept) in self.undo.drain(..) {
            _ = kept.map_or_else(|| fs::remove_file(&path), |kept| fs::rename(kept, &path));
        }
        _ = fs::remove_dir_all(&self.root);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_among_the_last_steps_puts_the_earlier_files_back() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "before").unwrap();
        // Where a link that leads nowhere stands, no folder can be made.
        #[cfg(unix)]
        std::os::unix::fs::symlink("nowhere", folder.path().join("link")).unwrap();
        #[cfg(not(unix))]
        fs::write(folder.path().join("link"), "").unwrap();
        let files = ["old", "new", "link/file"].map(|name| (name.into(), b"after".into()));
        let error = save_all(folder.path(), &files, &[]).unwrap_err();
        assert!(error.path.ends_with("link/file"), "{error}");
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "before");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
