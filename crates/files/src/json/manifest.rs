//! The list of an archive's files, by which a game can tell that a download is whole.

use sha2::{Digest, Sha256};

use super::layout;
use super::source::FORMAT;
use super::words::{ManifestKind, object};

object! {
    /// Every other file of a Cluefall archive.
    Manifest {
        /// The version of this form.
        #[schemars(range(min = FORMAT, max = FORMAT))]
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

pub(super) fn write_manifest(files: &[(String, Vec<u8>)]) -> String {
    let checksum = |(path, bytes): &(String, Vec<u8>)| Checksum {
        path: path.clone(),
        size: bytes.len().try_into().unwrap_or(u32::MAX),
        sha256: Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect(),
    };
    let files = files.iter().map(checksum).collect();
    layout::text(&Manifest { format: FORMAT, kind: ManifestKind::Manifest, files }, 3)
}
