//! Game files and their pictures, and the Game file that goes with a level.

use std::path::{Path, PathBuf};

use cluefall_files::Kind;
use cluefall_files::game::{GameFile, Picture, read_game, read_picture};
use cluefall_files::nonogram::MAX_BITMAP_BYTES;

use super::bytes::{kind_of, read, read_within, usual_file};
use super::error::{LoadError, invalid};
use super::exported::{PACK_FILE, read_pack_file};
use crate::paths::{folder_of, named_in};

/// What a Game file is usually called.
pub const GAME_FILE: &str = "game.ron";
/// How many folders above a level its pack is looked for.
const FOLDERS_UP: usize = 3;

/// Whether a file claims to be a Game file.
pub(crate) fn is_game_file(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Game)
}

pub(crate) fn load_game(path: &Path) -> Result<GameFile, LoadError> {
    read_game(&read(path)?).map_err(invalid(path))
}

/// The Game file that goes with a level or a log: that of the `pack.ron` beside it, or of one up to three folders
/// above that lists it. With no such pack, it is a `game.ron` beside it.
pub fn game_file_for(path: &Path) -> Option<PathBuf> {
    let (folder, real) = (folder_of(path), path.canonicalize().ok());
    for up in 0..=FOLDERS_UP {
        let file = usual_file(&folder.join("../".repeat(up)), PACK_FILE);
        let Some(pack) = file.is_file().then(|| read_pack_file(&file).ok()).flatten() else { continue };
        let is_it = |name: &str| real.is_some() && named_in(&file, name).canonicalize().ok() == real;
        if up == 0 || pack.entries.iter().any(|entry| is_it(&entry.file)) {
            return pack.game.filter(|_| pack.game_inside.is_none()).map(|game| named_in(&file, &game));
        }
    }
    game_file_in(&folder)
}

/// The Game file of a folder that has no Pack file to name one.
pub(super) fn game_file_in(folder: &Path) -> Option<PathBuf> {
    Some(usual_file(folder, GAME_FILE)).filter(|file| is_game_file(file))
}

/// A PNG's bytes and pixels, or why there are none.
pub(crate) fn load_picture(path: &Path) -> Result<(Vec<u8>, Picture), String> {
    let bytes = read_within(path, MAX_BITMAP_BYTES).map_err(|error| match error {
        LoadError::Unreadable { reason, .. } if reason.kind() == std::io::ErrorKind::NotFound => {
            "there is no such file".into()
        }
        LoadError::Unreadable { reason, .. } => reason.to_string(),
        LoadError::Invalid { mistake, .. } => mistake.cause,
    })?;
    read_picture(&bytes).map(|picture| (bytes, picture))
}
