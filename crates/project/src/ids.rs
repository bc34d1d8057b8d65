//! Ids for levels, and for the states of what is being edited.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};

use cluefall_core::Random;

/// Identifies one state of one document. Every edit, undo and redo gives a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    /// A revision that no other equals.
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A number that differs from call to call, and from run to run.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now())
}

const ID_ALPHABET: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const ID_LENGTH: usize = 8;

/// The id of a new level.
pub fn fresh_level_id() -> String {
    level_id(Random::new(random_seed()))
}

pub(crate) fn level_id(mut random: Random) -> String {
    (0..ID_LENGTH).map(|_| char::from(ID_ALPHABET[random.below(ID_ALPHABET.len())])).collect()
}

/// Whether an id has the form that [`fresh_level_id`] gives.
pub(crate) fn is_random_level_id(id: &str) -> bool {
    id.len() == ID_LENGTH && id.bytes().all(|byte| ID_ALPHABET.contains(&byte))
}
