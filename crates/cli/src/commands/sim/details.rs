//! One level's figures for people, with the bots side by side.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::iter::once;

use cluefall_core::match3::{Level, Name};
use cluefall_core::{Cell, Grid};
use cluefall_project::format::{Rate, goals_in_words, kind_of_game, percent, worth_in_words};
use cluefall_sim::PairedChange;
use cluefall_sim::match3::{BoosterWorth, Histogram, ObstacleEffect};

use super::arguments::Arguments;
use super::measured::{BotResults, LevelResults};
use crate::output::columns::aligned;

/// Cascades of this many waves or more share a row.
const LONG_CASCADE: u64 = 5;

pub(super) fn details(results: &LevelResults, arguments: &Arguments) -> String {
    let mut sections = vec![figures_table(results, arguments.target)];
    sections.extend(arguments.curve.then(|| curve(results)));
    for measured in &results.by_bot {
        let bot_name = measured.player.label();
        for (index, (board, report)) in results.level.boards().zip(&measured.report.boards).enumerate() {
            let Some(heat) = &report.heat else { continue };
            let heading = |text| format!("{bot_name}: {}", results.level.about_board(index, text));
            let matches = heat_map(&board, &heat.matches, report.moves);
            sections.push(format!("{}\n{matches}", heading("% of moves in which each cell is in a match")));
            let standing = heat_map(&board, &heat.obstacles_left, report.losses);
            sections.push(format!(
                "{}\n{standing}",
                heading("% of losses that leave something standing in each cell")
            ));
        }
        sections.extend(measured.effects.iter().map(|effects| what_if(&bot_name, effects)));
        sections.extend(measured.worths.iter().map(|worths| boosters(&bot_name, worths)));
    }
    sections.join("\n\n")
}

pub(super) fn target_limit(measured: &BotResults, target: f64) -> String {
    let fit = measured.limit_for(target);
    fit.map_or("not reached".into(), |fit| format!("{} ({})", fit.limit.amount(), fit.win_rate.rate()))
}

pub(super) fn target_heading(target: f64) -> String {
    format!("limit for {}%", (target * 1e4).round() / 100.0)
}

/// A figure to two decimals, or a dash where there is none.
pub(super) fn or_dash(figure: Option<impl Display>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.2}"))
}

fn figures_table(results: &LevelResults, target: Option<f64>) -> String {
    let unit = results.unit();
    let bots = &results.by_bot;
    let kind = kind_of_game(&results.level);
    let comma = if kind.is_empty() { "" } else { ", " };
    let title = format!("{} ({kind}{comma}{} {unit})", results.file, results.level.limit.amount());
    let mut rows = vec![once(title).chain(bots.iter().map(|bot| bot.player.label())).collect()];
    let mut row = |label: &str, figure: &dyn Fn(&BotResults) -> String| {
        rows.push(once(format!("  {label}")).chain(bots.iter().map(figure)).collect());
    };
    row("runs", &|bot| bot.report.runs.to_string());
    row("win rate", &|bot| Rate::from(&bot.report).marked(results.level.is_approximate()));
    row("95% interval", &|bot| Rate::from(&bot.report).range());
    row("attempts per win", &|bot| or_dash(bot.report.attempts_per_win()));
    if let Some(target) = target {
        row(&target_heading(target), &|bot| target_limit(bot, target));
    }
    row(&format!("{unit} needed, best 5%"), &|bot| or_dash(bot.report.best_needed()));
    row(&format!("{unit} needed, median"), &|bot| or_dash(bot.report.median_needed()));
    row(&format!("{unit} needed, mean of those that won"), &|bot| or_dash(bot.report.needed.mean()));
    let horizon = bots.first().map_or(0, |bot| bot.report.horizon);
    row(&format!("runs not won in {horizon} {unit}"), &|bot| bot.report.never_won().to_string());
    row("near misses", &|bot| or_dash(bot.report.near_misses()));
    let board_count = results.level.board_count();
    for index in (0..board_count).filter(|_| board_count > 1) {
        row(&format!("lost on board {}", index + 1), &|bot| bot.report.boards[index].losses.to_string());
    }
    for (index, goal) in goals_in_words(&results.level).iter().enumerate() {
        row(&format!("held back by: {goal}"), &|bot| or_dash(bot.held_back_by().nth(index)));
    }
    for name in in_order(&results.level, bots.iter().flat_map(|bot| bot.report.lost_to.keys().copied())) {
        row(&format!("lost to: {}", results.level.title(name, false)), &|bot| {
            bot.report.lost_to.get(&name).unwrap_or(&0).to_string()
        });
    }
    row("stuck", &|bot| bot.report.stuck.to_string());
    row("runaway", &|bot| bot.report.runaway.to_string());
    row("shuffles", &|bot| bot.report.shuffles.to_string());
    let made = bots.iter().flat_map(|bot| bot.report.all_made_per_run()).map(|(name, _)| name);
    for name in in_order(&results.level, made) {
        row(&format!("{} made per run", results.level.title(name, true)), &|bot| {
            let made = bot.report.all_made_per_run().into_iter().find(|&(made, _)| made == name);
            or_dash(Some(made.map_or(0.0, |(_, mean)| mean)))
        });
    }
    for waves in 1..=LONG_CASCADE {
        let (most, more) = if waves == LONG_CASCADE { (u64::MAX, " or more") } else { (waves, "") };
        row(&format!("cascades of {waves}{more}"), &|bot| {
            let cascades = &bot.report.cascades;
            let moves = cascades.count_up_to(most) - cascades.count_up_to(waves - 1);
            percent(moves as f64 / cascades.count().max(1) as f64)
        });
    }
    row("longest cascade", &|bot| or_dash(bot.report.cascades.quantile(1.0)));
    let spread = |scores: &Histogram| {
        scores
            .quantile(0.05)
            .zip(scores.quantile(0.95))
            .map_or("-".into(), |(low, high)| format!("{low}-{high}"))
    };
    row("winning scores, median", &|bot| or_dash(bot.report.winning_scores.quantile(0.5)));
    row("winning scores, middle 90%", &|bot| spread(&bot.report.winning_scores));
    row("losing scores, median", &|bot| or_dash(bot.report.losing_scores.quantile(0.5)));
    row("losing scores, middle 90%", &|bot| spread(&bot.report.losing_scores));
    row("suggested stars", &|bot| {
        bot.report
            .suggested_stars()
            .map_or("-".into(), |it| it.stars.map(|score| score.to_string()).join("/"))
    });
    row("  with a move bonus of", &|bot| or_dash(bot.report.suggested_stars().map(|it| it.move_bonus)));
    aligned(&rows)
}

