//! The Generate tab, which makes new levels from the open one, or tunes it.

mod format;
mod gallery;
mod kept_cells;

mod search;
mod settings;
mod tuning;

use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use cluefall_session::match3::{LevelSearch, LiveSettings, Tuning};
use cluefall_sim::match3::generate::GeneratorError;
use egui::{ScrollArea, Ui, UiBuilder};
use lucide_icons::Icon;

use crate::canvas::GridView;
use crate::commands::Command;
use crate::context::UiContext;
use crate::style::theme::{self, colors};
use crate::widgets::primary_button;
use gallery::Gallery;
use settings::SettingsForm;

const SETTINGS_WIDTH: f32 = 254.0;
const ACTIONS_HEIGHT: f32 = 26.0;

const INTRODUCTION: &str = "Generate makes new levels that measure as you ask. They keep this level's size, rules, \
                            colours and limit.\n\nTune offers small edits that bring this level to the target, \
                            and shows them before it makes any.";

/// The state of the Generate tab.
#[derive(Default)]
pub(super) struct GeneratePanel {
    form: SettingsForm,
    /// The search, or why it could not start.
    search: Option<Result<LevelSearch, GeneratorError>>,
    /// The tuning, which is shown in place of the search until it is applied or discarded.
    tuning: Option<Tuning>,
    /// The tuning's small edit that is under the pointer, which the board shows.
    pointed_edit: Option<usize>,
    gallery: Gallery,
    /// Whether the tab was drawn in this frame. The board resets it, so that the marks go when the tab
    /// closes.
    is_shown: bool,
}

impl GeneratePanel {
    pub(super) fn poll(&mut self, document: &Document) {
        self.form.show_board(document.board_index());
        self.search.iter_mut().flatten().for_each(LevelSearch::poll);
        self.tuning.iter_mut().for_each(|tuning| tuning.update(document));
    }

    /// Starts tuning. `live_settings` gives the bot and the target, unless the form overrides them.
    pub(super) fn tune(&mut self, document: &Document, live_settings: &LiveSettings, wake: &Wake) {
        let Some(board) = document.board().match3() else { return };
        self.form.show_board(document.board_index());
        self.search.iter_mut().flatten().for_each(LevelSearch::stop);
        self.form.kept.is_picking = false;
        self.tuning = Some(Tuning::start(document, self.form.for_tuning(board, live_settings), wake));
    }

    pub(super) fn is_picking(&self) -> bool {
        self.form.kept.is_picking
    }

    /// Lets the pointer pick cells to keep. Returns whether it is picking instead of painting.
    pub(super) fn pick(&mut self, view: &GridView) -> bool {
        self.form.kept.is_picking &= self.is_shown;
        self.form.kept.handle_touches(view)
    }

    /// Marks the kept cells and the proposed changes. Call it every frame, after the dock is drawn.
    pub(super) fn marks_ui(&mut self, ui: &Ui, view: &GridView) {
        if !std::mem::take(&mut self.is_shown) {
            self.form.kept.is_picking = false;
            return;
        }
        self.form.kept.paint(ui, view);
        let tuned = self.tuning.as_ref().and_then(|tuning| tuning.proposal(self.pointed_edit));
        if let Some(tuned) = tuned.filter(|tuned| tuned.generated.board == self.form.board()) {
            tuning::paint(view, tuned);
        }
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        live_settings: &LiveSettings,
        cx: &mut UiContext,
    ) {
        self.is_shown = true;
        let Some((level, board)) = document.puzzle().match3().zip(document.board().match3()) else { return };
        self.form.show_board(document.board_index());
        let room = ui.available_rect_before_wrap().shrink2(egui::vec2(4.0, 2.0));
        let (left, right) = room.split_left_right_at_x(room.left() + SETTINGS_WIDTH);
        let (form, actions) = left.split_top_bottom_at_y(left.bottom() - ACTIONS_HEIGHT);
        ui.painter().vline(left.right() + 8.0, room.y_range(), (1.0, colors(ui).line));
        let mut part = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));

        let mut form = part("settings", form.with_max_y(form.bottom() - 6.0));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut form, |ui| {
            self.form.ui(ui, board, live_settings, &mut cx.textures, &cx.own_bots);
        });
        part("actions", actions).horizontal(|ui| {
            let button = primary_button(ui, (theme::icon(Icon::Sparkles), "Generate"))
                .accessible_name("Generate levels");
            if button.on_hover_text("Start a new search with these settings").clicked() {
                let search = LevelSearch::start(level, self.form.for_search(board, live_settings), &cx.wake);
                self.search = Some(search);
                self.tuning = None;
                self.form.kept.is_picking = false;
            }
            cx.button_ui(ui, Command::Tune);
        });

        let right = right.with_min_x(right.left() + 18.0);
        let ui = &mut part("outcome", right);
        ui.shrink_clip_rect(right.expand(4.0));
        match (&mut self.tuning, &mut self.search) {
            (Some(tuning), _) => {
                if tuning::ui(ui, tuning, &mut self.pointed_edit, document, &mut cx.textures) {
                    self.tuning = None;
                    ui.ctx().request_repaint();
                }
            }
            (_, Some(Ok(search))) => search::ui(ui, search, &mut self.gallery, document, cx),
            (_, Some(Err(cause))) => {
                ui.colored_label(colors(ui).bad, format!("The search cannot start: {cause}."));
            }
            (None, None) => {
                ui.add_space(4.0);
                ui.weak(INTRODUCTION);
                if document.board_count() > 1 {
                    let number = document.board_index() + 1;
                    ui.add_space(8.0);
                    ui.label(format!("Both change only board {number}, and measure the whole level."));
                }
            }
        }
    }
}
