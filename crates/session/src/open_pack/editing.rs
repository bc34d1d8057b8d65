//! Changing an open pack, and undoing that. Nothing here writes to the disk.

use std::sync::Arc;

use cluefall_project::ids::Revision;
use cluefall_project::level::LevelField;
use cluefall_project::measure::Band;
use cluefall_project::pack::{Pack, PackEntry};
use cluefall_project::paths::canonical;
use cluefall_project::storage::LoadError;

use super::pack_level::{LevelKey, PackLevel};
use super::state::{LevelChange, OpenPack, PackState, Row};
use crate::document::{Document, DocumentId, Documents};

impl OpenPack {
    /// Edits the pack. Edits with the same name merge into one undo step until [`OpenPack::finish_step`].
    pub(super) fn edit(&mut self, name: &str, change: impl FnOnce(&mut PackState)) {
        let mut draft = self.history.present().clone();
        change(&mut draft);
        if draft != *self.history.present() {
            self.history.record(name, PackState { changes: None, ..draft });
            self.rebuild();
        }
    }

    pub(super) fn edit_rows(&mut self, name: &str, change: impl FnOnce(&mut Vec<Row>)) {
        self.finish_step();
        self.edit(name, |state| change(Arc::make_mut(&mut state.rows)));
        self.finish_step();
    }

    /// Ends a drag: the next edit starts a new undo step.
    pub fn finish_step(&mut self) {
        self.history.finish_step();
    }

    /// Copies the name, notes, delivery and measuring settings from `settings`, as one undo step.
    pub fn apply_settings(&mut self, settings: &Pack) {
        self.finish_step();
        self.edit("pack settings", |PackState { header, .. }| {
            header.name = settings.name.clone();
            header.notes = settings.notes.clone();
            header.bot = settings.bot.clone();
            header.skill = settings.skill;
            header.runs = settings.runs;
            header.delivery = settings.delivery.clone();
            header.seed = settings.seed;
            header.uses_calibration = settings.uses_calibration;
        });
        self.finish_step();
    }

    /// Sets the bands of levels. Calls merge into one undo step until [`OpenPack::finish_step`].
    pub fn set_bands(&mut self, bands: impl IntoIterator<Item = (LevelKey, Band)>) {
        let indexed: Vec<_> =
            bands.into_iter().filter_map(|(key, band)| Some((self.index_of(key)?, band))).collect();
        self.edit("change band", |state| {
            indexed.into_iter().for_each(|(index, band)| Arc::make_mut(&mut state.rows)[index].band = band);
        });
    }

    /// Inserts an open level at an index, or at the end, unless it is already in the pack.
    pub fn add(&mut self, documents: &Documents, id: DocumentId, index: Option<usize>) {
        self.insert("add level", documents, &[(id, Band::default())], index);
    }

    /// Inserts open levels with their bands, as one undo step called `name`, in the episode of the level before them.
    pub fn insert(
        &mut self,
        name: &str,
        documents: &Documents,
        levels: &[(DocumentId, Band)],
        index: Option<usize>,
    ) {
        self.sync_documents(documents);
        let keyed = Vec::from_iter(
            levels.iter().filter_map(|&(id, band)| Some((self.key_for(documents.get(id)?)?, band))),
        );
        self.edit_rows(name, |rows| {
            let index = index.unwrap_or(usize::MAX).min(rows.len());
            let episode = rows.get(index.saturating_sub(1)).map(|it| it.episode.clone()).unwrap_or_default();
            rows.splice(
                index..index,
                keyed.into_iter().map(|(key, band)| Row { key, band, episode: episode.clone() }),
            );
        });
    }

