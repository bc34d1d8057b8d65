//! `cluefall diff`.

use serde_json::{Value, json};

use crate::game_config::dir;
use crate::{OPEN_BOARD, TestDir};

#[test]
fn changed_cells_fields_and_properties_are_named_in_the_games_words() {
    let dir = dir();
    let file = "pools/03-clam-bed.ron";
    dir.put("old.ron", &dir.text(file));
    assert_eq!(dir.output(&format!("diff old.ron {file}")), "");
    for (old, new) in [
        ("Moves(24)", "Moves(20)"),
        ("Blue, 45", "Blue, 25"),
        (".    clam", ".    x3"),
        ("dusk", "night"),
        ("coin", "pearl"),
    ] {
        dir.amend(file, old, new);
    }
    dir.amend(file, "    properties", "    walls: [\"a2-a3\"],\n    properties");
    let run = dir.run(&format!("diff old.ron {file} --no-sim"));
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
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("b.ron", &OPEN_BOARD.replace("Moves(6)", "Moves(4)"))]);
    let diff: Value = serde_json::from_str(&dir.run("diff a.ron b.ron --runs 200 --json").stdout).unwrap();
    let rate = &diff["win_rate"];
    let sims = dir.json("sim a.ron b.ron --runs 200");
    assert_eq!(
        json!([rate["old"], rate["new"], rate["clear"]]),
        json!([sims[0]["win_rate"], sims[1]["win_rate"], true])
    );
    assert!(rate["interval"][1].as_f64().unwrap() < 0.0);
}

#[test]
fn both_versions_are_played_as_their_pack_says() {
    let dir = TestDir::with(&[
        ("a.ron", OPEN_BOARD),
        ("b.ron", &OPEN_BOARD.replace("Moves(6)", "Moves(4)")),
        ("pack.ron", r#"Pack(bot: "priority", runs: 40, seed: 3, levels: [(file: "b.ron")])"#),
    ]);
    let diff: Value = serde_json::from_str(&dir.run("diff a.ron b.ron --json").stdout).unwrap();
    let rate = &diff["win_rate"];
    assert_eq!(json!([rate["bot"], rate["runs"], rate["seed"]]), json!(["priority", 40, 3]));
    assert_eq!(rate["new"], dir.json("sim b.ron")[0]["win_rate"]);
}

#[test]
fn a_list_that_is_too_long_for_one_line_of_the_file_is_one_field() {
    let tags: Vec<String> = (0..30).map(|number| format!("\"tag: {number}\"")).collect();
    let tags = format!("[{}]", tags.join(", "));
    let tagged = OPEN_BOARD.replace("limit", &format!("tags: {tags}, limit"));
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("b.ron", &tagged)]);
    assert_eq!(dir.run("diff a.ron b.ron --no-sim").stdout, format!("tags: (none) -> {tags}\n"));
}

#[test]
fn conveyors_regions_and_drops_are_in_words() {
    let parts = r#"conveyors: ["a3:c3 c4:a4"], regions: [(cells: ["a1:c2", "e1"], colors: {Red: 1, Green: 1, Blue: 2})],
        drops: [(at: ["a1", "b1"], thing: "x2", chance: 0.07, cap: 3), (at: ["d1"], thing: "egg", every: 4)], limit"#;
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("b.ron", &OPEN_BOARD.replace("limit", parts))]);
    let run = dir.run("diff a.ron b.ron --no-sim");
    let mut lines: Vec<_> = run.stdout.lines().collect();
    lines.sort_unstable();
    let expected = [
        "conveyors: (none) -> a3 to c3, c4 to a4",
        "drops: (none) -> crate 2 at a1 to b1, 7% chance, at most 3 on the board; egg at d1, every 4 moves",
        "regions: (none) -> red, green, blue (weight 2) in a1 to c2 and e1",
    ];
    assert_eq!(lines, expected, "{run:?}");
}

