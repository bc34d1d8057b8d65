//! Packs and levels as a game loads them, from this release or a later one.

use std::sync::Arc;

use cluefall_core::match3::{Custom, Item, Level, Rules};
use cluefall_core::nonogram::{self, Ink};
use cluefall_core::{Cell, Grid, Property, Random};
use cluefall_files::game::read_game;
use cluefall_files::json::{self, ExportedLevel, LevelError, ShippedLevel, ShippedPack};
use cluefall_files::{AnyLevel, ReadError, level_hash, read_save};
use serde_json::{Value, json};

use crate::json::as_godot_saves;
use crate::json_elements::{exported, pack_of};
use crate::{LEVEL, mechanics, read};

/// A level that has every element of the library in its rules, and these rows.
fn library_level(rows: &[&str]) -> Level {
    let mut level = Level::from_rows(rows).unwrap();
    level.rules = Rules::library().clone();
    level
}

fn document(level: Level) -> Value {
    serde_json::from_str(&json::write_level(&exported(level))).unwrap()
}

fn element<'a>(definitions: &'a mut Value, name: &str) -> &'a mut Value {
    definitions["elements"].as_array_mut().unwrap().iter_mut().find(|it| it["name"] == name).unwrap()
}

/// The name by which a level is refused, or `None` if it loads. The documented reader must agree.
fn needs(document: &Value) -> Option<String> {
    let text = format!("{document:#}");
    let documented = json::read_level(text.as_bytes());
    match ShippedLevel::read(&text) {
        Ok(shipped) => {
            assert_eq!(documented, Ok(shipped.level));
            None
        }
        Err(LevelError::Unsupported { level, needs }) => {
            assert_eq!(level, document["id"]);
            assert!(documented.is_err());
            Some(needs)
        }
        Err(LevelError::Damaged(error)) => panic!("{error}"),
    }
}

fn damage(result: Result<ShippedLevel, LevelError>) -> ReadError {
    match result {
        Err(LevelError::Damaged(error)) => error,
        other => panic!("{other:?}"),
    }
}

fn three_levels() -> [ExportedLevel; 3] {
    let levels = [read(LEVEL).unwrap(), library_level(&["pot . .", ". . ."]), library_level(&[". . ."])];
    let mut levels = levels.map(exported);
    levels[2].stem = "third".into();
    levels
}

fn pack_text(levels: &[ExportedLevel]) -> String {
    json::write_pack(&pack_of(levels), levels)
}

#[test]
fn every_kind_of_export_gives_its_levels() {
    let levels = three_levels();
    let text = pack_text(&levels);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for text in [&text, &windows, &as_godot_saves(&text)] {
        let pack = ShippedPack::read(text).unwrap();
        let ids: Vec<_> = pack.entries().iter().map(|entry| entry.id.as_str()).collect();
        assert_eq!(ids, ["k3x9q2mf", "stem", "third"]);
        for (index, level) in levels.iter().enumerate() {
            let shipped = pack.level(index).unwrap().unwrap();
            assert_eq!((&shipped.level, shipped.id.as_str()), (&level.level, ids[index]));
        }
        assert_eq!(pack.level(3), None);
    }

    let files = json::write_split(&pack_of(&levels), &levels);
    let index = ShippedPack::read(&files[3].1).unwrap();
    assert_eq!(index.entries()[2].file.as_deref(), Some(files[2].0.as_str()));
    assert_eq!(index.level(2), None);
    assert_eq!(ShippedLevel::read(&files[2].1).unwrap().level, levels[2].level);
    assert!(damage(ShippedLevel::read(&files[3].1)).cause.contains("this is a pack"));

    let alone = ShippedPack::read(&format!("\u{feff}{}", files[0].1)).unwrap();
    let [entry] = alone.entries() else { panic!("{alone:?}") };
    assert_eq!((alone.name(), entry.kind.as_str(), &entry.file), ("Zoë's 과수원", "match3", &None));
    assert_eq!(alone.level(0).unwrap().unwrap().level, levels[0].level);
}

#[test]
fn a_game_gets_its_own_ids_and_default_properties() {
    let game =
        br#"Game(things: {"r": (id: 7), "g": (name: "Leaf")}, custom: {"clam": (acts_as: "x3", id: "40")},
        level_properties: {"sky": (kind: Text, default: "day"), "tutorial": (kind: Text, default: "")})"#;
    let game = read_game(game).unwrap();
    let levels = [ExportedLevel { game: Some(Arc::new(game.clone())), ..exported(read(LEVEL).unwrap()) }];
    let mut pack = pack_of(&levels);
    pack.game = Some("game.ron".into());
    pack.embedded_game = Some(game);
    let pack = ShippedPack::read(&json::write_pack(&pack, &levels)).unwrap();
    let ids: Vec<_> = pack.thing_ids().iter().map(|it| (it.key.as_str(), it.id.as_str())).collect();
    assert_eq!(ids, [("r", "7"), ("clam", "40")]);
    let AnyLevel::Match3(level) = pack.level(0).unwrap().unwrap().level else { unreachable!() };
    assert_eq!(level.meta.properties["sky"], Property::Text("day".into()));
    assert_eq!(level.meta.properties["tutorial"], Property::Text("swap".into()));
}

