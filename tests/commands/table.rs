//! `cluefall table`: only what was edited in the sheet is applied, and nobody's work is lost.

use std::fs;

use cluefall_project::pack::Pack;
use cluefall_project::spreadsheet::TableEdits;

use crate::TestDir;

fn level(name: &str) -> String {
    format!(
        r#"Match3(name: "{name}", rules: "classic", colors: {{Red: 1, Green: 1, Blue: 1, Yellow: 1}}, limit: Moves(5),
    goals: [Collect(Red, 5)], board: [". . . .", ". . . .", ". . . .", ". . . ."],
    properties: {{"speed": 1.125, "on": true, "sku": "0042", "big": 9007199254740993}})"#
    )
}

/// Two levels, and their table in `t.csv`.
fn dir() -> TestDir {
    let pack = r#"Pack(runs: 5, levels: [(file: "a.ron"), (file: "002.ron")])"#;
    let dir = TestDir::with(&[("a.ron", &level("Gate")), ("002.ron", &level("007")), ("pack.ron", pack)]);
    dir.put("t.csv", &dir.output("table ."));
    dir
}

const APPLY: &str = "table . --from t.csv --apply";

#[track_caller]
fn assert_refused(dir: &TestDir, command: &str, words: &str) {
    let levels = || ["a.ron", "002.ron"].map(|file| dir.text(file));
    let before = levels();
    let run = dir.run(command);
    assert!(run.status == Some(2) && (run.stdout.contains(words) || run.stderr.contains(words)), "{run:?}");
    assert_eq!(levels(), before);
}

#[test]
fn an_old_sheet_keeps_what_colleagues_changed_since() {
    let dir = dir();
    dir.amend("a.ron", "Gate", "Their name");
    dir.amend("002.ron", "Moves(5)", "Moves(30)");
    dir.amend("t.csv", "Gate,5,", "Gate,9,");
    assert_eq!(dir.output(APPLY), "a.ron: limit: 5 -> 9\n");
    assert!(dir.text("a.ron").contains("Their name") && dir.text("a.ron").contains("Moves(9)"));
    assert!(dir.text("002.ron").contains("Moves(30)"));
    assert_eq!(dir.output(APPLY), "");
}

#[test]
fn a_cell_that_both_changed_stops_everything_unless_the_sheet_is_to_win() {
    let dir = dir();
    dir.amend("002.ron", "Moves(5)", "Moves(30)");
    dir.amend("t.csv", "Gate,5,", "Gate,9,");
    dir.amend("t.csv", "007,5,", "007,9,");
    assert_refused(&dir, APPLY, "002.ron: limit: 30 -> 9\n  conflict: the level has changed too; it had `5`");
    let changes = dir.json("table . --from t.csv");
    assert!(changes[0]["conflict"].is_null() && changes[1]["conflict"].is_string());
    dir.output(&format!("{APPLY} --overwrite"));
    assert!(dir.text("002.ron").contains("Moves(9)"));
}

#[test]
fn a_sheet_from_the_first_release_is_listed_and_reverts_nothing() {
    let dir = dir();
    dir.put(
        "t.csv",
        "file,name,limit,goals,colors,tags,win_rate,approximate\n\
         a.ron,Gate,4,collect 5 red,red green blue yellow,,1,FALSE\n\
         002.ron,7,5,collect 5 red,red green blue yellow,,1,FALSE\n",
    );
    assert_eq!(dir.json("table . --from t.csv").len(), 1);
    assert_refused(&dir, APPLY, "may be an old value");
}

#[test]
fn a_damaged_or_misplaced_record_of_the_original_is_refused() {
    let dir = dir();
    let table = dir.text("t.csv");
    let records: Vec<_> = table.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    dir.put("t.csv", &table.replace(records[1], &records[1].replacen("Ij", "Ik", 1)));
    assert_refused(&dir, APPLY, "it has been changed");
    dir.put("t.csv", &table.replace(records[1], records[2]));
    assert_refused(&dir, APPLY, "was written for 002.ron");
}

