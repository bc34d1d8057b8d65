//! The Players tab, which shows a playtest's results for the current level beside the bot's.

mod attempts;
mod comments;
mod figures;
mod heat_map;
pub(crate) mod labels;
pub(crate) mod readout;
mod sources;

use std::sync::Arc;

use cluefall_files::LevelHash;
use cluefall_project::format::printable;
use cluefall_project::results::VersionResults;
use cluefall_session::document::{Document, DocumentId};
use cluefall_session::open_pack::OpenPack;
use egui::{Label, RichText, Ui};

use crate::canvas::GridView;
use crate::canvas::overlay::BoardOverlay;
use crate::context::UiContext;
use crate::document_view::DocumentView;
use crate::widgets::empty_ui;
use crate::widgets::page::pages_ui;
use heat_map::HeatPage;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Figures,
    Heat,
    Attempts,
    Comments,
    Older,
    Files,
}

const PAGES: &[(Page, &str)] = &[
    (Page::Figures, "Figures"),
    (Page::Heat, "Heat map"),
    (Page::Attempts, "All attempts"),
    (Page::Comments, "Comments"),
    (Page::Older, "Older versions"),
    (Page::Files, "Result files"),
];

/// The state of the Players tab, which keeps its page from one level to the next.
#[derive(Default)]
pub(crate) struct PlayersPanel {
    page: Page,
    /// The results that are shown in place of the level's own, and the level on which they were chosen.
    chosen: Option<(DocumentId, String, LevelHash)>,
    heat: HeatPage,
    /// It is taken each frame, so it ends when the tab closes.
    overlay: Option<BoardOverlay>,
}

impl PlayersPanel {
    /// Draws the page's overlay on the board. Call it every frame, after the dock is drawn.
    pub(crate) fn marks_ui(&mut self, ui: &Ui, grid: Option<&GridView>) {
        if let Some((overlay, grid)) = self.overlay.take().zip(grid) {
            overlay.paint(ui, grid);
        }
    }

    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &DocumentView,
        document: &Document,
        pack: Option<&OpenPack>,
        cx: &mut UiContext,
    ) {
        let ui = &mut pages_ui(ui, PAGES, &mut self.page);
        let picked = match self.page {
            Page::Older => sources::older_ui(ui, &cx.level_results.older),
            Page::Files => sources::files_ui(ui, pack, cx),
            Page::Figures | Page::Heat | Page::Attempts | Page::Comments => {
                return self.results_ui(ui, view, document, cx);
            }
        };
        if let Some(results) = picked {
            self.chosen = Some((document.id(), results.level.clone(), results.version));
            self.page = Page::Figures;
            ui.ctx().request_repaint();
        }
    }

    /// The results that were chosen on this level, unless they have become its own.
    fn chosen_results(&self, document: &Document, cx: &UiContext) -> Option<Arc<VersionResults>> {
        let (_, level, version) = self.chosen.as_ref().filter(|chosen| chosen.0 == document.id())?;
        let chosen = cx.results.playtest().versions_of(level).iter().find(|it| it.version == *version)?;
        let is_own = cx.level_results.current.as_ref().is_some_and(|own| Arc::ptr_eq(own, chosen));
        (!is_own).then(|| chosen.clone())
    }

    fn results_ui(&mut self, ui: &mut Ui, view: &DocumentView, document: &Document, cx: &mut UiContext) {
        let chosen = self.chosen_results(document, cx);
        if let Some(results) = &chosen {
            self.chosen_ui(ui, results);
        }
        let is_current = chosen.is_none();
        let Some(results) = chosen.or(cx.level_results.current.clone()) else {
            let text = match cx.level_results.older[..] {
                [] => "Nobody has played this level in a playtest.",
                _ => "Nobody has played the level as it is now. Its results are under Older versions.",
            };
            return empty_ui(ui, text);
        };
        match self.page {
            Page::Heat if is_current => self.overlay = self.heat.ui(ui, &results, view, document, cx),
            Page::Heat => empty_ui(
                ui,
                "Open one of its attempts, and the map can be drawn on the board that was played.",
            ),
            Page::Attempts => attempts::ui(ui, &results, cx),
            Page::Comments => comments::ui(ui, &results, cx),
            _ => figures::ui(ui, &results, is_current.then_some(&*view.puzzle)),
        }
    }

    fn chosen_ui(&mut self, ui: &mut Ui, results: &VersionResults) {
        ui.horizontal(|ui| {
            if ui.link("Back to this level").clicked() {
                self.chosen = None;
                ui.ctx().request_repaint();
            }
            let text = format!(
                "Not the level on the board: {}, {}",
                printable(results.title()),
                labels::version(results)
            );
            ui.add(Label::new(RichText::new(text).color(ui.visuals().warn_fg_color)).truncate());
        });
    }
}
