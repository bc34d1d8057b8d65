//! The Batch tab, which shows the results of the level's batch on several pages.

mod boosters;
mod bots;
pub(crate) mod format;
mod heat_map;
mod limit;
pub(crate) mod live_readout;
mod pages;
mod plots;
mod runs;
mod target_field;
mod what_if;

use cluefall_session::document::Document;
use cluefall_session::jobs::{JobStatus, Wake};
use cluefall_session::match3::{Analysis, LiveMeasurement, OnDemandAnalyses, board_without_goal};
use egui::Ui;

use crate::canvas::GridView;
use crate::canvas::overlay::BoardOverlay;
use crate::context::UiContext;
use crate::context::request::Request;
use crate::widgets::empty_ui;
use crate::widgets::page::pages_ui;
use heat_map::HeatMap;
use limit::LimitPage;
use runs::RunsPage;
pub(super) use target_field::TargetField;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Limit,
    Bots,
    Needed,
    Losses,
    Cascades,
    Scores,
    Heat,
    WhatIf,
    Boosters,
    Runs,
}

const PAGES: &[(Page, &str)] = &[
    (Page::Limit, "Limit curve"),
    (Page::Bots, "Bots"),
    (Page::Needed, "Needed to win"),
    (Page::Losses, "Losses"),
    (Page::Cascades, "Cascades"),
    (Page::Scores, "Scores"),
    (Page::Heat, "Heat maps"),
    (Page::WhatIf, "What if"),
    (Page::Boosters, "Boosters"),
    (Page::Runs, "All runs"),
];

/// The state of the Batch tab and its pages.
#[derive(Default)]
pub(super) struct BatchPanel {
    page: Page,
    analyses: OnDemandAnalyses,
    limit: LimitPage,
    heat_map: HeatMap,
    runs: RunsPage,
    /// The analysis that the page needs. Like `overlay`, it is taken each frame, so it ends when the tab
    /// closes.
    wanted: Option<Analysis>,
    overlay: Option<BoardOverlay>,
}

impl BatchPanel {
    pub(super) fn is_running(&self) -> bool {
        self.analyses.is_running()
    }

    pub(super) fn cancel(&mut self) {
        self.analyses.cancel();
    }

    /// Cancels unfinished analyses while the level is not in front.
    pub(super) fn suspend(&mut self, measurement: &LiveMeasurement, wake: &Wake) {
        self.analyses.update(measurement, None, wake);
    }

    /// Draws the page's overlay on the board. Call it every frame, after the dock is drawn.
    pub(super) fn marks_ui(
        &mut self,
        ui: &Ui,
        view: &GridView,
        measurement: &LiveMeasurement,
        cx: &mut UiContext,
    ) {
        self.analyses.update(measurement, self.wanted.take(), &cx.wake);
        if let Some(game) = self.runs.take_game(measurement) {
            cx.requests.push(Request::Debug(Box::new(game)));
        }
        if let Some(overlay) = self.overlay.take() {
            overlay.paint(ui, view);
        }
    }

    /// Draws the tab. `board` is the index of the board on screen.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        board: usize,
        measurement: &mut LiveMeasurement,
        cx: &UiContext,
    ) {
        let ui = &mut pages_ui(ui, PAGES, &mut self.page);
        self.page_ui(ui, document, board, measurement, cx);
    }

    fn page_ui(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        board: usize,
        measurement: &mut LiveMeasurement,
        cx: &UiContext,
    ) {
        let Some(level) = document.puzzle().match3() else { return };
        let Some(report) = measurement.full_report().or(measurement.outdated_report()) else {
            let text = match measurement.status() {
                None => match board_without_goal(level).filter(|_| level.board_count() > 1) {
                    Some(board) => {
                        format!("Give board {} a goal, and the figures will show here.", board + 1)
                    }
                    None => "Give the level a goal, and its figures will show here.".into(),
                },
                Some(JobStatus::Failed(cause)) => format!("The batch failed: {cause}"),
                Some(JobStatus::Running) => "Measuring…".into(),
                Some(_) => "The batch was stopped. Measure again to see its figures.".into(),
            };
            empty_ui(ui, text);
            return;
        };
        // Between an edit and its first runs, the old figures are greyed out and draw no overlay.
        let is_current = measurement.full_report().is_some();
        if !is_current {
            ui.disable();
        }
        self.wanted = match self.page {
            Page::Bots => Some(Analysis::Bots),
            Page::WhatIf => Some(Analysis::WhatIf),
            Page::Boosters => Some(Analysis::Boosters),
            _ => None,
        };
        self.analyses.update(measurement, self.wanted, &cx.wake);
        match self.page {
            Page::Limit => self.limit.ui(ui, report, measurement.settings.target(), document),
            Page::Bots => bots::ui(ui, measurement, &self.analyses),
            Page::Needed => pages::needed_ui(ui, report),
            Page::Losses => pages::losses_ui(ui, report, level),
            Page::Cascades => pages::cascades_ui(ui, report),
            Page::Scores => pages::scores_ui(ui, report, document),
            Page::Heat => self.overlay = self.heat_map.ui(ui, report, board).filter(|_| is_current),
            Page::WhatIf => self.overlay = what_if::ui(ui, level, board, measurement, &self.analyses),
            Page::Boosters => boosters::ui(ui, level, measurement, &self.analyses),
            Page::Runs => self.runs.ui(ui, measurement, level, &cx.wake),
        }
    }
}
