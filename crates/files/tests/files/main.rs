//! Tests of the file formats, through the public functions.

mod attempts;
mod boards;
mod calibration;
mod comments;
mod csv;
mod errors;
mod game;
#[allow(dead_code, reason = "these tests need only part of it")]
#[path = "../../../core/tests/engine/generator.rs"]
mod generator;
mod input_variants;
mod inputs;
mod json;
mod json_elements;
mod level_hash;
mod log;
mod mechanics;
mod nonogram;
mod pack;
#[allow(dead_code, reason = "these tests need only part of it")]
#[path = "../../../core/tests/engine/random_levels.rs"]
mod random_levels;
#[allow(dead_code, reason = "these tests need only part of it")]
#[path = "../../../core/tests/engine/random_rules.rs"]
mod random_rules;
mod round_trip;
mod rules;
mod save;
mod shipped;

use cluefall_core::match3::Level;
use cluefall_files::ReadError;
use cluefall_files::match3::read_level;

/// A level with every field, as format 1 writes it. Later releases must read it unchanged.
const LEVEL: &str = include_str!("every-field.ron");
/// A rule set with every field. Later releases must read it unchanged.
const RULES: &str = include_str!("every-rule.ron");
/// A replay. Later releases must read it and get the same results, so it pins the checksum and the engine's random
/// numbers.
const REPLAY: &str = include_str!("replay.ron");
/// A level with every field that format 2 adds, and its rules. Later releases must read them unchanged.
const MECHANICS: &str = include_str!("mechanics.ron");
const MECHANICS_RULES: &str = include_str!("mechanics-rules.ron");
/// A level of three boards, and its rules, which have every setting of an input and every kind of booster.
const BOARDS: &str = include_str!("boards.ron");
const INPUTS_RULES: &str = include_str!("inputs-rules.ron");

fn read(bytes: impl AsRef<[u8]>) -> Result<Level, ReadError> {
    read_level(bytes.as_ref(), |name| Err(format!("{name} is not there").into()))
}
