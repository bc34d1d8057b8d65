//! An edited level differs from the game's file only where it was edited.

use cluefall_core::Grid;
use cluefall_core::match3::{Color, Goal, Limit, Thing, Tile};
use cluefall_project::pack::PackEntry;

use super::*;

/// Positions as tuples around the middle of the board, a list for each kind of thing, and spawner tables.
pub(crate) const TUPLES: &str = r#"{"TargetMove":20,"SpawnerRules":[{"ID":0,"Items":[[1000,2],[1000,6],[900,10]]},{"ID":1,"Items":[[500,2],[500,6],[450,10],[50,26]]}],"FillRule":[[1000,1],[1000,2],[900,3]],"Targets":[[30,1],[2,25]],"BoardPositions":[[-1,-1],[-1,0],[-1,1],[0,-1],[0,0],[0,1],[1,0],[1,1]],"RandomPositions":[[-1,-1,7],[-1,0,7],[-1,1,7],[0,1,7],[1,0,7],[1,1,7]],"BreakablePositions":[[0,-1,1,26],[0,0,2,26]],"SpawnerPositions":[[-1,1,0],[0,1,1],[1,1,0]]}"#;
const TUPLES_MAPPING: &str = r#"Mapping(
    corner: BottomLeft,
    moves: "TargetMove",
    layers: [
        (at: "BoardPositions", cell: [0, 1], means: "cell"),
        (at: "RandomPositions", cell: [0, 1], means: "."),
        (at: "BreakablePositions", cell: [0, 1], id: [3, 2], ids: {"26,1": "e1", "26,2": "e2"}),
    ],
    fill: "_",
    goals: [(at: "Targets", id: 1, count: 0, ids: {1: "b", 2: "g", 25: "egg"})],
    colors: (at: "FillRule", id: 1, weight: 0, ids: {1: "b", 2: "g", 3: "o", 5: "r"}),
    spawners: (at: "SpawnerPositions", cell: [0, 1], table: 2),
    tables: (at: "SpawnerRules", table: "ID", things: (at: "Items", id: 1, weight: 0, ids: {2: "b", 6: "g", 10: "o", 18: "r", 26: "e1"})),
)"#;

/// Several levels in one file, with rows and goals as strings.
pub(crate) const STRINGS: &str = r#"{
  // Kept as it is.
  "levels": [
    {"level": 1, "rows": 3, "cols": 3, "grid": ["1,1,1", "X,2,1", "1,1,W"], "moves": 9, "objective": ["4;blue"], "hint": "a"},
    {"level": 2, "rows": 3, "cols": 4, "grid": ["1,1,1,1", "1,1,1,1", "X,1,1,X"], "moves": 8, "objective": ["2;red", "1;bomb"], "hint": "b"},
  ]
}"#;
const STRINGS_MAPPING: &str = r##"Mapping(
    levels: "levels", id: "level", width: "cols", height: "rows", moves: "moves",
    layers: [(at: "grid", split: ",", ids: {"1": ".", "2": ". lock1", "X": "#", "W": "s1"})],
    goals: [(at: "objective", split: ";", id: 1, count: 0, ids: {"blue": "b", "red": "r", "bomb": "fire bomb"})],
)"##;

/// Edits a game's first level, and checks that the file changes by exactly these replacements.
#[track_caller]
fn check(text: &str, mapping: &str, edit: impl FnOnce(&mut Level), replacements: &[(&str, &str)]) {
    let studio = Studio::with(&[("1.json", text), ("mapping.ron", mapping)]);
    let mut pack = studio.import();
    assert_eq!(export(&pack).files.written, 0);
    let before = pack.clone();
    edit(level_mut(&mut pack, 0));
    export(&pack);
    let replaced = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    assert_eq!(studio.read("1.json"), replacements.iter().fold(text.to_owned(), replaced));
    export(&before);
    assert_eq!(studio.read("1.json"), text);
    assert_eq!(fs::read_dir(studio.file("")).unwrap().count(), 2);
}

fn paint(name: &'static str, token: &'static str) -> impl FnOnce(&mut Level) {
    move |level| level.tiles[cell(name)].thing = token.parse().unwrap()
}

