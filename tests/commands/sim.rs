use serde_json::json;

use crate::{Desk, ONE_MOVE, OPEN_BOARD};

#[test]
fn json_counts_a_certain_win() {
    let mut line =
        Desk::with(&[("a.ron", ONE_MOVE)]).json("sim a.ron --bot Random --runs 10 --seed 4").remove(0);
    let interval = line.as_object_mut().unwrap().remove("interval").unwrap();
    for (bound, expected) in [(0, 0.7225), (1, 1.0)] {
        assert!((interval[bound].as_f64().unwrap() - expected).abs() < 1e-4, "{interval}");
    }
    let expected = json!({
        "file": "a.ron", "bot": "random", "seed": 4, "runs": 10, "wins": 10, "win_rate": 1.0,
        "win_rate_by_limit": [0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        "stuck": 0, "runaway": 0, "shuffles": 0, "moves": 10, "waves": 10, "pieces": 30,
    });
    assert_eq!(line, expected);
}

#[test]
fn the_seed_changes_results_and_threads_do_not() {
    let desk = Desk::with(&[("a.ron", OPEN_BOARD)]);
    let results = |flags: &str| desk.json(&format!("sim a.ron --runs 300 {flags}")).remove(0);
    assert_eq!(results("--threads 1"), results("--threads 3"));
    assert_ne!(results("")["pieces"], results("--seed 1")["pieces"]);
    assert_eq!(results("--horizon 8")["win_rate_by_limit"].as_array().unwrap().len(), 9);
}

#[test]
fn one_bad_level_does_not_hide_the_others() {
    let files = [("a.ron", ONE_MOVE), ("b.ron", "Match3("), ("c.ron", ONE_MOVE), ("d.ron", "Rules()")];
    let run = Desk::with(&files).run("sim missing.ron . --runs 5");
    let rows: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.status, rows.len()), (Some(2), 3), "{run:?}");
    assert!(rows[1].contains("a.ron") && rows[2].contains("c.ron") && rows[2].contains("100.0%"), "{run:?}");
    assert!(run.stderr.contains("missing.ron: ") && run.stderr.contains("b.ron:1:"), "{run:?}");
}

#[test]
fn csv_keeps_a_file_name_as_text() {
    let output = Desk::with(&[("=1+1,a.ron", ONE_MOVE)]).output("sim =1+1,a.ron --bot random --runs 5 --csv");
    let rows: Vec<_> = output.lines().collect();
    assert!(rows[0].starts_with("file,bot,seed,runs,wins,win_rate,interval_low,interval_high,"), "{output}");
    assert!(rows[1].starts_with("\"'=1+1,a.ron\",random,0,5,5,1,0.56"), "{output}");
    assert!(rows[1].ends_with(",0,0,0,5,5,15"), "{output}");
}

#[test]
fn a_horizon_short_of_the_limit_gets_a_warning() {
    let desk = Desk::with(&[("a.ron", ONE_MOVE)]);
    let warns = |horizon: u32| {
        desk.run(&format!("sim a.ron --runs 5 --horizon {horizon}")).stderr.contains("not counted")
    };
    assert_eq!([2, 3].map(warns), [true, false]);
}
