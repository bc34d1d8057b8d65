//! Writes an export to disk, without overwriting the pack that it was made from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cluefall_files::pack::{PackFile, PackFileEntry, Stored};
use cluefall_files::{FileNames, json};

use super::Export;
use super::same_pack::is_same_pack;
use crate::pack::Pack;
use crate::paths::canonical;
use crate::storage::{self, OutputKind, SaveCounts, SaveError};

/// Refuses a file that is part of the pack, or that is no export.
pub(super) fn require_replaceable(export: &Export, pack: &Pack) -> Result<(), SaveError> {
    pack.require_no_sources([export.out.clone()])?;
    storage::require_replaceable(&export.out, OutputKind::Export, export.replace)
}

pub(super) fn write_file(export: &Export, bytes: io::Result<Vec<u8>>) -> Result<SaveCounts, SaveError> {
    let out = &export.out;
    let failed = |reason| SaveError { path: out.into(), reason };
    let bytes = bytes.map_err(failed)?;
    if !storage::needs_writing(out, &bytes).map_err(failed)? {
        return Ok(SaveCounts { unchanged: 1, ..SaveCounts::default() });
    }
    out.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    storage::save_output(out, &bytes, OutputKind::Export, export.replace)?;
    Ok(SaveCounts { written: 1, ..SaveCounts::default() })
}

/// Writes a split export, and removes the files of the last one there whose levels have left the pack.
pub(super) fn write_folder(
    export: &Export,
    pack: &Pack,
    files: Vec<(String, String)>,
) -> Result<SaveCounts, SaveError> {
    let out = &export.out;
    let files: Vec<_> = files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    storage::save_all(out, &files, || {
        let earlier = earlier_files(export, pack, &files)?;
        // Real paths, since a name that changed only its case is the same file on Windows and macOS.
        let real_in_out = |name: &String| canonical(&out.join(name));
        let ours: HashSet<PathBuf> = earlier.iter().map(real_in_out).collect();
        let wanted: HashSet<PathBuf> = files.iter().map(|(name, _)| real_in_out(name)).collect();
        pack.require_no_sources(files.iter().map(|(name, _)| out.join(name)))?;
        for (name, bytes) in files.iter().filter(|(name, _)| name != json::INDEX) {
            let path = out.join(name);
            if !ours.contains(&canonical(&path)) && !storage::has_contents(&path, bytes) {
                storage::require_replaceable(&path, OutputKind::Level, export.replace)?;
            }
        }
        let sources = pack.sources();
        let is_unwanted = |path: PathBuf| !wanted.contains(&path) && !sources.contains(&path);
        Ok(earlier.into_iter().filter(|name| is_unwanted(real_in_out(name))).collect())
    })
}

/// Returns the level files of the split export already in the folder. It is an error if that is another pack's.
fn earlier_files(
    export: &Export,
    pack: &Pack,
    files: &[(String, Vec<u8>)],
) -> Result<Vec<String>, SaveError> {
    let index = export.out.join(json::INDEX);
    let Some(earlier) = read_index(&index) else {
        return storage::require_replaceable(&index, OutputKind::Export, export.replace).map(|()| Vec::new());
    };
    let file = |entry: &PackFileEntry| match &entry.level {
        Stored::InJson(file) if FileNames::is_portable(file) && file.ends_with(".json") => Some(file.clone()),
        _ => None,
    };
    let names: Vec<_> = earlier.entries.iter().filter_map(file).collect();
    if export.replace || is_same_pack(&export.out, &earlier.name, &names, pack, files) {
        return Ok(names);
    }
    let name = if earlier.name.is_empty() { String::new() } else { format!(", \"{}\"", earlier.name) };
    Err(SaveError::occupied(&export.out, format!("it holds the export of another pack{name}")))
}

/// The index of a split export, if that is what the file is.
fn read_index(index: &Path) -> Option<PackFile<String>> {
    let (_, contents) = storage::load_pack(index).ok()?;
    contents.entries.iter().all(|entry| matches!(entry.level, Stored::InJson(_))).then_some(contents)
}
