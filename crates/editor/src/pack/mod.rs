//! The open pack: its list of levels, its curve, its dialogs and its exports.

mod band;
mod calibration;
mod controller;
mod csv;
mod curve;
mod delivery;
mod dialogs;
mod difficulty_ramp;
mod export;
mod fit_limits;
mod game_config;
mod import;
mod labels;
mod list;
mod page;
mod pictures;
mod playtest;
mod plot;
mod settings;
mod table;

pub(crate) use controller::PackController;
pub(crate) use import::ImportWizard;
pub(crate) use pictures::ask_to_add_pictures;
pub(crate) use playtest::ask_to_share;
