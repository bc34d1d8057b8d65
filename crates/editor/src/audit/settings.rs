//! The settings of the rules that explain a log best.

use std::sync::Arc;

use cluefall_project::format::counted;
use cluefall_project::ids::Revision;
use cluefall_project::storage::{GameLog, save_proposed_rules};
use cluefall_session::jobs::{Job, Wake};
use cluefall_sim::match3::{Departure, RuleProposal};
use egui::{RichText, Ui};

use crate::context::UiContext;
use crate::context::request::Request;
use crate::dialogs::exports::FileExport;
use crate::widgets::format::capitalized;
use crate::widgets::{note_ui, section_ui};

/// The search for settings, which runs in the background beside the audit.
pub(super) struct SettingsSearch {
    /// The causes that it leaves out.
    pub ignored: Vec<Departure>,
    job: Job<Option<Arc<RuleProposal>>>,
}

impl SettingsSearch {
    pub(super) fn start(log: Arc<GameLog>, ignored: Vec<Departure>, wake: &Wake) -> Self {
        let causes = ignored.clone();
        let search = move |_: &_| Ok(log.propose_rules(&log.audit(), &causes).map(Arc::new));
        Self { ignored, job: Job::spawn(Revision::fresh(), wake.clone(), search) }
    }

    /// Shows what was found, if anything. Returns it if the user asks to judge the log by it.
    pub(super) fn ui(&mut self, ui: &mut Ui, cx: &mut UiContext) -> Option<Arc<RuleProposal>> {
        self.job.poll();
        let proposal = self.job.value()?.as_ref()?;
        section_ui(ui, "Settings that explain the log");
        for (setting, steps) in &proposal.settings {
            ui.horizontal_wrapped(|ui| {
                let text = setting.to_string();
                ui.label(if text.contains(':') {
                    RichText::new(text).monospace()
                } else {
                    capitalized(&text).into()
                });
                note_ui(ui, counted(*steps, "step"));
            });
        }
        note_ui(ui, format!("They leave {}.", counted(proposal.faults_left, "fault")));
        let row = ui.horizontal(|ui| {
            let is_chosen = ui.button("Judge by these").clicked();
            if ui.button("Save the rules…").clicked() {
                let proposal = proposal.clone();
                cx.requests.push(Request::Export(FileExport {
                    heading: "Save the rules as",
                    file_name: "rules.ron".into(),
                    frames: None,
                    note: None,
                    // The dialog has asked about replacing the file.
                    write: Box::new(move |path, _, _| Ok(save_proposed_rules(path, &proposal, true)?)),
                }));
            }
            is_chosen
        });
        row.inner.then(|| proposal.clone())
    }
}
