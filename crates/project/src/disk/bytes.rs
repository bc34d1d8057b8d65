//! A file's bytes, and why they cannot be had or used.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use cluefall_files::{Kind, MAX_FILE_BYTES, ReadError};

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

impl LoadError {
    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        let (Self::Unreadable { path, .. } | Self::Invalid { path, .. }) = self;
        path
    }
}

pub(crate) fn kind_of(path: &Path) -> Option<Kind> {
    Kind::of(&read(path).ok()?)
}

/// The folder where a file really is, so that a link to a level finds that level's rules.
pub(crate) fn folder_of(path: &Path) -> PathBuf {
    let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
    target.as_deref().unwrap_or(path).parent().map(PathBuf::from).unwrap_or_default()
}

/// The way from a folder to a file, both given by their real paths, as one of our files spells it.
pub(crate) fn path_from(folder: &Path, file: &Path) -> String {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    // On another drive, only the whole path will do.
    if shared == 0 {
        return file.to_string_lossy().into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The file in a folder that has a usual name, such as `pack.ron`, also if it is spelt `Pack.ron` or `PACK.RON`.
pub(crate) fn usual_file(folder: &Path, name: &str) -> PathBuf {
    // Listing the folder would find any spelling, but this is asked once for each of its levels.
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let stems = [stem.into(), stem[..1].to_uppercase() + &stem[1..], stem.to_uppercase()];
    let spellings = stems
        .iter()
        .flat_map(|stem| [format!("{stem}.{extension}"), format!("{stem}.{}", extension.to_uppercase())]);
    spellings.map(|name| folder.join(name)).find(|file| file.exists()).unwrap_or_else(|| folder.join(name))
}

/// All of a level's file, and enough of a larger one to tell its kind, or for a reader to refuse it.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    read_start(path, MAX_FILE_BYTES + 1)
}

/// A file's bytes. One that is over the limit is refused unread.
pub(crate) fn read_within(path: &Path, limit: usize) -> Result<Vec<u8>, LoadError> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > limit as u64) {
        let cure = "check that this is the right file";
        let reason =
            io::Error::other(format!("the file is larger than the limit of {} MiB: {cure}", limit >> 20));
        return Err(LoadError::Unreadable { path: path.into(), reason });
    }
    read_start(path, limit + 1)
}

/// Up to so many of a file's bytes.
pub(crate) fn read_start(path: &Path, most: usize) -> Result<Vec<u8>, LoadError> {
    let read = || {
        // Asked before opening, because opening a named pipe waits for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            let what = if metadata.is_dir() { "a folder" } else { "a device or a pipe" };
            return Err(io::Error::other(format!("this is {what}, and not a file")));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(most as u64) as usize);
        File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|reason| LoadError::Unreadable { path: path.into(), reason })
}
