//! The pages that are a plot beside a column of figures.

use cluefall_core::match3::Level;
use cluefall_session::document::Document;
use cluefall_sim::BatchReport;
use egui::{Button, Ui, vec2};

use super::format::{percent, unit};
use super::plots::{Series, histogram_ui, marker};
use crate::match3::form::edit_as_own_step;
use crate::style::theme::colors;
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::page::{columns, figure_ui, interval_bar_ui, legend_ui, scroll_ui};
use crate::widgets::{empty_ui, note_ui};

pub(super) const MEDIAN: &str = "Half of all the games were won within this many moves, or seconds.";
pub(super) const BEST: &str = "The mean moves, or seconds, that the best 5% of all the games needed. Published \
                               work found that a bot's best runs predict people's results best. It needs 5% of the \
                               games to be won.";

pub(super) fn median(report: &BatchReport) -> String {
    report.median_needed().map_or_else(|| format!("over {}", report.horizon), thousands)
}

pub(super) fn best(report: &BatchReport) -> String {
    report.best_needed().map_or("too few".into(), |needed| format!("{needed:.1}"))
}

/// Formats a count with its share of the total: "120 (6.0%)".
fn part_of(count: u64, total: u64) -> String {
    format!("{} ({})", thousands(count), percent(count as f64 / total.max(1) as f64))
}

pub(super) fn needed_ui(ui: &mut Ui, report: &BatchReport) {
    let colors = colors(ui);
    let unit = unit(report.limit);
    let limit = report.limit.amount();
    let horizon = report.horizon;
    let explanation =
        format!("Each game is played on past the limit, until it is won or {horizon} {unit} are up.");
    let (mut main, mut side) =
        columns(ui, &format!("Games by the {unit} that they needed to win"), &explanation);
    let (within, beyond) = report.needed.iter().partition(|&(needed, _)| needed <= limit.into());
    let series = [
        Series { name: "Within the limit", color: colors.accent, counts: within },
        Series { name: "Beyond it", color: colors.weak.gamma_multiply(0.6), counts: beyond },
    ];
    if report.needed.count() == 0 {
        empty_ui(&mut main, format!("No game was won, even in {horizon} {unit}."));
    } else {
        let shown = histogram_ui(&mut main, &capitalized(unit), &series, report.runs);
        marker(&main, &shown, f64::from(limit) + 0.5, &format!("limit {limit}"), colors.text);
    }
    scroll_ui(&mut side, |ui| {
        figure_ui(ui, "Best 5%", &best(report), BEST);
        figure_ui(ui, "Median", &median(report), MEDIAN);
        let mean = report.needed.mean().map_or("no win".into(), |mean| format!("{mean:.1}"));
        let explanation =
            format!("The mean over the games won within {horizon} {unit}. The others are left out.");
        figure_ui(ui, "Mean of those won", &mean, &explanation);
        let explanation =
            format!("The games that were still not won after {horizon} {unit}. No average counts them.");
        figure_ui(ui, "Never won", &part_of(report.never_won(), report.runs), &explanation);
        legend_ui(ui, &series.each_ref().map(|series| (series.color, series.name)));
    });
}

pub(super) fn losses_ui(ui: &mut Ui, report: &BatchReport, level: &Level) {
    const HELD_BACK: &str = "Each loss counts against the goal that had the largest share left.";
    let (mut main, mut side) = columns(ui, "Which goal held each loss back", HELD_BACK);
    let losses = report.runs - report.wins;
    if losses == 0 {
        empty_ui(&mut main, "The bot won every game.");
    } else {
        scroll_ui(&mut main, |ui| {
            for (index, (board, counts)) in level.boards().zip(&report.boards).enumerate() {
                for (&goal, &count) in board.goals.iter().zip(&counts.held_back_by) {
                    let share = count as f64 / losses as f64;
                    let name = capitalized(&level.about_board(index, &level.describe_goal(goal)));
                    figure_ui(ui, &name, &part_of(count, losses), HELD_BACK);
                    interval_bar_ui(ui, vec2(ui.available_width(), 8.0), Some((share, share)))
                        .on_hover_text(HELD_BACK);
                    ui.add_space(6.0);
                }
            }
        });
    }
    scroll_ui(&mut side, |ui| {
        figure_ui(
            ui,
            "Not won",
            &part_of(losses, report.runs),
            "The games that were not won within the limit.",
        );
        for (number, board) in (1..).zip(&report.boards).filter(|_| report.boards.len() > 1) {
            let explanation = "The games that were not won, and ended on this board.";
            figure_ui(
                ui,
                &format!("Lost on board {number}"),
                &part_of(board.losses, report.runs),
                explanation,
            );
        }
        let near = report
            .near_misses()
            .map_or("unknown".into(), |count| format!("{} of {}", thousands(count), thousands(losses)));
        let explanation = "The losses that three more moves, or the time for them, would have won. It is \
                           unknown for a very short limit.";
        figure_ui(ui, "Near misses", &near, explanation);
        let explanation = "The games that ended with no legal move, which no shuffle could fix.";
        figure_ui(ui, "Stuck", &part_of(report.stuck, report.runs), explanation);
        let explanation = "The games in which one move set off more than 1,000 waves.";
        figure_ui(ui, "Runaway", &part_of(report.runaway, report.runs), explanation);
    });
}

