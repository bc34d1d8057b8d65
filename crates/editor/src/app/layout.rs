//! Lays out the window's panels.

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::Editor;
use super::external_change::banner_ui;
use crate::commands::{DockTab, FocusTarget, Mode};
use crate::document_view::DocumentView;
use crate::match3::Match3View;
use crate::panels::{DockPart, HistoryPanel, MenuBar, ToolBar};
use crate::style::theme;

impl Editor {
    pub(super) fn layout_ui(&mut self, ui: &mut Ui) {
        let Self { workspace, pack_controller, players, views, cx, dock, welcome, ui_state, focus, .. } =
            self;
        let preferences = &ui_state.preferences;
        let panel = theme::panel_frame(ui);
        let canvas_frame = Frame::new().fill(theme::colors(ui).canvas);
        focus.enter(ui, FocusTarget::Menus);
        Panel::top("menu").frame(panel.inner_margin(6)).show(ui, |ui| MenuBar.ui(ui, cx));
        if pack_controller.page_ui(ui, workspace, cx) {
            return;
        }
        if let Some(view) =
            workspace.current_id().and_then(|id| views.get_mut(&id)).filter(|it| it.puzzle.edits_rules())
        {
            // Undo acts on the level only in Paint.
            cx.mode = Mode::Paint;
            cx.textures.config = view.game_config();
            banner_ui(ui, workspace);
            view.puzzle_as::<Match3View>()
                .into_iter()
                .for_each(|view| view.mechanic_editor_ui(ui, workspace, cx));
            return;
        }
        let has_levels = workspace.pack.is_some() || !workspace.documents.all().is_empty();
        if has_levels && !(preferences.hides_levels && cx.status.has_document) {
            let width = if workspace.pack.is_some() { 208.0 } else { 184.0 };
            let list = Panel::left("levels").resizable(false).exact_size(width).frame(panel.inner_margin(8));
            list.show(ui, |ui| {
                theme::scroll_in_margin(ui);
                pack_controller.list_ui(ui, workspace, views, cx);
            });
        }
        banner_ui(ui, workspace);
        let view = workspace.current_id().and_then(|id| views.get_mut(&id));
        cx.textures.config = view.as_deref().map(DocumentView::game_config).unwrap_or_default();
        let Some((view, document)) = view.zip(workspace.documents.current_mut()) else {
            match self.auditor.as_mut().filter(|_| self.shows_audit) {
                Some(auditor) => auditor.ui(ui, cx),
                None => _ = CentralPanel::no_frame().frame(canvas_frame).show(ui, |ui| welcome.ui(ui, cx)),
            }
            return;
        };
        // Each level's widgets keep their own state, such as how far they are scrolled.
        let id = document.id();
        view.puzzle.advance(ui.ctx(), document, cx);
        if !preferences.hides_inspector {
            focus.enter(ui, FocusTarget::Inspector);
            Panel::right("inspector").resizable(false).exact_size(280.0).frame(panel).show(ui, |ui| {
                theme::scroll_in_margin(ui);
                ui.push_id(id, |ui| view.puzzle.inspector_ui(ui, document, cx));
            });
        }
        focus.enter(ui, FocusTarget::Tabs);
        dock.ui(ui, view.problem_counts(), cx, |ui, part, cx| {
            // The curve belongs to the pack, so it keeps its state from one level to the next.
            let owner = (part != DockPart::Tab(DockTab::Curve)).then_some(id);
            ui.push_id(owner, |ui| match part {
                DockPart::Transport => view.puzzle.transport_ui(ui, cx),
                DockPart::Tab(DockTab::Timeline) => view.puzzle.timeline_ui(ui, cx),
                DockPart::Tab(DockTab::Problems) => view.problems_ui(ui, document, cx),
                DockPart::Tab(DockTab::Review) => view.review_ui(ui, document, cx),
                DockPart::Tab(DockTab::History) => {
                    HistoryPanel { document, pack: workspace.pack.as_ref() }.ui(ui, cx)
                }
                DockPart::Tab(tab @ (DockTab::Batch | DockTab::Generate)) => {
                    view.puzzle.tab_ui(ui, tab, document, cx)
                }
                DockPart::Tab(DockTab::Players) => {
                    players.ui(ui, view, document, workspace.pack.as_ref(), cx)
                }
                DockPart::Tab(DockTab::Curve) => {
                    if let Some(pack) = &mut workspace.pack {
                        pack_controller.curve_ui(ui, pack, id, cx);
                    }
                }
            });
        });
        focus.enter(ui, FocusTarget::Side);
        Panel::left("side").resizable(false).exact_size(198.0).frame(panel).show(ui, |ui| {
            theme::scroll_in_margin(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.push_id(id, |ui| view.puzzle.side_ui(ui, document, cx));
            });
        });
        if cx.mode == Mode::Paint {
            Panel::top("tool bar").frame(panel.inner_margin(4)).show(ui, |ui| ToolBar.ui(ui, cx));
        }
        CentralPanel::no_frame().frame(canvas_frame).show(ui, |ui| {
            view.board_ui(ui, document, cx);
            players.marks_ui(ui, view.canvas.shown());
        });

        // End the undo step only after the stroke, drag or typing that it records has ended.
        let is_stroking = cx.mode == Mode::Paint && view.canvas.is_stroking();
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() && !is_stroking {
            document.finish_step();
        }
    }
}
