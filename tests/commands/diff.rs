//! `cluefall diff`.

use std::process::Command;

use serde_json::{Value, json};

use crate::studio::desk;
use crate::{Desk, OPEN_BOARD};

#[test]
fn changed_cells_fields_and_properties_are_named_in_the_games_words() {
    let (desk, file) = (desk(), "pools/03-clam-bed.ron");
    desk.put("old.ron", &desk.text(file));
    assert_eq!(desk.output(&format!("diff old.ron {file}")), "");
    for (old, new) in [
        ("Moves(24)", "Moves(20)"),
        ("Blue, 45", "Blue, 25"),
        (".    clam", ".    x3"),
        ("dusk", "night"),
        ("coin", "pearl"),
    ] {
        desk.amend(file, old, new);
    }
    desk.amend(file, "    properties", "    walls: [\"a2-a3\"],\n    properties");
    let run = desk.run(&format!("diff old.ron {file} --no-sim"));
    let expected = r#"limit: 24 moves -> 20 moves
goals: clear all crates; collect 45 blue -> clear all crates; collect 25 blue
walls: (none) -> ["a2-a3"]
properties.sky: "dusk" -> "night"
b6: Clam -> crate 3
e7: Clam, prize = "coin" -> Clam, prize = "pearl"
"#;
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), expected));
}

#[test]
fn the_change_in_win_rate_is_that_of_sim_on_the_same_seeds() {
    let desk = Desk::with(&[("a.ron", OPEN_BOARD), ("b.ron", &OPEN_BOARD.replace("Moves(6)", "Moves(4)"))]);
    let diff: Value = serde_json::from_str(&desk.run("diff a.ron b.ron --runs 200 --json").stdout).unwrap();
    let (rate, sims) = (&diff["win_rate"], desk.json("sim a.ron b.ron --runs 200"));
    assert_eq!(
        json!([rate["old"], rate["new"], rate["clear"]]),
        json!([sims[0]["win_rate"], sims[1]["win_rate"], true])
    );
    assert!(rate["interval"][1].as_f64().unwrap() < 0.0);
}

#[test]
fn nonograms_are_compared_cell_by_cell() {
    let desk = Desk::with(&[
        ("a.ron", r###"Nonogram(picture: ["#.", "##"])"###),
        ("b.ron", r###"Nonogram(picture: ["##"], givens: ["a1"])"###),
    ]);
    let expected = "size: 2 x 2 -> 2 x 1\na1: black -> black, given\nb1: blank -> black\na2: black -> (none)\nb2: black -> (none)\n";
    assert_eq!(desk.run("diff a.ron b.ron").stdout, expected);
}

#[test]
#[cfg(unix)]
fn git_shows_levels_through_it_and_other_files_as_lines() {
    let desk = Desk::with(&[
        ("a.ron", &OPEN_BOARD.replace("classic", "house.ron")),
        ("house.ron", "Rules(tap: true)\n"),
        (".gitattributes", "*.ron diff=cluefall\n"),
    ]);
    let driver = format!("'{}' diff --runs 20", env!("CARGO_BIN_EXE_cluefall"));
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null")
            .args(["-c", &format!("diff.cluefall.command={driver} --git")]);
        let output = git.args(arguments).current_dir(desk.0.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    git(&["init", "-q"]);
    git(&["add", "."]);
    desk.amend("a.ron", "Moves(6)", "Moves(7)");
    desk.amend("house.ron", "true", "false");
    let shown = git(&["diff"]);
    assert!(shown.starts_with("diff --cluefall a.ron\nlimit: 6 moves -> 7 moves\nwin rate: "), "{shown}");
    assert!(shown.contains("\n+Rules(tap: false)"), "{shown}");
    assert!(git(&["diff", "--cached"]).contains("+Match3("));
    desk.put(".gitattributes", "");
    let shown = git(&["difftool", "-y", "-x", &driver, "--", "a.ron"]);
    assert!(shown.starts_with("limit: 6 moves -> 7 moves\n"), "{shown}");
}
