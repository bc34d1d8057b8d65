//! Snapshots of a document's unsaved work, for crash recovery.

use cluefall_core::match3::Rules;
use cluefall_project::level::Puzzle;
use cluefall_project::storage::TrackedFile;

use super::Document;

/// The state needed to restore a document in a later run of the editor.
pub(crate) struct DocumentSnapshot {
    pub puzzle: Puzzle,
    pub file: Option<TrackedFile>,
    /// What its Rules file held when it was last read or written.
    pub rules_on_disk: Option<Rules>,
}

impl Document {
    pub(crate) fn snapshot(&self) -> DocumentSnapshot {
        let rules_on_disk = self.rules_file().and_then(|file| self.rules_on_disk.get(&file).cloned());
        DocumentSnapshot { puzzle: self.loadable_puzzle(), file: self.file.clone(), rules_on_disk }
    }

    /// Restores a document. It is dirty unless its file now holds the same level.
    pub(crate) fn from_snapshot(DocumentSnapshot { puzzle, file, rules_on_disk }: DocumentSnapshot) -> Self {
        let mut document =
            Self { rules_on_disk: Default::default(), ..Self::with_file(puzzle, file) }.into_dirty();
        if let Some((file, rules)) = document.rules_file().zip(rules_on_disk) {
            document.rules_on_disk.record(&file, &rules);
        }
        document.sync_with_disk();
        document
    }

    /// Returns a dirty copy that has no file.
    pub(crate) fn detached(&self) -> Self {
        self.new_derived(self.puzzle().clone()).into_dirty()
    }

    /// Replaces this document with another of the same puzzle kind, but keeps its id.
    pub(crate) fn replace_with(&mut self, other: Self) {
        *self = Self { id: self.id, ..other };
    }

    /// Marks the document as dirty, for a level that took effort to make and is stored nowhere else.
    pub fn into_dirty(self) -> Self {
        Self { saved_puzzle: None, is_dirty: true, ..self }
    }
}
