//! Reloads open documents when their files change on disk.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::file_watcher::FileWatcher;
use crate::document::{Document, DocumentId, Documents};
use crate::jobs::Wake;

/// Watches the files of all open documents, and syncs a document when one of its files changes.
pub struct DocumentWatcher {
    watcher: FileWatcher,
    /// A hash that identifies the set of watched files.
    watched_hash: u64,
}

impl DocumentWatcher {
    /// Creates a watcher that calls `wake` when [`Self::update`] has work to do.
    pub fn new(wake: Wake) -> Self {
        Self { watcher: FileWatcher::new(wake), watched_hash: 0 }
    }

    /// Syncs the documents whose files changed, or all of them if `checks_all`. Returns those that were
    /// reloaded.
    pub fn update(&mut self, documents: &mut Documents, checks_all: bool) -> Vec<DocumentId> {
        let changed = self.watcher.take_changed();
        let has_changed_file =
            |it: &Document| !changed.is_empty() && it.files().any(|file| changed.contains(&file));
        let has_other_files = self.watch(documents);
        // A Rules file that has changed may now extend another.
        if !has_other_files && (checks_all || !changed.is_empty()) {
            self.watcher.watch(documents.all().iter().flat_map(Document::files));
        }
        let is_due = |document: &&mut Document| {
            checks_all
                || has_changed_file(document)
                || (has_other_files && document.external_change().is_some())
        };
        let reloaded = |document: &mut Document| document.sync_with_disk().then(|| document.id());
        documents.all_mut().iter_mut().filter(is_due).filter_map(reloaded).collect()
    }

    /// Updates the set of watched files, and returns whether it changed. It compares names only, to avoid
    /// disk access.
    fn watch(&mut self, documents: &Documents) -> bool {
        let mut names = DefaultHasher::new();
        for document in documents.all() {
            (document.id(), document.path(), document.puzzle().match3().map(|level| &level.rules_name))
                .hash(&mut names);
        }
        let has_changed = std::mem::replace(&mut self.watched_hash, names.finish()) != names.finish();
        if has_changed {
            self.watcher.watch(documents.all().iter().flat_map(Document::files));
        }
        has_changed
    }
}
