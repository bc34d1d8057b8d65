//! Restates the sheets of an Excel or OpenDocument workbook as CSV, so that the same readers serve them.

use std::io::Cursor;

use calamine::{Data, Reader, open_workbook_auto_from_rs};

use super::{MAX_CSV_BYTES, write_row};

/// The extensions of the workbooks that are read.
pub const WORKBOOK_EXTENSIONS: &[&str] = &["xlsx", "xlsm", "ods"];

/// Why a workbook cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum WorkbookError {
    /// The file is damaged, or of another kind.
    #[error("it is not a workbook that can be read ({0}): save it again as .xlsx or .ods")]
    Unreadable(#[from] calamine::Error),
    /// This sheet has cells very far from its corner.
    #[error(
        "the sheet `{0}` has more than {MAX_CSV_BYTES} cells up to its last: delete those that are far out"
    )]
    TooLarge(String),
}

/// Each sheet's name and its cells as CSV, from `A1`, so that a line's number is its row's. A formula gives its value.
pub fn read_workbook(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, WorkbookError> {
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let cells = workbook.worksheet_range(&name)?;
        let mut csv = String::new();
        if let Some((last_row, last_column)) = cells.end() {
            if (u64::from(last_row) + 1) * (u64::from(last_column) + 1) > MAX_CSV_BYTES as u64 {
                return Err(WorkbookError::TooLarge(name));
            }
            for row in 0..=last_row {
                let text = |column| cells.get_value((row, column)).map(Data::to_string).unwrap_or_default();
                csv += &write_row(&Vec::from_iter((0..=last_column).map(text)));
            }
        }
        sheets.push((name, csv.into_bytes()));
    }
    Ok(sheets)
}
