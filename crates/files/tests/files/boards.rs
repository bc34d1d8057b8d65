//! Levels of several boards, with routes and liquid, in every format.

use cluefall_core::Random;
use cluefall_core::match3::{Board, Game, Goal, Level, Rules};
use cluefall_files::json::{self, ExportedLevel};
use cluefall_files::match3::{
    Replay, read_level, read_level_with_rules, read_replay, read_rules, write_level, write_replay,
    write_replay_with_json, write_request,
};
use cluefall_files::{AnyLevel, FileFields, MAX_FILE_BYTES, ReadError, keep_comments};
use serde_json::{Value, json};

use crate::errors::check_in;
use crate::{BOARDS, INPUTS_RULES, LEVEL, round_trip};

fn read(text: impl AsRef<[u8]>) -> Result<Level, ReadError> {
    read_level(text.as_ref(), |_| Ok(read_rules(INPUTS_RULES.as_bytes())?))
}

pub(crate) fn level() -> Level {
    read(BOARDS).unwrap_or_else(|error| panic!("{error}"))
}

/// A level of up to four random boards, with any built-in rules.
pub(crate) fn random_level(seed: u64) -> Level {
    let random = &mut Random::new(seed);
    let mut level = round_trip::random_level(random);
    level.rules_name = Rules::BUILT_IN[random.below(Rules::BUILT_IN.len())].into();
    level.rules = Rules::built_in(&level.rules_name).unwrap();
    level.later_boards = (0..random.below(4)).map(|_| Board::of(&round_trip::random_level(random))).collect();
    let colors = level.colors;
    level.edit_each_board(|board| {
        board.liquid = random.below(usize::from(board.tiles.height()) + 1) as u8;
        let row: Vec<_> =
            board.tiles.cells().take_while(|&cell| cell.y == 0 && board.has_cell(cell)).collect();
        board.routes = row.rchunks_exact(2 + random.below(3)).map(<[_]>::to_vec).collect();
        if random.below(3) == 0 {
            board.colors = colors;
        }
    });
    level
}

fn json_of(level: Level) -> String {
    json::write_level(&ExportedLevel::new(AnyLevel::Match3(level), "stem"))
}

/// A game that has just reached its second board, and its moves.
fn game_on_second_board(level: &Level) -> (Game, Vec<cluefall_core::match3::Move>) {
    let random = &mut Random::new(1);
    let mut game = Game::new(level, 1).unwrap();
    let mut moves = Vec::new();
    while game.board_index() == 0 {
        moves.push(game.view().random_move(random).unwrap());
        assert!(game.play(moves[moves.len() - 1].clone()));
    }
    (game, moves)
}

#[test]
fn a_level_of_several_boards_is_written_again_byte_for_byte() {
    let level = level();
    assert_eq!(write_level(&level), BOARDS);
    let [second, third] = [1, 2].map(|index| level.board(index));
    assert_eq!((level.liquid, second.liquid, third.liquid), (0, 2, 0));
    assert_eq!(format!("{:?}", second.routes), "[[a2, b2, c2, d2, e2, e3]]");
    assert!(second.colors == level.colors && third.colors != level.colors);
    assert_eq!(
        read(BOARDS.to_uppercase().replace("HINT", "hint").replace("INPUTS-RULES.RON", "inputs-rules.ron")),
        Ok(level)
    );
}

#[test]
fn a_later_board_takes_nothing_but_colours_from_the_first() {
    let level = crate::read(LEVEL.replace("walls:", "later_boards: [(board: [\". .\"])], walls:")).unwrap();
    let mut bare = Level::new(2, 1);
    bare.colors = level.colors;
    assert_eq!(level.later_boards, [Board::of(&bare)]);
    assert_eq!(level.file_fields().pop(), Some(("later_boards".into(), "[(board: [\". .\"])]".into())));
    assert_eq!(json::read_level(json_of(level.clone()).as_bytes()), Ok(AnyLevel::Match3(level)));
}

#[test]
fn random_levels_read_back_equal_from_ron_and_json() {
    for seed in 0..60 {
        let level = random_level(seed);
        let again = read_level_with_rules(write_level(&level).as_bytes(), &level.rules);
        assert_eq!(again.unwrap_or_else(|error| panic!("seed {seed}: {error}")), level, "seed {seed}");
        let again = json::read_level_strict(json_of(level.clone()).as_bytes());
        assert_eq!(again.unwrap_or_else(|error| panic!("seed {seed}: {error}")), AnyLevel::Match3(level));
    }
}

