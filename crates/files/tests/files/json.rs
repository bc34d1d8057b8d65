//! Levels as JSON, and the schemas.

use cluefall_core::nonogram::{self, Content, Ink};
use cluefall_core::{Grid, Random};
use cluefall_files::AnyLevel;
use cluefall_files::json::{self, ExportedLevel};
use serde_json::{Value, json};

use crate::{LEVEL, read, round_trip};

/// The level with every field, as format 1 first wrote it. Later releases must read it unchanged.
const JSON: &str = include_str!("every-field.json");

const CSHARP_KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue \
    decimal default delegate do double else enum event explicit extern false finally fixed float for foreach goto \
    if implicit in int interface internal is lock long namespace new null object operator out override params \
    private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch \
    this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while";

pub(crate) fn random_level(random: &mut Random) -> AnyLevel {
    let match3 = round_trip::random_level(random);
    if random.below(3) > 0 {
        return AnyLevel::Match3(match3);
    }
    let colors = random.below(5);
    let picture = match3.tiles.map(|_| Ink(random.below(colors + 2) as u8));
    let mut level = nonogram::Level::from_picture(picture.clone());
    for _ in 0..colors {
        level.palette.add([(); 3].map(|()| random.next_u64() as u8), None);
    }
    level.palette.background[1] = random.next_u64() as u8;
    level.credits.author = match3.meta.name.clone();
    level.credits.license = match3.meta.notes.clone();
    level.meta = match3.meta;
    match random.below(3) {
        0 => level.content = Content::Clues(level.clues().into_owned()),
        _ => level.givens = picture.cells().filter(|_| random.below(9) == 0).collect(),
    }
    AnyLevel::Nonogram(level)
}

fn written(level: &AnyLevel) -> String {
    json::write_level(&ExportedLevel::new(level.clone(), "stem"))
}

fn every_field() -> AnyLevel {
    AnyLevel::Match3(read(LEVEL).unwrap())
}

fn stairs() -> AnyLevel {
    AnyLevel::Nonogram(nonogram::Level::from_picture(Grid::from_fn(3, 2, |cell| {
        Ink((cell.x != cell.y).into())
    })))
}

#[test]
fn any_level_reads_back_equal() {
    for seed in 0..300 {
        let level = random_level(&mut Random::new(seed));
        let again = json::read_level(written(&level).as_bytes());
        assert_eq!(again.unwrap_or_else(|error| panic!("seed {seed}: {error}")), level, "seed {seed}");
    }
}

#[test]
fn a_file_of_format_1_reads_however_it_was_saved_again() {
    let mut sorted: Value = serde_json::from_str(JSON).unwrap();
    for set in ["/properties", "/match3/cells", "/match3/colors", "/match3/spawners"] {
        sorted.pointer_mut(set).unwrap().as_array_mut().unwrap().reverse();
    }
    let windows = format!("\u{feff}{}", JSON.replace('\n', "\r\n"));
    for text in [JSON.into(), windows, sorted.to_string(), JSON.replace(".0", "")] {
        assert_eq!(json::read_level(text.as_bytes()), Ok(every_field()));
    }
}

/// A document as Godot saves it: keys in order, tabs, and every number with a fraction and at most 15 digits.
pub(crate) fn as_godot_saves(text: &str) -> String {
    fn respell(value: &mut Value) {
        match value {
            Value::Number(number) => {
                *value = format!("{:.14e}", number.as_f64().unwrap()).parse::<f64>().unwrap().into();
            }
            Value::Array(values) => values.iter_mut().for_each(respell),
            Value::Object(fields) => fields.values_mut().for_each(respell),
            _ => {}
        }
    }
    let mut document = serde_json::from_str(text).unwrap();
    respell(&mut document);
    format!("{document:#}").replace("  ", "\t")
}

