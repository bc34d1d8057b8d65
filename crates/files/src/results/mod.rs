//! The results file that a playtest page saves: one player's attempts and opinions, with the levels as they were played.

mod checksum;
mod entry;
mod model;
mod read;
mod write;

pub use model::{
    AttemptOutcome, AttemptRecord, DamagedEntry, Opinion, PlayedLevel, ReportedProblem, ResultsFile,
};
pub use read::{MAX_RESULTS_BYTES, is_results, read_results};
pub use write::write_results;

/// The newest `format` of a results file that this release reads.
const FORMAT: u64 = 1;
