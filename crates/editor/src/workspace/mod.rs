//! The open levels and pack, and the flows that open, save and close them. None discards work without asking.

mod closing;
mod dialogs;
mod opening;
mod saving;

use std::collections::BTreeSet;

use cluefall_project::measure::DifficultyCache;
use cluefall_session::document::{Document, DocumentId, Documents};
use cluefall_session::jobs::Wake;
use cluefall_session::open_pack::OpenPack;
use cluefall_session::recovery::Recovery;
use egui::Context;

use crate::context::UiContext;
use crate::context::request::Request;
use crate::dialogs::notice::Notice;
pub(crate) use dialogs::{Dialog, DialogStack};

/// The rest of a flow that waits for a dialog. A cancel or an error drops it, which ends the flow.
type Continuation = Box<dyn FnOnce(&mut Workspace)>;

/// The open documents, the open pack and the dialog stack.
pub(crate) struct Workspace {
    pub documents: Documents,
    pub pack: Option<OpenPack>,
    pub dialogs: DialogStack,
    pub notice: Notice,
    /// Actions for the window to carry out at the end of the frame.
    pub requests: Vec<Request>,
    pub cache: DifficultyCache,
    pub recovery: Option<Recovery>,
    pub wake: Wake,
    /// Set when the pack is replaced or closed. `PackController` clears it and resets its panels.
    pub has_switched_pack: bool,
    /// Set by every save. `PackController` clears it, and exports the pack if that is set to.
    pub has_saved: bool,
    /// See `Preferences::approved`.
    pub approved: BTreeSet<String>,
    has_quit: bool,
}

impl Workspace {
    pub(crate) fn new(wake: Wake) -> Self {
        Self {
            documents: Documents::default(),
            pack: None,
            dialogs: DialogStack::new(wake.clone()),
            notice: Notice::default(),
            requests: Vec::new(),
            cache: DifficultyCache::default(),
            recovery: None,
            wake,
            has_switched_pack: false,
            has_saved: false,
            approved: BTreeSet::new(),
            has_quit: false,
        }
    }

    pub(crate) fn current_id(&self) -> Option<DocumentId> {
        self.documents.current().map(Document::id)
    }

    fn is_in_pack(&self, id: DocumentId) -> bool {
        self.pack.as_ref().is_some_and(|pack| pack.row_of(id).is_some())
    }

    fn is_dirty(&self, id: DocumentId) -> bool {
        self.documents.get(id).is_some_and(Document::is_dirty)
    }

    /// Returns the pack's levels that have unsaved changes.
    fn unsaved_in_pack(&self) -> Vec<DocumentId> {
        let rows = self.pack.iter().flat_map(OpenPack::rows);
        rows.filter_map(|row| row.document).filter(|&id| self.is_dirty(id)).collect()
    }

    pub(crate) fn has_unsaved_work_in_pack(&self) -> bool {
        self.pack.as_ref().is_some_and(OpenPack::is_dirty) || !self.unsaved_in_pack().is_empty()
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.pack.as_ref().is_some_and(OpenPack::is_dirty)
            || self.documents.all().iter().any(Document::is_dirty)
    }

    /// Shows the notice and the top dialog.
    pub(crate) fn ui(&mut self, ctx: &Context, cx: &mut UiContext) {
        if let Some(loss) = self.documents.current_mut().and_then(Document::take_loss) {
            self.notice.show(loss);
        }
        let refusal = self.documents.current_mut().and_then(Document::take_refusal);
        self.notice.ui(ctx, refusal.map(|cause| format!("Not changed: {cause}.")));
        self.dialog_ui(ctx, cx);
    }
}
