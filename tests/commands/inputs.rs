//! The commands on collapse and link games, and on boosters.

use serde_json::{Value, json};

use crate::{OPEN_BOARD, TestDir};

/// A level with a crate, a wall, a hole, a square of red and a pair of green.
fn level(rules: &str) -> String {
    format!(
        r#"Match3(format: 2, rules: "{rules}", colors: {{Red: 1, Green: 1, Blue: 1, Yellow: 1}}, limit: Moves(2),
    goals: [Collect(Red, 50)], walls: ["c1-d1"],
    board: ["r r g g", "r r b y", "g g r x1", "b y y #"])"#
    )
}

fn dir() -> TestDir {
    let [swap, collapse, link] = ["classic", "collapse", "link"].map(level);
    TestDir::with(&[("swap.ron", &swap), ("collapse.ron", &collapse), ("link.ron", &link)])
}

#[test]
fn an_illegal_move_changes_nothing_and_says_why() {
    let dir = dir();
    let swap = [
        ("a1-b1", "the swap makes no match"),
        ("a1-c1", "a1 and c1 are not neighbours"),
        ("c1-d1", "a wall stands between c1 and d1"),
        ("c3-d3", "the crate at d3 cannot be swapped"),
        ("a1", "this is a swap game"),
        ("a1-b1-b2", "this is a swap game"),
        ("c4-d4", "the board has no cell d4"),
        ("+hammer:z99", "the board has no cell z99"),
        ("+hammer", "`hammer` is used on one cell, as `+hammer:c4`"),
        ("+shuffle:a1", "`shuffle` takes no cell"),
        ("+free_swap:a1", "is used on two neighbours"),
        ("+free_swap:c3-d3", "the crate at d3 cannot be swapped"),
        ("+mallet:a1", "the rules have no booster `mallet`, only hammer, line,"),
    ];
    let collapse = [
        ("c2", "the blue piece at c2 is in no group of 2 or more"),
        ("c1", "in no group"),
        ("a1-b1", "this is a collapse game, in which a move is a tap"),
        ("a1-b1-b2", "this is a collapse game"),
    ];
    let link = [
        ("a1", "the path is too short: it needs 2"),
        ("a1-b1-a2", "the path is broken: b1 and a2 share only a corner"),
        ("a1-c3", "the path is broken: a1 and c3 are not neighbours"),
        ("c1-d1", "the path is broken: a wall stands between c1 and d1"),
        ("a1-b1-c1", "the path mixes colours: the green piece at c1"),
        ("c3-d3", "the crate at d3 cannot be in a path"),
        ("a1-b1-a1", "comes to a1 twice"),
        ("a1-a1", "comes to a1 twice"),
        ("a1-b1-b2-a2-a1-b1", "goes on after its loop has closed at a1"),
    ];
    for (input, cases) in [("swap", &swap[..]), ("collapse", &collapse), ("link", &link)] {
        let moves: Vec<_> = cases.iter().map(|&(chosen, _)| chosen).collect();
        let command = format!("play {input}.ron {}", moves.join(" "));
        let text = dir.output(&command);
        let mut turns = dir.json(&command);
        let start = turns.remove(0);
        assert_eq!(start.get("input").and_then(Value::as_str).unwrap_or("swap"), input);
        for ((chosen, words), mut turn) in cases.iter().zip(turns) {
            let reason = turn.as_object_mut().unwrap().remove("reason").unwrap_or_default();
            assert!(reason.as_str().is_some_and(|it| it.contains(words)), "{input} {chosen}: {reason}");
            assert!(text.contains(words), "{text}");
            assert_eq!(std::mem::replace(&mut turn["legal"], json!(true)), false);
            assert_eq!(turn, start);
        }
    }
}

#[test]
fn boosters_cost_no_move_and_extra_moves_undo_a_loss() {
    let dir = dir();
    dir.amend("link.ron", "Moves(2)", "Moves(1)");
    let turns = dir.json("play link.ron +HAMMER:D3 a1-b1 +shuffle +extra_moves +head_start");
    let column = |name| Value::from_iter(turns.iter().map(|turn| turn[name].clone()));
    assert_eq!(column("moves_left"), json!([1, 1, 0, 0, 5, 5]));
    assert_eq!(column("boosters_used"), json!([null, 1, 1, 1, 2, 2]));
    assert_eq!(column("outcome"), json!(["playing", "playing", "lost", "lost", "playing", "playing"]));
    let too_late = "`head_start` can be used only before the first move";
    assert_eq!(column("reason"), json!([null, null, null, "the game is over", null, too_late]));
    assert!(!turns[1]["board"].to_string().contains("x1"));
}

