//! What all our RON files share, whatever their kind: detection, reading, locating and writing.

mod comments;
mod entries;
mod explain;
mod kind;
mod letter_case;
mod one_line;
mod outline;
mod place;
mod source;
mod thousands;
pub(crate) mod write;

pub use comments::keep_comments;
pub(crate) use entries::MapEntries;
pub(crate) use explain::Examples;
pub use kind::FileKind;
pub(crate) use place::RonPlace;
pub(crate) use source::RonSource;
pub use source::newer_format;
pub use write::FileFields;
