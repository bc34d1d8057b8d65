//! The object of `results --json`.

use cluefall_project::results::{Attempt, PlayerRate, bot_limit_left};
use cluefall_sim::BatchReport;
use serde_json::{Value, json};

use super::report::{Report, Row};

pub(super) fn report(report: &Report<'_>, lists_attempts: bool) -> Value {
    let playtest = report.playtest;
    let rows = |rows: &[Row<'_>]| Value::from_iter(rows.iter().map(|it| row(it, lists_attempts)));
    let set_aside = playtest.set_aside.iter().map(|it| {
        json!({
            "file": it.file.to_string_lossy(), "level": it.entry.level, "entry": it.entry.name,
            "cause": it.entry.cause,
        })
    });
    let unusable = playtest
        .unusable
        .iter()
        .map(|it| json!({"file": it.path().to_string_lossy(), "error": it.to_string()}));
    json!({
        "files": playtest.files.len(), "players": playtest.players, "attempts": playtest.attempts().count(),
        "measured_by": report.settings.to_string(),
        "levels": rows(&report.current), "older_versions": rows(&report.older), "other_levels": rows(&report.outside),
        "set_aside": Value::from_iter(set_aside), "unusable_files": Value::from_iter(unusable),
    })
}

fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

fn row(row: &Row<'_>, lists_attempts: bool) -> Value {
    let results = row.results;
    let figures = &results.figures;
    let comments = results.opinions.iter().filter(|it| !it.opinion.comment.is_empty());
    let comments = comments
        .map(|it| json!({"player": it.player, "rating": it.opinion.rating, "comment": it.opinion.comment}));
    let problems = results.attempts.iter().flat_map(|attempt| {
        attempt.record.problems.iter().map(|it| {
            json!({"player": attempt.player, "attempt": attempt.record.id, "move": it.after_moves, "comment": it.comment})
        })
    });
    let mut value = json!({
        "id": results.level, "name": row.title, "version": results.version.to_string(),
        "kind": if row.is_nonogram { "nonogram" } else { "match3" },
        "players": figures.players, "passed": figures.passed, "attempts": results.attempts.len(),
        "counted": figures.rate.map_or(0, |rate| rate.attempts), "wins": figures.rate.map_or(0, |rate| rate.wins),
        "win_rate": figures.rate.map(PlayerRate::share), "interval": figures.rate.map(|rate| rate.interval),
        "attempts_to_pass": figures.attempts_to_pass, "moves_left": figures.limit_left,
        "attempt_seconds": figures.attempt_time.map(seconds),
        "seconds_to_pass": Value::from_iter(figures.times_to_pass.iter().copied().map(seconds)),
        "gave_up_after": figures.gave_up_after, "stopped": figures.stopped, "stopped_unpassed": figures.stopped_unpassed,
        "unfinished": figures.unfinished, "boosted": figures.boosted, "boosted_wins": figures.boosted_wins,
        "hinted": figures.hinted, "rating": figures.rating(), "ratings": figures.ratings,
        "comments": Value::from_iter(comments), "problems": Value::from_iter(problems),
        "bot": row.bot.as_ref().map(bot), "grade": row.grade.map(|grade| grade.to_string()),
    });
    if lists_attempts {
        value["each_attempt"] = results.attempts.iter().map(|it| attempt(it)).collect();
    }
    value
}

fn bot(report: &BatchReport) -> Value {
    json!({
        "runs": report.runs, "wins": report.wins, "win_rate": report.win_rate(), "interval": report.interval(),
        "attempts_to_pass": report.attempts_per_win(), "moves_left": bot_limit_left(report),
    })
}

fn attempt(attempt: &Attempt) -> Value {
    let record = &attempt.record;
    json!({
        "id": record.id, "player": attempt.player, "started": record.started, "seed": record.seed.to_string(),
        "outcome": record.outcome.name(), "counts_as": attempt.counted.name(), "moves": record.moves,
        "seconds": seconds(record.milliseconds), "boosters": attempt.boosters, "hints": record.hints,
        "score": record.score,
    })
}
