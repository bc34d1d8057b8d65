//! Levels, replays and bots' requests with elements that are not built in.

use cluefall_core::match3::{Game, Goal, Level, Rules, Thing};
use cluefall_core::{Cell, Random};
use cluefall_files::ReadError;
use cluefall_files::match3::{
    Replay, conveyor_text, parse_conveyor, read_level, read_level_in_game, read_level_with_rules,
    read_replay, read_rules, write_level, write_replay, write_request,
};
use serde_json::{Value, json};

use crate::errors::check_in;
use crate::{LEVEL, MECHANICS, MECHANICS_RULES, random_levels};

/// A replay by the last release of format 1, with a custom thing of each kind, and tokens that are now names.
const CUSTOM_THINGS: &str = include_str!("custom-things.ron");

fn read(text: impl AsRef<[u8]>) -> Result<Level, ReadError> {
    read_level(text.as_ref(), |_| Ok(read_rules(MECHANICS_RULES.as_bytes())?))
}

pub(crate) fn level() -> Level {
    read(MECHANICS).unwrap_or_else(|error| panic!("{error}"))
}

/// A random level for random rules, with only the custom things that its file declares.
pub(crate) fn random_level(seed: u64) -> Level {
    let mut level = random_levels::level(seed);
    let goals = level.boards().flat_map(|board| board.goals).filter_map(|goal| goal.target());
    let used: Vec<_> = level.given_items().map(|item| item.element).chain(goals).collect();
    level.customs.retain(|name, _| used.contains(name));
    level
}

fn thing_at(level: &Level, cell: &str) -> Thing {
    level.tiles[cell.parse::<Cell>().unwrap()].thing
}

#[test]
fn a_level_of_format_2_is_written_again_byte_for_byte() {
    let level = level();
    assert_eq!(write_level(&level), MECHANICS);
    assert_eq!(format!("{:?}", level.conveyors), "[[a4, b4, c4, d4, d5, c5, b5, a5]]");
    assert_eq!(format!("{:?}", level.regions[0].cells), "{a1, b1, a2, b2, a3}");
    assert_eq!((level.drops[0].chance, level.drops[0].every), (0.0, Some(4)));
    assert_eq!(read(MECHANICS.to_uppercase()).unwrap().tiles, level.tiles);
}

#[test]
fn each_thing_that_format_1_refuses_makes_the_file_format_2() {
    for (old, new) in [
        ("x2 k", "crate k"),
        ("r r g b*", "x1"),
        ("Break(Egg", "Break(Jelly"),
        ("Fire(Bomb", "Fire(\"row_line\""),
        ("Clear(Jelly", "Clear(Ingredient"),
        ("cap: 2", "every: 2"),
        ("leaves: \"x1\"", "leaves: \"r*\""),
        (". 3 . . .\",\n        \". . .", ". 3 . . .\",\n        \". . 1"),
        ("walls:", "conveyors: [\"b1 c1\"], walls:"),
        ("\"classic\"", "\"Collapse\""),
        ("\"classic\"", "\"link\""),
        ("walls:", "liquid: 1, walls:"),
        ("walls:", "routes: [\"b1 c1\"], walls:"),
        ("walls:", "later_boards: [(board: [\".\"])], walls:"),
        ("walls:", "regions: [(cells: [\"b1\"], colors: {Red: 1})], walls:"),
    ] {
        let level = crate::read(LEVEL.replacen(old, new, 1)).unwrap();
        let text = write_level(&level);
        assert!(text.contains("format: 2,"), "{new}");
        assert_eq!(crate::read(text), Ok(level), "{new}");
    }
}

#[test]
fn random_levels_read_back_equal() {
    for seed in 0..200 {
        let level = random_level(seed);
        let text = write_level(&level);
        let again = read_level_with_rules(text.as_bytes(), &level.rules);
        assert_eq!(
            again.unwrap_or_else(|error| panic!("seed {seed}: {error}")),
            level,
            "seed {seed}:\n{text}"
        );
    }
}

