//! What all our RON files share, whatever their kind: detection, reading, locating and writing.

mod entries;
mod explain;
mod kind;
mod outline;
mod place;
mod source;
pub(crate) mod write;

pub(crate) use entries::Entries;
pub(crate) use explain::Examples;
pub use kind::Kind;
pub(crate) use place::Place;
pub(crate) use source::{Source, refuse_conflict_markers};
