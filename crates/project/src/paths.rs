//! Small questions about a path.

use std::path::{Component, Path, PathBuf};

/// The path from the root, or as it is if the working folder is not known.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Whether a path ends in one of these extensions, in any case.
pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// One spelling for each file, whether or not it exists yet.
pub(crate) fn real(path: &Path) -> PathBuf {
    let path = absolute(path);
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.clone())
}

/// The folder where a file really is, so that a link to a level finds that level's rules.
pub(crate) fn folder_of(path: &Path) -> PathBuf {
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    target.as_deref().unwrap_or(path).parent().map(PathBuf::from).unwrap_or_default()
}

/// The file that the one at `owner` means by a name. A name that was typed on Windows holds everywhere.
pub(crate) fn named_in(owner: &Path, name: &str) -> PathBuf {
    folder_of(owner).join(name.replace('\\', "/"))
}

/// The name that the file at `owner` should have for another. Neither need exist yet.
pub(crate) fn name_in(owner: &Path, file: &Path) -> String {
    let (owner, file) = (real(owner), real(file));
    let folder = owner.parent().unwrap_or(&owner);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    // On another drive, only the whole path will do.
    if shared == 0 {
        return file.to_string_lossy().into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
