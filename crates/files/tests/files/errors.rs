//! Each error in a match-3 level file has the right position, cause and help.

use cluefall_files::match3::read_rules;
use cluefall_files::{MAX_FILE_BYTES, ReadError};

use crate::{LEVEL, RULES, read};

#[track_caller]
fn check(cases: &[[&str; 4]]) {
    check_in(LEVEL, |text| read(text).map(drop), cases);
}

/// Checks cases of `[old text, new text, part of the cause, part of the help]`. `§` in the new text marks where the
/// error must point.
#[track_caller]
pub(crate) fn check_in(text: &str, read: impl Fn(&str) -> Result<(), ReadError>, cases: &[[&str; 4]]) {
    let mut failures = Vec::new();
    for [old, new, cause, help] in cases {
        let marked = text.replacen(old, new, 1);
        let (line, typed) = marked.lines().enumerate().find(|(_, line)| line.contains('§')).expect(old);
        let column = typed.chars().position(|c| c == '§').unwrap();
        let error = read(&marked.replace('§', "")).expect_err(new);
        let is_placed = (error.line, error.column) == (line + 1, column + 1)
            && error.source_line == typed.replace('§', "");
        if !(is_placed && error.cause.contains(cause) && error.help.contains(help)) {
            failures.push(format!("{new}\n{error}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn unknown_names() {
    check(&[
        ["colors:", "§colours:", "unknown field `colours`", "did you mean `colors`?"],
        ["stars:", "§difficulty:", "unknown field", "use one of: format, id, name"],
        ["chance:", "§chanse:", "unknown field", "`chance`"],
        ["Green: 1", "§gren: 1", "unknown name", "`Green`"],
        ["Clear(Jelly)", "Clear(§Jely)", "unknown name", "`Jelly`"],
        ["\"classic\"", "§\"clasic\"", "no built-in", "`classic`"],
        ["\"classic\"", "§\"my.ron\"", "my.ron is not there", "Rules file"],
    ]);
}

#[test]
fn pasted_spaces() {
    check(&[
        ["notes: ", "notes:§\u{a0}", "no-break", "plain space"],
        [" stars:", "§\u{a0}stars:", "no-break", "plain space"],
    ]);
}

#[test]
fn missing_and_repeated_fields() {
    check(&[
        ["(at: [\"c1\"], thing: \"i\",", "§(at: [\"c1\"],", "`thing` is missing", "thing: \"i\""],
        ["exits:", "§walls:", "`walls` is repeated", "keep one"],
        ["Blue: 1", "§Red: 2", "Red is repeated", "keep one"],
        ["b*\"}", "b*\", §\"C1\": \"g\"}", "\"C1\" is repeated", "keep one"],
        ["\"hard\"", "§\"hammers\"", "is repeated", "keep one"],
    ]);
    let error = read(LEVEL.replace("limit: Seconds(90),", "")).unwrap_err();
    assert_eq!((error.line, &*error.cause), (1, "the field `limit` is missing"));
    assert_eq!(error.help, "add a line like `limit: Moves(20),`");
}

#[test]
fn invalid_rows() {
    check(&[
        ["r- .  @", "r- §q  @", "unknown token `q`", "tokens look like"],
        ["r- .  @", "r-\\t\\u{2e}\t§é", "unknown token `é`", "tokens look like"],
        ["x2 k", "§x9 k", "9 layers", "token"],
        ["\"#  .  .  .  #\"", "§\"#  .  .  #\"", "row 1 of `board` has 4 cells", "5 tokens"],
        ["2 1 1 1 2", "2 1 1 1 2 §1", "row 4 of `jelly` has 6 cells", "5 tokens"],
        ["\"2 1 1 1 2\",", "\"2 1 1 1 2\", §\". . . . .\"", "`jelly` has 5 rows", "one row for each"],
        ["2 1 1 1 2", "2 §j 1 1 2", "unknown token `j`", "number of layers"],
        ["> . . . <", "> . §d . <", "unknown token `d`", "v ^ < >"],
        ["r r g b*", "r r §gg b*", "unknown token `gg`", "tokens look like"],
    ]);
}

#[test]
fn invalid_numbers() {
    check(&[
        ["Green: 1", "Green: §-1", "weight of green is -1", "colors: {"],
        ["Green: 1", "Green: §NaN", "weight of green is NaN", "colors: {"],
        ["Green: 1", "Green: §\"1\"", "expected a number", "colors: {"],
        ["Green: 1", "Green: §lots", "expected a number", "colors: {"],
        ["[1000", "[§1,000", "`1,000` would be read as two numbers", "no comma"],
        ["[1000", "[§12,500", "`12,500` would be read as two numbers", "no comma"],
        ["[1000", "[§95,500,120,500", "`95,500` would be read as two numbers", "no comma"],
        ["[1000", "[§100,500, 600,700", "`100,500` would be read as two numbers", "no comma"],
        ["[1000", "[§1, 000", "`1,000` would be read as two numbers", "no comma"],
        ["Seconds(90)", "seconds(§1,200)", "`1,200` would be read as two numbers", "no comma"],
        ["Purple: 0.5", "Purple: 0,§5", "expected a name", "0.5"],
        ["Seconds(90)", "Seconds(§-90)", "negative", "Moves(20)"],
        ["Seconds(90)", "Seconds(§99999999999)", "too large", "Moves(20)"],
        ["Seconds(90)", "§90", "expected a name", "Moves(20)"],
        ["\"speed\": 2.0", "\"speed\": §inf", "cannot be kept", "quotes"],
        ["\"speed\": 2.0", "\"speed\": §123456789012345678901234567890", "cannot be kept", "quotes"],
    ]);
}

#[test]
fn level_flaws() {
    check(&[
        ["2 1 1 1 2", "2 1 §7 1 2", "7 layers", "token"],
        ["\". 1 . . .\"", "\"§1 1 . . .\"", "carpet at a1 is on a hole", "a1"],
        ["r- .  @", "r- §k  @", "in no rectangle", "chests"],
        ["\"d3:e3\": 4", "§\"d3:e3\": 40", "may have 1 to 20", "chests"],
        ["\"a4:b4\"", "\"a4:b4\", §\"b4:c4\"", "overlaps", "treasures"],
        ["\"b3-b4\"", "\"b3-b4\", §\"b4-b5\"", "off the 5 x 4 board", "a1 to e4"],
        ["\"b3-b4\"", "§\"b3-c4\"", "not a wall", "neighbours"],
        ["\"d1\"]", "§\"Z1\"]", "off the", "a1 to e4"],
        ["\"e2\"}", "§\"e1\"}", "on a hole", "e1"],
        ["\"c1\": \"r", "§\"c1\": \"_ r", "not `_`", "queues"],
        ["at: [\"c1\"]", "at: [\"c1\", §\"c9\"]", "off the", "a1 to e4"],
        ["Break(Egg", "§Break(Bomb", "use Fire", "goals"],
        ["(move: 3", "§(move: 0", "cost of a move", "costs"],
    ]);
}

#[test]
fn syntax_errors() {
    check(&[
        ["    limit", "§<<<<<<< HEAD\n    limit", "merge-conflict", "keep one side"],
        ["    limit", "§=======\n    limit", "merge-conflict", "keep one side"],
        ["\\nThen", "\n§>>>>>>> theirs\n", "merge-conflict", "keep one side"],
        ["(90),\n    goals", "(90)\n    §goals", "comma is missing", "`,`"],
        ["\".  r- .  @  .\"", "§\".  r- .  @  .", "no closing quote", "\""],
        ["\"classic\"", "§“classic”", "wrong kind of quote", "plain"],
        ["\"classic\"", "§classic", "double quotes", "rules: \"classic\""],
        ["\"swap\"},\n)", "\"swap\"},§", "ends too soon", "bracket"],
        ["\"swap\"},\n)", "\"swap\"},\n)§)", "more after", "delete"],
    ]);
}

#[test]
fn kind_and_format_come_before_all_else() {
    check(&[
        ["format: 1,", "novelty: <a b>, board: 3, format: §3,", "format 3, from a newer Cluefall", "update"],
        ["format: 1", "format: §\"1\"", "whole number", "format: 2"],
        ["format: 1", "format: §0", "whole number", "format: 2"],
        ["Match3", "§Level", "not a Match3 file", "`Match3(`"],
    ]);
    assert!(read(RULES).unwrap_err().cause.starts_with("this is a Rules file"));
    assert!(
        read_rules(RULES.replace("format: 1", "format: 3").as_bytes()).unwrap_err().cause.contains("newer")
    );
    assert_eq!(read(" \n").unwrap_err().cause, "the file is empty");
}

#[test]
fn size_limits() {
    check(&[
        ["[1000", &format!("{}§{}", "[".repeat(15), "[".repeat(5000)), "nested more than 16", "close"],
        ["\"k3x9q2mf\"", &format!("§\"{}\"", "a".repeat(70_000)), "64 KiB", "shorten"],
        ["board: [", &format!("board: [{}§\".\",", "\".\",".repeat(16)), "21 rows", "16 x 16"],
        ["treasures: [", &format!("treasures: [{}§", "\"a1:iv256\",".repeat(256)), "more than 256", "remove"],
    ]);
    assert!(read(LEVEL.to_owned() + &" ".repeat(MAX_FILE_BYTES)).unwrap_err().cause.contains("1 MiB"));
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..LEVEL.trim_end().len() {
        assert_eq!(read(&LEVEL.as_bytes()[..length]).unwrap_err().to_string().lines().count(), 4);
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_odd_byte() {
    let error = read(b"Match3(\n  name: \"Zo\xeb\",\n)").unwrap_err();
    assert_eq!((error.line, error.column, &*error.help), (2, 12, "save the file as UTF-8"));
}

#[test]
fn an_error_prints_its_line_with_a_pointer() {
    let error = read(LEVEL.replace("jelly:", "jely:")).unwrap_err();
    let expected = "17:5: unknown field `jely`\n 17 |     jely: [\n    |     ^\n    = did you mean `jelly`?";
    assert_eq!(error.to_string(), expected);
}
