//! `cluefall play` on match-3 levels.

use serde_json::json;

use crate::{ONE_MOVE, OPEN_BOARD, TestDir};

#[test]
fn json_has_a_line_for_the_start_and_for_each_move() {
    let lines = TestDir::with(&[("a.ron", ONE_MOVE)]).json("play a.ron a1-a2 C2-C1 a1-b1");
    let none = [". . .", ". . ."];
    let mut start = json!({
        "legal": true, "waves": 0, "score": 0, "goals": [3], "moves_left": 3, "outcome": "playing",
        "board": ["r r g", "b y r"], "jelly": none, "locks": none, "legal_moves": ["c1-c2"],
    });
    let mut won = json!({
        "legal": true, "waves": 1, "score": 60, "goals": [0], "moves_left": 2, "outcome": "won",
        "board": ["p o w", "b y g"], "jelly": none, "locks": none, "legal_moves": [],
    });
    assert_eq!((lines.len(), &lines[0], &lines[2]), (4, &start, &won));
    start["legal"] = json!(false);
    start["reason"] = json!("the swap makes no match");
    won["legal"] = json!(false);
    won["reason"] = json!("the game is over");
    won["waves"] = json!(0);
    assert_eq!((&lines[1], &lines[3]), (&start, &won));
}

#[test]
fn json_shows_what_else_the_level_has() {
    let extras = r#""k k #"], chests: {"a3:b3": 2}, stars: [50, 9000], hazard: (), treasures: ["a2"],
        jelly: [". . .", "1 . .", ". . ."], carpet: [". . .", ". 1 .", ". . ."],
    queues"#;
    let level = ONE_MOVE.replace("],\n    queues", extras).replace("Moves(3)", "Seconds(10)");
    let lines = TestDir::with(&[("a.ron", &level)]).json("play a.ron c1-c2");
    let start = &lines[0];
    assert_eq!((start.get("moves_left"), &start["seconds_left"]), (None, &json!(10.0)));
    assert_eq!(start["carpet"], json!([". . .", ". 1 .", ". . ."]));
    assert_eq!((&start["chests"], &start["treasures"]), (&json!({"a3:b3": 2}), &json!(["a2:a2"])));
    assert!(start["hazard"].get("target").is_some());
    assert_eq!((&start["stars"], &lines[1]["stars"]), (&json!(0), &json!(1)));
}

#[test]
fn people_get_a_labelled_board() {
    let output = TestDir::with(&[("a.ron", ONE_MOVE)]).output("play a.ron a1-a2");
    let expected = "\
Start: playing
      board
      a   b   c
   1  r   r   g
   2  b   y   r
  waves        0
  score        0
  moves left   3
  goal         collect 3 red: 3 to go
  legal moves  c1-c2

Move a1-a2: not legal, so nothing changes
  reason       the swap makes no match
";
    assert_eq!(output, expected);
}

#[test]
fn the_seed_picks_the_deal_and_defaults_to_0() {
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD)]);
    assert_eq!(dir.json("play a.ron"), dir.json("play a.ron --seed 0"));
    assert_ne!(dir.json("play a.ron"), dir.json("play a.ron --seed 1"));
}

#[test]
fn a_file_that_does_not_load_gets_its_place_and_status_2() {
    let run = TestDir::with(&[("a.ron", &ONE_MOVE.replace("b y r", "b q r"))]).run("play a.ron");
    assert_eq!((run.status, &*run.stdout), (Some(2), ""));
    assert!(run.stderr.starts_with("a.ron:9:12: unknown token `q`\n 9 |         \"b q r\",\n"), "{run:?}");
}
