//! `cluefall import`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cluefall_core::match3::{Level, Limit};
use cluefall_files::match3::{RowLayer, rows};
use cluefall_project::storage;
use serde_json::{Value, json};

use crate::TestDir;
use crate::game_config::sample;

fn dir() -> TestDir {
    TestDir::with(&[
        ("game.ron", &fs::read_to_string(sample().join("game.ron")).unwrap()),
        ("levels.csv", "Level,Moves,Goals,Sky,Music\nbay,12,\"collect 5 3; clear all jelly\",Dusk,waltz\n"),
        ("bay.csv", "-1,0,0\n1,40,22\n"),
        ("bay_jelly.csv", ",,\n0.0,1.0,1\n"),
        ("Bay.prize.csv", ";;\r\n;pearl;\r\n"),
    ])
}

#[test]
fn a_grid_may_be_titled_with_a_level_name_that_looks_like_an_id() {
    let dir = dir();
    dir.put("levels.csv", "Level,Moves,Goals\n1-1,12,collect 5 3\n");
    dir.put("1-1.csv", "1-1,,\n-1,0,0\n1,40,22\n");
    dir.put("1-1_jelly.csv", "1-1,,\n0,0,0\n0,1,1\n");
    dir.output("import . --out out");
    let level = storage::load_level(&dir.0.path().join("out/1-1.ron")).unwrap();
    assert_eq!(rows(&level.tiles, RowLayer::Jelly), [". . .", ". 1 1"]);
}

