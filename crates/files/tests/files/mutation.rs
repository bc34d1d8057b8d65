//! Damaged files give a level or a located error, and never a panic.

use cluefall_core::Random;
use cluefall_files::ReadError;
use cluefall_files::match3::{read_rules, write_level, write_rules};

use crate::{LEVEL, RULES, read};

const SPLINTERS: &[&str] = &[
    "\"",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\n",
    " ",
    "/*",
    "//",
    "/",
    "r#\"",
    "'",
    "-",
    "0",
    "9",
    "1e999",
    "NaN",
    "é",
    "\u{a0}",
    "\\u{",
    "\\x",
    "Some(",
    "None",
    "#",
    "#![",
    "z99",
    "k",
    "b\"",
    "_",
    ".",
    "99999999999999999999999",
];

pub(crate) fn mutated(text: &str, dice: &mut Random) -> Vec<u8> {
    mutated_with(text, SPLINTERS, dice)
}

pub(crate) fn mutated_with(text: &str, splinters: &[&str], dice: &mut Random) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..=dice.below(3) {
        if bytes.is_empty() {
            break;
        }
        let [at, from] = [(); 2].map(|()| dice.below(bytes.len()));
        let new = match dice.below(8) {
            0 => vec![dice.next_u64() as u8],
            1 => bytes[from..].iter().take(dice.below(40)).copied().collect(),
            2 => Vec::new(),
            _ => splinters[dice.below(splinters.len())].into(),
        };
        let length = [0, 1, 1, dice.below(30)][dice.below(4)];
        bytes.splice(at..bytes.len().min(at + length), new);
    }
    bytes
}

pub(crate) fn assert_complete(error: &ReadError) {
    assert!(error.line > 0 && error.column > 0 && !error.cause.is_empty() && !error.cure.is_empty());
    assert_eq!(error.to_string().lines().count(), 4, "{error}");
}

/// `CLUEFALL_MUTATIONS=1000000` makes these tests a long fuzzing run.
pub(crate) fn rounds() -> u64 {
    std::env::var("CLUEFALL_MUTATIONS").map_or(3000, |rounds| rounds.parse().unwrap())
}

#[test]
fn mutated_files_never_panic() {
    let rounds = rounds();
    let mut accepted = 0;
    for seed in 0..rounds {
        let dice = &mut Random::new(seed);
        match read(mutated(LEVEL, dice)) {
            Ok(level) => {
                accepted += 1;
                assert_eq!(read(write_level(&level)), Ok(level), "seed {seed}");
            }
            Err(error) => assert_complete(&error),
        }
        match read_rules(&mutated(RULES, dice)) {
            Ok(rules) => assert_eq!(read_rules(write_rules(&rules).as_bytes()), Ok(rules), "seed {seed}"),
            Err(error) => assert_complete(&error),
        }
    }
    assert!((1..rounds / 2).contains(&accepted), "{accepted} of {rounds} were accepted");
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..LEVEL.trim_end().len() {
        assert_complete(&read(&LEVEL.as_bytes()[..length]).unwrap_err());
    }
}
