//! Fields and names in a RON file of any kind are read in any letter case.

use std::fs;
use std::path::Path;

use cluefall_files::game::read_game;
use cluefall_files::match3::{read_calibration, read_level, read_replay, read_rules, write_rules};
use cluefall_files::pack::read_pack;
use cluefall_files::{FileKind, keep_comments, nonogram};

/// A text with the case of everything outside its strings changed.
fn with_case_changed(text: &str, change: fn(&str) -> String) -> String {
    let text = text.replace("\\\"", "\0");
    let parts = text
        .split('"')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { change(part) } else { part.into() });
    Vec::from_iter(parts).join("\"").replace('\0', "\\\"")
}

#[test]
fn every_kind_of_file_reads_the_same_in_capitals_and_in_small_letters() {
    let read = |bytes: &[u8]| match FileKind::of(bytes).unwrap() {
        FileKind::Match3 => format!("{:?}", read_level(bytes, |_| Ok(Default::default())).unwrap()),
        FileKind::Nonogram => format!("{:?}", nonogram::read_level(bytes).unwrap()),
        FileKind::Rules => format!("{:?}", read_rules(bytes).unwrap()),
        FileKind::Replay => format!("{:?}", read_replay(bytes).unwrap()),
        FileKind::Calibration => format!("{:?}", read_calibration(bytes).unwrap()),
        FileKind::Game => format!("{:?}", read_game(bytes).unwrap()),
        _ => format!("{:?}", read_pack(bytes).unwrap()),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-1");
    for stem in ["gate", "boat", "house", "replay", "calibration", "game", "pack", "export"] {
        let text = fs::read_to_string(folder.join(format!("{stem}.ron"))).unwrap();
        for change in [str::to_uppercase, str::to_lowercase] {
            assert_eq!(read(with_case_changed(&text, change).as_bytes()), read(text.as_bytes()), "{stem}");
        }
    }
    assert_eq!(FileKind::of(b"rules classic\nboard"), None);
}

#[test]
fn a_save_keeps_the_comments_and_a_mistake_shows_the_line_as_typed() {
    let typed =
        "rules(\n  SHAPES: [(four, linealong), (five, LINEACROSS)],\n  Tap: some(TRUE), // try this\n)";
    let saved = keep_comments(typed.as_bytes(), &write_rules(&read_rules(typed.as_bytes()).unwrap()));
    assert!(
        saved.contains("[(Four, LineAlong), (Five, LineAcross)],\n    tap: true, // try this"),
        "{saved}"
    );
    let mistake = read_rules(b"rules(Bomb: diamnod(2))").unwrap_err();
    assert_eq!((mistake.column, &*mistake.source_line), (13, "rules(Bomb: diamnod(2))"));
}
