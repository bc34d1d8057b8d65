//! Makes a pack from another game's files, or from an export.

mod draft;
mod grid_files;
mod grids;
mod layer_ids;
mod layers;
mod mapped;
mod pack;
mod reading;
mod sheet;

pub use draft::{IdChoice, ImportDraft};
pub use pack::{Import, ImportError, ImportSummary};
pub use reading::{FoundId, ImportReading, ShownLevel, UnknownId};
