//! The open pack: its list of levels, its curve, its dialogs and its exports.

mod balance;
mod band;
mod calibration;
mod controller;
mod csv;
mod curve;
mod delivery;
mod dialogs;
mod episode_header;
mod export;
mod fit_limits;
mod game_config;
mod import;
mod labels;
mod list;
mod mechanics_chart;
mod page;
mod pictures;
mod playtest;
mod plot;
mod proposal_table;
mod replace;
mod scope;
mod series;
mod set_curve;
mod set_stars;
mod settings;
mod table;

pub(crate) use controller::PackController;
pub(crate) use import::ImportWizard;
pub(crate) use labels::color_of;
pub(crate) use pictures::ask_to_add_pictures;
pub(crate) use playtest::ask_to_share;
