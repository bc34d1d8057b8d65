//! Files and attempts that are damaged, edited, or only saved in another way.

use std::fs;

use cluefall_core::match3::Outcome;
use cluefall_files::results::{AttemptOutcome, AttemptRecord};
use serde_json::{Value, json};

use super::player::Player;
use super::{GATE, STAIRS, WASTE, WIN, dir_with, results};

/// A win, a loss and a nonogram.
fn ann() -> Player {
    let mut ann = Player::named("ann");
    ann.play("gate", GATE, 0, &[WIN]);
    ann.play("gate", GATE, 0, &[WASTE]);
    ann.rate(3, "Zoë says ☺");
    ann.play("stairs", STAIRS, 0, &["a1 a2", "b2"]);
    ann
}

#[track_caller]
fn assert_set_aside(text: String, message: &str, attempts: u64) {
    let run = dir_with(GATE, &[text]).run("results levels inbox/1.json --runs 5 --json");
    assert!(run.status == Some(1) && run.stderr.starts_with("set aside: inbox/1.json: "), "{run:?}");
    assert!(run.stderr.contains(message), "{run:?}");
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["attempts"], attempts, "{message}");
}

#[test]
fn an_edited_field_sets_its_attempt_aside_by_name_and_the_rest_count() {
    for (place, value, message, attempts) in [
        ("/attempts/1/milliseconds", json!(5), "level The gate, attempt ann2: its checksum does not fit", 2),
        ("/attempts/1/outcome", json!("won"), "attempt ann2: its checksum", 2),
        ("/attempts/1/outcome", json!("drew"), "attempt ann2: `outcome` is not won, lost", 2),
        (
            "/attempts/1/moves",
            json!(vec!["a1"; 10_001]),
            "attempt ann2: there are more moves than the limit",
            2,
        ),
        ("/attempts/1/hints", json!(-1), "attempt ann2: `hints` is not a whole number", 2),
        ("/attempts/1/problems", json!([{"move": 2}]), "attempt ann2: `problems` is not", 2),
        (
            "/attempts/1",
            json!({"level": "gate"}),
            "level The gate, attempt 2: the field `moves` is missing",
            2,
        ),
        ("/attempts/1", json!(7), "attempt 2: it is not a readable JSON object", 2),
        ("/opinions/0/rating", json!(6), "level The gate, opinion 1: `rating` is not from 0 to 5", 3),
        (
            "/levels/1/text",
            json!(STAIRS.replace("#.", ".#")),
            "attempt ann3: the file's copy of its level is not",
            2,
        ),
        (
            "/levels/0/text",
            json!("Replay("),
            "attempt ann2: the file's copy of its level cannot be played",
            1,
        ),
        ("/levels/1", json!(null), "attempt ann3: the file has no readable copy", 2),
    ] {
        let mut file: Value = serde_json::from_str(&ann().text()).unwrap();
        *file.pointer_mut(place).unwrap() = value;
        assert_set_aside(file.to_string(), message, attempts);
    }
}

#[test]
fn an_edit_with_a_new_checksum_is_found_by_replaying() {
    type Edit = fn(&mut AttemptRecord);
    let edits: [(usize, Edit, &str); 7] = [
        (
            1,
            |it| it.outcome = AttemptOutcome::Game(Outcome::Won),
            "its outcome is won, but its moves give lost",
        ),
        (1, |it| it.outcome = AttemptOutcome::GaveUp, "its outcome is gave_up, but its moves give lost"),
        (0, |it| it.score = 99_999, "its score is 99999, but its moves give"),
        (0, |it| it.moves[0] = "a1-a2".into(), "move 1 (a1-a2) is illegal: the swap makes no match"),
        (0, |it| it.times.clear(), "`times` is not a time for each move"),
        (2, |it| it.moves[1] = "b1".into(), "its outcome is won, but its moves give playing"),
        (2, |it| it.moves[1] = "z9".into(), "move 2 (z9) is illegal: it marks no cell"),
    ];
    for (index, edit, message) in edits {
        let mut ann = ann();
        edit(&mut ann.0.attempts[index]);
        assert_set_aside(ann.text(), &format!("attempt ann{}: {message}", index + 1), 2);
    }
}

#[test]
fn a_file_with_more_play_than_the_limit_is_not_played_to_its_end() {
    let mut ann = ann();
    let attempt = ann.play("stairs", STAIRS, 0, &["a1"]);
    attempt.moves[0] = "a1 ".repeat(1_100_000);
    let again = AttemptRecord { id: "ann5".into(), ..attempt.clone() };
    ann.0.attempts.push(again);
    assert_set_aside(ann.text(), "attempt ann5: the file has more play than the limit", 4);
}

#[test]
fn a_file_that_is_not_results_says_why_and_stops_no_other() {
    let text = ann().text();
    for (bad, reason) in [
        (String::new(), "this is not a file of playtest results"),
        (GATE.into(), "this is not a file of playtest results"),
        (r#"{"format":1,"kind":"save"}"#.into(), "this is not a file of playtest results"),
        (text.replacen("\"format\":1", "\"format\":NaN", 1), "1:11: expected value"),
        (text[..text.len() / 2].into(), "the file ends too soon"),
        (text.replacen("\"format\":1", "\"format\":2", 1), "from a newer Cluefall"),
        (text.replace("\"player\"", "\"who\""), "the field `player` is missing"),
        (
            text.replace("\"attempts\":[", &format!("\"attempts\":[{}", "0,".repeat(10_000))),
            "more attempts than the limit",
        ),
        (text.clone() + &" ".repeat(16 << 20), "larger than the limit of 16 MiB"),
    ] {
        let run =
            dir_with(GATE, &[bad, text.clone()]).run("results levels inbox/1.json inbox/2.json --runs 5");
        assert!(run.status == Some(2) && run.stderr.starts_with("inbox/1.json:"), "{run:?}");
        assert!(run.stderr.contains(reason) && run.stdout.starts_with("3 attempts by 1 player"), "{run:?}");
    }
}

#[test]
fn a_file_that_another_program_saved_again_reads_the_same() {
    let text = ann().text();
    let dir = dir_with(GATE, std::slice::from_ref(&text));
    let wanted = results(&dir);
    let sorted = format!("{:#}", serde_json::from_str::<Value>(&text).unwrap()).replace('\n', "\r\n");
    let fractions =
        text.replace("\"format\":1", "\"format\":1.0").replace(":1000,", ":1e3,").replace("[1000", "[1000.0");
    let utf16 = format!("\u{feff}{sorted}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [format!("\u{feff}{text}\n").into_bytes(), sorted.into_bytes(), fractions.into_bytes(), utf16]
    {
        fs::write(dir.0.path().join("inbox/1.json"), bytes).unwrap();
        assert_eq!(results(&dir), wanted);
    }
}
