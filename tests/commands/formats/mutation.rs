//! A damaged file is refused with a message, or gives what can be checked, played and saved. It never panics.

use std::fs;
use std::ops::Range;
use std::panic::catch_unwind;
use std::path::Path;
use std::time::Duration;

use cluefall_core::match3::{self, Game};
use cluefall_core::{Random, nonogram};
use cluefall_files::nonogram::Format;
use cluefall_files::{AnyLevel, json, keep_comments};
use cluefall_project::{Puzzle, solving};

use super::samples::{SAMPLES, Sample};
use super::{assert_none, copy_into};

#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "\"", "\\", "(", ")", "[", "]", "{", "}", ",", ":", ";", "=", "\n", "\n\n", "\r", "\t", " ", "/*", "//", "/", "r#\"",
    "'", "-", "_", ".", "#", "#![", "b\"", "é", "배", "İ", "\u{a0}", "\u{feff}", "\\u{", "\\x", "Some(", "None", "null",
    "&", "&copy;", "&#0;", "<", ">", "</", "<!--", "<![CDATA[", "|", "?", "\x1b[", "rows\n", "color ", "#d\n", "sep=",
];
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "0", "1", "2", "5", "6", "16", "17", "200", "255", "256", "65536", "100000", "4294967295", "99999999999999999999",
    "-1", "0.0001", "1e-320", "1e999", "NaN", "a1", "p16", "z99", "iv256", "k", "m", "f", "i", "v", "x5r", "true", "false",
];

/// The word or the line around a byte, by what may be in it.
fn around(bytes: &[u8], at: usize, is_part: fn(&u8) -> bool) -> Range<usize> {
    let before = bytes[..at].iter().rev().take_while(|byte| is_part(byte)).count();
    at - before..at + bytes[at..].iter().take_while(|byte| is_part(byte)).count()
}

/// Most changes keep the syntax, by replacing a word or a line, and so reach what lies behind the parser.
fn mutated(mut bytes: Vec<u8>, dice: &mut Random) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b".#@_".contains(byte);
    for _ in 0..[1, 1, 2, 4][dice.below(4)] {
        let places =
            |is_wanted: fn(&u8) -> bool| Vec::from_iter((0..bytes.len()).filter(|&at| is_wanted(&bytes[at])));
        let (words, digits) = (places(is_word), places(u8::is_ascii_digit));
        if digits.is_empty() {
            break;
        }
        let [at, from] = [(); 2].map(|()| dice.below(bytes.len()));
        let [word, other, number] =
            [&words, &words, &digits].map(|all| around(&bytes, all[dice.below(all.len())], is_word));
        let [line, other_line] = [at, from].map(|at| around(&bytes, at, |&byte| byte != b'\n'));
        let some = at..bytes.len().min(at + [0, 1, dice.below(30)][dice.below(3)]);
        let (old, new) = match dice.below(13) {
            0 => (some, vec![dice.next_u64() as u8]),
            1 => (some, bytes[from..].iter().take(dice.below(40)).copied().collect()),
            2 | 3 => (some, SPLINTERS[dice.below(SPLINTERS.len())].into()),
            4 => (line.start..bytes.len().min(line.end + 1), Vec::new()),
            5 => (line.start..line.start, [&bytes[other_line], b"\n"].concat()),
            6 | 7 => (word, bytes[other].into()),
            8 => (word, WORDS[dice.below(WORDS.len())].into()),
            9 => (word.start..word.start, ["// a \"(\n", "/* a /* , */ */"][dice.below(2)].into()),
            _ => (number, WORDS[dice.below(WORDS.len())].into()),
        };
        bytes.splice(old, new);
    }
    bytes
}