#[test]
fn a_spreadsheets_reformatting_is_no_edit_and_an_edit_beside_it_is() {
    let dir = dir();
    let reformatted = [
        (",007,", ",7,"),
        (",0042,", ",42,"),
        (",1.125,", ",1125,"),
        (",true,", ",WAHR,"),
        (",9007199254740993,", ",\"9,00719925474099E+015\","),
    ];
    reformatted
        .iter()
        .for_each(|(written, saved)| dir.put("t.csv", &dir.text("t.csv").replace(written, saved)));
    assert_eq!(dir.output(APPLY), "");
    dir.amend("t.csv", ",WAHR,", ",FALSCH,");
    dir.amend("t.csv", ",1125,", ",\"1,5\",");
    assert_eq!(dir.output(APPLY), "a.ron: on: true -> false\na.ron: speed: 1.125 -> 1.5\n");
    assert!(dir.text("a.ron").contains(r#""on": false, "sku": "0042", "speed": 1.5}"#));
}

#[test]
fn a_sheet_typed_by_hand_says_just_what_it_has() {
    for (sheet, changes) in [
        ("file,limit,name,goals\na.ron,20", "a.ron: limit: 5 -> 20\n"),
        ("id,name\n2,7", "002.ron: name: 007 -> 7\n"),
        ("file,id,sku\nA.RON,a,", "a.ron: sku: 0042 -> (none)\n"),
        ("file,goals\na.ron,\"score 5,000\"", "a.ron: goals: collect 5 red -> score 5000\n"),
        ("file,stars\na.ron,1 000 4 000 9 000", "a.ron: stars: (none) -> 1000 4000 9000\n"),
        ("file,limit\na.ron,\"1,200 s\"", "a.ron: limit: 5 -> 1200 s\n"),
        ("file,limit\na.ron,2.00E+01", "a.ron: limit: 5 -> 20\n"),
        ("file,speed\na.ron,\"1,125\"", ""),
    ] {
        let dir = TestDir::with(&[("a.ron", &level("Gate")), ("002.ron", &level("007")), ("t.csv", sheet)]);
        assert_eq!(dir.output(APPLY), changes, "{sheet}");
    }
    let dir = dir();
    for (sheet, words) in [
        ("file,limit,name,goals\na.ron,20,,", "would erase"),
        ("file,speed\na.ron,\"1,250\"", "could be 1.25 or 1250"),
        ("file,id,limit\na.ron,other,9", "t.csv:2:7: the id of a.ron is `a`"),
    ] {
        dir.put("t.csv", sheet);
        assert_refused(&dir, APPLY, words);
    }
}

#[test]
fn a_level_that_is_saved_meanwhile_keeps_that_change() {
    let dir = dir();
    dir.put("t.csv", "file,limit\na.ron,9\n002.ron,9");
    let pack = Pack::open(dir.0.path()).unwrap();
    let amendments = TableEdits::load(&pack, &dir.0.path().join("t.csv")).unwrap();
    dir.amend("002.ron", "Moves(5)", "Moves(30)");
    assert!(amendments.save(&pack).unwrap_err().to_string().contains("changed to `30`"));
    assert_eq!(dir.text("a.ron"), level("Gate"));
    dir.put("002.ron", &level("Their name"));
    amendments.save(&pack).unwrap();
    assert!(dir.text("002.ron").contains("Their name") && dir.text("002.ron").contains("Moves(9)"));
}

#[test]
#[cfg(unix)]
fn two_runs_at_once_lose_nothing() {
    let dir = TestDir::with(&[]);
    let files = Vec::from_iter((0..30).map(|number| format!("l{number}.ron")));
    files.iter().for_each(|file| dir.put(file, &level("Gate")));
    let runs = [("limit", "77"), ("name", "New")].map(|(column, value)| {
        let rows = files.iter().map(|file| format!("{file},{value}\n")).collect::<Vec<_>>().concat();
        dir.put(&format!("{column}.csv"), &format!("file,{column}\n{rows}"));
        dir.command(&format!("table . --from {column}.csv --apply"))
    });
    let started = runs.map(|mut run| {
        run.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::piped()).spawn().unwrap()
    });
    for run in started.map(|run| run.wait_with_output().unwrap()) {
        assert!(run.status.success(), "{run:?}");
    }
    assert!(
        files
            .iter()
            .map(|file| dir.text(file))
            .all(|text| text.contains("Moves(77)") && text.contains("New"))
    );
}

#[test]
fn a_file_for_a_spreadsheet_has_a_byte_order_mark_and_replaces_no_work() {
    let dir = dir();
    assert!(dir.text("t.csv").starts_with("file,") && dir.text("t.csv").contains(",007,"));
    let write = "table . --out t.csv";
    dir.output(write);
    assert!(dir.text("t.csv").starts_with("\u{feff}file,") && dir.text("t.csv").contains(",'007,"));
    assert_eq!(dir.output(APPLY), "");
    dir.amend("t.csv", "Gate,5,", "Gate,9,");
    assert_refused(&dir, write, "--replace");
    dir.output(APPLY);
    dir.output(write);
    assert_refused(&dir, "table . --out a.ron --replace", "it is a level");
    dir.put("t.csv", "level,attempts,wins\na,5,1\n");
    assert_refused(&dir, write, "--replace");
    dir.output(&format!("{write} --replace"));
    fs::remove_file(dir.0.path().join("pack.ron")).unwrap();
    fs::remove_file(dir.0.path().join("002.ron")).unwrap();
    assert_eq!(dir.output(APPLY), "");
}

#[test]
fn players_results_find_a_level_whose_name_a_spreadsheet_made_a_number() {
    let dir = TestDir::with(&["001.ron", "1.2.ron", "1.20.ron"].map(|file| (file, crate::ONE_MOVE)));
    let load = |rows: &str| {
        dir.put("p.csv", &format!("level,attempts,wins\n{rows}"));
        let files = [dir.0.path().join("p.csv")];
        cluefall_project::calibration::CalibrationData::load(&files, &Default::default(), &Default::default())
            .map(|data| data.played)
    };
    let played = load("1,9,1\n1.2,9,2\n1.2,9,2\n1.20,9,3").unwrap();
    let found = played.iter().map(|row| (row.level.file_name().unwrap().to_str().unwrap(), row.wins));
    assert_eq!(Vec::from_iter(found), [("001.ron", 1), ("1.2.ron", 4), ("1.20.ron", 3)]);
    assert!(load("1.2,9,2\n1.2,9,3").unwrap_err().to_string().contains("1.20.ron"));
}
