//! The state of an open pack, and how it stays in sync with its levels' documents.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use cluefall_core::Problem;
use cluefall_core::match3::Bot;
use cluefall_files::pack::PackFile;
use cluefall_project::ids::Revision;
use cluefall_project::level::LevelField;
use cluefall_project::measure::{Band, DifficultyCache, LevelMeasurer};
use cluefall_project::pack::{Pack, PackEntry};
use cluefall_project::paths::canonical;
use cluefall_project::storage::{LoadError, TrackedFile};

use super::check_queue::{CheckHandle, CheckQueue};
use super::pack_level::{LevelKey, LevelSource, LevelSummary, PackLevel};
use crate::document::{Document, DocumentId, Documents, UndoHistory};
use crate::jobs::Job;
use crate::watch::FileWatcher;

/// A pack that is being edited. Call [`OpenPack::update`] whenever its documents may have changed.
pub struct OpenPack {
    pub(super) history: UndoHistory<PackState>,
    /// Every level that the pack has held, including removed ones, indexed by [`LevelKey`].
    pub(super) levels: Vec<PackLevel>,
    /// `None` for the samples and for an export, which are in no folder yet.
    pub(super) file_link: Option<PackFileLink>,
    /// The watcher, and the number of files that it watches.
    pub(super) watcher: Option<(FileWatcher, usize)>,
    pub(super) check_queue: CheckQueue,
    pub(super) cache: DifficultyCache,
    /// The level last shown. It tells apart rows that list the same file, and so share a document.
    pub(super) shown: Option<LevelKey>,
    /// What its Pack file held when it was opened or last saved.
    pub(super) saved_contents: PackFile<String>,
    /// The documents already matched against the pack's files, each with the path it had then.
    pub(super) matched_paths: HashMap<DocumentId, PathBuf>,
    /// The Bot files beside it, as of its last reload.
    pub(super) bots: Arc<[Bot]>,
    measurer: Arc<LevelMeasurer>,
    derived: DerivedState,
}

/// A pack's file on disk, and the state of reloading it.
pub(super) struct PackFileLink {
    pub file: TrackedFile,
    /// Whether the pack is a folder of levels that has had no Pack file so far.
    pub is_folder: bool,
    pub needs_reload: bool,
    pub reload_job: Option<Job<(TrackedFile, Pack)>>,
    /// Why the last reload failed.
    pub reload_error: Option<String>,
}

impl PackFileLink {
    pub(super) fn new(file: TrackedFile) -> Self {
        Self {
            is_folder: !file.path().exists(),
            file,
            needs_reload: false,
            reload_job: None,
            reload_error: None,
        }
    }
}

/// The undoable part of a pack: its settings, order, episodes and bands.
#[derive(Clone, PartialEq)]
pub(super) struct PackState {
    /// The pack with no entries.
    pub header: Pack,
    pub rows: Arc<Vec<Row>>,
    /// The changes to levels made by the step that led to this state. The revision distinguishes identical
    /// steps.
    pub changes: Option<(Revision, Arc<[LevelChange]>)>,
}

/// What a pack says of one level.
#[derive(Clone, PartialEq)]
pub(super) struct Row {
    pub key: LevelKey,
    pub band: Band,
    pub episode: String,
}

/// A change to one field of one level, as part of a bulk edit.
#[derive(PartialEq)]
pub(super) struct LevelChange {
    pub key: LevelKey,
    pub from: LevelField,
    pub to: LevelField,
}

/// Data that is computed from the pack's state and levels, again after each change.
struct DerivedState {
    pack: Pack,
    revision: Revision,
    /// Each level's index in the pack, by key; `None` if it was removed.
    indices: Vec<Option<usize>>,
    introduces: Vec<Vec<String>>,
    repeated_ids: HashMap<usize, Problem>,
    is_dirty: bool,
}

impl OpenPack {
    pub(super) fn from_pack(mut pack: Pack, file_link: Option<PackFileLink>, cache: DifficultyCache) -> Self {
        let saved_contents = pack.contents();
        let bots = if file_link.is_some() { pack.bots_beside().into() } else { Arc::default() };
        let entries = std::mem::take(&mut pack.entries);
        let rows = entries
            .iter()
            .enumerate()
            .map(|(key, entry)| Row { key: LevelKey(key), band: entry.band, episode: entry.episode.clone() })
            .collect();
        let pack_level = |entry: PackEntry| {
            let path = file_link.is_some().then(|| canonical(&pack.path_of(&entry)));
            PackLevel::new(entry, path)
        };
        let levels = entries.into_iter().map(pack_level).collect();
        let mut open = Self {
            derived: DerivedState {
                pack: pack.clone(),
                revision: Revision::fresh(),
                indices: Vec::new(),
                introduces: Vec::new(),
                repeated_ids: HashMap::new(),
                is_dirty: false,
            },
            measurer: Arc::new(LevelMeasurer::new(pack.batch(), cache.clone())),
            history: UndoHistory::new(PackState { header: pack, rows: Arc::new(rows), changes: None }),
            levels,
            bots,
            file_link,
            watcher: None,
            check_queue: CheckQueue::default(),
            cache,
            shown: None,
            saved_contents,
            matched_paths: HashMap::new(),
        };
        open.rebuild();
        open
    }

