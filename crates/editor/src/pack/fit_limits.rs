//! The dialog that previews the move or time limits that would bring levels into their bands.

use cluefall_core::match3::Limit;
use cluefall_project::level::LevelField;
use cluefall_project::measure::{LimitFit, WinRate};
use cluefall_session::jobs::{Job, Wake};
use cluefall_session::open_pack::{LevelKey, LevelSummary, LimitProposal, OpenPack, Proposals};
use egui::{Id, RichText, Ui};

use super::labels::{levels, whole_percent};
use super::proposal_table::{ProposalLine, ProposalTable, message_ui, progress_ui};
use super::scope::{Scope, TITLE_WIDTH};
use crate::dialogs::prompts::confirm_or_cancel_ui;
use crate::style::theme::colors;
use crate::widgets::form::row_ui;
use crate::widgets::number_field;

const COLUMNS: [(&str, f32); 3] = [("Band", 98.0), ("Now", 112.0), ("After", 116.0)];
/// The fewest and the most moves, until the designer sets others.
const USUAL_MOVES: (u32, u32) = (5, 60);

/// The job that searches for limits, and the user's choice among its proposals.
pub(super) struct FitLimitsDialog {
    scope: Scope,
    wake: Wake,
    job: Option<Job<Proposals<LimitProposal>>>,
    table: ProposalTable,
}

impl FitLimitsDialog {
    pub(super) fn new(scope: Scope, wake: &Wake) -> Self {
        Self { scope, wake: wake.clone(), job: None, table: ProposalTable::default() }
    }

    /// Returns the ticked limits.
    pub(super) fn chosen(&self) -> Vec<(LevelKey, LevelField)> {
        let proposals = self.job.iter().filter_map(Job::value).flat_map(|found| &found.proposals);
        let ticked = proposals.filter(|proposal| self.table.is_ticked(proposal.key));
        ticked.filter_map(|proposal| Some((proposal.key, LevelField::Limit(proposal.fit?.limit)))).collect()
    }

    /// Draws the dialog. Once it is answered, returns whether to set the limits.
    pub(super) fn ui(&mut self, ui: &mut Ui, pack: &OpenPack) -> Option<bool> {
        ui.heading("Fit limits to bands");
        let id = Id::unique("moves to fit within");
        let before = ui.data(|data| data.get_temp(id)).unwrap_or(USUAL_MOVES);
        let has_new_scope = self.scope.ui(ui);
        let (fewest, most) = moves_ui(ui, before);
        ui.data_mut(|data| data.insert_temp(id, (fewest, most)));
        self.job.take_if(|_| has_new_scope || (fewest, most) != before);
        let job =
            self.job.get_or_insert_with(|| pack.fit_limits(self.scope.levels(), fewest..=most, &self.wake));
        let proposals = match progress_ui(ui, job) {
            Err(answer) => return answer,
            Ok(Proposals { total: 0, .. }) => {
                return message_ui(
                    ui,
                    "No match-3 level has a band yet. Give some their target win rates beside the curve.",
                );
            }
            Ok(found) if found.proposals.is_empty() => {
                return message_ui(ui, "Every match-3 level that has a band is in it.");
            }
            Ok(found) => &found.proposals,
        };
        ui.weak("Each new limit is the one nearest the middle of the band, once that is clearly in it.");
        let keys = Vec::from_iter(proposals.iter().map(|it| it.key));
        let tints = (ui.visuals().warn_fg_color, colors(ui).bad);
        self.table.ui(ui, pack, &COLUMNS, &keys, |index, row| line(&proposals[index], row, tints));
        if proposals.iter().filter_map(|it| it.fit).any(is_rough) {
            ui.colored_label(
                tints.0,
                "A coloured figure is a rough guess: the calibration was fitted to no such level.",
            );
        }
        let count = self.chosen().len();
        confirm_or_cancel_ui(ui, &format!("Change {}", levels(count)), count > 0)
    }
}

fn moves_ui(ui: &mut Ui, (mut fewest, mut most): (u32, u32)) -> (u32, u32) {
    row_ui(ui, "Keep within", TITLE_WIDTH, |ui| {
        ui.add(number_field(&mut fewest, 1..=Limit::MAX)).accessible_name("Fewest moves");
        most = most.max(fewest);
        ui.weak("to");
        ui.add(number_field(&mut most, 1..=Limit::MAX)).accessible_name("Most moves");
        ui.weak("moves");
    });
    (fewest.min(most), most)
}

fn is_rough(fit: LimitFit) -> bool {
    fit.win_rate.estimate.unfamiliar.is_some()
}

fn line(
    proposal: &LimitProposal,
    row: &LevelSummary<'_>,
    (warning, bad): (egui::Color32, egui::Color32),
) -> ProposalLine {
    let outcome = |limit: Limit, won: WinRate| {
        let unit = match limit {
            Limit::Moves(_) => "moves",
            Limit::Seconds(_) => "s",
        };
        RichText::new(format!("{} {unit}, {}", limit.amount(), won.rate()))
    };
    let (low, high) = row.entry.band.win_rate.unwrap_or_default();
    let after = match proposal.fit {
        Some(fit) if is_rough(fit) => outcome(fit.limit, fit.win_rate).color(warning),
        Some(fit) => outcome(fit.limit, fit.win_rate).strong(),
        None => RichText::new("no better limit").color(bad),
    };
    let band = format!("{} to {}", whole_percent(low), whole_percent(high));
    ProposalLine {
        has_change: proposal.fit.is_some(),
        cells: vec![band.into(), outcome(proposal.limit, proposal.win_rate), after],
    }
}