#[test]
fn a_replay_follows_a_game_onto_its_next_board() {
    let level = level();
    let (game, mut moves) = game_on_second_board(&level);
    moves.push("+tide".parse().unwrap());
    let text = write_replay(&Replay::record(&level, 1, moves.clone()).unwrap());
    let again = read_replay(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(again.level.later_boards, level.later_boards);
    assert_eq!((again.mismatch(), again.moves(), write_replay(&again)), (None, moves, text.clone()));

    let mismatch =
        read_replay(text.replace("liquid: 2", "liquid: 1").as_bytes()).unwrap().mismatch().unwrap();
    assert_eq!(mismatch.turn as u64, game.totals().moves);
}

#[test]
fn a_replay_with_its_level_in_json_reads_back_whatever_its_size() {
    let mut long = level();
    long.meta.notes = "é\"\\\n".repeat(MAX_FILE_BYTES / 8);
    for level in (0..20).map(random_level).filter(|it| it.flaws().is_empty()).chain([long]) {
        let moves = Game::new(&level, 1).unwrap().legal_moves().into_iter().take(3);
        let mut replay = Replay::record(&level, 1, moves).unwrap();
        let again = read_replay(write_replay_with_json(&replay).as_bytes()).unwrap();
        if !level.has_built_in_rules() {
            replay.level.rules_name = level.rules.input.default_rules().into();
        }
        assert!(again == replay && again.mismatch().is_none());
    }
}

#[test]
fn a_replay_needs_one_level_and_names_what_is_wrong_in_its_json() {
    let text = write_replay_with_json(&Replay::record(&Level::new(5, 5), 1, []).unwrap());
    let error =
        |text: &str| read_replay(text.as_bytes()).map(drop).map_err(|it| (it.line, it.cause)).unwrap_err();
    let misspelt = error(&text.replacen("kind", "knid", 1));
    assert_eq!(misspelt, (3, "at character 13 of this JSON: unknown field `knid`".into()));
    let with_rules = error(&text.replace("seed:", "own_rules: Rules(), seed:"));
    assert_eq!(with_rules, (3, "`level_json` takes the place of `level` and `own_rules`".into()));
    let bare = error(r#"Replay(start: (waves: 0, score: 0, board: "9f3a1c2e"))"#);
    assert_eq!(bare, (1, "the field `level` is missing".into()));
}

#[test]
fn the_checksum_covers_the_liquid_and_which_board_is_in_play() {
    let checksum = |level: &Level| {
        let text = write_replay(&Replay::record(level, 0, []).unwrap());
        text.rsplit_once("board: \"").unwrap().1.to_owned()
    };
    let dry = Level::from_rows(&["r r g", "b y r"]).unwrap();
    let mut flooded = dry.clone();
    flooded.liquid = 1;
    let mut second = dry.clone();
    second.goals.push(Goal::Score(0));
    second.later_boards.push(Board::of(&dry));
    assert_eq!(Game::new(&second, 0).unwrap().position().board, 1);
    assert!(checksum(&dry) != checksum(&flooded) && checksum(&dry) != checksum(&second));
}

#[test]
fn comments_follow_their_board_when_another_is_removed() {
    let typed = r#"Match3(rules: "plain", colors: {Red: 1}, limit: Moves(1), board: ["."], later_boards: [
        // the cellar
        (board: [
            "r", // red
        ]),
        // the attic
        (board: [
            "b", // blue
        ]),
    ])"#;
    let mut level = read(typed).unwrap();
    level.later_boards.remove(0);
    let saved = keep_comments(typed.as_bytes(), &write_level(&level));
    assert!(saved.contains("// the attic\n        (\n") && saved.contains("\"b\", // blue"), "{saved}");
    assert!(saved.contains("the cellar") && saved.contains("red"), "{saved}");
}

