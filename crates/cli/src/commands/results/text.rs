//! The tables and lists of `results`, for people.

use cluefall_project::format::{Rate, counted, duration, printable, short_id};
use cluefall_project::results::{PlayerFigures, bot_limit_left};

use super::report::{Report, Row};
use crate::output::columns::aligned;

const NONE: &str = "-";
/// The most levels that are named as not played.
const MAX_UNPLAYED: usize = 8;

pub(super) fn report(report: &Report<'_>, lists_attempts: bool) -> String {
    let playtest = report.playtest;
    let mut summary = format!(
        "{} by {}, from {}",
        counted(playtest.attempts().count(), "attempt"),
        counted(playtest.players, "player"),
        counted(playtest.files.len(), "file")
    );
    if !playtest.set_aside.is_empty() {
        summary += &format!("; {} set aside", playtest.set_aside.len());
    }
    let mut parts = vec![summary];
    parts.extend(section(&report.current, true, lists_attempts));
    if report.current.iter().any(|row| row.bot.is_some()) {
        let legend = "Only a win with no booster counts in people's rate, and giving up is a loss.";
        parts.push(format!("{legend}\nThe bot's figures are in brackets, measured by {}.", report.settings));
    }
    if !report.unplayed.is_empty() {
        let mut names = printable(&report.unplayed[..report.unplayed.len().min(MAX_UNPLAYED)].join(", "));
        if let more @ 1.. = report.unplayed.len().saturating_sub(MAX_UNPLAYED) {
            names += &format!(" and {more} more");
        }
        parts.push(format!("Not played as they are now: {names}"));
    }
    for (heading, rows) in [("OLDER VERSIONS", &report.older), ("OTHER LEVELS", &report.outside)] {
        parts.extend((!rows.is_empty()).then(|| format!("{heading}, which count in no figure above")));
        parts.extend(section(rows, false, lists_attempts));
    }
    parts.join("\n\n")
}

/// The table of each kind of level, and then what players wrote.
fn section(rows: &[Row<'_>], is_current: bool, lists_attempts: bool) -> Vec<String> {
    let name = |row: &Row<'_>| match is_current {
        true => printable(row.title),
        false => format!("{} @{}", printable(row.title), short_id(&row.results.version.to_string())),
    };
    let mut parts = Vec::new();
    for (is_nonogram, own) in [
        (false, ["level", "players", "attempts", "win rate", "likely", "to pass", "moves left", "time"]),
        (
            true,
            ["nonogram", "players", "attempts", "grade", "solved by", "solving time", "quickest", "slowest"],
        ),
    ] {
        let mut table =
            vec![own.into_iter().chain(["gave up", "stopped", "rating"]).map(String::from).collect()];
        for row in rows.iter().filter(|row| row.is_nonogram == is_nonogram) {
            let figures = &row.results.figures;
            let mut cells =
                vec![name(row), figures.players.to_string(), row.results.attempts.len().to_string()];
            cells.extend(if is_nonogram { nonogram_cells(row) } else { match3_cells(row) });
            cells.extend(shared_cells(figures));
            table.push(cells);
        }
        parts.extend((table.len() > 1).then(|| aligned(&table)));
    }
    for row in rows {
        let mut lines = notes(row);
        if lists_attempts && !row.results.attempts.is_empty() {
            lines.extend(attempts_table(row).lines().map(String::from));
        }
        parts.extend((!lines.is_empty()).then(|| format!("{}\n  {}", name(row), lines.join("\n  "))));
    }
    parts
}

fn or_none(text: Option<impl ToString>) -> String {
    text.map_or(NONE.into(), |text| text.to_string())
}

fn match3_cells(row: &Row<'_>) -> [String; 5] {
    let figures = &row.results.figures;
    let tenths = |number: Option<f64>| or_none(number.map(|number| format!("{number:.1}")));
    let mut cells = [
        or_none(figures.rate),
        or_none(figures.rate.map(|rate| rate.range())),
        tenths(figures.attempts_to_pass),
        or_none(figures.limit_left),
        or_none(figures.attempt_time.map(duration)),
    ];
    if let Some(bot) = &row.bot {
        cells[0] += &format!(" ({})", Rate::from(bot));
        cells[2] += &format!(" ({})", tenths(bot.attempts_per_win()));
        cells[3] += &format!(" ({})", or_none(bot_limit_left(bot)));
    }
    cells
}

fn nonogram_cells(row: &Row<'_>) -> [String; 5] {
    let figures = &row.results.figures;
    [
        or_none(row.grade),
        figures.passed.to_string(),
        or_none(figures.time_to_pass().map(duration)),
        or_none(figures.times_to_pass.first().copied().map(duration)),
        or_none(figures.times_to_pass.last().copied().map(duration)),
    ]
}

fn shared_cells(figures: &PlayerFigures) -> [String; 3] {
    [
        or_none(
            figures.usual_give_up().map(|moves| format!("{} at move {moves}", figures.gave_up_after.len())),
        ),
        or_none(Some(figures.stopped).filter(|&stopped| stopped > 0)),
        or_none(figures.rating().map(|rating| format!("{rating:.1} by {}", figures.rating_count()))),
    ]
}

/// The help that players had, their comments, and the problems that they reported.
fn notes(row: &Row<'_>) -> Vec<String> {
    let figures = &row.results.figures;
    let counts = [
        (figures.boosted, format!("used boosters or extra moves ({} won)", figures.boosted_wins)),
        (figures.hinted, "used hints".into()),
        (figures.unfinished, "unfinished".into()),
    ];
    let counts: Vec<_> =
        counts.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}")).collect();
    let mut lines = Vec::from_iter((!counts.is_empty()).then(|| format!("attempts: {}", counts.join(", "))));
    for given in row.results.opinions.iter().filter(|it| !it.opinion.comment.trim().is_empty()) {
        let rating = given.opinion.rating.map(|rating| format!(", {rating} of 5")).unwrap_or_default();
        lines.push(format!(
            "player {}{rating}: {}",
            short_id(&given.player),
            printable(&given.opinion.comment)
        ));
    }
    for attempt in &row.results.attempts {
        lines.extend(attempt.record.problems.iter().map(|problem| {
            let comment = if problem.comment.trim().is_empty() { "(no comment)" } else { &problem.comment };
            let id = short_id(&attempt.record.id);
            format!("problem in attempt {id}, after move {}: {}", problem.after_moves, printable(comment))
        }));
    }
    lines
}

fn attempts_table(row: &Row<'_>) -> String {
    let headings = ["attempt", "player", "outcome", "counts as", "moves", "time", "boosters", "hints"];
    let mut table = vec![headings.map(String::from).into()];
    table.extend(row.results.attempts.iter().map(|attempt| {
        let record = &attempt.record;
        vec![
            printable(&record.id),
            short_id(&attempt.player),
            record.outcome.to_string(),
            attempt.counted.name().replace('_', " "),
            attempt.moves_made().to_string(),
            duration(record.milliseconds),
            attempt.boosters.to_string(),
            record.hints.to_string(),
        ]
    }));
    aligned(&table)
}
