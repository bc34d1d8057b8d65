//! One open level, with its undo history and its file.

mod boards;
mod external_change;
mod history;
mod id;
mod import_source;
mod load_save;
mod open_documents;
mod rules;
mod snapshot;

use std::path::Path;

use cluefall_core::match3::{Flaw, Rules};
use cluefall_project::ids::{Revision, fresh_level_id};
use cluefall_project::level::Puzzle;
use cluefall_project::storage::{self, KnownRulesFiles, TrackedFile};

use boards::ShownBoard;
pub use external_change::{ExternalChange, ReloadError};
use history::StepTime;
pub(crate) use history::UndoHistory;
pub use id::DocumentId;
use import_source::ImportSource;
pub use open_documents::Documents;
pub(crate) use rules::missing_elements;
pub(crate) use snapshot::DocumentSnapshot;

/// An open level. Edits that would make its file invalid are refused. Only a change of rules can leave it with a
/// flaw, and then it cannot be saved until that is mended.
#[derive(Debug)]
pub struct Document {
    id: DocumentId,
    history: UndoHistory<Puzzle>,
    revision: Revision,
    shown: ShownBoard,
    file: Option<TrackedFile>,
    source: Option<ImportSource>,
    /// The puzzle as it was opened or last saved; `None` if that is not known.
    saved_puzzle: Option<Puzzle>,
    is_dirty: bool,
    /// The last known contents of its Rules files.
    rules_on_disk: KnownRulesFiles,
    /// The last rules that the level had no flaw under, if others have replaced them.
    fitting_rules: Option<Rules>,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// What the last edit removed or broke.
    loss: Option<String>,
    external_change: Option<ExternalChange>,
}

impl Document {
    /// Creates a document with no file, and gives its level a new id.
    pub fn new(mut puzzle: Puzzle) -> Self {
        puzzle.meta_mut().id = Some(fresh_level_id());
        Self::with_file(puzzle, None)
    }

    /// Creates a document with no file, and keeps its level's id.
    pub(crate) fn without_file(puzzle: Puzzle) -> Self {
        Self::with_file(puzzle, None)
    }

    /// Creates a new document for a level derived from this one. It uses the same Rules file.
    pub fn new_derived(&self, mut puzzle: Puzzle) -> Self {
        if let Some((level, file)) = puzzle.match3_mut().zip(self.rules_file()) {
            storage::point_at_rules(level, &file, None);
        }
        Self { rules_on_disk: self.rules_on_disk.clone(), ..Self::new(puzzle) }
    }

    fn with_file(puzzle: Puzzle, file: Option<TrackedFile>) -> Self {
        let history = UndoHistory::new(puzzle.clone());
        let mut rules_on_disk = KnownRulesFiles::default();
        if let Some(level) = puzzle.match3()
            && let Some(named) = storage::rules_file_of(level, file.as_ref().map(TrackedFile::path))
        {
            // A level with no file carries its own rules, which may differ from those in the file it names.
            let on_disk = file.is_none().then(|| storage::load_rules(&named).ok()).flatten();
            rules_on_disk.record(&named, on_disk.as_ref().unwrap_or(&level.rules));
        }
        Self {
            id: DocumentId::fresh(),
            history,
            revision: Revision::fresh(),
            shown: ShownBoard::new(&puzzle, 0),
            file,
            source: None,
            saved_puzzle: Some(puzzle),
            is_dirty: false,
            rules_on_disk,
            fitting_rules: None,
            refusal: None,
            loss: None,
            external_change: None,
        }
    }

    /// Returns the document's id.
    pub fn id(&self) -> DocumentId {
        self.id
    }

    /// Returns the level, with all unsaved edits.
    pub fn puzzle(&self) -> &Puzzle {
        self.history.present()
    }

