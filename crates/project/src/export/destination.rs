//! Putting an export on the disk, and never over what it was made from.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use cluefall_files::pack::Stored;
use cluefall_files::{FileNames, json};

use crate::disk::{self, SaveError, Tally, refused};
use crate::pack::Pack;
use crate::paths::real;

const IS_SOURCE: &str = "it holds a designer's work, and not an earlier export: choose another name";

/// Refuses a file that is part of the pack, or any RON file of ours that is no export.
pub(super) fn require_no_source(pack: &Pack, out: &Path) -> Result<(), SaveError> {
    let is_export = || {
        let is_inside = |entry: &cluefall_files::pack::Entry| entry.level != Stored::InItsFile;
        disk::load_pack(out).is_ok_and(|(_, contents)| contents.entries.iter().any(is_inside))
    };
    let is_source = out.exists() && sources(pack).contains(&real(out));
    if is_source || (disk::kind_of(out).is_some() && !is_export()) {
        Err(refused(out, IS_SOURCE))
    } else {
        Ok(())
    }
}

fn sources(pack: &Pack) -> HashSet<std::path::PathBuf> {
    let levels = pack.entries.iter().map(|entry| real(&pack.path_of(entry)));
    let pictures = pack.studio.iter().flat_map(|studio| studio.picture_files()).map(|file| real(&file));
    levels.chain(pictures).chain([real(pack.path())]).collect()
}

pub(super) fn write_file(out: &Path, bytes: io::Result<Vec<u8>>) -> Result<Tally, SaveError> {
    let failed = |reason| SaveError { path: out.into(), reason };
    let bytes = bytes.map_err(failed)?;
    if !disk::needs_writing(out, &bytes).map_err(failed)? {
        return Ok(Tally { unchanged: 1, ..Tally::default() });
    }
    out.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    disk::save(out, &bytes).map(|()| Tally { written: 1, ..Tally::default() })
}

/// Writes a split export, and removes the files of the last one there whose levels have left the pack.
pub(super) fn write_folder(
    pack: &Pack,
    out: &Path,
    files: Vec<(String, String)>,
) -> Result<Tally, SaveError> {
    let (earlier, sources) = (earlier_files(out)?, sources(pack));
    let is_source = |name: &String| sources.contains(&real(&out.join(name)));
    let names: HashSet<_> = files.iter().map(|(name, _)| name).collect();
    // A name that changed only its case is the same file on Windows and macOS.
    let lower: HashSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
    let unwanted: Vec<_> = earlier
        .iter()
        .filter(|name| !lower.contains(&name.to_lowercase()) && !is_source(name))
        .cloned()
        .collect();
    for (name, _) in &files {
        let path = out.join(name);
        let is_ours = || name == json::INDEX || earlier.contains(name) || disk::load_puzzle(&path).is_ok();
        if path.is_file() && is_source(name) {
            return Err(refused(&path, IS_SOURCE));
        } else if path.is_file() && !is_ours() {
            return Err(refused(
                &path,
                "it is not from an earlier export: move it, or choose another folder",
            ));
        }
    }
    let files: Vec<_> = files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    disk::save_all(out, &files, &unwanted)
}

/// The level files of the split export that is in a folder already.
fn earlier_files(out: &Path) -> Result<HashSet<String>, SaveError> {
    let index = out.join(json::INDEX);
    if !index.exists() {
        return Ok(HashSet::new());
    }
    let not_ours =
        |_| refused(&index, "it is not the index of an earlier export: move it, or choose another folder");
    let (_, contents) = disk::load_pack(&index).map_err(not_ours)?;
    let file = |entry: cluefall_files::pack::Entry| match entry.level {
        Stored::InJson(file) if FileNames::is_plain(&file) && file.ends_with(".json") => Some(file),
        _ => None,
    };
    Ok(contents.entries.into_iter().filter_map(file).collect())
}
