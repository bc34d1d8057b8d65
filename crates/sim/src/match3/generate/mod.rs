//! Generates new levels, or tunes finished ones, to a target difficulty.
//!
//! Say what you want in a [`GeneratorSettings`]. An [`Evolution`] then breeds new levels from a template, or [`tune()`] makes
//! small changes to a finished one. Both give a level with its figures, as a [`MeasuredLevel`].
//!
//! On a level of several boards, both change one board and measure the whole level.
//!
//! A candidate is a short list of motifs, such as a band of crates or a diamond of jelly, and not a grid of
//! cells, so that the results look designed.

mod adjustment;
mod design;
mod evolution;
mod feasibility;
mod goals;
mod items;
mod mechanic;
mod motif;
mod painter;
mod settings;
mod shape;
mod small_edits;
mod supplies;
mod tracks;
mod traits;
mod trial;
mod tune;

pub use evolution::{Evolution, Generation};
pub use mechanic::{Mechanic, MechanicAmount, UnknownMechanic};
pub use settings::{DifficultyTarget, GeneratorError, GeneratorSettings, LayoutSymmetry};
pub use small_edits::{SmallEdits, small_edits};
pub use trial::MeasuredLevel;
pub use tune::tune;
