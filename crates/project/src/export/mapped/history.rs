//! What earlier exports wrote into a game's folder, by which their files are told from those that others changed.

use std::collections::BTreeMap;
use std::path::Path;

use cluefall_files::tree::MAX_SOURCE_BYTES;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::storage::{self, LoadError, unusable};

/// Hidden, so that game engines do not take it for an asset.
const FILE: &str = ".cluefall-export";

/// The exported files that differ from those that were imported, by their names.
#[derive(Debug, Default)]
pub(super) struct History(BTreeMap<String, Written>);

#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Written {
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
    pub(super) fn new(
        bytes: &[u8],
        fingerprint: String,
        levels: Vec<String>,
        has_others_fields: bool,
    ) -> Self {
        Self { checksum: checksum(bytes), fingerprint, levels, has_others_fields }
    }

    /// Whether a file is as it was written, and follows from the imported one and the pack alone.
    pub(super) fn is_all_ours(&self, bytes: &[u8]) -> bool {
        !self.has_others_fields && self.checksum == checksum(bytes)
    }
}

impl History {
    pub(super) fn load(folder: &Path) -> Result<Self, LoadError> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let files = serde_json::from_slice(&storage::read_within(&path, MAX_SOURCE_BYTES)?);
        files
            .map(Self)
            .map_err(|error| unusable(&path, format!("it is damaged ({error}): delete it, and export again")))
    }

    pub(super) fn get(&self, name: &str) -> Option<&Written> {
        self.0.get(name)
    }

    pub(super) fn set(&mut self, name: &str, written: Option<Written>) {
        self.0.remove(name);
        self.0.extend(written.map(|written| (name.into(), written)));
    }

    /// Its file's name and bytes, unless it is empty.
    pub(super) fn file(&self) -> Option<(String, Vec<u8>)> {
        let bytes = serde_json::to_vec_pretty(&self.0).ok().filter(|_| !self.0.is_empty())?;
        Some((FILE.into(), bytes))
    }

    /// Its file's name, if it is empty.
    pub(super) fn unwanted_file(&self) -> Vec<String> {
        Vec::from_iter(self.0.is_empty().then(|| FILE.into()))
    }
}