    /// The key under which a document can join the pack, unless it is in it.
    fn key_for(&mut self, document: &Document) -> Option<LevelKey> {
        let id = Some(document.id()).filter(|&id| self.row_of(id).is_none())?;
        if let Some(known) = self.levels.iter().position(|pack_level| pack_level.document == Some(id)) {
            return Some(LevelKey(known));
        }
        let mut pack_level =
            PackLevel::new(PackEntry::new(document.file_name(), document.puzzle().clone()), None);
        pack_level.document = Some(id);
        pack_level.is_new = true;
        if let Some(path) = document.path().filter(|_| self.file_link.is_some()) {
            pack_level.move_to(canonical(path), document, self.pack());
        }
        self.levels.push(pack_level);
        Some(LevelKey(self.levels.len() - 1))
    }

    /// Inserts a copy of a level after it, with the same band and a new id, and makes the copy current.
    pub fn duplicate(&mut self, documents: &mut Documents, key: LevelKey) -> Result<(), Arc<LoadError>> {
        let id = self.document_of(documents, key)?;
        let row = self.index_of(key).and_then(|index| self.row(index));
        let Some((row, original)) = row.zip(documents.get(id)) else { return Ok(()) };
        let mut puzzle = original.puzzle().clone();
        puzzle.meta_mut().name = format!("{} copy", row.entry.title());
        let copy = original.new_derived(puzzle);
        let id = copy.id();
        let index = row.index + 1;
        let band = row.entry.band;
        documents.add(copy);
        self.insert("duplicate level", documents, &[(id, band)], Some(index));
        Ok(())
    }

    /// Removes levels from the pack, as one undo step. Their files are kept.
    pub fn remove(&mut self, documents: &mut Documents, keys: &[LevelKey]) {
        self.keeping_a_level_current(documents, |pack, _| {
            pack.edit_rows("remove level", |rows| rows.retain(|row| !keys.contains(&row.key)));
        });
    }

    /// Moves a level so that it ends up at `index`, or last. It stays in its episode if that reaches there.
    pub fn move_to(&mut self, key: LevelKey, index: usize) {
        self.move_into(key, index, None);
    }

    /// As [`OpenPack::move_to`]. Between two episodes, the level joins the one with this name.
    pub fn move_into(&mut self, key: LevelKey, index: usize, episode: Option<&str>) {
        let Some(from) = self.index_of(key) else { return };
        self.edit_rows("move level", |rows| {
            let mut row = rows.remove(from);
            let index = index.min(rows.len());
            let neighbours = &rows[index.saturating_sub(1)..(index + 1).min(rows.len())];
            let wanted = episode.unwrap_or(&row.episode);
            let joined = neighbours.iter().find(|it| it.episode == wanted).or(neighbours.first());
            if let Some(joined) = joined.filter(|_| index != from || wanted != row.episode) {
                row.episode.clone_from(&joined.episode);
            }
            rows.insert(index, row);
        });
    }

    /// Sets a field in any number of levels, as one undo step called `name`. The changed levels become
    /// unsaved documents. Returns the levels that were skipped because they do not load or would become
    /// invalid.
    pub fn set_level_fields(
        &mut self,
        documents: &mut Documents,
        name: &str,
        settings: impl IntoIterator<Item = (LevelKey, LevelField)>,
    ) -> Vec<LevelKey> {
        let mut changes = Vec::new();
        let mut refused = Vec::new();
        for (key, to) in settings {
            let document = self.document_of(documents, key).ok().and_then(|id| documents.get(id));
            let from = document.and_then(|document| {
                let mut trial = document.puzzle().clone();
                to.apply_to(&mut trial);
                to.value_in(document.puzzle()).filter(|_| trial.flaw().is_none())
            });
            match from {
                Some(from) if from == to => {}
                Some(from) => changes.push(LevelChange { key, from, to }),
                None => refused.push(key),
            }
        }
        if !changes.is_empty() {
            let changes = Some((Revision::fresh(), changes.into()));
            self.finish_step();
            self.history.record(name, PackState { changes, ..self.history.present().clone() });
            self.finish_step();
            self.apply_level_changes(documents, false);
        }
        self.sync_documents(documents);
        refused
    }

