//! Reads a CSV file of any length, a part at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::CsvTable;
use crate::ReadError;

/// A part has about this many bytes.
const PART_BYTES: u64 = 128 << 10;
/// A line, or a cell in quotes, that is longer than this is an error.
const LONGEST_ROW: u64 = 2 << 20;

impl CsvTable {
    /// As [`CsvTable::read`], in constant memory: `read_part` gets the rows in order, as a series of tables with the same
    /// header. Errors have their lines in the whole file.
    pub fn read_in_parts(
        file: impl Read,
        columns: &[&[&str]],
        mut read_part: impl FnMut(&Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut file =
            BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file));
        let mut header = String::new();
        let mut lines_before = 0;
        loop {
            let mut bytes = header.clone().into_bytes();
            let mut wanted = PART_BYTES;
            let in_file = move |error: ReadError| ReadError { line: error.line + lines_before, ..error };
            let (table, is_last) = loop {
                let is_last = add_lines(&mut file, wanted, &mut bytes).map_err(|error| {
                    in_file(ReadError::at("", 0, format!("it cannot be read: {error}"), "try again"))
                })?;
                let table = Self::with_unchecked_rows(&bytes, columns).map_err(in_file)?;
                if is_last || wanted > LONGEST_ROW || table.open_quote().is_none() {
                    break (table, is_last);
                }
                wanted *= 2;
            };
            table.check_rows().and_then(|()| read_part(&table)).map_err(in_file)?;
            if is_last {
                return Ok(());
            }
            header = format!("{}\n", table.header_text());
            lines_before += table.line_count() - header.matches('\n').count();
        }
    }
}

/// Adds this many bytes and the rest of their last line. Returns whether the file has ended.
fn add_lines(file: &mut impl BufRead, count: u64, bytes: &mut Vec<u8>) -> io::Result<bool> {
    file.take(count).read_to_end(bytes)?;
    for byte in file.take(LONGEST_ROW).bytes() {
        bytes.push(byte?);
        if matches!(bytes.last(), Some(b'\n' | b'\r')) {
            break;
        }
    }
    if bytes.last() == Some(&b'\r') && file.fill_buf()?.starts_with(b"\n") {
        file.consume(1);
    }
    Ok(file.fill_buf()?.is_empty())
}
