//! Players' saves, and the moves in them.

use cluefall_core::Cell;
use cluefall_core::nonogram::{Feedback, Ink, Mark, Palette};
use cluefall_files::nonogram::{move_text, read_move};
use cluefall_files::{Save, read_save, write_save};
use serde_json::Value;

use crate::json::as_godot_saves;

/// A save as the first release with saves wrote it. Later releases must read it unchanged.
const SAVE: &str = r#"{"format":1,"kind":"save","level":"00c0ffee12345678","seed":"18446744073709551615","feedback":"mistakes","lives":3,"moves":["c4","a1=x"],"checksum":"37f1ef73672d4bd4"}"#;

fn save() -> Save {
    Save {
        level: "00c0ffee12345678".parse().unwrap(),
        seed: u64::MAX,
        feedback: Some(Feedback::Mistakes { lives: 3 }),
        moves: vec!["c4".into(), "a1=x".into()],
    }
}

#[test]
fn a_save_keeps_its_text() {
    assert_eq!(write_save(&save()), SAVE);
    assert_eq!(read_save(SAVE), Ok(save()));
}

#[test]
fn any_save_reads_back_however_it_is_laid_out() {
    let feedbacks = [Feedback::None, Feedback::Clues, Feedback::CrossOut, Feedback::Mistakes { lives: 0 }];
    for feedback in feedbacks.map(Some).into_iter().chain([None]) {
        let save = Save { feedback, moves: vec!["\"é\"\n\\".into(), String::new()], ..save() };
        let text = write_save(&save);
        assert_eq!(text.lines().count(), 1);
        let later = format!("\u{feff}{}", text.replacen('{', r#"{"live": [1], "#, 1));
        for text in [&text, &later, &as_godot_saves(&text)] {
            assert_eq!(read_save(text).as_ref(), Ok(&save));
        }
    }
}

#[test]
fn a_change_to_any_character_is_noticed() {
    for (index, old) in SAVE.char_indices() {
        assert!(read_save(&SAVE[..index]).is_err());
        for new in ["0", "2", "A", "x", "\"", ",", ""].into_iter().filter(|new| *new != old.to_string()) {
            let text = format!("{}{new}{}", &SAVE[..index], &SAVE[index + 1..]);
            assert!(read_save(&text).is_err(), "{text}");
        }
    }
    let joined = SAVE.replace(r#""c4","a1=x""#, r#""c4a1=x""#);
    assert!(read_save(&joined).unwrap_err().cause.contains("damaged"));
}

#[test]
fn a_newer_save_or_another_file_is_refused_as_such() {
    let mut newer: Value = serde_json::from_str(SAVE).unwrap();
    newer["format"] = 2.into();
    newer["moves"] = "AAEC".into();
    assert!(read_save(&newer.to_string()).unwrap_err().cause.contains("has format 2"));
    assert_eq!(read_save(include_str!("every-field.json")).unwrap_err().cause, "this is not a saved game");
}

#[test]
fn every_nonogram_move_reads_back() {
    let mut palette = Palette::default();
    palette.add([200, 30, 30], None);
    let cell = Cell::new(27, 3);
    for mark in [Mark::Undecided, Mark::Unsure, Mark::Crossed, Mark::Filled(Ink::BLACK), Mark::Filled(Ink(2))]
    {
        assert_eq!(read_move(&move_text(cell, mark, &palette), &palette), Ok((cell, Some(mark))));
    }
    assert_eq!(move_text(Cell::new(2, 3), Mark::Filled(Ink::BLACK), &palette), "c4");
}
