//! The dialog that gives many levels the stars that their runs suggest.

use cluefall_project::level::LevelField;
use cluefall_session::jobs::{Job, Wake};
use cluefall_session::open_pack::{LevelKey, OpenPack, Proposals, StarProposal};
use egui::{RichText, Ui};

use super::labels::levels;
use super::proposal_table::{ProposalLine, ProposalTable, message_ui, progress_ui};
use super::scope::Scope;
use crate::dialogs::prompts::confirm_or_cancel_ui;
use crate::style::theme::colors;

const COLUMNS: [(&str, f32); 3] = [("Now", 134.0), ("After", 140.0), ("Bonus", 52.0)];

pub(super) struct SetStarsDialog {
    scope: Scope,
    wake: Wake,
    job: Option<Job<Proposals<StarProposal>>>,
    table: ProposalTable,
}

impl SetStarsDialog {
    pub(super) fn new(scope: Scope, wake: &Wake) -> Self {
        Self { scope, wake: wake.clone(), job: None, table: ProposalTable::default() }
    }

    /// Returns two fields for each ticked level: its stars, and the move bonus that they count on.
    pub(super) fn chosen(&self) -> Vec<(LevelKey, LevelField)> {
        let proposals = self.job.iter().filter_map(Job::value).flat_map(|found| &found.proposals);
        let ticked =
            proposals.filter_map(|it| Some((it.key, it.suggestion?))).filter(|it| self.table.is_ticked(it.0));
        ticked
            .flat_map(|(key, it)| {
                [(key, LevelField::Stars(it.distinct_stars())), (key, LevelField::MoveBonus(it.move_bonus))]
            })
            .collect()
    }

    /// Draws the dialog. Once it is answered, returns whether to set the stars.
    pub(super) fn ui(&mut self, ui: &mut Ui, pack: &OpenPack) -> Option<bool> {
        ui.heading("Set stars");
        if self.scope.ui(ui) {
            self.job = None;
        }
        let job = self.job.get_or_insert_with(|| pack.suggest_stars(self.scope.levels(), &self.wake));
        let proposals = match progress_ui(ui, job) {
            Err(answer) => return answer,
            Ok(Proposals { total: 0, .. }) => return message_ui(ui, "Only match-3 levels have stars."),
            Ok(found) => &found.proposals,
        };
        ui.weak("Nearly every win earns one star, half of them two, and the best 15% three.");
        let keys = Vec::from_iter(proposals.iter().map(|it| it.key));
        let bad = colors(ui).bad;
        let text = |stars: &[u32]| Vec::from_iter(stars.iter().map(u32::to_string)).join(" / ");
        self.table.ui(ui, pack, &COLUMNS, &keys, |index, row| {
            let now = row.match3().map(|level| text(&level.stars)).filter(|it| !it.is_empty());
            let [after, bonus] = match proposals[index].suggestion {
                Some(it) => {
                    [RichText::new(text(&it.distinct_stars())).strong(), it.move_bonus.to_string().into()]
                }
                None => [RichText::new("never won").color(bad), "".into()],
            };
            let cells = vec![now.unwrap_or("none".into()).into(), after, bonus];
            ProposalLine { has_change: proposals[index].suggestion.is_some(), cells }
        });
        let count = self.chosen().len() / 2;
        confirm_or_cancel_ui(ui, &format!("Change {}", levels(count)), count > 0)
    }
}