#[test]
fn positions_are_read_around_their_middle_with_their_tables() {
    let pack = Studio::with(&[("1.json", TUPLES), ("mapping.ron", TUPLES_MAPPING)]).import();
    let level = level(&pack, 0);
    assert_eq!(board(level), ". . . / . e2 . / . e1 #");
    assert_eq!(
        Vec::from_iter(level.colors.iter()),
        [(Color::Green, 1.0), (Color::Blue, 1.0), (Color::Orange, 0.9)]
    );
    assert_eq!(level.goals, [Goal::Collect(Color::Blue, 30), Goal::Break("egg".parse().unwrap(), 2)]);
    let [drop] = &level.drops[..] else { panic!("{:?}", level.drops) };
    assert_eq!((Vec::from_iter(drop.at.clone()), drop.chance), (vec![cell("b1")], 0.0333));
    assert!(level.regions.is_empty());
}

#[test]
fn a_thing_moves_between_the_lists_of_positions() {
    let check = |edit: Box<dyn FnOnce(&mut Level)>, replacements: &[_]| {
        check(TUPLES, TUPLES_MAPPING, edit, replacements)
    };
    check(Box::new(paint("b2", "e1")), &[("[0,0,2,26]", "[0,0,1,26]")]);
    check(Box::new(paint("a2", "e2")), &[("[-1,0,7],", ""), ("[0,0,2,26]", "[0,0,2,26],[-1,0,2,26]")]);
    check(
        Box::new(paint("c3", ".")),
        &[("[1,0],[1,1]]", "[1,0],[1,1],[1,-1]]"), ("[1,1,7]", "[1,1,7],[1,-1,7]")],
    );
    check(Box::new(paint("a3", "#")), &[("[-1,-1],", ""), ("[-1,-1,7],", "")]);
    check(Box::new(paint("a2", "_")), &[("[-1,0,7],", "")]);
}

