//! Builds the bytes of an export in each format.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_files::json;
use cluefall_files::json::{ArchiveTexts, ExportedLevel};
use cluefall_files::pack::{Stored, read_pack, write_pack};

use super::format::ExportFormat;
use super::playtest;
use super::portable::PortablePack;
use super::report::report;
use super::thumbnail::thumbnails;
use crate::measure::Difficulty;
use crate::pack::{LevelCheck, PackEntry};

/// The longer side of an archive's pictures, in pixels.
const THUMBNAIL_SIDE: f32 = 256.0;

/// Returns the bytes of a single-file export. Once `cancel` is set, pictures are left out.
pub(super) fn bytes(
    format: ExportFormat,
    portable: &PortablePack,
    cancel: &AtomicBool,
) -> io::Result<Vec<u8>> {
    let PortablePack { pack, contents, checks } = portable;
    match format {
        ExportFormat::Json => Ok(json::write_pack(contents, &exported_levels(portable)).into_bytes()),
        ExportFormat::Ron => ron(portable),
        ExportFormat::Zip => {
            let mut contents = contents.clone();
            let pictures = pack.copy_pictures(&mut contents);
            let (texts, thumbnails) = rayon::join(
                || ArchiveTexts::of(&contents, &exported_levels(portable)),
                || thumbnails(&pack.loaded(), THUMBNAIL_SIDE, cancel),
            );
            texts.into_zip(thumbnails, pictures)
        }
        ExportFormat::Html => Ok(report(pack, checks, cancel).into_bytes()),
        ExportFormat::Playtest => playtest::page(pack, cancel).map(String::into_bytes),
    }
}

/// Returns the levels that load, ready for the JSON writer.
pub(super) fn exported_levels(PortablePack { pack, checks, .. }: &PortablePack) -> Vec<ExportedLevel> {
    let game = pack.game_config.as_ref().map(|config| Arc::new(config.game().clone()));
    let export = |(entry, check): (&PackEntry, &LevelCheck)| {
        let mut level = ExportedLevel::new(entry.puzzle()?.clone().into(), entry.stem());
        level.game.clone_from(&game);
        if let Some(Difficulty::Nonogram(solvability)) = check.difficulty {
            level.grade = solvability.grade.map(|grade| grade.number());
        }
        Some(level)
    };
    pack.entries.iter().zip(checks).filter_map(export).collect()
}

fn ron(PortablePack { pack, contents, .. }: &PortablePack) -> io::Result<Vec<u8>> {
    let mut contents = contents.clone();
    for (entry, puzzle) in contents.entries.iter_mut().zip(pack.entries.iter().filter_map(PackEntry::puzzle))
    {
        entry.level = Stored::Inside(Box::new(puzzle.clone().into()));
    }
    let bytes = write_pack(&contents).into_bytes();
    match read_pack(&bytes) {
        Ok(_) => Ok(bytes),
        Err(mistake) => Err(io::Error::other(format!("it would not load again: {}", mistake.cause))),
    }
}
