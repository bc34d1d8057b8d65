//! Lays a pack out as a folder of RON files. Its paths are untrusted, so none may leave the folder.

use std::collections::{HashMap, HashSet};

use cluefall_core::match3::{Level, Rules};
use cluefall_files::FileNames;
use cluefall_files::game::{GameConfig, write_game};
use cluefall_files::json::THUMBNAILS;
use cluefall_files::match3::{write_bot, write_calibration, write_rules};
use cluefall_files::pack::{PackFile, write_pack};

use super::model::Pack;
use crate::game_config::LoadedGameConfig;
use crate::level::WouldNotLoad;
use crate::paths::{external_name, is_private};
use crate::storage::{self, CALIBRATION_FILE, PACK_FILE};

/// A level whose text would not load again.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {reason}")]
pub(super) struct UnwritableLevel {
    file: String,
    reason: WouldNotLoad,
}

/// Returns each file's path and bytes, with the Pack file last. A file keeps its name if that is safe.
pub(super) fn ron_files_of(mut pack: Pack) -> Result<Vec<(String, Vec<u8>)>, UnwritableLevel> {
    let mut folder = FolderLayout {
        taken: HashSet::from([PACK_FILE, CALIBRATION_FILE].map(Into::into)),
        ..FolderLayout::default()
    };
    let mut levels = Vec::new();
    for entry in &mut pack.entries {
        let Some(mut puzzle) = entry.puzzle().cloned() else { continue };
        let id = entry.id().to_owned();
        entry.file = folder.take(safe_ron_path(&entry.file), entry.stem());
        if entry.id() != id {
            puzzle.meta_mut().id = Some(id);
        }
        levels.push((entry.file.clone(), puzzle));
    }
    for (file, mut puzzle) in levels {
        if let Some(level) = puzzle.match3_mut() {
            folder.add_rules(level, &file);
        }
        let text = puzzle.to_text().map_err(|reason| UnwritableLevel { file: file.clone(), reason })?;
        folder.files.push((file, text.into_bytes()));
    }
    let mut contents = pack.contents();
    if let Some(config) = &pack.game_config {
        let (file, game) = folder.add_pictures(config, contents.game.as_deref());
        folder.files.push((file.clone(), write_game(&game).into_bytes()));
        contents.game = Some(file);
    }
    if let Some(strategy) = pack.bot.own_strategy() {
        contents.bot = folder.take(safe_ron_path(&contents.bot), "bot");
        folder.files.push((contents.bot.clone(), write_bot(strategy).into_bytes()));
    }
    if let Some(file) = &pack.calibration {
        folder.files.push((CALIBRATION_FILE.into(), write_calibration(&file.calibration).into_bytes()));
    }
    folder.files.push((PACK_FILE.into(), write_pack(&contents).into_bytes()));
    Ok(folder.files)
}

impl Pack {
    /// For an archive: points `contents` at copies of the Game file's pictures, and gives those by their paths.
    pub(crate) fn copy_pictures(&self, contents: &mut PackFile<String>) -> Vec<(String, Vec<u8>)> {
        let mut folder = FolderLayout { reserved: Some(THUMBNAILS), ..FolderLayout::default() };
        let game =
            self.game_config.as_ref().map(|config| folder.add_pictures(config, contents.game.as_deref()));
        (contents.game, contents.embedded_game) = game.unzip();
        folder.files
    }
}

/// The files of a folder that is being laid out, and the paths that are taken.
#[derive(Default)]
struct FolderLayout {
    files: Vec<(String, Vec<u8>)>,
    /// The paths in lower case.
    taken: HashSet<String>,
    /// A subfolder that no path may be in.
    reserved: Option<&'static str>,
    spare_names: FileNames,
    /// The path of each Rules file, by the path that its level asked for and its rules.
    rules: HashMap<(Option<String>, Rules), String>,
}

impl FolderLayout {
    /// Reserves the preferred path if it is free, or else a new one based on `stem`.
    fn take(&mut self, preferred: Option<String>, stem: &str) -> String {
        self.take_with_extension(preferred, stem, ".ron")
    }

    fn take_with_extension(&mut self, preferred: Option<String>, stem: &str, extension: &str) -> String {
        let is_reserved =
            |path: &str| self.reserved.is_some_and(|folder| path.to_lowercase().starts_with(folder));
        let mut path = preferred.filter(|path| !is_reserved(path)).unwrap_or_default();
        while path.is_empty() || !self.taken.insert(path.to_lowercase()) {
            path = self.spare_names.take(stem) + extension;
        }
        path
    }

    /// Adds the Game file's pictures that load, and returns the Game file's path and its new contents.
    fn add_pictures(&mut self, config: &LoadedGameConfig, preferred: Option<&str>) -> (String, GameConfig) {
        let file = self.take(preferred.and_then(safe_ron_path), "game");
        let mut game = config.game().clone();
        let mut copies = HashMap::new();
        for picture in game
            .appearances_mut()
            .map(|appearance| &mut appearance.picture)
            .filter(|picture| !picture.is_empty())
        {
            let source = config.picture_path(picture);
            if is_private(picture) {
                *picture = external_name(picture, 1);
            }
            let preferred = safe_path(&format!("{file}/../{picture}"), ".png");
            if !copies.contains_key(&source) {
                let Ok((bytes, _)) = storage::load_picture(&source) else { continue };
                let stem = source.file_stem().unwrap_or_default().to_string_lossy();
                let path = self.take_with_extension(preferred.clone(), &stem, ".png");
                self.files.push((path.clone(), bytes));
                copies.insert(source.clone(), path);
            }
            let path = &copies[&source];
            if preferred.as_ref() != Some(path) {
                *picture = "../".repeat(file.matches('/').count()) + path;
            }
        }
        (file, game)
    }

    /// Adds the Rules file of the level at `file`, if it needs one, and points the level at it.
    fn add_rules(&mut self, level: &mut Level, file: &str) {
        if level.has_built_in_rules() {
            return;
        }
        let preferred = safe_ron_path(&format!("{file}/../{}", level.rules_name));
        let key = (preferred.clone(), level.rules.clone());
        if !self.rules.contains_key(&key) {
            let path = self.take(preferred.clone(), "rules");
            self.files.push((path.clone(), write_rules(&level.rules).into_bytes()));
            self.rules.insert(key.clone(), path);
        }
        if preferred.as_ref() != Some(&self.rules[&key]) {
            level.rules_name = "../".repeat(file.matches('/').count()) + &self.rules[&key];
        }
    }
}

/// Normalises a RON file's path. Returns `None` if it leaves its folder or has an unsafe part.
fn safe_ron_path(path: &str) -> Option<String> {
    safe_path(path, ".ron")
}

fn safe_path(path: &str, extension: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." => _ = parts.pop()?,
            _ if FileNames::is_portable(part) => parts.push(part),
            _ => return None,
        }
    }
    Some(parts.join("/")).filter(|path| path.to_lowercase().ends_with(extension))
}
