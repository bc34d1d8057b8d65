//! The Bots page, which compares all the bots on the same games.

use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::{Analysis, LiveMeasurement, OnDemandAnalyses};
use cluefall_sim::{BatchReport, Bot, Estimate};
use egui::{Button, Grid, RichText, ScrollArea, Ui, vec2};

use super::format::{self, Rate};
use super::pages::{BEST, MEDIAN, best, median};
use crate::widgets::format::thousands;
use crate::widgets::page::interval_bar_ui;
use crate::widgets::{bot_choices, bot_label, described_label, note_ui};

const COLUMNS: [(&str, &str); 8] = [
    ("Bot", "Click a bot to make it the one that follows your edits."),
    ("Win rate", "The share of games won within the limit."),
    ("", ""),
    ("95% interval", "Where the bot's true win rate very likely lies."),
    ("Attempts", "How many tries a win takes, on average."),
    ("Median", MEDIAN),
    ("Best 5%", BEST),
    ("Games", "All bots play the same deals. The lookahead bot is slow, so it plays fewer of them."),
];

fn description_of(bot: &Bot) -> &'static str {
    match bot {
        Bot::Random => "Plays any legal move.",
        Bot::Priority => "Plays a move that serves a goal, or else one that damages an obstacle.",
        Bot::Greedy => "Plays the move that does most for the goals at once, and values specials.",
        Bot::Expert => {
            "Follows its best moves through the cascade that it can see. It was tuned by self-play."
        }
        Bot::Own(_) => "A bot from a file.",
        Bot::Lookahead => "Tries its best moves, and the move after each, in several imagined futures.",
    }
}

pub(super) fn ui(ui: &mut Ui, measurement: &mut LiveMeasurement, analyses: &OnDemandAnalyses) {
    let batch = measurement.batch().clone();
    let mut chosen = None;
    let bar_width = (ui.available_width() - 575.0).clamp(24.0, 400.0);
    ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        Grid::new("bots").spacing(vec2(16.0, 8.0)).show(ui, |ui| {
            for (title, explanation) in COLUMNS {
                let title = ui.weak(title);
                if !explanation.is_empty() {
                    title.on_hover_text(explanation);
                }
            }
            ui.end_row();
            for bot in bot_choices(&[], &batch.bot) {
                let button = ui.add(Button::selectable(bot == batch.bot, bot_label(&bot)));
                if button
                    .accessible_name(format!("Follow the {bot} bot"))
                    .on_hover_text(description_of(&bot))
                    .clicked()
                {
                    chosen = Some(bot.clone());
                }
                let report = if bot == batch.bot { measurement.full_report() } else { analyses.report_of(&bot) };
                row_ui(ui, &bot, report, bar_width);
                ui.end_row();
            }
        });
        ui.add_space(6.0);
        if batch.skill < 1.0 {
            note_ui(ui, format!("Each bot plays at skill {}.", batch.skill));
        }
        match analyses.status(Analysis::Bots) {
            Some(JobStatus::Failed(cause)) => note_ui(ui, format!("The comparison failed: {cause}")),
            Some(JobStatus::Done) => {
                note_ui(
                    ui,
                    "A wide gap between the bots means that skill pays. A narrow one means that luck decides.",
                );
            }
            Some(JobStatus::Running) => note_ui(ui, "Comparing…"),
            None if measurement.is_running() => note_ui(ui, "The other bots play when the batch is done."),
            _ => note_ui(ui, "Stopped. Measure again to compare all the bots."),
        }
    });
    if let Some(bot) = chosen {
        measurement.settings.choose(bot, batch.skill, batch.runs);
        ui.ctx().request_repaint();
    }
}

fn row_ui(ui: &mut Ui, bot: &Bot, report: Option<&BatchReport>, bar_width: f32) {
    // These are each bot's own wins, also where a calibration makes the report's win rate the players'.
    let own = report.map(|report| Estimate::of_games(report.wins, report.runs));
    let rate = own.map_or("…".into(), |own| Rate::from(own).to_string());
    described_label(ui, RichText::new(&rate).size(16.0), format!("{bot} wins {rate}"))
        .on_hover_text(COLUMNS[1].1);
    interval_bar_ui(ui, vec2(bar_width, 8.0), own.map(Estimate::interval));
    let Some((report, own)) = report.zip(own) else { return };
    let figures = [
        Rate::from(own).range(),
        format::attempts(own.rate),
        median(report),
        best(report),
        thousands(report.runs),
    ];
    for (text, (_, explanation)) in figures.into_iter().zip(&COLUMNS[3..]) {
        ui.label(text).on_hover_text(*explanation);
    }
}
