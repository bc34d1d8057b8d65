//! The audit, on our own games, on injected faults, and on two games that share nothing with our engine.

mod clean;
mod cut_off;
mod elements;
mod flawed;
#[path = "../../../core/tests/engine/generator.rs"]
#[allow(dead_code, reason = "the audit needs only its levels")]
mod generator;
mod hidden_rows;
mod injected;
mod input_faults;
mod inputs;
mod logger;
mod mask_table;
#[path = "../../../core/tests/engine/random_levels.rs"]
#[allow(dead_code, reason = "the audit needs only its levels")]
mod random_levels;
#[path = "../../../core/tests/engine/random_rules.rs"]
#[allow(dead_code, reason = "the audit needs only its rules")]
mod random_rules;
mod settings;
mod text_log;
mod whole_turns;
