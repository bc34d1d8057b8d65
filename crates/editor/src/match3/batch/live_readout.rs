//! The live read-out: how often a bot wins the level, and what the last edit did to that.

use cluefall_core::match3::{Level, Limit};
use cluefall_project::format::unfamiliar;
use cluefall_project::measure::{
    CalibrationChoice, MeasureOverrides, WinRate, limit_for_win_rate, win_rate_status,
};
use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::{
    BrokenSettings, LiveMeasurement, LiveSettings, MAX_LIVE_RUNS, board_without_goal,
};
use cluefall_sim::{Batch, BatchReport, PairedChange};
use egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::format::{self, Rate, points};
use crate::commands::Command;
use crate::context::UiContext;
use crate::style::theme::{self, colors};
use crate::widgets::format::thousands;
use crate::widgets::page::interval_bar_ui;
use crate::widgets::{bot_choices, bot_label, described_label, fixed_height_row_ui, number_field};

const RATE: &str = "The share of games that are won within the limit. It is measured again after every edit.";
const SHARED: &str = "The pack's list and the commands use the same settings, and give the same figure.";
const OVERRIDDEN: &str = "You chose other settings for this level, so the figure can differ from that of the pack's \
                          list and the commands. Reset goes back to theirs.";
const INTERVAL: &str = "The 95% interval of the win rate. It narrows as more games are played, and includes a calibration's own error.";
const UNCALIBRATED: &str = "This is a bot's figure, and people may do better or worse. It is good for comparing \
                            one level, or one edit, with another. Pack > Show the calibration fits it to players.";
const APPROXIMATE: &str = "The level has things of your game's own, which the engine plays as the built-in things \
                           that they act as. The interval below does not include that difference.";
const CHANGE: &str = "What the last edit did to the win rate, in percentage points. The level before it and the \
                      level now are played on the same seeds, and the change is clear only when its own 95% \
                      interval leaves out zero. A whole stroke is one edit.";

/// Returns a short result, such as "Bot wins 40%", for the list of levels.
pub(crate) fn verdict(measurement: &LiveMeasurement) -> Option<String> {
    measurement.report().map(|report| format!("{} {}", winner(measurement), Rate::from(report)))
}

fn winner(measurement: &LiveMeasurement) -> &'static str {
    if measurement.settings.resolved().calibration().is_some() { "Players win" } else { "Bot wins" }
}

/// Says whether the win rate is a bot's or a calibrated estimate for players.
fn calibration_ui(ui: &mut Ui, measurement: &LiveMeasurement) {
    let broken_ui = |ui: &mut Ui, text, cause: String| {
        ui.colored_label(colors(ui).bad, text).on_hover_text(RichText::new(cause).monospace())
    };
    match (measurement.settings.resolved().calibration(), measurement.settings.broken()) {
        (Some(fitted), _) => ui.label("Players win, estimated").on_hover_text(format!(
            "An estimate from the results of bots, which was fitted to players' results on {} levels. On levels left out \
             of the fit it was off by {:.1} points on average. The interval below includes that error.",
            fitted.levels,
            fitted.error * 100.0
        )),
        (_, Some(BrokenSettings::Calibration(cause))) => broken_ui(ui, "Bot wins, bad calibration", cause.to_string()),
        (_, Some(BrokenSettings::Pack(cause))) => broken_ui(ui, "Bot wins, bad Pack file", cause.to_string()),
        _ => ui.label("Bot wins, uncalibrated").on_hover_text(UNCALIBRATED),
    };
}

/// Draws the read-out, and returns the limit that the designer took to bring the level into its band.
pub(crate) fn ui(
    ui: &mut Ui,
    measurement: &mut LiveMeasurement,
    level: &Level,
    cx: &mut UiContext,
) -> Option<Limit> {
    summary_ui(ui, measurement, level);
    let mut limit = None;
    if let Some(band) = cx.status.pack.band {
        fixed_height_row_ui(ui, 24.0, |ui| limit = band_ui(ui, band, measurement));
    }
    ui.horizontal(|ui| settings_ui(ui, &mut measurement.settings, cx));
    fixed_height_row_ui(ui, 16.0, |ui| source_ui(ui, &mut measurement.settings));
    limit
}

