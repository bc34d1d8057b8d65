//! A fuzz target for each parser of our own, from inputs in every dialect that it reads.
//!
//! None may panic, and what one accepts must survive being written and read again. `mutation.rs` does the same
//! for whole files on disk.

use std::fmt::{Debug, Display};
use std::fs;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;

use cluefall_core::match3::{Move, Thing, Wall};
use cluefall_core::nonogram::{Mark, Palette};
use cluefall_core::{Area, Cell};
use cluefall_files::csv::{CsvTable, IdGrid, decimal_number, whole_number};
use cluefall_files::game::ElementKey;
use cluefall_files::nonogram::NonogramFormat;
use cluefall_files::results::{ResultsFile, read_results, write_results};
use cluefall_files::{FileKind, keep_comments, match3, newer_format, nonogram};
use cluefall_project::pack::Pack;
use cluefall_project::results::Playtest;
use cluefall_project::spreadsheet::TableEdits;
use cluefall_sim::nonogram::solution_with;

use super::mutation::{try_match3, try_nonogram};
use super::mutator::fuzz;
use super::{assert_none, copy_into, text_of};
use crate::results::player::Player;
use crate::results::{GATE, STAIRS, WIN};

const SEEDS: u64 = 400;

#[track_caller]
fn check(clean: &[&str], mut target: impl FnMut(&[u8]) -> bool) {
    for text in clean {
        assert!(target(text.as_bytes()), "a clean input is refused:\n{text}");
    }
    assert_none(&fuzz(clean[0].lines().next().unwrap(), clean, SEEDS, target));
}

#[track_caller]
fn check_word<T: FromStr + Display + Debug + PartialEq>(clean: &[&str]) {
    check(clean, |bytes| {
        let Ok(value) = String::from_utf8_lossy(bytes).parse::<T>() else { return false };
        assert_eq!(value.to_string().parse().ok(), Some(value));
        true
    });
}

#[track_caller]
fn check_nonograms(format: NonogramFormat, clean: &[&str]) {
    check(clean, |bytes| {
        let contents = format.read_with(bytes, &|level, givens| solution_with(level, givens, &|| false));
        contents.map(|contents| contents.levels.iter().for_each(try_nonogram)).is_ok()
    });
}

#[test]
fn moves_cells_and_tokens() {
    check_word::<Move>(&["c4-d4", "P16"]);
    check_word::<Cell>(&["a1", "gr200"]);
    check_word::<Area>(&["b2:d4", "c3"]);
    check_word::<Wall>(&["b3-b4", "a1-b1"]);
    check_word::<Thing>(&["r", "x2", "b*", "r-", "."]);
    check_word::<ElementKey>(&["jelly2", "flow_up", "x1"]);
}

#[test]
fn nonogram_moves() {
    let mut palette = Palette::default();
    palette.add([255, 0, 0], Some('r'));
    check(&["c4=r", "aa10", "b2=x", "a1=?"], |bytes| {
        let Ok((_, mark)) = nonogram::read_move(&String::from_utf8_lossy(bytes), &palette) else {
            return false;
        };
        assert!(mark.and_then(Mark::ink).is_none_or(|ink| palette.swatch(ink).is_some()));
        true
    });
}

#[test]
fn non() {
    check_nonograms(
        NonogramFormat::Non,
        &[
            "title \"A \\\"b\\\" &copy;\"\nrows 2\ncolumns 2\nrows\n1a,1b\n1\ncolumns\n1a,1\n1b\n",
            "width 2\nheight 2\ncolor red ff0000 @\nrows\nred: 1, black: 1\n0\ncolumns\nred: 1\n1\n",
            "width 2\nheight 2\ngoal\n#.\n##\ngivens \"a1\"\n====\nwidth 3\nheight 1\ngoal \"ab0\"\n",
        ],
    );
}

#[test]
fn olsak() {
    let typed =
        "Bead\n  : note\n#d\n   0:   #ffffff   white\n   a:@  red\n: rows\n2a\n\n1\n: columns\n1a 1\n1a\n\n";
    check_nonograms(NonogramFormat::Olsak, &[typed, &text_of("boat.g")]);
}

#[test]
fn webpbn_xml() {
    let set = "<?xml version='1.0' encoding='ISO-8859-2'?>\n<!DOCTYPE pbn SYSTEM 'pbn.dtd'>\n<puzzleset>\n\
        <puzzle type='triddler'/>\n<puzzle backgroundcolor='sky'>\n<title>&copy; <![CDATA[1 & 2]]></title>\n\
        <color name='sky' char='s'>9cf</color>\n<solution><image>\n|.sX|\n|XX.|\n</image></solution>\n\
        </puzzle>\n</puzzleset>\n";
    check_nonograms(NonogramFormat::Xml, &[set, &text_of("boat.xml")]);
}

#[test]
fn nin_and_mk() {
    check_nonograms(NonogramFormat::Nin, &[&text_of("stairs.nin")]);
    check_nonograms(NonogramFormat::Mk, &[&text_of("stairs.mk")]);
}