#[test]
fn each_mistake_in_a_later_board_is_shown_at_its_token() {
    let many = format!("later_boards: [{}§(board: [\".\"]),", "(board: [\".\"]),".repeat(15));
    check_in(
        BOARDS,
        |text| read(text).map(drop),
        &[
            ["liquid: 2", "liquid: §6", "board 2: the number of rows under liquid", "from 0 to 5"],
            ["liquid: 2", "liquid: §-1", "negative", "`liquid: 2,`"],
            ["liquid: 2", "liquid: §\"2\"", "whole number", "`liquid: 2,`"],
            ["liquid: 2", "§liqiud: 2", "unknown field", "did you mean `liquid`?"],
            ["liquid: 2", "§limit: Moves(2)", "a board has no field `limit`", "move it out"],
            ["liquid: 2", "§later_boards: []", "a board has no field", "move it out"],
            ["liquid: 2", "§goals: []", "is repeated", "keep one"],
            ["e2 e3", "e2 §e4", "from e2 to e4, which is not beside it", "routes: ["],
            ["e2 e3", "e2 §f2", "off the 5 x 5 board", "a1 to e5"],
            ["a2:e2 e3", "§a2:e3", "not straight", "one row or column"],
            ["a2:e2 e3", "§a2", "at least 2 cells", "routes: ["],
            ["[\"a2:e2 e3\"]", "§\"a2:e2\"", "opening `[`", "routes: ["],
            ["clam   .", "§clan   .", "unknown token `clan`", ""],
            ["\"2 . .\"", "\"§7 . .\"", "board 3: ", "token"],
            ["\"2 . .\"", "§\"2 .\"", "row 2 of `jelly` has 2 cells", "3 tokens"],
            ["exits: [\"a2\"]", "exits: [§\"a3\"]", "off the 3 x 2 board", "a1 to c2"],
            ["Yellow: 2", "Yellow: §-2", "weight of yellow", "colors: {"],
            ["\"c2:c2\": 2", "§\"c2:c2\": 30", "board 3: ", "chests"],
            ["Clear(Jelly)", "§Break(Bomb, 1)", "board 3: ", "goals"],
            [
                "later_boards: [",
                "later_boards: [§(goals: []),",
                "`board` is missing",
                "add a line like `board: [",
            ],
            ["later_boards: [", "later_boards: [§(),", "`board` is missing", ""],
            ["later_boards: [", "later_boards: [§\". .\",", "opening `(`", "later_boards: [("],
            ["later_boards: [", &many, "more than 16 boards", "another level"],
        ],
    );
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let rules = level().rules;
    for length in (BOARDS.find("later_boards").unwrap()..BOARDS.trim_end().len()).step_by(3) {
        assert!(read_level_with_rules(&BOARDS.as_bytes()[..length], &rules).is_err(), "{length}");
    }
}

#[test]
fn a_game_finds_each_board_in_json_with_a_line_for_each_cell() {
    let text = json_of(level());
    assert_eq!(text.lines().filter(|line| line.contains("\"jelly\":")).count(), 16 + 25 + 6);
    let json: Value = serde_json::from_str(&text).unwrap();
    let second = &json["match3"]["later_boards"][0];
    assert_eq!(
        json!([json["format"], json["width"], second["width"], second["liquid"]]),
        json!([2, 4, 5, 2])
    );
    assert_eq!(second["colors"], json["match3"]["colors"]);
    assert_eq!(second["routes"][0]["track"][5], json!({"x": 4, "y": 2}));
    assert_eq!(json::read_level_strict(text.as_bytes()), Ok(AnyLevel::Match3(level())));
}

#[test]
fn what_would_be_misread_in_json_is_refused_at_its_line() {
    let text = json_of(level());
    for (right, wrong, words) in [
        (r#""liquid": 2"#, r#""liquid": 9"#, "board 2: the number of rows"),
        (r#""liquid": 2"#, r#""liqiud": 2"#, "did you mean `liquid`?"),
        (r#"{"x": 4, "y": 2}]"#, r#"{"x": 4, "y": 4}]"#, "not beside it"),
        (r#""jelly": 2"#, r#""jelly": 9"#, "board 3: "),
        (r#""target": "jelly", "count": 0"#, r#""target": "jelly", "count": 2"#, "write 0"),
        (r#""input": "link""#, r#""input": "drag""#, "unknown name `drag`"),
        (r#""min_group": 3"#, r#""min_group": 1"#, "from 2 to 8"),
        (r#""name": "mix""#, r#""name": "glove""#, "defined twice"),
        (r#""name": "mix""#, r#""name": """#, "`name` does not fit"),
    ] {
        let line = 1 + text.lines().position(|line| line.contains(right)).expect(right);
        let error = json::read_level_strict(text.replacen(right, wrong, 1).as_bytes()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{wrong}, line {line}: {error}");
    }
    let error = json::read_level(text.replacen(r#""width": 5"#, r#""width": 6"#, 1).as_bytes()).unwrap_err();
    assert!(error.cause.contains("6 x 5 is 30"), "{error}");
}

#[test]
fn a_bot_is_told_of_the_board_in_play() {
    let level = level();
    let (mut game, _) = game_on_second_board(&level);
    let request = |game: &Game, is_new_board| -> Value {
        serde_json::from_str(&write_request(game.view(), &level, is_new_board, 0)).unwrap()
    };
    let first = request(&game, true);
    assert_eq!(json!([first["input"], first["board_index"], first["liquid"]]), json!(["link", 1, 2]));
    assert_eq!(first["goals"][0], json!({"kind": "deliver", "what": "walker", "left": 1}));
    let fixed = &first["level"];
    assert_eq!(
        json!([fixed["board_count"], fixed["routes"][0][5], fixed["definitions"]["min_group"]]),
        json!([3, "e3", 3])
    );
    assert!(first.get("exits").is_none() && fixed["exits"][0] == "a3");

    assert!(game.play("+tide".parse().unwrap()));
    let later = request(&game, false);
    assert_eq!(json!([later["liquid"], later["exits"][0], later["level"]]), json!([3, "a2", null]));
}
