//! A designer's work in Cluefall, with no UI.

mod sample;

pub use sample::Sample;

pub mod disk;
