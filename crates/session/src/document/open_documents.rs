//! All the open levels.

use std::path::Path;

use cluefall_files::FileKind;
use cluefall_project::storage::{self, LoadError, SaveError};

use super::Document;
use super::id::DocumentId;

/// The open documents in order, and which one is current.
#[derive(Debug, Default)]
pub struct Documents {
    all: Vec<Document>,
    current: Option<DocumentId>,
}

impl Documents {
    /// Adds a document and makes it current.
    pub fn add(&mut self, document: Document) {
        self.current = Some(document.id());
        self.all.push(document);
    }

    /// Adds a recovered document. It replaces an open, unedited document of the same file. If that one has
    /// edits, it becomes a copy with no file, as no two documents share a file.
    pub(crate) fn restore(&mut self, mut recovered: Document) -> DocumentId {
        recovered.sync_with_disk();
        let existing = recovered.path().and_then(|path| self.find_by_path(path));
        match existing.and_then(|id| self.get_mut(id)) {
            Some(open) if !open.is_dirty() && open.puzzle().is_same_kind(recovered.puzzle()) => {
                open.replace_with(recovered);
                let id = open.id();
                self.current = Some(id);
                return id;
            }
            Some(_) => recovered = recovered.detached(),
            None => {}
        }
        let id = recovered.id();
        self.add(recovered);
        id
    }

    /// Opens every level in a file, unless the file is already open, and makes the first one current.
    pub fn open(&mut self, path: &Path) -> Result<Vec<DocumentId>, LoadError> {
        let ids = match self.find_by_path(path) {
            Some(id) => vec![id],
            None => {
                let opened = Document::open_all(path)?;
                let ids = opened.iter().map(Document::id).collect();
                self.all.extend(opened);
                ids
            }
        };
        self.select(ids.first().copied());
        Ok(ids)
    }

    /// Finds the document that has this file open, however the path is spelt.
    pub fn find_by_path(&self, path: &Path) -> Option<DocumentId> {
        let file = path.canonicalize().ok()?;
        let holds =
            |open: &&Document| open.path().and_then(|p| p.canonicalize().ok()).as_ref() == Some(&file);
        self.all.iter().find(holds).map(Document::id)
    }

    /// Finds the open document whose level has the same id as that of `document`.
    pub fn find_same_level_id(&self, document: &Document) -> Option<DocumentId> {
        let id = document.puzzle().meta().id.as_ref()?;
        self.all().iter().find(|open| open.puzzle().meta().id.as_ref() == Some(id)).map(Document::id)
    }

    /// Writes a level's rules to a Rules file, and points the level at it. Other open levels that use the
    /// file, or one that extends it, get the new rules, unless they have edited theirs.
    ///
    /// Fails rather than overwrite an [external change](Document::external_change).
    pub fn save_rules(&mut self, id: DocumentId, file: &Path) -> Result<(), SaveError> {
        let Some(level) = self.get(id).and_then(|document| document.puzzle().match3()) else { return Ok(()) };
        let rules = level.rules.clone();
        storage::require_kind_at(file, &[FileKind::Rules])?;
        if storage::load_rules(file).ok().as_ref() != Some(&rules) {
            if let Some(document) = self.get_mut(id).filter(|it| it.would_overwrite_rules(file)) {
                document.sync_with_disk();
                return Err(SaveError::changed_on_disk(file));
            }
            storage::save_rules(file, &rules)?;
        }
        for document in &mut self.all {
            if document.id() == id {
                document.switch_to_rules(file, &rules);
            } else {
                document.apply_rules_change(file, &rules);
                if document.extends_rules_file(file) {
                    document.sync_with_disk();
                }
            }
        }
        Ok(())
    }

    /// Closes a document, saved or not. If it was current, its neighbour becomes current.
    pub fn close(&mut self, id: DocumentId) {
        let Some(index) = self.all.iter().position(|document| document.id() == id) else { return };
        self.all.remove(index);
        if self.current == Some(id) {
            self.current = self.all.get(index).or(self.all.last()).map(Document::id);
        }
    }

    /// Sets or clears the current document.
    pub fn select(&mut self, id: Option<DocumentId>) {
        self.current = id;
    }

    /// Every document, in order.
    pub fn all(&self) -> &[Document] {
        &self.all
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Document] {
        &mut self.all
    }

    /// The document with this id.
    pub fn get(&self, id: DocumentId) -> Option<&Document> {
        self.all.iter().find(|document| document.id() == id)
    }

    /// The document with this id, mutably.
    pub fn get_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.all.iter_mut().find(|document| document.id() == id)
    }

    /// The current document.
    pub fn current(&self) -> Option<&Document> {
        self.get(self.current?)
    }

    /// The current document, mutably.
    pub fn current_mut(&mut self) -> Option<&mut Document> {
        self.get_mut(self.current?)
    }
}
