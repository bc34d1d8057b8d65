//! The other levels of a pack that a change to one level's Rules file reaches.

use std::path::Path;
use std::sync::Arc;

use cluefall_core::match3::{Level, Name, Rules};
use cluefall_project::paths::canonical;
use cluefall_project::storage::{self, LoadError};

use super::pack_level::{LevelKey, LevelSummary};
use super::state::OpenPack;
use crate::document::{Document, DocumentId, Documents};
use crate::match3::{rename_element, uses_element};

/// A level of the pack that uses an element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ElementUser {
    /// The level's key.
    pub key: LevelKey,
    /// The level's title.
    pub title: String,
    /// Whether it is the level that is being edited.
    pub is_edited: bool,
    /// Whether it is another level with the same Rules file, which changes when that is saved.
    pub shares_rules: bool,
    /// Why it could not be played with the edited rules, if it shares them.
    pub flaw: Option<String>,
}

/// Why an element was not renamed in a pack.
#[derive(Debug, thiserror::Error)]
pub enum RenameError {
    /// Another level that uses it has rules of its own that would be lost.
    #[error("{0} has changes to its rules that are not saved: save or undo them first")]
    EditedRules(String),
    /// Another level that uses it does not load.
    #[error(transparent)]
    Load(#[from] Arc<LoadError>),
}

fn flaw_with(level: &Level, rules: &Rules) -> Option<String> {
    let mut changed = level.clone();
    changed.rules = rules.clone();
    changed.flaws().into_iter().next().map(|flaw| flaw.message)
}

impl OpenPack {
    fn match3_rows(&self) -> impl Iterator<Item = (LevelSummary<'_>, &Level)> {
        self.rows().filter_map(|row| Some((row, row.entry.puzzle()?.match3()?)))
    }

    fn names_rules_file(&self, key: LevelKey, level: &Level, file: &Path) -> bool {
        storage::rules_file_of(level, self.levels[key.0].path()).is_some_and(|named| named == file)
    }

    /// The levels that use an element of a document's rules, or another element of that name.
    pub fn users_of(&self, document: &Document, name: Name) -> Vec<ElementUser> {
        let file = document.rules_file();
        let users = self.match3_rows().filter(|(_, level)| uses_element(level, name));
        let user = |(row, level): (LevelSummary<'_>, &Level)| {
            let is_edited = row.document == Some(document.id());
            let shares_rules =
                !is_edited && file.as_ref().is_some_and(|file| self.names_rules_file(row.key, level, file));
            let edited = document.puzzle().match3().filter(|_| shares_rules);
            let flaw = edited.and_then(|edited| flaw_with(level, &edited.rules));
            ElementUser { key: row.key, title: row.entry.title().into(), is_edited, shares_rules, flaw }
        };
        users.map(user).collect()
    }

    /// The title and the first flaw of each other level that would not load if a document's rules were saved to `file`.
    pub fn broken_by_saving_rules(&self, document: &Document, file: &Path) -> Vec<(String, String)> {
        let Some(edited) = document.puzzle().match3() else { return Vec::new() };
        let file = canonical(file);
        (self.match3_rows())
            .filter(|(row, level)| {
                row.document != Some(document.id()) && self.names_rules_file(row.key, level, &file)
            })
            .filter_map(|(row, level)| Some((row.entry.title().into(), flaw_with(level, &edited.rules)?)))
            .collect()
    }

    /// Renames an element in a document, and in the levels that use it from the same Rules file, which all get that
    /// document's rules. Returns their documents, to be saved together with the Rules file.
    pub fn rename_element(
        &mut self,
        documents: &mut Documents,
        id: DocumentId,
        old: Name,
        new: Name,
    ) -> Result<Vec<DocumentId>, RenameError> {
        let Some(document) = documents.get(id) else { return Ok(Vec::new()) };
        let Some(rules) = document.puzzle().match3().map(|level| level.rules.clone()) else {
            return Ok(Vec::new());
        };
        let mut ids = vec![id];
        for user in self.users_of(document, old).into_iter().filter(|user| user.shares_rules) {
            let other = self.document_of(documents, user.key)?;
            if documents.get(other).is_some_and(Document::has_edited_rules) {
                return Err(RenameError::EditedRules(user.title));
            }
            ids.push(other);
        }
        for &id in &ids {
            let Some(document) = documents.get_mut(id) else { continue };
            document.finish_step();
            document.edit(&format!("rename {old}"), |puzzle| {
                if let Some(level) = puzzle.match3_mut() {
                    level.rules = rules.clone();
                    rename_element(level, old, new);
                }
            });
            document.finish_step();
        }
        self.sync_documents(documents);
        Ok(ids)
    }
}
