//! Writes a results file, as the playtest page does.

use serde_json::{Value, json};

use super::FORMAT;
use super::checksum::checksum;
use super::model::{AttemptRecord, ResultsFile};
use crate::json::save::feedback_fields;

/// The text of a results file, without its damaged entries. It is one line, with no line end.
pub fn write_results(file: &ResultsFile) -> String {
    let levels =
        file.levels.iter().map(|it| json!({"id": it.id, "version": it.version.to_string(), "text": it.text}));
    let opinions = file.opinions.iter().map(|it| {
        json!({
            "level": it.level, "version": it.version.to_string(), "given": it.given,
            "rating": it.rating.unwrap_or(0), "comment": it.comment,
        })
    });
    format!(
        r#"{{"format":{FORMAT},"kind":"results","pack":{},"player":{},"levels":{},"attempts":{},"opinions":{}}}"#,
        json!(file.pack),
        json!(file.player),
        Value::from_iter(levels),
        Value::from_iter(file.attempts.iter().map(|attempt| attempt_json(&file.player, attempt))),
        Value::from_iter(opinions),
    )
}

fn attempt_json(player: &str, attempt: &AttemptRecord) -> Value {
    let (feedback, lives) = attempt.feedback.map_or(("", 0), feedback_fields);
    let problems = attempt.problems.iter().map(|it| json!({"move": it.after_moves, "comment": it.comment}));
    let mut value = json!({
        "id": attempt.id, "level": attempt.level, "version": attempt.version.to_string(),
        "started": attempt.started, "last_played": attempt.last_played,
        "seed": attempt.seed.to_string(), "feedback": feedback, "lives": lives,
        "moves": attempt.moves, "times": attempt.times, "milliseconds": attempt.milliseconds,
        "hints": attempt.hints, "outcome": attempt.outcome.name(), "score": attempt.score.to_string(),
        "problems": Value::from_iter(problems),
    });
    value["checksum"] = checksum(player, &value).into();
    value
}
