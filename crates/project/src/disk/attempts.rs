//! Loading players' results, and finding the levels that they name.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cluefall_files::csv::MAX_CSV_BYTES;
use cluefall_files::match3::{Attempts, read_attempts};

use super::bytes::read_within;
use super::error::{LoadError, invalid};
use super::load::{level_files, load_level};

/// Loads a CSV file of players' attempts and wins. It names each level by its path from `folder`, with or
/// without `.ron`, or by the id or the name of a level in that folder.
pub fn load_attempts(path: &Path, folder: &Path) -> Result<Vec<Attempts<PathBuf>>, LoadError> {
    let known = LazyCell::new(|| files_by_name(folder));
    let find = |name: &str| {
        if name.is_empty() {
            return Err("this row names no level".into());
        }
        let relative = name.replace('\\', "/");
        let relative = relative.trim_start_matches("./");
        let mut paths = [folder.join(relative), folder.join(format!("{relative}.ron"))].into_iter();
        if let Some(file) = paths.find(|file| file.is_file()) {
            return Ok(file);
        }
        match known.get(&name.to_lowercase()).map(Vec::as_slice).unwrap_or_default() {
            [only] => Ok(only.clone()),
            [] => Err(format!("there is no level `{name}` in {}", or_here(folder).display())),
            [a, b, ..] => Err(format!("`{name}` could be {} or {}", a.display(), b.display())),
        }
    };
    let bytes = read_within(path, MAX_CSV_BYTES)?;
    read_attempts(&bytes, find).map_err(invalid(path))
}

/// A folder's levels by file name, id and name, in lower case.
fn files_by_name(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut known: HashMap<String, Vec<PathBuf>> = HashMap::new();
    for file in level_files(or_here(folder)).unwrap_or_default() {
        let meta = load_level(&file).map(|level| level.meta).unwrap_or_default();
        let [file_name, stem] = [file.file_name(), file.file_stem()].map(Option::unwrap_or_default);
        for name in [
            file_name.to_string_lossy(),
            stem.to_string_lossy(),
            meta.id.unwrap_or_default().into(),
            meta.name.into(),
        ] {
            let files = known.entry(name.to_lowercase()).or_default();
            files.push(folder.join(file_name));
            files.dedup();
        }
    }
    known
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
