//! What a pack has imported from its game and exported to it, by which its own changes are told from others'.

use std::collections::BTreeMap;
use std::path::Path;

use cluefall_files::tree::MAX_SOURCE_BYTES;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::storage::{self, LoadError, unusable};

/// The name of the index in a pack's `source` folder.
pub(crate) const SOURCE_INDEX: &str = "cluefall-source.json";

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct SourceIndex {
    /// The names of the files of the last import.
    pub imported: Vec<String>,
    /// What each level that was added since is called in the game, by its id in the pack.
    pub added: BTreeMap<String, AddedLevel>,
    /// The game's folders, by their paths from the pack, each with the files that differ from the imported ones.
    pub folders: BTreeMap<String, BTreeMap<String, Written>>,
}

/// A level's id and file in the game. Both stay, since players' progress may go by them.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct AddedLevel {
    pub id: String,
    pub file: String,
}

/// A file as it was exported.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Written {
    checksum: String,
    /// Stands for all that the mapping reads from it.
    pub fingerprint: String,
    /// The pack's ids of its levels.
    pub levels: Vec<String>,
    /// Whether it has kept others' changes to the fields that the mapping does not name.
    has_others_fields: bool,
}

fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Written {
    pub(crate) fn new(
        bytes: &[u8],
        fingerprint: String,
        levels: Vec<String>,
        has_others_fields: bool,
    ) -> Self {
        Self { checksum: checksum(bytes), fingerprint, levels, has_others_fields }
    }

    /// Whether a file is as it was written, and follows from the imported one and the pack alone.
    pub(crate) fn is_all_ours(&self, bytes: &[u8]) -> bool {
        !self.has_others_fields && self.checksum == checksum(bytes)
    }
}

impl SourceIndex {
    /// Loads the index of a `source` folder. It is empty if there is none.
    pub(crate) fn load(folder: &Path) -> Result<Self, LoadError> {
        let path = folder.join(SOURCE_INDEX);
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_slice(&storage::read_within(&path, MAX_SOURCE_BYTES)?).map_err(|error| {
            unusable(&path, format!("it is damaged ({error}): restore it, or import the game again"))
        })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("its keys are strings")
    }
}
