//! The Boosters page: how the win rate changes with one use of each booster.

use cluefall_core::match3::{Booster, Level};
use cluefall_project::format::worth_in_words;
use cluefall_session::jobs::JobStatus;
use cluefall_session::match3::{Analysis, LiveMeasurement, OnDemandAnalyses};
use cluefall_sim::match3::{BoosterTiming, BoosterWorth};
use cluefall_sim::wilson_interval;
use egui::{Grid, RichText, ScrollArea, Ui, vec2};

use super::format;
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::page::interval_bar_ui;
use crate::widgets::{described_label, empty_ui, note_ui};

const CHANGE: &str = "The level is played again with one use of the booster in each game, on the same seeds. The change \
                      is clear when its 95% interval leaves out zero.";

pub(super) fn ui(ui: &mut Ui, level: &Level, measurement: &LiveMeasurement, analyses: &OnDemandAnalyses) {
    if level.rules.boosters.is_empty() {
        empty_ui(ui, "The level's rules have no boosters.");
        return;
    }
    let bar_width = (ui.available_width() - 520.0).clamp(24.0, 400.0);
    ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        Grid::new("boosters").spacing(vec2(16.0, 4.0)).show(ui, |ui| {
            ui.weak("Win rate with one use in each game");
            ui.label("");
            ui.weak("Change, and its 95% interval").on_hover_text(CHANGE);
            ui.end_row();
            for booster in level.rules.boosters.iter() {
                let worth = analyses.worth().iter().find(|worth| worth.booster == booster.name);
                row_ui(ui, level, booster, worth, bar_width);
                ui.end_row();
            }
        });
        match analyses.status(Analysis::Boosters) {
            Some(JobStatus::Failed(cause)) => note_ui(ui, format!("It failed: {cause}")),
            Some(JobStatus::Done) => {
                let runs = thousands(measurement.batch().runs);
                note_ui(ui, format!("{runs} games with each booster. Point at one to see when it is used."));
            }
            Some(JobStatus::Running) => note_ui(ui, "Measuring the boosters…"),
            None if measurement.is_running() => note_ui(ui, "It starts when the batch is done."),
            _ => note_ui(ui, "Stopped. Measure again to see the rest."),
        }
    });
}

fn row_ui(ui: &mut Ui, level: &Level, booster: &Booster, worth: Option<&BoosterWorth>, bar_width: f32) {
    let title = level.booster_title(booster);
    let sentence = worth.map_or_else(|| format!("with {title}…"), worth_in_words);
    let explanation =
        format!("{}\n\nIt is used {}.", level.rules.explain_booster(booster), BoosterTiming::of(booster));
    ui.label(capitalized(&sentence)).on_hover_text(explanation);
    interval_bar_ui(ui, vec2(bar_width, 8.0), worth.map(|it| wilson_interval(it.wins_with, it.runs)));
    let Some(worth) = worth else { return };
    let change = match worth.change {
        _ if worth.used == 0 => "never used".into(),
        change if change.is_significant() => format::change(change),
        _ => "no clear change".into(),
    };
    let explanation = format!(
        "{}. It was used in {} of {} games.\n\n{CHANGE}",
        format::change(worth.change),
        thousands(worth.used),
        thousands(worth.runs)
    );
    described_label(ui, RichText::new(&change), format!("{}: {change}", capitalized(&title)))
        .on_hover_text(explanation);
}
