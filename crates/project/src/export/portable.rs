//! Prepares a pack for export by removing paths that reveal the designer's folders or user name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_files::pack::PackFile;

use crate::pack::{LevelCheck, Pack};
use crate::paths::{
    absolute, canonical, external_name, folder_of, hide_rules_path, is_private, name_in, named_in,
};

/// A pack with no private paths, ready to export.
pub(super) struct PortablePack {
    /// The pack, with exported file names and with the name that the editor shows.
    pub pack: Pack,
    /// What an export holds beside the levels, with an entry for each that loads.
    pub contents: PackFile<String>,
    /// The check of each level.
    pub checks: Vec<LevelCheck>,
}

impl PortablePack {
    pub(super) fn of(source: &Pack, checks: &[LevelCheck]) -> Self {
        let mut names =
            ExportedNames { folder: canonical(&folder_of(&absolute(source.path()))), given: HashMap::new() };
        let mut pack = source.clone();
        pack.name = source.exported_name();
        for entry in &mut pack.entries {
            entry.file = names.exported(source.path(), &entry.file);
            if let Ok(puzzle) = &mut entry.level
                && puzzle.match3().is_some_and(|level| is_private(&level.rules_name))
                && let Some(level) = Arc::make_mut(puzzle).match3_mut()
            {
                hide_rules_path(level);
            }
        }
        let mut contents = pack.loaded().contents_with_files();
        contents.game = contents.game.map(|file| names.exported(source.path(), &file));
        if let (Some(game), Some(config)) = (&mut contents.embedded_game, &source.game_config) {
            game.appearances_mut().for_each(|appearance| {
                appearance.picture = names.exported(config.path(), &appearance.picture)
            });
        }
        let folders = private_folders(source);
        let mut checks = checks.to_vec();
        for problem in checks.iter_mut().flat_map(|check| &mut check.problems) {
            problem.message = without_folders(&problem.message, &folders);
            problem.help = without_folders(&problem.help, &folders);
        }
        Self { pack, contents, checks }
    }
}

/// Gives files the names that they have in an export.
struct ExportedNames {
    /// The pack's folder.
    folder: PathBuf,
    /// The names that were made up, and the file that each stands for.
    given: HashMap<String, PathBuf>,
}

impl ExportedNames {
    /// Makes a private path relative if the file is under the pack's folder, and `external/...` otherwise.
    fn exported(&mut self, owner: &Path, name: &str) -> String {
        if !is_private(name) {
            return name.into();
        }
        let file = canonical(&named_in(owner, name));
        let relative = name_in(owner, &file);
        if file.starts_with(&self.folder) && !is_private(&relative) {
            return relative;
        }
        let mut candidates = (1..).map(|number| external_name(name, number));
        let is_free = |name: &String| *self.given.entry(name.to_lowercase()).or_insert(file.clone()) == file;
        candidates.find(is_free).unwrap_or_default()
    }
}

/// The pack's folder and the user's home, as messages may spell them.
fn private_folders(pack: &Pack) -> Vec<String> {
    let folder = folder_of(&absolute(pack.path()));
    let folders = [canonical(&folder), folder].into_iter().chain(std::env::home_dir());
    folders
        .filter(|folder| folder.parent().is_some())
        .map(|folder| folder.join("").display().to_string())
        .collect()
}

/// Cuts each private path in a message down to its file name. The known `folders` are removed first, because they may
/// contain spaces.
fn without_folders(message: &str, folders: &[String]) -> String {
    let message = folders.iter().fold(message.to_owned(), |message, folder| message.replace(folder, ""));
    fn last_part(word: &str) -> &str {
        let last = word.rsplit(['/', '\\']).next().filter(|last| last.len() > 1 && is_private(word));
        last.unwrap_or(word)
    }
    message.split_inclusive([' ', '"', '`', '(']).map(last_part).collect()
}
