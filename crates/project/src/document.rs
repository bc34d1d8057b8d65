//! One open level, with its undo history and its file.

mod outside;
mod snapshot;
mod source;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use cluefall_core::Random;
use cluefall_core::match3::Rules;

use crate::Puzzle;
use crate::disk::{self, LoadError, SaveError, TrackedFile};
use crate::history::{History, Stamp};
use crate::paths::{absolute, real};
use crate::rules_file::{self, FiledRules};
pub use outside::OutsideChange;
pub(crate) use snapshot::Snapshot;
use source::Source;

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
    file: Option<TrackedFile>,
    source: Option<Source>,
    /// The puzzle as it was opened or last saved; `None` if that is not known.
    kept: Option<Puzzle>,
    is_dirty: bool,
    filed_rules: FiledRules,
    refusal: Option<String>,
    outside: Option<OutsideChange>,
}

impl Document {
    /// A new level that has no file yet. It gets an id of its own.
    pub fn new(mut puzzle: Puzzle) -> Self {
        puzzle.meta_mut().id = Some(id_from(Random::new(random_seed())));
        Self::with_file(puzzle, None)
    }

    /// A level that has no file of ours, and keeps its id.
    pub(crate) fn unfiled(puzzle: Puzzle) -> Self {
        Self::with_file(puzzle, None)
    }

    /// A new level that was made from this one, and goes on using its Rules file.
    pub fn offshoot(&self, mut puzzle: Puzzle) -> Self {
        if let Some((level, file)) = puzzle.match3_mut().zip(self.rules_file()) {
            rules_file::point_at(level, &file, None);
        }
        Self { filed_rules: self.filed_rules.clone(), ..Self::new(puzzle) }
    }

