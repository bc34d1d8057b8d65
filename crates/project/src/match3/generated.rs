//! Generated levels as documents and files.

use std::path::{Path, PathBuf};

use cluefall_core::Random;
use cluefall_core::match3::Level;
use cluefall_files::match3::write_level;

use crate::disk::{self, SaveError};
use crate::document::id_from;
use crate::{Document, Puzzle};

/// A generated level as a new document, named after its template. The same level always gets the same id.
pub fn generated_document(template: &Document, level: &Level, number: usize) -> Document {
    let id = id_of(level);
    let mut level = level.clone();
    level.meta.name = format!("{} {number}", template.title());
    let mut document = template.offshoot(Puzzle::Match3(level));
    document.edit("Generate", |puzzle| puzzle.meta_mut().id = Some(id));
    document
}

/// Saves a generated level in a folder, under the template's file name and the first number that is free.
/// No file is overwritten: one that already holds the level's id is left as it is, and its path is given.
pub fn save_generated(template: &Document, level: &Level, folder: &Path) -> Result<PathBuf, SaveError> {
    std::fs::create_dir_all(folder).map_err(|reason| SaveError { path: folder.into(), reason })?;
    let file_name = template.file_name();
    let stem = Path::new(&file_name).file_stem().unwrap_or_default().display();
    let id = Some(id_of(level));
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}-{number}.ron"));
        if path.symlink_metadata().is_err() {
            return generated_document(template, level, number).save_to(&path).map(|()| path);
        }
        if disk::load_level(&path).is_ok_and(|level| level.meta.id == id) {
            return Ok(path);
        }
    }
}

fn id_of(level: &Level) -> String {
    id_from(write_level(level).bytes().fold(Random::new(0), |random, byte| random.stream(byte.into())))
}
