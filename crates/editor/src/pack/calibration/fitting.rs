//! The bar that fits a calibration to players' results, and saves it.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use cluefall_files::match3::ColumnMapping;
use cluefall_project::calibration::DataOptions;
use cluefall_project::storage::CalibrationFile;
use cluefall_session::jobs::{Job, JobStatus};
use cluefall_session::open_pack::{CalibrationProgress, OpenPack};
use cluefall_sim::Bot;
use egui::{Label, ProgressBar, RichText, TextEdit, Ui};
use lucide_icons::Icon;

use crate::commands::Command;
use crate::commands::pack::PackCommand;
use crate::context::UiContext;
use crate::dialogs::path_dialog::PathDialog;
use crate::style::theme::colors;
use crate::widgets::format::{capitalized, name_of_file};
use crate::widgets::{bots_ui, named_button, primary_button};
use crate::workspace::DialogStack;

const MAPPING: &str = "Only for a table with unusual names. Name its columns for level, player, attempts, wins, losses, \
                       result, boosters or count, and its words for win, loss or skip.";

#[derive(Clone, Default, PartialEq)]
struct FitSettings {
    options: DataOptions,
    mapping: String,
    bot: Bot,
}

/// The settings of a fit, and the fit that is running or not yet saved.
#[derive(Default)]
pub(super) struct FitBar {
    settings: FitSettings,
    /// The settings of the latest fit.
    used: FitSettings,
    /// The file of the latest fit, to fit again with other options.
    source: Option<PathBuf>,
    /// Where the file dialog leaves its answer.
    chosen: Rc<Cell<Option<PathBuf>>>,
    job: Option<Job<CalibrationProgress>>,
}

impl FitBar {
    /// The calibration that has been fitted and not saved.
    pub(super) fn draft(&self) -> Option<&CalibrationFile> {
        match self.job.as_ref()?.value()? {
            CalibrationProgress::Fitted { file, .. } => Some(file),
            CalibrationProgress::Playing(..) => None,
        }
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        pack: &mut OpenPack,
        dialogs: &mut DialogStack,
        cx: &mut UiContext,
    ) {
        self.job.iter_mut().for_each(Job::poll);
        let mut source = self.chosen.take();
        ui.horizontal_wrapped(|ui| {
            if named_button(ui, Icon::ArrowLeft, "Back to the board").clicked() {
                cx.commands.push(Command::Pack(PackCommand::Calibration));
            }
            if !pack.has_folder() {
                ui.weak("Save the pack into a folder to calibrate it.");
                return;
            }
            if named_button(ui, Icon::Table2, "Fit to a CSV file…").clicked() {
                self.ask_for_table(pack, dialogs);
            }
            let results = cx.results.folder().filter(|_| !cx.results.is_empty());
            if results.is_some() && named_button(ui, Icon::Users, "Fit to the playtest").clicked() {
                source = results.map(Into::into);
            }
            ui.separator();
            self.options_ui(ui, cx);
        });
        ui.horizontal_wrapped(|ui| {
            if self.status_ui(ui, pack, dialogs) {
                source.clone_from(&self.source);
            }
        });
        let Some(source) = source else { return };
        self.source = Some(source.clone());
        match ColumnMapping::parse(self.settings.mapping.split(',')) {
            Ok(mapping) => {
                let options = DataOptions { mapping, ..self.settings.options.clone() };
                self.job =
                    Some(pack.fit_calibration(vec![source], options, self.settings.bot.clone(), &cx.wake));
                self.used = self.settings.clone();
                ui.ctx().request_repaint();
            }
            Err(error) => dialogs.show_error("The names could not be used", error.to_string()),
        }
    }

    fn ask_for_table(&self, pack: &OpenPack, dialogs: &mut DialogStack) {
        let picker =
            PathDialog::for_extension(&dialogs.folder_of(Some(pack)), "csv", dialogs.system_dialogs.clone());
        let chosen = Rc::clone(&self.chosen);
        dialogs.ask_for_path("Choose the players' attempts", picker, move |workspace, path| {
            chosen.set(Some(path));
            (workspace.wake)();
        });
    }

    fn options_ui(&mut self, ui: &mut Ui, cx: &UiContext) {
        ui.weak("Bot");
        bots_ui(ui, "Bot to fit", 92.0, &mut self.settings.bot, &cx.own_bots);
        ui.checkbox(&mut self.settings.options.leaves_out_boosted, "Skip boosted").on_hover_text(
            "Leave out the attempts in which a booster was used. Otherwise they count as lost.",
        );
        ui.checkbox(&mut self.settings.options.skips_unknown_levels, "Skip unknown levels")
            .on_hover_text("Leave out the rows on levels that the pack lacks.");
        ui.weak("Names");
        let field =
            TextEdit::singleline(&mut self.settings.mapping).hint_text("level=stage, win=ok").margin(4);
        ui.add(field.desired_width(170.0)).accessible_name("Column names").on_hover_text(MAPPING);
    }

    /// Draws the state of the fit. Returns whether to fit again.
    fn status_ui(&mut self, ui: &mut Ui, pack: &mut OpenPack, dialogs: &mut DialogStack) -> bool {
        let name = self.source.as_deref().map(name_of_file).unwrap_or_default();
        let Some(job) = &self.job else {
            ui.weak(match pack.pack().calibration() {
                Some(file) if pack.pack().uses_calibration => {
                    format!("{} is in use.", name_of_file(&file.path))
                }
                Some(file) => format!("{} is turned off in the pack's settings.", name_of_file(&file.path)),
                None => {
                    "A table may have a row for each attempt, for each player and level, or for each level."
                        .into()
                }
            });
            return self.source.is_some() && ui.button(format!("Fit to {name} again")).clicked();
        };
        let mut is_over = false;
        match (job.status(), job.value()) {
            (JobStatus::Failed(cause), _) => {
                let is_again = ui.button("Try again").clicked();
                ui.end_row();
                ui.add(Label::new(RichText::new(cause).monospace().color(colors(ui).bad)).wrap());
                return is_again;
            }
            (_, Some(CalibrationProgress::Fitted { .. })) if self.settings != self.used => {
                let is_again = primary_button(ui, "Fit again").clicked();
                ui.label("The settings have changed since this fit.");
                return is_again;
            }
            (_, Some(CalibrationProgress::Fitted { file, notes })) => {
                let saved = primary_button(ui, "Save and use").clicked().then(|| pack.save_calibration(file));
                is_over = ui.button("Discard").clicked() || matches!(saved, Some(Ok(())));
                ui.label(format!("Fitted to {name}, and not saved yet."));
                for note in notes {
                    ui.end_row();
                    ui.colored_label(
                        ui.visuals().warn_fg_color,
                        format!("{}.", capitalized(note.trim_end_matches('?'))),
                    );
                }
                if let Some(Err(error)) = saved {
                    dialogs.show_error("The calibration could not be saved", error.to_string());
                }
            }
            (_, progress) => {
                is_over |= ui.button("Cancel").clicked();
                let (share, text) = match progress {
                    Some(&CalibrationProgress::Playing(done, all)) => {
                        (done as f32 / all as f32, format!("{done} of {all} levels played…"))
                    }
                    _ => (0.0, format!("Reading {name}…")),
                };
                ui.add(ProgressBar::new(share).desired_width(200.0).desired_height(8.0));
                ui.label(text);
            }
        }
        if is_over {
            self.job = None;
            ui.ctx().request_repaint();
        }
        false
    }
}
