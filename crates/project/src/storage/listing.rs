//! Lists the level files of a folder or a pack.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_files::nonogram::NonogramFormat;
use cluefall_files::pack::Stored;
use cluefall_files::{AnyLevel, FileKind, json};

use super::bytes::{kind_of, standard_file};
use super::error::{LoadError, unusable};
use super::exported::{is_pack_file, load_exported, path_in_export, read_pack_file};
use super::save_all::require_complete;
use crate::paths::{compare_names, has_extension, named_in};

/// The level files that a path stands for: a file itself, a pack's levels, or a folder's `.ron` files in order
/// of name, without other kinds of file, hidden files and subfolders. To have no level is an error.
pub(super) fn puzzle_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    files_in_pack(path, None).unwrap_or_else(|| files_where(path, may_be_level, "level files (*.ron)"))
}

/// As `puzzle_files`, but the nonograms of a pack or a folder are passed over.
pub fn level_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if let Some(files) = files_in_pack(path, Some(FileKind::Nonogram)) {
        return files;
    }
    let mut files = puzzle_files(path)?;
    files.retain(|file| file == path || kind_of(file) != Some(FileKind::Nonogram));
    if files.is_empty() {
        return Err(unusable(path, "this folder has only nonograms, and match-3 levels are needed"));
    }
    Ok(files)
}

/// A file itself, or a folder's `.ron` files of every kind. A pack is one file here.
pub(crate) fn ron_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    files_where(split_export(path).as_deref().unwrap_or(path), is_ron_file, "level files (*.ron)")
}

/// Lists a pack's levels, without those of the `unwanted` kind but with those that do not load. Returns `None` if the
/// path is not a pack.
pub(super) fn files_in_pack(
    path: &Path,
    unwanted: Option<FileKind>,
) -> Option<Result<Vec<PathBuf>, LoadError>> {
    let pack = split_export(path).or_else(|| is_pack_file(path).then(|| path.into()))?;
    let kind = |file: &Path| match load_exported(file) {
        Some(Ok(AnyLevel::Match3(_))) => Some(FileKind::Match3),
        Some(Ok(AnyLevel::Nonogram(_))) => Some(FileKind::Nonogram),
        _ => kind_of(file).or(format_named_by(file).map(|_| FileKind::Nonogram)),
    };
    Some(read_pack_file(&pack).and_then(|contents| {
        let entries = contents.entries.iter();
        let files = entries.map(|entry| match entry.level {
            Stored::InItsFile => named_in(&pack, &entry.file),
            _ => path_in_export(&pack, &entry.file),
        });
        let files: Vec<_> = files.filter(|file| unwanted.is_none() || kind(file) != unwanted).collect();
        let wanted = match unwanted {
            _ if !files.is_empty() => return Ok(files),
            Some(FileKind::Match3) => "nonograms",
            Some(_) => "match-3 levels",
            None => "levels",
        };
        Err(unusable(path, format!("this pack has no {wanted}")))
    }))
}

/// The index of a folder that holds a split export, and no levels of its own.
pub(super) fn split_export(path: &Path) -> Option<PathBuf> {
    Some(standard_file(path, json::INDEX))
        .filter(|index| index.is_file() && files_where(path, may_be_level, "").is_err())
}

pub(super) fn files_where(
    path: &Path,
    keep: fn(&Path) -> bool,
    wanted: &str,
) -> Result<Vec<PathBuf>, LoadError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    require_complete(path)?;
    let unreadable = |reason| LoadError::Unreadable { path: path.into(), reason };
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(unreadable)?;
    files.retain(|file| keep(file));
    files.sort_by(|a, b| {
        let [a, b] = [a, b].map(|file| file.file_name().unwrap_or_default().to_string_lossy());
        compare_names(&a, &b)
    });
    if files.is_empty() {
        return Err(unusable(path, format!("this folder has no {wanted}")));
    }
    Ok(files)
}

/// Returns whether a file may be a level. A broken file counts, so that it is reported and not skipped.
pub(super) fn may_be_level(path: &Path) -> bool {
    is_ron_file(path)
        && !matches!(
            kind_of(path),
            Some(
                FileKind::Rules
                    | FileKind::Bot
                    | FileKind::Calibration
                    | FileKind::Replay
                    | FileKind::Pack
                    | FileKind::Game
                    | FileKind::Mapping
            )
        )
}

fn is_ron_file(path: &Path) -> bool {
    has_extension(path, &["ron"]) && is_listed(path)
}

/// Whether an entry of a folder is neither hidden nor a folder itself.
pub(super) fn is_listed(path: &Path) -> bool {
    !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) && !path.is_dir()
}

/// Returns the other program's format that a file's extension names.
pub(super) fn format_named_by(path: &Path) -> Option<NonogramFormat> {
    NonogramFormat::of_extension(path.extension()?.to_str()?)
}
