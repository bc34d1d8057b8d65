//! The worked examples of the rules in `tests/cases`.

use serde_json::Value;

use crate::TestDir;

/// Rows may be padded, and legal moves come in any order.
fn normalized(key: &str, value: &Value) -> Value {
    let texts = || value.as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    match key {
        "legal_moves" => texts().collect::<std::collections::BTreeSet<_>>().into_iter().collect(),
        "board" | "jelly" | "locks" => {
            texts().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
        }
        _ => value.clone(),
    }
}

fn check(cases: &str) {
    assert!(!cases.is_empty());
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let files = case["files"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str().unwrap()));
        let moves: Vec<&str> =
            case["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect();
        let turns =
            TestDir::with(&files.collect::<Vec<_>>()).json(&format!("play level.ron {}", moves.join(" ")));
        let expected = case["expect"].as_array().unwrap();
        assert_eq!(turns.len(), expected.len(), "{}", case["name"]);
        for (turn, expected) in turns.iter().zip(expected) {
            for (key, value) in expected.as_object().into_iter().flatten() {
                assert_eq!(normalized(key, &turn[key]), normalized(key, value), "{}: {key}", case["name"]);
            }
        }
    }
}

#[test]
fn pieces_and_specials_play_as_the_examples_show() {
    check(include_str!("../cases/basics.jsonl"));
}

#[test]
fn nonogram_clues_show_as_done_as_the_examples_show() {
    check(include_str!("../cases/feedback.jsonl"));
}

#[test]
fn obstacles_play_as_the_examples_show() {
    check(include_str!("../cases/obstacles.jsonl"));
}

#[test]
fn collapse_plays_as_the_examples_show() {
    check(include_str!("../cases/collapse.jsonl"));
}

#[test]
fn link_plays_as_the_examples_show() {
    check(include_str!("../cases/link.jsonl"));
}
