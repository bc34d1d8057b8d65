//! Makes a pack from another game's CSV grids, or from an export.

mod grids;
mod layer_ids;
mod layers;
mod pack;

pub use grids::UnknownId;
pub use pack::{Import, ImportError, ImportSummary};
