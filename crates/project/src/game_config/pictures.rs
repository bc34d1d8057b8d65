//! Matches a folder of pictures to a game's things by name.

use std::fs;
use std::path::{Path, PathBuf};

use cluefall_core::match3::Level;
use cluefall_files::FileNames;
use cluefall_files::game::{ElementKey, GameConfig};

use crate::mapping::{list_files, match_picture, with_customs};
use crate::paths::{absolute, has_extension};
use crate::storage::{self, LoadError, OutputKind, SaveError, refused, stem_of};

/// The folder beside a Game file that added pictures are copied to.
pub(crate) const ART_FOLDER: &str = "art";

/// The PNG files of a folder, and the things that they are named for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PictureMatches {
    /// Each thing that got a picture, with its file's whole path. Of several files for one thing, the first counts.
    pub matched: Vec<(ElementKey, PathBuf)>,
    /// The other files.
    pub unmatched: Vec<PathBuf>,
}

impl PictureMatches {
    /// Looks in a folder and those under it. `level` has the rules, and `ids` any further names for things.
    pub fn find(
        folder: &Path,
        level: &Level,
        game: &GameConfig,
        ids: &[(String, ElementKey)],
    ) -> Result<Self, LoadError> {
        let level = with_customs(level.clone(), game);
        let mut matches = Self::default();
        for (_, path) in
            list_files(&absolute(folder))?.into_iter().filter(|(_, path)| has_extension(path, &["png"]))
        {
            let stem = stem_of(&path);
            let by_id = ids.iter().find(|(id, _)| id.eq_ignore_ascii_case(&stem)).map(|&(_, key)| key);
            match by_id.or_else(|| match_picture(&stem, &level, game)) {
                Some(key) if matches.matched.iter().all(|(taken, _)| *taken != key) => {
                    matches.matched.push((key, path))
                }
                _ => matches.unmatched.push(path),
            }
        }
        Ok(matches)
    }

    /// Points a game's things at the pictures where they are.
    pub fn apply(&self, game: &mut GameConfig) {
        for (key, path) in &self.matched {
            game.appearance_mut(*key).picture = path.display().to_string();
        }
    }

    /// Copies the pictures into `art` beside a Game file, replacing no file, and returns each thing's path from there.
    pub fn copy_beside(&self, game_file: &Path) -> Result<Vec<(ElementKey, String)>, SaveError> {
        let folder = game_file.with_file_name(ART_FOLDER);
        fs::create_dir_all(&folder).map_err(|reason| SaveError { path: folder.clone(), reason })?;
        let mut names = FileNames::default();
        let copy = |(key, path): &(ElementKey, PathBuf)| {
            let (bytes, _) =
                storage::load_picture(path).map_err(|error| refused(path, &error.to_string()))?;
            let is_free = |name: &String| {
                !folder.join(name).exists() || storage::has_contents(&folder.join(name), &bytes)
            };
            let name = std::iter::repeat_with(|| names.take(&stem_of(path)) + ".png")
                .find(is_free)
                .unwrap_or_default();
            storage::save_output(&folder.join(&name), &bytes, OutputKind::PackPart(None), false)?;
            Ok((*key, format!("{ART_FOLDER}/{name}")))
        };
        self.matched.iter().map(copy).collect()
    }
}

/// Whether a folder has PNG files of its own, and no RON file.
pub fn is_picture_folder(folder: &Path) -> bool {
    let paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let has = |extension| paths.iter().any(|path| has_extension(path, &[extension]));
    has("png") && !has("ron")
}