    /// Returns the pack, with every unsaved edit.
    pub fn pack(&self) -> &Pack {
        &self.derived.pack
    }

    /// Returns the current revision, which changes whenever the pack or one of its levels does.
    pub fn revision(&self) -> Revision {
        self.derived.revision
    }

    /// Whether the order, bands or settings are unsaved. Edits to levels are tracked by their documents.
    pub fn is_dirty(&self) -> bool {
        self.derived.is_dirty
    }

    /// Returns the bots in the Bot files beside the pack.
    pub fn bots(&self) -> &Arc<[Bot]> {
        &self.bots
    }

    /// Returns the measurer used for the pack's levels.
    pub fn measurer(&self) -> &LevelMeasurer {
        &self.measurer
    }

    /// Returns the level at an index.
    pub fn row(&self, index: usize) -> Option<LevelSummary<'_>> {
        let key = self.history.present().rows.get(index)?.key;
        let pack_level = &self.levels[key.0];
        let result = pack_level.check.as_ref().and_then(CheckHandle::result);
        Some(LevelSummary {
            key,
            pack: &self.derived.pack,
            index,
            entry: &self.derived.pack.entries[index],
            revision: pack_level.revision,
            document: pack_level.document,
            mechanics: &pack_level.mechanics,
            introduces: &self.derived.introduces[index],
            is_pending: result.is_none(),
            difficulty: result.and_then(|result| result.difficulty),
            repeated_id: self.derived.repeated_ids.get(&index),
            check_problems: result.map_or(&[], |result| &result.problems),
        })
    }

    /// Every level, in order.
    pub fn rows(&self) -> impl Iterator<Item = LevelSummary<'_>> {
        (0..).map_while(|index| self.row(index))
    }

    /// Returns a level's index, unless it has been removed.
    pub fn index_of(&self, key: LevelKey) -> Option<usize> {
        *self.derived.indices.get(key.0)?
    }

    /// The level that a document holds, if that is in the pack.
    pub fn row_of(&self, id: DocumentId) -> Option<LevelSummary<'_>> {
        let holds = |key: &LevelKey| self.levels[key.0].document == Some(id);
        let keys = self.shown.into_iter().chain((0..self.levels.len()).map(LevelKey));
        self.row(keys.filter(holds).find_map(|key| self.index_of(key))?)
    }

    /// Whether a document holds a level that was removed from the pack.
    pub fn has_removed(&self, id: DocumentId) -> bool {
        self.row_of(id).is_none() && self.levels.iter().any(|pack_level| pack_level.document == Some(id))
    }

    /// Returns the open documents that are not in the pack. A removed level counts only while it is unsaved
    /// or current.
    pub fn documents_not_in_pack<'a>(&self, documents: &'a Documents) -> Vec<&'a Document> {
        let mut is_listed = HashMap::new();
        for (pack_level, index) in self.levels.iter().zip(&self.derived.indices) {
            if let Some(id) = pack_level.document {
                *is_listed.entry(id).or_default() |= index.is_some();
            }
        }
        let current = documents.current().map(Document::id);
        let is_outside = |document: &&Document| match is_listed.get(&document.id()) {
            Some(false) => document.is_dirty() || current == Some(document.id()),
            listed => listed.is_none(),
        };
        documents.all().iter().filter(is_outside).collect()
    }

    /// Returns the indices of the levels whose name, tags or mechanics contain every word of `text`.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let text = text.to_lowercase();
        let has_all =
            |key: LevelKey| text.split_whitespace().all(|word| self.levels[key.0].search_text.contains(word));
        let rows = self.history.present().rows.iter().enumerate();
        rows.filter_map(|(index, row)| has_all(row.key).then_some(index)).collect()
    }

    /// Moves a level to the front of the check queue, for example because it is visible.
    pub fn prioritize_check(&self, key: LevelKey) {
        if let Some(check) = self.levels.get(key.0).and_then(|pack_level| pack_level.check.as_ref()) {
            self.check_queue.prioritize(check);
        }
    }

    /// Opens a level and makes it the current document.
    pub fn show(&mut self, documents: &mut Documents, key: LevelKey) -> Result<(), Arc<LoadError>> {
        let id = self.document_of(documents, key);
        self.sync_documents(documents);
        documents.select(Some(id?));
        self.shown = Some(key);
        Ok(())
    }

    /// Returns a level's document. If there is none, opens it without making it current.
    pub(super) fn document_of(
        &mut self,
        documents: &mut Documents,
        key: LevelKey,
    ) -> Result<DocumentId, Arc<LoadError>> {
        let pack_level = &self.levels[key.0];
        if let Some(id) = pack_level.document.filter(|&id| documents.get(id).is_some()) {
            return Ok(id);
        }
        let document = match &pack_level.source {
            LevelSource::File(path) if !cluefall_project::storage::is_foreign(path) => Document::open(path)?,
            LevelSource::File(path) => Document::without_file(cluefall_project::storage::load_puzzle(path)?),
            LevelSource::InMemory(level) => Document::without_file(Arc::unwrap_or_clone(level.clone()?)),
        };
        let id = document.id();
        let current = documents.current().map(Document::id);
        self.levels[key.0].document = Some(id);
        self.link_document(&document);
        documents.add(document);
        documents.select(current);
        Ok(id)
    }

    /// Links a document that is new, or has a new path, to the levels stored in that file.
    fn link_document(&mut self, document: &Document) {
        if let Some(path) = document.path()
            && self.matched_paths.get(&document.id()).is_none_or(|matched| matched.as_os_str() != path)
        {
            self.matched_paths.insert(document.id(), path.into());
            let path = canonical(path);
            let has_this_file =
                |pack_level: &&mut PackLevel| pack_level.path().is_some_and(|it| it.as_os_str() == path);
            self.levels
                .iter_mut()
                .filter(has_this_file)
                .for_each(|pack_level| pack_level.document = Some(document.id()));
        }
    }

    /// Brings the pack up to date with documents that were edited, saved under a new path or closed.
    pub(super) fn sync_documents(&mut self, documents: &Documents) {
        if self.copy_document_changes(documents) {
            self.rebuild();
        }
    }

    /// Copies the documents' changes into the levels, without a rebuild. Returns whether any level changed.
    pub(super) fn copy_document_changes(&mut self, documents: &Documents) -> bool {
        documents.all().iter().for_each(|document| self.link_document(document));
        let open: HashMap<_, _> = documents.all().iter().map(|document| (document.id(), document)).collect();
        let current = documents.current().map(Document::id);
        let mut has_changed = false;
        for pack_level in &mut self.levels {
            let Some(id) = pack_level.document else { continue };
            let Some(document) = open.get(&id) else {
                pack_level.document = None;
                pack_level.revert();
                has_changed = true;
                continue;
            };
            let is_edited = pack_level.revision != document.revision();
            if is_edited {
                if pack_level.is_new && pack_level.path().is_none() {
                    pack_level.entry.file = document.file_name();
                }
                has_changed |=
                    pack_level.set_level(Ok(Arc::new(document.puzzle().clone())), document.revision());
            }
            let Some(file_link) = &mut self.file_link else { continue };
            if is_edited {
                // Rules that have just been saved may also be used by levels that are not open.
                let had = std::mem::replace(&mut pack_level.has_edited_rules, document.has_edited_rules());
                file_link.needs_reload |= had && !pack_level.has_edited_rules;
            }
            // The pack follows a Save As to the new file. Only the current document can have had one.
            let may_have_moved = pack_level.path().is_none() || current == Some(id);
            let path = document.path().filter(|&path| may_have_moved && pack_level.path() != Some(path));
            if let Some(path) = path.map(canonical).filter(|path| pack_level.path() != Some(path)) {
                pack_level.move_to(path, document, &self.history.present().header);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Recomputes the derived state, and queues the checks that are out of date.
    pub(super) fn rebuild(&mut self) {
        let PackState { header, rows, .. } = self.history.present();
        // A new measurer invalidates every check, which a changed Game file also requires.
        if self.measurer.batch != header.batch() || self.derived.pack.game_config != header.game_config {
            self.measurer = Arc::new(LevelMeasurer::new(header.batch(), self.cache.clone()));
        }
        let mut pack = header.clone();
        let mut indices = vec![None; self.levels.len()];
        let mut known = Vec::new();
        let mut introduces = Vec::new();
        let mut has_in_memory_level = false;
        for (index, &Row { key, band, ref episode }) in rows.iter().enumerate() {
            let pack_level = &mut self.levels[key.0];
            let entry = PackEntry { band, episode: episode.clone(), ..pack_level.entry.clone() };
            if !pack_level.check.as_ref().is_some_and(|check| check.is_for(&entry, &self.measurer)) {
                pack_level.check =
                    Some(self.check_queue.enqueue(&entry, &self.measurer, header.game_config.clone()));
            }
            let new: Vec<_> =
                pack_level.mechanics.iter().filter(|it| !known.contains(*it)).cloned().collect();
            known.extend(new.iter().cloned());
            introduces.push(new);
            has_in_memory_level |= pack_level.path().is_none();
            indices[key.0] = Some(index);
            pack.entries.push(entry);
        }
        for (pack_level, _) in self.levels.iter_mut().zip(&indices).filter(|(_, index)| index.is_none()) {
            pack_level.check = None;
        }
        let is_dirty =
            (has_in_memory_level && self.file_link.is_some()) || pack.contents() != self.saved_contents;
        let repeated_ids = pack.repeated_ids().into_iter().collect();
        self.derived =
            DerivedState { pack, revision: Revision::fresh(), indices, introduces, repeated_ids, is_dirty };
    }
}