/// Each of some elements and groups once, in the order of a level's rules.
fn in_order(level: &Level, names: impl Iterator<Item = Name>) -> Vec<Name> {
    let elements = level.elements();
    let mut names = Vec::from_iter(BTreeSet::from_iter(names));
    names.sort_by_key(|&name| elements.iter().position(|element| element.is_called(name)));
    names
}

fn curve(results: &LevelResults) -> String {
    let curves: Vec<_> = results.by_bot.iter().map(BotResults::curve).collect();
    let headings = results.by_bot.iter().flat_map(|bot| [bot.player.label(), "runs".into()]);
    let mut rows = vec![once(results.unit().into()).chain(headings).collect()];
    for limit in 0..curves.first().map_or(0, Vec::len) {
        if curves.iter().any(|curve| curve[limit].1 > 0) {
            let cells = curves.iter().flat_map(|curve| {
                let (estimate, needed) = curve[limit];
                [Rate::from(estimate).to_string(), needed.to_string()]
            });
            rows.push(once(limit.to_string()).chain(cells).collect());
        }
    }
    format!(
        "Win rate at each limit where it rises, and the runs that needed just that much\n{}",
        aligned(&rows)
    )
}

/// Counts as percentages of `total`, laid out as the board.
fn heat_map(board: &Level, counts: &Grid<u64>, total: u64) -> String {
    let letters = (0..counts.width()).map(|x| format!("{:>3}", Cell::column_name(x)));
    let mut rows = vec![once(String::new()).chain(letters).collect()];
    let token = |cell| match counts[cell] {
        _ if !board.has_cell(cell) => "#".into(),
        0 => ".".into(),
        count => format!("{:.0}", 100.0 * count as f64 / total as f64),
    };
    for y in 0..counts.height() {
        let tokens = (0..counts.width()).map(|x| token(Cell::new(x, y)));
        rows.push(once(format!("{:4}", y + 1)).chain(tokens).collect());
    }
    aligned(&rows)
}

fn what_if(bot_name: &str, effects: &[ObstacleEffect]) -> String {
    if effects.is_empty() {
        return format!("{bot_name}: the level has no obstacle to take away");
    }
    let mut effects = effects.to_vec();
    effects.sort_by(|a, b| b.change.difference.abs().total_cmp(&a.change.difference.abs()));
    let mut rows =
        vec![vec![format!("{bot_name}: win rate without"), "points".into(), "95% interval".into()]];
    rows.extend(effects.iter().map(|effect| change_row(&effect.without, effect.change)));
    aligned(&rows)
}

fn boosters(bot_name: &str, worths: &[BoosterWorth]) -> String {
    if worths.is_empty() {
        return format!("{bot_name}: the rules have no boosters");
    }
    let mut rows =
        vec![vec![format!("{bot_name}: win rate with one booster"), "points".into(), "95% interval".into()]];
    let words = |worth| worth_in_words(worth).replace(char::is_control, " ");
    rows.extend(worths.iter().map(|worth| change_row(&words(worth), worth.change)));
    aligned(&rows)
}

fn change_row(label: &impl Display, change: PairedChange) -> Vec<String> {
    vec![
        format!("  {label}"),
        format!("{:+.1}", 100.0 * change.difference),
        format!("{:+.1} to {:+.1}", 100.0 * change.interval.0, 100.0 * change.interval.1),
        if change.is_significant() { "" } else { "no clear change" }.into(),
    ]
}
