//! The Figures page: people's figures beside the bot's, or a nonogram's solving times beside its grade.

use cluefall_project::format::{Rate, capitalized, duration, unit};
use cluefall_project::results::{PlayerFigures, VersionResults, bot_limit_left};
use cluefall_sim::BatchReport;
use egui::{Grid, Label, RichText, Ui, vec2};

use super::labels::{INTERVAL, RATE, is_nonogram};
use crate::document_view::puzzle_view::PuzzleView;
use crate::widgets::described_label;
use crate::widgets::page::{figure_ui, interval_bar_ui, scroll_ui, split};

const NONE: &str = "–";
const NAME_WIDTH: f32 = 120.0;
/// A narrower page has the counts under the figures, and not beside them.
const TWO_COLUMNS_WIDTH: f32 = 560.0;
const TO_PASS: &str = "The attempts until each player's first win, with or without boosters, for each player who passed. \
    The attempts of those who never passed are counted too.";
const TIME_TO_PASS: &str =
    "The median time that a player spent on the level until their first win, over all their attempts.";

/// `view` has the bot's figures, and is `None` unless these are the results of its level.
pub(super) fn ui(ui: &mut Ui, results: &VersionResults, view: Option<&dyn PuzzleView>) {
    let main_ui = |ui: &mut Ui| {
        if is_nonogram(results) {
            nonogram_ui(ui, &results.figures, view.and_then(PuzzleView::verdict));
        } else {
            match3_ui(ui, results, view.and_then(PuzzleView::bot_report));
        }
    };
    if ui.available_width() < TWO_COLUMNS_WIDTH {
        return scroll_ui(ui, |ui| {
            main_ui(ui);
            counts_ui(ui, results);
        });
    }
    let (mut main, mut side) = split(ui);
    scroll_ui(&mut main, main_ui);
    scroll_ui(&mut side, |ui| counts_ui(ui, results));
}

fn or_none(text: Option<impl ToString>) -> String {
    text.map_or(NONE.into(), |text| text.to_string())
}

fn match3_ui(ui: &mut Ui, results: &VersionResults, bot: Option<&BatchReport>) {
    let figures = &results.figures;
    let limit = results.puzzle().and_then(|puzzle| Some(puzzle.match3()?.limit));
    let left = format!("{} left", capitalized(limit.map_or("moves", unit)));
    let tenths = |number: Option<f64>| or_none(number.map(|number| format!("{number:.1}")));
    let width = ((ui.available_width() - NAME_WIDTH) / 2.0 - 16.0).clamp(40.0, 200.0);
    let row_ui = |ui: &mut Ui, name: &str, explanation: &str, values: [String; 2]| {
        ui.weak(name).on_hover_text(explanation);
        for (who, value) in ["people", "bot"].into_iter().zip(values) {
            described_label(ui, RichText::new(&value), format!("{name}, {who}: {value}"))
                .on_hover_text(explanation);
        }
        ui.end_row();
    };
    Grid::new("people and bot").spacing([14.0, 4.0]).min_row_height(18.0).show(ui, |ui| {
        ["", "People", "Bot"].into_iter().for_each(|title| _ = ui.strong(title));
        ui.end_row();
        row_ui(ui, "Win rate", RATE, [or_none(figures.rate), or_none(bot.map(Rate::from))]);
        let ranges = [figures.rate.map(|rate| rate.range()), bot.map(|bot| Rate::from(bot).range())];
        row_ui(ui, "Likely", INTERVAL, ranges.map(or_none));
        ui.label("");
        for interval in [figures.rate.map(|rate| rate.interval), bot.map(BatchReport::interval)] {
            interval_bar_ui(ui, vec2(width, 8.0), interval).on_hover_text(INTERVAL);
        }
        ui.end_row();
        let to_pass = [figures.attempts_to_pass, bot.and_then(BatchReport::attempts_per_win)];
        row_ui(ui, "Attempts to pass", TO_PASS, to_pass.map(tenths));
        let spare = [figures.limit_left, bot.and_then(bot_limit_left)];
        row_ui(ui, &left, "The median that a win with no booster had to spare.", spare.map(or_none));
        for (name, explanation, time) in [
            ("Time of an attempt", "The median time with the page in view.", figures.attempt_time),
            ("Time to pass", TIME_TO_PASS, figures.time_to_pass()),
        ] {
            row_ui(ui, name, explanation, [or_none(time.map(duration)), NONE.into()]);
        }
    });
    gave_up_ui(ui, figures, "move");
}

