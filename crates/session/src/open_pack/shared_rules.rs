//! The other levels of a pack that a change to one level's Rules file reaches.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cluefall_core::match3::{Level, Name, Rules};
use cluefall_project::level::uses_element;
use cluefall_project::paths::canonical;
use cluefall_project::storage::{self, LoadError, RulesError};

use super::pack_level::{LevelKey, LevelSummary};
use super::state::OpenPack;
use crate::document::{Document, DocumentId, Documents};
use crate::match3::{rename_element, rename_in_rules};

/// A level of the pack that uses an element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ElementUser {
    /// The level's key.
    pub key: LevelKey,
    /// The level's title.
    pub title: String,
    /// Whether it is the level that is being edited.
    pub is_edited: bool,
    /// Whether it is another level whose Rules file is the same or extends it, so that it changes when that is saved.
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
    /// A file that extends the Rules file would not load with the edited rules.
    #[error(transparent)]
    Rules(#[from] Arc<RulesError>),
    /// A file that extends the Rules file has one of the two names itself.
    #[error("{} extends these rules, and names `{old}` or `{new}` itself: change that file first", file.display())]
    NamedInFile {
        /// The file that extends the Rules file.
        file: PathBuf,
        /// The element's name.
        old: Name,
        /// The name that it was to have.
        new: Name,
    },
}

/// The rules that each Rules file would give after a save, by its real path.
type RulesByFile = BTreeMap<PathBuf, Result<Rules, Arc<RulesError>>>;

fn flaw_with(level: &Level, rules: &Result<Rules, Arc<RulesError>>) -> Option<String> {
    let mut changed = level.clone();
    changed.rules = match rules {
        Ok(rules) => rules.clone(),
        Err(error) => return Some(error.to_string()),
    };
    let missing = changed.given_items().find(|item| changed.element(item.element).is_none());
    let missing = missing.map(|item| format!("it uses `{}`, which these rules lack", item.element));
    missing.or_else(|| changed.flaws().into_iter().next().map(|flaw| flaw.message))
}

impl OpenPack {
    pub(super) fn match3_rows(&self) -> impl Iterator<Item = (LevelSummary<'_>, &Level)> {
        self.rows().filter_map(|row| Some((row, row.entry.puzzle()?.match3()?)))
    }

    pub(super) fn rules_file_of(&self, key: LevelKey, level: &Level) -> Option<PathBuf> {
        storage::rules_file_of(level, self.levels[key.0].path())
    }

    /// The Rules files that the pack's levels reach `base` through. Each comes after those that it extends.
    fn files_extending(&self, base: &Path) -> Vec<PathBuf> {
        let named: BTreeSet<_> =
            self.match3_rows().filter_map(|(row, level)| self.rules_file_of(row.key, level)).collect();
        let mut files = Vec::new();
        for chain in named.iter().filter(|&file| file != base).map(|file| storage::rules_chain(file)) {
            for file in chain.into_iter().rev().skip_while(|file| file != base).skip(1) {
                if !files.contains(&file) {
                    files.push(file);
                }
            }
        }
        files
    }

    /// What `file`, and each file that extends it, would give if `rules` were saved in it.
    fn rules_after_saving(&self, file: &Path, rules: &Rules) -> RulesByFile {
        let loaded = |other: PathBuf| {
            let rules = storage::load_rules_after_saving(&other, file, rules).map_err(Arc::new);
            (other, rules)
        };
        self.files_extending(file).into_iter().map(loaded).chain([(file.into(), Ok(rules.clone()))]).collect()
    }

    /// The levels that use an element of a document's rules, or another element of that name.
    pub fn users_of(&self, document: &Document, name: Name) -> Vec<ElementUser> {
        let edited = document.rules_file().zip(document.puzzle().match3());
        let saved =
            edited.map(|(file, level)| self.rules_after_saving(&file, &level.rules)).unwrap_or_default();
        let users = self.match3_rows().filter(|(_, level)| uses_element(level, name));
        let user = |(row, level): (LevelSummary<'_>, &Level)| {
            let is_edited = row.document == Some(document.id());
            let rules =
                self.rules_file_of(row.key, level).filter(|_| !is_edited).and_then(|file| saved.get(&file));
            ElementUser {
                key: row.key,
                title: row.entry.title().into(),
                is_edited,
                shares_rules: rules.is_some(),
                flaw: rules.and_then(|rules| flaw_with(level, rules)),
            }
        };
        users.map(user).collect()
    }

    /// The title and the first flaw of each other level that would not load if a document's rules were saved to `file`.
    pub fn broken_by_saving_rules(&self, document: &Document, file: &Path) -> Vec<(String, String)> {
        let Some(edited) = document.puzzle().match3() else { return Vec::new() };
        let saved = self.rules_after_saving(&canonical(file), &edited.rules);
        (self.match3_rows())
            .filter(|(row, _)| row.document != Some(document.id()))
            .filter_map(|(row, level)| {
                let rules = saved.get(&self.rules_file_of(row.key, level)?)?;
                Some((row.entry.title().into(), flaw_with(level, rules)?))
            })
            .collect()
    }

    /// The first file that extends a document's Rules file, and would not simply inherit a change to those rules.
    ///
    /// Such a file may still load: its changes to an element that has gone would define a new one.
    pub fn file_against_change(&self, document: &Document, change: impl Fn(&mut Rules)) -> Option<PathBuf> {
        let base = document.rules_file()?;
        let rules = &document.puzzle().match3()?.rules;
        let changed = |mut rules: Rules| {
            change(&mut rules);
            rules
        };
        let new_rules = changed(rules.clone());
        self.files_extending(&base).into_iter().find(|file| {
            let load = |rules| storage::load_rules_after_saving(file, &base, rules).ok();
            load(rules).is_some_and(|before| load(&new_rules) != Some(changed(before)))
        })
    }

    /// Refuses a rename if a file that extends the document's Rules file has either name.
    pub fn check_rename(&self, document: &Document, old: Name, new: Name) -> Result<(), RenameError> {
        let file = self.file_against_change(document, |rules| rename_in_rules(rules, old, new));
        file.map_or(Ok(()), |file| Err(RenameError::NamedInFile { file, old, new }))
    }

    /// Renames an element in a document, and in the levels that use it from the same Rules file or from one that
    /// extends it. They all get that document's changes to the rules. Returns their documents, to be saved together
    /// with the Rules file.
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
        self.check_rename(document, old, new)?;
        let saved =
            document.rules_file().map(|file| self.rules_after_saving(&file, &rules)).unwrap_or_default();
        let mut edits = vec![(id, rules)];
        for user in self.users_of(document, old).into_iter().filter(|user| user.shares_rules) {
            let other = self.document_of(documents, user.key)?;
            let Some(document) = documents.get(other) else { continue };
            if document.has_edited_rules() {
                return Err(RenameError::EditedRules(user.title));
            }
            if let Some(rules) = document.rules_file().and_then(|file| saved.get(&file)) {
                edits.push((other, rules.clone()?));
            }
        }
        for (id, rules) in &edits {
            let Some(document) = documents.get_mut(*id) else { continue };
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
        Ok(edits.into_iter().map(|(id, _)| id).collect())
    }
}