/// Says how the win rate stands to the band, and if it is outside offers the limit that comes nearest its middle.
fn band_ui(ui: &mut Ui, band: (f64, f64), measurement: &LiveMeasurement) -> Option<Limit> {
    let text = format!("Band {:.0} to {:.0}%", band.0 * 100.0, band.1 * 100.0);
    let Some(report) = measurement.report() else {
        ui.weak(text);
        return None;
    };
    let status = win_rate_status(band, WinRate::at_limit(report, report.limit.amount()));
    let color = crate::pack::color_of(ui, Some(status));
    if !status.is_failure() {
        ui.colored_label(color, format!("{text}: {status}"));
        return None;
    }
    ui.label(RichText::new(format!("{text}: {status}")).small().color(color));
    let fit = limit_for_win_rate(report, band.0.midpoint(band.1));
    let limit = fit.map_or(report.limit.with_amount(report.horizon.clamp(1, Limit::MAX)), |fit| fit.limit);
    let (verb, effect) = match fit {
        Some(fit) => ("Use", format!("That gives a win rate of {}.", fit.win_rate.rate())),
        None => ("Try", "Even that does not reach the middle of the band.".into()),
    };
    ui.spacing_mut().button_padding = vec2(5.0, 2.0);
    let button =
        Button::new(RichText::new(format!("{verb} {} {}", limit.amount(), format::unit(limit))).small());
    (limit != report.limit && ui.add(button).on_hover_text(effect).clicked()).then_some(limit)
}

/// Draws the win rate and what the last edit did to it, without the settings.
pub(crate) fn summary_ui(ui: &mut Ui, measurement: &LiveMeasurement, level: &Level) {
    let report = measurement.report();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        fixed_height_row_ui(ui, 38.0, |ui| headline_ui(ui, measurement, level.is_approximate()));
        interval_bar_ui(ui, vec2(ui.available_width(), 8.0), report.map(BatchReport::interval))
            .on_hover_text(INTERVAL);
        fixed_height_row_ui(ui, 18.0, |ui| match measurement.change() {
            Some(change) => change_ui(ui, change),
            None if report.is_some() => {
                ui.label(RichText::new("An edit's effect will show here").small().weak())
                    .on_hover_text(CHANGE);
            }
            None => {}
        });
        fixed_height_row_ui(ui, 16.0, |ui| {
            _ = ui.add(Label::new(note(ui, measurement, level).small()).truncate())
        });
    });
}

fn headline_ui(ui: &mut Ui, measurement: &LiveMeasurement, is_approximate: bool) {
    let Some(report) = measurement.report() else {
        match measurement.outdated_win_rate().map(|rate| rate.to_string()) {
            Some(rate) => {
                let faded = RichText::new(&rate).size(32.0).color(colors(ui).weak.gamma_multiply(0.6));
                described_label(ui, faded, format!("Out of date: {rate}"));
                ui.add_space(4.0);
                ui.weak("Measuring…");
            }
            None => {
                let text = if measurement.is_running() { "Measuring…" } else { "Not measured" };
                ui.label(RichText::new(text).size(22.0).weak());
            }
        }
        return;
    };
    let rate = Rate::from(report).marked(is_approximate);
    described_label(ui, RichText::new(&rate).size(32.0), format!("{} {rate}", winner(measurement)))
        .on_hover_text(RATE);
    ui.add_space(4.0);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if is_approximate {
            ui.label("Approximate").on_hover_text(APPROXIMATE);
        } else {
            calibration_ui(ui, measurement);
        }
        let range = format!("Likely {}", Rate::from(report).range());
        ui.label(RichText::new(range).small().weak()).on_hover_text(INTERVAL);
    });
}

fn change_ui(ui: &mut Ui, change: PairedChange) {
    let (icon, verdict) = match (change.is_significant(), change.difference > 0.0) {
        (false, _) => (Icon::Equal, "No clear change".into()),
        (true, true) => (Icon::TrendingUp, format!("Easier: {} points", points(change.difference))),
        (true, false) => (Icon::TrendingDown, format!("Harder: {} points", points(change.difference))),
    };
    let color = match (change.is_significant(), change.difference > 0.0) {
        (false, _) => colors(ui).weak,
        (true, true) => colors(ui).accent,
        (true, false) => ui.visuals().warn_fg_color,
    };
    let interval = format!("({} to {})", points(change.interval.0), points(change.interval.1));
    let explanation = format!("{CHANGE}\n\nThis one rests on {} pairs of games.", thousands(change.pairs));
    ui.label(theme::icon(icon).color(color));
    ui.label(RichText::new(verdict).color(color)).on_hover_text(&explanation);
    ui.add(Label::new(RichText::new(interval).small().weak()).truncate()).on_hover_text(explanation);
}

