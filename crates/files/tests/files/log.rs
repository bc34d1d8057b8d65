//! The log that the audit reads.

use cluefall_core::Cell;
use cluefall_core::match3::{Level, LogEntry, LogPlace, LogStatement};
use cluefall_files::ReadError;
use cluefall_files::match3::{read_log, read_log_in_game};

const LOG: &str = "rules plain // no specials\nlegend 0=r -1=_\nqueued\ng y b\nboard\n0 g r\nb -1 y\njelly\n. 1 .\n0 0 2\n\
                   swap b1-b2\nclear a1 b1\nboard\ng y b\nb g y\n";

fn read<B: AsRef<[u8]>>(bytes: B, prefix: Option<&str>) -> Result<Vec<LogEntry>, ReadError> {
    read_log(bytes.as_ref(), prefix, |_| Err("not there".into()), |_| Err("not there".into()))
}

#[test]
fn every_origin_names_the_same_places() {
    let places = [
        LogPlace::Board(Cell::new(0, 0)),
        LogPlace::Board(Cell::new(2, 1)),
        LogPlace::Hidden { x: 1, above: 1 },
    ];
    for (origin, cells) in [
        ("top-left", "0,0 2,1 1,-1"),
        ("top-left 1 hidden", "1,2 3,3 2,1"),
        ("bottom-left 0", "0,1 (2,0) 1,2"),
        ("bottom-left 1", "a1 3,1 2,3"),
    ] {
        let log = read(format!("origin {origin}\nqueued\ng y b\nboard\nr g r\nb r y\nclear {cells}\n"), None);
        assert_eq!(log.unwrap()[1].statement, LogStatement::Clear(places.into()), "{origin}");
    }
}

#[test]
fn a_prefix_picks_our_lines_out_of_any_bytes() {
    let mut expected = read(LOG, None).unwrap();
    expected.iter_mut().for_each(|entry| entry.line *= 2);
    for (prefix, given) in [("M3:", Some("M3:")), ("[cluefall]", None)] {
        let noisy =
            |line| [b"board \xff\0\r noise\r\r\n", format!("12:00 {prefix} {line}\r\n").as_bytes()].concat();
        assert_eq!(read(LOG.lines().flat_map(noisy).collect::<Vec<_>>(), given).unwrap(), expected);
    }
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let utf16 = format!("\u{feff}{LOG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        LOG.replace('\n', "\r\n").into(),
        LOG.replace('\n', "\r").into(),
        LOG.replace("g y\n", "g y ").into(),
        utf16,
    ] {
        assert_eq!(read::<Vec<u8>>(bytes, None), read(LOG, None));
    }
}

#[test]
fn a_log_cut_anywhere_after_its_first_board_keeps_its_whole_boards() {
    let whole = read(LOG, None).unwrap();
    for end in LOG.find("jelly").unwrap()..LOG.len() - 1 {
        let log = read(&LOG[..end], None).unwrap_or_else(|error| panic!("{end}: {error}"));
        let boards = log.iter().filter(|entry| matches!(entry.statement, LogStatement::Board(_)));
        assert_eq!(boards.map(|entry| entry.line).collect::<Vec<_>>(), [whole[1].line], "{end}");
    }
}