    /// The level in a file. From a picture or another program's file it is a new level, with no file yet, and
    /// of several levels there it is the first.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        if !disk::is_foreign(path) {
            let file = TrackedFile::read(path);
            return Ok(Self::with_file(disk::load_puzzle(path)?, Some(file)));
        }
        let source = Some(Source::at(path));
        let mut puzzles = disk::load_puzzles(path)?;
        let (count, mut puzzle) = (puzzles.len(), puzzles.swap_remove(0));
        let name = &mut puzzle.meta_mut().name;
        if name.is_empty() && path.exists() {
            *name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        if count > 1 {
            *name += &format!(" (1 of {count})");
        }
        Ok(Self { source, ..Self::new(puzzle) })
    }

    fn with_file(puzzle: Puzzle, file: Option<TrackedFile>) -> Self {
        let revision = Revision::fresh();
        let history = History::new(puzzle.clone());
        let mut filed_rules = FiledRules::default();
        if let Some(level) = puzzle.match3()
            && let Some(named) = rules_file::file_of(level, file.as_ref().map(TrackedFile::path))
        {
            // A level with no file brought its own rules, which those of that name may not equal.
            let filed = file.is_none().then(|| disk::load_rules(&named).ok()).flatten();
            filed_rules.note(&named, filed.as_ref().unwrap_or(&level.rules));
        }
        Self {
            id: DocumentId(revision.0),
            history,
            revision,
            file,
            source: None,
            kept: Some(puzzle),
            is_dirty: false,
            filed_rules,
            refusal: None,
            outside: None,
        }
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
        self.file.as_ref().map(TrackedFile::path)
    }

    /// The level as it was opened or last saved, if it has a file.
    pub fn saved(&self) -> Option<&Puzzle> {
        self.kept.as_ref().filter(|_| self.path().is_some())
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

    /// Changes the level, and says whether anything changed. A change that would break the file is refused:
    /// see [`Document::take_refusal`].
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
        self.refusal = draft.flaw();
        let changed = self.refusal.is_none() && self.history.record(name, draft);
        self.note(changed)
    }

    /// Changes the level for a step that its pack made at `since`, and that is in no history but the pack's.
    pub(crate) fn amend(&mut self, since: Stamp, change: impl Fn(&mut Puzzle)) {
        self.finish_step();
        self.history.rewrite_since(since, |puzzle| {
            let mut draft = puzzle.clone();
            change(&mut draft);
            if draft.flaw().is_none() {
                *puzzle = draft;
            }
        });
        self.note(true);
    }

    pub(crate) fn history(&self) -> &History<Puzzle> {
        &self.history
    }

    /// Why the last edit was refused, if it was. It is told once.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// The Rules file that the level names, unless its rules are built in.
    pub fn rules_file(&self) -> Option<PathBuf> {
        rules_file::file_of(self.puzzle().match3()?, self.path())
    }

    /// Whether the level's rules differ from the rule set that it names.
    pub fn has_edited_rules(&self) -> bool {
        let Some(level) = self.puzzle().match3() else { return false };
        self.filed_rules.named_by(level, self.path()).as_ref() != Some(&level.rules)
    }

    /// Whether its rules must go into a file before it can be saved: they are edited, or their file no
    /// longer loads.
    pub fn must_save_rules(&self) -> bool {
        self.has_edited_rules() || self.rules_file().is_some_and(|file| disk::load_rules(&file).is_err())
    }

    /// Gives the level the rules of a file, as one undo step, or says why they cannot be read.
    pub fn use_rules_file(&mut self, file: &Path) -> Result<(), String> {
        self.adopt_rules(file, &disk::load_rules(file)?);
        Ok(())
    }

    /// Makes the level name `file`, which holds `rules`.
    pub(crate) fn adopt_rules(&mut self, file: &Path, rules: &Rules) {
        let home = self.path().map(PathBuf::from);
        let is_named = self.rules_file() == Some(real(file));
        self.finish_step();
        self.edit("use Rules file", |puzzle| {
            let Some(level) = puzzle.match3_mut() else { return };
            level.rules = rules.clone();
            if !is_named {
                rules_file::point_at(level, file, home.as_deref());
            }
        });
        self.finish_step();
        self.note_rules_file(file, rules);
        self.note(true);
    }

    /// Follows a Rules file that now holds `rules`, in every undo step that had not edited them.
    pub(crate) fn follow_rules(&mut self, file: &Path, rules: &Rules) {
        let Some(old) = self.note_rules_file(file, rules) else { return };
        let (file, home) = (Some(real(file)), self.file.as_ref().map(TrackedFile::path));
        let before = self.puzzle().clone();
        self.history.rewrite(|puzzle| {
            if let Some(level) = puzzle.match3_mut()
                && level.rules == old
                && rules_file::file_of(level, home) == file
            {
                level.rules = rules.clone();
            }
        });
        self.note(*self.puzzle() != before);
        self.is_dirty = Some(self.puzzle()) != self.kept.as_ref();
    }

    /// Notes what a Rules file holds now, and gives what it held before.
    fn note_rules_file(&mut self, file: &Path, rules: &Rules) -> Option<Rules> {
        let (real, home) = (real(file), self.file.as_ref().map(TrackedFile::path));
        if let Some(kept) = self.kept.as_mut().and_then(Puzzle::match3_mut)
            && rules_file::file_of(kept, home).as_ref() == Some(&real)
        {
            kept.rules = rules.clone();
        }
        self.outside.take_if(|change| change.file() == real);
        self.filed_rules.note(file, rules)
    }

    /// Ends the stroke or drag: the next edit starts a new undo step.
    pub fn finish_step(&mut self) {
        self.history.finish_step();
    }

    /// Whether a stroke or drag is still going on.
    pub(crate) fn is_mid_step(&self) -> bool {
        self.history.step_is_open()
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

    /// The names of its undo steps, the oldest first, and how many of them are done. The rest can be redone.
    pub fn steps(&self) -> (Vec<&str>, usize) {
        self.history.steps()
    }

    /// Undoes or redoes until this many steps are done.
    pub fn go_to_step(&mut self, wanted: usize) {
        let done = self.steps().1;
        (wanted..done).for_each(|_| _ = self.undo());
        _ = (done..wanted).all(|_| self.redo());
    }

    /// Gives the reason why an edit was not even tried.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
    }

    fn note(&mut self, changed: bool) -> bool {
        if changed {
            self.revision = Revision::fresh();
            self.is_dirty = Some(self.puzzle()) != self.kept.as_ref();
        }
        changed
    }

    /// Writes the level and its comments to `path`, which becomes its file. An error loses no edit.
    ///
    /// It refuses to write what would not load again, would lose the rules (see
    /// [`Document::must_save_rules`]), or would replace an [outside change](Document::outside_change).
    pub fn save_to(&mut self, path: &Path) -> Result<(), SaveError> {
        let own = self.path().filter(|own| real(own) == real(path));
        let (is_own, path) = (own.is_some(), absolute(own.unwrap_or(path)));
        if is_own {
            self.look_at_disk();
        }
        if self.must_save_rules() {
            return Err(refused(&path, "its rules are in no file yet: save them as a Rules file first"));
        }
        if disk::is_pack_file(&path) || disk::is_game_file(&path) {
            return Err(refused(&path, "it is a pack or a Game file: choose another name"));
        }
        if disk::is_rules_file(&path) {
            return Err(refused(&path, "it is a Rules file, which levels may need: choose another name"));
        }
        if disk::is_replay_file(&path) {
            return Err(refused(&path, "it is a replay: choose another name"));
        }
        if disk::is_foreign(&path) {
            return Err(refused(&path, "that name is for another format, and a level is saved as .ron"));
        }
        let from = self.path().map(PathBuf::from);
        let relocate = |puzzle: &mut Puzzle| {
            if let Some(level) = puzzle.match3_mut() {
                rules_file::relocate(level, from.as_deref(), &path);
            }
        };
        let mut saved = self.puzzle().clone();
        relocate(&mut saved);
        let text = saved.to_text().map_err(|reason| refused(&path, &reason))?;
        let mut file = self.file.clone().unwrap_or_else(|| TrackedFile::holding(&path, &[]));
        if !is_own {
            file = file.save_as(&path, &text)?;
        } else if file.unchanged_bytes().is_none() || disk::load_puzzle(&path).ok().as_ref() != Some(&saved) {
            file.save(&text)?;
        }
        self.history.rewrite(relocate);
        self.history.finish_step();
        (self.kept, self.file, self.source, self.is_dirty) = (Some(saved), Some(file), None, false);
        self.look_at_disk();
        Ok(())
    }
}

pub(crate) fn refused(path: &Path, reason: &str) -> SaveError {
    SaveError { path: path.into(), reason: std::io::Error::other(reason) }
}

/// A number that differs from call to call, and from run to run.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now())
}

pub(crate) fn id_from(mut random: Random) -> String {
    const SIGNS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
    (0..8).map(|_| char::from(SIGNS[random.below(SIGNS.len())])).collect()
}