fn nonogram_ui(ui: &mut Ui, figures: &PlayerFigures, verdict: Option<String>) {
    let time = |time: Option<&u64>| or_none(time.copied().map(duration));
    ui.set_max_width(ui.available_width().min(300.0));
    for (name, value, explanation) in [
        ("The solver's grade", or_none(verdict), "What the solver makes of the puzzle."),
        ("Solving time", time(figures.time_to_pass().as_ref()), TIME_TO_PASS),
        ("Quickest", time(figures.times_to_pass.first()), "The shortest solving time."),
        ("Slowest", time(figures.times_to_pass.last()), "The longest solving time."),
        ("Attempts to solve", or_none(figures.attempts_to_pass.map(|it| format!("{it:.1}"))), TO_PASS),
    ] {
        figure_ui(ui, name, &value, explanation);
    }
    gave_up_ui(ui, figures, "stroke");
}

fn gave_up_ui(ui: &mut Ui, figures: &PlayerFigures, noun: &str) {
    let same_moves = figures.gave_up_after.chunk_by(|a, b| a == b);
    let places: Vec<_> =
        same_moves
            .map(|same| {
                if same.len() == 1 { same[0].to_string() } else { format!("{} (×{})", same[0], same.len()) }
            })
            .collect();
    if !places.is_empty() {
        ui.add(
            Label::new(RichText::new(format!("Gave up after {noun} {}", places.join(", "))).weak())
                .truncate(),
        );
    }
}

/// Returns "5 (2 won)", or "5" if the part is none.
fn with_part(count: usize, part: usize, what: &str) -> String {
    if part == 0 { count.to_string() } else { format!("{count} ({part} {what})") }
}

fn counts_ui(ui: &mut Ui, results: &VersionResults) {
    let figures = &results.figures;
    let counted = figures.rate.map_or(0, |rate| rate.attempts as usize);
    let ratings = (1..).zip(figures.ratings).map(|(rating, count)| format!("{count} gave {rating}"));
    let ratings = format!("The mean, from 1 to 5: {}.", ratings.collect::<Vec<_>>().join(", "));
    let rating = figures.rating().map(|rating| format!("{rating:.1} by {}", figures.rating_count()));
    let mut rows = vec![
        ("Players", figures.players.to_string(), "The people who made an attempt."),
        ("Passed", figures.passed.to_string(), "Those who won at least once, with or without boosters."),
        (
            "Stopped here",
            with_part(figures.stopped, figures.stopped_unpassed, "failing"),
            "The players who played this level last of all, and those of them who had not passed it.",
        ),
        (
            "Attempts",
            with_part(results.attempts.len(), results.attempts.len() - counted, "left out"),
            "The win rate leaves out an attempt that has no move, began with a booster, or is unfinished.",
        ),
        (
            "Gave up",
            figures.gave_up_after.len().to_string(),
            "The attempts that were restarted or left in mid-game, before they were lost.",
        ),
        ("Used hints", figures.hinted.to_string(), "The attempts with a hint. They count as any other."),
    ];
    if !is_nonogram(results) {
        let boosted = with_part(figures.boosted, figures.boosted_wins, "won");
        rows.push((
            "Used boosters",
            boosted,
            "The attempts with a booster or extra moves. None counts as a win.",
        ));
    }
    rows.push(("Rating", or_none(rating), &ratings));
    rows.iter().for_each(|(name, value, explanation)| _ = figure_ui(ui, name, value, explanation));
}
