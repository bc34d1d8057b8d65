//! One module for each subcommand.

pub(crate) mod audit;
pub(crate) mod calibrate;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod diff;
pub(crate) mod editor;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod import;
pub(crate) mod play;
pub(crate) mod progression;
pub(crate) mod results;
pub(crate) mod rules;
pub(crate) mod sim;
pub(crate) mod solve;
pub(crate) mod table;
pub(crate) mod train;