#[test]
fn a_replay_needs_no_other_file_and_no_library() {
    for (seed, level) in (0..).zip([level()].into_iter().chain((0..40).map(random_level))) {
        let random = &mut Random::new(seed);
        let mut game = Game::new(&level, seed).unwrap();
        let moves =
            std::iter::from_fn(|| game.view().random_move(random).filter(|chosen| game.play(chosen.clone())));
        let text = write_replay(&Replay::record(&level, seed, moves.take(3)).unwrap());
        assert!(!text.contains("library:") && text.matches("format:").count() == 1, "{text}");
        let again = read_replay(text.as_bytes()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(again.level.rules, level.rules, "seed {seed}");
        assert_eq!((again.mismatch(), write_replay(&again)), (None, text), "seed {seed}");
    }
}

#[test]
fn the_checksum_covers_the_layers_colours_and_timers_of_every_slot() {
    let text = write_replay(&Replay::record(&level(), 1, []).unwrap());
    assert!(text.starts_with("Replay(\n    format: 2,\n"));
    for (old, new) in [
        ("fuse:rt5", "fuse:rt6"),
        ("barrel:3", "barrel:4"),
        ("ink:2", "ink:3"),
        ("snow    curtain", "snow:2 curtain"),
        ("rack:rgb", "rack:rgy"),
        ("curtain:9b", "curtain:9g"),
    ] {
        let mismatch = read_replay(text.replacen(old, new, 1).as_bytes()).unwrap().mismatch().expect(new);
        assert!(mismatch.message.contains("`board`"), "{new}: {}", mismatch.message);
    }
}

#[test]
fn custom_things_of_format_1_play_and_save_as_they_did() {
    let replay = read_replay(CUSTOM_THINGS.as_bytes()).unwrap();
    assert_eq!((replay.level.customs.len(), replay.mismatch()), (14, None));
    assert_eq!(write_replay(&replay), CUSTOM_THINGS);
}

#[test]
fn the_rules_win_over_the_game_file_and_that_over_the_level() {
    let text = r#"Match3(rules: "a.ron", colors: {Red: 1}, limit: Moves(1), board: ["clam pot stone crab"],
        goals: [Clear("stone"), Clear(Stone)], custom: {"clam": "x1", "pot": "x1", "crab": "x1", "stone": "e1", "spare": "i"})"#;
    let of_game = |token: &str| ["clam", "pot"].contains(&token).then(|| "s3".parse().unwrap());
    let level = read_level_in_game(text.as_bytes(), |_| Ok(Rules::library().clone()), of_game).unwrap();
    let played =
        ["a1", "b1", "c1", "d1"].map(|cell| level.without_custom(thing_at(&level, cell)).to_string());
    assert_eq!(played, ["s3", "pot", "e1", "x1"]);
    assert_eq!(level.goals, ["stone_own", "stone"].map(|name| Goal::Clear(name.parse().unwrap())));
    let saved = write_level(&level);
    assert!(saved.contains(r#"custom: {"clam": "s3", "crab": "x1", "stone": "e1"},"#), "{saved}");
    assert!(saved.contains(r#"goals: [Clear("stone"), Clear(Stone)],"#), "{saved}");
}

#[test]
fn a_goal_may_name_its_element_bare_or_in_quotes() {
    for (old, new) in [
        ("Clear(\"ink\")", "Clear(Ink)"),
        ("Clear(\"ink\")", "clear(\" INK \")"),
        ("Clear(Crate)", "Clear(\"crate\")"),
        ("Deliver(\"acorn\", 2)", "Deliver(acorn, 2,)"),
        ("Break(\"clam\"", "Break(Clam"),
    ] {
        assert_eq!(read(MECHANICS.replace(old, new)), Ok(level()), "{new}");
    }
}

#[test]
fn any_track_reads_back_from_its_text() {
    let random = &mut Random::new(5);
    for length in 0..200 {
        let track: Vec<Cell> =
            (0..length).map(|_| Cell::new(random.below(3) as u8, random.below(3) as u8)).collect();
        assert_eq!(parse_conveyor(&conveyor_text(&track)), Ok(track));
    }
    assert_eq!(conveyor_text(&parse_conveyor("c3 c2 c1 b1 e5:e6").unwrap()), "c3:c1 b1 e5 e6");
}

#[test]
fn each_mistake_is_shown_at_its_token() {
    check_in(
        MECHANICS,
        |text| read(text).map(drop),
        &[
            ["barrel:3", "§barel:3", "unknown token `barel:3`", "did you mean `barrel`?"],
            ["barrel:3", "§pot", "unknown token `pot`", "add it to `library`"],
            ["barrel:3", "§barrel:12", "may have 1 to 9", "change the token"],
            ["barrel:3", "§barrel:r", "never has a colour", "change the token"],
            ["barrel:3", "§ink", "belongs in `under`", "move it there"],
            ["barrel:3", "§rack", "in no rectangle of `large`", "its rectangle in `large`"],
            ["rack     rack", "§rack:rg rack", "go in `large`", "bare name"],
            ["ink:2", "§snow", "belongs in `over`", "move it there"],
            ["ink:2", "§2", "unknown token `2` in `under`", "element's name"],
            ["ink:2", "§r", "unknown token `r` in `under`", "element's name"],
            [".     ink:2", "§ink ink:2", "a1 is in both `jelly` and `under`", "room for one"],
            ["snow    ", "§snoww ", "unknown token `snoww`", "did you mean `snow`?"],
            ["clam:1 snow", "clam:1 §snou", "unknown token `snou`", "did you mean `snow`?"],
            ["thing: \"acorn\"", "thing: §\"acron\"", "unknown token", "did you mean `acorn`?"],
            [
                "(at: [\"a1\"], thing: \"acorn\", every: 4,",
                "§(at: [\"a1\"], thing: \"i\",",
                "`chance`",
                "every",
            ],
            ["leaves: \"barrel\"", "leaves: §\"anvil\"", "unknown token", "add it to `library`"],
            ["\"rack:rgb\"", "§\"rak\"", "unknown token", "did you mean `rack`?"],
            ["\"d2:e2\"", "§\"c2:e2\"", "covers c2", "`large`"],
            ["\"d3:d3\": 2", "\"d3:d3\": §0", "at least 1 layer", "b2:c3"],
            ["d5:a5", "§d5:a4", "not straight", "one row or column"],
            ["d5:a5", "d5:a5 §a4", "a4 twice", "conveyors: ["],
            ["d5:a5", "§d5:d6", "off the 5 x 5 board", "a1 to e5"],
            ["d5:a5", "§d5-a5", "not a cell", "column letter"],
            ["d5:a5", "§d3", "part of a large thing", "conveyors"],
            ["\"a3\"]", "§\"a3:iv256\"]", "off the 5 x 5 board", "a1 to e5"],
            ["Purple: 0.5", "Purple: §-1", "weight of purple", "regions: ["],
            ["Clear(\"ink\")", "Clear(§\"inc\")", "unknown name `inc`", "did you mean `ink`?"],
            ["Clear(\"ink\")", "Clear(§Gourd)", "unknown name `Gourd`", "add it to `library`"],
            ["Clear(\"ink\")", "Clear(§3)", "name of an element", "Clear(Jelly)"],
            ["Clear(\"ink\")", "Break(§Treasure, 2)", "unknown name", "Clear(Treasure)"],
            ["Deliver(\"acorn\", 2)", "Deliver(§\"acorn\")", "needs a whole number", "Deliver(\"acorn\", 3)"],
            ["Deliver(\"acorn\", 2)", "§Deliver(\"barrel\", 2)", "cannot be delivered", "goals"],
        ],
    );
}

#[test]
fn a_bot_is_told_of_every_element() {
    let level = level();
    let game = Game::new(&level, 1).unwrap();
    let request: Value = serde_json::from_str(&write_request(game.view(), &level, true, 0)).unwrap();
    let row = |layer: &str, y: usize| Vec::from_iter(request[layer][y].as_str().unwrap().split(' '));
    assert_eq!(row("board", 2)[1..4], ["e2", "x7", "k"]);
    assert_eq!(row("board", 1)[0], "fuse:rt5");
    assert_eq!([row("jelly", 0)[0], row("under", 0)[1], row("over", 0)[3]], ["1", "ink:2", "curtain"]);
    assert_eq!(request["chests"], json!({"d3:d3": 2}));
    assert_eq!(request["large"][0], json!({"area": "d2:e2", "thing": "rack:rgb"}));
    assert_eq!(request["goals"][1], json!({"kind": "deliver", "what": "acorn", "left": 2}));
    let fixed = &request["level"];
    assert_eq!(fixed["conveyors"][0][4], "d5");
    assert_eq!(fixed["rules"]["shapes"], json!([["Four", "LineAcross"]]));
    let elements = fixed["definitions"]["elements"].as_array().unwrap();
    let names: Vec<_> = elements.iter().map(|element| element["name"].as_str().unwrap()).collect();
    assert_eq!(names.join(" "), "crate rack ink snow curtain fuse acorn barrel flare geyser");
    assert!(!write_request(game.view(), &level, false, 0).contains("definitions"));
}
