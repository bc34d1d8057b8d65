//! `cluefall audit`, and the C# logger that feeds it.

use std::process::Command;

use serde_json::{Value, json};

use crate::TestDir;

const RIGHT: &str = "rules classic\nqueued\ng y b y\nboard\nr g r b\nb r y g\nswap b1-b2\nclear a1 b1 c1\nboard\ng y b b\nb g y g\n";
const ILLEGAL: &str = "board\nr g r b\nb r y g\nswap d1-d2\nboard\nr g r g\nb r y b\n";

#[test]
fn a_right_log_is_ok() {
    let dir = TestDir::with(&[("a.log", RIGHT)]);
    assert_eq!(dir.json("audit a.log"), [json!({"ok": true, "faults": []})]);
    assert_eq!(dir.output("audit a.log"), "1 step checked, up to the board at line 9: 0 faults\n");
}

#[test]
fn a_fault_has_its_line_and_cause_and_can_be_ignored() {
    let dir = TestDir::with(&[("a.log", ILLEGAL)]);
    let run = dir.run("audit a.log --json");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let fault = &report["faults"][0];
    assert_eq!((run.status, &report["ok"]), (Some(1), &json!(false)));
    assert_eq!(
        json!([fault["line"], fault["cause"], fault["cells"]]),
        json!([4, "illegal-move", ["d1", "d2"]])
    );
    assert!(dir.run("audit a.log").stdout.contains("\n  a.log:4: d1-d2"));
    assert!(dir.output("audit a.log --ignore illegal-move").ends_with("0 faults, and 1 ignored\n"));
}

#[test]
fn the_rules_come_from_the_log_or_from_the_flag() {
    let four = "rules mine.ron\nboard\nr g r r\nb r y g\nswap b1-b2\nboard\ng y b y\nb g y g\n";
    let dir = TestDir::with(&[("a.log", four), ("mine.ron", "Rules(shapes: [])")]);
    dir.output("audit a.log");
    assert!(dir.run("audit a.log --rules classic").stdout.starts_with("special-missing, 1 fault"));
}

#[test]
fn a_terminals_colours_are_not_part_of_a_log() {
    let colored: String = ILLEGAL.lines().map(|line| format!("\x1b[1;32m{line}\x1b[m\n")).collect();
    let [plain, colored] = [ILLEGAL, &colored].map(|log| TestDir::with(&[("a.log", log)]).run("audit a.log"));
    assert_eq!((colored.status, colored.stdout), (Some(1), plain.stdout));
}

#[test]
fn the_walk_through_shows_what_the_samples_print() {
    let root = env!("CARGO_MANIFEST_DIR");
    let manual = include_str!("../../docs/audit.md").replace('\r', "");
    let examples: Vec<&str> = manual.split("```console\n$ cluefall ").skip(1).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let (arguments, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        let printed = TestDir::with(&[]).command(arguments).current_dir(root).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap(), shown);
    }
}

#[test]
fn the_settings_that_explain_a_log_are_saved_as_rules_under_which_it_passes() {
    let log = "board\nb r y g\nr g r r\nswap b1-b2\nclear a2 b2 c2 d2\nboard\ng g b y\nb r- y g\n";
    let dir = TestDir::with(&[("a.log", log)]);
    let run = dir.run("audit a.log --json --save-rules house.ron");
    let proposal = &serde_json::from_str::<Value>(&run.stdout).unwrap()["proposal"];
    assert_eq!(
        *proposal,
        json!({"settings": [{"setting": "a four earns a line along", "steps": 1}], "faults_left": 0})
    );
    assert!(dir.output("audit a.log --rules house.ron").ends_with("0 faults\n"));
}

#[test]
fn what_cannot_be_used_is_never_ok() {
    let dir = TestDir::with(&[("a.log", RIGHT), ("empty.log", "")]);
    for arguments in
        ["empty.log", "none.log", "a.log --prefix M3", "a.log --ignore nothing", "a.log --rules no"]
    {
        let run = dir.run(&format!("audit {arguments} --json"));
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{arguments}");
    }
}

/// The exit status, each fault's line and cause, and each unchecked place's line and reason.
fn verdict(log: &str) -> Value {
    let run = TestDir::with(&[("a.log", log)]).run("audit a.log --json");
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(report["ok"], run.status == Some(0));
    let list = |field: &str, name: &str| {
        let entries = report[field].as_array().into_iter().flatten();
        Value::from_iter(entries.map(|entry| format!("{} {}", entry["line"], entry[name].as_str().unwrap())))
    };
    json!([run.status, list("faults", "cause"), list("unchecked", "reason")])
}

