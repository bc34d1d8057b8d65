//! The one place that reads and writes a designer's files.

mod load;
mod save;
#[cfg(test)]
mod tests;

pub use load::{LoadError, level_files, load_level};
pub use save::{SaveError, save};
