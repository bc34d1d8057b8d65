//! Levels as the rows of a spreadsheet: a pack's table out to CSV and back, and a pack from grids and a sheet.

mod column;
mod entering;
mod goals;
mod grids;
mod import;
mod property;
mod table;

pub use column::Column;
pub use grids::Unmapped;
pub use import::{Import, ImportError, Imported};
pub use table::{Amendment, Amendments, write_table};