#[test]
fn a_file_outside_the_packs_folder_is_refused() {
    let levels = three_levels();
    let mut index: Value = serde_json::from_str(&json::write_split(&pack_of(&levels), &levels)[3].1).unwrap();
    let mut open = |file: &str| {
        index["entries"][1]["file"] = file.into();
        ShippedPack::read(&format!("{index:#}"))
    };
    for file in
        ["/a.json", "\\a.json", "C:a.json", "../a.json", "b/../../a.json", "b\\..\\..\\a", "%2E./a", "a\0"]
    {
        let error = open(file).unwrap_err();
        assert!(error.cause.contains("outside") && error.source_line.contains("\"file\""), "{file}: {error}");
    }
    assert_eq!(open("world 1/a..b.json").unwrap().entries()[1].file.as_deref(), Some("world 1/a..b.json"));
    assert!(open("").unwrap_err().cause.contains("has no file"));
}

#[test]
fn damage_to_one_level_has_its_place_in_the_whole_text() {
    let indented = pack_text(&three_levels());
    // The last three are in the shared definitions.
    let changes = [
        (r#""locks": 3"#, r#""locks": "3""#, 0),
        (r#""locks": 3"#, r#""locks": 200"#, 0),
        (r#""loops": "#, r#""loops": 1, "was": "#, 1),
        (r#""slot": "middle""#, r#""slot": "Middle""#, 1),
        (r#""name": "lock""#, r#""name": "latch""#, 1),
    ];
    for text in [indented.clone(), indented.replace('\n', "")] {
        for (old, new, index) in changes {
            let text = text.replacen(old, new, 1);
            let pack = ShippedPack::read(&text).unwrap();
            let expected = json::read_pack::<String>(text.as_bytes()).unwrap_err();
            assert_eq!(damage(pack.level(index).unwrap()), expected);
            assert!(pack.level(1 - index).unwrap().is_ok());
        }
    }
}

#[test]
fn a_pack_of_a_later_release_refuses_only_the_levels_that_need_it() {
    let levels = three_levels();
    let mut pack: Value = serde_json::from_str(&pack_text(&levels)).unwrap();
    pack["format"] = 3.into();
    pack["bot"] = json!({"kind": "neural"});
    pack["chapters"] = json!([1, 2]);
    pack["entries"][0]["band"]["min_grade"] = "trivial".into();
    pack["entries"][0]["kind"] = "sudoku".into();
    pack["levels"][0] = json!({"format": 3, "kind": "sudoku", "id": "k3x9q2mf"});
    element(&mut pack["definitions"][0], "pot")["floats"] = true.into();
    let pack = ShippedPack::read(&pack.to_string()).unwrap();
    let refusal = |index| pack.level(index).unwrap().unwrap_err().to_string();
    assert_eq!(refusal(0), "the level `k3x9q2mf` needs `format 3`, which this release of Cluefall lacks");
    assert_eq!(refusal(1), "the level `stem` needs `floats`, which this release of Cluefall lacks");
    assert_eq!(pack.level(2).unwrap().unwrap().level, levels[2].level);
}

#[test]
fn an_unknown_kind_is_refused_by_name() {
    let places = [
        "/kind",
        "/match3/cells/0/thing/kind",
        "/match3/goals/0/kind",
        "/match3/limit/kind",
        "/definitions/input",
        "/definitions/rewards/0/shape",
        "/definitions/boosters/0/used",
        "/definitions/combinations/0/effects/0/kind",
        "/definitions/combinations/0/effects/0/area/kind",
    ];
    for place in places {
        let mut level = document(mechanics::level());
        *level.pointer_mut(place).unwrap() = "warp".into();
        assert_eq!(needs(&level).as_deref(), Some("warp"), "{place}");
    }
}

#[test]
fn an_unknown_field_is_refused_only_if_it_is_a_trait_that_is_not_blank() {
    let traits = [
        "rewards/0",
        "boosters/0",
        "combinations/0",
        "combinations/0/effects/0",
        "combinations/0/effects/0/area",
        "elements/0",
    ];
    let others =
        ["", "/match3", "/match3/cells/0", "/match3/cells/0/thing", "/match3/goals/0", "/definitions"];
    let original = document(mechanics::level());
    let with = |place: &str, name: &str, value: Value| {
        let mut level = original.clone();
        level.pointer_mut(place).unwrap()[name] = value;
        needs(&level)
    };
    for place in traits.map(|place| format!("/definitions/{place}")) {
        for value in [json!(true), json!(0.5), json!(-10), json!("0"), json!([0]), json!({"a": 1})] {
            assert_eq!(with(&place, "echo", value).as_deref(), Some("echo"), "{place}");
        }
        for value in [json!(false), json!(0), json!(0.0), json!(""), json!("none"), json!([]), json!({})] {
            assert_eq!(with(&place, "echo", value), None, "{place}");
        }
    }
    // Each is a letter or two from a field that one of these objects leaves out.
    for name in ["seeds", "rules_2", "hover", "timed", "elements_2", "enclosure"] {
        for place in others {
            assert_eq!(with(place, name, json!([1])), None, "{place}/{name}");
        }
    }
}

#[test]
fn an_element_of_a_later_release_matters_only_where_it_can_be_in_play() {
    let level = library_level(&["pot . .", ". . ."]);
    let in_play = level.elements_in_play_with_boosters();
    let hash = level_hash(&AnyLevel::Match3(level.clone()));
    let original = document(level.clone());
    let changes = [
        ("warp", json!(1)),
        ("role", json!("warp")),
        ("slot", json!("warp")),
        ("color", json!("warp")),
        ("hurt_by", json!(["warp"])),
        ("on_removed", json!([{"kind": "warp"}])),
        ("on_timer", json!([{"kind": "blast", "area": {"kind": "row", "warp": 2}}])),
    ];
    for (index, it) in level.rules.elements.iter().enumerate() {
        for (field, value) in &changes {
            let mut later = original.clone();
            later["definitions"]["elements"][index][field] = value.clone();
            match ShippedLevel::read(&later.to_string()) {
                Ok(shipped) => {
                    assert!(!in_play.contains(it), "{} {field}", it.name);
                    assert_eq!(level_hash(&shipped.level), hash);
                }
                Err(error) => {
                    assert_eq!(error, LevelError::Unsupported { level: "stem".into(), needs: "warp".into() });
                    // An element that is of another sort altogether may not suit the definitions that name it.
                    let changes_its_sort = ["role", "slot", "color"].contains(field);
                    assert!(in_play.contains(it) || changes_its_sort, "{} {field}", it.name);
                }
            }
        }
    }
}

#[test]
fn a_booster_or_a_custom_thing_brings_an_element_into_play() {
    let later = |level: &Level| {
        let mut later = document(level.clone());
        element(&mut later["definitions"], "crate")["floats"] = true.into();
        later
    };
    let mut level = library_level(&[". . ."]);
    assert_eq!(needs(&later(&level)), None);

    let mut with_booster = later(&level);
    let thing = json!({"kind": "crate", "color": "none", "layers": 1});
    let put = json!({"kind": "put", "area": {"kind": "here"}, "things": [thing], "onto": "plain"});
    with_booster["definitions"]["boosters"] = json!([{"name": "box", "used": "on_cell", "effects": [put]}]);
    assert_eq!(needs(&with_booster).as_deref(), Some("floats"));

    let acts_as = Item::new("crate".parse().unwrap()).with_layers(2).into();
    level.tiles[Cell::new(0, 0)].thing = level.add_custom(Custom::new("clam", acts_as)).unwrap();
    assert_eq!(needs(&later(&level)).as_deref(), Some("floats"));
}

#[test]
fn every_reader_refuses_what_a_level_says_that_it_needs() {
    let mut level = document(read(LEVEL).unwrap());
    level["needs"] = json!([]);
    assert_eq!(needs(&level), None);
    level["needs"] = json!(["fog"]);
    assert_eq!(needs(&level).as_deref(), Some("fog"));
    let error = json::read_level_strict(format!("{level:#}").as_bytes()).unwrap_err();
    assert!(error.cause.contains("needs `fog`") && error.source_line.contains("fog"), "{error}");
    level["format"] = 3.into();
    assert_eq!(needs(&level).as_deref(), Some("fog"));
}

#[test]
fn a_text_that_is_cut_short_or_changed_never_panics() {
    let levels = [exported(read(LEVEL).unwrap()), exported(mechanics::level())];
    let original: Vec<char> = pack_text(&levels).chars().collect();
    let mut loaded = [0; 2];
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut text = original.clone();
        let at = random.below(text.len());
        if seed % 10 == 0 {
            text.truncate(at);
        } else {
            text[at] = ['9', 'z', '"', '}', 'é', ' '][random.below(6)];
        }
        let text = String::from_iter(text);
        assert!(ShippedLevel::read(&text).is_err() && read_save(&text).is_err());
        let Ok(pack) = ShippedPack::read(&text) else { continue };
        for index in 0..pack.entries().len() {
            loaded[usize::from(pack.level(index).unwrap().is_ok())] += 1;
        }
    }
    assert!(loaded.iter().all(|&count| count > 0), "{loaded:?}");
}

#[test]
fn a_later_grade_or_kind_of_property_does_not_stop_a_game() {
    let mut puzzle = nonogram::Level::from_picture(Grid::filled(2, 2, Ink::BLACK));
    puzzle.meta.properties.insert("music".into(), Property::Text("waltz".into()));
    let text = json::write_level(&ExportedLevel::new(AnyLevel::Nonogram(puzzle), "square"));
    for place in ["/nonogram/grade", "/properties/0/kind"] {
        let mut level: Value = serde_json::from_str(&text).unwrap();
        *level.pointer_mut(place).unwrap() = "warp".into();
        assert_eq!(needs(&level), None, "{place}");
        assert!(json::read_level_strict(level.to_string().as_bytes()).is_err(), "{place}");
    }
}