#[test]
fn a_replay_keeps_taps_paths_and_boosters() {
    let dir = dir();
    for (input, chosen) in [("collapse", "b2"), ("link", "a1-b1-b2-a2-a1")] {
        let moves = format!("{chosen} +line:a3 +shuffle +head_start +extra_moves");
        let played = dir.json(&format!("play {input}.ron {moves} --seed 3 --save-replay game.ron"));
        assert_eq!(played[5]["boosters_used"], 3);
        assert_eq!(dir.json("play game.ron"), played);
        dir.amend("game.ron", "+line:a3", "+line:a2");
        let run = dir.run("play game.ron");
        assert!(run.status == Some(1) && run.stdout.contains("move 2 (+line:a2) differs"), "{run:?}");
    }
}

#[test]
fn sim_shows_what_each_booster_is_worth() {
    for input in ["classic", "collapse", "link"] {
        let level = OPEN_BOARD.replace("classic", input).replace("Red, 12", "Red, 8");
        let dir = TestDir::with(&[("a.ron", &level), ("b.ron", &level.replace("Moves(6)", "Moves(11)"))]);
        let command = "sim a.ron --runs 40 --bot priority --boosters";
        let row = &dir.json(command)[0];
        let worths = row["boosters"].as_array().unwrap();
        let extra = worths.iter().find(|worth| worth["booster"] == "extra_moves").unwrap();
        let with_longer_limit = &dir.json("sim b.ron --runs 40 --bot priority")[0]["win_rate"];
        assert_eq!((worths.len(), &extra["title"]), (6, &json!("+5 moves")));
        assert_eq!(
            [&extra["win_rate_without"], &extra["win_rate_with"]],
            [&row["win_rate"], with_longer_limit]
        );
        assert!(extra["change"].as_f64().unwrap() > 0.0, "{input}: {extra}");

        let text = dir.output(command);
        let line = text.lines().find(|line| line.starts_with("  with +5 moves, ")).unwrap_or_default();
        assert!(line.contains("% becomes "), "{text}");
        let csv = dir.output(&format!("{command} --csv"));
        let header = "file,bot,booster,title,used,win_rate_without,win_rate_with,change,interval_low,interval_high,clear\n";
        assert!(csv.starts_with(header) && csv.lines().count() == 7 && csv.contains(",'+5 moves,"), "{csv}");
        assert_eq!(dir.run(&format!("{command} --csv --heat")).status, Some(2));
    }
}

#[test]
fn rules_shows_the_input_and_the_boosters() {
    let dir = TestDir::with(&[("house.ron", r#"Rules(extends: "link", min_group: 3, boosters: [])"#)]);
    let text = dir.output("rules collapse");
    assert!(text.contains("A move is a tap") && text.contains("\nBoosters\n  hammer  "), "{text}");
    let rules = &dir.json("rules collapse")[0];
    assert_eq!([&rules["input"], &rules["boosters"][4]["title"]], ["collapse", "+5 moves"]);
    let house = dir.output("rules house.ron");
    assert!(house.contains("through 3 or more") && !house.contains("Boosters"), "{house}");
    dir.put("again.ron", &dir.output("rules house.ron --source"));
    assert_eq!(dir.json("rules again.ron"), dir.json("rules house.ron"));
}

#[test]
fn diff_names_a_change_of_input_or_of_a_booster() {
    let dir = dir();
    let changes = dir.run("diff collapse.ron link.ron --no-sim").stdout;
    assert!(changes.contains("rules.input: collapse -> link\n"), "{changes}");
    let boosters = |moves| {
        format!(r#"Rules(boosters: [(name: "more", used: AnyTime, effects: [AddMoves(amount: {moves})])])"#)
    };
    dir.put("three.ron", &boosters(3));
    dir.put("four.ron", &boosters(4));
    assert_eq!(
        dir.run("diff three.ron four.ron").stdout,
        "boosters: more: It gives the player 3 moves. -> more: It gives the player 4 moves.\n"
    );
}