#[test]
fn pattern_ids() {
    check_nonograms(NonogramFormat::Pattern, &["2x2:1/1/1/1,Ad\n3x2:1/2/1/3/1\n", "3x3:1/1.1//1/1/1,aAh"]);
}

#[test]
fn the_ron_outline_and_the_comments_that_a_save_keeps() {
    let old = "// Head\nNonogram( // beside\n    name: \"a // b\", /* one /* two */ */\n    palette: {\"r\": \"#f00\" /* key */},\n    \
        picture: [\n        // above\n        r#\"r.\"#, // first\n        \"#r\",\n    ],\n)\n// Foot\n";
    let level = nonogram::read_level(text_of("boat.ron").as_bytes()).unwrap();
    let new = nonogram::write_level(&level);
    check(&[old], |bytes| {
        FileKind::of(bytes);
        newer_format(bytes);
        let saved = keep_comments(bytes, &new);
        assert_eq!(nonogram::read_level(saved.as_bytes()).as_ref(), Ok(&level), "{saved}");
        let is_level = nonogram::read_level(bytes).is_ok();
        if is_level && bytes.ends_with(b"\n// Foot\n") {
            assert!(saved.contains("// Foot"), "{saved}");
        }
        is_level
    });
}

#[test]
fn audit_logs() {
    let plain = "rules plain\nboard\nr g r\nb r y\nswap b1-b2\nclear a1 b1 c1\nboard\ny b y\nb g y\n";
    let prefixed: String =
        plain.lines().map(|line| format!("\x1b[32m12:00 [cluefall] {line}\nnoise\n")).collect();
    check(&[plain, &prefixed], |bytes| {
        let entries = match3::read_log(bytes, None, |_| Err("missing".into()), |_| Err("missing".into()));
        entries.map(|entries| assert!(entries.is_sorted_by_key(|entry| entry.line))).is_ok()
    });
}

#[test]
fn playtest_results() {
    let mut player = Player::named("ann");
    player.play("gate", GATE, 7, &["+hammer:e1", WIN]);
    player.play("stairs", STAIRS, 0, &["a1 b1=x", "a2 b2"]);
    player.rate(4, "Good");
    let indented = format!("{:#}", serde_json::from_str::<serde_json::Value>(&player.text()).unwrap());
    check(&[&indented, &player.text()], |bytes| {
        let Ok(file) = read_results(bytes) else { return false };
        let sound = ResultsFile { damaged: Vec::new(), ..file.clone() };
        assert_eq!(read_results(write_results(&file).as_bytes()), Ok(sound));
        let playtest = Playtest::of_files(&[("ann.json".into(), file)], &AtomicBool::new(false));
        // No damage gets past the checksum and the replay.
        assert!(playtest.attempts().all(|attempt| player.0.attempts.contains(&attempt.record)));
        true
    });
}

#[test]
fn csv_tables() {
    let clean =
        ["level,wins\ngate,\"1,240\"\n\"a \"\"b\"\"\",3\n", "sep=;\nWeek 12\nLevel;Wins\n\ngate;0,4\n"];
    check(&clean, |bytes| {
        let Ok(table) = CsvTable::read(bytes, &[&["level"], &["wins"]]) else { return false };
        for row in table.rows() {
            assert!(row.field(1).number().ok().is_none_or(f64::is_finite));
            assert!(row.field(0).error("cause", "help").line > 1);
        }
        true
    });
}

#[test]
fn csv_grids() {
    check(&["1,2,3\n4,,6\n", "Bay;;\n\n1;2;\"3\"\n;;\n"], |bytes| {
        let grid = IdGrid::read(bytes, "001", |id| id.bytes().all(|byte| byte.is_ascii_digit()));
        grid.map(|grid| assert!(grid.filled_size().0 <= grid.written_size().0)).is_ok()
    });
}

#[test]
fn numbers_in_a_sheet() {
    check(&["5,000", "1 000", "1.5E3"], |bytes| {
        let text = String::from_utf8_lossy(bytes);
        assert!(decimal_number(&text).is_none_or(f64::is_finite));
        whole_number(&text)
            .map(|number| assert_eq!(whole_number(&number.to_string()), Some(number)))
            .is_some()
    });
}

#[test]
fn goals_stars_and_colours_in_a_sheet() {
    let (_dir, folder) = copy_into("");
    let pack = Pack::open(&folder.join("pack.ron")).unwrap();
    let sheet = folder.join("cell.csv");
    for (column, clean) in [
        ("goals", "collect 9 red; clear all jelly; score 5,000; fire 2 bombs"),
        ("stars", "100 2000 30000"),
        ("colors", "red green blue=0.5"),
        ("walls", "b3-b4 c1-c2"),
    ] {
        check(&[clean], |bytes| {
            let cell = String::from_utf8_lossy(bytes).replace('"', "\"\"");
            fs::write(&sheet, format!("file,{column}\ngate.ron,\"{cell}\"\n")).unwrap();
            let Ok(amendments) = TableEdits::load(&pack, &sheet) else { return false };
            amendments.levels.values().filter_map(|level| level.match3()).for_each(try_match3);
            true
        });
    }
}
