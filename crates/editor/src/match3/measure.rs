//! How often a bot wins the level.

use cluefall_core::match3::Level;
use cluefall_project::match3::Measurement;
use cluefall_project::{JobStatus, Revision, Wake};
use cluefall_sim::{Bot, Report};
use egui::{Button, ComboBox, ProgressBar, RichText, Sense, Ui, vec2};

use crate::command::Command;
use crate::scene::Scene;
use crate::theme::colors;
use crate::widgets::{figure, number, thousands};

const EXPLANATION: &str = "The share of games that the bot won within the limit. The range is Wilson's 95% interval \
                           for that share. People may do better or worse than the bot.";

pub(super) struct MeasurePanel {
    bot: Bot,
    runs: u64,
    measurement: Option<Measurement>,
}

impl Default for MeasurePanel {
    fn default() -> Self {
        Self { bot: Bot::Priority, runs: 2000, measurement: None }
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

impl MeasurePanel {
    pub(super) fn start(&mut self, level: &Level, revision: Revision, wake: Wake) {
        self.measurement = Some(Measurement::start(level, revision, self.bot, self.runs, wake));
    }

    pub(super) fn follow(&mut self, level: &Level, revision: Revision) {
        self.measurement.iter_mut().for_each(|measurement| measurement.follow(level, revision));
    }

    pub(super) fn cancel(&mut self) {
        self.measurement.iter_mut().for_each(Measurement::cancel);
    }

    pub(super) fn is_running(&self) -> bool {
        self.measurement.as_ref().is_some_and(|measurement| measurement.job().is_running())
    }

    fn report(&self) -> Option<&Report> {
        self.measurement.as_ref()?.report()
    }

    pub(super) fn verdict(&self) -> Option<String> {
        self.report().map(|report| format!("Bot wins {}", percent(report.win_rate())))
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, level: &Level, scene: &mut Scene) {
        ui.horizontal(|ui| {
            ui.set_height(38.0);
            let Some(report) = self.report() else {
                ui.label(RichText::new("Not measured").size(22.0).weak());
                return;
            };
            let (rate, (low, high)) = (percent(report.win_rate()), report.interval());
            let range = format!("{} to {}", percent(low), percent(high));
            figure(ui, RichText::new(&rate).size(32.0), format!("Bot wins {rate}"))
                .on_hover_text(EXPLANATION);
            ui.add_space(4.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label("Bot wins");
                ui.label(RichText::new(format!("95%: {range}")).small().weak()).on_hover_text(EXPLANATION);
            });
        });
        self.gauge_ui(ui);
        ui.label(self.note(ui, level).small());
        ui.horizontal(|ui| {
            let bots =
                ComboBox::from_id_salt("bot").width(84.0).selected_text(self.bot.name()).show_ui(ui, |ui| {
                    for bot in Bot::ALL.iter().copied() {
                        ui.selectable_value(&mut self.bot, bot, bot.name());
                    }
                });
            bots.response.accessible_name("Bot");
            let runs = ui.add(number(&mut self.runs, 1..=10_000_000).speed(50.0));
            runs.accessible_name("Runs").on_hover_text("How many games to play");
            let (command, name) = if self.is_running() {
                (Command::CancelMeasure, "Cancel")
            } else {
                (Command::Measure, "Measure")
            };
            let button = Button::new(name).selected(!self.is_running());
            scene.control_ui(ui, command, |ui| ui.add_sized([ui.available_width(), 24.0], button));
        });
    }

    /// The batch's progress while it runs, and then the win rate with its interval.
    fn gauge_ui(&self, ui: &mut Ui) {
        let colors = colors(ui);
        if let Some(measurement) = self.measurement.as_ref().filter(|_| self.is_running()) {
            let done = self.report().map_or(0.0, |report| report.runs as f32 / measurement.runs() as f32);
            ui.add(ProgressBar::new(done).desired_height(8.0).fill(colors.weak))
                .accessible_name("Batch progress");
            return;
        }
        let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
        ui.painter().rect_filled(track, 4, colors.control);
        if let Some(report) = self.report() {
            let (x, (low, high)) =
                (|share: f64| track.left() + track.width() * share as f32, report.interval());
            ui.painter().rect_filled(track.with_max_x(x(high)), 4, colors.accent.gamma_multiply(0.4));
            ui.painter().rect_filled(track.with_max_x(x(low)), 4, colors.accent);
        }
    }

    fn note(&self, ui: &Ui, level: &Level) -> RichText {
        let warning = |text: String| RichText::new(text).color(colors(ui).bad);
        let text = match &self.measurement {
            _ if level.goals.is_empty() => return warning("A level with no goal is never won.".into()),
            None => "See how often a bot wins this level.".into(),
            Some(measurement) if !measurement.is_current() => {
                "The level has changed: measure it again.".into()
            }
            Some(measurement) => {
                let (runs, stuck, runaway) =
                    self.report().map_or((0, 0, 0), |r| (r.runs, r.stuck, r.runaway));
                let (runs, bot) = (thousands(runs), measurement.bot().name());
                let mut text = match measurement.job().status() {
                    JobStatus::Failed(cause) => return warning(format!("The batch failed: {cause}")),
                    JobStatus::Running => {
                        format!("{runs} of {} games so far", thousands(measurement.runs()))
                    }
                    JobStatus::Cancelled => format!("Cancelled after {runs} games by {bot}"),
                    _ => format!("{runs} games by the {bot} bot"),
                };
                for (count, end) in
                    [(stuck, "stuck"), (runaway, "runaway")].into_iter().filter(|&(count, _)| count > 0)
                {
                    text += &format!(", {count} {end}");
                }
                text
            }
        };
        RichText::new(text).weak()
    }
}
