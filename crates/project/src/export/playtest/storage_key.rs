//! The key that a page stores a level's records under. All the pages on one host, or on one disk, share their storage.

use sha2::{Digest, Sha256};

use crate::ids::is_random_level_id;
use crate::pack::{Pack, PackEntry};
use crate::paths::canonical;

/// A hash of the level's id. A stem or a typed id may recur in any other pack, so it is hashed with the level's folder.
pub(super) fn of(pack: &Pack, entry: &PackEntry) -> String {
    let own_id = entry.puzzle().and_then(|puzzle| puzzle.meta().id.as_deref());
    let mut hasher = Sha256::new();
    if !own_id.is_some_and(|id| is_random_level_id(id) && !is_word_and_number(id)) {
        hasher.update(canonical(&pack.path_of(entry)).with_file_name("").as_os_str().as_encoded_bytes());
    }
    hasher.update([0]);
    hasher.update(entry.id());
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether an id is like `level001`, which is more likely typed than random.
fn is_word_and_number(id: &str) -> bool {
    id.trim_start_matches(char::is_alphabetic).chars().all(|letter| letter.is_ascii_digit())
}
