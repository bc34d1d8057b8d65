//! The pack that a path stands for, and its levels.

use std::path::{Path, PathBuf};

use cluefall_files::Kind;
use cluefall_files::game::GameFile;
use cluefall_files::pack::{Entry, PackFile};
use cluefall_sim::Bot;

use super::bytes::usual_file;
pub(crate) use super::exported::PACK_FILE;
use super::exported::{load_from, path_in_pack, read_pack_file};
use super::load::{LoadError, kind_of, load_level_as, puzzle_files, split_export};
use super::puzzles::load_puzzle;
use crate::Puzzle;

/// A pack's file and what it holds. A folder with no such file gives a pack of its levels.
pub(crate) fn load_pack(path: &Path) -> Result<(PathBuf, PackFile<Bot>), LoadError> {
    let usual = usual_file(path, PACK_FILE);
    let file = if path.is_dir() {
        split_export(path).filter(|_| !usual.exists()).unwrap_or(usual)
    } else {
        path.into()
    };
    if !path.is_dir() || file.exists() {
        return read_pack_file(&file).map(|pack| (file, pack));
    }
    let mut pack = PackFile::new(Bot::default());
    for level in puzzle_files(path)? {
        let mut entry = Entry::default();
        entry.file = level.file_name().unwrap_or_default().to_string_lossy().into();
        pack.entries.push(entry);
    }
    Ok((file, pack))
}

/// Loads a level of the pack in the file `pack`, wherever it is kept.
pub(crate) fn load_stored(pack: &Path, entry: &Entry, game: Option<&GameFile>) -> Result<Puzzle, LoadError> {
    let file = path_in_pack(pack, &entry.file, false);
    match load_from(pack, &entry.level) {
        Some(level) => level.map(Into::into),
        None if game.is_some() && kind_of(&file) == Some(Kind::Match3) => {
            load_level_as(&file, &file, game).map(Puzzle::Match3)
        }
        None => load_puzzle(&file),
    }
}
