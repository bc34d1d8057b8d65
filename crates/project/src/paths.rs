//! Helpers that resolve, compare and anonymise paths.

use std::cmp::Ordering;
use std::path::{Component, Path, PathBuf};

use cluefall_core::match3::Level;
use unicode_normalization::UnicodeNormalization;

/// The path from the root, or as it is if the working folder is not known.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Whether a path ends in one of these extensions, in any case.
pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Returns a canonical path for a file, whether or not it exists yet.
pub fn canonical(path: &Path) -> PathBuf {
    let path = absolute(path);
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.clone())
}

/// The folder where a file really is, so that a link to a level finds that level's rules.
pub(crate) fn folder_of(path: &Path) -> PathBuf {
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    target.as_deref().unwrap_or(path).parent().map(PathBuf::from).unwrap_or_default()
}

/// Resolves a name that is written in the file at `owner`. Backslashes count as separators on every system.
pub(crate) fn named_in(owner: &Path, name: &str) -> PathBuf {
    named_from(&folder_of(owner), name)
}

/// Resolves a name from a folder, whichever way the disk spells its accents. A Mac may store `é` as `e` and a
/// combining mark, and other systems treat the two spellings as different names.
pub(crate) fn named_from(folder: &Path, name: &str) -> PathBuf {
    let name = name.replace('\\', "/");
    let typed = folder.join(&name);
    if name.is_ascii() || typed.exists() {
        return typed;
    }
    let respelt = |folder: &Path, part: &str| {
        let wanted = to_nfc(part);
        let usual = [part.into(), wanted.clone(), part.nfd().collect()].map(|part: String| folder.join(part));
        usual.into_iter().find(|path| path.exists()).or_else(|| {
            let mut entries = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
            entries.find(|name| to_nfc(&name.to_string_lossy()) == wanted).map(|name| folder.join(name))
        })
    };
    Path::new(&name).components().fold(folder.into(), |path, part| {
        let text = part.as_os_str().to_str().filter(|text| !text.is_ascii());
        text.and_then(|text| respelt(&path, text)).unwrap_or_else(|| path.join(part))
    })
}

/// A name with each accent and its letter as one character (NFC), as keyboards type it.
pub(crate) fn to_nfc(name: &str) -> String {
    name.nfc().collect()
}

/// As [`to_nfc`], unless another file in `folder` has that spelling.
pub(crate) fn to_nfc_in(folder: &Path, name: &str) -> String {
    let normalized = to_nfc(name);
    let is_same =
        normalized == name || canonical(&named_from(folder, &normalized)) == canonical(&folder.join(name));
    if is_same { normalized } else { name.into() }
}

/// Orders names as people do: numbers as numbers, and whatever the case. An extension only breaks ties.
pub fn compare_names(a: &str, b: &str) -> Ordering {
    let key = |name: &str| {
        let is_extension = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
        if stem.is_ascii() { stem.to_ascii_lowercase() } else { to_nfc(stem).to_lowercase() }
    };
    alphanumeric_sort::compare_str(key(a), key(b)).then_with(|| a.cmp(b))
}

/// Returns whether a name reveals the designer's folders: it is absolute on some system, or it climbs out of its
/// folder and into a user's.
pub(crate) fn is_private(name: &str) -> bool {
    let has_drive =
        matches!(name.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let mut outside = name.split(['/', '\\']).skip_while(|&part| part != "..");
    has_drive || name.starts_with(['/', '\\']) || outside.any(|part| ["home", "Users"].contains(&part))
}

/// What an export calls a file whose name [`is_private`]. `number`, from 1, tells apart files of one name.
pub(crate) fn external_name(name: &str, number: usize) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
    if number == 1 { format!("external/{file}") } else { format!("external/{number}/{file}") }
}

/// Replaces a private Rules path in a level that is written with its rules embedded.
pub(crate) fn hide_rules_path(level: &mut Level) {
    if is_private(&level.rules_name) {
        level.rules_name = external_name(&level.rules_name, 1);
    }
}

/// As [`name_in`], with `.` for the owner's own folder.
pub(crate) fn folder_name_in(owner: &Path, folder: &Path) -> String {
    Some(name_in(owner, folder)).filter(|it| !it.is_empty()).unwrap_or(".".into())
}

/// Returns the relative name by which the file at `owner` refers to `file`. Neither need exist yet.
pub(crate) fn name_in(owner: &Path, file: &Path) -> String {
    let owner = canonical(owner);
    let file = canonical(file);
    let folder = owner.parent().unwrap_or(&owner);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    // On another drive, only the whole path will do.
    if shared == 0 {
        return file.to_string_lossy().into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared));
    to_nfc_in(folder, &parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/"))
}
