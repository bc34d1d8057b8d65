//! Format 2 of the JSON, which holds any element.

use cluefall_files::json::{self, ExportedLevel};
use cluefall_files::pack::{PackFile, PackFileEntry, Stored, read_pack, write_pack};
use cluefall_files::{AnyLevel, match3};
use serde_json::{Value, json};

use crate::boards;
use crate::game::game;
use crate::mechanics::{level, random_level};

pub(crate) fn exported(level: cluefall_core::match3::Level) -> ExportedLevel {
    ExportedLevel::new(AnyLevel::Match3(level), "stem")
}

pub(crate) fn pack_of(levels: &[ExportedLevel]) -> PackFile<String> {
    let mut pack = PackFile::new("greedy".to_string());
    for exported in levels {
        let mut entry = PackFileEntry::default();
        entry.file = "a.ron".into();
        entry.level = Stored::Inside(exported.level.clone().into());
        pack.entries.push(entry);
    }
    pack
}

#[test]
fn random_levels_read_back_equal_alone_and_in_a_pack() {
    let levels: Vec<_> = (0..100)
        .map(random_level)
        .chain([level(), boards::level()])
        .chain((0..5).map(boards::random_level))
        .map(exported)
        .collect();
    for (seed, level) in levels.iter().enumerate() {
        let again = json::read_level_strict(json::write_level(level).as_bytes());
        assert_eq!(again.unwrap_or_else(|error| panic!("seed {seed}: {error}")), level.level, "seed {seed}");
    }
    let pack = pack_of(&levels);
    assert_eq!(json::read_pack_strict(json::write_pack(&pack, &levels).as_bytes()).as_ref(), Ok(&pack));
    let text = write_pack(&pack);
    assert!(text.starts_with("Pack(\n    format: 2,") && !text.contains("library:"));
    assert_eq!(read_pack(text.as_bytes()), Ok(pack));
}

#[test]
fn a_level_that_format_1_holds_is_written_as_its_last_release_wrote_it() {
    let replay = match3::read_replay(include_bytes!("custom-things.ron")).unwrap();
    let text =
        json::write_level(&ExportedLevel::new(AnyLevel::Match3(replay.level.clone()), "custom-things"));
    assert_eq!(text, include_str!("custom-things.json"));
    assert_eq!(json::read_level_strict(text.as_bytes()), Ok(AnyLevel::Match3(replay.level)));
}

#[test]
fn a_pack_in_one_file_has_each_rule_set_once() {
    let plain = exported(crate::read(crate::LEVEL).unwrap());
    let levels = [exported(level()), plain.clone(), exported(random_level(1)), exported(level())];
    let pack: Value = serde_json::from_str(&json::write_pack(&pack_of(&levels), &levels)).unwrap();
    let of_levels = |field: &str| Value::from_iter((0..4).map(|index| pack["levels"][index][field].clone()));
    assert_eq!(json!([pack["format"], of_levels("format")]), json!([2, [2, 1, 2, 2]]));
    assert_eq!(of_levels("shared_definitions"), json!([1, null, 2, 1]));
    assert_eq!(pack["definitions"].as_array().unwrap().len(), 2);

    let error = json::read_level(pack["levels"][0].to_string().as_bytes()).unwrap_err();
    assert!(error.cause.contains("no such entry of `definitions`"), "{error}");
    let split = json::write_split(&pack_of(&levels), &levels);
    assert_eq!(split[0].1, json::write_level(&levels[0]));
    let levels = [plain];
    assert!(json::write_pack(&pack_of(&levels), &levels).starts_with("{\n  \"format\": 1,"));
}

#[test]
fn a_game_finds_every_value_filled_in_and_its_own_ids() {
    let text = json::write_level(&ExportedLevel { game: Some(game().into()), ..exported(level()) });
    assert_eq!(json::read_level_strict(text.as_bytes()), Ok(AnyLevel::Match3(level())));
    let json: Value = serde_json::from_str(&text).unwrap();
    let match3 = &json["match3"];
    let fuse = json!({"kind": "element", "color": "red", "layers": 0, "custom": "", "id": "61", "element": "fuse",
        "has_timer": true, "timer": 5});
    assert_eq!(match3["cells"][5]["thing"], fuse);
    let barrel = json!({"kind": "element", "color": "none", "layers": 2, "custom": "", "id": "50",
        "element": "barrel", "default_layers": true});
    assert_eq!(match3["hazard"]["leaves"], barrel);
    assert_eq!(json!([match3["cells"][0]["jelly_id"], match3["cells"][1]["under"]["id"]]), json!(["2", "1"]));
    assert_eq!(match3["large"][0]["thing"]["colors"], json!(["red", "green", "blue"]));
    let goal = json!({"kind": "deliver", "target": "element", "count": 2, "id": "70", "element": "acorn"});
    assert_eq!(match3["goals"][1], goal);
    let geyser = json["definitions"]["elements"].as_array().unwrap().last().unwrap();
    assert_eq!(geyser["on_timer"], json!([{"kind": "heal"}, {"kind": "lose", "at": "exit"}]));
}

#[test]
fn a_later_board_gets_the_games_ids_as_the_first_does() {
    let mut twice = level();
    twice.later_boards.push(cluefall_core::match3::Board::of(&twice));
    let text = json::write_level(&ExportedLevel { game: Some(game().into()), ..exported(twice.clone()) });
    assert_eq!(json::read_level_strict(text.as_bytes()), Ok(AnyLevel::Match3(twice)));
    let json: Value = serde_json::from_str(&text).unwrap();
    for field in ["cells", "goals", "colors", "hazard"] {
        assert_eq!(json["match3"]["later_boards"][0][field], json["match3"][field], "{field}");
    }
}

#[test]
fn what_would_be_misread_is_refused_at_its_line() {
    let text = json::write_level(&exported(level()));
    for (right, wrong, words) in [
        (r#""element": "geyser""#, r#""element": "volcano""#, "unknown token `volcano"),
        (r#""element": "geyser""#, r#""element": "hot spring""#, "is not a name"),
        (r#""reset_element": "barrel""#, r#""reset_element": "keg""#, "no element is called `keg`"),
        (r#"{"kind": "heal"}"#, r#"{"kind": "heal", "count": 2}"#, "leave it out"),
        (r#"{"kind": "heal"}"#, r#"{"kind": "melt"}"#, "unknown name `melt`"),
        (r##""tint": "#c08040""##, r#""tint": "brown""#, "`#rrggbb`"),
        (r#""name": "lock""#, r#""name": "latch""#, "built-in element `lock` is missing"),
        (r#""timer": 9, "default_color": true"#, r#""timer": 8, "default_color": true"#, "write 9"),
    ] {
        let line = 1 + text.lines().position(|line| line.contains(right)).expect(right);
        let error = json::read_level_strict(text.replacen(right, wrong, 1).as_bytes()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{wrong}, line {line}: {error}");
    }
}
