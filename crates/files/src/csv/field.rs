//! One cell of a table, as text or as a number in any country's spelling.

use super::number::{as_count, possible_values};
use super::records::{Record, cell_start};
use super::write::unescaped;
use crate::ReadError;

/// One cell of a [`CsvTable`](super::CsvTable), which knows its place in the file.
#[derive(Clone, Copy, Debug)]
pub struct CsvField<'a> {
    pub(super) source: &'a str,
    pub(super) delimiter: u8,
    /// `None` below the last row of a grid's file.
    pub(super) row: Option<&'a Record>,
    pub(super) column: usize,
    pub(super) heading: &'a str,
}

impl<'a> CsvField<'a> {
    /// Its text, without spaces around it or the apostrophe that keeps it text in a spreadsheet.
    pub fn text(self) -> &'a str {
        unescaped(self.row.and_then(|row| row.cells.get(self.column)).unwrap_or_default()).trim()
    }

    /// Whether the row ends before this column. The text is then empty.
    pub fn is_missing(self) -> bool {
        self.row.is_none_or(|row| row.cells.len() <= self.column)
    }

    /// Makes an error that points at this cell.
    pub fn error(self, cause: impl AsRef<str>, help: impl Into<String>) -> ReadError {
        let offset = self.row.map_or(self.source.len(), |row| {
            row.span.start + cell_start(&self.source[row.span.clone()], self.column, self.delimiter)
        });
        ReadError::at(self.source, offset, cause, help)
    }

    pub(super) fn open_quote_error(self) -> ReadError {
        self.error("this quote is never closed", "end the cell with `\"`")
    }

    /// Parses a number: `1234.5`, `1,234.5`, `1.234,5` and `1 234,5` are all the same. One that could be read two
    /// ways, as `1,234` always can and `1.234` can between semicolons, is an error.
    pub fn number(self) -> Result<f64, ReadError> {
        match self.possible_values()? {
            (decimal, None) => Ok(decimal),
            (decimal, Some(_)) if self.delimiter == b',' && self.text().contains('.') => Ok(decimal),
            (decimal, Some(grouped)) => Err(self.ambiguity_error(decimal, grouped)),
        }
    }

    /// Whether it is a number, even an ambiguous one.
    pub fn is_numeric(self) -> bool {
        possible_values(self.text()).is_some()
    }

    /// Whether it is digits around one comma, in a file that has no commas between its cells.
    pub fn has_decimal_comma(self) -> bool {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let parts = self.text().strip_prefix('-').unwrap_or(self.text()).split_once(',');
        self.delimiter != b','
            && parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
    }

    /// Parses it as a whole number from 0. Here `1.234` can only be 1234.
    pub fn count(self) -> Result<u64, ReadError> {
        if let Ok(count) = self.text().parse::<u32>() {
            return Ok(count.into());
        }
        let is_usual_grouping = |mark| matches!((self.delimiter, mark), (b',', false) | (b';', true));
        let number = match self.possible_values()? {
            (decimal, None) => decimal,
            (decimal, Some(grouped))
                if decimal.fract() != 0.0 || is_usual_grouping(self.text().contains('.')) =>
            {
                grouped
            }
            (decimal, Some(grouped)) => return Err(self.ambiguity_error(decimal, grouped)),
        };
        as_count(number)
            .ok_or_else(|| self.type_error("a count", "write a whole number from 0, such as 1200"))
    }

    fn possible_values(self) -> Result<(f64, Option<f64>), ReadError> {
        possible_values(self.text())
            .ok_or_else(|| self.type_error("a number", "write it in digits, or remove the row"))
    }

    fn type_error(self, what: &str, help: &str) -> ReadError {
        let found = if self.text().is_empty() { "empty".into() } else { format!("`{}`", self.text()) };
        self.error(format!("`{}` is {found}, which is not {what}", self.heading), help)
    }

    fn ambiguity_error(self, decimal: f64, grouped: f64) -> ReadError {
        self.error(
            format!("`{}` could be {decimal} or {grouped}", self.text()),
            "leave out the mark between thousands, or write more or fewer than three decimals",
        )
    }
}
