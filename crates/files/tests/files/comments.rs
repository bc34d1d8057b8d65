//! Comments survive a save.

use cluefall_core::Random;
use cluefall_files::match3::{
    read_level_with_rules, read_replay, read_rules, write_level, write_replay, write_rules,
};
use cluefall_files::{keep_comments, nonogram};

use crate::{BOARDS, INPUTS_RULES, LEVEL, MECHANICS_RULES, REPLAY, RULES, read};

const TYPED: &str = r#"// World 1

Match3( // by Ana
    rules: "plain", colors: {Red: 1, Blue: 1},
    /* Was 12,
       which was too easy. */
    limit: Moves(9), // see "the // notes"
    goals: [
        Collect(Red, 3), // the main one
        Collect(Blue, 2),
    ],
    board: [
        "r . .", // top
        // the floor
        ". . x",
    ],
    stars: [], // none yet
    // the end
)
// fin"#;

#[test]
fn each_comment_stays_with_its_value() {
    let edited = read(TYPED.replace("Moves(9)", "Moves(7)").replace("r . .", "b . .")).unwrap();
    let expected = r#"// World 1

Match3( // by Ana
    format: 1,
    rules: "plain",
    colors: {Red: 1, Blue: 1},
    /* Was 12,
       which was too easy. */
    limit: Moves(7), // see "the // notes"
    goals: [
        Collect(Red, 3), // the main one
        Collect(Blue, 2),
    ],
    board: [
        "b  .  .", // top
        // the floor
        ".  .  x1",
    ],
    // stars: none yet
    // the end
)
// fin
"#;
    let windows = format!("\u{feff}{}", TYPED.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for old in [TYPED.as_bytes(), &utf16, expected.as_bytes()] {
        assert_eq!(keep_comments(old, &write_level(&edited)), expected);
    }
}

#[test]
fn a_comment_follows_a_level_through_its_pack() {
    let old = "Pack(levels: [\n(file: \"a\"), // easy\n(file: \"b\"), // cut?\n(file: \"c\"), // boss\n])";
    let new = "Pack(levels: [(file: \"c\", reasoning: Search), (file: \"d\"), (file: \"a\")])";
    let lines: Vec<_> =
        keep_comments(old.as_bytes(), new).lines().map(|line| line.trim().to_owned()).collect();
    let expected = [
        "// \"b\": cut?",
        "(file: \"c\", reasoning: Search), // boss",
        "(file: \"d\"),",
        "(file: \"a\"), // easy",
    ];
    assert_eq!(lines[2..6], expected);
}

#[test]
fn nothing_is_taken_from_strings_other_kinds_conflicts_or_an_open_comment() {
    let new = "Rules(\n    format: 1,\n)\n";
    for old in ["Rules(a: \"// b\")", "Match3() // a", "<<<<<<< HEAD\nRules() // a", "Rules() /* /* a */", ""]
    {
        assert_eq!(keep_comments(old.as_bytes(), new), new, "{old}");
    }
}

#[test]
fn comments_between_any_two_tokens_of_any_kind_of_file_are_kept_once() {
    type Rewrite = fn(&str) -> String;
    let level: Rewrite = |text| write_level(&read(text).unwrap());
    let rules: Rewrite = |text| write_rules(&read_rules(text.as_bytes()).unwrap());
    let boards: Rewrite = |text| {
        let rules = read_rules(INPUTS_RULES.as_bytes()).unwrap();
        write_level(&read_level_with_rules(text.as_bytes(), &rules).unwrap())
    };
    let replay: Rewrite = |text| write_replay(&read_replay(text.as_bytes()).unwrap());
    let puzzle: Rewrite = |text| nonogram::write_level(&nonogram::read_level(text.as_bytes()).unwrap());
    let heart = r###"Nonogram(name: "Heart", picture: [".#.", "##."], givens: ["b1"])"###;
    let bare = r#"Match3(rules: "plain", colors: {Cyan: 1}, limit: Seconds(9), board: ["."])"#;
    let mut random = Random::new(3);
    for (text, rewrite, edited) in [
        (LEVEL, level, LEVEL),
        (LEVEL, level, bare),
        (BOARDS, boards, BOARDS),
        (BOARDS, boards, bare),
        (INPUTS_RULES, rules, INPUTS_RULES),
        (RULES, rules, RULES),
        (RULES, rules, "Rules(bomb: Square(3))"),
        (MECHANICS_RULES, rules, MECHANICS_RULES),
        (MECHANICS_RULES, rules, RULES),
        (REPLAY, replay, REPLAY),
        (heart, puzzle, r##"Nonogram(picture: ["#"])"##),
    ] {
        let new = rewrite(edited);
        for _ in 0..20 {
            let (old, count) = with_random_comments(text, &mut random);
            let saved = keep_comments(old.as_bytes(), &new);
            assert_eq!(rewrite(&saved), new);
            assert!((0..count).all(|n| saved.matches(&format!("<{n}>")).count() == 1), "{old}\n{saved}");
            assert_eq!(keep_comments(saved.as_bytes(), &new), saved);
        }
    }
}

/// The text with numbered comments after some of its punctuation, and how many there are.
fn with_random_comments(text: &str, random: &mut Random) -> (String, usize) {
    let mut out = String::new();
    let mut count = 0;
    let mut is_quoted = false;
    let mut is_escaped = false;
    for c in text.chars() {
        out.push(c);
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        if !is_quoted && ",:()[]{}\"\n".contains(c) && random.below(5) == 0 {
            let forms = [" // # \"é\n", "/* # */", "\n/* # /* ) */\n */", "\n// #\n\n"];
            out += &forms[random.below(forms.len())].replace('#', &format!("<{count}>"));
            count += 1;
        }
    }
    (out, count)
}
