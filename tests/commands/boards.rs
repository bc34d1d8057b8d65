//! The commands on levels of several boards, with routes and liquid.

use std::fs;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Color, Goal, Level, Limit, Weights};
use cluefall_project::level::{Puzzle, mechanics};
use cluefall_project::measure::{DifficultyCache, LevelMeasurer, fit_limit};
use cluefall_project::storage;
use cluefall_sim::{Batch, Bot};
use serde_json::{Value, json};

use crate::TestDir;
use crate::game_config::sample;

/// A tap on a1 finishes the first board. The second is larger, and has other colours and goals.
pub(crate) const TWO_BOARDS: &str = r#"Match3(
    format: 2,
    rules: "house.ron",
    colors: {Red: 1, Green: 1, Blue: 1},
    limit: Moves(6),
    goals: [Collect(Red, 2)],
    board: ["r r", "g b"],
    later_boards: [(
        colors: {Green: 1, Blue: 1, Yellow: 1, Purple: 1},
        goals: [Collect(Yellow, 6), Deliver("walker", 1)],
        board: ["walker y y .", ". . . .", ". . . .", ". . . x1"],
        routes: ["a1:c1"],
        liquid: 1,
    )],
)"#;
pub(crate) const HOUSE: &str = r#"Rules(extends: "collapse", library: ["walker"])"#;

fn dir() -> TestDir {
    let pack = r#"Pack(runs: 20, levels: [(file: "a.ron")])"#;
    TestDir::with(&[("a.ron", TWO_BOARDS), ("house.ron", HOUSE), ("pack.ron", pack)])
}

fn load(dir: &TestDir, file: &str) -> Level {
    storage::load_level(&dir.0.path().join(file)).unwrap()
}