    /// Applies or reverts the last step's changes to levels. A field that has been edited since is left
    /// alone.
    fn apply_level_changes(&mut self, documents: &mut Documents, is_undoing: bool) {
        let changes = self.history.present().changes.clone();
        let Some(((_, changes), since)) = changes.zip(self.history.undo_time()) else { return };
        for LevelChange { key, from, to } in changes.iter() {
            let (from, to) = if is_undoing { (to, from) } else { (from, to) };
            let document = self.document_of(documents, *key).ok().and_then(|id| documents.get_mut(id));
            let Some(document) = document else { continue };
            document.apply_pack_edit(since, |puzzle| {
                if from.value_in(puzzle).as_ref() == Some(from) {
                    to.apply_to(puzzle);
                }
            });
        }
    }

    /// The name of the pack's step to undo, if it is newer than the current document's.
    pub fn undo_name(&self, documents: &Documents) -> Option<&str> {
        let document_time = documents.current().and_then(|document| document.history().undo_time());
        self.history.undo_name().filter(|_| self.history.undo_time() > document_time)
    }

    /// The name of the pack's step to redo, if it was undone more recently than the current document's.
    pub fn redo_name(&self, documents: &Documents) -> Option<&str> {
        let document_time = documents.current().and_then(|document| document.history().redo_time());
        self.history.redo_name().filter(|_| self.history.redo_time() > document_time)
    }

    /// The names of the pack's own steps to undo and to redo, ignoring the current document.
    pub fn undo_and_redo_names(&self) -> [Option<&str>; 2] {
        [self.history.undo_name(), self.history.redo_name()]
    }

    /// Undoes the pack's last step, if there is one.
    pub fn undo(&mut self, documents: &mut Documents) {
        self.move_in_history(documents, |pack, documents| {
            pack.apply_level_changes(documents, true);
            pack.history.undo();
        });
    }

    /// Redoes the pack's last undone step, if there is one.
    pub fn redo(&mut self, documents: &mut Documents) {
        self.move_in_history(documents, |pack, documents| {
            if pack.history.redo() {
                pack.apply_level_changes(documents, false);
            }
        });
    }

    /// Runs an undo or a redo, and shows a level that it puts back in the pack.
    fn move_in_history(&mut self, documents: &mut Documents, go: impl FnOnce(&mut Self, &mut Documents)) {
        self.keeping_a_level_current(documents, |pack, documents| {
            go(pack, documents);
            // The derived state still describes the pack before the step.
            let mut keys = pack.history.present().rows.iter().map(|row| row.key);
            let returned = keys.find(|&key| pack.index_of(key).is_none());
            pack.copy_document_changes(documents);
            pack.rebuild();
            returned.into_iter().for_each(|key| _ = pack.show(documents, key));
        });
    }

    /// Runs `change`. If that removes the current level from the pack, a neighbour becomes current.
    fn keeping_a_level_current(
        &mut self,
        documents: &mut Documents,
        change: impl FnOnce(&mut Self, &mut Documents),
    ) {
        let current_index = |pack: &Self, documents: &Documents| {
            pack.row_of(documents.current().map(Document::id)?).map(|row| row.index)
        };
        let before = current_index(self, documents);
        change(self, documents);
        if let Some(index) = before.filter(|_| current_index(self, documents).is_none()) {
            self.show_near(documents, index);
        }
    }

    /// Shows the first level at or after `index` that loads, or else the last one before it, or else none.
    pub fn show_near(&mut self, documents: &mut Documents, index: usize) {
        let count = self.pack().entries.len();
        let loads = |&index: &usize| self.pack().entries[index].level.is_ok();
        let nearest = (index..count).chain((0..index.min(count)).rev()).find(loads);
        let key = nearest.and_then(|index| self.row(index)).map(|row| row.key);
        if key.is_none_or(|key| self.show(documents, key).is_err()) {
            documents.select(None);
        }
    }
}
