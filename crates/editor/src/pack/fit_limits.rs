//! The dialog that previews the move or time limits that would bring levels into their bands.

use std::collections::HashSet;

use cluefall_core::match3::Limit;
use cluefall_project::level::LevelField;
use cluefall_project::measure::{LimitFit, WinRate};
use cluefall_session::jobs::{Job, JobStatus, Wake};
use cluefall_session::open_pack::{LevelKey, LimitFitting, LimitProposal, OpenPack};
use egui::{Checkbox, Label, ProgressBar, RichText, ScrollArea, Ui};
use egui_extras::{Size, StripBuilder};

use super::labels::{levels, whole_percent};
use crate::dialogs::prompts::{confirm_or_cancel_ui, default_button_ui};
use crate::style::theme::colors;

const ROW_HEIGHT: f32 = 24.0;
const COLUMNS: [(&str, f32); 4] = [("Level", 166.0), ("Band", 98.0), ("Now", 112.0), ("After", 116.0)];

/// The job that searches for limits, and the user's choice among its proposals.
pub(super) struct FitLimitsDialog {
    job: Job<LimitFitting>,
    /// The levels whose proposals are unticked.
    declined: HashSet<LevelKey>,
}

impl FitLimitsDialog {
    pub(super) fn new(pack: &OpenPack, wake: &Wake) -> Self {
        Self { job: pack.fit_limits(wake), declined: HashSet::new() }
    }

    /// Returns the ticked limits.
    pub(super) fn chosen(&self) -> Vec<(LevelKey, LevelField)> {
        let proposals = self.job.value().into_iter().flat_map(|fitting| &fitting.proposals);
        let ticked = proposals.filter(|proposal| !self.declined.contains(&proposal.key));
        ticked.filter_map(|proposal| Some((proposal.key, LevelField::Limit(proposal.fit?.limit)))).collect()
    }

    /// Draws the dialog. Once it is answered, returns whether to set the limits.
    pub(super) fn ui(&mut self, ui: &mut Ui, pack: &OpenPack) -> Option<bool> {
        self.job.poll();
        ui.heading("Fit limits to bands");
        let message = match (self.job.status(), self.job.value()) {
            (JobStatus::Failed(cause), _) => format!("The search failed: {cause}"),
            (JobStatus::Done, Some(LimitFitting { total: 0, .. })) => {
                "No match-3 level has a band yet. Give some their target win rates beside the curve.".into()
            }
            (JobStatus::Done, Some(fitting)) if fitting.proposals.is_empty() => {
                "Every match-3 level that has a band is in it.".into()
            }
            (JobStatus::Done, Some(fitting)) => {
                ui.weak(
                    "Each new limit is the one nearest the middle of the band, once that is clearly in it.",
                );
                table_ui(ui, pack, &fitting.proposals, &mut self.declined);
                if fitting.proposals.iter().filter_map(|it| it.fit).any(is_rough) {
                    let text =
                        "A coloured figure is a rough guess: the calibration was fitted to no such level.";
                    ui.colored_label(ui.visuals().warn_fg_color, text);
                }
                let count = self.chosen().len();
                return confirm_or_cancel_ui(ui, &format!("Change {}", levels(count)), count > 0);
            }
            (_, fitting) => {
                let (done, total) = fitting.map_or((0, 0), |fitting| (fitting.done, fitting.total));
                ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).desired_height(8.0));
                format!("{done} of {} looked at…", levels(total))
            }
        };
        ui.label(message);
        let is_over = if self.job.is_running() {
            ui.button("Cancel").clicked()
        } else {
            default_button_ui(ui, "OK", true)
        };
        is_over.then_some(false)
    }
}

fn is_rough(fit: LimitFit) -> bool {
    fit.win_rate.estimate.unfamiliar.is_some()
}

fn table_ui(ui: &mut Ui, pack: &OpenPack, proposals: &[LimitProposal], declined: &mut HashSet<LevelKey>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        cells_ui(ui, |ui, column| _ = ui.weak(COLUMNS[column].0));
        let area = ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]);
        let area = area.min_scrolled_height((proposals.len() as f32 * (ROW_HEIGHT + 2.0)).min(300.0));
        area.show_rows(ui, ROW_HEIGHT, proposals.len(), |ui, rows| {
            for proposal in &proposals[rows] {
                ui.push_id(proposal.key, |ui| proposal_ui(ui, pack, proposal, declined));
            }
        });
    });
}

fn proposal_ui(ui: &mut Ui, pack: &OpenPack, proposal: &LimitProposal, declined: &mut HashSet<LevelKey>) {
    let Some(row) = pack.index_of(proposal.key).and_then(|place| pack.row(place)) else { return };
    let outcome = |limit: Limit, won: WinRate| {
        let unit = match limit {
            Limit::Moves(_) => "moves",
            Limit::Seconds(_) => "s",
        };
        format!("{} {unit}, {}", limit.amount(), won.rate())
    };
    let (low, high) = row.entry.band.win_rate.unwrap_or_default();
    cells_ui(ui, |ui, column| {
        let text: RichText = match (column, proposal.fit) {
            (0, fit) => {
                let mut is_ticked = fit.is_some() && !declined.contains(&row.key);
                let title = format!("{}. {}", row.index + 1, row.entry.title());
                let tick = ui.add_enabled(fit.is_some(), Checkbox::without_text(&mut is_ticked));
                if tick.accessible_name(format!("Change {title}")).changed() && !declined.remove(&row.key) {
                    declined.insert(row.key);
                }
                title.into()
            }
            (1, _) => format!("{} to {}", whole_percent(low), whole_percent(high)).into(),
            (2, _) => outcome(proposal.limit, proposal.win_rate).into(),
            (_, Some(fit)) if is_rough(fit) => {
                RichText::new(outcome(fit.limit, fit.win_rate)).color(ui.visuals().warn_fg_color)
            }
            (_, Some(fit)) => RichText::new(outcome(fit.limit, fit.win_rate)).strong(),
            (_, None) => RichText::new("no better limit").color(colors(ui).bad),
        };
        ui.add(Label::new(text).truncate());
    });
}

fn cells_ui(ui: &mut Ui, mut cell_ui: impl FnMut(&mut Ui, usize)) {
    ui.allocate_ui(egui::vec2(ui.available_width(), ROW_HEIGHT), |ui| {
        let sized =
            COLUMNS.iter().fold(StripBuilder::new(ui), |strip, &(_, width)| strip.size(Size::exact(width)));
        sized.cell_layout(egui::Layout::left_to_right(egui::Align::Center)).horizontal(|mut strip| {
            (0..COLUMNS.len()).for_each(|column| strip.cell(|ui| cell_ui(ui, column)));
        });
    });
}
