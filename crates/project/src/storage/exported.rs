//! Reads Pack files, and the levels of exports: JSON files and `EXPORT#FILE`.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use cluefall_files::pack::{PackFile, Stored, read_pack};
use cluefall_files::{AnyLevel, FileKind, MAX_FILE_BYTES, MAX_PACK_BYTES, check_pack_start, json};

use super::bytes::{read, read_within};
use super::error::{LoadError, invalid, unusable};
use super::save_all::require_complete;
use crate::paths::{folder_of, has_extension, named_in, to_nfc};

/// The name of the Pack file that a folder stands for.
pub const PACK_FILE: &str = "pack.ron";

/// Whether a file claims to hold a pack, in RON or as a JSON export.
pub fn is_pack_file(path: &Path) -> bool {
    read(path).is_ok_and(|bytes| is_pack(&bytes))
}

fn is_pack(bytes: &[u8]) -> bool {
    FileKind::of(bytes) == Some(FileKind::Pack) || json::is_pack(bytes)
}

/// As [`read`], but a pack is read whole.
pub(super) fn read_whole_if_pack(path: &Path) -> Result<Vec<u8>, LoadError> {
    let start = read(path)?;
    if start.len() > MAX_FILE_BYTES && check_pack_start(&start).is_ok() {
        read_within(path, MAX_PACK_BYTES)
    } else {
        Ok(start)
    }
}

pub(super) fn read_pack_file(path: &Path) -> Result<PackFile<String>, LoadError> {
    let mut bytes = read(path).or_else(|error| require_complete(&folder_of(path)).and(Err(error)))?;
    if json::is_zip(&bytes) {
        return Err(unusable(path, "this is a zip file: unpack it with `cluefall import FILE --out FOLDER`"));
    }
    if bytes.len() > MAX_FILE_BYTES {
        if path.metadata().is_ok_and(|file| file.len() <= MAX_PACK_BYTES as u64) {
            check_pack_start(&bytes).map_err(invalid(path))?;
        }
        bytes = read_within(path, MAX_PACK_BYTES)?;
    }
    let is_json = json::is_json(&bytes) || (is_named_json(path) && FileKind::of(&bytes).is_none());
    let pack = if is_json { json::read_pack_strict(&bytes) } else { read_pack(&bytes) };
    pack.map_err(invalid(path))
}

/// The path by which a level of an export is loaded.
pub(crate) fn path_in_export(export: &Path, file: &str) -> PathBuf {
    let mut path = export.as_os_str().to_owned();
    path.push(format!("#{file}"));
    path.into()
}

/// The stem of a level's file, also if that is inside an export.
pub(crate) fn stem_of(path: &Path) -> String {
    let file = split(path).map_or(path, |(_, file)| Path::new(file));
    to_nfc(&file.file_stem().unwrap_or_default().to_string_lossy())
}

/// Whether a path names a JSON file or a level of an export, either of which has its rules inside it.
pub(crate) fn is_exported(path: &Path) -> bool {
    split(path).is_some() || is_named_json(path)
}

/// The export that `EXPORT#FILE` names.
pub(super) fn export_holding(path: &Path) -> Option<&Path> {
    split(path).map(|(export, _)| export)
}

/// The level at a path, if that [`is_exported`].
pub(super) fn load_exported(path: &Path) -> Option<Result<AnyLevel, LoadError>> {
    let Some((export, file)) = split(path) else { return is_named_json(path).then(|| load_json(path)) };
    let missing = || {
        let reason = io::Error::new(io::ErrorKind::NotFound, "no such level is inside that file");
        Err(LoadError::Unreadable { path: path.into(), reason })
    };
    Some(stored_in(export, file).and_then(|stored| load_from(export, &stored).unwrap_or_else(missing)))
}

/// A level that an export holds; `None` if it is in its own file.
pub(super) fn load_from(export: &Path, stored: &Stored) -> Option<Result<AnyLevel, LoadError>> {
    match stored {
        Stored::InItsFile => None,
        Stored::Inside(level) => Some(Ok(AnyLevel::clone(level))),
        Stored::InJson(file) => Some(load_json(&named_in(export, file))),
    }
}

fn is_named_json(path: &Path) -> bool {
    has_extension(path, &["json"])
}

fn load_json(path: &Path) -> Result<AnyLevel, LoadError> {
    let bytes = read_within(path, json::MAX_LEVEL_BYTES)?;
    json::read_level_strict(&bytes).map_err(invalid(path))
}

fn split(path: &Path) -> Option<(&Path, &str)> {
    let text = path.to_str().filter(|text| text.contains('#') && !path.exists())?;
    let parts = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    parts.into_iter().find(|(export, _)| export.is_file())
}

/// Looks a level up in an export. The last export is cached, or a command would read it again for each level.
fn stored_in(export: &Path, file: &str) -> Result<Stored, LoadError> {
    type Stamp = (PathBuf, Option<(u64, Option<SystemTime>)>);
    static LAST: Mutex<Option<(Stamp, HashMap<String, Stored>)>> = Mutex::new(None);

    let stamp = (export.into(), export.metadata().ok().map(|file| (file.len(), file.modified().ok())));
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if last.as_ref().is_none_or(|(known, _)| *known != stamp) {
        let levels =
            read_pack_file(export)?.entries.into_iter().map(|entry| (to_nfc(&entry.file), entry.level));
        *last = Some((stamp, levels.collect()));
    }
    Ok(last.as_ref().and_then(|(_, levels)| levels.get(&to_nfc(file)).cloned()).unwrap_or_default())
}
