//! One open level, with its undo history and its file.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use cluefall_core::Random;

use crate::disk::{self, LoadError, SaveError};
use crate::history::History;
use crate::{Puzzle, match3};

/// Tells open documents apart. It is never used twice, and never saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(u64);

/// Names one state of one document. Every edit, undo and redo gives a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    /// A revision that no other equals.
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// An open level. No edit can leave it in a state whose file would not load.
#[derive(Debug)]
pub struct Document {
    id: DocumentId,
    history: History<Puzzle>,
    revision: Revision,
    path: Option<PathBuf>,
    /// The puzzle as it was opened or last saved.
    kept: Puzzle,
    is_dirty: bool,
}

impl Document {
    /// A new level that has no file yet. It gets an id of its own.
    pub fn new(mut puzzle: Puzzle) -> Self {
        puzzle.meta_mut().id = Some(random_id());
        Self::with_path(puzzle, None)
    }

    /// The level in a file.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let level = disk::load_level(path)?;
        Ok(Self::with_path(Puzzle::Match3(level), Some(absolute(path))))
    }

    fn with_path(puzzle: Puzzle, path: Option<PathBuf>) -> Self {
        let revision = Revision::fresh();
        let history = History::new(puzzle.clone());
        Self { id: DocumentId(revision.0), history, revision, path, kept: puzzle, is_dirty: false }
    }

    /// What tells it from other open documents.
    pub fn id(&self) -> DocumentId {
        self.id
    }

    /// The level as it stands.
    pub fn puzzle(&self) -> &Puzzle {
        self.history.present()
    }

    /// The name of its present state.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Its file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether closing it would lose work.
    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// The level's name, or else its file's stem.
    pub fn title(&self) -> String {
        match (self.puzzle().meta().name.trim(), self.path().and_then(Path::file_stem)) {
            ("", Some(stem)) => stem.to_string_lossy().into(),
            ("", None) => "Untitled".into(),
            (name, _) => name.into(),
        }
    }

    /// The file name to offer when saving.
    pub fn file_name(&self) -> String {
        if let Some(name) = self.path().and_then(Path::file_name) {
            return name.to_string_lossy().into();
        }
        let title = self.title().to_lowercase();
        let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
        if words.is_empty() { "level.ron".into() } else { format!("{}.ron", words.join("-")) }
    }

    /// Changes the level, and says whether anything changed. A change that would break the file is dropped.
    ///
    /// Edits of one name are one undo step, until [`Document::finish_step`].
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Puzzle)) -> bool {
        self.commit(name, self.puzzle().clone(), change)
    }

    /// As [`Document::edit`], but starting over from the beginning of the step, so that dragging a size
    /// down and up again crops nothing.
    pub fn revise(&mut self, name: &str, change: impl FnOnce(&mut Puzzle)) -> bool {
        self.commit(name, self.history.start_of(name).unwrap_or(self.puzzle()).clone(), change)
    }

    fn commit(&mut self, name: &str, mut draft: Puzzle, change: impl FnOnce(&mut Puzzle)) -> bool {
        change(&mut draft);
        let changed = draft.is_sound() && self.history.record(name, draft);
        self.note(changed)
    }

    /// Ends the stroke or drag: the next edit starts a new undo step.
    pub fn finish_step(&mut self) {
        self.history.finish_step();
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> bool {
        let changed = self.history.undo();
        self.note(changed)
    }

    /// Does again the last step that was undone, if there is one.
    pub fn redo(&mut self) -> bool {
        let changed = self.history.redo();
        self.note(changed)
    }

    /// The name of the step that [`Document::undo`] would take back.
    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    /// The name of the step that [`Document::redo`] would do.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    fn note(&mut self, changed: bool) -> bool {
        if changed {
            self.revision = Revision::fresh();
            self.is_dirty = *self.puzzle() != self.kept;
        }
        changed
    }

    /// Writes the level to `path`, which becomes its file. After an error the document is as it was.
    pub fn save_to(&mut self, path: &Path) -> Result<(), SaveError> {
        let path = absolute(path);
        let from = self.path.clone();
        let relocate = |puzzle: &mut Puzzle| {
            if let (Some(from), Some(level)) = (&from, puzzle.match3_mut()) {
                match3::keep_rules_file(level, from, &path);
            }
        };
        let mut saved = self.puzzle().clone();
        relocate(&mut saved);
        disk::save(&path, saved.to_text().as_bytes())?;
        self.history.rewrite(relocate);
        self.history.finish_step();
        (self.kept, self.path, self.is_dirty) = (saved, Some(path), false);
        Ok(())
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// A number that differs from call to call, and from run to run.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now())
}

fn random_id() -> String {
    const SIGNS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
    let mut random = Random::new(random_seed());
    (0..8).map(|_| char::from(SIGNS[random.below(SIGNS.len())])).collect()
}