pub(super) fn cascades_ui(ui: &mut Ui, report: &BatchReport) {
    const WAVES: &str = "A wave is one round of matches. A move of one wave set off no cascade.";
    let (mut main, mut side) = columns(ui, "Moves by the number of waves that they set off", WAVES);
    let series = Series { name: "Moves", color: colors(ui).accent, counts: report.cascades.iter().collect() };
    histogram_ui(&mut main, "Waves", &[series], report.cascades.count());
    scroll_ui(&mut side, |ui| {
        figure_ui(ui, "Waves a move", &format!("{:.2}", report.cascades.mean().unwrap_or_default()), WAVES);
        let longest = report.cascades.iter().next_back().map_or(0, |(waves, _)| waves);
        figure_ui(ui, "Longest cascade", &thousands(longest), "The most waves that any one move set off.");
        let shuffles = format!("{:.2}", 100.0 * report.shuffles as f64 / report.moves.max(1) as f64);
        figure_ui(
            ui,
            "Shuffles in 100 moves",
            &shuffles,
            "How often the board had no move, and was shuffled.",
        );
        ui.separator();
        note_ui(ui, "Specials made in a game");
        let made = report.all_made_per_run().into_iter();
        let made: Vec<_> = made.filter(|&(_, count)| count > 0.0).collect();
        for &(kind, count) in &made {
            let explanation = "How many the bot made within the limit, on average.";
            figure_ui(ui, &capitalized(&kind.words()), &format!("{count:.2}"), explanation);
        }
        if made.is_empty() {
            ui.weak("None");
        }
    });
}

pub(super) fn scores_ui(ui: &mut Ui, report: &BatchReport, document: &mut Document) {
    const STARS: [&str; 3] = ["Nearly every win", "Half of the wins", "The best 15% of the wins"];
    let Some(level) = document.puzzle().match3() else { return };
    let colors = colors(ui);
    let explanation =
        "The score when the game was won or the limit was reached. The lines are the level's stars.";
    let (mut main, mut side) = columns(ui, "Games by their score", explanation);
    let series = [
        Series { name: "Won", color: colors.accent, counts: report.winning_scores.iter().collect() },
        Series {
            name: "Not won",
            color: colors.weak.gamma_multiply(0.6),
            counts: report.losing_scores.iter().collect(),
        },
    ];
    let shown = histogram_ui(&mut main, "Score", &series, report.runs);
    for (star, &score) in (1..).zip(&level.stars) {
        marker(&main, &shown, score.into(), &star.to_string(), colors.text);
    }
    let suggestion = report.suggested_stars();
    let stars = suggestion.map_or(Vec::new(), |suggestion| suggestion.distinct_stars());
    let mut is_taken = false;
    scroll_ui(&mut side, |ui| {
        let median = report.winning_scores.quantile(0.5).map_or("no win".into(), thousands);
        figure_ui(ui, "Median winning score", &median, "Half of the wins scored about this much or more.");
        legend_ui(ui, &series.each_ref().map(|series| (series.color, series.name)));
        ui.separator();
        let Some(suggestion) = suggestion else {
            note_ui(ui, "Stars can be suggested once the bot wins.");
            return;
        };
        note_ui(ui, "Suggested stars");
        let names = ["One star", "Two stars", "Three stars"];
        for ((name, score), who) in names.into_iter().zip(suggestion.stars).zip(STARS) {
            let explanation = format!("{who} would reach this score, with the move bonus.");
            figure_ui(ui, name, &thousands(score.into()), &explanation);
        }
        let explanation =
            "Points for each move to spare at a win. Without them, slow wins would earn more stars.";
        figure_ui(ui, "Move bonus", &thousands(suggestion.move_bonus.into()), explanation);
        let is_new = stars != level.stars || suggestion.move_bonus != level.move_bonus;
        let button = Button::new(if is_new { "Use these stars" } else { "These are the level's stars" });
        is_taken = ui.add_enabled(is_new, button).clicked();
    });
    if let Some(suggestion) = suggestion.filter(|_| is_taken) {
        edit_as_own_step(document, "use suggested stars", |level| {
            level.stars = stars;
            level.move_bonus = suggestion.move_bonus;
        });
    }
}
