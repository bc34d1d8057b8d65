//! Handles changes that other programs make to a document's files.

use std::path::{Path, PathBuf};

use cluefall_project::level::Puzzle;
use cluefall_project::storage::{self, LoadError, OnDisk, RulesError, TrackedFile};

use super::Document;

/// A change on disk to a level's file or its Rules file that the document could not apply by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExternalChange {
    /// The file was changed, and so was the document. See [`Document::reload`] and [`Document::allow_overwrite`].
    Conflict(PathBuf),
    /// The file no longer loads, for this reason.
    Unloadable(PathBuf, String),
    /// The file is gone. A save makes it again.
    Deleted(PathBuf),
}

impl ExternalChange {
    /// The file that was changed.
    pub fn file(&self) -> &Path {
        let (Self::Conflict(file) | Self::Unloadable(file, _) | Self::Deleted(file)) = self;
        file
    }
}

/// Why a level's file or its Rules file cannot be reloaded into its document.
#[derive(Debug, thiserror::Error)]
pub enum ReloadError {
    /// The level's file does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The Rules file does not load.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The level's file holds another kind of puzzle than the document.
    #[error("It now holds the other kind of puzzle: close it, and open it again.")]
    OtherKind,
}

impl Document {
    /// Returns the files to watch: the level's own file or the one it was imported from, its Rules file, and
    /// those that that extends.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let source = self.source.as_ref().map(|source| source.path.as_path());
        let rules = self.rules_file().into_iter().flat_map(|file| storage::rules_chain(&file));
        self.path().or(source).map(PathBuf::from).into_iter().chain(rules)
    }

    /// Returns the unresolved change that the last check of the disk found.
    pub fn external_change(&self) -> Option<&ExternalChange> {
        self.external_change.as_ref()
    }

    /// Applies the changes on disk that lose no unsaved work. Returns whether the level changed.
    pub(crate) fn sync_with_disk(&mut self) -> bool {
        let before = self.revision;
        if self.source.take_if(|source| source.has_changed()).is_some() {
            self.saved_puzzle = None;
            self.is_dirty = true;
        }
        // Rules are synced before the level, which loads them, and again after it, as it may now name another
        // Rules file.
        self.sync_rules_file();
        self.external_change = self.sync_level_file().or_else(|| self.sync_rules_file());
        self.revision != before
    }

    /// Reloads the level's file or its Rules file over any edits, as one undo step.
    pub fn reload(&mut self, file: &Path) -> Result<(), ReloadError> {
        if self.path() == Some(file) {
            let (file, disk_version) = self.read_from_disk(file)?;
            self.accept_disk_version(file, disk_version);
        } else {
            self.use_rules_file(file)?;
        }
        self.sync_with_disk();
        Ok(())
    }

    /// Resolves a conflict in favour of the document, so that the next save may overwrite `file`.
    pub fn allow_overwrite(&mut self, file: &Path) {
        if let Some(tracked) = self.file.as_mut().filter(|tracked| tracked.path() == file) {
            tracked.allow_overwrite();
            self.saved_puzzle = storage::load_puzzle(file).ok();
        } else if let Ok(disk_version) = storage::load_rules(file) {
            self.record_rules_file(file, &disk_version);
        } else {
            self.rules_on_disk.forget(file);
        }
        self.mark_changed(true);
        self.sync_with_disk();
    }

    /// Whether saving the rules to `file` would overwrite a change that the document has not seen.
    pub(crate) fn would_overwrite_rules(&self, file: &Path) -> bool {
        let Some(on_disk) = self.rules_on_disk.get(file) else { return false };
        file.exists() && storage::load_rules(file).ok().as_ref() != Some(on_disk)
    }

    fn sync_level_file(&mut self) -> Option<ExternalChange> {
        let path = self.path()?.to_owned();
        match self.file.as_ref()?.on_disk() {
            OnDisk::Same => return None,
            OnDisk::Deleted => return Some(ExternalChange::Deleted(path)),
            OnDisk::Changed => {}
        }
        match self.read_from_disk(&path) {
            Ok((file, disk_version)) if !self.is_dirty || disk_version == *self.puzzle() => {
                self.accept_disk_version(file, disk_version)
            }
            // Only comments or spacing have changed.
            Ok((file, disk_version)) if Some(&disk_version) == self.saved_puzzle.as_ref() => {
                self.file = Some(file)
            }
            Ok(_) => return Some(ExternalChange::Conflict(path)),
            Err(error) => return Some(ExternalChange::Unloadable(path, error.to_string())),
        }
        None
    }

    fn sync_rules_file(&mut self) -> Option<ExternalChange> {
        let file = self.rules_file()?;
        match storage::load_rules(&file) {
            Ok(disk_version) if self.rules_on_disk.get(&file) == Some(&disk_version) => None,
            Ok(disk_version) if !self.has_edited_rules() || self.puzzle().match3()?.rules == disk_version => {
                self.apply_rules_change(&file, &disk_version);
                None
            }
            Ok(_) => Some(ExternalChange::Conflict(file)),
            // A level from a replay or an export may name a file that was never here.
            Err(_) if !file.exists() => self.path().map(|_| ExternalChange::Deleted(file)),
            Err(error) => Some(ExternalChange::Unloadable(file, error.to_string())),
        }
    }

    fn read_from_disk(&self, path: &Path) -> Result<(TrackedFile, Puzzle), ReloadError> {
        let file = TrackedFile::read(path);
        let disk_version = storage::load_puzzle(path)?;
        if !disk_version.is_same_kind(self.puzzle()) {
            return Err(ReloadError::OtherKind);
        }
        Ok((file, disk_version))
    }

    /// Replaces the level with the version on disk, as one undo step.
    fn accept_disk_version(&mut self, file: TrackedFile, disk_version: Puzzle) {
        if let Some(level) = disk_version.match3()
            && let Some(rules) = storage::rules_file_of(level, Some(file.path()))
        {
            self.rules_on_disk.record(&rules, &level.rules);
        }
        self.finish_step();
        let changed = self.history.record("reload", disk_version.clone());
        self.finish_step();
        self.file = Some(file);
        self.saved_puzzle = Some(disk_version);
        self.is_dirty = false;
        self.mark_changed(changed);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use cluefall_project::paths::canonical;
    use tempfile::{TempDir, tempdir};

    use super::*;
    use crate::document::Documents;

    const LEVEL: &str = r#"Match3(name: "Gate", // ours
        rules: "house.ron", colors: {Red: 1}, limit: Moves(1), board: ["."])"#;

    fn opened() -> (TempDir, [PathBuf; 2], Document) {
        let folder = tempdir().unwrap();
        let [level, rules] = ["a.ron", "house.ron"].map(|name| canonical(&folder.path().join(name)));
        fs::write(&level, LEVEL).unwrap();
        fs::write(&rules, "Rules() // the house").unwrap();
        let document = Document::open(&level).unwrap();
        (folder, [level, rules], document)
    }

    fn rename(document: &mut Document, name: &str) {
        document.edit("rename", |puzzle| puzzle.meta_mut().name = name.into());
    }

    fn text(file: &Path) -> String {
        fs::read_to_string(file).unwrap()
    }

    #[test]
    fn a_typed_level_is_left_alone_until_it_is_edited_and_then_keeps_its_comments() {
        let (folder, [level, _], mut document) = opened();
        document.save_to(&level).unwrap();
        assert_eq!(text(&level), LEVEL);
        rename(&mut document, "Door");
        for file in [level, folder.path().join("copy.ron")] {
            document.save_to(&file).unwrap();
            assert!(text(&file).contains("name: \"Door\", // ours\n"), "{}", text(&file));
        }
    }

    #[test]
    fn a_clean_level_reloads_from_both_its_files() {
        let (_folder, [level, rules], mut document) = opened();
        fs::write(&level, LEVEL.replace("Gate", "Theirs")).unwrap();
        fs::write(&rules, "Rules(tap: true)").unwrap();
        assert!(document.sync_with_disk() && !document.is_dirty() && !document.sync_with_disk());
        assert!(document.title() == "Theirs" && document.puzzle().match3().unwrap().rules.tap);
        assert!(document.undo() && document.title() == "Gate" && document.is_dirty());
    }

    #[test]
    fn an_edited_level_waits_for_a_choice() {
        let (_folder, [level, _], mut document) = opened();
        rename(&mut document, "Mine");
        fs::write(&level, format!("// just a remark\n{LEVEL}")).unwrap();
        assert!(!document.sync_with_disk() && document.external_change().is_none());

        fs::write(&level, LEVEL.replace("Gate", "Theirs")).unwrap();
        assert!(document.save_to(&level).unwrap_err().is_changed_on_disk());
        assert_eq!(document.external_change(), Some(&ExternalChange::Conflict(level.clone())));
        document.reload(&level).unwrap();
        assert!(document.title() == "Theirs" && !document.is_dirty() && document.external_change().is_none());
        assert!(document.undo() && document.title() == "Mine");

        fs::write(&level, LEVEL.replace("Gate", "Later")).unwrap();
        document.allow_overwrite(&level);
        document.save_to(&level).unwrap();
        assert!(text(&level).contains("Mine"));
    }

    #[test]
    fn a_broken_newer_or_deleted_file_leaves_the_level_as_it_is() {
        let (_folder, [level, _], mut document) = opened();
        for (disk_version, reason) in [
            ("<<<<<<< HEAD", "conflict"),
            (r##"Nonogram(picture: ["#"])"##, "other kind"),
            ("Match3(format: 3)", "newer"),
        ] {
            fs::write(&level, disk_version).unwrap();
            assert!(!document.sync_with_disk() && document.save_to(&level).is_err());
            let change = document.external_change();
            assert!(
                matches!(change, Some(ExternalChange::Unloadable(_, it)) if it.contains(reason)),
                "{change:?}"
            );
            assert_eq!(text(&level), disk_version);
        }
        document.allow_overwrite(&level);
        assert!(document.save_to(&level).unwrap_err().to_string().contains("newer Cluefall"));
        fs::remove_file(&level).unwrap();
        document.sync_with_disk();
        assert_eq!(document.external_change(), Some(&ExternalChange::Deleted(level.clone())));
        document.save_to(&level).unwrap();
        assert!(text(&level).contains("// ours") && document.external_change().is_none());
    }

    #[test]
    fn edited_rules_overwrite_an_external_change_only_when_told_to() {
        for disk_version in ["Rules(slide: false) // the house", "Rules(slide: flase) // the house"] {
            let (_folder, [_, rules], mut document) = opened();
            document.edit("tap", |puzzle| puzzle.match3_mut().unwrap().rules.tap = true);
            let id = document.id();
            let mut documents = Documents::default();
            documents.add(document);
            fs::write(&rules, disk_version).unwrap();
            assert!(documents.save_rules(id, &rules).unwrap_err().is_changed_on_disk());
            assert_eq!(documents.get(id).unwrap().external_change().unwrap().file(), rules);
            assert_eq!(text(&rules), disk_version);
            documents.get_mut(id).unwrap().allow_overwrite(&rules);
            documents.save_rules(id, &rules).unwrap();
            assert_eq!(text(&rules), "Rules(\n    format: 1,\n    tap: true,\n) // the house\n");
            assert!(documents.get(id).is_some_and(|it| it.external_change().is_none() && !it.is_dirty()));
        }
    }
}
