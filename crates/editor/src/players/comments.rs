//! The Comments page: the problems that players reported, and what they thought of the level.

use cluefall_project::format::{printable_lines, short_id};
use cluefall_project::results::VersionResults;
use egui::Ui;

use super::sources::{MAX_LISTED, more_ui};
use crate::context::UiContext;
use crate::context::request::Request;
use crate::widgets::page::scroll_ui;
use crate::widgets::{empty_ui, section_ui};

pub(super) fn ui(ui: &mut Ui, results: &VersionResults, cx: &mut UiContext) {
    let attempts = results.attempts.iter().rev();
    let problems = attempts.flat_map(|attempt| attempt.record.problems.iter().map(move |it| (attempt, it)));
    let problem_count = problems.clone().count();
    if problem_count == 0 && results.opinions.is_empty() {
        return empty_ui(ui, "Nobody has rated this level, or reported a problem in it.");
    }
    scroll_ui(ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        if problem_count > 0 {
            section_ui(ui, "Reported problems");
        }
        for (attempt, problem) in problems.take(MAX_LISTED) {
            ui.horizontal_wrapped(|ui| {
                let place =
                    format!("After move {} of attempt {}", problem.after_moves, short_id(&attempt.record.id));
                if ui.link(place).on_hover_text("Open the game there").clicked() {
                    cx.requests.push(Request::OpenAttempt(attempt.clone(), Some(problem.clone())));
                }
                ui.label(printable_lines(&problem.comment));
            });
        }
        more_ui(ui, problem_count);
        if !results.opinions.is_empty() {
            section_ui(ui, "Ratings and comments");
        }
        for given in results.opinions.iter().rev().take(MAX_LISTED) {
            ui.horizontal_wrapped(|ui| {
                let rating =
                    given.opinion.rating.map_or("No rating".into(), |rating| format!("{rating} of 5"));
                ui.weak(format!("{rating}, from player {}", short_id(&given.player)));
                ui.label(printable_lines(&given.opinion.comment));
            });
        }
        more_ui(ui, results.opinions.len());
    });
}