#[test]
fn rewards_and_combinations_are_sentences_that_hide_no_change() {
    let changes = |old: &str, new: &str| {
        let rules =
            |fields| format!(r#"Rules(elements: {{"twin": (extends: "bomb", title: "bomb")}}, {fields})"#);
        let level = |rules| OPEN_BOARD.replace("classic", rules);
        let dir = TestDir::with(&[
            ("old.ron", &rules(old)),
            ("new.ron", &rules(new)),
            ("a.ron", &level("old.ron")),
            ("b.ron", &level("new.ron")),
        ]);
        let of_rules = dir.run("diff old.ron new.ron");
        let of_levels = dir.run("diff a.ron b.ron --no-sim").stdout;
        assert!(of_levels.contains(&format!("rules.{}", of_rules.stdout)), "{of_levels} {of_rules:?}");
        of_rules.stdout
    };
    let bomb = "shapes: [(Four, Bomb)]";
    assert_eq!(changes(bomb, "shapes: []"), "shapes: Four in a line earns a bomb. -> (none)\n");
    assert_eq!(
        changes(bomb, r####"rewards: [(shape: Drawn(["###", "#.."]), gives: "bomb")]"####),
        "rewards: Four in a line earns a bomb. -> A match in the drawn shape of 4 cells earns a bomb (###/#..).\n"
    );
    assert!(changes(bomb, r#"rewards: [(shape: Four, gives: "twin")]"#).contains("twin"));
    let shown = changes("", r#"combinations: [(first: "bomb", second: "bomb", effects: [])]"#);
    assert!(shown.starts_with("combinations: A bomb swapped with another "), "{shown}");
    assert!(
        shown.ends_with("-> A bomb swapped with another does nothing more: each fires as it does alone.\n")
    );
}

#[test]
fn nonograms_are_compared_cell_by_cell() {
    let dir = TestDir::with(&[
        ("a.ron", r###"Nonogram(picture: ["#.", "##"])"###),
        ("b.ron", r###"Nonogram(picture: ["##"], givens: ["a1"])"###),
    ]);
    let expected = "size: 2 x 2 -> 2 x 1\na1: black -> black, given\nb1: blank -> black\na2: black -> (none)\nb2: black -> (none)\n";
    assert_eq!(dir.run("diff a.ron b.ron").stdout, expected);
}

#[test]
fn a_misspelt_option_is_not_taken_for_a_file() {
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("-e.ron", OPEN_BOARD)]);
    assert_eq!(dir.output("diff -e.ron a.ron --no-sim"), "");
    for arguments in ["--no-simm a.ron a.ron", "a.ron a.ron --no-simm", "a.ron --no-simm"] {
        let run = dir.run(&format!("diff {arguments}"));
        assert!(run.status == Some(2) && run.stderr.contains("`--no-simm` is not an option"), "{run:?}");
    }
    assert_eq!(dir.run("diff a.ron a.ron a.ron").status, Some(2));
    assert_eq!(dir.run("diff --git a.ron a.ron").status, Some(2));
}

#[cfg(unix)]
mod under_git {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use serde_json::{Value, json};

    use crate::{OPEN_BOARD, TestDir};

    const DIFF: &str = concat!("'", env!("CARGO_BIN_EXE_cluefall"), "' diff --runs 20");

    /// Two levels and their Rules file, staged, with the driver set up as the manual says.
    fn repository() -> TestDir {
        let level = OPEN_BOARD.replace("classic", "house.ron") + "\n// draft\n";
        let dir = TestDir::with(&[
            ("a.ron", &level),
            ("-e.ron", &level),
            ("house.ron", "Rules(tap: true)\n"),
            (".gitattributes", "*.ron diff=cluefall\n"),
        ]);
        git(&dir, &["init", "-q"]);
        git(&dir, &["config", "diff.cluefall.command", &format!("{DIFF} --git")]);
        git(&dir, &["add", "."]);
        dir
    }

    #[track_caller]
    fn git(dir: &TestDir, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").args(arguments).current_dir(dir.0.path());
        let output = git.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    fn levels_are_compared_whatever_their_names_and_other_files_are_shown_as_lines() {
        let dir = repository();
        dir.amend("-e.ron", "Moves(6)", "Moves(5)");
        dir.amend("a.ron", "Moves(6)", "Moves(7)");
        dir.amend("house.ron", "true", "false");
        let shown = git(&dir, &["diff"]);
        let lines: Vec<&str> = shown.lines().filter(|line| !line.starts_with("win rate: ")).collect();
        let expected = [
            "diff --cluefall -e.ron",
            "limit: 6 moves -> 5 moves",
            "rules.tap: true -> (none)",
            "diff --cluefall a.ron",
            "limit: 6 moves -> 7 moves",
            "rules.tap: true -> (none)",
            "diff --cluefall house.ron",
            "tap: true -> (none)",
            "@@ -1 +1 @@",
            "-Rules(tap: true)",
            "+Rules(tap: false)",
        ];
        assert_eq!(lines, expected);
        assert_eq!(shown.matches("win rate: ").count(), 2);
        assert!(git(&dir, &["diff", "--cached"]).starts_with("diff --cluefall -e.ron\nnew file\n@@ -0,0"));
    }

    fn commit(dir: &TestDir) {
        git(dir, &["-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qam", "Edit"]);
    }

    /// The `win_rate` that a git command prints for `a.ron`.
    fn win_rate(dir: &TestDir, arguments: &[&str]) -> Value {
        git(dir, &["config", "diff.cluefall.command", &format!("{DIFF} --git --json")]);
        let shown = git(dir, &[arguments, &["--", "a.ron"]].concat());
        serde_json::from_str::<Value>(&shown).unwrap()["win_rate"].take()
    }

    #[test]
    fn each_version_is_played_with_the_rules_that_it_had() {
        let dir = repository();
        let sim = || dir.json("sim a.ron --runs 20")[0]["win_rate"].take();
        commit(&dir);
        let old = sim();
        dir.put("house.ron", "Rules(shapes: [])");
        assert_ne!(sim(), old);
        dir.amend("a.ron", "Moves(6)", "Moves(7)");
        let expected = json!([old, sim(), []]);
        let check = |arguments: &[&str]| {
            let rate = win_rate(&dir, arguments);
            assert_eq!(json!([rate["old"], rate["new"], rate["assumed_files"]]), expected, "{arguments:?}");
        };
        check(&["diff"]);
        check(&["difftool", "-y", "-x", &format!("{DIFF} --json")]);
        commit(&dir);
        dir.put("house.ron", "Rules()");
        dir.amend("a.ron", "Moves(7)", "Moves(2)");
        check(&["diff", "HEAD~", "HEAD"]);
    }

    #[test]
    fn each_version_is_played_with_the_files_that_its_rules_extended() {
        let dir = repository();
        let sim = || dir.json("sim a.ron --runs 20")[0]["win_rate"].take();
        dir.put("house.ron", r#"Rules(extends: "base.ron")"#);
        dir.put("base.ron", "Rules()");
        git(&dir, &["add", "."]);
        commit(&dir);
        let old = sim();
        dir.put("base.ron", "Rules(shapes: [])");
        assert_ne!(sim(), old);
        dir.amend("a.ron", "Moves(6)", "Moves(7)");
        let rate = win_rate(&dir, &["diff"]);
        assert_eq!(json!([rate["old"], rate["new"], rate["assumed_files"]]), json!([old, sim(), []]));

        git(&dir, &["add", "base.ron"]);
        assert_eq!(win_rate(&dir, &["diff"])["assumed_files"], json!(["base.ron", "house.ron"]));
    }

    #[test]
    fn rules_that_git_cannot_tell_are_named_with_the_rate() {
        let dir = repository();
        commit(&dir);
        dir.put("house.ron", "Rules(shapes: [])");
        commit(&dir);
        let old = dir.json("sim a.ron --runs 20")[0]["win_rate"].take();
        dir.amend("a.ron", "Moves(6)", "Moves(7)");
        let shown = git(&dir, &["diff", "HEAD~"]);
        assert!(shown.contains("\nwin rate if both had the working tree's house.ron ("), "{shown}");
        let rate = win_rate(&dir, &["diff", "HEAD~"]);
        assert_eq!(json!([rate["old"], rate["assumed_files"]]), json!([old, ["house.ron"]]));
    }

    #[test]
    fn a_game_file_that_has_changed_is_named_with_the_rate_of_custom_things() {
        let dir = repository();
        dir.put("game.ron", r#"Game(custom: {"clam": (acts_as: "x3")})"#);
        dir.amend("a.ron", "[\". ", "[\"clam ");
        git(&dir, &["add", "."]);
        dir.amend("a.ron", "Moves(6)", "Moves(7)");
        assert_eq!(win_rate(&dir, &["diff"])["assumed_files"], json!([]));
        dir.amend("game.ron", "x3", "x1");
        assert_eq!(win_rate(&dir, &["diff"])["assumed_files"], json!(["game.ron"]));
    }

    #[test]
    fn a_change_of_comment_is_shown_with_or_without_others() {
        let dir = repository();
        dir.amend("a.ron", "// draft", "// do not ship");
        assert!(git(&dir, &["diff"]).contains("\n-// draft\n+// do not ship\n"));
        dir.amend("a.ron", "Moves(6)", "Moves(7)");
        let shown = git(&dir, &["diff"]);
        assert!(
            shown.contains("limit: 6 moves -> 7 moves\n") && shown.contains("+// do not ship"),
            "{shown}"
        );
    }

    #[test]
    fn a_change_of_mode_is_shown() {
        let dir = repository();
        fs::set_permissions(dir.0.path().join("a.ron"), Permissions::from_mode(0o755)).unwrap();
        assert_eq!(git(&dir, &["diff"]), "diff --cluefall a.ron\nmode: 100644 -> 100755\n");

        git(&dir, &["config", "diff.cluefall.command", &format!("{DIFF} --git --json")]);
        dir.amend("house.ron", "true", "false");
        let shown = git(&dir, &["diff"]);
        let reports: Vec<Value> = shown.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(reports[0]["mode"], json!({"old": "100644", "new": "100755"}));
        assert_eq!(reports[1]["lines"], "@@ -1 +1 @@\n-Rules(tap: true)\n+Rules(tap: false)\n");
        assert!(reports.iter().all(|report| report["same"] == false));
    }

    #[test]
    fn difftool_runs_the_tool_that_was_asked_for() {
        let dir = repository();
        dir.amend("-e.ron", "Moves(6)", "Moves(7)");
        let shown = git(&dir, &["difftool", "-y", "-x", "echo another tool"]);
        assert!(shown.starts_with("another tool ") && shown.ends_with(" -e.ron\n"), "{shown}");
        let shown = git(&dir, &["difftool", "-y", "-x", DIFF]);
        assert!(shown.starts_with("limit: 6 moves -> 7 moves\n"), "{shown}");
        let shown = git(&dir, &["difftool", "--cached", "-y", "-x", DIFF, "--", "a.ron"]);
        assert!(shown.starts_with("diff --cluefall a.ron\nnew file\n"), "{shown}");
    }
}
