//! The open pack: its list of levels, its curve, its dialogs and its exports.

mod band;
mod curve;
mod export;
mod filer;
mod fit;
mod game;
mod import;
mod list;
mod packing;
mod plot;
mod settings;
mod sheet;
mod slope;
mod table;
mod words;

pub(crate) use packing::Packing;
