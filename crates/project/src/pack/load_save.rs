//! Opens and saves a pack, and unpacks an export.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_files::pack::{PackFile, Stored, read_pack, write_pack};
use cluefall_files::{FileKind, json, pack as file};
use cluefall_sim::nonogram::Reasoning;
use rayon::prelude::*;

use super::inherited::inherit_settings;
use super::model::{Pack, PackEntry};
use super::ron_folder::ron_files_of;
use crate::game_config::LoadedGameConfig;
use crate::level::Puzzle;
use crate::measure::{Band, REASONINGS, grade_numbered};
use crate::paths::{canonical, name_in, named_in};
use crate::storage::{
    self, CalibrationFile, LoadError, OutputKind, PACK_FILE, SaveError, TrackedFile, refused, unusable,
};

impl Pack {
    /// Opens a Pack file, or a `ron` or `json` export, with all its levels. A level that does not load becomes a
    /// [`PackEntry`] with an error.
    ///
    /// A folder stands for [its Pack file](storage::pack_file_for), or else for a pack of the levels in it.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let mut pack = Self::open_files(path)?;
        pack.load_calibration()?;
        Ok(pack)
    }

    /// As [`Pack::open`], but it leaves the pack's calibration unread.
    pub fn open_uncalibrated(path: &Path) -> Result<Self, LoadError> {
        Ok(Self { calibration: None, ..Self::open_files(path)? })
    }

    fn open_files(path: &Path) -> Result<Self, LoadError> {
        // An export that changes several files rewrites the index, so its date reveals a concurrent export.
        let index = if path.is_dir() { storage::standard_file(path, json::INDEX) } else { path.into() };
        let modified = || index.metadata().and_then(|index| index.modified()).ok();
        let before = modified();
        let (file, mut contents) = storage::load_pack(path)?;
        let inherited = if file.exists() { None } else { inherit_settings(path, &file, &mut contents)? };
        let pack = Self { inherited, ..Self::load(file, contents)? };
        if pack.is_export && modified() != before {
            return Err(unusable(path, "it was exported again while it was being read: try again"));
        }
        Ok(pack)
    }

    /// Loads the Game file and the levels that the file at `path` names.
    pub fn load(path: PathBuf, contents: PackFile<String>) -> Result<Self, LoadError> {
        let file = contents.game.as_ref().map(|file| named_in(&path, file));
        let config = match (file, contents.embedded_game.clone()) {
            (Some(file), Some(game)) => Some(Arc::new(LoadedGameConfig::new(&file, game))),
            (Some(file), None) => Some(Arc::new(LoadedGameConfig::open(&file)?)),
            (None, _) => None,
        };
        let game = config.as_deref().map(LoadedGameConfig::game);
        let pack = Self::of_contents(path, contents, |path, entry| storage::load_stored(path, entry, game))?;
        Ok(Self { game_config: config, ..pack })
    }

    /// Builds a pack from the contents of the file at `path`. `load` receives that path, and loads an entry's level.
    pub fn of_contents(
        path: PathBuf,
        contents: PackFile<String>,
        load: impl Fn(&Path, &file::PackFileEntry) -> Result<Puzzle, LoadError> + Sync,
    ) -> Result<Self, LoadError> {
        let bot = storage::bot_of_pack(&path, &contents)?;
        let calibration = CalibrationFile::inside(&path, &contents);
        let PackFile { name, notes, skill, runs, seed, uses_calibration, delivery, entries, .. } = contents;
        let is_export = entries.iter().any(|entry| entry.level != Stored::InItsFile);
        let entry = |entry: file::PackFileEntry| PackEntry {
            band: band_of(&entry),
            level: load(&path, &entry).map(Arc::new).map_err(Arc::new),
            file: entry.file,
            episode: entry.episode,
        };
        let entries = entries.into_par_iter().map(entry).collect();
        Ok(Self {
            name,
            notes,
            game_config: None,
            bot,
            skill,
            runs,
            seed,
            uses_calibration,
            delivery,
            entries,
            path,
            is_export,
            calibration,
            inherited: None,
        })
    }

    /// Where a level's file is. In an export it is `EXPORT#FILE`, which can be loaded but not saved.
    pub fn path_of(&self, entry: &PackEntry) -> PathBuf {
        if self.is_export {
            storage::path_in_export(&self.path, &entry.file)
        } else {
            named_in(&self.path, &entry.file)
        }
    }

    /// The Rules file that a level names, unless its rules are built in or inside an export.
    fn rules_file_of(&self, entry: &PackEntry) -> Option<PathBuf> {
        let level = entry.puzzle()?.match3().filter(|_| !self.is_export)?;
        storage::rules_file_of(level, Some(&self.path_of(entry)))
    }

    /// What [`PackEntry::file`] should be for a level that is, or will be, at `path`.
    pub fn file_for(&self, path: &Path) -> String {
        name_in(&self.path, path)
    }

    /// Writes the Pack file, and none of its levels. It refuses to replace a file of another kind, or to
    /// write what would not load again. The file keeps its comments.
    pub fn save(&self) -> Result<(), SaveError> {
        if self.path.exists() && !storage::is_pack_file(&self.path) {
            return Err(refused(&self.path, "it is not a Pack file: choose another name"));
        }
        self.save_over(&mut TrackedFile::read(&self.path))
    }

    /// As [`Pack::save`], but replaces whatever `file` last read, even if broken. A later change on disk is an error.
    pub fn save_over(&self, file: &mut TrackedFile) -> Result<(), SaveError> {
        if self.is_export {
            return Err(refused(&self.path, "it is an export: unpack it into a folder first"));
        }
        storage::require_kind_at(&self.path, &[FileKind::Pack])?;
        let text = write_pack(&self.contents());
        if let Err(mistake) = read_pack(text.as_bytes()) {
            return Err(refused(&self.path, &format!("{} ({})", mistake.cause, mistake.help)));
        }
        let says_the_same = |old: &[u8]| read_pack(old).is_ok_and(|old| write_pack(&old) == text);
        if file.unchanged_bytes().is_some_and(says_the_same) { Ok(()) } else { file.save(&text) }
    }

    /// Makes an export editable again: writes a `pack.ron`, each level that loads, their Rules files, and the Game
    /// file with its pictures into a folder, and opens that pack. It writes all or nothing, and replaces no file.
    pub fn unpack(&self, folder: &Path) -> Result<Self, SaveError> {
        self.unpack_over(folder, false, Vec::new())
    }

    /// As [`Pack::unpack`], but with `replace` it writes over the files in its way, unless they are its own.
    /// It writes the `extra` files too.
    pub(crate) fn unpack_over(
        &self,
        folder: &Path,
        replace: bool,
        extra: Vec<(String, Vec<u8>)>,
    ) -> Result<Self, SaveError> {
        self.write_ron_folder_with(folder, replace, extra)?;
        let path = folder.join(PACK_FILE);
        Self::open(&path).map_err(|error| refused(&path, &error.to_string()))
    }

    /// Writes the files that [`Pack::unpack`] does, without opening them. With `replace`, it overwrites files in its
    /// way, but never the pack's own.
    pub fn write_ron_folder(&self, folder: &Path, replace: bool) -> Result<storage::SaveCounts, SaveError> {
        self.write_ron_folder_with(folder, replace, Vec::new())
    }

    fn write_ron_folder_with(
        &self,
        folder: &Path,
        replace: bool,
        mut files: Vec<(String, Vec<u8>)>,
    ) -> Result<storage::SaveCounts, SaveError> {
        files.extend(ron_files_of(self.loaded()).map_err(|error| refused(folder, &error.to_string()))?);
        storage::save_all(folder, &files, || {
            let changed =
                files.iter().filter(|(name, bytes)| !storage::has_contents(&folder.join(name), bytes));
            let changed: Vec<_> =
                changed.map(|(name, bytes)| (folder.join(name), FileKind::of(bytes))).collect();
            self.require_no_sources(changed.iter().map(|(path, _)| path.clone()))?;
            for (path, kind) in changed {
                storage::require_replaceable(&path, OutputKind::PackPart(kind), replace)?;
            }
            Ok(Vec::new())
        })
    }

    /// The real paths of the files that it was loaded from.
    pub(crate) fn sources(&self) -> HashSet<PathBuf> {
        let levels = self.entries.iter().map(|entry| self.path_of(entry));
        let game =
            self.game_config.iter().flat_map(|config| config.picture_files().chain([config.path().into()]));
        // An export has the Game file inside it, and only names the one that it came from.
        let game = game.filter(|_| !self.is_export);
        let rules: HashSet<_> = self.entries.iter().filter_map(|entry| self.rules_file_of(entry)).collect();
        let rules = rules.iter().flat_map(|file| storage::rules_chain(file));
        let bot = self
            .bot
            .own_strategy()
            .filter(|_| !self.is_export)
            .map(|_| named_in(&self.path, self.bot.name()));
        levels
            .chain(rules)
            .chain(game)
            .chain(bot)
            .chain([self.path.clone()])
            .map(|file| canonical(&file))
            .collect()
    }

    /// Refuses any of these paths that holds one of its [`sources`](Pack::sources).
    pub(crate) fn require_no_sources(
        &self,
        paths: impl IntoIterator<Item = PathBuf>,
    ) -> Result<(), SaveError> {
        let sources = LazyCell::new(|| self.sources());
        match paths.into_iter().find(|path| path.is_file() && sources.contains(&canonical(path))) {
            Some(path) => {
                Err(refused(&path, "it is part of the pack that is being read: choose another name"))
            }
            None => Ok(()),
        }
    }

    /// Returns the pack as it is exported: with its calibration embedded, and without the levels that do not load.
    pub(crate) fn loaded(&self) -> Self {
        let mut pack = self.clone();
        pack.embed_calibration();
        pack.entries.retain(|entry| entry.level.is_ok());
        pack
    }
}

fn band_of(entry: &file::PackFileEntry) -> Band {
    Band {
        win_rate: entry.win_rate,
        grade: entry.grade.and_then(|(low, high)| grade_numbered(low).zip(grade_numbered(high))),
        reasoning: REASONINGS.get(usize::from(entry.reasoning)).copied().unwrap_or(Reasoning::Lines),
    }
}
