//! Reads a CSV file that has a header, detecting its delimiter.

use super::CsvField;
use super::records::{DELIMITERS, Record, records};
use crate::error::nearest;
use crate::{ReadError, text};

/// The size of the largest CSV file that is read.
pub const MAX_CSV_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 250_000;
const MAX_COLUMNS: usize = 1000;
/// The header is looked for in this many rows, below any title.
const HEADER_WITHIN: usize = 50;

/// The rows under the header of a CSV file.
#[derive(Debug)]
pub struct CsvTable {
    text: String,
    delimiter: u8,
    header: Record,
    /// Where each of the columns that were asked for is.
    wanted: Vec<usize>,
    records: Vec<Record>,
}

impl CsvTable {
    /// Reads a table that has these columns, in any order and among any others. Each column is given by the
    /// names that it may have, the best first; case, spaces and punctuation do not count.
    ///
    /// The file may be UTF-8 or UTF-16, with any line ends, and commas, semicolons, tabs or bars between its
    /// cells. A title above the header, blank rows and repeats of the header are skipped.
    pub fn read(bytes: &[u8], columns: &[&[&str]]) -> Result<Self, ReadError> {
        let table = Self::with_unchecked_rows(bytes, columns)?;
        table.check_rows().map(|()| table)
    }

    pub(super) fn with_unchecked_rows(bytes: &[u8], columns: &[&[&str]]) -> Result<Self, ReadError> {
        let text = text::decode_within(bytes, MAX_CSV_BYTES)?;
        text::require_line_limits(&text, MAX_LINES)?;
        text::refuse_conflict_markers(&text)?;
        let (delimiter, header) = best_header(&text, columns).ok_or_else(|| {
            ReadError::at(&text, 0, "the file is empty", format!("start it with `{}`", example(columns)))
        })?;
        if header.width() > MAX_COLUMNS {
            let cause = format!("the header has more columns than the limit of {MAX_COLUMNS}");
            return Err(ReadError::at(&text, header.span.start, cause, "remove those that are not needed"));
        }
        let is_row =
            |record: &Record| record.span.start > header.span.start && !record.trimmed().eq(header.trimmed());
        let records = filled_records(&text, delimiter).filter(is_row).collect();
        let mut table = Self { text, delimiter, header, wanted: Vec::new(), records };
        for names in columns {
            let help = || format!("the header needs these columns: {}", example(columns));
            table.wanted.push(table.column(names)?.ok_or_else(|| table.missing(names, help()))?);
        }
        Ok(table)
    }

    pub(super) fn check_rows(&self) -> Result<(), ReadError> {
        self.open_quote().map_or(Ok(()), |field| Err(field.open_quote_error()))?;
        self.rows().try_for_each(CsvRow::refuse_extra_cells)
    }

    /// The cell whose quote is never closed. That runs to the end of the text, so only the last row can have one.
    pub(super) fn open_quote(&self) -> Option<CsvField<'_>> {
        let last = CsvRow { table: self, record: self.records.last().unwrap_or(&self.header) };
        last.record.has_open_quote(&self.text, self.delimiter).then(|| last.at(last.record.cells.len() - 1))
    }

    pub(super) fn header_text(&self) -> &str {
        self.text[self.header.span.clone()].trim_end_matches('\n')
    }

    pub(super) fn line_count(&self) -> usize {
        self.text.matches('\n').count()
    }

    /// The error for a column that is missing. It points at a heading that may be a misspelling, or else gives `help`.
    pub(crate) fn missing(&self, names: &[&str], help: impl Into<String>) -> ReadError {
        // Only the best name is offered: `losses` is nearly `passes`.
        let name = names.first().copied().unwrap_or_default();
        let cause = format!("there is no column `{name}`");
        match self.headings().find(|heading| nearest(heading.text(), &[name]).is_some()) {
            Some(heading) => heading.error(cause, format!("did you mean `{name}`?")),
            None => self.error(cause, help),
        }
    }

    /// Where an optional column is, for [`CsvRow::at`]. It is an error for two columns to have its name.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, ReadError> {
        match self.header.columns_named(names)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            [_, second, ..] => {
                let field = CsvRow { table: self, record: &self.header }.at(second);
                Err(field.error(format!("two columns are named `{}`", field.text()), "rename or remove one"))
            }
        }
    }

    /// The cells of its header, in the order that [`CsvRow::at`] counts them.
    pub fn headings(&self) -> impl Iterator<Item = CsvField<'_>> {
        (0..self.header.width()).map(|column| CsvRow { table: self, record: &self.header }.at(column))
    }

    /// The rows that are not blank.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = CsvRow<'_>> + ExactSizeIterator {
        self.records.iter().map(|record| CsvRow { table: self, record })
    }

    /// Makes an error about the whole table, which points at its header.
    pub fn error(&self, cause: impl AsRef<str>, help: impl Into<String>) -> ReadError {
        ReadError::at(&self.text, self.header.span.start, cause, help)
    }
}

/// One row of a [`CsvTable`].
#[derive(Clone, Copy, Debug)]
pub struct CsvRow<'a> {
    table: &'a CsvTable,
    record: &'a Record,
}

impl<'a> CsvRow<'a> {
    /// Its cell in one of the columns that [`CsvTable::read`] was given, by that column's index among them.
    pub fn field(self, wanted: usize) -> CsvField<'a> {
        self.at(self.table.wanted[wanted])
    }

    /// Its cell in a column of the file, which is empty if the row stops short.
    pub fn at(self, column: usize) -> CsvField<'a> {
        CsvField {
            source: &self.table.text,
            delimiter: self.table.delimiter,
            row: Some(self.record),
            column,
            heading: self.table.header.cells.get(column).unwrap_or_default().trim(),
        }
    }

    /// Refuses a row that is longer than the header, since a stray delimiter would silently shift its cells.
    fn refuse_extra_cells(self) -> Result<(), ReadError> {
        let columns = self.table.header.cells.len();
        match self.record.cells.iter().skip(columns).position(|cell| !cell.trim().is_empty()) {
            Some(beyond) => Err(self.at(columns + beyond).error(
                format!("this row has more cells than the header's {columns}"),
                format!("put quotes around any cell that has {:?} in it", char::from(self.table.delimiter)),
            )),
            None => Ok(()),
        }
    }
}

impl Record {
    /// Returns the columns that have the first of these names which any column has.
    fn columns_named(&self, names: &[&str]) -> Vec<usize> {
        let key = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let headings: Vec<_> = self.cells.iter().take(MAX_COLUMNS).map(key).collect();
        let named = |name: String| Vec::from_iter((0..headings.len()).filter(|&at| headings[at] == name));
        names.iter().map(|name| named(key(name))).find(|found| !found.is_empty()).unwrap_or_default()
    }
}

/// Finds the header and the delimiter: the first row, under any delimiter, that has the most of the columns.
fn best_header(text: &str, columns: &[&[&str]]) -> Option<(u8, Record)> {
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        filled_records(text, delimiter).take(HEADER_WITHIN).map(move |record| (delimiter, record))
    });
    candidates.min_by_key(|(_, record)| {
        let missing = columns.iter().filter(|names| record.columns_named(names).is_empty()).count();
        (missing, record.span.start)
    })
}

fn filled_records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    records(text, delimiter).filter(|record| record.width() > 0)
}

fn example(columns: &[&[&str]]) -> String {
    columns.iter().filter_map(|names| names.first().copied()).collect::<Vec<_>>().join(",")
}
