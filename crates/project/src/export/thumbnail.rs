//! Small pictures of a pack's levels.

use std::sync::atomic::{AtomicBool, Ordering};

use cluefall_art::match3::OverviewRasterizer;
use cluefall_art::{Theme, nonogram};
use cluefall_files::nonogram::write_png;
use rayon::prelude::*;

use crate::level::Puzzle;
use crate::pack::{Pack, PackEntry};

/// Returns a PNG for each level, up to `side` pixels long. It is empty if the level does not load, or once `cancel` is
/// set.
pub(super) fn thumbnails(pack: &Pack, side: f32, cancel: &AtomicBool) -> Vec<Vec<u8>> {
    let skin = pack.game_config.as_ref().map(|config| config.skin().clone()).unwrap_or_default();
    let rasterizer = OverviewRasterizer::new(Theme::Dark, &skin);
    let png = |entry: &PackEntry| {
        let drawing = match entry.puzzle() {
            Some(_) if cancel.load(Ordering::Relaxed) => return Vec::new(),
            Some(Puzzle::Match3(level)) => return rasterizer.to_pixels(level, side).into_quick_png(),
            Some(Puzzle::Nonogram(level)) => {
                let scale = side / f32::from(level.width().max(level.height()));
                match write_png(level, scale as u8) {
                    Some(png) => return png,
                    None => nonogram::thumbnail(level),
                }
            }
            None => return Vec::new(),
        };
        // Whole pixels to a cell keep a picture's edges sharp.
        let scale = side / drawing.width().max(drawing.height());
        drawing.to_pixels(if scale < 1.0 { scale } else { scale.floor() }).to_png()
    };
    pack.entries.par_iter().map(png).collect()
}
