//! Tables as CSV, read as spreadsheets save them and written so that none runs a cell as a formula.
//!
//! ```
//! use cluefall_files::csv::{CsvTable, text_cell};
//!
//! let table = CsvTable::read(b"Week 12\r\nLevel;Win Rate\r\n\r\ngate;0,4\r\n", &[&["level"], &["win_rate"]])?;
//! let row = table.rows().next().unwrap();
//! assert_eq!((row.field(0).text(), row.field(1).number()?), ("gate", 0.4));
//! assert_eq!(text_cell("=1+1"), "'=1+1");
//! # Ok::<(), cluefall_files::ReadError>(())
//! ```

mod field;
mod grid;
mod names;
mod number;
mod parts;
mod records;
mod reformatting;
mod table;
mod workbook;
mod write;

pub use field::CsvField;
pub use grid::IdGrid;
pub use names::NameIndex;
pub use number::{decimal_number, whole_number};
pub use reformatting::{is_same_cell, switch_value};
pub use table::{CsvRow, CsvTable, MAX_CSV_BYTES};
pub use workbook::{WORKBOOK_EXTENSIONS, WorkbookError, read_workbook};
pub use write::{spreadsheet_text_cell, text_cell, write_row};