fn try_match3(level: &match3::Level) {
    use cluefall_files::match3::{read_level, write_level};
    level.problems();
    let mut game = Game::new_recorded(level, 1).unwrap().0;
    for _ in 0..3 {
        if let Some(chosen) = game.legal_moves().pop() {
            assert!(game.play_recorded(chosen).0);
        }
    }
    let mut saved = read_level(write_level(level).as_bytes(), |_| Ok(level.rules.clone())).unwrap();
    saved.rules = level.rules.clone();
    assert_eq!(saved, *level);
}

fn try_nonogram(level: &nonogram::Level) {
    use cluefall_files::nonogram::{read_level, write_level};
    solving::problems(level, &solving::solve_within(level, Duration::from_millis(50)));
    assert_eq!(read_level(write_level(level).as_bytes()).as_ref(), Ok(level));
    for format in Format::ALL {
        if let Ok(text) = format.write(level) {
            let again = format.read(text.as_bytes()).unwrap().remove(0);
            assert_eq!((again.width(), again.height()), (level.width(), level.height()));
        }
    }
}

/// Whether the file was accepted. The levels in `known` have been tried already.
fn try_file(sample: &Sample, path: &Path, known: &[Puzzle]) -> bool {
    let loaded = sample.load(path).inspect_err(|message| {
        if let Some((_, shown)) = message.split_once('\n').filter(|_| message.contains(" | ")) {
            assert!(
                shown.lines().count() == 3 && !shown.replace('\n', "").contains(char::is_control),
                "{message:?}"
            );
        }
    });
    for level in loaded.iter().flat_map(|loaded| &loaded.levels).filter(|level| !known.contains(level)) {
        match level {
            Puzzle::Match3(level) => try_match3(level),
            Puzzle::Nonogram(level) => try_nonogram(level),
        }
        let shipped = json::Shipped::new(AnyLevel::from(level.clone()), "level");
        assert_eq!(json::read_level(json::write_level(&shipped).as_bytes()), Ok(shipped.level));
    }
    if let Ok(loaded) = &loaded
        && sample.file.ends_with(".ron")
    {
        let text = loaded.saved.clone().unwrap_or_else(|| match &loaded.levels[0] {
            Puzzle::Match3(level) => cluefall_files::match3::write_level(level),
            Puzzle::Nonogram(level) => cluefall_files::nonogram::write_level(level),
        });
        fs::write(path, keep_comments(&fs::read(path).unwrap(), &text)).unwrap();
        assert_eq!(sample.load(path).as_ref(), Ok(loaded));
    }
    loaded.is_ok()
}

/// `CLUEFALL_MUTATIONS=0..100000` names the seeds for each format, and makes this a long fuzzing run.
fn seeds() -> Range<u64> {
    std::env::var("CLUEFALL_MUTATIONS").map_or(0..40, |seeds| {
        let (first, end) = seeds.split_once("..").unwrap_or(("0", &seeds));
        first.parse().unwrap()..end.parse().unwrap()
    })
}

#[test]
fn a_damaged_file_of_any_format_never_panics() {
    let (_desk, folder) = copy_into("");
    let (mut failures, mut total) = (Vec::new(), 0);
    for sample in SAMPLES {
        let path = folder.join(sample.file);
        let (clean, known) = (fs::read(&path).unwrap(), sample.load(&path).unwrap().levels);
        let mut accepted = 0;
        for seed in seeds() {
            fs::write(&path, mutated(clean.clone(), &mut Random::new(seed))).unwrap();
            match catch_unwind(std::panic::AssertUnwindSafe(|| try_file(sample, &path, &known))) {
                Ok(is_accepted) => accepted += usize::from(is_accepted),
                Err(_) => {
                    eprintln!("that was {}, seed {seed}", sample.file);
                    failures.push(format!("{}, seed {seed}", sample.file));
                }
            }
        }
        println!("{}: {accepted} of {} were accepted", sample.file, seeds().count());
        total += accepted;
        fs::write(&path, clean).unwrap();
    }
    assert_none(&failures);
    assert!(total > 0, "the damage was too heavy to test anything behind the parsers");
}
