//! The dialog for a pack's name, and for how its levels are measured.

use std::sync::Arc;

use cluefall_files::pack::MAX_RUNS;
use cluefall_project::pack::Pack;
use cluefall_session::open_pack::OpenPack;
use cluefall_sim::Bot;
use egui::{TextEdit, Ui};

use crate::dialogs::prompts::confirm_or_cancel_ui;
use crate::style::theme::colors;
use crate::widgets::form::row_ui;
use crate::widgets::{bots_ui, number_field, section_ui};

const TITLE_WIDTH: f32 = 64.0;

/// The dialog's draft of the pack.
pub(super) struct PackSettingsDialog {
    pub draft: Pack,
    /// The seed as text, since a number field would round a large one.
    seed: String,
    own_bots: Arc<[Bot]>,
}

impl PackSettingsDialog {
    pub(super) fn new(pack: &OpenPack) -> Self {
        Self { draft: pack.pack().clone(), seed: pack.pack().seed.to_string(), own_bots: pack.bots().clone() }
    }

    /// Draws the dialog. Once it is answered, returns whether to apply the draft.
    pub(super) fn ui(&mut self, ui: &mut Ui) -> Option<bool> {
        let pack = &mut self.draft;
        let title = Pack::new(pack.path()).title();
        ui.heading("Pack settings");
        row_ui(ui, "Name", TITLE_WIDTH, |ui| {
            let field =
                TextEdit::singleline(&mut pack.name).hint_text(title).margin(4).desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Pack name");
        });
        row_ui(ui, "Notes", TITLE_WIDTH, |ui| {
            let field = TextEdit::multiline(&mut pack.notes).desired_rows(2).margin(4);
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Pack notes");
        });
        section_ui(ui, "How match-3 levels are measured");
        if let Some(fitted) = pack.calibration().map(|file| file.calibration.clone()) {
            let text = format!("Use calibration.ron: {} at skill {}", fitted.bot, fitted.skill);
            ui.checkbox(&mut pack.uses_calibration, text).accessible_name("Use the calibration");
        }
        ui.add_enabled_ui(pack.measure_settings().calibration().is_none(), |ui| {
            row_ui(ui, "Bot", TITLE_WIDTH, |ui| bots_ui(ui, "Pack bot", 96.0, &mut pack.bot, &self.own_bots));
            row_ui(ui, "Skill", TITLE_WIDTH, |ui| {
                let field =
                    number_field(&mut pack.skill, 0.0..=1.0).speed(0.005).min_decimals(1).max_decimals(3);
                ui.add(field).accessible_name("Pack skill");
                ui.weak("Below 1, the bot makes mistakes as a person might.");
            });
        });
        row_ui(ui, "Runs", TITLE_WIDTH, |ui| {
            ui.add(number_field(&mut pack.runs, 1..=MAX_RUNS).speed(10.0)).accessible_name("Pack runs");
            ui.weak("More games of each level narrow its interval, and take longer.");
        });
        row_ui(ui, "Seed", TITLE_WIDTH, |ui| {
            ui.add(TextEdit::singleline(&mut self.seed).margin(4).desired_width(176.0))
                .accessible_name("Pack seed");
            match self.seed.trim().parse() {
                Ok(seed) => pack.seed = seed,
                Err(_) => _ = ui.colored_label(colors(ui).bad, "Type a whole number, of up to 19 digits."),
            }
        });
        ui.weak("The list, the curve, the inspector and the commands all use these settings, so they agree.");
        confirm_or_cancel_ui(ui, "Apply", self.seed.trim().parse::<u64>().is_ok())
    }
}