#[test]
fn grids_and_a_sheet_make_a_pack() {
    let dir = dir();
    dir.put("bay.jely.csv", "1");
    dir.put("bay.locks.csv", "");
    dir.put("Bay.prize.csv", "Prizes\r\n;;\r\n;pearl;\r\n");
    let notes = dir.json("import . --out out")[0]["notes"].to_string();
    assert!(
        [
            "bay.jely.csv was passed over",
            "Music",
            "no `colors`",
            "bay.locks.csv is empty",
            "taken for a title"
        ]
        .iter()
        .all(|note| notes.contains(note)),
        "{notes}"
    );
    let expected = r##"Match3(
    format: 1,
    rules: "classic",
    colors: {Red: 1, Green: 1, Blue: 1, Yellow: 1, Purple: 1},
    limit: Moves(12),
    goals: [Collect(Blue, 5), Clear(Jelly)],
    board: [
        "#    .    .",
        "r    clam x2",
    ],
    custom: {"clam": "x3"},
    jelly: [
        ". . .",
        ". 1 1",
    ],
    properties: {"Music": "waltz", "sky": "dusk"},
    cell_properties: {
        "b2": {"prize": "pearl"},
    },
)
"##;
    assert_eq!(dir.text("out/bay.ron"), expected);
    assert!(dir.text("out/pack.ron").contains(r#"game: "game.ron""#));
    dir.put("out/bay.ron", "a week's work");
    assert!(dir.run("import . --out out").status == Some(2) && dir.text("out/bay.ron") == "a week's work");
}

#[test]
fn every_unmapped_id_is_listed_with_its_places_and_nothing_is_written() {
    let dir = dir();
    dir.put("levels.csv", "level,limit,goals\nbay,5,score 1\nreef,5,score 1\nlost,5,score 1\n");
    dir.put("bay.csv", "99,0,r\n1,,99\n");
    dir.put("reef.board.csv", "0,99\n");
    dir.put("reef-jelly.csv", "2,0\n");
    let run = dir.run("import . --out out --json");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let found = report["unmapped"].as_array().unwrap().iter();
    let found =
        found.map(|it| json!([it["layer"], it["id"], it["places"][0]["cells"], it["places"][1]["cells"]]));
    let expected = json!([
        ["board", "99", ["a1", "c2"], ["b1"]],
        ["board", "r", ["c1"], null],
        ["jelly", "2", ["a1"], null]
    ]);
    assert_eq!(Value::from_iter(found), expected);
    assert!(
        report["mistakes"][0]
            .as_str()
            .unwrap()
            .contains("levels.csv:4:1: no board is left for the level `lost`")
    );
    assert!(run.status == Some(2) && !dir.0.path().join("out").exists());
}

#[test]
fn a_grid_or_a_row_that_does_not_fit_is_refused_at_its_place() {
    for (file, text, expected) in [
        ("bay.csv", "0,0,0\n\n0,0\n", "bay.csv:3:1: row 2 has 2 cells"),
        ("bay_jelly.csv", "0,1,1\n", "the grid has 1 rows, and the board has 2"),
        ("bay_jelly.csv", "0,0,0,1\n0,0,0,0\n", "bay_jelly.csv:1:1: row 1 has 4 cells"),
        ("bay_jelly.csv", "1,0,0\n0,0,0\n", "the jelly at a1 is on a hole"),
        ("Bay.prize.csv", ",,\n,ruby,\n", "Bay.prize.csv:2:2: `prize` cannot be `ruby`"),
        (
            "levels.csv",
            "level,limit,goals\nbay,5,collect 5 77\n",
            "levels.csv:2:7: `collect 5 77` is no goal",
        ),
        ("levels.csv", "level,limit,goals\nbay,,score 5\n", "`` is no limit"),
    ] {
        let dir = dir();
        dir.put(file, text);
        let run = dir.run("import . --out out");
        assert!(run.status == Some(2) && run.stderr.contains(expected), "{text}: {run:?}");
    }
}

/// The rows of the board and the jelly that an import makes of these files, which are for the level `001`.
fn imported(sheet: &str, board: &str, jelly: Option<&str>) -> String {
    let game = r##"Game(blank: "0", things: {"#": (id: "9"), ".": (id: "1"), "r": (id: "007"), "jelly1": (id: "1000")})"##;
    let dir = TestDir::with(&[("game.ron", game), ("levels.csv", sheet), ("001.csv", board)]);
    jelly.iter().for_each(|jelly| dir.put("001.jelly.csv", jelly));
    let run = dir.run("import . --out out");
    let Ok(level) = storage::load_level(&dir.0.path().join("out/001.ron")) else { return run.stderr };
    assert_eq!(level.meta.id, None);
    [RowLayer::Board, RowLayer::Jelly]
        .map(|layer| rows(&level.tiles, layer).join("/").replace(' ', ""))
        .join(" ")
}

#[test]
fn grids_are_read_as_spreadsheets_save_them() {
    const SHEET: &str = "level,limit,goals\n001,5,score 5";
    const BOARD: &str = "9,1,1\n1,007,1\n1,1,1\n";
    const JELLY: &str = "0,0,0\n0,1000,0\n0,0,0\n";
    for (sheet, board, jelly) in [
        (SHEET, BOARD, JELLY),
        ("level,limit,goals\n1,5,score 5", BOARD, JELLY),
        ("id,limit,goals\n1,5,\"score 5,000\"", BOARD, JELLY),
        (SHEET, ",1,1\n1,7,1.0\n1,1,1\n", ",\n,1.00E+03\n"),
        (SHEET, "9,1,1,\n1,7,1,\n1,1,1,\n,,,\n", JELLY),
        (SHEET, BOARD, ",,,,\n,\"1,000\",,,\n,,,,\n,,,,\n"),
        (SHEET, &format!("The pond,,\n,,\n{BOARD}"), "Its jelly,\n,\n,\n,1000\n"),
        (SHEET, BOARD, &format!("Its jelly\n,,\n{JELLY}")),
    ] {
        assert_eq!(imported(sheet, board, Some(jelly)), "#../.r./... .../.1./...", "{sheet} {board} {jelly}");
    }
    assert_eq!(imported(SHEET, "9,1,\n1,1,\n", None), "#.#/..# .../...");
    assert_eq!(imported(SHEET, ",1\n1,1\n", Some(JELLY)), "#.#/..#/### .../.1./...");
    assert!(imported(SHEET, BOARD, Some("\n,1000\n")).contains("this empty line may be one of them"));
    assert!(imported(SHEET, "q,,\n1,1,1\n", None).contains("\"q\" on `board` is not mapped"));
}

/// Writes levels as a made-up game would keep them, with ids counted up in the order that things are met.
fn write_as_grids(dir: &TestDir, levels: &[(String, Level)]) {
    let mut ids = BTreeMap::new();
    let mut id = |key: String| {
        let next = 100 + 7 * ids.len();
        ids.entry(key).or_insert(next).to_string()
    };
    let mut sheet = String::from("level;name;moves;goals;colours;chests;treasures\r\n");
    for (name, level) in levels {
        for (layer, key) in [
            (RowLayer::Board, ""),
            (RowLayer::Jelly, "jelly"),
            (RowLayer::Locks, "lock"),
            (RowLayer::Carpet, "carpet"),
        ] {
            let mut cell = |token: &str| match (key, token) {
                ("", _) => id(token.into()),
                (_, ".") => "0".into(),
                ("carpet", _) => id(key.into()),
                _ => id(format!("{key}{token}")),
            };
            let line =
                |row: &String| row.split_whitespace().map(&mut cell).collect::<Vec<_>>().join(",") + "\n";
            dir.put(
                &format!("{name}_{}.csv", layer.name()),
                &rows(&level.tiles, layer).iter().map(line).collect::<String>(),
            );
        }
        for (key, cells) in [("spawner", &level.spawners), ("exit", &level.exits)] {
            let Some(cells) = cells else { continue };
            let marks = cluefall_core::Grid::from_fn(level.tiles.width(), level.tiles.height(), |cell| {
                if cells.contains(&cell) { id(key.into()) } else { String::new() }
            });
            dir.put(
                &format!("{name}_{key}s.csv"),
                &marks.rows().map(|row| row.join(",") + "\n").collect::<String>(),
            );
        }
        let colors =
            level.colors.iter().map(|(color, weight)| format!("{}={weight} ", id(color.letter().into())));
        let colors: String = colors.collect();
        let goals: String = level.goals.iter().map(|&goal| level.describe_goal(goal) + ", ").collect();
        let chests: String =
            level.large.iter().map(|chest| format!("{}={} ", chest.area, chest.item.layers)).collect();
        let treasures: String = level.treasures.iter().map(|area| format!("{area} ")).collect();
        let Limit::Moves(moves) = level.limit else { panic!("{name} is timed") };
        let title = &level.meta.name;
        sheet += &format!("{name};{title};{moves};{goals};{colors};{chests};{treasures}\r\n");
    }
    let things: String = ids.iter().map(|(key, id)| format!("{key:?}: (id: {id}),")).collect();
    dir.put("game.ron", &format!("Game(blank: 0, things: {{{things}}})"));
    dir.put("levels.csv", &sheet);
}

mod shared {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn shared_levels_come_back_the_same_from_grids_in_a_made_up_games_ids() {
        let files =
            storage::level_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/levels")).unwrap();
        let named = |file: &Path| {
            (file.file_stem().unwrap().to_str().unwrap().to_owned(), storage::load_level(file).unwrap())
        };
        let levels: Vec<_> =
            files.iter().map(|file| named(file)).filter(|(_, level)| level.drops.is_empty()).collect();
        assert_eq!(levels.len(), 55);
        let dir = TestDir::with(&[]);
        write_as_grids(&dir, &levels);
        dir.output("import . --out out");
        let imported = storage::level_files(&dir.0.path().join("out/pack.ron")).unwrap();
        assert_eq!(imported.iter().map(|file| named(file)).collect::<Vec<_>>(), levels);
    }
}

#[test]
fn a_games_json_goes_from_a_proposal_to_a_pack_and_back() {
    let level = r#"{"rows": ["0110", "1111", "1111", "1111"], "moves": 9, "targetScore": 50, "skin": [1.0]}"#;
    let dir = TestDir::with(&[("game/1.json", level)]);
    let read = |name: &str| std::fs::read_to_string(dir.0.path().join(name)).unwrap();
    let write = |name: &str, text: String| std::fs::write(dir.0.path().join(name), text).unwrap();
    assert_eq!(dir.json("import game --propose map.ron")[0]["unmapped"][1]["id"], "1");
    assert_eq!(dir.run("import game --propose map.ron").status, Some(0));
    let refused = dir.run("import game --mapping map.ron --out pack");
    assert!(refused.status == Some(2) && refused.stderr.contains("1.json: a1 d1"), "{refused:?}");
    write("map.ron", read("map.ron").replacen('?', "#", 1).replacen('?', ".", 1));
    assert!(dir.run("import game --propose map.ron").stderr.contains("--replace"));
    dir.output("import game --mapping map.ron --out pack");
    dir.output("check pack");
    write("pack/1.ron", read("pack/1.ron").replace("Moves(9)", "Moves(12)"));
    assert_eq!(dir.json("export pack --format pack/mapping.ron --out game")[0]["written"], 1);
    assert_eq!(read("game/1.json"), level.replace(": 9", ": 12"));
    assert!(
        dir.run("export pack --format maping.ron --out game").stderr.contains("is no format and no file")
    );
}
