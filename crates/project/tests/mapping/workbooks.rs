//! Grids in the sheets of a workbook.

use std::io::{Cursor, Write};

use super::*;

const GAME: &str = r#"Game(blank: "0", things: {".": (id: 1), "x1": (id: 21), "jelly1": (id: 1)})"#;
const LEVELS: &str = "Week 12\nlevel,limit,goals\nbay,12,clear all jelly";
const BOARD: &str = "1,1,1\n,21,1\n1,1,1";
const JELLY: &str = "0,0,0\n0,0,0\n0,0,1";

fn zipped(files: Vec<(String, String)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The rows of a sheet, each between `row`, with `cell` spelling a number or a text.
fn rows(csv: &str, row: [&str; 2], cell: fn(&str, bool) -> String) -> String {
    let cells =
        |line: &str| String::from_iter(line.split(',').map(|text| cell(text, text.parse::<f64>().is_ok())));
    csv.lines().map(|line| format!("{}{}{}", row[0], cells(line), row[1])).collect()
}

fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str, is_number| match text {
        "" => "<c/>".into(),
        _ if is_number => format!("<c><v>{text}</v></c>"),
        _ => format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    let each = |entry: fn(usize, &str) -> String| {
        String::from_iter(sheets.iter().enumerate().map(|(at, it)| entry(at, it.0)))
    };
    let listed = each(|at, name| format!("<sheet name=\"{name}\" sheetId=\"{at}\" r:id=\"s{at}\"/>"));
    let links = each(|at, _| {
        format!(
            "<Relationship Id=\"s{at}\" Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet\" Target=\"worksheets/{at}.xml\"/>"
        )
    });
    let root = r#"<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;
    let mut files = vec![
        ("_rels/.rels".into(), root.into()),
        (
            "xl/workbook.xml".into(),
            format!(
                "<workbook xmlns:r=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\"><sheets>{listed}</sheets></workbook>"
            ),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ];
    for (at, (_, csv)) in sheets.iter().enumerate() {
        let rows = rows(csv, ["<row>", "</row>"], cell);
        files.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    zipped(files)
}

fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str, is_number| match text {
        "" => "<table:table-cell/>".into(),
        _ if is_number => format!("<table:table-cell office:value-type=\"float\" office:value=\"{text}\"/>"),
        _ => format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let table = |(name, csv): &(&str, &str)| {
        format!(
            "<table:table table:name=\"{name}\">{}</table:table>",
            rows(csv, ["<table:table-row>", "</table:table-row>"], cell)
        )
    };
    let tables = String::from_iter(sheets.iter().map(table));
    zipped(vec![
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!(
                "<office:document-content><office:spreadsheet>{tables}</office:spreadsheet></office:document-content>"
            ),
        ),
    ])
}

#[test]
fn workbooks_give_the_levels_that_csv_files_do() {
    let csv = Studio::with(&[
        ("game.ron", GAME),
        ("levels.csv", LEVELS),
        ("bay.csv", BOARD),
        ("bay.jelly.csv", JELLY),
    ])
    .import();
    assert_eq!(board(level(&csv, 0)), ". . . / # x1 . / . . .");
    for (extension, workbook) in [("xlsx", xlsx as fn(&[(&str, &str)]) -> Vec<u8>), ("ods", ods)] {
        let whole = Studio::with(&[("game.ron", GAME)]);
        let name = format!("all.{extension}");
        whole.write(&name, workbook(&[("bay", BOARD), ("Levels", LEVELS), ("bay.jelly", JELLY)]));
        let apart = Studio::with(&[("game.ron", GAME), ("~$bay.xlsx", "a lock file")]);
        apart.write(&format!("levels.{extension}"), workbook(&[("Sheet1", LEVELS)]));
        apart.write(&format!("bay.{extension}"), workbook(&[("Sheet1", BOARD), ("jelly", JELLY)]));
        let both = Studio::with(&[
            ("game.ron", GAME),
            ("levels.csv", LEVELS),
            ("bay.csv", BOARD),
            ("budget.xlsx", "PK"),
        ]);
        both.write(&format!("bay.{extension}"), workbook(&[("Sheet1", "0"), ("jelly", JELLY)]));
        for pack in [both.import(), whole.try_import(&name).unwrap(), whole.import(), apart.import()] {
            assert_eq!(level(&pack, 0), level(&csv, 0), "{extension}");
        }
        whole.write(&name, workbook(&[("bay", &BOARD.replace("21", "22")), ("levels", LEVELS)]));
        assert!(whole.try_import(&name).unwrap_err().contains(&format!("{name}#bay: b2")));
        whole.write(&name, "PK");
        assert!(whole.try_import(&name).unwrap_err().contains("not a workbook"));
    }
}
