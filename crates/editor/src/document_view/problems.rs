//! A level's problems: their list, their counts, and their marks on the board.

use cluefall_core::{Problem, Severity};
use cluefall_project::ids::Revision;
use cluefall_session::analysis::DocumentChecker;
use cluefall_session::document::Document;
use cluefall_session::jobs::Wake;
use cluefall_session::nonogram::LiveSolver;
use egui::{Align, Color32, Label, Layout, RichText, ScrollArea, Stroke, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::canvas::Canvas;
use crate::style::game_config::DocumentGameConfig;
use crate::style::theme::{self, colors};
use crate::widgets::format::{capitalized, counted};
use crate::widgets::{card, described_label, empty_ui};

const ROW_HEIGHT: f32 = 42.0;

/// A level's problems from the checker, its pack and its Game file, and the Problems tab that lists them.
#[derive(Default)]
pub(crate) struct ProblemsPanel {
    checker: DocumentChecker,
    /// The problems that the pack finds with the level.
    pub of_pack: Vec<Problem>,
    /// The problems that the Game file finds.
    of_game_config: Vec<Problem>,
    /// The revisions of the level and the Game file that `of_game_config` was computed for.
    game_config_key: Option<(Revision, Option<Revision>)>,
    /// The problems from all sources, errors first.
    all: Vec<Problem>,
    chosen: Option<Problem>,
    /// The problem to mark on the board. The list sets it and the board takes it each frame, so that the marks
    /// vanish when the tab closes.
    marked: Option<Problem>,
}

/// How many errors and warnings a level has.
#[derive(Clone, Copy)]
pub(crate) struct ProblemCounts([(Severity, usize); 2]);

fn icon_and_color(ui: &Ui, severity: Severity) -> (Icon, Color32) {
    match severity {
        Severity::Error => (Icon::CircleX, colors(ui).bad),
        Severity::Warning => (Icon::TriangleAlert, ui.visuals().warn_fg_color),
    }
}

impl ProblemCounts {
    pub(crate) fn of<'a>(problems: impl Iterator<Item = &'a Problem> + Clone) -> Self {
        let count = |severity| problems.clone().filter(|problem| problem.severity == severity).count();
        Self([Severity::Error, Severity::Warning].map(|severity| (severity, count(severity))))
    }

    fn counts(self) -> impl Iterator<Item = (Severity, usize)> {
        self.0.into_iter().filter(|&(_, count)| count > 0)
    }

    /// Returns text such as "1 error, 2 warnings" or "no problems".
    pub(crate) fn summary(self) -> String {
        let part = |(severity, count): (Severity, usize)| counted(count, &severity.to_string());
        let parts: Vec<_> = self.counts().map(part).collect();
        if parts.is_empty() { "no problems".into() } else { parts.join(", ") }
    }

    /// Returns an icon and a count for each severity that occurs.
    pub(crate) fn texts(self, ui: &Ui) -> Vec<RichText> {
        let pair = |(severity, count): (Severity, usize)| {
            let (icon, color) = icon_and_color(ui, severity);
            [theme::icon(icon).size(13.0).color(color), RichText::new(count.to_string()).color(color)]
        };
        self.counts().flat_map(pair).collect()
    }

    /// Draws a disc with the number of problems, in the colour of the worst.
    pub(crate) fn badge_ui(self, ui: &mut Ui, center: egui::Pos2) {
        let Some((worst, _)) = self.counts().next() else { return };
        let total = self.counts().map(|(_, count)| count).sum::<usize>();
        let panel = colors(ui).panel;
        ui.painter().circle(center, 9.0, icon_and_color(ui, worst).1, Stroke::new(1.5, panel));
        let rect = egui::Rect::from_center_size(center, vec2(18.0, 18.0));
        let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
        let text = RichText::new(total.to_string()).size(11.0).color(panel);
        described_label(&mut ui, text, format!("Level has {}", self.summary()));
    }
}

impl ProblemsPanel {
    pub(crate) fn update(&mut self, document: &Document, wake: &Wake) {
        self.checker.update(document, wake);
    }

    /// As [`Self::update`], for a nonogram that is being solved anyway.
    pub(crate) fn update_from_solver(&mut self, solver: &LiveSolver) {
        self.checker.update_from_solver(solver);
    }

    /// Adds the Game file's problems, and rebuilds the list. Call it after the checker has been updated.
    pub(crate) fn update_game_config(
        &mut self,
        document: &Document,
        DocumentGameConfig { config, failure, .. }: &DocumentGameConfig,
    ) {
        let wanted = Some((document.revision(), config.key()));
        if self.game_config_key != wanted {
            let found = config
                .0
                .iter()
                .flat_map(|loaded| [loaded.problems_in(document.puzzle()), loaded.problems().into()]);
            self.of_game_config = found.flatten().collect();
            self.game_config_key = wanted;
        }
        self.all = self
            .of_pack
            .iter()
            .chain(self.checker.problems())
            .chain(failure)
            .chain(&self.of_game_config)
            .cloned()
            .collect();
        self.all.sort_by_key(|problem| problem.severity);
        self.chosen.take_if(|chosen| !self.all.contains(chosen));
    }

    pub(crate) fn counts(&self) -> ProblemCounts {
        ProblemCounts::of(self.all.iter())
    }

    /// Draws the list, and returns the problem that was clicked.
    pub(crate) fn list_ui(&mut self, ui: &mut Ui) -> Option<Problem> {
        let problems = &self.all;
        let is_current = self.checker.is_current();
        if problems.is_empty() {
            empty_ui(ui, if is_current { "No problems found." } else { "Checking…" });
            return None;
        }
        // Between an edit and its check, the old list is greyed and marks nothing.
        if !is_current {
            ui.disable();
        }
        let mut hovered = None;
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, problems.len(), |ui, rows| {
            for problem in &problems[rows] {
                let is_chosen = self.chosen.as_ref() == Some(problem);
                let row = row_ui(ui, problem, is_chosen);
                if row.clicked() {
                    self.chosen = (!is_chosen).then(|| problem.clone());
                    clicked = Some(problem.clone());
                }
                if row.contains_pointer() {
                    hovered = Some(problem);
                }
            }
        });
        self.marked = hovered.or(self.chosen.as_ref()).filter(|_| is_current).cloned();
        clicked
    }

    /// Marks the cells of the problem that is under the pointer, or else of the chosen one, if it is on this board.
    pub(crate) fn marks_ui(&mut self, ui: &Ui, canvas: &Canvas, board: usize) {
        let marked = self.marked.take().filter(|problem| problem.board == board);
        let (Some(problem), Some(view)) = (marked, canvas.shown()) else { return };
        view.highlight(&problem.cells, icon_and_color(ui, problem.severity).1);
    }
}

fn row_ui(ui: &mut Ui, problem: &Problem, is_chosen: bool) -> egui::Response {
    let name = format!("{}: {}", capitalized(&problem.severity.to_string()), problem.message);
    let row = card(ui, vec2(ui.available_width(), ROW_HEIGHT), &name, is_chosen);
    let (icon, color) = icon_and_color(ui, problem.severity);
    let inside = row.rect.shrink2(vec2(8.0, 4.0));
    let mut line =
        ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::left_to_right(Align::Center)));
    line.style_mut().interaction.selectable_labels = false;
    line.label(theme::icon(icon).color(color));
    line.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(capitalized(&problem.message)).truncate());
        ui.add(Label::new(RichText::new(capitalized(&problem.help)).small().weak()).truncate());
    });
    row
}
