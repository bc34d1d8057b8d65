//! Files as other programs and people write them.

use cluefall_core::nonogram::Swatch;
use cluefall_files::nonogram::Format::{Mk, Nin, Non, Olsak, Pattern, Xml};
use cluefall_files::nonogram::{Format, picture_rows, read_level};

use super::{clues, read};

/// One puzzle, which is not square and has an empty row.
const PLAIN: &[(Format, &str)] = &[
    (Non, "width 2\nheight 3\n\nrows\n2\n0\n1\n\ncolumns\n1,1\n1\n"),
    (Non, "# note\nsize big\nCOLUMNS\n 1 1\n\n 1\nRows:\n2\n\n1\nseen 4\nHeight: 3\nWidth\t2\n"),
    (Non, "width 2\nheight 3\ngoal \"110010\"\n"),
    (Nin, "2 3\n2\n0\n1\n1 1\n1\n"),
    (Nin, "# note\n\n2 3\n2\n\n1\n1\t1\n1\n\n\n"),
    (Mk, "3 2\n2\n0\n1\n#\n1 1\n1\n"),
    (Olsak, "Any text\n: rows\n2\n\n1\n: columns\n1 1\n1\n: end\n"),
    (Pattern, "2x3:1.1/1/2//1\n"),
    (Xml, "\n<?xml version='1.0'?>\n<puzzle><solution><image>|XX| |..|\n|X.|</image></solution></puzzle>\n"),
    (
        Xml,
        "<?xml version=\"1.0\"?>\n<!DOCTYPE pbn SYSTEM \"pbn-0.3.dtd\">\n<puzzleset><puzzle defaultcolor=\"white\">\n\
         <color name=\"black\" char=\"#\">000</color><color name=\"white\" char=\" \">FFF</color>\n\
         <clues type=\"columns\"><line><count>1</count><count color=\"black\"> 1 </count></line>\n\
         <line><count>1</count></line></clues><!-- <a> --><clues type=\"rows\"><line><count>2</count></line>\n\
         <line/><line><count>1</count></line></clues></puzzle></puzzleset>\n",
    ),
];

#[test]
fn every_format_gives_the_same_clues_however_it_was_saved() {
    for &(format, text) in PLAIN {
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
        let saved: [Vec<u8>; 9] = [
            text.into(),
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n").into(),
            text.trim_end().into(),
            format!("{text}\x1a").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(clues(&read(format, &bytes)), "2,,1 / 1 1,1", "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn colour_is_read_in_every_dialect() {
    let head = "width 3\nheight 1\n";
    for (format, text) in [
        (Non, format!("{head}color r #f00\nrows\n2r,1\ncolumns\n1r\n1R\n1\ngoal \"rr1\"")),
        (Non, format!("{head}color black 000000 X\ncolor red FF0000 @\nrows\nred 2 black 1\ncolumns\nred 1\nRed 1\n1")),
        (Olsak, "#D\n 0:   white\n 1:#  black\n r:*  Red  comment\n:\n2r 1\n:\n1r\n1r\n1\n:".into()),
        (Xml, "<puzzle><color name='red' char='*'>F00</color><solution><image>|**X|</image></solution></puzzle>".into()),
    ] {
        let level = read(format, &text);
        assert_eq!(clues(&level), "2r 1 / 1r,1r,1", "{text}");
        assert_eq!(level.palette.colors, [Swatch::new('r', [255, 0, 0])]);
    }
}

#[test]
fn the_background_is_the_colour_that_the_puzzle_names() {
    let level = read(
        Xml,
        "<puzzle backgroundcolor='black' defaultcolor='white'><color name='white' char='w'>fff</color>\
         <color name='black' char=' '>000</color><solution><image>\n|w |\n| w|\n</image></solution></puzzle>",
    );
    assert_eq!(level.palette.background, [0; 3]);
    assert_eq!(picture_rows(level.picture().unwrap(), &level.palette), ["w.", ".w"]);
}

#[test]
fn credits_keep_their_quotes_entities_and_old_encodings() {
    let level = read(
        Non,
        b"title \"A \"big\" R&D\"\nby Ren\xe9 \x96 x\ncopyright \"&copy; &yuml;\"\nwidth 1\nheight 1\ngoal 1",
    );
    assert_eq!(
        [level.meta.name, level.credits.author, level.credits.copyright],
        ["A \"big\" R&D", "René – x", "© ÿ"]
    );

    let puzzle =
        |title| format!("<puzzle><title>{title}</title><solution><image>|X|</image></solution></puzzle>");
    let set = format!(
        "<puzzleset><copyright>&copy; us</copyright>{}{}</puzzleset>",
        puzzle("a &amp; b"),
        puzzle("c")
    );
    let levels = Xml.read(set.as_bytes()).unwrap();
    let credits: Vec<_> = levels.iter().map(|level| [&level.meta.name, &level.credits.copyright]).collect();
    assert_eq!(credits, [["a & b", "© us"], ["c", "© us"]]);
}

#[test]
fn a_typed_level_may_have_spaces_commas_and_either_case() {
    for content in [r##"picture: ["R r", " # . "]"##, r#"rows: ["2R", "1"], columns: ["1r, 1", " 1r"]"#] {
        let level =
            read_level(format!(r#"Nonogram(palette: {{"r": "F00"}}, {content})"#).as_bytes()).unwrap();
        assert_eq!(clues(&level), "2r,1 / 1r 1,1r");
    }
}
