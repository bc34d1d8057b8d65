//! Undo and Redo, which act on the game, the level or the pack, whichever is showing.

use cluefall_session::document::Document;

use super::Editor;
use crate::commands::{Mode, UndoDirection};

/// The history that an undo step belongs to.
#[derive(Clone, Copy)]
pub(super) enum StepOwner {
    Game,
    /// The mechanic editor, for a change that has not reached the level.
    Mechanic,
    Level,
    Pack,
}

impl Editor {
    /// Returns the owner and the name of the step that Undo or Redo would act on.
    pub(super) fn next_step(&self, direction: UndoDirection) -> Option<(StepOwner, String)> {
        if self.pack_controller.shows_page() {
            return Some((StepOwner::Pack, direction.pick(self.pack()?.undo_and_redo_names())?.into()));
        }
        if self.shows_audit {
            return None;
        }
        if let Some(view) = self.current_view().filter(|_| self.cx.mode != Mode::Paint) {
            return Some((StepOwner::Game, view.puzzle.move_name(direction, self.cx.mode)?));
        }
        let documents = self.documents();
        if let Some((view, document)) = self.current_view().zip(documents.current())
            && let Some(name) = view.puzzle.unapplied_step(document)
        {
            return direction.pick([Some((StepOwner::Mechanic, name)), None]);
        }
        if let Some(pack) = self.pack()
            && let Some(name) = direction.pick([pack.undo_name(documents), pack.redo_name(documents)])
        {
            return Some((StepOwner::Pack, name.into()));
        }
        let document = documents.current()?;
        Some((StepOwner::Level, direction.pick([document.undo_name(), document.redo_name()])?.into()))
    }

    pub(super) fn undo_or_redo(&mut self, direction: UndoDirection) {
        let Some((owner, name)) = self.next_step(direction) else { return };
        let is_undo = direction == UndoDirection::Undo;
        let documents = &mut self.workspace.documents;
        let place = match owner {
            StepOwner::Game => {
                self.with_current(|view, _, _| view.puzzle.undo_or_redo_move(direction));
                "this game"
            }
            StepOwner::Mechanic => {
                self.with_match3(|view, _, _| view.undo_unapplied_step());
                "the mechanic editor"
            }
            StepOwner::Level => {
                documents.current_mut().map(if is_undo { Document::undo } else { Document::redo });
                "this level"
            }
            StepOwner::Pack => {
                match &mut self.workspace.pack {
                    Some(pack) if is_undo => pack.undo(documents),
                    Some(pack) => pack.redo(documents),
                    None => {}
                }
                "the pack"
            }
        };
        let verb = direction.pick(["Undid", "Redid"]);
        self.workspace.notice.show(format!("{verb} “{name}” in {place}."));
    }

    /// Explains an Undo that does nothing in Play or Debug, where the inspector can still make edits.
    pub(super) fn explain_refused_undo(&mut self) {
        if self.cx.status.has_document && self.cx.mode != Mode::Paint && !self.pack_controller.shows_page() {
            self.workspace
                .notice
                .show("There is no move to take back. Edits are undone in Paint (F1).".into());
        }
    }
}
