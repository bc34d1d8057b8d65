//! Levels as the rows of a spreadsheet: a pack's table out to CSV and back, and a pack from grids and a sheet.

mod column;
mod goals;
mod import;
mod table;

pub use column::Column;
pub use import::{Import, ImportError, Imported, Unmapped};
pub use table::{Amendment, Amendments, write_table};