#[test]
fn an_error_has_its_line_and_column() {
    for (right, wrong, place, words) in [
        ("plain", "plian", (1, 7), "did you mean `plain`"),
        ("0 g r", "0 7 r", (6, 3), "legend"),
        ("b -1 y", "b -1", (7, 1), "has 2 cells"),
        ("swap b1-b2", "swpa b1-b2", (11, 1), "did you mean `swap`"),
        ("b1-b2", "b1-b3", (11, 9), "outside the 3 x 2 board"),
        ("a1 b1", "a1 1,0", (12, 10), "no origin"),
        ("b g y\n", "b g q", (15, 5), "unknown token"),
        ("b g y\n", "b g y r", (15, 1), "has 4 cells"),
        (LOG, "// nothing\n", (1, 1), "no board"),
    ] {
        let error = read(LOG.replace(right, wrong), None).unwrap_err();
        assert_eq!((error.line, error.column), place, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn tokens_and_ids_are_read_by_the_rules_in_force() {
    let read = |log: &str| {
        let rules = |_: &str| Ok(crate::mechanics::level().rules);
        read_log_in_game(log.as_bytes(), None, &crate::game::game(), rules, |_| Err("not there".into()))
    };
    let log = "rules a.ron\nboard\n1 50 fuse:g\nbarrel:1 g fuse:bt2\njelly\n. . 1\n. . .\nunder\n1 . .\nink:2 0 .\n\
               over\n. snow .\n. . .\n";
    let LogStatement::Board(board) = &read(log).unwrap()[1].statement else { panic!("there is a board") };
    let items = board.tiles.iter().flat_map(|(_, tile)| tile.items()).map(|(_, item)| item.to_string());
    let expected = "r ink:1 snow:1 barrel:2 fuse:g jelly:1 barrel:1 ink:2 g fuse:bt2";
    assert_eq!(items.collect::<Vec<_>>().join(" "), expected);
    assert!(board.has_jelly && board.has_underlays && board.has_covers && !board.has_locks);
    for (right, wrong, line, words) in [
        ("a.ron", "classic", 3, "unknown token `50`"),
        ("fuse:g", "fuse", 3, "random"),
        ("fuse:g", "ink", 3, "belongs in `under`"),
        ("ink:2", "ink:9", 10, "may have 1 to 5"),
        ("1 . .\nink", "1 . ink:2\nink", 9, "something else at c1"),
    ] {
        let error = read(&log.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.line == line && error.cause.contains(words), "{wrong}: {error}");
    }
}

#[test]
fn a_move_is_a_tap_a_path_or_a_booster_however_it_is_typed() {
    for (typed, notation) in [
        ("b2", "b2"),
        ("1,1", "b2"),
        ("A1 - B1", "a1-b1"),
        ("a1-b1-b2-a2-a1", "a1-b1-b2-a2-a1"),
        ("0,0 (1,0)  1,1", "a1-b1-b2"),
        ("0,0-1,0-1,1", "a1-b1-b2"),
        ("+Shuffle", "+shuffle"),
        ("+hammer:c2", "+hammer:c2"),
        ("+ HAMMER : 2,1", "+hammer:c2"),
        ("+free_swap 0,0 0,1", "+free_swap:a1-a2"),
    ] {
        let log = read(format!("origin top-left\nboard\nr g r\nb r y\nMove {typed}\n"), None).unwrap();
        assert_eq!(log[1].statement, LogStatement::Move(notation.parse().unwrap()), "{typed}");
    }
}

#[test]
fn a_bad_move_or_board_heading_is_an_error_at_its_word() {
    let read = |log: String| read_log(log.as_bytes(), None, |_| Err("no".into()), |_| Ok(Level::new(3, 2)));
    for (line, column, words) in [
        ("move", 5, "no cell and no booster"),
        ("move a1-b1-b3", 12, "outside the 3 x 2 board"),
        ("move 0,0 -1,0", 10, "outside"),
        ("move 0,0 0,-1", 10, "outside"),
        ("move +hamer:a1", 7, "did you mean `hammer`"),
        ("move +hammer a1 b1 c1", 14, "two cells at most"),
        ("board 0", 7, "from 1"),
        ("board 2", 7, "the level has 1 board"),
        ("board liquid", 7, "0 to 16 rows"),
        ("board liquid -1", 14, "0 to 16 rows"),
        ("board liquid 3\nr g r\nb r y", 1, "the board has 2"),
        ("board r g r", 7, "cannot follow `board`"),
    ] {
        let error =
            read(format!("level a.ron\norigin top-left\nboard\nr g r\nb r y\n{line}\nreset\n")).unwrap_err();
        assert_eq!((error.line, error.column), (6, column), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_board_heading_gives_its_number_and_its_liquid() {
    for (heading, said) in [
        ("board", (None, None)),
        ("board 2", (Some(1), None)),
        ("Board  LIQUID 0", (None, Some(0))),
        ("board 3 liquid 2", (Some(2), Some(2))),
    ] {
        let log = read(format!("{heading}\nr g r\nb r y\n"), None).unwrap();
        assert!(
            matches!(&log[0].statement, LogStatement::Board(it) if (it.index, it.liquid) == said),
            "{heading}"
        );
    }
}

#[test]
fn move_can_still_be_one_of_a_games_ids() {
    let log = read("legend move=r\nboard\nmove g\nmove b\nmove a1\n", None).unwrap();
    assert!(matches!(&log[0].statement, LogStatement::Board(board) if board.tiles.height() == 2));
    assert_eq!(log[1].statement, LogStatement::Move("a1".parse().unwrap()));
}