    /// Returns the current revision, which changes whenever the level does.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Returns the path of the level's file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(TrackedFile::path)
    }

    /// The level as it was opened or last saved, if it has a file.
    pub fn saved(&self) -> Option<&Puzzle> {
        self.saved_puzzle.as_ref().filter(|_| self.path().is_some())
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

    /// Edits the level, and returns whether it changed. An edit that would make the file invalid is refused:
    /// see [`Document::take_refusal`].
    ///
    /// Edits with the same name merge into one undo step until [`Document::finish_step`].
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Puzzle)) -> bool {
        self.commit(name, self.puzzle().clone(), change)
    }

    fn commit(&mut self, name: &str, mut draft: Puzzle, change: impl FnOnce(&mut Puzzle)) -> bool {
        change(&mut draft);
        self.refusal = new_flaw(self.puzzle(), &draft);
        let changed = self.refusal.is_none() && self.history.record(name, draft);
        self.mark_changed(changed)
    }

    /// Applies a step that the pack made at `since` to all later snapshots. Only the pack's history records
    /// the step.
    pub(crate) fn apply_pack_edit(&mut self, since: StepTime, change: impl Fn(&mut Puzzle)) {
        self.finish_step();
        self.history.rewrite_since(since, |puzzle| {
            let mut draft = puzzle.clone();
            change(&mut draft);
            if draft.flaw().is_none() {
                *puzzle = draft;
            }
        });
        self.mark_changed(true);
    }

    pub(crate) fn history(&self) -> &UndoHistory<Puzzle> {
        &self.history
    }

    /// Takes the reason why the last edit was refused, if it was.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// Takes a message about what the last edit removed or broke on its way, once its undo step has ended.
    pub fn take_loss(&mut self) -> Option<String> {
        let is_over = !self.is_mid_step();
        self.loss.take_if(|_| is_over)
    }

    pub(crate) fn set_loss(&mut self, loss: Option<String>) {
        self.loss = loss.filter(|_| self.refusal.is_none());
    }

    /// Ends the stroke or drag: the next edit starts a new undo step.
    pub fn finish_step(&mut self) {
        self.history.finish_step();
    }

    /// Whether a stroke or drag is still going on.
    pub(crate) fn is_mid_step(&self) -> bool {
        self.history.step_is_open()
    }

    /// Undoes the last step, and shows the board that it changed. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.move_in_history(UndoHistory::undo)
    }

    /// Redoes the last undone step, and shows the board that it changed. Returns false if there is none.
    pub fn redo(&mut self) -> bool {
        self.move_in_history(UndoHistory::redo)
    }

    fn move_in_history(&mut self, step: fn(&mut UndoHistory<Puzzle>) -> bool) -> bool {
        let before = self.puzzle().clone();
        let changed = step(&mut self.history);
        self.show_changed_board(&before);
        self.mark_changed(changed)
    }

    /// The name of the step that [`Document::undo`] would undo.
    pub fn undo_name(&self) -> Option<&str> {
        self.history.undo_name()
    }

    /// The name of the step that [`Document::redo`] would redo.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.redo_name()
    }

    /// Returns the names of the undo steps, oldest first, and how many are done. The rest can be redone.
    pub fn steps(&self) -> (Vec<&str>, usize) {
        self.history.steps()
    }

    /// Undoes or redoes until this many steps are done.
    pub fn go_to_step(&mut self, wanted: usize) {
        let done = self.steps().1;
        (wanted..done).for_each(|_| _ = self.undo());
        _ = (done..wanted).all(|_| self.redo());
    }

    /// Records why an edit was refused before it was tried.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
    }

    /// Renews the revision, the shown board and the dirty flag if `changed`, and returns `changed`.
    fn mark_changed(&mut self, changed: bool) -> bool {
        if changed {
            self.revision = Revision::fresh();
            self.show_board(self.board_index());
            self.is_dirty = Some(self.puzzle()) != self.saved_puzzle.as_ref();
        }
        changed
    }
}

/// Returns the flaw that an edit is refused for. A level that has flaws already may be edited, but may gain no more.
fn new_flaw(before: &Puzzle, after: &Puzzle) -> Option<String> {
    let flaw = after.flaw()?;
    let Some((before, after)) = before.match3().zip(after.match3()) else { return Some(flaw) };
    let (old, new) = (before.flaws(), after.flaws());
    let count = |flaws: &[Flaw], field| flaws.iter().filter(|flaw| flaw.field == field).count();
    let is_added = |flaw: &&Flaw| !old.contains(flaw) && count(&new, flaw.field) > count(&old, flaw.field);
    new.iter().find(is_added).map(|flaw| flaw.message.clone())
}