fn note(ui: &Ui, measurement: &LiveMeasurement, level: &Level) -> RichText {
    let warning = |text: String| RichText::new(text).color(colors(ui).bad);
    match board_without_goal(level) {
        Some(_) if level.board_count() == 1 => return warning("A level with no goal is never won.".into()),
        Some(board) => return warning(format!("Board {} has no goal, so it is never won.", board + 1)),
        None => {}
    }
    let batch = measurement.batch();
    let report = measurement.report();
    let runs = thousands(report.map_or(0, |report| report.runs));
    let text = match (measurement.status(), report) {
        (Some(JobStatus::Failed(cause)), _) => return warning(format!("The batch failed: {cause}")),
        (Some(JobStatus::Cancelled), _) => format!("Stopped after {runs} games"),
        (Some(JobStatus::Done), Some(report)) if report.stuck + report.runaway > 0 => {
            let ends = [(report.stuck, "stuck"), (report.runaway, "runaway")];
            let ends = ends
                .iter()
                .filter(|end| end.0 > 0)
                .map(|(count, end)| format!(", {} {end}", thousands(*count)));
            return warning(format!("{runs} games played{}", ends.collect::<String>()));
        }
        (Some(JobStatus::Done), Some(report)) if let Some(how) = unfamiliar(report) => {
            return warning(format!("A rough guess: {how}"));
        }
        (Some(JobStatus::Done), Some(report)) if report.win_rate() > 0.0 => {
            format!("{runs} games played, {} attempts a win", format::attempts(report.win_rate()))
        }
        (Some(JobStatus::Done), _) => format!("{runs} games played, and none won"),
        _ => format!("{runs} of {} games so far", thousands(batch.runs)),
    };
    RichText::new(text).weak()
}

pub(crate) fn skill_ui(ui: &mut Ui, skill: &mut f64, name: &str) {
    let field = number_field(skill, 0.0..=1.0).speed(0.005).max_decimals(2).min_decimals(1).prefix("skill ");
    ui.add(field).accessible_name(name).on_hover_text("Below 1, the bot makes mistakes as a person might");
}

/// Says where the settings came from, and offers to reset the designer's overrides.
fn source_ui(ui: &mut Ui, settings: &mut LiveSettings) {
    if settings.is_overridden() {
        ui.label(RichText::new("Your own settings").small().weak()).on_hover_text(OVERRIDDEN);
        let reset = ui.link(RichText::new("Reset").small()).accessible_name("Reset the measuring settings");
        if reset.on_hover_text(format!("Measure by {}", settings.shared())).clicked() {
            settings.overrides = MeasureOverrides::default();
            ui.ctx().request_repaint();
        }
    } else {
        let shared = settings.shared();
        let label = Label::new(RichText::new(shared.sources()).small().weak());
        ui.add(label.truncate().show_tooltip_when_elided(false))
            .on_hover_text(format!("Measured by {shared}. {SHARED}"));
    }
}

fn settings_ui(ui: &mut Ui, settings: &mut LiveSettings, cx: &mut UiContext) {
    let before = settings.resolved();
    let Batch { mut bot, mut skill, runs: all_runs, .. } = before.batch().clone();
    let mut runs = all_runs.min(MAX_LIVE_RUNS);
    let mut calibration = None;
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 5.0;
    let bots = ComboBox::from_id_salt("bot").width(92.0).selected_text(bot_label(&bot)).truncate().show_ui(
        ui,
        |ui| {
            if settings.shared().calibration().is_some() {
                let is_calibrated = before.calibration().is_some();
                if ui.selectable_label(is_calibrated, "as calibrated").clicked() {
                    calibration = Some(CalibrationChoice::Found);
                }
                if ui
                    .selectable_label(
                        settings.overrides.calibration == CalibrationChoice::Off,
                        "uncalibrated",
                    )
                    .clicked()
                {
                    calibration = Some(CalibrationChoice::Off);
                }
                ui.separator();
            }
            for choice in bot_choices(&cx.own_bots, &settings.shared().batch().bot) {
                let label = bot_label(&choice);
                ui.selectable_value(&mut bot, choice, label);
            }
        },
    );
    bots.response.accessible_name("Bot").on_hover_text("Who plays");
    skill_ui(ui, &mut skill, "Skill");
    let field = number_field(&mut runs, 1..=MAX_LIVE_RUNS).speed(50.0);
    let field = ui.add(field).accessible_name("Runs").on_hover_text("How many games to play");
    settings.choose(bot, skill, if field.changed() { runs } else { all_runs });
    if let Some(calibration) = calibration {
        settings.overrides = MeasureOverrides { bot: None, skill: None, calibration, ..settings.overrides };
    }
    if settings.resolved() != before {
        ui.ctx().request_repaint();
    }
    let (command, icon) = if cx.status.is_measuring {
        (Command::CancelMeasure, Icon::Square)
    } else {
        (Command::Measure, Icon::RotateCw)
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button = Button::new(theme::icon(icon).size(13.0)).frame_when_inactive(false);
        cx.control_ui(ui, command, |ui| ui.add(button).accessible_name(command.info().name));
    });
}
