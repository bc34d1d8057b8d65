//! One level of an open pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::Problem;
use cluefall_project::ids::Revision;
use cluefall_project::level::{Puzzle, mechanics};
use cluefall_project::measure::{BandStatus, Difficulty};
use cluefall_project::pack::{Pack, PackEntry};
use cluefall_project::storage::{self, LoadError};

use super::check_queue::CheckHandle;
use crate::document::{Document, DocumentId};

pub(super) type LoadedLevel = Result<Arc<Puzzle>, Arc<LoadError>>;

/// Identifies a level in one open pack. It stays valid when the level is moved or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelKey(pub(super) usize);

/// Where a level comes from when it has no document.
pub(super) enum LevelSource {
    /// This file, by its real path.
    File(PathBuf),
    /// The level as first given, if it is new, a sample or part of an export.
    InMemory(LoadedLevel),
}

/// A level that is or was in the open pack, with what is cached about it.
pub(super) struct PackLevel {
    /// The current level, which mirrors its document if it has one. The band is kept in the pack's history.
    pub entry: PackEntry,
    pub source: LevelSource,
    pub document: Option<DocumentId>,
    pub revision: Revision,
    /// Whether the level was created in the editor. Until it is saved, its file name follows its title.
    pub is_new: bool,
    pub has_edited_rules: bool,
    pub mechanics: Vec<String>,
    /// The name, tags and mechanics in lower case, for searching.
    pub search_text: String,
    pub check: Option<CheckHandle>,
}

impl PackLevel {
    /// Creates a level, which is held only in memory if it has no `path`.
    pub(super) fn new(entry: PackEntry, path: Option<PathBuf>) -> Self {
        let level = entry.level.clone();
        let mut pack_level = Self {
            entry,
            source: path.map_or_else(|| LevelSource::InMemory(level.clone()), LevelSource::File),
            document: None,
            revision: Revision::fresh(),
            is_new: false,
            has_edited_rules: false,
            mechanics: Vec::new(),
            search_text: String::new(),
            check: None,
        };
        pack_level.set_level(level, pack_level.revision);
        pack_level
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.source {
            LevelSource::File(path) => Some(path),
            LevelSource::InMemory(_) => None,
        }
    }

    /// Points the level at its document's file. The level is copied again, as its path to the Rules file may
    /// have changed.
    pub(super) fn move_to(&mut self, path: PathBuf, document: &Document, pack: &Pack) {
        self.entry.file = pack.file_for(&path);
        self.source = LevelSource::File(path);
        self.set_level(Ok(Arc::new(document.puzzle().clone())), document.revision());
    }

    /// Replaces the level, and returns whether it changed.
    pub(super) fn set_level(&mut self, level: LoadedLevel, revision: Revision) -> bool {
        let is_same = match (&self.entry.level, &level) {
            (Ok(old), Ok(new)) => old == new,
            (Err(old), Err(new)) => old.to_string() == new.to_string(),
            _ => false,
        };
        if !is_same {
            self.entry.level = level;
        }
        self.revision = revision;
        self.mechanics = self.entry.puzzle().map(mechanics).unwrap_or_default();
        let tags = self.entry.puzzle().map(|puzzle| puzzle.meta().tags.join("\n")).unwrap_or_default();
        self.search_text = [self.entry.title(), &tags, &self.mechanics.join("\n")].join("\n").to_lowercase();
        !is_same
    }

    /// Reloads the level from its source.
    pub(super) fn revert(&mut self) {
        let level = match &self.source {
            LevelSource::File(path) => load(path),
            LevelSource::InMemory(level) => level.clone(),
        };
        self.set_level(level, Revision::fresh());
    }
}

pub(super) fn load(path: &Path) -> LoadedLevel {
    storage::load_puzzle(path).map(Arc::new).map_err(Arc::new)
}

/// One row of an open pack: a level with its difficulty and problems.
#[derive(Clone, Copy, Debug)]
pub struct LevelSummary<'a> {
    /// The level's key.
    pub key: LevelKey,
    /// The pack, with its unsaved edits.
    pub pack: &'a Pack,
    /// The level's index in the pack.
    pub index: usize,
    /// The level's file name, band and current contents.
    pub entry: &'a PackEntry,
    /// The level's current revision.
    pub revision: Revision,
    /// Its document, if it has one.
    pub document: Option<DocumentId>,
    /// Its mechanics.
    pub mechanics: &'a [String],
    /// The mechanics that no level before it has.
    pub introduces: &'a [String],
    /// Whether its check and its measurement are still to come.
    pub is_pending: bool,
    /// The measured difficulty, which is never that of an earlier revision.
    pub difficulty: Option<Difficulty>,
    pub(super) repeated_id: Option<&'a Problem>,
    pub(super) check_problems: &'a [Problem],
}

impl<'a> LevelSummary<'a> {
    /// The level, if it loads and is a match-3 level.
    pub fn match3(&self) -> Option<&'a cluefall_core::match3::Level> {
        self.entry.puzzle()?.match3()
    }

    /// Returns every problem that `check` would report, errors first.
    pub fn problems(&self) -> impl Iterator<Item = &'a Problem> + Clone + use<'a> {
        self.repeated_id.into_iter().chain(self.check_problems)
    }

    /// Returns the problems that depend on the pack: those with the level's band or id.
    pub fn problems_in_pack(&self) -> impl Iterator<Item = &'a Problem> + use<'a> {
        self.problems().filter(|it| ["same-id", "too-easy", "too-hard", "wrong-band"].contains(&it.code))
    }

    /// Returns how the difficulty compares with the band, once it is measured.
    pub fn band_status(&self) -> Option<BandStatus> {
        self.difficulty.map(|difficulty| self.entry.band.status(difficulty))
    }
}