#[test]
fn a_log_that_ends_in_mid_step_is_judged_as_far_as_it_goes() {
    let start = "queued\ng y b y\nboard\nr g r b\nb r y g\n";
    for (ending, expected) in [
        ("", json!([2, [], []])),
        ("swap b1-b2\n", json!([2, [], ["6 no-board-after"]])),
        ("swap b1-", json!([2, [], ["6 cut-off"]])),
        ("swap b1-b2\nclear a1 b1 c1\n", json!([0, [], ["7 no-board-after"]])),
        ("swap b1-b2\nclear a1 b1\n", json!([1, ["7 partial-match"], ["7 no-board-after"]])),
        ("swap b1-b2\nclear a1 b1 c1 d2\n", json!([1, ["7 piece-lost"], ["7 no-board-after"]])),
        ("swap b1-b2\nclear a1 b1 c1 d2\nreset\n", json!([1, ["7 piece-lost"], ["7 no-board-after"]])),
        ("swap d1-d2\nclear a1 b1 c1\n", json!([1, ["6 illegal-move"], ["7 no-board-after"]])),
        ("swap b1-b2\nclear a1 b", json!([2, [], ["7 cut-off"]])),
        ("swap b1-b2\nclear d2 a", json!([1, ["7 piece-lost"], ["7 cut-off"]])),
        ("swap b1-b2\nboard\ng y b b\nb g", json!([0, [], ["7 cut-off"]])),
        ("swap b1-b2\nboard\ng y b b\nw g", json!([1, ["7 piece-lost"], ["7 cut-off"]])),
        ("swap b1-b2\nboard\n", json!([2, [], ["7 cut-off"]])),
        ("shuffle\n", json!([1, ["6 bad-shuffle"], ["6 no-board-after"]])),
        ("reset\nswap b1-b2\n", json!([2, [], ["7 no-board-before"]])),
    ] {
        assert_eq!(verdict(&format!("{start}{ending}")), expected, "{ending}");
    }
    let shown =
        TestDir::with(&[("a.log", &format!("{start}swap b1-b2\nclear a1 b1 c1\n"))]).output("audit a.log");
    assert!(
        shown.contains("a.log:7: no board follows")
            && shown.ends_with("1 step checked, up to line 7: 0 faults\n")
    );
}

#[test]
fn a_last_token_that_a_crash_cut_short_is_no_fault() {
    for (legend, whole, cut) in
        [("", "r*", "r"), ("", "x2r", "x"), ("legend 1=r 12=r*", "12", "1"), ("legend 12=r*", "12", "1")]
    {
        let log = |ending: &str| {
            let start = format!("{legend}\nqueued\ng y b y\nboard\nr g r b\nb r y {whole}\n");
            format!("{start}swap b1-b2\nclear a1 b1 c1\nboard\ng y b b\n{ending}")
        };
        assert_eq!(verdict(&log(&format!("b g y {whole}"))), json!([0, [], []]), "{whole}");
        assert_eq!(verdict(&log(&format!("b g y {cut}"))), json!([0, [], ["9 cut-off"]]), "{whole}");
        for wrong in [format!("b g y {cut}\n"), format!("w g y {cut}"), "b g y w".into()] {
            assert_ne!(
                TestDir::with(&[("a.log", &log(&wrong))]).run("audit a.log").status,
                Some(0),
                "{wrong}"
            );
        }
    }
}

#[test]
fn a_turn_of_two_waves_passes_and_a_fault_in_it_does_not() {
    let log = |last_row: &str| {
        format!(
            "rules plain\nboard\ny b y b c\nb y p y o\np g r p c\nr r g g b\nc o c o y\no c o c b\nswap c3-c4\n\
             board\no c o c c\ny o c b o\nb b y y c\np y p p b\nc o c o y\n{last_row}\n"
        )
    };
    assert_eq!(verdict(&log("o c o c b")), json!([0, [], []]));
    assert_eq!(verdict(&log("o c o c w")), json!([1, ["10 piece-changed"], []]));
}

#[test]
fn a_match_that_a_blast_passes_through_was_still_left_standing() {
    let log = "board\nb r p p g b\nr b r b g p\np r g g g r\nb p y| y y b\nr b p r b p\nclear c1 c2 c3 c4 c5 d4 e4\n\
               board\nb r b r p b\nr b y p g p\np r r b g r\nb p y g g b\nr b p r b p\n";
    assert_eq!(verdict(log), json!([1, ["7 match-left"], []]));
    assert!(!TestDir::with(&[("a.log", log)]).run("audit a.log").stdout.contains("settings"));
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_logger_compiles_with_mono_and_its_log_is_audited() {
    let dir = TestDir::with(&[
        ("CluefallLog.cs", include_str!("../../assets/unity/CluefallLog.cs")),
        ("LoggedGame.cs", include_str!("LoggedGame.cs")),
    ]);
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(dir.0.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    };
    run("mcs", &["-warnaserror", "-out:game.exe", "CluefallLog.cs", "LoggedGame.cs"]);
    std::fs::write(dir.0.path().join("Player.log"), run("mono", &["game.exe"])).unwrap();
    let report: Value = serde_json::from_str(&dir.run("audit Player.log --json").stdout).unwrap();
    let faults =
        report["faults"].as_array().unwrap().iter().map(|fault| json!([fault["cause"], fault["cells"]]));
    assert_eq!(faults.collect::<Vec<_>>(), vec![json!(["piece-lost", ["d1"]]); 2]);
}
