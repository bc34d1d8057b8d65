//! Closing a level, the pack or the window, after asking about unsaved work.

use cluefall_session::document::{Document, DocumentId};
use cluefall_session::open_pack::OpenPack;
use egui::Ui;

use super::Workspace;
use super::dialogs::Question;
use crate::context::request::Request;
use crate::dialogs::prompts::{Choice, choices_ui};
use crate::widgets::format::counted;

/// What to do with unsaved changes.
#[derive(Clone, Copy)]
enum UnsavedAnswer {
    Save,
    Discard,
}

fn unsaved_choices_ui(ui: &mut Ui, save: &str) -> Option<Option<UnsavedAnswer>> {
    choices_ui(
        ui,
        &[Choice::new(save, UnsavedAnswer::Save), Choice::new("Don't save", UnsavedAnswer::Discard)],
    )
}

impl Workspace {
    pub(crate) fn close(&mut self, id: DocumentId) {
        if !self.is_dirty(id) {
            return self.documents.close(id);
        }
        self.ask_about_level(id, move |workspace, answer| match answer {
            UnsavedAnswer::Save => workspace.save_then(id, Box::new(move |workspace| workspace.close(id))),
            UnsavedAnswer::Discard => workspace.documents.close(id),
        });
    }

    /// Closes the open pack, and opens another in its place if one is given.
    pub(crate) fn replace_pack(&mut self, pack: Option<OpenPack>) {
        if self.has_unsaved_work_in_pack() {
            self.ask_about_pack(|workspace, _| workspace.switch_pack(pack, 0));
        } else {
            self.switch_pack(pack, 0);
        }
    }

    /// Replaces the pack without asking, and shows the level at index `place`.
    pub(super) fn switch_pack(&mut self, pack: Option<OpenPack>, place: usize) {
        if let Some(old) = std::mem::replace(&mut self.pack, pack) {
            // The old pack may have been saved since the new one was read from the same file.
            if let Some(new) = self.pack.as_mut().filter(|new| new.pack().path() == old.pack().path()) {
                new.request_reload();
            }
            old.close(&mut self.documents);
        }
        if let Some(pack) = &mut self.pack {
            pack.update(&self.documents, &self.wake);
            pack.show_near(&mut self.documents, place);
        }
        self.has_switched_pack = true;
    }

    /// Returns whether the window is closing, with all unsaved work saved or discarded.
    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn cancel_quit(&mut self) {
        self.has_quit = false;
    }

    pub(crate) fn quit(&mut self) {
        // A second close request while the question is open must not ask twice.
        self.dialogs.cancel::<Question<UnsavedAnswer>>();
        // One unsaved level is asked about by name, as it is without a pack.
        if self.pack.as_ref().is_some_and(OpenPack::is_dirty) || self.unsaved_in_pack().len() > 1 {
            self.ask_about_pack(Self::quit_discarding);
        } else {
            self.quit_discarding(Vec::new());
        }
    }

    /// Asks about each unsaved level that is not `discarded`, then quits. Discarded levels stay open, in case
    /// the quit is cancelled.
    fn quit_discarding(&mut self, mut discarded: Vec<DocumentId>) {
        let needs_question =
            |document: &&Document| document.is_dirty() && !discarded.contains(&document.id());
        let Some(id) = self.documents.all().iter().find(needs_question).map(Document::id) else {
            self.has_quit = true;
            return self.requests.push(Request::CloseWindow);
        };
        self.ask_about_level(id, move |workspace, answer| match answer {
            UnsavedAnswer::Save => {
                workspace.save_then(id, Box::new(|workspace| workspace.quit_discarding(discarded)));
            }
            UnsavedAnswer::Discard => {
                discarded.push(id);
                workspace.quit_discarding(discarded);
            }
        });
    }

    fn ask_about_level(&mut self, id: DocumentId, then: impl FnOnce(&mut Self, UnsavedAnswer) + 'static) {
        self.documents.select(Some(id));
        let title = self.documents.get(id).map(Document::title).unwrap_or_default();
        let question_ui = move |ui: &mut Ui, _: &Self| {
            ui.heading(format!("Save the changes to {title}?"));
            ui.weak("They will be lost if you don't.");
            unsaved_choices_ui(ui, "Save")
        };
        self.dialogs.ask("unsaved level", question_ui, then);
    }

    /// Calls `then` once the pack is saved or discarded, with the levels whose changes were discarded.
    fn ask_about_pack(&mut self, then: impl FnOnce(&mut Self, Vec<DocumentId>) + 'static) {
        let question_ui = |ui: &mut Ui, workspace: &Self| {
            let Some(pack) = &workspace.pack else { return Some(None) };
            ui.heading(format!("Save the changes to the pack {}?", pack.pack().title()));
            let what = match (pack.is_dirty(), workspace.unsaved_in_pack().len()) {
                (_, 0) => "its order, bands or settings".into(),
                (true, count) => format!("the pack itself and to {}", counted(count, "level")),
                (false, count) => counted(count, "level"),
            };
            ui.weak(format!("The changes to {what} will be lost if you don't."));
            unsaved_choices_ui(ui, "Save all")
        };
        self.dialogs.ask("unsaved pack", question_ui, |workspace, answer| match answer {
            UnsavedAnswer::Save => {
                workspace.save_all_then(Some(Box::new(|workspace| then(workspace, Vec::new()))));
            }
            UnsavedAnswer::Discard => {
                let discarded = workspace.unsaved_in_pack();
                then(workspace, discarded);
            }
        });
    }
}
