//! Rules with another input or their own boosters, and replays of their moves.

use cluefall_core::Random;
use cluefall_core::match3::{Game, Input, Level, Move, Rules};
use cluefall_files::AnyLevel;
use cluefall_files::json::{self, ExportedLevel};
use cluefall_files::match3::{
    Replay, read_replay, read_rules, write_replay, write_rules, write_rules_extending,
};
use serde_json::{Value, json};

use crate::INPUTS_RULES;
use crate::errors::check_in;

fn read(text: impl AsRef<[u8]>) -> Rules {
    read_rules(text.as_ref()).unwrap_or_else(|error| panic!("{error}"))
}

fn level_with(rules: &str) -> Level {
    let mut level = Level::new(6, 6);
    level.rules_name = rules.into();
    level.rules = Rules::built_in(rules).unwrap_or_else(|| read(INPUTS_RULES));
    level
}

#[test]
fn every_setting_is_written_again_byte_for_byte_and_read_in_any_letter_case() {
    let rules = read(INPUTS_RULES);
    assert_eq!((rules.input, rules.min_group, rules.diagonals, rules.loops), (Input::Link, 3, true, false));
    assert_eq!((rules.enclosed, rules.boosters.len()), (None, 5));
    assert_eq!(write_rules_extending(&rules, "link", &Rules::built_in("link").unwrap()), INPUTS_RULES);
    assert_eq!(read(write_rules(&rules)), rules);
    let untitled = INPUTS_RULES.replace(r#"title: "Zoë's \"mallet\"", picture: "hammer", "#, "");
    for change in [str::to_lowercase, str::to_uppercase] {
        assert_eq!(read(change(&untitled)), read(&untitled));
    }
}

#[test]
fn each_setting_makes_a_file_format_2_and_survives_ron_and_json() {
    for setting in [
        "input: Collapse",
        "min_group: 4",
        "diagonals: true",
        "loops: false",
        "enclosed: \"bomb\"",
        "boosters: []",
    ] {
        let text = format!("Rules(\n    format: 2,\n    {setting},\n)\n");
        let mut level = Level::new(2, 2);
        level.rules = read(&text);
        assert_eq!(write_rules(&level.rules), text);
        let level = AnyLevel::Match3(level);
        let exported = json::write_level(&ExportedLevel::new(level.clone(), "stem"));
        assert!(exported.starts_with("{\n  \"format\": 2,"), "{setting}");
        assert_eq!(json::read_level_strict(exported.as_bytes()), Ok(level), "{setting}");
    }
}

#[test]
fn each_mistake_is_shown_at_its_token() {
    check_in(
        INPUTS_RULES,
        |text| read_rules(text.as_bytes()).map(drop),
        &[
            ["min_group: 3", "input: §Colapse", "unknown name", "did you mean `Collapse`?"],
            ["min_group: 3", "input: §\"link\"", "with no quotes", "`input: Collapse,`"],
            ["min_group: 3", "min_group: §1", "from 2 to 8", "`min_group: 3,`"],
            ["enclosed: None", "enclosed: §\"bom\"", "`bom`", "did you mean `bomb`?"],
            ["enclosed: None", "enclosed: §\"crate\"", "a loop makes only pieces", "`enclosed: None,`"],
            ["loops: false", "loops: §no", "`true` or `false`", "`loops: false,`"],
            ["walks: true", "walks: §true, falls: true", "neither falls nor swaps", "change `walks`"],
            ["used: AsSwap", "used: §Swap", "unknown name", "AsSwap"],
            [
                "(name: \"glove\", used: AsSwap)",
                "§(name: \"glove\")",
                "`used` is missing",
                "add `used: OnCell,`",
            ],
            ["(name: \"mix\"", "§(name: \"Glove\"", "`glove`: it is defined twice", "entry of `boosters`"],
            ["name: \"mix\"", "name: §\"big mix\"", "is not a name", "`name: \"hammer\",`"],
            [
                "(name: \"mix\", used: AsShuffle",
                "§(name: \"mix\", used: AnyTime",
                "would do nothing",
                "`boosters`",
            ],
            ["[\"@\"]", "[§\"pot\"]", "`pot`", "add it to `library`"],
            ["RaiseLiquid(rows: 1)", "§RaiseLiquid()", "`rows` is missing", "add `rows: 1,`"],
        ],
    );
}

#[test]
fn a_replay_keeps_taps_paths_and_boosters() {
    for rules in ["classic", "collapse", "link", "own.ron"] {
        let level = level_with(rules);
        let random = &mut Random::new(2);
        let mut game = Game::new(&level, 7).unwrap();
        let mut moves = Vec::new();
        for booster in level.rules.boosters.iter().rev() {
            moves.push(game.booster_moves(booster.name).pop().unwrap());
            assert!(game.play(moves[moves.len() - 1].clone()));
        }
        let played =
            std::iter::from_fn(|| game.view().random_move(random).filter(|it| game.play(it.clone())));
        moves.extend(played.take(8));
        assert_eq!(moves.iter().any(|it| matches!(it, Move::Path(_))), level.rules.input == Input::Link);
        let text = write_replay(&Replay::record(&level, 7, moves.clone()).unwrap());
        assert!(text.starts_with("Replay(\n    format: 2,") && !text.contains("legal: false"), "{text}");
        let again = read_replay(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!((again.mismatch(), again.moves(), write_replay(&again)), (None, moves, text));
    }
}

#[test]
fn a_replay_is_format_1_unless_a_move_needs_the_new_notation() {
    let format = |typed: &str| {
        let replay = Replay::record(&level_with("classic"), 0, [typed.parse().unwrap()]).unwrap();
        write_replay(&replay).lines().nth(1).unwrap().trim().to_owned()
    };
    assert_eq!(
        ["a1-a2", "a1", "a1-a2-a3", "+shuffle"].map(format),
        [1, 1, 2, 2].map(|it| format!("format: {it},"))
    );
}

#[test]
fn a_game_learns_the_input_and_the_boosters_from_json() {
    let definitions = |rules| {
        let text = json::write_level(&ExportedLevel::new(AnyLevel::Match3(level_with(rules)), "stem"));
        serde_json::from_str::<Value>(&text).unwrap()["definitions"].take()
    };
    let link = definitions("link");
    assert_eq!(
        json!([link["input"], link["min_group"], link["loops"], link["enclosed"]]),
        json!(["link", 2, true, "bomb"])
    );
    assert_eq!(definitions("collapse")["input"], "collapse");
    let tide =
        json!({"name": "tide", "used": "any_time", "effects": [{"kind": "raise_liquid", "amount": 1}]});
    assert_eq!(definitions("own.ron")["boosters"][3], tide);
}
