//! The pack that a path stands for, and its levels.

use std::path::{Path, PathBuf};

use cluefall_files::FileKind;
use cluefall_files::game::GameConfig;
use cluefall_files::pack::{PackFile, PackFileEntry};

use super::bytes::{kind_of, standard_file};
use super::error::LoadError;
use super::exported::{PACK_FILE, load_from, read_pack_file};
use super::game_config::game_file_in;
use super::listing::{puzzle_files, split_export};
use super::load::load_level_as;
use super::pack_index::{PackIndex, pack_files_in};
use super::puzzles::load_puzzle;
use crate::level::Puzzle;
use crate::paths::{named_in, to_nfc_in};

/// Returns the Pack file that a path stands for.
///
/// For a folder, that is its `pack.ron`, or the index of a split export, or its only other Pack file if that lists
/// all its levels. Failing those, it is a `pack.ron` that does not exist.
pub fn pack_file_for(path: &Path) -> PathBuf {
    if !path.is_dir() {
        return path.into();
    }
    let usual = standard_file(path, PACK_FILE);
    if usual.exists() {
        return usual;
    }
    split_export(path).or_else(|| only_pack_in(path)).unwrap_or(usual)
}

/// A broken Pack file counts, so that it is reported.
fn only_pack_in(folder: &Path) -> Option<PathBuf> {
    let mut packs = pack_files_in(folder);
    packs.retain(|file| !PackIndex::load(file).is_ok_and(|pack| pack.is_export));
    let only = packs.pop().filter(|_| packs.is_empty())?;
    let levels = puzzle_files(folder).unwrap_or_default();
    let leaves_some_out =
        PackIndex::load(&only).is_ok_and(|pack| levels.iter().any(|level| !pack.lists(level)));
    (!leaves_some_out).then_some(only)
}

/// Loads the file that [`pack_file_for`] gives. A folder without one becomes a pack of its levels and its Game file.
pub fn load_pack(path: &Path) -> Result<(PathBuf, PackFile<String>), LoadError> {
    let file = pack_file_for(path);
    if !path.is_dir() || file.exists() {
        return read_pack_file(&file).map(|pack| (file, pack));
    }
    let name_of = |file: PathBuf| to_nfc_in(path, &file.file_name().unwrap_or_default().to_string_lossy());
    let mut pack = PackFile::default();
    pack.game = game_file_in(path).map(name_of);
    for level in puzzle_files(path)? {
        let mut entry = PackFileEntry::default();
        entry.file = name_of(level);
        pack.entries.push(entry);
    }
    Ok((file, pack))
}

/// Loads a level of the pack in the file `pack`, wherever it is kept.
pub(crate) fn load_stored(
    pack: &Path,
    entry: &PackFileEntry,
    game: Option<&GameConfig>,
) -> Result<Puzzle, LoadError> {
    let file = named_in(pack, &entry.file);
    match load_from(pack, &entry.level) {
        Some(level) => level.map(Into::into),
        None if game.is_some() && kind_of(&file) == Some(FileKind::Match3) => {
            load_level_as(&file, &file, game).map(Puzzle::Match3)
        }
        None => load_puzzle(&file),
    }
}
