//! Levels of either kind, from our own files and from other programs'.

use std::path::{Path, PathBuf};

use cluefall_files::nonogram::{self, Format, MAX_INTERCHANGE_BYTES};
use cluefall_files::{Kind, MAX_FILE_BYTES};

use super::bitmap::{is_bitmap_file, load_bitmap};
use super::bytes::{kind_of, read, read_within};
use super::error::{LoadError, invalid, unusable};
use super::exported::{is_exported, load_exported};
use super::load::{
    files_in_pack, files_where, format_named_by, is_listed, load_if_no_level, load_level, load_level_as,
    may_be_level,
};
use crate::Puzzle;

/// Loads the levels in a file of any format, of which there is at least one. A picture is imported as
/// [`Bitmap::suggested`](super::Bitmap::suggested) says, and a Pattern game ID may stand in place of a path.
pub fn load_puzzles(path: &Path) -> Result<Vec<Puzzle>, LoadError> {
    if let Some(level) = load_exported(path) {
        return Ok(vec![level?.into()]);
    }
    if is_bitmap_file(path) {
        let bitmap = load_bitmap(path)?;
        return Ok(vec![Puzzle::Nonogram(bitmap.to_level(&bitmap.suggested()))]);
    }
    let bytes = start_of(path)?;
    let levels = match format_of(path, &bytes) {
        Some(format) if bytes.len() <= MAX_FILE_BYTES => format.read(&bytes),
        Some(format) => format.read(&read_within(path, MAX_INTERCHANGE_BYTES)?),
        None if Kind::of(&bytes) == Some(Kind::Nonogram) => {
            nonogram::read_level(&bytes).map(|level| vec![level])
        }
        None => return Ok(vec![Puzzle::Match3(load_level(path)?)]),
    };
    let levels = levels.map_err(invalid(path))?;
    Ok(levels.into_iter().map(Puzzle::Nonogram).collect())
}

/// As [`load_puzzles`], but a file of several levels is an error.
pub fn load_puzzle(path: &Path) -> Result<Puzzle, LoadError> {
    <[Puzzle; 1]>::try_from(load_puzzles(path)?).map(|[puzzle]| puzzle).map_err(|puzzles| {
        let cure = "take one out with `cluefall convert IN OUT --index N`";
        unusable(path, format!("it holds {} puzzles: {cure}", puzzles.len()))
    })
}

/// Loads a version of the level at `home` from wherever it is kept, such as a copy that version control made.
/// A Rules file or a Game file that it needs is looked for from `home`, unless it has its own beside it.
pub fn load_version(path: &Path, home: &Path) -> Result<Puzzle, LoadError> {
    match load_puzzle(path) {
        Err(error) if kind_of(path) == Some(Kind::Match3) => {
            load_level_as(path, home, None).map(Puzzle::Match3).map_err(|_| error)
        }
        loaded => loaded,
    }
}

/// Loads a file of any kind, and gives the levels in it.
pub(crate) fn load_any(path: &Path) -> Result<Vec<Puzzle>, LoadError> {
    if load_if_no_level(path)? { Ok(Vec::new()) } else { load_puzzles(path) }
}

/// The files that a path stands for: a file itself, a pack's nonograms, or a folder's in any format but pictures.
pub fn nonogram_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let is_nonogram = |file: &Path| match format_named_by(file) {
        Some(Format::Pattern) => {
            is_listed(file) && start_of(file).is_ok_and(|bytes| Format::is_pattern_id(&bytes))
        }
        Some(_) => is_listed(file),
        None => may_be_level(file) && matches!(kind_of(file), None | Some(Kind::Nonogram)),
    };
    files_in_pack(path, Some(Kind::Match3)).unwrap_or_else(|| files_where(path, is_nonogram, "nonograms"))
}

/// Whether a file is a picture, an export or another program's, or is named as one. A level is never saved over it.
pub(crate) fn is_foreign(path: &Path) -> bool {
    let is_so =
        |path: &Path| is_bitmap_file(path) || format_of(path, &start_of(path).unwrap_or_default()).is_some();
    is_so(path) || is_exported(path) || path.canonicalize().is_ok_and(|target| is_so(&target))
}

/// As [`read`], or the path itself if it is a Pattern game ID.
fn start_of(path: &Path) -> Result<Vec<u8>, LoadError> {
    let typed = path.as_os_str().as_encoded_bytes();
    if Format::is_pattern_id(typed) && !path.exists() { Ok(typed.into()) } else { read(path) }
}

fn format_of(path: &Path, bytes: &[u8]) -> Option<Format> {
    if Format::is_pattern_id(bytes) {
        return Some(Format::Pattern);
    }
    format_named_by(path).filter(|_| Kind::of(bytes).is_none())
}
