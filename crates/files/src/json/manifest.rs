//! An archive's manifest: its files and their checksums, so that a game can verify a download.

use sha2::{Digest, Sha256};

use super::enums::ManifestKind;
use super::fields::object;
use super::layout;
use super::source::JsonPart;

/// The `format` of a manifest.
pub(super) const MANIFEST_FORMAT: u32 = 1;
/// The manifest's name in an archive.
pub(super) const MANIFEST: &str = "manifest.json";

object! {
    /// Every other file of a Cluefall archive.
    Manifest {
        /// The version of this form.
        #[schemars(range(min = MANIFEST_FORMAT, max = MANIFEST_FORMAT))]
        format: u32,
        kind: ManifestKind,
        files: Vec<Checksum>,
    }
}

object! {
    /// One file.
    Checksum {
        /// From the root of the archive.
        path: String,
        /// In bytes.
        size: u32,
        /// The SHA-256 of its bytes, in lower-case hexadecimal.
        sha256: String,
    }
}

impl Checksum {
    pub(super) fn of(path: &str, bytes: &[u8]) -> Self {
        Self {
            path: path.into(),
            size: bytes.len().try_into().unwrap_or(u32::MAX),
            sha256: Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

pub(super) fn write_manifest(files: &[(String, Vec<u8>)]) -> String {
    let files = files.iter().map(|(path, bytes)| Checksum::of(path, bytes)).collect();
    layout::text(&Manifest { format: MANIFEST_FORMAT, kind: ManifestKind::Manifest, files }, 3)
}

/// The files that a manifest lists, if it is one.
pub(super) fn read_manifest(bytes: &[u8]) -> Option<Vec<Checksum>> {
    Some(JsonPart::whole(str::from_utf8(bytes).ok()?).read_known::<Manifest>().ok()?.files)
}
