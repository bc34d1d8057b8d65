//! The runtime as a Rust game uses it.

mod match3;
mod nonogram;
mod packs;

use cluefall_files::json::{ExportedLevel, write_level};
use cluefall_runtime::{AnyLevel, Level};

fn loaded(level: AnyLevel) -> Level {
    Level::read(&write_level(&ExportedLevel::new(level, "gate"))).unwrap()
}
