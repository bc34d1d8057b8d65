//! Writes and reads a pack as a zip archive.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read, Write};

use unicode_normalization::UnicodeNormalization;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::level::ExportedLevel;
use super::manifest::{Checksum, MANIFEST, read_manifest, write_manifest};
use super::pack::Pack;
use super::schema::schemas_for;
use super::source::MAX_LEVEL_BYTES;
use crate::pack::PackFile;
use crate::{FileNames, MAX_PACK_BYTES};

/// The folder of an archive that holds its levels' pictures.
pub const THUMBNAILS: &str = "thumbnails/";

/// The JSON of an archive, which can be made while its pictures are.
pub struct ArchiveTexts {
    files: Vec<(String, Vec<u8>)>,
    /// The path of each level's picture.
    thumbnails: Vec<String>,
}

impl ArchiveTexts {
    /// Writes the levels, the index and the schemas. `levels` has one level for each entry.
    pub fn of(pack: &PackFile<impl Display>, levels: &[ExportedLevel]) -> Self {
        let mut thumbnails = Vec::new();
        let json = Pack::of(pack, levels);
        let schemas = schemas_for(json.schema_format())
            .into_iter()
            .map(|(name, text)| (format!("schema/{name}"), text));
        let texts = json.split(levels, |stem, entry| {
            entry.file = format!("levels/{stem}.json");
            entry.thumbnail = format!("{THUMBNAILS}{stem}.png");
            thumbnails.push(entry.thumbnail.clone());
        });
        let files = texts.into_iter().chain(schemas).map(|(name, text)| (name, text.into_bytes())).collect();
        Self { files, thumbnails }
    }

    /// The bytes of a zip file with these, the pictures and a manifest.
    ///
    /// `thumbnails` has a PNG file for each level. `game_pictures` are the Game file's, by their paths from the pack's
    /// folder. No timestamp or owner is stored.
    pub fn into_zip(
        self,
        thumbnails: Vec<Vec<u8>>,
        game_pictures: Vec<(String, Vec<u8>)>,
    ) -> io::Result<Vec<u8>> {
        let mut files = self.files;
        files.extend(self.thumbnails.into_iter().zip(thumbnails).chain(game_pictures));
        files.insert(0, (MANIFEST.into(), write_manifest(&files).into_bytes()));
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let method =
                if name.ends_with(".png") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            archive.start_file(name, options.compression_method(method))?;
            archive.write_all(&bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

/// Whether a file starts as a zip file does.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Why an archive cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    /// It is no zip file, or one that is cut off, for this reason.
    #[error("the zip file is damaged or cut off ({0})")]
    Unreadable(String),
    /// It has no manifest of Cluefall's.
    #[error("the zip file has no {MANIFEST} of Cluefall's, so it is no export")]
    NoManifest,
    /// Its files together are over [`MAX_PACK_BYTES`].
    #[error("its files are larger than the limit of {} MiB", MAX_PACK_BYTES >> 20)]
    TooLarge,
    /// The manifest lists this path, which leads out of the archive's folder or is no plain name.
    #[error("its manifest lists {0:?}, which is no path inside it")]
    BadPath(String),
    /// The file at this path is missing, or is not as the manifest says.
    #[error(
        "{0:?} in it is missing or does not match its checksum: \
         if you changed it on purpose, unzip the archive and import that folder"
    )]
    Changed(String),
}

/// The files that an archive's manifest lists, by their paths, each checked against its checksum. Every path stays
/// inside the archive's folder. An archive that was unzipped, and zipped again as a folder, reads too.
pub fn read_archive(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, ArchiveError> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|error| ArchiveError::Unreadable(error.to_string()))?;
    let mut indices: HashMap<String, usize> = HashMap::new();
    for index in 0..archive.len() {
        if let Some(Ok(name)) = archive.name_for_index(index) {
            indices.insert(name.replace('\\', "/").nfc().collect(), index);
        }
    }
    let mut read = |path: &str, limit: usize| {
        let file = archive.by_index(*indices.get(&path.nfc().collect::<String>())?).ok()?;
        let mut bytes = Vec::new();
        file.take(limit as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    let folders = indices.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let root = folders.min_by_key(|folder| (folder.len(), *folder)).ok_or(ArchiveError::NoManifest)?;
    let manifest = read(&format!("{root}{MANIFEST}"), MAX_LEVEL_BYTES);
    let listed = manifest.as_deref().and_then(read_manifest).ok_or(ArchiveError::NoManifest)?;
    if listed.iter().map(|file| u64::from(file.size)).sum::<u64>() > MAX_PACK_BYTES as u64 {
        return Err(ArchiveError::TooLarge);
    }
    let checked = |file: Checksum| {
        if !file.path.split('/').all(FileNames::is_portable) {
            return Err(ArchiveError::BadPath(file.path));
        }
        match read(&format!("{root}{}", file.path), file.size as usize) {
            Some(bytes) if Checksum::of(&file.path, &bytes) == file => Ok((file.path, bytes)),
            _ => Err(ArchiveError::Changed(file.path)),
        }
    };
    listed.into_iter().map(checked).collect()
}
