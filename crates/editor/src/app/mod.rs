//! The [`Editor`] application, and the order of work in a frame.

mod dispatch;
mod dropped_files;
mod exporter;
mod external_change;
mod layout;
mod recovery;
mod results;
mod status;
pub(crate) mod ui_state;
mod undo;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use cluefall_project::level::{Puzzle, Sample};
use cluefall_project::measure::DifficultyCache;
use cluefall_session::document::{Document, DocumentId, Documents};
use cluefall_session::jobs::Wake;
use cluefall_session::match3::Bookmark;
use cluefall_session::open_pack::OpenPack;
use cluefall_session::preferences::Preferences;
use egui::{Context, Ui, ViewportCommand};

use crate::audit::AuditView;
use crate::commands::Mode;
use crate::context::UiContext;
use crate::document_view::DocumentView;
use crate::match3;
use crate::pack::PackController;
use crate::panels::{Dock, WelcomeScreen};
use crate::players::PlayersPanel;
use crate::style::theme;
use crate::widgets::focus::KeyboardFocus;
use crate::workspace::Workspace;
use dropped_files::DroppedFiles;
use exporter::FileExporter;
use external_change::Reloader;
use ui_state::PersistedUiState;

/// The whole editor, as an eframe application.
pub struct Editor {
    workspace: Workspace,
    views: BTreeMap<DocumentId, DocumentView>,
    /// Shared by all match-3 views, so that the brush stays selected from one level to the next.
    match3_palette: Rc<RefCell<match3::BrushPalette>>,
    cx: UiContext,
    pack_controller: PackController,
    players: PlayersPanel,
    exports: FileExporter,
    reloader: Reloader,
    samples: &'static [Sample],
    welcome: WelcomeScreen,
    auditor: Option<AuditView>,
    /// Whether the audit is showing in place of a level.
    shows_audit: bool,
    dock: Dock,
    dropped: DroppedFiles,
    focus: KeyboardFocus,
    ui_state: PersistedUiState,
    title: String,
}

impl Editor {
    /// Creates an editor that offers `samples`. It sets the fonts and style of `ctx`, from the next frame on.
    pub fn new(ctx: &Context, samples: &'static [Sample]) -> Self {
        theme::install(ctx);
        let ctx = ctx.clone();
        let wake: Wake = Arc::new(move || ctx.request_repaint());
        Self {
            workspace: Workspace::new(wake.clone()),
            views: BTreeMap::new(),
            match3_palette: Rc::default(),
            reloader: Reloader::new(wake.clone()),
            cx: UiContext::new(wake),
            pack_controller: PackController::default(),
            players: PlayersPanel::default(),
            exports: FileExporter::default(),
            samples,
            welcome: WelcomeScreen::new(samples),
            auditor: None,
            shows_audit: false,
            dock: Dock::default(),
            dropped: DroppedFiles::default(),
            focus: KeyboardFocus::default(),
            ui_state: PersistedUiState::default(),
            title: String::new(),
        }
    }

    /// Makes Open and Save As use the editor's own dialog, and never the system's.
    #[must_use]
    pub fn without_system_dialogs(mut self) -> Self {
        self.workspace.dialogs.system_dialogs = None;
        self
    }

    /// Keeps recovery copies of unsaved work in `folder`, and offers to restore any left by an earlier run.
    pub fn enable_recovery(&mut self, folder: &Path) {
        recovery::start(folder, &mut self.workspace);
    }

    /// Restores the theme, the layout and the recent files from `preferences`, and saves changes to them.
    pub fn use_preferences(&mut self, ctx: &Context, preferences: Preferences) {
        self.workspace.approved.clone_from(&preferences.approved);
        self.ui_state = PersistedUiState::restore(ctx, preferences, &mut self.dock);
    }

    /// Opens a file, or shows why it cannot be opened.
    pub fn open(&mut self, path: &Path) {
        self.workspace.open(path);
    }

    /// Sets the cache for packs' difficulty results. Without one, they are lost when the editor closes.
    pub(crate) fn set_difficulty_cache(&mut self, cache: DifficultyCache) {
        self.workspace.cache = cache;
    }

    /// Returns the open pack, if there is one.
    pub fn pack(&self) -> Option<&OpenPack> {
        self.workspace.pack.as_ref()
    }

    /// Opens a game in the debugger. Its level is opened as a copy, unless it is open already.
    pub fn debug(&mut self, game: &Bookmark) {
        let has_same_level = |document: &&Document| {
            document.puzzle().match3().is_some_and(|level| {
                let mut level = level.clone();
                level.meta.id.clone_from(&game.level.meta.id);
                level == game.level
            })
        };
        let documents = &mut self.workspace.documents;
        let open = documents.current().into_iter().chain(documents.all()).find(has_same_level);
        match open.map(Document::id) {
            Some(id) => documents.select(Some(id)),
            None => documents.add(Document::new(Puzzle::Match3(game.level.clone()))),
        }
        self.refresh();
        self.with_match3(|view, _, _| view.debug(game));
        self.cx.mode = Mode::Debug;
        (self.cx.wake)();
    }

    /// Returns the open levels.
    pub fn documents(&self) -> &Documents {
        &self.workspace.documents
    }

    fn current_view(&self) -> Option<&DocumentView> {
        self.views.get(&self.workspace.current_id()?)
    }

    /// If the window is asked to close with unsaved work, cancels the close and raises the window to ask.
    ///
    /// [`Editor::show`] does this too. Call it by itself while the window is hidden and no frame is drawn.
    pub fn intercept_close(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.viewport().close_requested()) || self.workspace.has_quit() {
            return;
        }
        if let Some(work) = self.workspace.dialogs.unsaved_work() {
            self.workspace.notice.show(format!("Save or cancel the changes to {work} first."));
        } else if self.workspace.has_unsaved_work()
            || self.pack_controller.has_pending_export(&self.workspace)
        {
            self.workspace.quit();
        } else {
            return;
        }
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        ctx.send_viewport_cmd(ViewportCommand::Focus);
        ctx.request_repaint();
    }

    /// Draws one frame of the whole window.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.views.values_mut().for_each(DocumentView::invalidate_game_config);
            self.cx.results.request_reload();
        }
        self.focus.begin_frame(&ctx);
        self.reloader.poll(&ctx, &mut self.workspace);
        self.refresh();
        self.handle_input(ui);
        let drawn_revision = self.documents().current().map(Document::revision);
        self.layout_ui(ui);
        self.refresh();

        self.apply_commands(&ctx);
        self.intercept_close(&ctx);
        self.pack_controller.end_frame(&ctx, &mut self.workspace);
        self.workspace.ui(&ctx, &mut self.cx);
        // The command palette is a dialog, and may just have emitted a command.
        self.apply_commands(&ctx);
        self.apply_requests(&ctx);
        self.exports.ui(&ctx, &mut self.workspace.dialogs);
        recovery::update(&ctx, &mut self.workspace);
        if drawn_revision != self.documents().current().map(Document::revision) {
            ctx.request_repaint();
        }
        self.focus.end_frame(ui);
        self.update_title(&ctx);
        self.update_preferences(&ctx);
        self.cx.textures.end_frame();
    }
}

impl eframe::App for Editor {
    /// eframe calls only this while the window is minimised or covered.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.intercept_close(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }
}
