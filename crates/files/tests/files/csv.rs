//! CSV tables, and what spreadsheets do to them.

use cluefall_core::Random;
use cluefall_files::csv::{CsvTable, is_same_cell, spreadsheet_text_cell, text_cell, write_row};

use crate::attempts::attempts;

#[test]
fn every_way_of_saving_a_table_reads_the_same() {
    let plain = "level,attempts,wins\nTür,1200,300\nb,7,0\n";
    let utf16 =
        format!("\u{feff}{}", plain.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain,
        "\u{feff}level,attempts,wins\r\nTür,\"1,200\",300.0\r\nb,7,0",
        "sep=;\nLevel;Attempts;Wins\nTür;1.200;300,00\nb;7;0\n",
        "Wins by level, week 12\n\n,,,\n WINS ,note,Level_ID,Attempts\n\n300,\"a,\nb\", Tür ,1 200,\n,,\n0,,b,7\n300,,Total,1207",
        "level,attempts,wins\rTür,1000,100\rb,7,0\rlevel,attempts,wins\rTür,200,200\rc,0,0",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16]) {
        assert_eq!(attempts(&bytes), Ok(vec![("Tür".into(), 1200, 300), ("b".into(), 7, 0)]));
    }
}

#[test]
fn an_error_points_at_its_cell() {
    for (text, line, column, cause) in [
        ("", 1, 1, "empty"),
        ("Title\nlevel;tries;misses", 2, 1, "no column `wins`"),
        ("level,wins,attempts,Wins", 1, 21, "two columns"),
        ("level,attempts,wins\n\n\n\"é,\"\"x\",many,1", 4, 9, "`attempts` is `many`"),
        ("level,attempts,wins\na,5", 2, 1, "`wins` is empty"),
        ("level,attempts,wins\na,5,0.4", 2, 5, "not a count"),
        ("level,attempts,wins\na,5,-1", 2, 5, "not a count"),
        ("level,attempts,wins\na,1,200,30", 2, 9, "more cells"),
        ("level\tattempts\twins\na\t2.000\t1", 2, 3, "could be 2 or 2000"),
        ("level,attempts,wins,note\na,5,1,\"oh\nb,5,1,", 2, 7, "never closed"),
    ] {
        let error = attempts(text).unwrap_err();
        assert!(
            (error.line, error.column) == (line, column) && error.cause.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn numbers_are_read_in_any_spelling_and_never_guessed() {
    let number = |cell: &str| {
        let table = CsvTable::read(format!("a;b\n{cell};x").as_bytes(), &[&["a"], &["b"]]).unwrap();
        table.rows().next().unwrap().field(0).number().ok()
    };
    for cell in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1\u{a0}234,5", "1'234.5", "1,2345E+03"] {
        assert_eq!(number(cell), Some(1234.5), "{cell}");
    }
    assert_eq!(["-0,125", ".5"].map(number), [Some(-0.125), Some(0.5)]);
    for cell in ["1.234", "1,234", "1,2,3", "12 34", "NaN", "inf", "1e999", "--1", ".", ""] {
        assert_eq!(number(cell), None, "{cell}");
    }
}

#[test]
fn any_text_comes_back_and_none_is_a_formula() {
    let mut random = Random::new(1);
    let letters = ['=', '+', '-', '@', '\'', '"', ',', ';', '\t', '\n', ' ', 'é'];
    for _ in 0..2000 {
        let text: String =
            (0..4).map(|_| letters[random.next_u64() as usize % letters.len()]).chain(['x']).collect();
        let cell = write_row(&[text_cell(&text)]);
        let cell = cell.trim_end_matches('\n');
        assert!(
            !cell.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']) || text.contains('"'),
            "{cell}"
        );
        let table = CsvTable::read(format!("a,b\n{cell},1").as_bytes(), &[&["a"], &["b"]]).unwrap();
        assert_eq!(table.rows().next().unwrap().field(0).text(), text.trim());
        // Unquoted, it may be any mistake, but never a panic.
        let _ = attempts(format!("level,attempts,wins\n{text}"));
    }
}

#[test]
fn a_spreadsheets_reformatting_is_told_from_an_edit() {
    let same = [
        ["007", "7"],
        ["1.10", "1.1"],
        ["1.125", "1125"],
        ["1.125", "1,125"],
        ["0.125", "125"],
        ["-1234.567", "-1234567"],
        ["0.5", "0,5"],
        [".5", "0.5"],
        ["(5)", "-5"],
        ["5-", "-5"],
        ["1.5.2024", "01.05.24"],
        ["Okt 24", "01.10.24"],
        ["1-2", "02-janv."],
        ["3 PM", "03:00:00 PM"],
        ["1e3", "1.00E+03"],
        ["50%", "50,00 %"],
        ["9007199254740993", "9.00719925474099E+015"],
        ["123456789012", "1.23457E+11"],
        ["true", "WAHR"],
        ["1-2", "2-Jan"],
        ["1/2", "01/02/26"],
        ["1.10", "01.10.26"],
        ["2024-03-05", "3/5/2024"],
        ["May 5", "5-May"],
        ["1:30", "01:30:00 AM"],
    ];
    for [written, saved] in same {
        assert!(is_same_cell(written, saved), "{written} as {saved}");
    }
    let edited = [
        ["007", "8"],
        ["7", "007"],
        ["1.1", "1.10"],
        ["20", "21"],
        ["20", ""],
        ["1.5", "1.05"],
        ["1.5", "5.01"],
        ["1040", "1.00E+03"],
        ["123456789012", "123456789013"],
        ["9007199254740993", "9007199254740994"],
        ["true", "FALSCH"],
        ["0.25", "25"],
        ["5", "-5"],
        ["1-2", "Level 2"],
        ["May 5", "May 6"],
        ["1-2", "2-1"],
        ["1-2", "1-2-3"],
        ["1-2", "3-Jan"],
        ["01-02", "02-01"],
        ["2024-03-05", "2024-05-03"],
        ["10 20", "10 20 30"],
        ["Gate", "gate"],
    ];
    for [written, saved] in edited {
        assert!(!is_same_cell(written, saved), "{written} to {saved}");
    }
}

#[test]
fn text_that_looks_like_a_value_is_escaped_only_for_a_spreadsheet() {
    let texts = ["007", "1-2", "TRUE", "'007", "12", "'tis", "a;b"];
    assert_eq!(write_row(&texts.map(text_cell)), "007,1-2,TRUE,''007,12,'tis,\"a;b\"\n");
    let row = write_row(&texts.map(spreadsheet_text_cell));
    assert_eq!(row, "'007,'1-2,'TRUE,''007,12,'tis,\"a;b\"\n");
    let table = CsvTable::read(format!("a,b,c,d,e,f,g\n{row}").as_bytes(), &[&["a"], &["b"]]).unwrap();
    let row = table.rows().next().unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|column| row.at(column).text()), texts);
}