#[test]
fn play_shows_the_board_in_play() {
    let dir = dir();
    let turns = dir.json("play a.ron a1 c1 --save-replay game.ron");
    let fields =
        |turn: &Value| json!([turn["board_index"], turn["board_count"], turn["liquid"], turn["goals"]]);
    assert_eq!([fields(&turns[0]), fields(&turns[1])], [json!([0, 2, null, [2]]), json!([1, 2, 1, [6, 1]])]);
    assert_eq!(turns[2]["goals"][1], 0);
    assert_eq!(dir.json("play game.ron"), turns);
    let text = dir.output("play a.ron a1");
    for words in [
        "board        2 of 2",
        "   4  ",
        "lead 1 walker home: 1 to go",
        "route        a1:c1",
        "liquid       1 row",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn sim_tells_the_boards_apart() {
    let dir = dir();
    dir.amend("a.ron", "Yellow, 6", "Yellow, 600");
    let row = &dir.json("sim a.ron --heat")[0];
    assert_eq!(row["input"], "collapse");
    assert_eq!(row["held_back_by"][0], json!({"goal": "board 1: collect 2 red", "runs": 0}));
    assert_eq!(row["held_back_by"][1]["goal"], "board 2: collect 600 yellow");
    assert_eq!([&row["boards"][0]["losses"], &row["boards"][1]["losses"]], [0, 20]);
    assert_eq!(row["boards"][0]["heat"]["matches"], json!([[20, 20], [0, 0]]));
    assert_eq!(row["boards"][1]["heat"]["standing"].as_array().unwrap().len(), 4);

    let text = dir.output("sim a.ron --heat --what-if");
    for words in
        ["(collapse, 2 boards, 6 moves)", "lost on board 2", "board 2: % of moves", "at d4 on board 2"]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert_eq!(dir.output("sim a.ron --heat --csv").lines().count(), 1 + 4 + 16);
    for run in dir.json("sim a.ron --each-run") {
        assert!(
            run["board_index"] == 1 && run["held_back_by"].as_str().unwrap().starts_with("board 2: "),
            "{run}"
        );
    }
}

#[test]
fn check_names_the_board_of_a_problem_and_of_what_the_game_file_lacks() {
    let dir = dir();
    dir.amend("a.ron", "Yellow, 6", "White, 6");
    dir.amend("pack.ron", "runs:", r#"game: "game.ron", runs:"#);
    dir.put(
        "game.ron",
        r#"Game(things: {"r": (id: "1"), "g": (id: "2"), "b": (id: "3")}, hidden: ["crates", "bombs"])"#,
    );
    let run = dir.run("check a.ron --json");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let has = |code: &str, board: u8, start: &str| {
        let mut problems = report["problems"].as_array().unwrap().iter();
        problems.any(|it| {
            it["code"] == code
                && it["board_index"] == board
                && it["message"].as_str().unwrap().starts_with(start)
        })
    };
    assert!(has("missing-color", 1, "board 2: "), "{report}");
    assert!(has("hidden-mechanic", 1, "board 2: it has crates"), "{report}");
    assert!(has("no-id", 1, "board 2: the Game file has no id for `y`"), "{report}");
    assert!(
        has("hidden-mechanic", 0, "its rules have bombs") && run.stdout.matches("have bombs").count() == 1
    );
    assert!(dir.run("check a.ron").stdout.contains("a.ron:d4: error: board 2: it has crates"));
}

#[test]
fn diff_lists_what_changed_on_each_board() {
    let dir = dir();
    let changed = [
        ("Yellow, 6", "Yellow, 7"),
        ("x1", "x2"),
        ("a1:c1", "a1:d1"),
        ("liquid: 1", "liquid: 2"),
        ("Moves(6)", "Moves(7)"),
    ];
    dir.put("b.ron", &changed.iter().fold(TWO_BOARDS.to_owned(), |text, (old, new)| text.replace(old, new)));
    let expected = "\
limit: 6 moves -> 7 moves
board2.goals: collect 6 yellow; lead 1 walker home -> collect 7 yellow; lead 1 walker home
board2.liquid: 1 row -> 2 rows
board2.routes: a1 to c1 -> a1 to d1
board 2 d4: crate 1 -> crate 2
";
    assert_eq!(dir.run("diff a.ron b.ron --no-sim").stdout, expected);
    let json: Value = serde_json::from_str(&dir.run("diff a.ron b.ron --json").stdout).unwrap();
    assert_eq!(json!([json["cells"][0]["board_index"], json["cells"][0]["cell"]]), json!([1, "d4"]));

    dir.put("one.ron", &format!("{})", TWO_BOARDS.split_once("later_boards").unwrap().0));
    let removed = dir.run("diff a.ron one.ron --no-sim").stdout;
    assert!(
        removed.contains("boards: 2 -> 1\n") && removed.contains("board2.size: 4 x 4 -> (none)"),
        "{removed}"
    );
    assert!(!removed.contains("board1"), "{removed}");
}

#[test]
fn a_table_has_a_value_for_each_board_and_loses_none() {
    let dir = dir();
    let mut expected = load(&dir, "a.ron");
    let table = dir.output("table pack.ron");
    let cells =
        "collect 2 red | collect 6 yellow; lead 1 walker home\",red green blue | green blue yellow purple";
    assert!(table.contains(cells), "{table}");
    dir.put("t.csv", &table.replace("6 yellow", "9 Yellow").replace("blue | green", "blue white|green"));
    dir.output("table pack.ron --from t.csv --apply");
    expected.colors[Color::White] = 1.0;
    expected.later_boards[0].goals[0] = Goal::Collect(Color::Yellow, 9);
    assert_eq!(load(&dir, "a.ron"), expected);

    dir.put("t.csv", "file,liquid,routes,walls\na.ron,1 |,| A1:D1,| a2-b2\n");
    dir.output("table pack.ron --from t.csv --apply");
    let level = load(&dir, "a.ron");
    let second = level.board(1);
    assert_eq!((level.liquid, level.walls.len(), level.routes.len()), (1, 0, 0));
    assert_eq!((second.liquid, second.walls.len(), second.routes[0].len()), (0, 1, 4));

    for (goals, words) in [
        ("collect 5 red", "the level has 2 boards, and this has 1 value"),
        ("score 1 | score 2 | score 3", "this has 3 values"),
        ("score 1 | win", "board 2: `win` is no goal"),
    ] {
        dir.put("t.csv", &format!("file,goals\na.ron,{goals}\n"));
        let run = dir.run("table pack.ron --from t.csv --apply");
        assert!(run.status == Some(2) && run.stderr.contains(words), "{run:?}");
        assert_eq!(load(&dir, "a.ron"), level);
    }
}

#[test]
fn import_reads_a_grid_for_each_board() {
    let dir = TestDir::with(&[
        ("game.ron", &fs::read_to_string(sample().join("game.ron")).unwrap()),
        (
            "levels.csv",
            "level,limit,goals,rules,liquid\nbay,12,collect 5 red | clear all jelly | score 9,Link,||1\n",
        ),
        ("bay.csv", "0,0\n1,2\n"),
        ("bay.board2.csv", "0,0,0\n0,40,0\n"),
        ("bay.board2.jelly.csv", "1,0,0\n0,0,0\n"),
        ("Bay_Board3.csv", "0,0,0,0\n"),
        ("bay.board5.csv", "0,0\n"),
    ]);
    let notes = dir.json("import . --out out")[0]["notes"].to_string();
    assert!(notes.contains("bay.board5.csv was passed over"), "{notes}");
    assert!(notes.contains("property:liquid"), "{notes}");
    let level = load(&dir, "out/bay.ron");
    let summary = |board: Level| {
        assert_eq!(board.colors, Weights::even(5));
        let jelly = board.tiles.iter().filter(|(_, tile)| tile.jelly() > 0).count();
        (board.tiles.width(), jelly, board.liquid, board.describe_goal(board.goals[0]))
    };
    let expected =
        [(2, 0, 0, "collect 5 red".into()), (3, 1, 0, "clear all jelly".into()), (4, 0, 1, "score 9".into())];
    assert_eq!(Vec::from_iter(level.boards().map(summary)), expected);
    assert!(level.rules_name == "link" && level.is_approximate());
}

#[test]
fn import_takes_a_grid_that_has_a_row_as_a_level_whatever_its_name() {
    let dir = TestDir::with(&[
        ("game.ron", &fs::read_to_string(sample().join("game.ron")).unwrap()),
        ("levels.csv", "level,limit,goals\ncave,12,score 9\ncave_board2,12,score 9\n"),
        ("cave.csv", "0,0\n"),
        ("cave_board2.csv", "0,0,0\n"),
    ]);
    dir.json("import . --out out");
    let levels = ["out/cave.ron", "out/cave_board2.ron"].map(|file| load(&dir, file));
    assert_eq!(levels.map(|level| (level.board_count(), level.tiles.width())), [(1, 2), (1, 3)]);
}

#[test]
fn every_export_and_conversion_keeps_or_shows_every_board() {
    let dir = dir();
    crate::export::assert_nothing_is_lost(&dir.0.path().join("pack.ron"));
    let level = load(&dir, "a.ron");
    for command in [
        "export pack.ron --out a.zip",
        "import a.zip --out zip",
        "convert a.ron b.json",
        "convert b.json b.ron",
    ] {
        dir.output(command);
    }
    for copy in ["zip/a.ron", "b.ron"].map(|file| load(&dir, file)) {
        assert!(copy.later_boards == level.later_boards && copy.rules == level.rules);
    }
    dir.output("export pack.ron --out a.html");
    let report = dir.text("a.html");
    for words in
        ["Collapse, 2 boards", "board 2: collect 6 yellow, lead 1 walker home", "new: several boards"]
    {
        assert!(report.contains(words), "{words}");
    }
    // Both boards and the gap between them are 7 cells wide, and the input's mark adds 2 to the 4 rows.
    dir.output("convert a.ron a.png --scale 10");
    let png = fs::read(dir.0.path().join("a.png")).unwrap();
    assert_eq!(png[16..24], [70u32, 60].map(u32::to_be_bytes).concat());
}

#[test]
fn the_mechanics_and_the_cache_take_in_every_board() {
    let level = load(&dir(), "a.ron");
    let puzzle = Puzzle::Match3(level.clone());
    assert_eq!(mechanics(&puzzle), ["collapse", "several boards", "crates", "walkers", "routes", "liquid"]);

    let mut batch = Batch::new(Bot::Greedy);
    batch.runs = 20;
    let never = AtomicBool::new(false);
    let measurer = LevelMeasurer::new(batch.clone(), DifficultyCache::default());
    measurer.measure(&puzzle, &never).unwrap();
    let is_cached = |edit: fn(&mut Level)| {
        let mut edited = level.clone();
        edited.edit_board(1, edit);
        measurer.cached(&Puzzle::Match3(edited), None).is_some()
    };
    assert!(!is_cached(|board| board.goals.clear()) && !is_cached(|board| board.liquid = 0));
    assert!(!is_cached(|board| board.routes.clear()) && !is_cached(|board| board.rules.min_group = 3));
    assert!(is_cached(|board| board.rules.boosters = [].into()));

    let mut longer = level;
    longer.later_boards[0].goals[0] = Goal::Collect(Color::Yellow, 40);
    let fit = fit_limit(&longer, (0.4, 0.6), &(1..=u32::MAX), &batch, &never).unwrap().unwrap();
    assert!(matches!(fit.limit, Limit::Moves(8..)), "{fit:?}");
    longer.limit = fit.limit;
    assert_eq!(batch.run(&longer).unwrap().wins, fit.win_rate.wins);
}