#[test]
fn a_level_that_godot_saved_is_the_same_level() {
    let AnyLevel::Match3(mut long) = every_field() else { unreachable!() };
    long.meta.properties.insert("id".into(), cluefall_core::Property::Integer(9_007_199_254_740_993));
    for level in [AnyLevel::Match3(long), stairs()] {
        let text = as_godot_saves(&written(&level));
        assert!(text.contains(r#""format": 1.0"#));
        assert_eq!(json::read_level_strict(text.as_bytes()), Ok(level));
    }
    assert_eq!(json::newer_format(br#"{"format": 3.0, "kind": "pack"}"#), Some(3));
    let half = JSON.replacen(r#""layers": 2}"#, r#""layers": 2.5}"#, 1);
    assert!(json::read_level(half.as_bytes()).unwrap_err().cause.contains("whole number"));
}

#[test]
fn only_the_strict_readers_refuse_the_fields_of_a_later_release() {
    let newer = JSON.replace(r#""jelly": "#, r#""fog": {"layers": [1]}, "jelly": "#).replacen(
        r#""notes": "#,
        r#""note": 1, "notes": "#,
        1,
    );
    assert_eq!(json::read_level(newer.as_bytes()), Ok(every_field()));
    assert!(json::read_level_strict(newer.as_bytes()).unwrap_err().cause.contains("unknown field `note`"));

    let mut pack = cluefall_files::pack::PackFile::new("greedy".to_string());
    pack.entries.push(Default::default());
    pack.entries[0].file = "a.ron".into();
    let text = json::write_pack(&pack, &[ExportedLevel::new(stairs(), "a")]);
    let newer = text.replace(r#""name": "#, r#""chapter": 2, "name": "#);
    assert_eq!(
        json::read_pack::<String>(newer.as_bytes()).unwrap(),
        json::read_pack(text.as_bytes()).unwrap()
    );
    assert!(json::read_pack_strict::<String>(newer.as_bytes()).unwrap_err().help.contains("update Cluefall"));
}

#[test]
fn a_game_takes_a_field_for_a_misspelling_only_if_a_required_one_is_missing() {
    let text = written(&every_field()).replacen(r#""custom": """#, r#""costum": "barrel""#, 1);
    assert_eq!(json::read_level_strict(text.as_bytes()).unwrap_err().help, "did you mean `custom`?");
    assert_eq!(json::read_level(text.as_bytes()), Ok(every_field()));
    let text = JSON.replacen(r#""carpet": "#, r#""carpte": "#, 1);
    assert_eq!(json::read_level(text.as_bytes()).unwrap_err().help, "did you mean `carpet`?");
}

#[test]
fn a_game_finds_plain_values() {
    let level: Value = serde_json::from_str(&written(&every_field())).unwrap();
    let match3 = &level["match3"];
    let thing = json!({"kind": "row_line", "color": "red", "layers": 0, "custom": "", "id": ""});
    let cell = json!({"x": 1, "y": 1, "thing": thing, "jelly": 0, "locks": 3, "carpet": false, "flow": "down",
        "jelly_id": "", "lock_id": "", "carpet_id": "", "properties": []});
    assert_eq!(match3["cells"][6], cell);
    assert_eq!(match3["goals"][4], json!({"kind": "break", "target": "egg", "count": 2, "id": ""}));
    assert_eq!(match3["rules"]["shapes"][2], json!({"shape": "four", "reward": "line_across"}));
    let hammers = json!({"name": "hammers", "kind": "integer", "text": "2", "number": 2.0, "on": false, "is_default": false});
    assert_eq!(level["properties"][0], hammers);

    let level: Value = serde_json::from_str(&written(&stairs())).unwrap();
    assert_eq!(json!([level["id"], level["nonogram"]["picture"]]), json!(["stem", [0, 1, 1, 1, 0, 1]]));
    assert_eq!(
        level["nonogram"]["rows"][1],
        json!({"clues": [{"length": 1, "ink": 1}, {"length": 1, "ink": 1}]})
    );
}

#[test]
fn what_would_be_misread_is_refused_at_its_line() {
    let stairs = written(&stairs());
    for (text, right, wrong, words) in [
        (JSON, r#""format": 1"#, r#""format": 3, "new": []"#, "from a newer Cluefall"),
        (JSON, r#""kind": "match3""#, r#""kind": "pack""#, "where one level is needed"),
        (JSON, r#""stars""#, r#""starz""#, "unknown field `starz`"),
        (JSON, r#""row_line""#, r#""laser""#, "unknown name `laser`"),
        (JSON, r#""rainbow", "color": "none""#, r#""vine", "color": "red""#, "never has a colour"),
        (JSON, r#""layers": 2}"#, r#""layers": 9}"#, "may have 1 to 5"),
        (JSON, r#""target": "red""#, r#""target": "jelly""#, "`target` does not fit"),
        (JSON, r#""y": 3}}"#, r#""y": 0}}"#, "repeated or impossible"),
        (JSON, r#""number": 2.0"#, r#""number": 3.0"#, "write 2.0"),
        (JSON, r#""grade": "none","#, r#""grade": "none", "grade": "easy","#, "is repeated"),
        (&stairs, r#""length": 2"#, r#""length": 3"#, "write 2"),
        (&stairs, "[0,1,1,1,0,1]", "[0,1,1]", "3 x 2 is 6"),
        (&stairs, "[0,1,1,1,0,1]", "[0,7,1,1,0,1]", "not in the palette"),
    ] {
        let line = 1 + text.lines().position(|line| line.contains(right)).expect(right);
        let error = json::read_level(text.replacen(right, wrong, 1).as_bytes()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{wrong}, line {line}: {error}");
    }
    assert!(json::read_level(br#"{"name": "theirs"}"#).unwrap_err().cause.contains("not Cluefall's"));
}

/// Checks that Unity's `JsonUtility` can load one part of a schema, and returns the number of fields in it.
fn walk(root: &Value, schema: &Value, path: &str) -> usize {
    for union in ["anyOf", "oneOf", "allOf", "not", "patternProperties", "prefixItems"] {
        assert!(schema.get(union).is_none(), "{path} has {union}");
    }
    assert!(schema.get("format").is_none(), "{path} has a format, which strict validators refuse");
    assert!(path.matches('.').count() < 7, "{path} is deeper than older Unity releases go");
    if let Some(name) = schema["$ref"].as_str() {
        return walk(root, root.pointer(&name[1..]).unwrap(), path);
    }
    let kind = schema["type"].as_str().unwrap_or_else(|| panic!("{path} has no single type"));
    assert!(
        kind == "string"
            || !(path.ends_with(".kind") || path.ends_with(".seed") || schema["enum"].is_array()),
        "{path}"
    );
    match kind {
        "string" | "integer" | "number" | "boolean" => 0,
        "array" => {
            assert!(!path.ends_with("[]"), "{path} holds arrays");
            walk(root, &schema["items"], &format!("{path}[]"))
        }
        "object" => {
            assert_eq!(schema["additionalProperties"], false, "{path} is a dictionary");
            let field = |(name, field): (&String, &Value)| {
                let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                assert!(is_name && !CSHARP_KEYWORDS.split(' ').any(|word| word == name), "{path}.{name}");
                assert!(
                    name == "move_bonus"
                        || root["$id"].as_str().unwrap().ends_with(":2")
                        || schema["required"].as_array().unwrap().contains(&json!(name)),
                    "{path}.{name} is optional"
                );
                1 + walk(root, field, &format!("{path}.{name}"))
            };
            schema["properties"].as_object().unwrap().iter().map(field).sum()
        }
        other => panic!("{path} is {other}"),
    }
}

#[test]
fn the_schemas_keep_to_what_unity_can_load() {
    let fields = json::schemas().into_iter().map(|(name, text)| {
        let schema: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(schema["type"], "object", "{name}");
        walk(&schema, &schema, name.split('-').next().unwrap())
    });
    let [pack, level, manifest, pack_2, level_2] = fields.collect::<Vec<_>>()[..] else {
        panic!("there are five schemas")
    };
    assert!(pack_2 > level_2 && level_2 > pack, "{pack_2} {level_2}");
    assert!(pack > level && level > 100 && manifest > 5, "{pack} {level} {manifest}");
}
