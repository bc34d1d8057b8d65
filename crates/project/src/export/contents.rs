//! What an export holds.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cluefall_files::json::{self, Shipped};
use cluefall_files::pack::{Stored, read_pack, write_pack};
use cluefall_sim::Bot;

use super::format::Format;
use super::report::report;
use super::thumbnail::thumbnails;
use crate::pack::{Entry, Figures, Pack, Review};

/// The longer side of an archive's pictures, in pixels.
const THUMBNAIL_SIDE: f32 = 256.0;

/// The one file of an export. Once `cancel` is set, it lacks pictures.
pub(super) fn bytes(
    format: Format,
    pack: &Pack,
    reviews: &[Review],
    cancel: &AtomicBool,
) -> io::Result<Vec<u8>> {
    let loaded = pack.loaded();
    match format {
        Format::Json => {
            Ok(json::write_pack(&loaded.contents_with_game(), &shipped(pack, reviews)).into_bytes())
        }
        Format::Ron => ron(&loaded),
        Format::Zip => {
            let pictures = thumbnails(&loaded, THUMBNAIL_SIDE, cancel);
            json::write_archive(&loaded.contents_with_game(), &shipped(pack, reviews), pictures)
        }
        Format::Html => Ok(report(pack, reviews, cancel).into_bytes()),
    }
}

/// The levels that load.
pub(super) fn shipped(pack: &Pack, reviews: &[Review]) -> Vec<Shipped> {
    let game = pack.studio.as_ref().map(|studio| Arc::new(studio.game().clone()));
    let ship = |(entry, review): (&Entry, &Review)| {
        let mut shipped = Shipped::new(entry.puzzle()?.clone().into(), entry.stem());
        shipped.game.clone_from(&game);
        if let Some(Figures::Nonogram(solvability)) = review.figures {
            shipped.grade = solvability.grade.map(|grade| grade.number());
        }
        Some(shipped)
    };
    pack.entries.iter().zip(reviews).filter_map(ship).collect()
}

fn ron(pack: &Pack) -> io::Result<Vec<u8>> {
    let mut contents = pack.contents_with_game();
    for (entry, puzzle) in contents.entries.iter_mut().zip(pack.entries.iter().filter_map(Entry::puzzle)) {
        entry.level = Stored::Inside(Box::new(puzzle.clone().into()));
    }
    let bytes = write_pack(&contents).into_bytes();
    match read_pack::<Bot>(&bytes) {
        Ok(_) => Ok(bytes),
        Err(mistake) => Err(io::Error::other(format!("it would not load again: {}", mistake.cause))),
    }
}
