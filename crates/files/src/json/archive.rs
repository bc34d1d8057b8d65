//! A pack as a zip file.

use std::fmt::Display;
use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::level::Shipped;
use super::manifest::write_manifest;
use super::pack::Pack;
use super::schema::schemas;
use crate::pack::PackFile;

/// The bytes of a zip file with the levels, their pictures, the index, the schemas and a manifest.
///
/// `levels` has one level for each entry, and `thumbnails` one PNG file. No time or owner goes in.
pub fn write_archive(
    pack: &PackFile<impl Display>,
    levels: &[Shipped],
    thumbnails: Vec<Vec<u8>>,
) -> io::Result<Vec<u8>> {
    let mut pictures = Vec::new();
    let texts = Pack::of(pack, levels).split(|stem, entry| {
        (entry.file, entry.thumbnail) = (format!("levels/{stem}.json"), format!("thumbnails/{stem}.png"));
        pictures.push(entry.thumbnail.clone());
    });
    let schemas = schemas().into_iter().map(|(name, text)| (format!("schema/{name}"), text));
    let mut files: Vec<_> =
        texts.into_iter().chain(schemas).map(|(name, text)| (name, text.into_bytes())).collect();
    files.extend(pictures.into_iter().zip(thumbnails));
    files.insert(0, ("manifest.json".into(), write_manifest(&files).into_bytes()));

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