#[test]
fn colours_and_drops_reach_the_spawner_tables() {
    let add_red = |level: &mut Level| level.colors[Color::Red] = 0.5;
    let studio = Studio::with(&[("1.json", TUPLES), ("mapping.ron", TUPLES_MAPPING)]);
    let mut pack = studio.import();
    add_red(level_mut(&mut pack, 0));
    export(&pack);
    let text = studio.read("1.json");
    assert!(
        text.contains("[900,3],[500,5]]")
            && text.contains(r#"{"ID":0,"Items":[[1000,2],[1000,6],[900,10],[500,18]]}"#),
        "{text}"
    );
    assert!(text.contains("[250,18]") && !text.contains(r#""ID":2"#), "{text}");
    check(TUPLES, TUPLES_MAPPING, |level| level.drops.clear(), &[("[0,1,1]", "[0,1,0]")]);
    check(
        TUPLES,
        TUPLES_MAPPING,
        |level| _ = level.drops[0].at.insert(cell("a1")),
        &[("[-1,1,0]", "[-1,1,1]")],
    );
}

#[test]
fn a_board_grows_where_its_coordinates_go_on() {
    let add_left_column = |level: &mut Level| {
        let old = level.tiles.clone();
        let added = |y| Tile::from(if y == 2 { Thing::Random } else { Thing::Hole });
        level.tiles = Grid::from_fn(4, 3, |it| it.offset(-1, 0).map_or(added(it.y), |it| old[it]));
        level.spawners = Some(["b1", "c1", "d1"].map(cell).into());
        level.drops[0].at = [cell("c1")].into();
    };
    check(
        TUPLES,
        TUPLES_MAPPING,
        add_left_column,
        &[("[1,0],[1,1]]", "[1,0],[1,1],[-2,-1]]"), ("[1,1,7]", "[1,1,7],[-2,-1,7]")],
    );
}

#[test]
fn strings_are_cut_into_cells_and_joined_again() {
    let check = |edit: Box<dyn FnOnce(&mut Level)>, replacements: &[_]| {
        check(STRINGS, STRINGS_MAPPING, edit, replacements)
    };
    check(Box::new(|level| level.tiles[cell("a1")].set_lock(1)), &[(r#"["1,1,1""#, r#"["2,1,1""#)]);
    check(Box::new(|level| level.limit = Limit::Moves(12)), &[(r#""moves": 9"#, r#""moves": 12"#)]);
    check(
        Box::new(|level| level.goals.insert(0, Goal::Collect(Color::Red, 7))),
        &[(r#"["4;blue"]"#, r#"["7;red","4;blue"]"#)],
    );
    let drop_top_row =
        |level: &mut Level| level.tiles = Grid::from_fn(3, 2, |it| level.tiles[it.offset(0, 1).unwrap()]);
    check(Box::new(drop_top_row), &[(r#""rows": 3"#, r#""rows": 2"#), (r#""1,1,1", "X"#, r#""X"#)]);
}

#[test]
fn a_file_of_several_levels_follows_the_packs_order_and_gets_its_new_levels() {
    let studio = Studio::with(&[("1.json", STRINGS), ("mapping.ron", STRINGS_MAPPING)]);
    let mut pack = studio.import();
    pack.entries.swap(0, 1);
    let mut copy = pack.entries[0].puzzle().unwrap().clone();
    copy.meta_mut().id = Some("k3x9q2mf".into());
    pack.entries.insert(1, PackEntry::new("copy.ron", copy));
    assert!(export(&pack).notes[0].contains("copy.ron is new"));
    let again = studio.import();
    assert_eq!(Vec::from_iter(again.entries.iter().map(PackEntry::id)), ["2", "3", "1"]);
    assert_eq!(level(&again, 1).tiles, level(&pack, 0).tiles);
    assert!(studio.read("1.json").contains("// Kept as it is."));
    assert_eq!(export(&pack).files.written, 0);
}

#[test]
fn a_cells_unknown_fields_stay_when_its_id_changes() {
    let text = "\u{feff}{\r\n\t\"w\": 2, \"unit\": \"Moves\", \"limit\": 5.0, \"big\": 12345678901234567890,\r\n\t\"tiles\": [\
                {\"kind\": \"Gem\", \"type\": \"Any\", \"ice\": 0, \"skin\": \"\\u00e9\"}, {\"kind\": \"Hole\", \"ice\": 0}]}";
    let mapping = r##"Mapping(width: "w", moves: "[unit=Moves].limit", seconds: "[unit=Time].limit", layers: [
        (at: "tiles", id: ["kind", "type"], ids: {"Gem,Any": ".", "Gem,Red": "r", "Hole": "#"}),
        (at: "tiles", id: "ice", ids: {0: "", 1: "jelly1"}),
    ])"##;
    check(text, mapping, paint("a1", "r"), &[("Any", "Red")]);
    check(text, mapping, |level| level.tiles[cell("a1")].set_jelly(1), &[("0, \"skin", "1, \"skin")]);
    check(
        text,
        mapping,
        paint("b1", "."),
        &[("\"Hole\", \"ice\": 0", "\"Gem\", \"ice\": 0, \"type\": \"Any\"")],
    );
    check(text, mapping, |level| level.limit = Limit::Seconds(60), &[("Moves", "Time"), ("5.0", "60")]);
}

#[test]
fn arrays_side_by_side_make_one_id_and_portals_may_be_ids() {
    let text = r#"{"kind": [[1, 1], [1, 2], [1, 1]], "hits": [[0, 0], [0, 3], [0, 0]], "gates": [["", "A"], ["a", ""], ["", ""]], "goal": {"red": 4}}"#;
    let mapping = r##"Mapping(order: Columns, moves: 9, layers: [
        (at: ["kind", "hits"], ids: {"1,0": ".", "2,3": "x3", "2,1": "x1"}),
        (at: "gates", ids: {"": "", "A": "portal_in:a", "a": "portal_out:a"}),
    ], goals: [(at: "goal", id: "#key", count: "", ids: {"red": "r", "blue": "b"})])"##;
    let pack = Studio::with(&[("1.json", text), ("mapping.ron", mapping)]).import();
    assert_eq!(
        (board(level(&pack, 0)), level(&pack, 0).portals[&cell("a2")]),
        (". . . / . x3 .".into(), cell("b1"))
    );
    check(text, mapping, paint("c2", "x1"), &[("[1, 1]], ", "[1, 2]], "), ("[0, 0]], ", "[0, 1]], ")]);
    check(
        text,
        mapping,
        |level| _ = level.portals.insert(cell("a2"), cell("c1")),
        &[(r#"["a", ""], ["", ""]"#, r#"["", ""], ["a", ""]"#)],
    );
    check(
        text,
        mapping,
        |level| level.goals.push(Goal::Collect(Color::Blue, 6)),
        &[(r#""red": 4"#, r#""red": 4,"blue": 6"#)],
    );
}

#[test]
fn a_new_level_gets_a_file_of_its_own_with_the_next_id() {
    let studio = Studio::sample();
    let mut pack = studio.import();
    let mut new = level(&pack, 0).clone();
    new.meta.id = Some("k3x9q2mf".into());
    pack.entries.push(PackEntry::new("level_7.ron", cluefall_project::level::Puzzle::Match3(new)));
    assert_eq!(export(&pack).files.written, 1);
    assert!(studio.read("level_7.json").contains(r#""id": 7,"#));
    level_mut(&mut pack, 3).limit = Limit::Moves(5);
    assert_eq!(export(&pack).files.written, 1);
    assert_eq!(level(&studio.import(), 3).tiles, level(&pack, 0).tiles);
}

#[test]
fn a_small_change_of_a_chance_is_written() {
    let text = r#"{"t": [[1,1,1],[1,1,1],[1,1,1]], "drops": [{"chance": 0.001}]}"#;
    let mapping = r#"Mapping(moves: 9, layers: [(at: "t", ids: {1: "."})], drops: (at: "drops", means: "e1", chance: "chance"))"#;
    check(text, mapping, |it| it.drops[0].chance = 0.002, &[("0.001", "0.002")]);
}

#[test]
fn a_listed_cell_keeps_its_entry_when_it_becomes_plain() {
    let cell = |at: u8| {
        format!(
            r#"{{"x":{},"y":{},"is":"{}","guid":{at}}}"#,
            at % 3,
            at / 3,
            if at == 4 { "box" } else { "any" }
        )
    };
    let text = format!(r#"{{"cells":[{}]}}"#, Vec::from_iter((0..9).map(cell)).join(","));
    let mapping = r#"Mapping(moves: 9, layers: [(at: "cells", cell: ["x", "y"], id: "is", ids: {"any": ".", "box": "x1"})])"#;
    check(&text, mapping, paint("b2", "."), &[("box", "any")]);
}

#[test]
fn each_type_of_goal_has_its_own_name_for_the_count() {
    let text = r#"{"t": [[1,1,1],[1,1,1],[1,1,1]], "goals": [{"is": "score", "score": 50}, {"is": "red", "amount": 10}]}"#;
    let mapping = r#"Mapping(moves: 9, layers: [(at: "t", ids: {1: "."})],
        goals: [(at: "goals", id: "is", count: ["amount", "score"], ids: {"score": "score", "red": "r"})])"#;
    let edit = |it: &mut Level| it.goals = vec![Goal::Score(60), Goal::Collect(Color::Red, 7)];
    check(text, mapping, edit, &[("50", "60"), ("10", "7")]);
}

#[test]
fn a_file_keeps_its_encoding_and_a_level_its_comment() {
    let utf16 =
        |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let entry = |id: u8| format!("\n  // Level {id}\n  {{\"id\": {id}, \"t\": [[1,1,1],[1,1,1],[1,1,1]]}}");
    let file =
        |ids: &[u8]| utf16(&format!("[{}\n]", Vec::from_iter(ids.iter().copied().map(entry)).join(",")));
    let mapping = r#"Mapping(levels: "", id: "id", moves: 9, layers: [(at: "t", ids: {1: "."})])"#;
    let studio = Studio::with(&[("mapping.ron", mapping)]);
    studio.write("all.json", file(&[1, 2, 3]));
    let mut pack = studio.import();
    pack.entries.reverse();
    pack.entries.remove(1);
    export(&pack);
    assert_eq!(fs::read(studio.file("all.json")).unwrap(), file(&[3, 1]));
}
