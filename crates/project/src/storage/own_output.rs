//! Recognises the files that Cluefall writes as output, in this release or an earlier one.

use std::path::Path;

use cluefall_files::nonogram::{MAX_BITMAP_BYTES, read_embedded_level};
use cluefall_files::pack::{PackFileEntry, Stored};
use cluefall_files::{FileKind, json};
use serde::Deserialize;

use super::archive::load_archive;
use super::bytes::{read, read_within};
use super::exported::read_pack_file;

/// A string that only Cluefall's HTML report contains, and one that only its playtest page does.
const PAGE_MARKS: [&str; 2] =
    [r#"<p class="kicker">Pack report</p>"#, r#"<meta name="generator" content="Cluefall playtest">"#];
/// The end of the root tag of a board's SVG, and of a nonogram sheet's. A drawing program would reformat it.
const SVG_MARKS: [&str; 2] = [
    "fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<defs>\n",
    "font-size=\"12\" text-anchor=\"middle\">\n<title>",
];

/// Whether a file is a whole pack as `export` writes it: not a designer's Pack file, nor a split export's index.
pub(super) fn is_export(path: &Path) -> bool {
    let start = read(path).unwrap_or_default();
    if json::is_zip(&start) {
        return load_archive(path).is_ok();
    }
    if start.starts_with(b"<!DOCTYPE html>") {
        let page = String::from_utf8_lossy(&start);
        return PAGE_MARKS.iter().any(|mark| page.contains(mark));
    }
    let is_inside = |entry: &PackFileEntry| matches!(entry.level, Stored::Inside(_));
    read_pack_file(path).is_ok_and(|pack| {
        pack.entries.iter().all(is_inside) && (!pack.entries.is_empty() || FileKind::of(&start).is_none())
    })
}

pub(super) fn is_picture(path: &Path) -> bool {
    let bytes = read_within(path, MAX_BITMAP_BYTES).unwrap_or_default();
    match str::from_utf8(&bytes) {
        Ok(text) => {
            let text = text.replace('\r', "");
            text.starts_with("<svg xmlns=") && SVG_MARKS.iter().any(|mark| text.contains(mark))
        }
        Err(_) => read_embedded_level(&bytes).is_some() || cluefall_art::is_own_png(&bytes),
    }
}

pub(super) fn is_csv_starting_with(path: &Path, start: &str) -> bool {
    let bytes = read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').starts_with(start.trim_end())
}

/// The fields that identify a level in JSON.
#[derive(Deserialize)]
pub(crate) struct LevelIdentity {
    /// Whether the level has an explicit id. If not, its id is a file's stem, which other levels may share.
    pub has_own_id: bool,
    pub name: String,
}

impl LevelIdentity {
    /// Reads the identity from a level's JSON file.
    pub(crate) fn in_json(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }
}
