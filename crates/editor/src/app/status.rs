//! Updates the views, the status, the window title and the preferences from the open documents.

use std::cell::RefCell;
use std::rc::Rc;

use cluefall_project::level::Puzzle;
use cluefall_session::document::Document;
use egui::{Context, ViewportCommand};

use super::Editor;
use crate::commands::boards::BoardStatus;
use crate::commands::pack::PackCommand;
use crate::commands::{Command, UndoDirection};
use crate::context::EditorStatus;
use crate::document_view::DocumentView;
use crate::match3::{self, Match3View};
use crate::nonogram::NonogramView;
use crate::style::game_config::ActiveGameConfig;

/// Creates the view for a puzzle's kind.
fn new_view(puzzle: &Puzzle, match3_palette: &Rc<RefCell<match3::BrushPalette>>) -> DocumentView {
    DocumentView::new(match puzzle {
        Puzzle::Match3(_) => Box::new(Match3View::new(match3_palette.clone())),
        Puzzle::Nonogram(_) => Box::new(NonogramView::default()),
    })
}

impl Editor {
    /// Updates the views and the status to match the documents.
    pub(super) fn refresh(&mut self) {
        self.poll_views();
        let mode = self.cx.mode;
        self.cx.status = self.current_view().map_or_else(EditorStatus::default, |view| EditorStatus {
            has_document: true,
            puzzle_commands: view.puzzle.commands(mode),
            command_names: view.puzzle.command_names(mode),
            puzzle_tabs: view.puzzle.tabs(mode),
            is_measuring: view.puzzle.is_measuring(),
            is_picking: view.puzzle.is_picking(),
            edits_rules: view.puzzle.edits_rules(),
            has_selection: view.selection().is_some(),
            ..EditorStatus::default()
        });
        let match3 =
            self.workspace.documents.current().filter(|document| document.puzzle().match3().is_some());
        self.cx.status.boards =
            match3.map(|it| BoardStatus { index: it.board_index(), count: it.board_count() });
        self.cx.status.pack = self.pack_controller.update(&mut self.workspace);
        self.cx.own_bots = self.workspace.pack.as_ref().map(|pack| pack.bots().clone()).unwrap_or_default();
        if let Some(id) = self.workspace.current_id()
            && let Some(view) = self.views.get_mut(&id)
        {
            let row = self.workspace.pack.as_ref().and_then(|pack| pack.row_of(id));
            view.set_pack_problems(row.iter().flat_map(|row| row.problems_in_pack()).cloned().collect());
        }
        self.update_results();
        self.shows_audit &= !self.cx.status.has_document;
        self.cx.status.has_hidden_audit = self.auditor.is_some() && !self.shows_audit;
        self.cx.status.undo = self.next_step(UndoDirection::Undo).map(|(_, name)| name);
        self.cx.status.redo = self.next_step(UndoDirection::Redo).map(|(_, name)| name);
    }

    fn poll_views(&mut self) {
        let current = self.workspace.current_id();
        let documents = &self.workspace.documents;
        self.views.retain(|&id, _| documents.get(id).is_some());
        self.workspace.dialogs.report_panics(documents.current());
        for document in documents.all() {
            let id = document.id();
            // A pack or one file can open thousands of levels, so none starts a job until it is shown.
            if current != Some(id) && !self.views.contains_key(&id) {
                continue;
            }
            let view =
                self.views.entry(id).or_insert_with(|| new_view(document.puzzle(), &self.match3_palette));
            let row = self.workspace.pack.as_ref().and_then(|pack| pack.row_of(id));
            view.puzzle.follow_pack(row.as_ref());
            view.poll(document, current == Some(id), &self.cx.wake);
            view.update_game_config(document, row.map(|row| ActiveGameConfig(row.pack.game_config.clone())));
            self.workspace.dialogs.report_panics(Some(document));
        }
    }

    pub(super) fn update_title(&mut self, ctx: &Context) {
        let title = self.workspace.documents.current().map_or("Cluefall".into(), |document| {
            format!("{}{} - Cluefall", document.title(), if document.is_dirty() { " *" } else { "" })
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Records the layout and the current file in the preferences. A level of a pack records the pack.
    pub(super) fn update_preferences(&mut self, ctx: &Context) {
        let current = self.workspace.documents.current();
        let row = self.workspace.pack.as_ref().zip(current).and_then(|(pack, it)| pack.row_of(it.id()));
        let pack = self.workspace.pack.as_ref().filter(|_| current.is_none() || row.is_some());
        let file = match pack {
            Some(pack) => pack.has_folder().then(|| pack.pack().path()),
            None => current.and_then(Document::path),
        };
        if let (Some(pack), Some(file), Some(row)) = (pack, file, row)
            && let Some(last) =
                self.ui_state.record_pack_level(file, row.index).and_then(|place| pack.row(place))
            && last.entry.level.is_ok()
        {
            self.cx.commands.push(Command::Pack(PackCommand::Show(last.key)));
            ctx.request_repaint();
        }
        if self.ui_state.preferences.approved.len() != self.workspace.approved.len() {
            self.ui_state.preferences.approved.clone_from(&self.workspace.approved);
        }
        self.ui_state.update(ctx, &self.dock, file);
        self.ui_state.preferences.recent().clone_into(&mut self.cx.recent);
    }
}
